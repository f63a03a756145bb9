#include "engine/exec/openmp.h"

#include "engine/domain/constraints.h"
#include "engine/exec/threads.h"
#include "engine/triage/guesses.h"

enum { MAX_TEAM = 1024 };

static Team *team_of(const State *state)
{
    return &state->threads.items[current_thread(state)].team;
}

void step_parallel(State *state, const IrInstr *instr)
{
    if (team_of(state)->region)
        return; // a nested region has one thread
    // Teams are often sized by the number of devices, so a path with one device has one thread.
    Value devices = value_of_atom(state->analysis->device_count);
    bool alone = range_of(state, devices).max == 1;
    if (!alone && !team_of(state)->helper) {
        ThreadId helper = add_thread(state);
        team_of(state)->helper = helper;
        if (helper)
            model_start_thread(cuda_edit(state), helper, current_thread(state), site_here(state));
    }
    Team *team = team_of(state);
    *team = (Team){.region = instr, .size = alone || !team->helper ? 1 : 2, .helper = team->helper};
    if (instr->flags & IR_PRIVATES)
        note_skipped_work(state);
    if (team->size > 1)
        state->threads.items[team->helper].started_at = ++state->analysis->clock;
}

void step_parallel_end(State *state, const IrInstr *instr)
{
    Team *team = team_of(state);
    Frame *frame = top_edit(state);
    if (team->region != &frame->context->function->instrs[instr->number])
        return;
    Team ending = *team;
    *team = (Team){.helper = ending.helper};
    if (ending.rank > 0) {
        Thread *helper = &state->threads.items[frame->thread];
        helper->joined_at = ++state->analysis->clock;
        frame->thread = helper->creator;
    } else if (ending.size > 1) {
        frame->thread = ending.helper;
        frame->pc = (uint32_t)instr->number + 1;
        *team_of(state) = (Team){.region = ending.region, .rank = 1, .size = ending.size};
    }
}

// The first thread takes a loop's first iteration, and the other the rest.
void step_share(State *state, const IrInstr *instr)
{
    Team *team = team_of(state);
    team->shares = team->last_share == instr && !instr->number ? team->shares + 1 : 0;
    team->last_share = instr;
    set_reg(state, instr->dst, number(team->size < 2 || (team->shares > 0) == (team->rank > 0)));
}

Value team_rank(State *state)
{
    // Work that is divided by rank has more parts than the two that are run.
    if (team_of(state)->region)
        note_skipped_work(state);
    return number(team_of(state)->rank);
}

Value team_size(const State *state)
{
    const uint32_t key[] = {ATOM_SYMBOL, 1};
    Atom size = {.kind = ATOM_SYMBOL, .symbol.range = {2, MAX_TEAM}};
    bool alone = team_of(state)->size < 2;
    return alone ? number(1)
                 : value_of_atom(intern_atom(state->analysis, key, sizeof key, size, NULL));
}
