#include "runtime/emulator/transfers.h"

#include "runtime/emulator/memory.h"
#include "runtime/emulator/streams.h"

static bool is_empty(Extent extent)
{
    return !extent.width || !extent.height || !extent.depth;
}

static bool pitch_fits(Block block, Extent extent)
{
    return (extent.height == 1 && extent.depth == 1) || block.pitch >= extent.width;
}

static bool is_valid(Side side, Extent extent)
{
    uint64_t span;
    Address start = side.block.start;
    const Memory *memory = memory_at(start);
    if (!block_span(side.block, extent, &span))
        return false;
    if (!memory)
        return start && !side.claims_device && !arena_holds(start);
    return memory_spans(memory, start, span) && (memory->kind != MEMORY_MAPPED || memory->readers);
}

static bool is_read_only(Side side)
{
    const Memory *memory = memory_at(side.block.start);
    return memory && memory->kind == MEMORY_REGISTERED && memory->flags & REGISTER_READ_ONLY;
}

static bool is_host_only(Side side)
{
    const Memory *memory = memory_at(side.block.start);
    return !memory || memory_is_pinned(memory);
}

static bool is_recorded(void)
{
    return request->sink || request->stream->capture;
}

static Status run_now(const Work *work)
{
    Status status = stream_drain();
    if (status == SUCCESS)
        work_run(work, request->context);
    return status;
}

// Pageable memory may be reused as soon as the call returns, so it is read at once.
static Status submit_staged(Work *work)
{
    Extent extent = work->extent;
    void *bytes = allocate(extent.width * extent.height * extent.depth);
    Block staged = {(Address)bytes, extent.width, extent.height};
    work_run(&(Work){WORK_COPY, .to = staged, .from = work->from, .extent = extent},
             request->context);
    work->from = staged;
    work->staged = bytes;
    Status status = stream_submit(work);
    if (status != SUCCESS)
        free(bytes);
    return status;
}

// Documented: a copy in the default stream comes after the work of each device that it touches.
static void await_other_device(Side side)
{
    const Memory *memory = arena_is_device(side.block.start) ? memory_at(side.block.start) : NULL;
    if (memory && memory->context && memory->context->device != request->context->device)
        queues_wait(memory->context, false);
}

Status transfer_copy(Side to, Side from, Extent extent)
{
    if (is_empty(extent))
        return SUCCESS;
    if (!pitch_fits(to.block, extent) || !pitch_fits(from.block, extent))
        return request->from_driver_api ? INVALID_VALUE : INVALID_PITCH;
    if (!is_valid(to, extent) || is_read_only(to) || !is_valid(from, extent))
        return INVALID_VALUE;
    Work work = {WORK_COPY, .to = to.block, .from = from.block, .extent = extent};
    if (!request->sink && request->stream->ordering == ORDER_LEGACY) {
        await_other_device(to);
        await_other_device(from);
    }
    bool within_device = arena_is_device(to.block.start) && arena_is_device(from.block.start);
    if (within_device || request->sink || (request->names_stream && is_recorded()))
        return stream_submit(&work);
    if (!request->names_stream || !memory_at(to.block.start) ||
        (is_host_only(to) && is_host_only(from)))
        return run_now(&work);
    if (memory_at(from.block.start))
        return stream_submit(&work);
    bool stays_unseen = arena_is_device(to.block.start) && queue_is_clear(request->stream->queue);
    return stays_unseen ? run_now(&work) : submit_staged(&work);
}

Status transfer_fill(Block to, Extent extent, uint32_t pattern, uint32_t pattern_size)
{
    if (is_empty(extent))
        return SUCCESS;
    if (!pitch_fits(to, extent) || !is_valid((Side){to, true}, extent) || to.start % pattern_size)
        return INVALID_VALUE;
    Work work = {WORK_FILL, .to = to, .extent = extent, .pattern = pattern,
                 .pattern_size = pattern_size};
    bool waits = !request->names_stream && !is_recorded() && !arena_is_device(to.start);
    return waits ? run_now(&work) : stream_submit(&work);
}
