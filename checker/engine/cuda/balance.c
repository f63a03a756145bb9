#include "engine/cuda/balance.h"

#include "engine/triage/agreement.h"

void check_context_balance(State *state)
{
    const Frame *frame = top(state);
    int depth;
    if (!frame->knows_depth || !model_context_depth(cuda_of(state), frame->thread, &depth) ||
        (state->analysis->is_process && state->frames.count == 2))
        return;
    const char *function = frame->context->function->symbol->name;
    Reporter reporter = reporter_for(state);
    if (depth > frame->context_depth)
        model_report_push_left(cuda_of(state), frame->thread, function, &reporter);
    else if (depth < frame->context_depth && frame->context->cfg->intent.pushes_first)
        model_report_extra_pop(function, state->history.popped_at, state->history.popped_before,
                               &reporter);
}
