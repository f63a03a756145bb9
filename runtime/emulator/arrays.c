#include "runtime/emulator/arrays.h"

#include "runtime/emulator/memory.h"
#include "runtime/emulator/queues.h"

typedef struct Array {
    Object object;
    Channels channels;
    Extent extent; // in elements, as it was asked for
    unsigned flags;
    size_t element_size;
    Block block;
    size_t slices;
} Array;

size_t array_element_size(Handle handle)
{
    const Array *array = object_find(OBJECT_ARRAY, handle);
    return array ? array->element_size : 0;
}

static bool fits(size_t position, size_t length, size_t limit)
{
    return position <= limit && length <= limit - position;
}

Side array_side(Handle handle, Extent position, Extent extent)
{
    const Array *array = object_find(OBJECT_ARRAY, handle);
    if (!array || !fits(position.width, extent.width, array->block.pitch) ||
        !fits(position.height, extent.height, array->block.rows) ||
        !fits(position.depth, extent.depth, array->slices))
        return (Side){{0, extent.width, extent.height}, true};
    Block block = array->block;
    block.start += (position.depth * block.rows + position.height) * block.pitch + position.width;
    return (Side){block, true};
}

Address array_address(Handle handle, size_t x, size_t y)
{
    return array_side(handle, (Extent){x, y, 0}, (Extent){1, 1, 1}).block.start;
}

static Channels make_channels(int x, int y, int z, int w, int kind)
{
    return (Channels){{x, y, z, w}, kind};
}

static int create_in(Object *owner, Handle *handle, const Channels *channels, Extent extent,
                     unsigned flags)
{
    enum { LONGEST = 1 << 17, KNOWN_FLAGS = 0x3ff };
    if (!handle || !channels || !extent.width || extent.width > LONGEST ||
        extent.height > LONGEST || extent.depth > LONGEST || flags > KNOWN_FLAGS)
        return INVALID_VALUE;
    unsigned bits = 0;
    for (size_t i = 0; i < COUNT_OF(channels->bits); i++)
        bits += (unsigned)channels->bits[i];
    if (bits == 0 || bits > 128 || bits % 8)
        return INVALID_CHANNELS;
    Array *array = object_new(OBJECT_ARRAY, sizeof *array, owner);
    Block block = {0, extent.width * (bits / 8), extent.height ? extent.height : 1};
    *array = (Array){
        array->object, *channels, extent, flags, bits / 8, block, extent.depth ? extent.depth : 1};
    array->block.start =
        object_handle(memory_new(MEMORY_INTERNAL, block.pitch * block.rows * array->slices, array));
    if (array->block.start)
        return GIVE(handle, object_handle(array));
    object_destroy(array);
    return OUT_OF_MEMORY;
}

static int create_3d(Handle *handle, const Channels *channels, Extent extent, unsigned flags)
{
    return create_in(&request->context->object, handle, channels, extent, flags);
}

static size_t halve(size_t length)
{
    return length > 1 ? length / 2 : length;
}

static int create(Handle *handle, const Channels *channels, size_t width, size_t height,
                  unsigned flags)
{
    return create_3d(handle, channels, (Extent){width, height, 0}, flags);
}

// Its levels are its children, the smallest first.
static int create_mipmap(Handle *handle, const Channels *channels, Extent extent, unsigned levels,
                         unsigned flags)
{
    enum { LAYERED_OR_CUBE = 5 };
    Object *mipmap = object_new(OBJECT_MIPMAP, sizeof *mipmap, request->context);
    int status = GIVE(handle, object_handle(mipmap));
    for (bool more = true; status == SUCCESS && more;) {
        status = create_in(mipmap, &(Handle){0}, channels, extent, flags);
        more = levels-- > 1 &&
               (extent.width | extent.height | (flags & LAYERED_OR_CUBE ? 0 : extent.depth)) > 1;
        extent = (Extent){halve(extent.width), halve(extent.height),
                          flags & LAYERED_OR_CUBE ? extent.depth : halve(extent.depth)};
    }
    if (status != SUCCESS)
        object_destroy(mipmap);
    return status;
}

Handle array_level(Handle handle, unsigned level)
{
    const Object *mipmap = object_find(OBJECT_MIPMAP, handle);
    const Object *found = mipmap ? mipmap->children : NULL;
    unsigned count = 0;
    for (const Object *child = found; child; child = child->next)
        if (count++ > level)
            found = found->next;
    return level < count ? object_handle(found) : 0;
}

static int get_level(Handle *array, Handle handle, unsigned level)
{
    if (!object_find(OBJECT_MIPMAP, handle))
        return INVALID_HANDLE;
    return array_level(handle, level) ? GIVE(array, array_level(handle, level)) : INVALID_VALUE;
}

