// Puts the many forms of copy and memset into one. The Async forms share these handlers.
#include "runtime/emulator/copies.h"

#include "runtime/emulator/arrays.h"
#include "runtime/emulator/memory.h"
#include "runtime/emulator/modules.h"

#include <string.h>

static int copy_directed(Side to, Side from, Extent extent, int direction)
{
    bool to_device = direction == HOST_TO_DEVICE || direction == DEVICE_TO_DEVICE;
    bool from_device = direction == DEVICE_TO_HOST || direction == DEVICE_TO_DEVICE;
    if (direction < HOST_TO_HOST || direction > BY_ADDRESS ||
        (direction != BY_ADDRESS &&
         (to.claims_device > to_device || from.claims_device > from_device)))
        return INVALID_DIRECTION;
    return transfer_copy((Side){to.block, to_device}, (Side){from.block, from_device}, extent);
}

static Side rows_at(Address start, size_t pitch)
{
    return (Side){{start, pitch, 0}, false};
}

static Side on_device(Address start)
{
    return (Side){{start, 0, 0}, true};
}

static Extent row_of(size_t size)
{
    return (Extent){size, 1, 1};
}

int copy_linear(Address to, Address from, size_t size, int direction)
{
    return copy_directed(rows_at(to, 0), rows_at(from, 0), row_of(size), direction);
}

// The driver's copies have their direction in their names.
static int copy_as_named(Address to, Address from, size_t size)
{
    const char *name = request->call->function->name;
    return transfer_copy((Side){{to, 0, 0}, strstr(name, "toD") != NULL},
                         (Side){{from, 0, 0}, strstr(name, "Dto") != NULL}, row_of(size));
}

static int copy_between_devices(Address to, int to_device, Address from, int from_device,
                                size_t size)
{
    if (!device_exists(to_device) || !device_exists(from_device))
        return INVALID_DEVICE;
    return copy_linear(to, from, size, DEVICE_TO_DEVICE);
}

static int copy_between_contexts(Address to, Handle to_context, Address from, Handle from_context,
                                 size_t size)
{
    if ((to_context && !context_alive(to_context)) ||
        (from_context && !context_alive(from_context)))
        return INVALID_CONTEXT;
    return copy_linear(to, from, size, DEVICE_TO_DEVICE);
}

static int copy_2d(Address to, size_t to_pitch, Address from, size_t from_pitch, size_t width,
                   size_t height, int direction)
{
    if (width > to_pitch || width > from_pitch)
        return INVALID_PITCH;
    return copy_directed(rows_at(to, to_pitch), rows_at(from, from_pitch),
                         (Extent){width, height, 1}, direction);
}

static Status find_in_symbol(Address symbol, size_t offset, Side *side)
{
    const Memory *memory = symbol_memory(symbol);
    if (!memory)
        return INVALID_SYMBOL;
    *side = on_device(object_handle(memory) + offset);
    return offset <= memory->object.range.size ? SUCCESS : INVALID_VALUE;
}

static int copy_to_symbol(Address symbol, Address from, size_t size, size_t offset, int direction)
{
    Side to;
    int status = find_in_symbol(symbol, offset, &to);
    return status ? status : copy_directed(to, rows_at(from, 0), row_of(size), direction);
}

static int copy_from_symbol(Address to, Address symbol, size_t size, size_t offset, int direction)
{
    Side from;
    int status = find_in_symbol(symbol, offset, &from);
    return status ? status : copy_directed(rows_at(to, 0), from, row_of(size), direction);
}

static int copy_to_array(Handle array, size_t x, size_t y, Address from, size_t size, int direction)
{
    return copy_directed(on_device(array_address(array, x, y)), rows_at(from, 0), row_of(size),
                         direction);
}

static int copy_from_array(Address to, Handle array, size_t x, size_t y, size_t size, int direction)
{
    return copy_directed(rows_at(to, 0), on_device(array_address(array, x, y)), row_of(size),
                         direction);
}

static int copy_into_driver_array(Handle array, size_t offset, Address from, size_t size)
{
    return copy_to_array(array, offset, 0, from, size, BY_ADDRESS);
}

static int copy_out_of_driver_array(Address to, Handle array, size_t offset, size_t size)
{
    return copy_from_array(to, array, offset, 0, size, BY_ADDRESS);
}

