#include "rules/state/state.h"

#include <string.h>

static bool is_stream(const Marker *marker)
{
    return marker->kind >= MARKER_LEGACY && marker->kind <= MARKER_NON_BLOCKING;
}

static bool may_share_context(const Model *model, ResourceId a, ResourceId b)
{
    return a == b || contexts_same(context_find(model, a), context_find(model, b)) != TRUTH_FALSE;
}

bool markers_alike(const Marker *a, const Marker *b)
{
    return a->id == b->id && a->context == b->context && a->kind == b->kind &&
           a->unsure == b->unsure;
}

bool markers_may_match(const Model *model, const Marker *a, const Marker *b)
{
    if (a->kind != b->kind && !(is_stream(a) && is_stream(b)))
        return false;
    if (a->unsure || b->unsure)
        return true;
    if (a->kind == MARKER_LEGACY && b->kind == MARKER_LEGACY)
        return may_share_context(model, a->context, b->context);
    return a->id == b->id;
}

static bool order_implicitly(const Model *model, const Marker *a, const Marker *b)
{
    bool paired = (a->kind == MARKER_LEGACY && b->kind == MARKER_BLOCKING) ||
                  (a->kind == MARKER_BLOCKING && b->kind == MARKER_LEGACY);
    return paired && may_share_context(model, a->context, b->context);
}

static bool is_before(const Model *model, const Work *work, const Marker *marker, bool implicitly)
{
    for (uint32_t i = 0; i < work->marker_count; i++)
        if (markers_may_match(model, &work->markers[i], marker) ||
            (implicitly && order_implicitly(model, &work->markers[i], marker)))
            return true;
    return false;
}

bool work_precedes(const Model *model, const Work *work, const Marker *marker)
{
    return is_before(model, work, marker, true);
}

static bool has_marker(const Work *work, const Marker *marker)
{
    for (uint32_t i = 0; i < work->marker_count; i++)
        if (markers_alike(&work->markers[i], marker))
            return true;
    return false;
}

bool work_holds_up(const Model *model, const Marker *marker)
{
    for (uint32_t i = 0; !marker->unsure && i < model->work.count; i++)
        if (has_marker(&model->work.items[i], marker))
            return true;
    return false;
}

// Work with no markers is finished, and goes at the next sweep.
static void add_marker(Work *work, const Marker *marker)
{
    if (!work->marker_count || has_marker(work, marker))
        return;
    if (work->marker_count == WORK_MARKERS)
        work->marker_count = 0;
    else
        work->markers[work->marker_count++] = *marker;
}

static void sweep(WorkList *list)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->count; i++)
        if (list->items[i].marker_count && kept++ != i)
            list->items[kept - 1] = list->items[i];
    list->count = kept;
}

static Work *find_twin(const WorkList *list, const Work *work)
{
    for (uint32_t i = 0; i < list->count; i++) {
        Work *other = &list->items[i];
        if (other->resource == work->resource && other->offset == work->offset &&
            other->size == work->size && other->access == work->access &&
            other->reach == work->reach && markers_alike(other->markers, work->markers))
            return other;
    }
    return NULL;
}

static Work *append(WorkList *list)
{
    if (list->count == WORK_LIMIT)
        memmove(list->items, list->items + 1, --list->count * sizeof(Work));
    if (list->count == list->capacity) {
        list->capacity = list->capacity ? 2 * list->capacity : 2;
        list->items = must_realloc(list->items, list->capacity * sizeof(Work));
    }
    return &list->items[list->count++];
}

// A repeat on the same stream ends after the original, so it stands for both.
void work_queue(Model *model, const Work *work, const Marker *stream)
{
    Work queued = *work;
    queued.markers[0] = *stream;
    queued.marker_count = 1;
    Work *twin = find_twin(&model->work, &queued);
    *(twin ? twin : append(&model->work)) = queued;
}

