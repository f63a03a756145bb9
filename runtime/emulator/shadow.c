#include "runtime/emulator/shadow.h"

#include "rules/call.h"
#include "runtime/base/fences.h"
#include "runtime/base/settings.h"

#include <sys/mman.h>

enum { GAP = 1 << 20, MAX_RANGES = 4096 };

typedef struct Shadow {
    unsigned holders;   // its memory, and each running kernel that has opened it
    bool complete;      // every byte has a value, or may have
    uint64_t prefix;    // this many at the start are known to
    PtxBitmap *defined; // made when it is first needed
    PtxBitmap *spare[2];
} Shadow;

static Ranges retired; // of copies of Memory
static bool tainted;

static Memory *find_memory(Address start, uint64_t size)
{
    Memory *live = object_overlap(OBJECT_MEMORY, start, size);
    Memory *dying = ranges_overlap(&retired, start, size);
    return live && (!dying || object_handle(live) < object_handle(dying)) ? live : dying;
}

const Memory *shadow_memory(Address address)
{
    return find_memory(address, 1);
}

// Only what the host and other processes cannot write behind our back is followed.
static Shadow *shadow_of(Memory *memory)
{
    if (!memory->shadow) {
        memory->shadow = NEW(Shadow);
        memory->shadow->holders = 1;
    }
    memory->shadow->complete |= memory->kind > MEMORY_POOLED || memory->file >= 0;
    return memory->shadow;
}

static PtxBitmap *defined_of(Memory *memory)
{
    Shadow *shadow = shadow_of(memory);
    if (!shadow->complete && !shadow->defined)
        shadow->defined = bitmap_new(memory->object.range.size);
    return shadow->complete ? NULL : shadow->defined;
}

static void review(Shadow *shadow)
{
    if (!shadow->complete && shadow->defined) {
        shadow->prefix = bitmap_find(shadow->defined, false, shadow->prefix, shadow->defined->size);
        shadow->complete = shadow->prefix == shadow->defined->size;
    }
    if (shadow->complete && shadow->holders == 1) {
        bitmap_free(shadow->defined);
        shadow->defined = NULL;
    }
}

void shadow_drop(Shadow *shadow)
{
    if (!shadow || --shadow->holders)
        return;
    bitmap_free(shadow->defined);
    bitmap_free(shadow->spare[0]);
    bitmap_free(shadow->spare[1]);
    free(shadow);
}

static void describe_gap(Address address, PtxRegion *region)
{
    Address start = round_down(address, GAP), end = start + GAP;
    for (const Memory *memory; start < end && (memory = find_memory(start, end - start));) {
        if (object_handle(memory) > address)
            end = object_handle(memory);
        else
            start = range_end(&memory->object.range);
    }
    // Hardware does not notice freed memory, or a short way past an allocation's end.
    bool faults = !arena_holds(address) || object_find(OBJECT_RESERVATION, address);
    *region = (PtxRegion){.start = start, .size = end - start, .faults = faults};
}

// A program may unmap memory that it has registered.
static bool is_mapped(const Range *range)
{
    Address first = round_down(range->start, PAGE);
    return msync((void *)first, range_end(range) - first, MS_ASYNC) == 0;
}

static PtxBitmap *take_spare(Shadow *shadow, size_t which, uint64_t size)
{
    PtxBitmap *bitmap = shadow->spare[which];
    shadow->spare[which] = NULL;
    return bitmap ? bitmap : bitmap_new(size);
}

void shadow_open(Address address, const Context *context, PtxRegion *region)
{
    Memory *memory = find_memory(address, 1);
    if (!memory) {
        describe_gap(address, region);
        return;
    }
    const Range *range = &memory->object.range;
    *region = (PtxRegion){.start = range->start, .size = range->size, .faults = true};
    if (!memory_admits(memory, context) || (memory->kind == MEMORY_REGISTERED && !is_mapped(range)))
        return;
    Shadow *shadow = shadow_of(memory);
    shadow->holders++;
    *region = (PtxRegion){.start = range->start,
                          .size = range->size,
                          .bytes = arena_bytes(range->start),
                          .read_only = memory->kind == MEMORY_REGISTERED &&
                                       memory->flags & REGISTER_READ_ONLY,
                          .defined = defined_of(memory),
                          .read = take_spare(shadow, 0, range->size),
                          .written = take_spare(shadow, 1, range->size),
                          .owner = shadow};
    if (!arena_is_device(range->start))
        fences_hold(range->start, range->size);
}

