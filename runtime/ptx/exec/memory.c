#include "runtime/ptx/exec/memory.h"

#include "runtime/base/alloc.h"

enum { WIDEST = 32, SHARED_GRANULE = 128, PADDING = 512, LONGEST_ROW = 1 << 14 };

static void record(Block *block, PtxMistake kind, const Use *use, uint64_t limit)
{
    PtxAccess *access = &block->grid->launch->mistakes[kind];
    if (access->happened)
        return;
    pthread_mutex_lock(&block->grid->lock);
    if (!access->happened) {
        *access =
            (PtxAccess){.happened = true,
                        .writes = use->writes,
                        .address = use->address,
                        .size = use->size,
                        .limit = limit,
                        .file = ptx_file_path(block->frame->routine->module, use->instr->file),
                        .line = use->instr->line};
        memcpy(access->block, block->id, sizeof access->block);
        thread_position(block, use->thread, access->thread);
    }
    pthread_mutex_unlock(&block->grid->lock);
}

// The launch's own memory, and the rest of what lies above the process's.
static void describe_window(Grid *grid, uint64_t address, PtxRegion *region)
{
    const PtxFunction *function = ptx_kernel_function(grid->launch->kernel);
    uint64_t params = ptx_param_offset(function, function->params.count);
    if (address - PARAM_WINDOW < params)
        *region = (PtxRegion){.start = PARAM_WINDOW,
                              .size = params,
                              .bytes = (unsigned char *)grid->launch->params,
                              .read_only = true};
    else if (address - GRID_WINDOW < sizeof grid->workspace)
        *region = (PtxRegion){.start = GRID_WINDOW,
                              .size = sizeof grid->workspace,
                              .bytes = (unsigned char *)grid->workspace};
    else
        *region = (PtxRegion){
            .start = address, .size = 1, .faults = address - PARAM_WINDOW >= WINDOW_SIZE};
}

PtxRegion *memory_find_region(Block *block, uint64_t address)
{
    PtxLaunch *launch = block->grid->launch;
    pthread_mutex_lock(&block->grid->lock);
    size_t low = 0, high = launch->regions.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (launch->regions.items[middle]->start <= address)
            low = middle + 1;
        else
            high = middle;
    }
    PtxRegion *region = low ? launch->regions.items[low - 1] : NULL;
    if (!region || address - region->start >= region->size) {
        region = NEW(PtxRegion);
        if (address >= SHARED_WINDOW)
            describe_window(block->grid, address, region);
        else
            launch->device->find(launch->self, address, region);
        APPEND(launch->regions, region);
        PtxRegion **place = launch->regions.items + low;
        memmove(place + 1, place, (launch->regions.count - 1 - low) * sizeof *place);
        *place = region;
    }
    pthread_mutex_unlock(&block->grid->lock);
    return region;
}

// Padding does not count: part of what is read, or a short hole like those after an image's rows.
// The last row's has nothing behind it, but there were holes before.
static bool is_unwritten(const PtxBitmap *defined, uint64_t at, uint64_t size)
{
    uint64_t from = at > PADDING ? at - PADDING : 0;
    uint64_t to = at + PADDING < defined->size ? at + PADDING : defined->size;
    uint64_t before = bitmap_find(defined, true, from, at),
             after = bitmap_find(defined, true, at, to);
    if (after < to && after < at + size)
        return false;
    uint64_t earlier = before > LONGEST_ROW ? before - LONGEST_ROW : 0;
    uint64_t last_row = bitmap_find(defined, true, bitmap_find(defined, false, earlier, at), at);
    return before == at || (after == to && last_row == at);
}

static void note_use(Block *block, const Use *use, PtxRegion *region, uint64_t at)
{
    if (use->instr->flags & FLAG_ORDERED && !region->synchronizes)
        region->synchronizes = true;
    if (use->reads && region->read)
        bitmap_mark(region->read, at, use->size);
    bool is_atomic = use->reads && use->writes;
    if (use->reads &&
        (is_atomic ? !!region->defined : must_be_defined(block, use->instr, region)) &&
        !bitmap_has_all(region->defined, at, 1) && is_unwritten(region->defined, at, use->size))
        record(block, PTX_UNINITIALIZED, use, 0);
    if (use->writes && region->written)
        bitmap_mark(region->written, at, use->size);
    if (use->writes && region->defined)
        bitmap_mark(region->defined, at, use->size);
}

static unsigned char *locate_global(Block *block, const Use *use)
{
    PtxRegion *region = memory_region(block, use->instr, use->address);
    uint64_t at = use->address - region->start;
    if (!region->bytes || use->size > region->size - at) {
        if (region->faults) // this one matters more than any that hardware lets pass
            block->grid->launch->mistakes[PTX_OUTSIDE_ALLOCATION].happened &=
                block->grid->launch->fault != PTX_NO_FAULT;
        record(block, PTX_OUTSIDE_ALLOCATION, use, 0);
        if (region->faults)
            fail(block, PTX_ILLEGAL_ADDRESS);
        return NULL;
    }
    if (use->writes && region->read_only) {
        record(block, PTX_READ_ONLY, use, 0);
        fail(block, PTX_ILLEGAL_ADDRESS);
        return NULL;
    }
    note_use(block, use, region, at);
    return region->bytes + at;
}

