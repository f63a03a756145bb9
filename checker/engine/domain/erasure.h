// Puts each erased fact down to a named silence, and remembers where each unknown came from. All of
// this does nothing unless there is a journal.
#pragma once

#include "engine/domain/state.h"

// What is erased from now on is this silence's doing. `callee` may be null.
void erase_because(const State *state, Silence silence, const char *callee);

// An object's contents, or the program's sole hold on a resource, have been erased.
void note_erased(const State *state, AtomId atom, bool is_resource);

// So have facts about contexts, queued work or the lives of resources.
void note_erased_cuda(const State *state, size_t facts);

// Counts a silence that has changed one value.
void note_silence(const State *state, Silence silence);

typedef enum UnknownKind {
    UNKNOWN_PARAMETER,
    UNKNOWN_RESULT, // of the function `name`, or of an indirect call
    UNKNOWN_LOADED, // from the field or variable `name`
    UNKNOWN_ERASED,
} UnknownKind;

typedef struct Unknown {
    UnknownKind kind;
    Location place;
    const char *name;
    const Erasure *erasure; // of what was there before, or null
    const Doubt *doubt;     // why value flow gives it no kind, or null
} Unknown;

// Only the first note on a symbol is kept.
void note_unknown(Analysis *analysis, Value symbol, Unknown unknown);

// These give null if nothing was noted. ATOM_NONE stands for the thread's context and queued work.
const Unknown *unknown_of(const Analysis *analysis, AtomId atom);
const Erasure *erasure_of(const Analysis *analysis, AtomId atom);
