#include "engine/exec/threads.h"

#include "engine/cuda/leaks.h"
#include "engine/domain/havoc.h"
#include "engine/domain/memory.h"
#include "engine/exec/invoke.h"
#include "engine/exec/loops.h"
#include "engine/exec/opaque.h"
#include "engine/exec/process.h"
#include "engine/triage/agreement.h"
#include "engine/triage/guesses.h"
#include "link/types.h"

enum {
    MAX_THREADS = 40,
    MAX_THREAD_ARGS = 16,
    PATIENCE = 4, // the times that a waiting thread lets the others run before it gives up
};

static Thread *thread_at(const State *state, ThreadId id)
{
    return &state->threads.items[id];
}

ThreadId add_thread(State *state)
{
    if (state->threads.count >= MAX_THREADS)
        return 0;
    Thread thread = {.creator = current_thread(state), .started_at = ++state->analysis->clock};
    VEC_PUSH(state->threads, thread);
    return (ThreadId)state->threads.count - 1;
}

static void end_thread_task(State *state, const Task *task)
{
    ThreadId id = current_thread(state);
    if (run_exit_handlers(state, id)) {
        plan(state, *task);
        return;
    }
    model_end_thread(cuda_edit(state), id, site_here(state));
    thread_at(state, id)->status = THREAD_DONE;
    pop_frame(state);
}

Value new_outcome(State *state)
{
    Value outcome = allocate(state, ATOM_UNSET, SIZE_UNKNOWN);
    store_word(state, outcome, number(0));
    return outcome;
}

static void keep_outcome_task(State *state, const Task *task)
{
    Value returned = top(state)->returned;
    if (!is_address(state->analysis, task->a)) {
        thread_at(state, current_thread(state))->result = returned;
        return;
    }
    if (object_read(object_of(state, task->a.base), 0, WORD, 1).base == ATOM_UNSET)
        store_word(state, plus(task->a, WORD), returned);
    store_word(state, task->a, number(1));
}

void plan_outcome(State *state, Value outcome)
{
    plan(state, (Task){keep_outcome_task, .a = outcome});
}

// The task's first argument is the callable.
static void run_thread_task(State *state, const Task *task)
{
    push_frame(state, NULL, (ThreadId)task->number);
    bool keeps = is_address(state->analysis, task->a);
    plan_invoke(state, task->args.items[0], arguments_from(task->args, 1),
                (Result){0, keeps ? plus(task->a, WORD) : UNKNOWN});
    plan_outcome(state, task->a);
    for (size_t i = 0; i < task->args.count; i++)
        destroy(state, task->args.items[i].value, task->args.items[i].type);
    plan(state, (Task){.run = end_thread_task});
}

Value start_thread(State *state, Argument callable, Arguments args, Value outcome)
{
    note_signal(state);
    ThreadId id = args.count < MAX_THREAD_ARGS ? add_thread(state) : 0;
    if (!id) {
        call_unseen(state, (Arguments){&callable, 1});
        call_unseen(state, args);
        havoc_range(state, outcome, TO_END);
        return UNKNOWN;
    }
    model_start_thread(cuda_edit(state), id, current_thread(state), site_here(state));
    Argument copies[MAX_THREAD_ARGS] = {decay_copy(state, callable)};
    for (size_t i = 0; i < args.count; i++)
        copies[i + 1] = decay_copy(state, args.items[i]);
    plan(state,
         (Task){run_thread_task, .a = outcome, .args = {copies, args.count + 1}, .number = id});
    return number(id);
}

void start_callback(State *state, const Call *queued, Argument callable, Argument data,
                    size_t parameter_count)
{
    ThreadId id = parameter_count < MAX_THREAD_ARGS ? add_thread(state) : 0;
    if (!id) {
        call_unseen(state, (Arguments){(Argument[]){callable, data}, 2});
        return;
    }
    thread_at(state, id)->is_callback = true;
    model_start_callback(cuda_edit(state), id, queued);
    Argument args[MAX_THREAD_ARGS] = {callable};
    for (size_t i = 1; i <= parameter_count; i++)
        args[i] = i == parameter_count ? data : (Argument){UNKNOWN, data.type};
    plan(state,
         (Task){run_thread_task, .a = UNKNOWN, .args = {args, parameter_count + 1}, .number = id});
}

// The index of the running thread's base frame; 0 for the initial thread and OpenMP's.
static size_t base_frame(const State *state)
{
    size_t at = state->frames.count - 1;
    while (state->frames.items[at]->context->function)
        at--;
    return state->frames.items[at]->thread == current_thread(state) ? at : 0;
}

bool park_thread(State *state)
{
    size_t base = base_frame(state);
    if (!base)
        return false;
    commit_plan(state);
    Thread *thread = thread_at(state, current_thread(state));
    thread->status = THREAD_BLOCKED;
    for (size_t i = base; i < state->frames.count; i++)
        VEC_PUSH(thread->frames, state->frames.items[i]);
    state->frames.count = base;
    return true;
}

bool exit_thread(State *state, Value result)
{
    size_t base = base_frame(state);
    // Whether destructors run on the way out depends on the platform.
    for (size_t i = base + 1; base && i < state->frames.count; i++)
        for (const TaskList *list = state->frames.items[i]->deferred; list; list = list->next)
            havoc(state, list->task.a);
    if (base)
        search_for_leaks(state, result, state->frames.count - base - 1);
    while (base && state->frames.count > base + 1)
        pop_frame(state);
    set_result(state, 0, result);
    return base != 0;
}

