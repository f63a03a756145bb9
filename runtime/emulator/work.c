#include "runtime/emulator/work.h"

#include "runtime/base/fences.h"
#include "runtime/emulator/memory.h"

#include <string.h>

bool block_span(Block block, Extent extent, uint64_t *span)
{
    uint64_t rows, bytes;
    return !__builtin_mul_overflow(extent.depth - 1, block.rows, &rows) &&
           !__builtin_add_overflow(rows, extent.height - 1, &rows) &&
           !__builtin_mul_overflow(rows, block.pitch, &bytes) &&
           !__builtin_add_overflow(bytes, extent.width, span);
}

static unsigned char *row_of(Block block, size_t y, size_t z)
{
    return arena_bytes(block.start) + (z * block.rows + y) * block.pitch;
}

static void fill_row(unsigned char *row, const Work *work)
{
    if (work->pattern_size == 1 || work->pattern == 0) {
        memset(row, (unsigned char)work->pattern, work->extent.width);
        return;
    }
    for (size_t at = 0; at < work->extent.width; at += work->pattern_size)
        memcpy(row + at, &work->pattern, work->pattern_size);
}

static void move_rows(const Work *work)
{
    for (size_t z = 0; z < work->extent.depth; z++) {
        for (size_t y = 0; y < work->extent.height; y++) {
            if (work->kind == WORK_FILL)
                fill_row(row_of(work->to, y, z), work);
            else
                memmove(row_of(work->to, y, z), row_of(work->from, y, z), work->extent.width);
        }
    }
}

// A graph can outlive the host memory that it copies.
static bool is_gone(Address address)
{
    return arena_holds(address) && !arena_is_device(address) && !memory_at(address);
}

static Status transfer(const Work *work)
{
    uint64_t written = 0, read = 0;
    if (is_gone(work->to.start) || is_gone(work->from.start))
        return ILLEGAL_ADDRESS;
    block_span(work->to, work->extent, &written);
    if (work->kind == WORK_COPY)
        block_span(work->from, work->extent, &read);
    fences_open(work->to.start, written);
    fences_open(work->from.start, read);
    move_rows(work);
    fences_close(work->to.start, written);
    fences_close(work->from.start, read);
    return SUCCESS;
}

// Kernels are ordered like all other work, but not executed. This is where they would be.
static Status launch(const Work *work)
{
    return work->fault;
}

void work_run(const Work *work, Context *context)
{
    if (work->kind == WORK_RELEASE)
        arena_give_back(work->released);
    if (work->kind == WORK_KERNEL && !context->fault)
        context->fault = launch(work);
    if (work->kind != WORK_COPY && work->kind != WORK_FILL)
        return;
    if (!context->fault)
        context->fault = transfer(work);
    free(work->staged);
}
