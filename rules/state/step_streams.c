// The steps of calls that queue work, wait for it, or capture it.
#include "rules/state/step.h"

#include "rules/api/flags.h"

static Marker graph_marker(ResourceId id)
{
    return (Marker){.id = id, .kind = MARKER_GRAPH};
}

static bool may_be_captured(const Model *model, const Marker *stream)
{
    TABLE_EACH(const Capture, capture, model->captures)
        if (markers_may_match(model, &capture->stream, stream))
            return true;
    return false;
}

// Where the call's work goes: its stream, or the graph being captured; false if that is unknown.
static bool enter_queue(const Transition *step, Marker *queue)
{
    const Marker *stream = &step->facts->stream;
    const Capture *capture = capture_of(step->model, stream);
    if (capture) {
        *queue = graph_marker(capture->origin);
        return !capture->unsure;
    }
    *queue = *stream;
    work_order(step->model, stream, stream);
    return !may_be_captured(step->model, stream);
}

static bool is_watched(const Use *use)
{
    if (!use->resource || use->life != LIFE_LIVE || number_is(use->bytes, 0))
        return false;
    if (use->kind == RESOURCE_STREAM_ORDERED)
        return use->access;
    // A kernel that only polls is waiting for the host to write.
    unsigned watched = use->access & ACCESS_DELIBERATE ? ACCESS_WRITE : ACCESS_READ | ACCESS_WRITE;
    return (kind_is_pinned(use->kind) || use->kind == RESOURCE_MANAGED) && (use->access & watched);
}

static Work work_for(const Transition *step, const Use *use)
{
    Work work = {.resource = use->resource->id, .reach = REACH_ALL, .site = step->call->site};
    if (use->kind == RESOURCE_STREAM_ORDERED)
        return work;
    work.access = use->access & (ACCESS_READ | ACCESS_WRITE);
    work.offset = use->offset.value;
    work.size = number_is_plain(use->bytes) && !use->gaps ? use->bytes.value : SIZE_UNKNOWN;
    if (use->purpose == FOR_KERNEL)
        work.reach = REACH_KERNEL;
    else if (work.offset != use->resource->start || use->gaps || use->resource->start ||
             numbers_equal(use->bytes, use->resource->size) != TRUTH_TRUE)
        work.reach = REACH_BYTES;
    return work;
}

static void queue_uses(const Transition *step)
{
    Marker queue;
    bool queued = enter_queue(step, &queue);
    for (size_t i = 0; i < step->facts->use_count; i++) {
        const Use *use = &step->facts->uses[i];
        // A graph also remembers its device memory, which must outlive its launches.
        if (queued && queue.kind == MARKER_GRAPH && use->kind == RESOURCE_DEVICE &&
            use->life == LIFE_LIVE && use->access)
            work_queue(step->model,
                       &(Work){.resource = use->resource->id,
                               .reach = REACH_ALL,
                               .site = step->call->site},
                       &queue);
        if (!is_watched(use))
            continue;
        if (!number_is(use->offset, use->resource->start) && use->kind != RESOURCE_STREAM_ORDERED)
            step_record(step, use)->sliced = true;
        Work work = work_for(step, use);
        if (queued && (use->offset.known || use->kind == RESOURCE_STREAM_ORDERED))
            work_queue(step->model, &work, &queue);
    }
}

static bool is_on_device(const Use *use)
{
    if (use->kind == RESOURCE_UNKNOWN)
        return use->side == SIDE_DEVICE || use->side == SIDE_SYMBOL;
    return kind_is_device_only(use->kind) || use->kind == RESOURCE_ARRAY;
}

// A plain call waits unless it stays on the device. One with a stream waits only to fill pageable
// memory, or to copy from host to host.
static bool transfer_may_wait(const Facts *facts)
{
    bool all_on_device = true, all_on_host = facts->row->action == ACTION_COPY;
    for (size_t i = 0; i < facts->use_count; i++) {
        const Use *use = &facts->uses[i];
        if (use->purpose != FOR_COPY)
            continue;
        bool queueable = is_on_device(use) || use->kind == RESOURCE_MANAGED;
        all_on_device &= is_on_device(use);
        all_on_host &= !queueable;
        if (use->access == ACCESS_WRITE && !queueable && !kind_is_pinned(use->kind))
            return true;
    }
    return facts->takes_stream ? all_on_host : !all_on_device;
}