void work_order(Model *model, const Marker *earlier, const Marker *later)
{
    for (uint32_t i = 0; i < model->work.count; i++)
        if (work_precedes(model, &model->work.items[i], earlier))
            add_marker(&model->work.items[i], later);
    sweep(&model->work);
}

void work_unmark(Model *model, const Marker *marker)
{
    for (uint32_t i = 0; i < model->work.count; i++) {
        Work *work = &model->work.items[i];
        for (uint32_t m = 1; m < work->marker_count; m++)
            if (markers_alike(&work->markers[m], marker))
                work->markers[m] = work->markers[--work->marker_count];
    }
}

static bool is_held_by(const Work *work, ResourceId graph)
{
    return work->markers[0].kind == MARKER_GRAPH && work->markers[0].id == graph;
}

void work_replay(Model *model, ResourceId graph, const Marker *to)
{
    for (uint32_t i = 0; i < model->work.count && model->work.count < WORK_LIMIT; i++)
        if (is_held_by(&model->work.items[i], graph))
            work_queue(model, &model->work.items[i], to);
}

// Measured: waiting for the legacy stream waits for the blocking ones, but not the reverse.
void work_finish(Model *model, const Marker *marker)
{
    for (uint32_t i = 0; i < model->work.count; i++)
        if (is_before(model, &model->work.items[i], marker, marker->kind == MARKER_LEGACY))
            model->work.items[i].marker_count = 0;
    sweep(&model->work);
}

void work_finish_context(Model *model, ResourceId context)
{
    for (uint32_t i = 0; i < model->work.count; i++) {
        Work *work = &model->work.items[i];
        for (uint32_t m = 0; m < work->marker_count; m++)
            if (is_stream(&work->markers[m]) &&
                may_share_context(model, work->markers[m].context, context))
                work->marker_count = 0;
    }
    sweep(&model->work);
}

void work_finish_writers(Model *model, ResourceId id)
{
    for (uint32_t i = 0; i < model->work.count;) {
        Work work = model->work.items[i++];
        if (work.resource == id && (work.access & ACCESS_WRITE) && is_stream(work.markers)) {
            work_finish(model, work.markers);
            i = 0;
        }
    }
}

void work_forget(Model *model, ResourceId id)
{
    for (uint32_t i = 0; i < model->work.count; i++)
        if (model->work.items[i].resource == id || is_held_by(&model->work.items[i], id))
            model->work.items[i].marker_count = 0;
    sweep(&model->work);
}

unsigned model_in_flight(const Model *model, ResourceId id)
{
    unsigned access = 0;
    for (uint32_t i = 0; i < model->work.count; i++) {
        const Work *work = &model->work.items[i];
        if (work->resource == id && work->markers[0].kind != MARKER_GRAPH)
            access |= work->access;
    }
    return access & (ACCESS_READ | ACCESS_WRITE);
}

WorkList work_copy(const WorkList *list)
{
    if (!list->count)
        return (WorkList){0};
    size_t bytes = list->count * sizeof(Work);
    return (WorkList){memcpy(must_realloc(NULL, bytes), list->items, bytes), list->count,
                      list->count};
}

bool work_equal(const WorkList *a, const WorkList *b)
{
    for (uint32_t i = 0; i < a->count; i++) {
        const Work *work = &a->items[i], *twin = find_twin(b, work);
        if (!twin || twin->marker_count != work->marker_count)
            return false;
        for (uint32_t m = 1; m < work->marker_count; m++)
            if (!has_marker(twin, &work->markers[m]))
                return false;
    }
    return a->count == b->count;
}

// Work is pending only if it is on both paths, and whatever finishes it on either does.
void work_join(WorkList *into, const WorkList *other)
{
    for (uint32_t i = 0; i < into->count; i++) {
        Work *work = &into->items[i];
        const Work *twin = find_twin(other, work);
        if (!twin)
            work->marker_count = 0;
        for (uint32_t m = 1; twin && m < twin->marker_count; m++)
            add_marker(work, &twin->markers[m]);
    }
    sweep(into);
}
