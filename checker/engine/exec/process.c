#include "engine/exec/process.h"

#include "engine/cuda/explain.h"
#include "engine/cuda/leaks.h"
#include "engine/domain/arithmetic.h"
#include "engine/triage/agreement.h"

static void unload_task(State *state, const Task *task)
{
    model_unload(cuda_edit(state), task->site);
}

void register_exit_handler(State *state, Task handler, bool for_thread)
{
    Analysis *analysis = state->analysis;
    Thread *thread = &state->threads.items[for_thread ? current_thread(state) : 0];
    if (!analysis->is_process && !for_thread)
        return;
    thread->exit_handlers = task_list(analysis, handler, thread->exit_handlers, 0);
    // Handlers run newest first, and CUDA registers its own on first use.
    if (!for_thread && model_is_untouched(cuda_of(state))) {
        Task unload = {unload_task, .site = site_here(state)};
        thread->exit_handlers = task_list(analysis, unload, thread->exit_handlers, 0);
    }
}

bool run_exit_handlers(State *state, ThreadId id)
{
    const TaskList *handlers = state->threads.items[id].exit_handlers;
    state->threads.items[id].exit_handlers = NULL;
    for (const TaskList *handler = handlers; handler; handler = handler->next)
        plan(state, handler->task);
    return handlers != NULL;
}

void end_path_task(State *state, const Task *task)
{
    (void)task;
    if (state->exiting) {
        note_leaks_at_exit(state);
    } else {
        explain_survivors(state);
        check_error_left_behind(state);
    }
    end_path(state, ENDING_NORMAL);
}

void exit_process(State *state, Value status)
{
    if (state->exiting || truth_of(state, status) == TRUTH_TRUE) {
        end_path(state, ENDING_ABORT);
        return;
    }
    state->exiting = true;
    search_for_leaks_at_exit(state);
    run_exit_handlers(state, 0);
    plan(state, (Task){.run = end_path_task});
}