void step_transfer(const Transition *step)
{
    queue_uses(step);
    if (transfer_may_wait(step->facts))
        work_finish(step->model, &step->facts->stream);
}

void step_launch(const Transition *step)
{
    queue_uses(step);
    if (facts_arg(step->facts, RESULT) != API_NO_ARG &&
        facts_scalars_on_device(step->facts) != TRUTH_TRUE)
        work_finish(step->model, &step->facts->stream);
    if (step->facts->row->library == LIBRARY_RUNTIME)
        step->thread->unchecked_launch = step->call->site;
}

// Waiting for any other rank's stream may finish what this one had queued before.
void step_collective(const Transition *step)
{
    work_finish(step->model, &step->facts->stream);
}

void step_set_stream(const Transition *step)
{
    Resource *handle = step_record(step, facts_use(step->facts, HANDLE));
    if (handle)
        handle->stream = step->facts->stream;
}

void step_find_kernel(const Transition *step)
{
    int kernel = facts_arg(step->facts, KERNEL);
    if (kernel != API_NO_ARG)
        step_output(step, OUT_HANDLE, step->call->args[kernel]);
}

void step_set_pointer_mode(const Transition *step)
{
    Resource *handle = step_record(step, facts_use(step->facts, HANDLE));
    Number mode = facts_number(step->facts, CHOICE, (Number){0});
    if (!handle)
        return;
    handle->flags_known = number_is_plain(mode);
    handle->meanings = number_is(mode, 1) ? 1U << MEANS_DEVICE_SCALARS : 0;
}

void step_get_pointer_mode(const Transition *step)
{
    Truth on_device = facts_scalars_on_device(step->facts);
    if (on_device != TRUTH_UNKNOWN)
        step_output(step, OUT_INT, number_operand(number_plain(on_device == TRUTH_TRUE)));
}

// The older form hands the callback its stream and a status before the data.
void step_callback(const Transition *step)
{
    Marker queue;
    enter_queue(step, &queue);
    Answer *answer = step->answer;
    answer->callback_arg = facts_arg(step->facts, CALLBACK);
    answer->callback_data_arg = facts_arg(step->facts, CALLBACK_DATA);
    answer->callback_params = step->facts->row->family == FAMILY_NONE ? 1 : 3;
}

void step_wait(const Transition *step)
{
    const Facts *facts = step->facts;
    if (facts->takes_stream)
        work_finish(step->model, &facts->stream);
    else if (!facts_use(facts, EVENT))
        work_finish_context(step->model, facts->context ? 0 : facts->current.id);
    for (size_t i = 0; i < facts->use_count; i++) {
        Marker event = facts_event(&facts->uses[i]);
        if (facts->uses[i].role == EVENT)
            work_finish(step->model, &event);
    }
}

// A query tells that work is finished only to a program that reads its answer.
void step_query(const Transition *step)
{
    if (step->call->status_read)
        step_wait(step);
}

// A program that has read a time too early is told once.
void step_elapsed(const Transition *step)
{
    const Work *record = facts_unfinished_event(step->facts);
    if (record)
        work_forget(step->model, record->resource);
    step_query(step);
}

static void watch_event(const Transition *step, const Resource *event, bool queued)
{
    work_forget(step->model, event->id);
    if (queued && !(event->meanings & 1U << MEANS_NO_TIMING))
        work_queue(step->model, &(Work){.resource = event->id, .site = step->call->site},
                   &step->facts->stream);
}

void step_record_event(const Transition *step)
{
    const Use *use = facts_use(step->facts, EVENT);
    if (!use)
        return;
    Marker queue, event = facts_event(use);
    bool queued = enter_queue(step, &queue) && queue.kind != MARKER_GRAPH;
    if (step->model->watches_events && use->resource)
        watch_event(step, use->resource, queued);
    Resource *record = step_record(step, use);
    if (record)
        record->stream = queue.kind == MARKER_GRAPH ? queue : (Marker){0};
    if (!event.unsure)
        work_unmark(step->model, &event);
    work_order(step->model, &step->facts->stream, &event);
}

// A stream that waits for a captured event joins the capture.
static void join_capture(const Transition *step, const Use *event)
{
    const Marker *stream = &step->facts->stream;
    bool known = event->resource && !event->resource->stream.unsure;
    if (capture_of(step->model, stream))
        return;
    TABLE_EACH(const Capture, capture, step->model->captures) {
        if (known && capture->origin != event->resource->stream.id)
            continue;
        Capture joined = *capture;
        joined.stream = *stream;
        joined.unsure |= !known;
        *(Capture *)table_add(&step->model->captures, stream->id) = joined;
        return;
    }
}