static void resume_task(State *state, const Task *task)
{
    Thread *thread = thread_at(state, (ThreadId)task->number);
    if (thread->status != THREAD_BLOCKED)
        return;
    thread->status = THREAD_RUNNING;
    VEC_EACH(frame, thread->frames) {
        restart_loops(state->analysis, *frame);
        VEC_PUSH(state->frames, *frame);
    }
    VEC_FREE(thread->frames);
}

// Only the initial thread hands out turns, so that workers cannot wake each other for ever.
void wake_threads(State *state)
{
    for (size_t id = 1; id < state->threads.count && !base_frame(state); id++)
        if (thread_at(state, (ThreadId)id)->status == THREAD_BLOCKED)
            plan(state, (Task){resume_task, .number = (int64_t)id});
}

void note_signal(State *state)
{
    if (thread_at(state, current_thread(state))->is_callback)
        model_enter_callback(cuda_edit(state), current_thread(state));
}

void note_possible_wait(State *state)
{
    if (base_frame(state))
        thread_at(state, current_thread(state))->may_have_waited = true;
}

bool may_be_early(const State *state, Value address, Value value)
{
    if (!thread_at(state, current_thread(state))->may_have_waited ||
        (!is_zero(value) && value.base != ATOM_UNSET))
        return false;
    const Atom *atom = atom_of(state->analysis, address.base);
    return atom->kind != ATOM_SLOT || atom->slot.context->thread != current_thread(state);
}

void yield_thread(State *state)
{
    if (!park_thread(state))
        wake_threads(state);
}

// Runs the task again once others have had a turn. False if there is no more to hope for.
static bool retry_later(State *state, const Task *task)
{
    Task again = *task;
    if (base_frame(state)) {
        plan(state, again);
        return park_thread(state);
    }
    wake_threads(state);
    if (!state->plan.count || again.number++ >= PATIENCE)
        return false;
    plan(state, again);
    return true;
}

// What it waits for happens in a way that the engine has not followed.
static void give_up_waiting(State *state)
{
    note_skipped_work(state);
    erase_because(state, SILENCE_SKIPPED_WORK, NULL);
    state->callbacks_escaped = true;
    call_unseen(state, (Arguments){0});
}

static void join_task(State *state, const Task *task)
{
    Thread *thread = thread_at(state, (ThreadId)task->a.number);
    if (thread->status == THREAD_DONE) {
        thread->joined_at = state->analysis->clock;
        if (has_atom(task->b))
            store_word(state, task->b, thread->result);
    } else if (!retry_later(state, task)) {
        give_up_waiting(state);
    }
}

void join_thread(State *state, Value handle, Value result)
{
    if (is_number(handle) && handle.number > 0 && (size_t)handle.number < state->threads.count)
        plan(state, (Task){join_task, .a = handle, .b = result});
    else
        wake_threads(state);
}

void join_all_threads(State *state)
{
    for (size_t id = 1; id < state->threads.count; id++)
        if (thread_at(state, (ThreadId)id)->creator == current_thread(state) &&
            thread_at(state, (ThreadId)id)->status != THREAD_RUNNING)
            join_thread(state, number((int64_t)id), UNKNOWN);
}

static void await_word_task(State *state, const Task *task)
{
    if (truth_of(state, load_word(state, task->a)) != TRUTH_FALSE || retry_later(state, task))
        return;
    havoc_range(state, task->a, TO_END);
    give_up_waiting(state);
}

void await_word(State *state, Value address)
{
    plan(state, (Task){await_word_task, .a = address});
}

static void await_mutex_task(State *state, const Task *task)
{
    if (same_value(mark_at(state, task->a), number(1)))
        retry_later(state, task);
}

void lock_mutex(State *state, Value mutex)
{
    note_signal(state);
    if (base_frame(state))
        plan(state, (Task){await_mutex_task, .a = mutex});
    else if (is_address(state->analysis, mutex))
        set_mark(state, mutex, number(1));
}

void unlock_mutex(State *state, Value mutex)
{
    if (!base_frame(state) && is_address(state->analysis, mutex))
        set_mark(state, mutex, UNKNOWN);
}

static void await_predicate_task(State *state, const Task *task);

static void ask_predicate_task(State *state, const Task *task)
{
    plan_invoke(state, (Argument){task->a, task->type}, (Arguments){0}, NO_RESULT);
    plan(state,
         (Task){await_predicate_task, .a = task->a, .type = task->type, .number = task->number});
}

static void await_predicate_task(State *state, const Task *task)
{
    Value answer = top(state)->returned;
    Truth truth = truth_of(state, answer);
    if (truth == TRUTH_UNKNOWN)
        guess(state, answer, true);
    Task ask = {ask_predicate_task, .a = task->a, .type = task->type, .number = task->number};
    if (truth == TRUTH_FALSE && !retry_later(state, &ask))
        end_path(state, ENDING_DROPPED);
}

void await_predicate(State *state, Argument predicate)
{
    plan(state, (Task){ask_predicate_task, .a = predicate.value, .type = predicate.type});
}
