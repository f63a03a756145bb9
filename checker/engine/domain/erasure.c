#include "engine/domain/erasure.h"

enum { KEY_UNKNOWN, KEY_ERASURE };

static void **provenance_slot(Analysis *analysis, uint32_t kind, AtomId atom)
{
    const uint32_t key[] = {kind, atom};
    return map_pointer_slot(&analysis->provenance, key, sizeof key);
}

void erase_because(const State *state, Silence silence, const char *callee)
{
    Analysis *analysis = state->analysis;
    if (journal_of(analysis))
        analysis->erasure = arena_copy(
            &analysis->arena, &(Erasure){silence, place_here(state), callee, 0}, sizeof(Erasure));
}

static void count_facts(const Analysis *analysis, size_t facts)
{
    Erasure *erasure = analysis->erasure;
    erasure->facts += facts;
    journal_silence(journal_of(analysis), erasure->silence, erasure->place);
    if (erasure->silence == SILENCE_UNSEEN_CALL && erasure->callee)
        journal_erasure(journal_of(analysis), erasure->callee, erasure->place, erasure->facts);
    if (journal_asks(journal_of(analysis), erasure->place))
        journal_remark(journal_of(analysis), analysis->entry->symbol->name, erasure->place,
                       "a fact is erased here: %s [%s]", silence_reason(erasure->silence),
                       silence_id(erasure->silence));
}

void note_erased(const State *state, AtomId atom, bool is_resource)
{
    Analysis *analysis = state->analysis;
    if (!analysis->erasure)
        return;
    *provenance_slot(analysis, KEY_ERASURE, atom) = analysis->erasure;
    if (is_resource)
        count_facts(analysis, 1);
}

void note_erased_cuda(const State *state, size_t facts)
{
    Analysis *analysis = state->analysis;
    if (!analysis->erasure || !facts)
        return;
    *provenance_slot(analysis, KEY_ERASURE, ATOM_NONE) = analysis->erasure;
    count_facts(analysis, facts);
}

void note_silence(const State *state, Silence silence)
{
    erase_because(state, silence, NULL);
    if (state->analysis->erasure)
        count_facts(state->analysis, 1);
}

void note_unknown(Analysis *analysis, Value symbol, Unknown unknown)
{
    if (!journal_has_question(journal_of(analysis)) || !has_atom(symbol))
        return;
    void **slot = provenance_slot(analysis, KEY_UNKNOWN, symbol.base);
    if (!*slot)
        *slot = arena_copy(&analysis->arena, &unknown, sizeof unknown);
}

static const void *provenance_of(const Analysis *analysis, uint32_t kind, AtomId atom)
{
    const uint32_t key[] = {kind, atom};
    return (const void *)(uintptr_t)map_get(&analysis->provenance, key, sizeof key);
}

const Unknown *unknown_of(const Analysis *analysis, AtomId atom)
{
    return provenance_of(analysis, KEY_UNKNOWN, atom);
}

const Erasure *erasure_of(const Analysis *analysis, AtomId atom)
{
    return provenance_of(analysis, KEY_ERASURE, atom);
}
