// Memory that can be seen at several addresses: virtual memory management, and sharing between
// processes. Its bytes are in an anonymous file.
#include "runtime/emulator/memory.h"
#include "runtime/emulator/queues.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { GRANULE = 2 << 20, HANDLE_FILE = 1 };

typedef struct Physical {
    Object object;
    AllocationProperties properties;
    uint64_t size, charged;
    int file;
} Physical;

static int new_file(uint64_t size)
{
    int file = memfd_create("cudavet", MFD_CLOEXEC);
    if (file >= 0 && ftruncate(file, (off_t)size) != 0) {
        close(file);
        return -1;
    }
    return file;
}

static bool is_granular(uint64_t size)
{
    return size && size % GRANULE == 0;
}

static int get_granularity(size_t *granularity, const AllocationProperties *properties)
{
    return properties ? GIVE(granularity, GRANULE) : INVALID_VALUE;
}

static void release_addresses(void *reservation)
{
    arena_give_back(object_handle(reservation));
}

static int reserve(Address *start, size_t size, size_t alignment, Address wanted)
{
    if (!start || !is_granular(size) || alignment & (alignment - 1))
        return INVALID_VALUE;
    // Reservations may touch, so the arena's spare page is the last one of this.
    alignment = alignment > GRANULE ? alignment : GRANULE;
    *start = wanted % alignment == 0 && arena_take_at(wanted, size)
                 ? wanted
                 : arena_take(SPACE_DEVICE, size - PAGE, alignment);
    if (!*start)
        return OUT_OF_MEMORY;
    Object *reservation = object_new_at(OBJECT_RESERVATION, sizeof(Object), NULL, *start, size);
    reservation->dispose = release_addresses;
    return SUCCESS;
}

static int unreserve(Address start, size_t size)
{
    const Object *reservation = object_find(OBJECT_RESERVATION, start);
    if (!reservation || reservation->range.start != start || reservation->range.size != size ||
        object_overlap(OBJECT_MEMORY, start, size))
        return INVALID_VALUE;
    return object_release(OBJECT_RESERVATION, start, INVALID_VALUE);
}

// A mapping keeps the file's pages alive after this.
static void close_physical(void *object)
{
    const Physical *physical = object;
    memory_charge(physical->properties.location.id, -(int64_t)physical->charged);
    close(physical->file);
}

static Physical *physical_new(int file, uint64_t size, AllocationProperties properties)
{
    Physical *physical = object_new(OBJECT_PHYSICAL, sizeof *physical, NULL);
    physical->object.dispose = close_physical;
    physical->properties = properties;
    physical->size = size;
    physical->file = file;
    return physical;
}

static int create(Handle *handle, size_t size, const AllocationProperties *properties)
{
    if (!handle || !properties || !is_granular(size) || !device_exists(properties->location.id))
        return INVALID_VALUE;
    int file = size <= DEVICE_MEMORY ? new_file(size) : -1;
    if (file < 0)
        return OUT_OF_MEMORY;
    Physical *physical = physical_new(file, size, *properties);
    if (properties->location.type != LOCATION_DEVICE)
        return GIVE(handle, object_handle(physical));
    if (!memory_charge(properties->location.id, (int64_t)size)) {
        object_destroy(physical);
        return OUT_OF_MEMORY;
    }
    physical->charged = size;
    return GIVE(handle, object_handle(physical));
}

static int release(Handle handle)
{
    return object_release(OBJECT_PHYSICAL, handle, INVALID_VALUE);
}

static int get_properties(AllocationProperties *properties, Handle handle)
{
    const Physical *physical = object_find(OBJECT_PHYSICAL, handle);
    return physical ? GIVE(properties, physical->properties) : INVALID_VALUE;
}

static int map(Address start, size_t size, size_t offset, Handle handle)
{
    const Physical *physical = object_find(OBJECT_PHYSICAL, handle);
    const Object *reservation = object_find(OBJECT_RESERVATION, start);
    if (!physical || !reservation || !is_granular(size) || !is_granular(start) || offset ||
        size > physical->size || size > range_end(&reservation->range) - start ||
        object_overlap(OBJECT_MEMORY, start, size))
        return INVALID_VALUE;
    bool on_host = physical->properties.location.type != LOCATION_DEVICE;
    if (!arena_back(start, size, physical->file, 0) ||
        (on_host && !arena_expose(start, size, physical->file)))
        return OUT_OF_MEMORY;
    memory_adopt(MEMORY_MAPPED, start, size, NULL)->device = physical->properties.location.id;
    return SUCCESS;
}

static bool is_mapped(Address start, size_t size)
{
    const Memory *first = memory_starting_at(start);
    return first && first->kind == MEMORY_MAPPED && memory_spans(first, start, size);
}

static int unmap(Address start, size_t size)
{
    queues_wait(NULL, true);
    if (!is_mapped(start, size))
        return INVALID_VALUE;
    for (Memory *mapping; (mapping = object_overlap(OBJECT_MEMORY, start, size));)
        object_destroy(mapping);
    return SUCCESS;
}