static int copy_2d_to_array(Handle array, size_t x, size_t y, Address from, size_t pitch,
                            size_t width, size_t height, int direction)
{
    Extent extent = {width, height, 1};
    return copy_directed(array_side(array, (Extent){x, y, 0}, extent), rows_at(from, pitch), extent,
                         direction);
}

static int copy_2d_from_array(Address to, size_t pitch, Handle array, size_t x, size_t y,
                              size_t width, size_t height, int direction)
{
    Extent extent = {width, height, 1};
    return copy_directed(rows_at(to, pitch), array_side(array, (Extent){x, y, 0}, extent), extent,
                         direction);
}

static int copy_2d_between_arrays(Handle to, size_t to_x, size_t to_y, Handle from, size_t from_x,
                                  size_t from_y, size_t width, size_t height, int direction)
{
    Extent extent = {width, height, 1};
    return copy_directed(array_side(to, (Extent){to_x, to_y, 0}, extent),
                         array_side(from, (Extent){from_x, from_y, 0}, extent), extent, direction);
}

static Side linear_side(Block block, Extent position)
{
    if (block.start)
        block.start +=
            (position.depth * block.rows + position.height) * block.pitch + position.width;
    return (Side){block, false};
}

static Side runtime_side(RuntimeSide side, Extent extent)
{
    if (!side.array)
        return linear_side((Block){side.pointer.start, side.pointer.pitch, side.pointer.height},
                           side.position);
    side.position.width *= array_element_size(side.array);
    return array_side(side.array, side.position, extent);
}

// Where an array takes part, the width counts its elements.
int copy_runtime_3d(const RuntimeCopy *copy)
{
    if (!copy)
        return INVALID_VALUE;
    Extent extent = copy->extent;
    Handle array = copy->to.array ? copy->to.array : copy->from.array;
    if (array && !array_element_size(array))
        return INVALID_HANDLE;
    extent.width *= array ? array_element_size(array) : 1;
    return copy_directed(runtime_side(copy->to, extent), runtime_side(copy->from, extent), extent,
                         copy->direction);
}

static int copy_peer_3d(const RuntimePeerCopy *copy)
{
    if (copy && (!device_exists(copy->to_device) || !device_exists(copy->from_device)))
        return INVALID_DEVICE;
    return copy ? copy_runtime_3d(
                      &(RuntimeCopy){copy->from, copy->to, copy->extent, DEVICE_TO_DEVICE})
                : INVALID_VALUE;
}

static Side driver_side(DriverPlace place, Extent position, size_t pitch, size_t rows,
                        Extent extent)
{
    if (place.type == TYPE_ARRAY)
        return array_side(place.array, position, extent);
    Block block = {place.type == TYPE_HOST ? place.host : place.device,
                   pitch ? pitch : extent.width, rows ? rows : extent.height};
    return (Side){linear_side(block, position).block, place.type == TYPE_DEVICE};
}

int copy_driver_3d(const DriverCopy *copy)
{
    Side sides[2];
    for (size_t i = 0; copy && i < 2; i++)
        sides[i] = driver_side(copy->sides[i].place, copy->sides[i].position, copy->sides[i].pitch,
                               copy->sides[i].rows, copy->extent);
    return copy ? transfer_copy(sides[1], sides[0], copy->extent) : INVALID_VALUE;
}

static int copy_driver_2d(const DriverCopy2D *copy)
{
    if (!copy)
        return INVALID_VALUE;
    DriverCopy whole = {.extent = {copy->width, copy->height, 1}};
    for (size_t i = 0; i < 2; i++) {
        whole.sides[i].position = (Extent){copy->sides[i].x, copy->sides[i].y, 0};
        whole.sides[i].place = copy->sides[i].place;
        whole.sides[i].pitch = copy->sides[i].pitch;
    }
    return copy_driver_3d(&whole);
}

// The driver's memsets have their element's size in their names.
static uint32_t element_size(void)
{
    const char *name = request->call->function->name;
    return strstr(name, "D32") ? 4 : strstr(name, "D16") ? 2 : 1;
}

