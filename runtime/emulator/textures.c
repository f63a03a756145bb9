#include "runtime/emulator/textures.h"

#include "runtime/emulator/memory.h"
#include "runtime/emulator/queues.h"

typedef struct Texture {
    Object object;
    PtxTexture texture;
} Texture;

// Both APIs have this layout, with a format of their own in the middle.
typedef struct Resource {
    enum { FROM_ARRAY, FROM_MIPMAP, FROM_BUFFER, FROM_ROWS } type;
    Handle resource; // or an address
    union {
        struct {
            Channels channels;
            size_t width, height, pitch; // a buffer has only a width, in bytes
        } runtime;
        struct {
            DriverFormat format;
            size_t width, height, pitch;
        } driver;
    };
} Resource;

typedef struct RuntimeSampling {
    PtxAddressing addressing[3];
    int linear, normalized_values, srgb;
    float border[4];
    int normalized_coordinates, anisotropy, linear_levels;
    float bias, min_level, max_level;
} RuntimeSampling;

typedef struct DriverSampling {
    PtxAddressing addressing[3];
    int linear, flags, anisotropy, linear_levels;
    float bias, min_level, max_level, border[4];
} DriverSampling;

bool texture_describe(Handle handle, PtxTexture *texture)
{
    const Texture *found = object_find(OBJECT_TEXTURE, handle);
    if (found)
        *texture = found->texture;
    return found;
}

// The kinds after the first three name their formats in other ways, and are read as unsigned.
static void set_format(PtxTexture *texture, Channels channels)
{
    static const PtxType TYPES[][3] = {
        {PTX_S8, PTX_S16, PTX_S32}, {PTX_U8, PTX_U16, PTX_U32}, {PTX_U8, PTX_F16, PTX_F32}};
    int bits = channels.bits[0];
    texture->channel =
        TYPES[(unsigned)channels.kind < 3 ? channels.kind : 1][(bits > 8) + (bits > 16)];
    texture->channels = 1;
    while (texture->channels < 4 && channels.bits[texture->channels])
        texture->channels++;
}

static void view_memory(const Resource *from, PtxTexture *texture)
{
    bool driver = request->from_driver_api;
    const size_t *sizes = driver ? &from->driver.width : &from->runtime.width;
    set_format(texture,
               driver ? array_driver_channels(from->driver.format) : from->runtime.channels);
    size_t element = texture->channels * ptx_bits(texture->channel) / 8;
    texture->is_buffer = from->type == FROM_BUFFER;
    texture->level_count = 1;
    texture->levels[0] =
        texture->is_buffer
            ? (PtxLevel){from->resource, 0, {(uint32_t)(sizes[0] / element), 1, 1}}
            : (PtxLevel){from->resource, sizes[2], {(uint32_t)sizes[0], (uint32_t)sizes[1], 1}};
}

static bool view(const Resource *from, PtxTexture *texture)
{
    if (from->type != FROM_ARRAY && from->type != FROM_MIPMAP) {
        view_memory(from, texture);
        return memory_at(from->resource);
    }
    Channels channels;
    while (texture->level_count < COUNT_OF(texture->levels)) {
        uint32_t level = texture->level_count;
        Handle array = from->type == FROM_MIPMAP ? array_level(from->resource, level)
                       : level                   ? 0
                                                 : from->resource;
        if (!array_describe(array, &channels, &texture->levels[level]))
            break;
        set_format(texture, channels);
        texture->level_count++;
    }
    return texture->level_count;
}

static int create(Handle *handle, const Resource *from, RuntimeSampling how)
{
    PtxTexture texture = {.linear = how.linear,
                          .linear_levels = how.linear_levels,
                          .normalized_coordinates = how.normalized_coordinates,
                          .srgb = how.srgb,
                          .level_bias = how.bias,
                          .min_level = how.min_level,
                          .max_level = how.max_level};
    if (!handle || !from || !view(from, &texture))
        return INVALID_VALUE;
    memcpy(texture.addressing, how.addressing, sizeof texture.addressing);
    memcpy(texture.border, how.border, sizeof texture.border);
    texture.normalized_values = how.normalized_values && ptx_bits(texture.channel) < 32;
    Texture *made = object_new(OBJECT_TEXTURE, sizeof *made, request->context);
    made->texture = texture;
    return GIVE(handle, object_handle(made));
}

static int create_surface(Handle *handle, const Resource *from)
{
    return create(handle, from, (RuntimeSampling){0});
}

static int create_for_runtime(Handle *handle, const Resource *from, const RuntimeSampling *how)
{
    return how ? create(handle, from, *how) : INVALID_VALUE;
}

static int create_for_driver(Handle *handle, const Resource *from, const DriverSampling *how)
{
    enum { READ_AS_INTEGER = 1, NORMALIZED_COORDINATES = 2, SRGB = 16 };
    if (!how)
        return INVALID_VALUE;
    RuntimeSampling sampling = {.linear = how->linear,
                                .normalized_values = !(how->flags & READ_AS_INTEGER),
                                .srgb = how->flags & SRGB,
                                .normalized_coordinates = how->flags & NORMALIZED_COORDINATES,
                                .linear_levels = how->linear_levels,
                                .bias = how->bias,
                                .min_level = how->min_level,
                                .max_level = how->max_level};
    memcpy(sampling.addressing, how->addressing, sizeof sampling.addressing);
    memcpy(sampling.border, how->border, sizeof sampling.border);
    return create(handle, from, sampling);
}

// The kernels that use it run later here than on a GPU. Measured: one that is gone is no error.
static int destroy(Handle handle)
{
    queues_wait(request->context, false);
    return object_release(OBJECT_TEXTURE, handle, SUCCESS);
}

// clang-format off
const Handler TEXTURE_HANDLERS[] = {
    HANDLER(NEEDS_CONTEXT | NEEDS_NO_CAPTURE, create_for_runtime, cudaCreateTextureObject),
    HANDLER(NEEDS_CONTEXT | NEEDS_NO_CAPTURE, create_for_driver, cuTexObjectCreate),
    HANDLER(NEEDS_CONTEXT, create_surface, cudaCreateSurfaceObject cuSurfObjectCreate),
    HANDLER(NEEDS_CONTEXT | NEEDS_NO_CAPTURE, destroy, cudaDestroyTextureObject cuTexObjectDestroy),
    HANDLER(NEEDS_CONTEXT, destroy, cudaDestroySurfaceObject cuSurfObjectDestroy),
    {0},
};
// clang-format on
