#include "engine/cuda/host_data.h"

#include "engine/domain/objects.h"

static bool is_among(Frames frames, const CallContext *context)
{
    VEC_EACH(frame, frames)
        if ((*frame)->context == context)
            return true;
    return false;
}

bool host_data_is_gone(const State *state, AtomId atom)
{
    const Atom *data = atom_of(state->analysis, atom);
    if (data->kind == ATOM_HEAP)
        return has_object(state, atom) && (object_of(state, atom)->flags & OBJECT_RELEASED);
    if (data->kind != ATOM_SLOT || is_among(state->frames, data->slot.context))
        return false;
    VEC_EACH(thread, state->threads)
        if (is_among(thread->frames, data->slot.context))
            return false;
    return true;
}
