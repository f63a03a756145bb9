// Events. The time between two is the host's time between recording them.
#include "runtime/emulator/events.h"

#include "runtime/emulator/capture.h"

#include <time.h>

enum { BLOCKING_SYNC = 1, NO_TIMING = 2, INTERPROCESS = 4, EXTERNAL = 1 };

typedef struct Event {
    Object object;
    unsigned flags;
    Task *task; // held; null until it is recorded
    double milliseconds;
    CapturePoint point; // if it was last recorded in a capture
} Event;

static void clear(void *object)
{
    Event *event = object;
    task_drop(event->task);
    free(event->point.nodes.items);
    event->task = NULL;
    event->point = (CapturePoint){0};
}

static int create_with_flags(Handle *handle, unsigned flags)
{
    if (!handle || flags & ~(BLOCKING_SYNC | NO_TIMING | INTERPROCESS) ||
        (flags & INTERPROCESS && !(flags & NO_TIMING)))
        return INVALID_VALUE;
    Event *event = object_new(OBJECT_EVENT, sizeof *event, request->context);
    event->object.dispose = clear;
    event->flags = flags;
    return GIVE(handle, object_handle(event));
}

static int create(Handle *handle)
{
    return create_with_flags(handle, 0);
}

static int destroy(Handle handle)
{
    return object_release(OBJECT_EVENT, handle, INVALID_HANDLE);
}

int event_record(Handle handle)
{
    Event *event = object_find(OBJECT_EVENT, handle);
    Stream *stream = request->stream;
    if (!event || event->object.owner != stream->object.owner)
        return INVALID_HANDLE;
    clear(event);
    if (stream->capture)
        return capture_point(stream, &event->point);
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    event->milliseconds = (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
    Status status = capture_check_implicit(stream);
    if (status == SUCCESS)
        event->task = task_hold(queue_add(stream->queue, &(Work){.kind = WORK_NOTHING}, NULL));
    return status;
}

// An external record or wait becomes a node, where any other only joins captured streams.
static int capture_external(WorkKind kind, Handle handle, unsigned flags)
{
    if (!object_find(OBJECT_EVENT, handle))
        return INVALID_HANDLE;
    if (flags != EXTERNAL)
        return INVALID_VALUE;
    return request->stream->capture ? stream_submit(&(Work){kind, .event = handle}) : ILLEGAL_STATE;
}

static int record_with_flags(Handle handle, Handle stream, unsigned flags)
{
    (void)stream;
    return flags ? capture_external(WORK_RECORD, handle, flags) : event_record(handle);
}

int event_await(Handle handle)
{
    const Event *event = object_find(OBJECT_EVENT, handle);
    Stream *stream = request->stream;
    if (!event)
        return INVALID_HANDLE;
    if (event->point.capture)
        return capture_join(stream, &event->point);
    if (stream->capture)
        return event->task ? capture_spoil(stream->capture, CAPTURE_ISOLATION) : SUCCESS;
    Status status = capture_check_implicit(stream);
    if (status == SUCCESS && event->task)
        queue_add(stream->queue, &(Work){.kind = WORK_NOTHING}, event->task);
    return status;
}

static int wait_in_stream(Handle stream, Handle handle, unsigned flags)
{
    (void)stream;
    return flags ? capture_external(WORK_AWAIT, handle, flags) : event_await(handle);
}

// The status for asking about an event that was last recorded in a capture.
static Status refuse_captured(const Event *event)
{
    return capture_find(event->point.capture) ? CAPTURED_EVENT : INVALID_VALUE;
}

static Status find_to_wait(Handle handle, const Event **event)
{
    if (!(*event = object_find(OBJECT_EVENT, handle)))
        return INVALID_HANDLE;
    request->context = (Context *)(*event)->object.owner;
    if ((*event)->point.capture)
        return capture_spoil(capture_find((*event)->point.capture), refuse_captured(*event));
    return capture_check_unsafe();
}

static int synchronize(Handle handle)
{
    const Event *event;
    Status status = find_to_wait(handle, &event);
    if (status == SUCCESS)
        task_wait(event->task);
    return status;
}

static int query(Handle handle)
{
    const Event *event;
    Status status = find_to_wait(handle, &event);
    return status ? status : task_poll(event->task) ? SUCCESS : NOT_READY;
}

static const Event *find_timed(Handle handle)
{
    const Event *event = object_find(OBJECT_EVENT, handle);
    return event && event->task && !(event->flags & NO_TIMING) ? event : NULL;
}

static int get_elapsed(float *milliseconds, Handle start_handle, Handle end_handle)
{
    for (size_t i = 0; i < 2; i++) {
        const Event *event = object_find(OBJECT_EVENT, i ? end_handle : start_handle);
        if (event && event->point.capture)
            return refuse_captured(event);
    }
    const Event *start = find_timed(start_handle), *end = find_timed(end_handle);
    if (!start || !end || start->object.owner != end->object.owner)
        return INVALID_HANDLE;
    if (!task_poll(end->task))
        return NOT_READY;
    task_poll(start->task); // on another stream it was perhaps not needed, but would have run
    return task_poll(start->task)
               ? GIVE(milliseconds, (float)(end->milliseconds - start->milliseconds))
               : NOT_READY;
}

const Handler EVENT_HANDLERS[] = {
    HANDLER(NEEDS_CONTEXT, create, cudaEventCreate),
    HANDLER(NEEDS_CONTEXT, create_with_flags, cudaEventCreateWithFlags cuEventCreate),
    HANDLER(NEEDS_BINDING, destroy, cudaEventDestroy cuEventDestroy),
    HANDLER(NEEDS_CONTEXT, event_record, cudaEventRecord cuEventRecord),
    HANDLER(NEEDS_CONTEXT, record_with_flags, cudaEventRecordWithFlags cuEventRecordWithFlags),
    HANDLER(NEEDS_CONTEXT, wait_in_stream, cudaStreamWaitEvent cuStreamWaitEvent),
    HANDLER(NEEDS_INIT, synchronize, cudaEventSynchronize cuEventSynchronize),
    HANDLER(NEEDS_INIT, query, cudaEventQuery cuEventQuery),
    HANDLER(NEEDS_BINDING, get_elapsed, cudaEventElapsedTime cuEventElapsedTime),
    {0},
};