static unsigned char *locate_shared(Block *block, Use *use)
{
    if (use->address >= block->shared_start && use->address + use->size <= block->shared_end)
        return block->shared + use->address;
    if (use->address + use->size > round_up(block->shared_end, SHARED_GRANULE))
        fail(block, PTX_ILLEGAL_ADDRESS);
    use->address = (uint64_t)(int32_t)(use->address - RESERVED_SHARED);
    record(block, PTX_OUTSIDE_SHARED, use, block->shared_end - RESERVED_SHARED);
    return NULL;
}

// Also resolves a generic address.
static bool is_aligned(Block *block, Use *use)
{
    use->space = memory_space(use->space, &use->address);
    if (!(use->address & (use->alignment - 1)))
        return true;
    record(block, PTX_MISALIGNED, use, use->alignment);
    fail(block, PTX_MISALIGNED_ADDRESS);
    return false;
}

static bool is_within_stack(Block *block, const Use *use)
{
    if (use->address + use->size <= block->frame->stack_end)
        return true;
    record(block, PTX_OUTSIDE_LOCAL, use, 0);
    return false;
}

unsigned char *memory_locate(Block *block, Use use)
{
    if (!is_aligned(block, &use))
        return NULL;
    if (use.space != PTX_LOCAL)
        return use.space == PTX_SHARED ? locate_shared(block, &use) : locate_global(block, &use);
    fail(block, PTX_ILLEGAL_ADDRESS);
    return NULL;
}

// Each size is one move, since other threads count on never seeing half of an access.
static void copy(void *to, const void *from, uint32_t size)
{
    if (size == 4)
        memcpy(to, from, 4);
    else if (size == 8)
        memcpy(to, from, 8);
    else if (size == 16)
        memcpy(to, from, 16);
    else
        memcpy(to, from, size);
}

static unsigned char *local_byte(const Block *block, uint64_t address, uint32_t thread)
{
    return (unsigned char *)&block->local[address / 4 * block->warps * WARP + thread] + address % 4;
}

static void transfer_local(Block *block, const Use *use, unsigned char *buffer)
{
    uint32_t piece = use->alignment < 4 ? 1 : 4;
    for (uint32_t at = 0; at < use->size; at += piece) {
        unsigned char *bytes = local_byte(block, use->address + at, use->thread);
        copy(use->writes ? bytes : buffer + at, use->writes ? buffer + at : bytes, piece);
    }
}

bool memory_transfer(Block *block, Use use, void *buffer)
{
    bool good = is_aligned(block, &use);
    if (good && use.space == PTX_LOCAL) {
        if ((good = is_within_stack(block, &use)))
            transfer_local(block, &use, buffer);
    } else if (good) {
        unsigned char *bytes =
            use.space == PTX_SHARED ? locate_shared(block, &use) : locate_global(block, &use);
        if ((good = bytes))
            copy(use.writes ? bytes : buffer, use.writes ? buffer : bytes, use.size);
    }
    if (!good && !use.writes)
        memset(buffer, 0, use.size);
    return good;
}

// The buffer has room to spare after each element.
static uint64_t element_at(const unsigned char *buffer, PtxType type, size_t index)
{
    uint64_t bits;
    memcpy(&bits, buffer + index * ptx_bits(type) / 8, sizeof bits);
    return ptx_extend(type, bits);
}

static void note_load(Block *block, const Instr *instr, uint64_t address,
                      const unsigned char *bytes)
{
    if (instr->flags & FLAG_POLLS)
        note_poll(block, address ^ element_at(bytes, instr->type, 0) << 1);
}

static void load_lanes(Block *block, const Instr *instr)
{
    uint32_t size = instr->dests * ptx_bits(instr->type) / 8, first = next_thread(block->mask, 0);
    for (size_t i = 0; i < instr->dests; i++)
        reg_open(block, operand(block, instr, i));
    EACH_THREAD(thread, block) {
        unsigned char buffer[WIDEST + 8] = {0};
        Use use = use_of(block, instr, thread, size, false);
        memory_transfer(block, use, buffer);
        for (size_t i = 0; i < instr->dests; i++)
            reg_put(operand(block, instr, i), thread, element_at(buffer, instr->type, i));
        if (thread == first)
            note_load(block, instr, use.address, buffer);
    }
}

static void store_lane(Block *block, const Instr *instr, uint32_t thread)
{
    unsigned char buffer[WIDEST + 8];
    uint32_t size = ptx_bits(instr->type) / 8, count = instr->sources - 1U;
    for (size_t i = 0; i < count; i++)
        memcpy(buffer + i * size, &(uint64_t){reg_get(operand(block, instr, 1 + i), thread)}, 8);
    memory_transfer(block, use_of(block, instr, thread, count * size, true), buffer);
}

