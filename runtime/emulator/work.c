#include "runtime/emulator/work.h"

#include "runtime/base/fences.h"
#include "runtime/emulator/shadow.h"

#include <string.h>
#include <sys/mman.h>

bool block_span(Block block, Extent extent, uint64_t *span)
{
    uint64_t rows, bytes;
    return !__builtin_mul_overflow(extent.depth - 1, block.rows, &rows) &&
           !__builtin_add_overflow(rows, extent.height - 1, &rows) &&
           !__builtin_mul_overflow(rows, block.pitch, &bytes) &&
           !__builtin_add_overflow(bytes, extent.width, span);
}

static Address row_of(Block block, size_t y, size_t z)
{
    return block.start + (z * block.rows + y) * block.pitch;
}

// Whole pages of private memory are given back instead, and so take no room until they are written.
static bool zero_lazily(Address start, size_t size)
{
    enum { WORTHWHILE = 1 << 22 };
    const Memory *memory = size >= WORTHWHILE ? shadow_memory(start) : NULL;
    unsigned char *bytes = arena_bytes(start);
    size_t head = round_up(start, PAGE) - start, body = round_down(size - head, PAGE);
    if (!memory || memory->kind > MEMORY_INTERNAL || memory->file >= 0 ||
        madvise(bytes + head, body, MADV_DONTNEED) != 0)
        return false;
    memset(bytes, 0, head);
    memset(bytes + head + body, 0, size - head - body);
    return true;
}

static void fill_row(Address start, const Work *work)
{
    unsigned char *row = arena_bytes(start);
    if (work->pattern == 0 && zero_lazily(start, work->extent.width))
        return;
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
            Address to = row_of(work->to, y, z), from = row_of(work->from, y, z);
            if (work->kind == WORK_FILL) {
                fill_row(to, work);
                shadow_fill(to, work->extent.width);
            } else {
                memmove(arena_bytes(to), arena_bytes(from), work->extent.width);
                shadow_copy(to, from, work->extent.width);
            }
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

static void launch(const Work *work, Context *context)
{
    Status fault = work->fault;
    if (work->job && !context->fault) {
        fault = work->job->run(work->job, context);
    } else {
        if (!work->job)
            shadow_fill_all();
        if (work->ticket)
            verify_kernel_ran(work->ticket, NULL, 0);
    }
    if (!context->fault)
        context->fault = fault;
}

void work_run(const Work *work, Context *context)
{
    if (work->kind == WORK_RELEASE) {
        shadow_release(work->released);
        arena_give_back(work->released);
    }
    if (work->kind == WORK_KERNEL)
        launch(work, context);
    if (work->kind != WORK_COPY && work->kind != WORK_FILL)
        return;
    if (!context->fault)
        context->fault = transfer(work);
    free(work->staged);
}