bool array_describe(Handle handle, Channels *channels, PtxLevel *level)
{
    const Array *array = object_find(OBJECT_ARRAY, handle);
    if (!array)
        return false;
    *channels = array->channels;
    *level = (PtxLevel){
        array->block.start,
        array->block.pitch,
        {(uint32_t)array->extent.width, (uint32_t)array->block.rows, (uint32_t)array->slices}};
    return true;
}

static int destroy_mipmap(Handle handle)
{
    queues_wait(NULL, true);
    return object_release(OBJECT_MIPMAP, handle, handle ? INVALID_HANDLE : SUCCESS);
}

Channels array_driver_channels(DriverFormat format)
{
    enum { SIGNED, UNSIGNED, FLOAT };
    static const int BITS[] = {[1] = 8, 16, 32, [8] = 8, 16, 32, [16] = 16, [32] = 32};
    Channels channels = {{0}, format.format < 8 ? UNSIGNED : format.format < 16 ? SIGNED : FLOAT};
    for (size_t i = 0; i < format.channel_count && i < COUNT_OF(channels.bits); i++)
        channels.bits[i] = format.format < COUNT_OF(BITS) ? BITS[format.format] : 0;
    return channels;
}

static int create_for_driver(Handle *handle, Extent extent, DriverFormat format, unsigned flags)
{
    Channels channels = array_driver_channels(format);
    if (format.channel_count && !channels.bits[0])
        return request_unsupported();
    return create_3d(handle, &channels, extent, flags) ? INVALID_VALUE : SUCCESS;
}

typedef struct Descriptor2D {
    size_t width, height;
    DriverFormat format;
} Descriptor2D;

typedef struct Descriptor3D {
    Extent extent;
    DriverFormat format;
    unsigned flags;
} Descriptor3D;

static int create_described(Handle *handle, const Descriptor2D *shape)
{
    return shape ? create_for_driver(handle, (Extent){shape->width, shape->height, 0},
                                     shape->format, 0)
                 : INVALID_VALUE;
}

static int create_described_3d(Handle *handle, const Descriptor3D *shape)
{
    return shape ? create_for_driver(handle, shape->extent, shape->format, shape->flags)
                 : INVALID_VALUE;
}

static int destroy(Handle handle)
{
    queues_wait(NULL, true);
    return object_release(OBJECT_ARRAY, handle, handle ? INVALID_HANDLE : SUCCESS);
}

static int get_info(Channels *channels, Extent *extent, unsigned *flags, Handle handle)
{
    const Array *array = object_find(OBJECT_ARRAY, handle);
    if (!array)
        return INVALID_HANDLE;
    (void)GIVE(channels, array->channels);
    (void)GIVE(extent, array->extent);
    (void)GIVE(flags, array->flags);
    return SUCCESS;
}

static int get_channels(Channels *channels, Handle handle)
{
    return channels ? get_info(channels, NULL, NULL, handle) : INVALID_VALUE;
}

// clang-format off
const Handler ARRAY_HANDLERS[] = {
    HANDLER(NEEDS_NOTHING, make_channels, cudaCreateChannelDesc),
    HANDLER(NEEDS_CONTEXT | NEEDS_NO_CAPTURE, create, cudaMallocArray),
    HANDLER(NEEDS_CONTEXT | NEEDS_NO_CAPTURE, create_3d, cudaMalloc3DArray),
    HANDLER(NEEDS_CONTEXT | NEEDS_NO_CAPTURE, create_described, cuArrayCreate),
    HANDLER(NEEDS_CONTEXT | NEEDS_NO_CAPTURE, create_described_3d, cuArray3DCreate),
    HANDLER(NEEDS_BINDING | NEEDS_NO_CAPTURE, destroy, cudaFreeArray cuArrayDestroy),
    HANDLER(NEEDS_CONTEXT | NEEDS_NO_CAPTURE, create_mipmap, cudaMallocMipmappedArray),
    HANDLER(NEEDS_BINDING | NEEDS_NO_CAPTURE, destroy_mipmap, cudaFreeMipmappedArray),
    HANDLER(NEEDS_BINDING, get_level, cudaGetMipmappedArrayLevel),
    HANDLER(NEEDS_BINDING, get_info, cudaArrayGetInfo),
    HANDLER(NEEDS_BINDING, get_channels, cudaGetChannelDesc),
    HANDLER(NEEDS_CONTEXT, request_unsupported, cuMipmappedArrayCreate),
    {0},
};
// clang-format on