// One place in local memory is a row with a word for each thread.
static void load_rows(Block *block, const Instr *instr, uint64_t address)
{
    uint32_t size = ptx_bits(instr->type) / 8;
    for (size_t i = 0; i < instr->dests; i++, address += size) {
        Reg *dest = operand(block, instr, i);
        reg_open(block, dest);
        EACH_BIT(warp, block->mask->warps) {
            const uint32_t *low = (void *)local_byte(block, address & ~3ULL, warp * WARP);
            const uint32_t *high = size == 8 ? low + (size_t)block->warps * WARP : low;
            uint64_t values[WARP];
            for (size_t lane = 0; lane < WARP; lane++)
                values[lane] = (uint64_t)high[lane] << 32 | low[lane];
            for (size_t lane = 0; size * WARP < dest->size && lane < WARP; lane++)
                values[lane] = ptx_extend(instr->type, values[lane] >> address % 4 * 8);
            reg_write_warp(dest, warp, block->mask->lanes.bits[warp], values);
        }
    }
}

static void store_rows(Block *block, const Instr *instr, uint64_t address)
{
    uint32_t size = ptx_bits(instr->type) / 8;
    for (size_t i = 1; i < instr->sources; i++, address += size) {
        EACH_BIT(warp, block->mask->warps) {
            uint32_t lanes = block->mask->lanes.bits[warp];
            uint64_t values[WARP];
            reg_read_warp(operand(block, instr, i), warp, values);
            for (uint32_t at = 0; at < size; at += 4) {
                unsigned char *row = local_byte(block, address + at, warp * WARP);
                if (lanes == UINT32_MAX && size >= 4)
                    for (size_t lane = 0; lane < WARP; lane++)
                        ((uint32_t *)row)[lane] = (uint32_t)(values[lane] >> at * 8);
                else
                    EACH_BIT(lane, lanes)
                        copy(row + 4 * lane, (char *)&values[lane] + at, size < 4 ? size : 4);
            }
        }
    }
}

void memory_load_one(Block *block, const Instr *instr)
{
    unsigned char buffer[WIDEST + 8] = {0};
    Use use = use_of(block, instr, next_thread(block->mask, 0),
                     instr->dests * ptx_bits(instr->type) / 8, false);
    if (!is_aligned(block, &use))
        return;
    if (use.space != PTX_LOCAL) {
        const unsigned char *bytes =
            use.space == PTX_SHARED ? locate_shared(block, &use) : locate_global(block, &use);
        if (bytes)
            copy(buffer, bytes, use.size);
    } else if (is_within_stack(block, &use)) {
        load_rows(block, instr, use.address);
        return;
    }
    for (size_t i = 0; i < instr->dests; i++)
        reg_set_enabled(block, operand(block, instr, i), element_at(buffer, instr->type, i));
    note_load(block, instr, use.address, buffer);
}

void memory_store_one(Block *block, const Instr *instr)
{
    Use use = use_of(block, instr, next_thread(block->mask, 0),
                     (instr->sources - 1U) * ptx_bits(instr->type) / 8, true);
    if (is_aligned(block, &use) && use.space == PTX_LOCAL && is_within_stack(block, &use))
        store_rows(block, instr, use.address);
    else
        store_lane(block, instr, use.thread);
}

void step_load(Block *block, const Instr *instr)
{
    (operand(block, instr, instr->dests)->step ? load_lanes : memory_load_one)(block, instr);
}

void step_store(Block *block, const Instr *instr)
{
    if (!operand(block, instr, 0)->step)
        memory_store_one(block, instr);
    else
        EACH_THREAD(thread, block)
            store_lane(block, instr, thread);
}

// cp.async and its bulk form, done at once.
void step_copy(Block *block, const Instr *instr)
{
    const Copy *places = instr->detail;
    EACH_THREAD(thread, block) {
        uint64_t addresses[3];
        for (size_t i = 0; i < COUNT_OF(addresses); i++)
            addresses[i] = reg_get(operand(block, instr, i < 2 ? i : instr->sources - 1U), thread) +
                           (uint64_t)places->offsets[i];
        uint32_t size = (uint32_t)reg_get(operand(block, instr, 2), thread);
        uint32_t read = (uint32_t)reg_get(operand(block, instr, 3), thread);
        if (operand(block, instr, 3)->size == SIZE_PREDICATE)
            read = read ? 0 : size;
        read = read < size ? read : size;
        uint32_t alignment = size >= 16 ? 16 : size >= 8 ? 8 : 4;
        Use to = {instr, thread, places->spaces[0], addresses[0], size, alignment, false, true};
        Use from = {instr, thread, places->spaces[1], addresses[1], read, alignment, true, false};
        unsigned char *target = memory_locate(block, to);
        const unsigned char *source = read ? memory_locate(block, from) : NULL;
        if (target && source)
            memmove(target, source, read);
        if (target && (!source || read < size))
            memset(target + (source ? read : 0), 0, size - (source ? read : 0));
        if (instr->sources > 4)
            mbarrier_complete(block, instr, thread, places->spaces[2], addresses[2], size);
    }
}
