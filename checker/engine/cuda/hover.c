#include "engine/cuda/hover.h"

#include <string.h>

static void record(State *state, const Call *call, const Operand *operand)
{
    Analysis *analysis = state->analysis;
    char description[VIOLATION_TEXT];
    Site made = 0;
    if (!operand->text || !operand->id ||
        !model_describe(cuda_of(state), operand->id, description, sizeof description, &made))
        return;
    const uintptr_t key[] = {(uintptr_t)site_record(analysis, call->site)->instr,
                             (uintptr_t)operand->text};
    if ((*map_slot(&analysis->reported, key, sizeof key))++)
        return;
    VEC_PUSH(analysis->facts, (PointerFact){site_location(analysis, call->site), operand->text,
                                            arena_string(&analysis->findings.arena, description),
                                            site_location(analysis, made)});
}

void record_pointer_facts(State *state, const Call *call)
{
    const char *focus = state->analysis->worker->options->focus;
    const char *file = focus ? site_location(state->analysis, call->site).file : NULL;
    if (!file || strcmp(file, focus) != 0 || state->assumed.site)
        return;
    for (size_t i = 0; i < call->arg_count; i++)
        record(state, call, &call->args[i]);
}