void step_stream_wait(const Transition *step)
{
    const Use *use = facts_use(step->facts, EVENT);
    if (!use)
        return;
    Marker event = facts_event(use);
    join_capture(step, use);
    work_order(step->model, &step->facts->stream, &step->facts->stream);
    work_order(step->model, &event, &step->facts->stream);
}

static CaptureMode mode_of(Number mode)
{
    if (number_is(mode, CAPTURE_GLOBAL))
        return CAPTURE_GLOBAL;
    return number_is(mode, CAPTURE_THREAD_LOCAL) ? CAPTURE_THREAD_LOCAL : CAPTURE_RELAXED;
}

void step_begin_capture(const Transition *step)
{
    const Marker *stream = &step->facts->stream;
    const Use *graph = facts_use(step->facts, GRAPH);
    *(Capture *)table_add(&step->model->captures, stream->id) = (Capture){
        .stream = *stream,
        .origin = stream->id,
        .thread = step->call->thread,
        .mode = mode_of(facts_number(step->facts, CHOICE, (Number){0})),
        .unsure = stream->kind == MARKER_LEGACY,
        .into_graph = graph,
        .graph = graph && graph->resource ? graph->resource->id : 0,
        .begun = step->call->site,
    };
}

void step_drop_captures(const Transition *step)
{
    Model *model = step->model;
    const Capture *own = capture_of(model, &step->facts->stream);
    ResourceId origin = own ? own->origin : 0;
    for (uint32_t i = model->captures.count; i--;) {
        const Capture *capture = (const Capture *)(void *)model->captures.records + i;
        if (own && capture->origin != origin)
            continue;
        if (own || markers_may_match(model, &capture->stream, &step->facts->stream) ||
            capture->thread == step->call->thread) {
            work_forget(model, capture->origin);
            table_remove(&model->captures, capture->stream.id);
        }
    }
}

void step_end_capture(const Transition *step)
{
    const Capture *capture = capture_of(step->model, &step->facts->stream);
    if (capture && capture->into_graph) {
        Operand given = {capture->graph ? OPERAND_OBJECT : OPERAND_UNKNOWN, capture->graph,
                         .extent = SIZE_UNKNOWN};
        step_drop_captures(step);
        step_output(step, MADE, given);
        return;
    }
    Marker graph = graph_marker(step->call->fresh);
    work_replay(step->model, step->facts->stream.id, &graph);
    step_drop_captures(step);
    step_make(step);
}

// A library's caller may be capturing any stream that it hands in.
void step_is_capturing(const Transition *step)
{
    const Model *model = step->model;
    const Marker *stream = &step->facts->stream;
    const Capture *capture = capture_of(model, stream);
    if (capture && !capture->unsure)
        step_output(step, OUT_INT, number_operand(number_plain(1)));
    else if (!may_be_captured(model, stream) && !model->library && !model->unseen_ran)
        step_output(step, OUT_INT, number_operand(number_plain(0)));
}

void step_capture_mode(const Transition *step)
{
    if (!step->call->arg_count)
        return;
    Operand wanted = facts_peek(step->facts, 0, 0, sizeof(int));
    step_output(step, OUT_INT, number_operand(number_plain(step->thread->capture_mode)));
    step->thread->capture_mode = mode_of(number_of(&wanted));
}

static ResourceId graph_given(const Transition *step)
{
    const Use *graph = facts_use(step->facts, HANDLE);
    return graph && graph->resource ? graph->resource->id : 0;
}

void step_instantiate(const Transition *step)
{
    Marker executable = graph_marker(step->call->fresh);
    if (graph_given(step))
        work_replay(step->model, graph_given(step), &executable);
    step_make(step);
}

// A pointer of unknown origin may be one that the graph allocates on every launch.
static void revive_symbolic_memory(Model *model)
{
    TABLE_EACH(Resource, resource, model->resources)
        if (resource->symbolic && kind_is_device_only(resource->kind))
            resource->life = LIFE_UNKNOWN;
}

void step_launch_graph(const Transition *step)
{
    if (step->model->inexact)
        revive_symbolic_memory(step->model);
    Marker queue;
    if (enter_queue(step, &queue) && graph_given(step))
        work_replay(step->model, graph_given(step), &queue);
}
