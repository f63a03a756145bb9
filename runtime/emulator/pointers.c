// Questions about a pointer, and advice about managed memory.
#include "runtime/emulator/memory.h"
#include "runtime/emulator/streams.h"

static bool host_can_use(const Memory *memory)
{
    return memory->kind >= MEMORY_MANAGED;
}

static int get_device_pointer(Address *pointer, Address host, unsigned flags)
{
    return memory_is_pinned(memory_at(host)) && !flags ? GIVE(pointer, host) : INVALID_VALUE;
}

static int get_host_flags(unsigned *flags, Address host)
{
    const Memory *memory = memory_at(host);
    return memory && host_can_use(memory) ? GIVE(flags, memory->flags) : INVALID_VALUE;
}

static int get_address_range(Address *start, size_t *size, Address address)
{
    const Memory *memory = memory_at(address);
    if (!memory)
        return NOT_FOUND;
    (void)GIVE(start, memory->object.range.start);
    (void)GIVE(size, memory->object.range.size);
    return SUCCESS;
}

static PointerAttributes describe(Address address)
{
    enum { NOT_ON_A_DEVICE = -2 };
    const Memory *memory = memory_at(address);
    if (!memory)
        return (PointerAttributes){TYPE_UNREGISTERED, NOT_ON_A_DEVICE, 0, address};
    MemoryType type = memory_is_pinned(memory) ? TYPE_HOST : TYPE_DEVICE;
    if (memory->kind == MEMORY_MANAGED && !request->from_driver_api)
        type = TYPE_MANAGED;
    return (PointerAttributes){type, memory->device, address, host_can_use(memory) ? address : 0};
}

static int get_runtime_attributes(PointerAttributes *attributes, Address address)
{
    return GIVE(attributes, describe(address));
}

// For memory that CUDA does not know, the values are zeros.
static int write_attribute(void *value, int attribute, Address address)
{
    enum { CONTEXT = 1, TYPE, DEVICE_POINTER, HOST_POINTER, BUFFER_ID = 7, IS_MANAGED, DEVICE };
    enum { RANGE_START = 11, RANGE_SIZE };
    const Memory *memory = memory_at(address);
    PointerAttributes attributes = describe(address);
    switch (attribute) {
    case CONTEXT:
        return GIVE((Handle *)value, memory ? object_handle(memory->context) : 0);
    case TYPE:
        return GIVE((unsigned *)value, attributes.type);
    case DEVICE_POINTER:
        return GIVE((Address *)value, attributes.device_pointer);
    case HOST_POINTER:
        return GIVE((Address *)value, attributes.host_pointer);
    case IS_MANAGED:
        return GIVE((unsigned *)value, memory && memory->kind == MEMORY_MANAGED);
    case DEVICE:
        return GIVE((int *)value, attributes.device);
    case BUFFER_ID:
    case RANGE_START:
        return GIVE((Address *)value, object_handle(memory));
    case RANGE_SIZE:
        return GIVE((size_t *)value, memory ? memory->object.range.size : 0);
    default:
        return request_unsupported();
    }
}

static int get_attribute(void *value, int attribute, Address address)
{
    return memory_at(address) ? write_attribute(value, attribute, address) : INVALID_VALUE;
}

static int get_attributes(unsigned count, const int *attributes, void **values, Address address)
{
    int status = attributes && values ? SUCCESS : INVALID_VALUE;
    for (unsigned i = 0; i < count && status == SUCCESS; i++)
        status = write_attribute(values[i], attributes[i], address);
    return status;
}

// Managed memory is in one place only, so advice is checked and needs no action.
static int advise(Address address, size_t size)
{
    const Memory *memory = memory_at(address);
    bool valid = memory && memory->kind == MEMORY_MANAGED && memory_spans(memory, address, size);
    return valid ? SUCCESS : INVALID_VALUE;
}

static int attach(Handle stream, Address address, size_t size, unsigned flags)
{
    enum { ATTACH_SINGLE = 4 };
    (void)stream;
    bool needs_own_stream = flags == ATTACH_SINGLE && request->stream->ordering == ORDER_LEGACY;
    return needs_own_stream ? INVALID_VALUE : advise(address, size);
}

const Handler POINTER_HANDLERS[] = {
    HANDLER(NEEDS_CONTEXT, get_device_pointer, cudaHostGetDevicePointer cuMemHostGetDevicePointer),
    HANDLER(NEEDS_CONTEXT, get_host_flags, cudaHostGetFlags cuMemHostGetFlags),
    HANDLER(NEEDS_CONTEXT, get_address_range, cuMemGetAddressRange),
    HANDLER(NEEDS_INIT, get_runtime_attributes, cudaPointerGetAttributes),
    HANDLER(NEEDS_INIT, get_attribute, cuPointerGetAttribute),
    HANDLER(NEEDS_INIT, get_attributes, cuPointerGetAttributes),
    HANDLER(NEEDS_CONTEXT | NEEDS_NO_CAPTURE, advise, cudaMemAdvise cuMemAdvise),
    HANDLER(NEEDS_FREE_STREAM, advise, cudaMemPrefetchAsync cuMemPrefetchAsync),
    HANDLER(NEEDS_FREE_STREAM | NEEDS_NO_CAPTURE, attach,
            cudaStreamAttachMemAsync cuStreamAttachMemAsync),
    {0},
};
