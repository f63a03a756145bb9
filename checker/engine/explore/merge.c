#include "engine/explore/merge.h"

#include "engine/domain/join.h"
#include "engine/triage/agreement.h"
#include "engine/triage/guesses.h"

enum { MAX_PATHS = 8, THRIFTY_PATHS = 3, MAX_FAILING_PATHS = 6, RETRY_EVERY = 64 };

static bool same_task(const Task *a, const Task *b)
{
    if (a->run != b->run || a->type != b->type || a->symbol != b->symbol ||
        a->number != b->number || a->result != b->result || !same_value(a->a, b->a) ||
        !same_value(a->b, b->b) || a->args.count != b->args.count)
        return false;
    for (size_t i = 0; i < a->args.count; i++)
        if (!same_value(a->args.items[i].value, b->args.items[i].value))
            return false;
    return true;
}

static bool same_tasks(const TaskList *a, const TaskList *b)
{
    for (; a != b; a = a->next, b = b->next)
        if (!a || !b || !same_task(&a->task, &b->task))
            return false;
    return true;
}

static bool same_frames(const Frames *a, const Frames *b)
{
    if (a->count != b->count)
        return false;
    for (size_t i = a->count; i-- > 0;) {
        const Frame *x = a->items[i], *y = b->items[i];
        if (x != y && (x->context != y->context || x->pc != y->pc || x->thread != y->thread ||
                       !same_tasks(x->tasks, y->tasks) || !same_tasks(x->deferred, y->deferred)))
            return false;
    }
    return true;
}

static bool same_threads(const State *a, const State *b)
{
    if (a->threads.count != b->threads.count)
        return false;
    for (size_t i = 0; i < a->threads.count; i++) {
        const Thread *x = &a->threads.items[i], *y = &b->threads.items[i];
        if (x->status != y->status || x->team.size != y->team.size ||
            !same_frames(&x->frames, &y->frames))
            return false;
    }
    return true;
}

// Whether the two have the same work ahead of them, on the same assumptions.
static bool can_join(const State *a, const State *b)
{
    return a->is_child == b->is_child && same_site(a->analysis, a->assumed.site, b->assumed.site) &&
           (!a->assumed.site || a->history.deferred == b->history.deferred) &&
           same_frames(&a->frames, &b->frames) && same_threads(a, b);
}

static bool same_cuda(const State *a, const State *b)
{
    return a->cuda == b->cuda || model_equal(cuda_of(a), cuda_of(b));
}

static bool join_is_free(const State *a, const State *b)
{
    if (a->widened && b->widened)
        return true;
    return same_cuda(a, b) &&
           same_tasks(a->threads.items[0].exit_handlers, b->threads.items[0].exit_handlers) &&
           !differ_in_what_matters(a, b);
}

static void remove_at(States *group, size_t index)
{
    state_free(group->items[index]);
    group->count--;
    for (size_t i = index; i < group->count; i++)
        group->items[i] = group->items[i + 1];
}

static void join_pair(States *group, size_t into, size_t from)
{
    join_states(group->items[into], group->items[from],
                !same_cuda(group->items[into], group->items[from]));
    join_history(group->items[into], group->items[from]);
    remove_at(group, from);
}

static void drop(States *group, size_t index)
{
    end_path(group->items[index], ENDING_DROPPED);
    remove_at(group, index);
}

static void join_free_pairs(States *group, bool retry)
{
    for (size_t i = 0; i < group->count; i++) {
        for (size_t j = group->count; j-- > i + 1;) {
            const State *a = group->items[i], *b = group->items[j];
            bool known_apart = !retry && a->batch && a->batch == b->batch;
            if (!known_apart && can_join(a, b) && join_is_free(a, b))
                join_pair(group, i, j);
        }
    }
}

static size_t count_failing(const States *group)
{
    size_t count = 0;
    VEC_EACH(state, *group)
        count += (*state)->assumed.site != 0;
    return count;
}

// Each failing path is a real one, so dropping some loses findings but invents none.
static void drop_weariest_failure(States *group)
{
    size_t weariest = group->count;
    for (size_t i = 0; i < group->count; i++) {
        const AssumedFailure *assumed = &group->items[i]->assumed;
        if (assumed->site &&
            (weariest == group->count || assumed->fuel < group->items[weariest]->assumed.fuel))
            weariest = i;
    }
    drop(group, weariest);
}

static bool same_work(const State *a, const State *b)
{
    return model_work_equal(cuda_of(a), cuda_of(b));
}

static bool same_pointers(const State *a, const State *b)
{
    return same_work(a, b) && !differ_in_what_matters(a, b);
}

// `alike` may be null.
static bool join_any_pair(States *group, bool (*alike)(const State *, const State *))
{
    for (size_t j = group->count; j-- > 1;) {
        for (size_t i = j; i-- > 0;) {
            const State *a = group->items[i], *b = group->items[j];
            if (!a->assumed.site && a->widened == b->widened && can_join(a, b) &&
                (!alike || alike(a, b))) {
                join_pair(group, i, j);
                return true;
            }
        }
    }
    return false;
}

// The join that loses least comes first.
static void shed_one(States *group)
{
    if (join_any_pair(group, same_cuda) || join_any_pair(group, same_pointers) ||
        join_any_pair(group, same_work) || join_any_pair(group, NULL))
        return;
    size_t last = group->count - 1;
    while (group->items[last]->assumed.site)
        last--;
    drop(group, last);
}

void merge_group(States *group)
{
    if (group->count < 2)
        return;
    Analysis *analysis = group->items[0]->analysis;
    uint32_t batch = ++analysis->batch_count;
    // Paths can come to agree without meeting anew, as when one frees what the other never had.
    join_free_pairs(group, batch % RETRY_EVERY == 0);
    while (count_failing(group) > MAX_FAILING_PATHS)
        drop_weariest_failure(group);
    size_t cap = steps_spent(analysis) > THRIFTY_STEPS ? THRIFTY_PATHS : MAX_PATHS;
    while (group->count - count_failing(group) > cap)
        shed_one(group);
    VEC_EACH(state, *group)
        (*state)->batch = batch;
}