static void harvest(const PtxRegion *region, const PtxBitmap *bitmap, unsigned access,
                    Touches *footprint)
{
    size_t first = footprint->count;
    access |= region->synchronizes ? ACCESS_DELIBERATE : 0;
    for (uint64_t at = 0, end; (at = bitmap_find(bitmap, true, at, region->size)) < region->size;
         at = end) {
        end = bitmap_find(bitmap, false, at, region->size);
        APPEND(*footprint, (Touched){region->start + at, end - at, access});
        if (footprint->count - first == MAX_RANGES) {
            Touched *rest = &footprint->items[footprint->count - 1];
            *rest = (Touched){rest->start, region->size - at, access | ACCESS_UNKNOWN};
            return;
        }
    }
}

void shadow_close(PtxRegion *region, Touches *footprint)
{
    Shadow *shadow = region->owner;
    if (!shadow)
        return;
    PtxBitmap *bitmaps[] = {region->read, region->written};
    for (size_t i = 0; i < COUNT_OF(bitmaps); i++) {
        harvest(region, bitmaps[i], i ? ACCESS_WRITE : ACCESS_READ, footprint);
        bitmap_reset(bitmaps[i]);
        bitmap_free(shadow->spare[i]);
        shadow->spare[i] = bitmaps[i];
    }
    if (!arena_is_device(region->start))
        fences_let_go(region->start, region->size);
    bool lives = shadow->holders > 1;
    shadow_drop(shadow);
    if (lives)
        review(shadow);
}

static Memory *followed(Address start)
{
    Memory *memory = settings()->executes && arena_is_device(start) ? find_memory(start, 1) : NULL;
    return memory && !shadow_of(memory)->complete ? memory : NULL;
}

void shadow_fill(Address start, uint64_t size)
{
    Memory *memory = followed(start);
    if (!memory)
        return;
    uint64_t at = start - object_handle(memory), room = memory->object.range.size - at;
    if (at == 0 && size >= room)
        memory->shadow->complete = true;
    else
        bitmap_set(defined_of(memory), at, size < room ? size : room);
    review(memory->shadow);
}

// A byte that has had a value is not made undefined again, which can only miss a finding.
void shadow_copy(Address to, Address from, uint64_t size)
{
    Memory *source = followed(from);
    if (!source) {
        shadow_fill(to, size);
        return;
    }
    const PtxBitmap *defined = defined_of(source);
    uint64_t first = from - object_handle(source), limit = first + size;
    limit = limit < defined->size ? limit : defined->size;
    for (uint64_t at = first, end;
         !source->shadow->complete && (at = bitmap_find(defined, true, at, limit)) < limit;
         at = end) {
        end = bitmap_find(defined, false, at, limit);
        shadow_fill(to + at - first, end - at);
    }
}

bool shadow_is_tainted(void)
{
    return tainted;
}

void shadow_fill_all(void)
{
    tainted = true;
    if (!settings()->executes)
        return;
    for (Memory *memory = find_memory(0, UINT64_MAX); memory;
         memory = find_memory(range_end(&memory->object.range), INT64_MAX)) {
        shadow_of(memory)->complete = true;
        review(memory->shadow);
    }
}

void shadow_retire(Memory *memory)
{
    Memory *copy = duplicate(memory, sizeof *memory);
    copy->object = (Object){.range = {memory->object.range.start, memory->object.range.size}};
    memory->shadow = NULL;
    ranges_add(&retired, &copy->object.range);
}

void shadow_release(Address start)
{
    Memory *copy = ranges_find(&retired, start);
    if (!copy)
        return;
    ranges_remove(&retired, &copy->object.range);
    shadow_drop(copy->shadow);
    free(copy);
}
