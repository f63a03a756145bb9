#include "engine/cuda/leaks.h"

#include "engine/cuda/explain.h"
#include "engine/cuda/operands.h"
#include "engine/domain/arithmetic.h"
#include "engine/domain/havoc.h"
#include "engine/domain/memory.h"
#include "engine/triage/agreement.h"
#include "engine/triage/clean_up.h"

typedef struct Search {
    State *state;
    bool *reached; // by binding
    VEC(size_t) work;
} Search;

static void reach_binding(Search *search, size_t at)
{
    if (!search->reached[at]) {
        search->reached[at] = true;
        VEC_PUSH(search->work, at);
    }
}

static void reach(Search *search, Value value)
{
    const State *state = search->state;
    if (!is_address(state->analysis, value))
        return;
    size_t at = binding_position(state, value.base);
    if (at < state->memory.count && state->memory.items[at].atom == value.base)
        reach_binding(search, at);
}

static void reach_tasks(Search *search, const TaskList *list)
{
    for (; list; list = list->next) {
        reach(search, list->task.a);
        reach(search, list->task.b);
        for (size_t i = 0; i < list->task.args.count; i++)
            reach(search, list->task.args.items[i].value);
    }
}

static void reach_frame(Search *search, const Frame *frame)
{
    for (size_t r = 1; r < reg_count(frame); r++)
        if (reg_is_live(frame->context->cfg, frame->pc, r))
            reach(search, frame->regs[r]);
    reach(search, frame->result_address);
    reach(search, frame->returned);
    reach_tasks(search, frame->tasks);
    reach_tasks(search, frame->deferred);
}

static bool is_root(const State *state, const Binding *binding, size_t ending)
{
    const Atom *atom = atom_of(state->analysis, binding->atom);
    for (size_t i = 0; atom->kind == ATOM_SLOT && i < ending; i++)
        if (atom->slot.context == state->frames.items[state->frames.count - 1 - i]->context)
            return false;
    return (atom->kind != ATOM_HEAP && atom->kind != ATOM_RESOURCE) ||
           (binding->object->flags & OBJECT_ESCAPED);
}

static void reach_roots(Search *search, size_t ending)
{
    const State *state = search->state;
    for (size_t i = 0; i + ending < state->frames.count; i++)
        reach_frame(search, state->frames.items[i]);
    VEC_EACH(thread, state->threads) {
        reach(search, thread->result);
        reach_tasks(search, thread->exit_handlers);
        VEC_EACH(frame, thread->frames)
            reach_frame(search, *frame);
    }
    for (size_t i = 0; i < state->memory.count; i++)
        if (is_root(state, &state->memory.items[i], ending))
            reach_binding(search, i);
    reach(search, state->exception.value);
}

// A path may learn only later that it asked for no bytes, and so got null.
static bool was_empty(State *state, ResourceId id)
{
    return is_zero(settle(state, value_of_operand(state, model_size(cuda_of(state), id))));
}

// Returns whether the object is of no further use.
static bool collect(State *state, Binding *binding, ExitLeaks *at_exit)
{
    const Atom *atom = atom_of(state->analysis, binding->atom);
    if (atom->kind == ATOM_SLOT)
        return false;
    if (!model_tracks(cuda_of(state), atom->model_id))
        return true;
    if (binding->object->flags & OBJECT_RELEASED) {
        model_forget(cuda_edit(state), atom->model_id);
        return true;
    }
    ResourceId id = atom->model_id;
    if (atom->kind != ATOM_RESOURCE)
        return true;
    Reporter reporter = reporter_for(state);
    if (!model_is_owned(cuda_of(state), id))
        explain_escape(state, binding->atom);
    else if (was_empty(state, id))
        journal_hold_back(journal_of(state->analysis), SILENCE_EMPTY_ALLOCATION, place_here(state),
                          "leak");
    else if (state->exiting)
        exit_leaks_add(at_exit, id);
    else
        model_report_leak(cuda_of(state), id, &reporter);
    return true;
}

void search_for_leaks(State *state, Value keep, size_t ending)
{
    // A variable that unseen code knows of may be cleaned up by it as it goes out of scope.
    for (size_t i = 0; ending && i < state->memory.count; i++)
        if ((state->memory.items[i].object->flags & OBJECT_ESCAPED) &&
            !is_root(state, &state->memory.items[i], ending))
            havoc(state, value_of_atom(state->memory.items[i].atom));
    Search search = {.state = state, .reached = xcalloc(state->memory.count, sizeof(bool))};
    reach(&search, keep);
    reach_roots(&search, ending);
    while (search.work.count) {
        const Object *object = state->memory.items[search.work.items[--search.work.count]].object;
        for (uint32_t i = 0; i < object->count; i++)
            reach(&search, object->cells[i].value);
    }
    size_t kept = 0;
    ExitLeaks at_exit = {.state = state};
    for (size_t i = 0; i < state->memory.count; i++) {
        Binding *binding = &state->memory.items[i];
        if (!search.reached[i] && collect(state, binding, &at_exit))
            object_release(binding->object);
        else
            state->memory.items[kept++] = *binding;
    }
    state->memory.count = kept;
    exit_leaks_report(&at_exit);
    free(search.reached);
    VEC_FREE(search.work);
}

static void search_task(State *state, const Task *task)
{
    search_for_leaks(state, task->a, 0);
}

void plan_leak_search(State *state, Value keep)
{
    plan(state, (Task){search_task, .a = keep});
}

void search_for_leaks_at_exit(State *state)
{
    // An exit from deeper down skips the clean-up of its callers, and the destructors in all of
    // them.
    size_t frames = state->frames.count - 1;
    if (state->analysis->is_process && frames <= 1 && !top(state)->deferred && !state->assumed.site)
        search_for_leaks(state, UNKNOWN, frames);
}
