#include "beliefs/beliefs.h"

static void note_habits(Beliefs *beliefs, const Function *function)
{
    beliefs->from_main[function->index] = is_main(function);
    for (size_t i = 0; function->reaches_cuda && i < function->ir->instrs.count; i++) {
        const IrInstr *instr = &function->instrs[i];
        const ApiFunction *row = program_call_api(function->unit, instr);
        beliefs->unregisters[function->index] |= row && api_unregisters(row);
        beliefs->checks_last_error |=
            row && api_has(row, API_READS_ERROR) && !(instr->flags & (IR_DROPPED | IR_VOIDED));
    }
}

// Marks all the callers of the marked functions, or all their callees.
static void spread(const Program *program, bool *marks, bool to_callers)
{
    Functions work = {0};
    VEC_EACH(function, program->functions)
        if (marks[(*function)->index])
            VEC_PUSH(work, *function);
    while (work.count) {
        const Function *function = work.items[--work.count];
        VEC_EACH(next, *(to_callers ? &function->callers : &function->callees)) {
            if (!marks[(*next)->index])
                VEC_PUSH(work, *next);
            marks[(*next)->index] = true;
        }
    }
    VEC_FREE(work);
}

static bool *find_beside_main(const Program *program)
{
    bool *beside = xcalloc(program->functions.count + 1, sizeof *beside);
    Map files = {0};
    VEC_EACH(function, program->functions)
        if (is_main(*function))
            *map_slot_string(&files, function_file(*function)) = true;
    VEC_EACH(function, program->functions)
        beside[(*function)->index] = map_get_string(&files, function_file(*function));
    map_free(&files);
    return beside;
}

Beliefs *beliefs_new(const Program *program, Journal *journal)
{
    Beliefs *beliefs = xcalloc(1, sizeof *beliefs);
    beliefs->program = program;
    beliefs->has_main = program_has_main(program);
    beliefs->flow = valueflow_new(program, beliefs->has_main, journal);
    beliefs->effects = effects_find(program);
    beliefs->ownership = ownership_find(program, &beliefs->effects);
    beliefs->allocators = allocators_find(program, &beliefs->effects);
    beliefs->from_main = xcalloc(program->functions.count + 1, sizeof(bool));
    beliefs->unregisters = xcalloc(program->functions.count + 1, sizeof(bool));
    VEC_EACH(function, program->functions)
        note_habits(beliefs, *function);
    beliefs->beside_main = find_beside_main(program);
    spread(program, beliefs->from_main, false);
    spread(program, beliefs->unregisters, true);
    return beliefs;
}

void beliefs_free(Beliefs *beliefs)
{
    free(beliefs->from_main);
    free(beliefs->beside_main);
    free(beliefs->unregisters);
    free(beliefs->allocators);
    ownership_free(&beliefs->ownership);
    effects_free(&beliefs->effects);
    valueflow_free(beliefs->flow);
    free(beliefs);
}