static int set_access(Address start, size_t size, const AccessGrant *grants, size_t count)
{
    Status status = is_mapped(start, size) ? SUCCESS : INVALID_VALUE;
    for (Address at = start; status == SUCCESS && at < start + size;) {
        Memory *mapping = memory_at(at);
        status = memory_apply_grants(&mapping->readers, grants, count);
        at = range_end(&mapping->object.range);
    }
    return status;
}

static int export_physical(int *file, Handle handle, int type)
{
    const Physical *physical = object_find(OBJECT_PHYSICAL, handle);
    if (type != HANDLE_FILE)
        return request_unsupported();
    return physical ? GIVE(file, dup(physical->file)) : INVALID_VALUE;
}

static int import_physical(Handle *handle, intptr_t shared, int type)
{
    if (type != HANDLE_FILE)
        return request_unsupported();
    off_t size = lseek((int)shared, 0, SEEK_END);
    if (!handle || size <= 0)
        return INVALID_VALUE;
    AllocationProperties properties = {1, HANDLE_FILE, .location = {LOCATION_DEVICE, 0}};
    int file = fcntl((int)shared, F_DUPFD_CLOEXEC, 0);
    return GIVE(handle, object_handle(physical_new(file, size, properties)));
}

typedef struct IpcHandle {
    int process, file;
    uint64_t size, unused[6];
} IpcHandle;

// Pages of zeros are not copied, so that they still cost nothing.
static bool move_to_file(Memory *memory)
{
    static const unsigned char ZEROS[PAGE];
    Address start = memory->object.range.start;
    uint64_t size = round_up(memory->object.range.size, PAGE);
    bool moved = (memory->file = new_file(size)) >= 0;
    for (uint64_t at = 0; moved && at < size; at += PAGE)
        if (memcmp(arena_bytes(start + at), ZEROS, PAGE) != 0)
            moved = pwrite(memory->file, arena_bytes(start + at), PAGE, (off_t)at) == PAGE;
    return moved && arena_back(start, size, memory->file, 0);
}

static int export_memory(IpcHandle *handle, Address address)
{
    Memory *memory = memory_at(address);
    if (!memory || memory->kind != MEMORY_DEVICE)
        return INVALID_VALUE;
    if (memory->file < 0 && !move_to_file(memory))
        return OUT_OF_MEMORY;
    return GIVE(handle, (IpcHandle){getpid(), memory->file, memory->object.range.size, {0}});
}

// The allocations that this process has opened. Each has one address, however often it is opened.
typedef struct Import {
    ino_t file;
    Address start;
} Import;

static struct {
    Import *items;
    size_t count;
} imports;

static Memory *already_imported(ino_t file)
{
    for (size_t i = imports.count; i-- > 0;) {
        Memory *memory = memory_starting_at(imports.items[i].start);
        if (!memory)
            imports.items[i] = imports.items[--imports.count];
        else if (imports.items[i].file == file && memory->context == request->context)
            return memory;
    }
    return NULL;
}

static int import_memory(Address *pointer, IpcHandle handle, unsigned flags)
{
    char path[64];
    struct stat about;
    if (!flags)
        return INVALID_VALUE;
    if (handle.process == getpid())
        return INVALID_CONTEXT;
    snprintf(path, sizeof path, "/proc/%d/fd/%d", handle.process, handle.file);
    if (!pointer || !handle.size || stat(path, &about) != 0)
        return INVALID_VALUE;
    Memory *memory = already_imported(about.st_ino);
    if (memory) {
        memory->reopened++;
        return GIVE(pointer, object_handle(memory));
    }
    int file = open(path, O_RDWR | O_CLOEXEC);
    if (file < 0)
        return INVALID_VALUE;
    memory = memory_new(MEMORY_IMPORTED, handle.size, request->context);
    if (!memory) {
        close(file);
        return OUT_OF_MEMORY;
    }
    memory->file = file;
    *pointer = object_handle(memory);
    APPEND(imports, (Import){about.st_ino, *pointer});
    return arena_back(*pointer, round_up(handle.size, PAGE), file, 0) ? SUCCESS : OUT_OF_MEMORY;
}

const Handler SHARING_HANDLERS[] = {
    HANDLER(NEEDS_INIT, get_granularity, cuMemGetAllocationGranularity),
    HANDLER(NEEDS_INIT, reserve, cuMemAddressReserve),
    HANDLER(NEEDS_INIT, unreserve, cuMemAddressFree),
    HANDLER(NEEDS_INIT, create, cuMemCreate),
    HANDLER(NEEDS_INIT, release, cuMemRelease),
    HANDLER(NEEDS_INIT, get_properties, cuMemGetAllocationPropertiesFromHandle),
    HANDLER(NEEDS_INIT, map, cuMemMap),
    HANDLER(NEEDS_INIT, unmap, cuMemUnmap),
    HANDLER(NEEDS_INIT, set_access, cuMemSetAccess),
    HANDLER(NEEDS_INIT, export_physical, cuMemExportToShareableHandle),
    HANDLER(NEEDS_INIT, import_physical, cuMemImportFromShareableHandle),
    HANDLER(NEEDS_CONTEXT, export_memory, cudaIpcGetMemHandle cuIpcGetMemHandle),
    HANDLER(NEEDS_CONTEXT, import_memory, cudaIpcOpenMemHandle cuIpcOpenMemHandle),
    {0},
};
