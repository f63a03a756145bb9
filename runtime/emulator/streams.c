#include "runtime/emulator/streams.h"

#include "runtime/emulator/capture.h"

enum { NON_BLOCKING = 1, LEAST_PRIORITY = 0, GREATEST_PRIORITY = -5 };

static void dispose(void *object)
{
    Stream *stream = object;
    capture_leave(stream);
    queue_close(stream->queue);
}

static Stream *stream_new(Context *context, Ordering ordering)
{
    Stream *stream = object_new(OBJECT_STREAM, sizeof *stream, context);
    stream->object.dispose = dispose;
    stream->queue = queue_new(context, ordering);
    stream->ordering = ordering;
    return stream;
}

static Stream *thread_stream(Context *context)
{
    for (size_t i = 0; i < caller()->default_streams.count; i++) {
        Stream *stream = object_find(OBJECT_STREAM, caller()->default_streams.items[i]);
        if (stream && stream_context(stream) == context)
            return stream;
    }
    Stream *stream = stream_new(context, ORDER_BLOCKING);
    APPEND(caller()->default_streams, object_handle(stream));
    return stream;
}

Stream *stream_resolve(Context *context, Handle handle, bool per_thread)
{
    if (handle > STREAM_PER_THREAD)
        return object_find(OBJECT_STREAM, handle);
    if (handle == STREAM_PER_THREAD || (!handle && per_thread))
        return thread_stream(context);
    if (!object_find(OBJECT_STREAM, context->legacy_stream))
        context->legacy_stream = object_handle(stream_new(context, ORDER_LEGACY));
    return object_find(OBJECT_STREAM, context->legacy_stream);
}

Status stream_submit(const Work *work)
{
    if (request->sink) {
        *request->sink = *work;
        job_hold(work_job(work));
        return SUCCESS;
    }
    if (request->stream->capture)
        return capture_add(request->stream, work);
    Status status = capture_check_implicit(request->stream);
    if (status == SUCCESS)
        queue_add(request->stream->queue, work, NULL);
    return status;
}

// A task that is done when all is that new work would wait for; null if it already is.
static Task *next_turn(void)
{
    Queue *queue = request->stream->queue;
    return queue_is_clear(queue) ? NULL : queue_add(queue, &(Work){.kind = WORK_NOTHING}, NULL);
}

// Waiting for the legacy stream includes the blocking ones, but not the other way round.
static Task *end_of_stream(void)
{
    return request->stream->ordering == ORDER_LEGACY ? next_turn()
                                                     : queue_tail(request->stream->queue);
}

static Status wait_for(Task *(*find)(void))
{
    Status status = capture_check_wait(request->stream);
    if (status == SUCCESS)
        task_wait(find());
    return status;
}

Status stream_drain(void)
{
    return wait_for(next_turn);
}

static int synchronize(void)
{
    return wait_for(end_of_stream);
}

static int create_with_priority(Handle *handle, unsigned flags, int priority)
{
    if (!handle || flags & ~NON_BLOCKING)
        return INVALID_VALUE;
    Stream *stream = stream_new(request->context, flags ? ORDER_ALONE : ORDER_BLOCKING);
    stream->priority = priority > LEAST_PRIORITY      ? LEAST_PRIORITY
                       : priority < GREATEST_PRIORITY ? GREATEST_PRIORITY
                                                      : priority;
    return GIVE(handle, object_handle(stream));
}

static int create_with_flags(Handle *handle, unsigned flags)
{
    return create_with_priority(handle, flags, LEAST_PRIORITY);
}

static int create(Handle *handle)
{
    return create_with_flags(handle, 0);
}

static int destroy(Handle handle)
{
    return object_release(OBJECT_STREAM, handle, INVALID_HANDLE);
}

static int query(void)
{
    Status status = capture_check_wait(request->stream);
    return status ? status : task_poll(end_of_stream()) ? SUCCESS : NOT_READY;
}

// The stream that these are asked about is the request's.
static void *second_argument(void)
{
    return (void *)request->call->values[1];
}

static int get_flags(void)
{
    return GIVE((unsigned *)second_argument(), request->stream->ordering == ORDER_ALONE);
}

static int get_priority(void)
{
    return GIVE((int *)second_argument(), request->stream->priority);
}

static int get_id(void)
{
    return GIVE((Handle *)second_argument(), object_handle(request->stream));
}

static int get_device(void)
{
    return GIVE((int *)second_argument(), request->context->device);
}

static int get_context(void)
{
    if (request->call->count > 2)
        (void)GIVE((Handle *)request->call->values[2], 0); // the green context
    return GIVE((Handle *)second_argument(), object_handle(request->context));
}

static int get_priority_range(int *least, int *greatest)
{
    (void)GIVE(least, LEAST_PRIORITY);
    (void)GIVE(greatest, GREATEST_PRIORITY);
    return SUCCESS;
}

static int launch_host_function(Handle stream, HostFunction *function, void *data)
{
    Work work = {WORK_HOST, .function = function, .data = data, .stream = stream};
    return function ? stream_submit(&work) : INVALID_VALUE;
}

static int add_callback(Handle stream, StreamCallback *callback, void *data, unsigned flags)
{
    Work work = {WORK_HOST, .callback = callback, .data = data, .stream = stream};
    if (!callback || flags)
        return INVALID_VALUE;
    return stream_submit(&work);
}

const Handler STREAM_HANDLERS[] = {
    HANDLER(NEEDS_CONTEXT, create, cudaStreamCreate),
    HANDLER(NEEDS_CONTEXT, create_with_flags, cudaStreamCreateWithFlags cuStreamCreate),
    HANDLER(NEEDS_CONTEXT, create_with_priority,
            cudaStreamCreateWithPriority cuStreamCreateWithPriority),
    HANDLER(NEEDS_BINDING, destroy, cudaStreamDestroy cuStreamDestroy),
    HANDLER(NEEDS_CONTEXT | NEEDS_NO_CAPTURE, synchronize,
            cudaStreamSynchronize cuStreamSynchronize),
    HANDLER(NEEDS_CONTEXT | NEEDS_NO_CAPTURE, query, cudaStreamQuery cuStreamQuery),
    HANDLER(NEEDS_FREE_STREAM, get_flags, cudaStreamGetFlags cuStreamGetFlags),
    HANDLER(NEEDS_CONTEXT, get_priority, cudaStreamGetPriority cuStreamGetPriority),
    HANDLER(NEEDS_FREE_STREAM, get_id, cudaStreamGetId cuStreamGetId),
    HANDLER(NEEDS_FREE_STREAM, get_device, cudaStreamGetDevice cuStreamGetDevice),
    HANDLER(NEEDS_CONTEXT, get_context, cuStreamGetCtx),
    HANDLER(NEEDS_CONTEXT, get_priority_range,
            cudaDeviceGetStreamPriorityRange cuCtxGetStreamPriorityRange),
    HANDLER(NEEDS_CONTEXT, launch_host_function, cudaLaunchHostFunc cuLaunchHostFunc),
    HANDLER(NEEDS_FREE_STREAM, add_callback, cudaStreamAddCallback cuStreamAddCallback),
    {0},
};