static int fill_2d(Address to, size_t pitch, uint32_t value, size_t width, size_t height)
{
    Extent extent = {0, height, 1};
    if (__builtin_mul_overflow(width, element_size(), &extent.width))
        return INVALID_VALUE;
    return transfer_fill((Block){to, pitch, 0}, extent, value, element_size());
}

static int fill(Address to, uint32_t value, size_t count)
{
    return fill_2d(to, 0, value, count, 1);
}

static int fill_3d(PitchedPointer to, uint32_t value, Extent extent)
{
    return transfer_fill((Block){to.start, to.pitch, to.height}, extent, value, 1);
}

// clang-format off
const Handler COPY_HANDLERS[] = {
    HANDLER(NEEDS_CONTEXT, copy_linear, cudaMemcpy cudaMemcpyAsync),
    HANDLER(NEEDS_CONTEXT, copy_as_named, cuMemcpy cuMemcpyAsync cuMemcpyHtoD cuMemcpyHtoDAsync
            cuMemcpyDtoH cuMemcpyDtoHAsync cuMemcpyDtoD cuMemcpyDtoDAsync),
    HANDLER(NEEDS_FREE_STREAM, copy_between_devices, cudaMemcpyPeer cudaMemcpyPeerAsync),
    HANDLER(NEEDS_FREE_STREAM, copy_between_contexts, cuMemcpyPeer cuMemcpyPeerAsync),
    HANDLER(NEEDS_CONTEXT, copy_2d, cudaMemcpy2D cudaMemcpy2DAsync),
    HANDLER(NEEDS_CONTEXT, copy_to_symbol, cudaMemcpyToSymbol cudaMemcpyToSymbolAsync),
    HANDLER(NEEDS_CONTEXT, copy_from_symbol, cudaMemcpyFromSymbol cudaMemcpyFromSymbolAsync),
    HANDLER(NEEDS_CONTEXT, copy_to_array, cudaMemcpyToArray cudaMemcpyToArrayAsync),
    HANDLER(NEEDS_CONTEXT, copy_from_array, cudaMemcpyFromArray cudaMemcpyFromArrayAsync),
    HANDLER(NEEDS_CONTEXT, copy_into_driver_array, cuMemcpyHtoA cuMemcpyHtoAAsync cuMemcpyDtoA),
    HANDLER(NEEDS_CONTEXT, copy_out_of_driver_array, cuMemcpyAtoH cuMemcpyAtoHAsync cuMemcpyAtoD),
    HANDLER(NEEDS_CONTEXT, copy_2d_to_array, cudaMemcpy2DToArray cudaMemcpy2DToArrayAsync),
    HANDLER(NEEDS_CONTEXT, copy_2d_from_array, cudaMemcpy2DFromArray cudaMemcpy2DFromArrayAsync),
    HANDLER(NEEDS_CONTEXT, copy_2d_between_arrays, cudaMemcpy2DArrayToArray),
    HANDLER(NEEDS_CONTEXT, copy_runtime_3d, cudaMemcpy3D cudaMemcpy3DAsync),
    HANDLER(NEEDS_CONTEXT, copy_peer_3d, cudaMemcpy3DPeer cudaMemcpy3DPeerAsync),
    HANDLER(NEEDS_CONTEXT, copy_driver_2d, cuMemcpy2D cuMemcpy2DAsync cuMemcpy2DUnaligned),
    HANDLER(NEEDS_CONTEXT, copy_driver_3d, cuMemcpy3D cuMemcpy3DAsync cuMemcpy3DPeer
            cuMemcpy3DPeerAsync),
    HANDLER(NEEDS_CONTEXT, fill, cudaMemset cudaMemsetAsync cuMemsetD8 cuMemsetD8Async cuMemsetD16
            cuMemsetD16Async cuMemsetD32 cuMemsetD32Async),
    HANDLER(NEEDS_CONTEXT, fill_2d, cudaMemset2D cudaMemset2DAsync cuMemsetD2D8 cuMemsetD2D8Async
            cuMemsetD2D16 cuMemsetD2D16Async cuMemsetD2D32 cuMemsetD2D32Async),
    HANDLER(NEEDS_CONTEXT, fill_3d, cudaMemset3D cudaMemset3DAsync),
    {0},
};
// clang-format on
