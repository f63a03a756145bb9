// What the checker records about its own work, for `why` and `--statistics`. One journal serves
// all threads. Every function takes a null journal, which records nothing.
#pragma once

#include "link/program.h"
#include "report/statistics.h"

typedef enum Silence {
    SILENCE_NONE,
#define SILENCE(constant, id, reason) SILENCE_##constant,
#include "journal/silences.def"
#undef SILENCE
    SILENCE_COUNT
} Silence;

const char *silence_id(Silence silence);
const char *silence_reason(Silence silence);

typedef struct Journal Journal;

// `question` is the line that `why` asks about; it has no file otherwise.
Journal *journal_new(Location question);
void journal_free(Journal *journal);

// Whether a place covers the line that is asked about.
bool journal_asks(const Journal *journal, Location place);
bool journal_has_question(const Journal *journal);

// One thing to say about that line. `entry` is the entry point on whose paths it holds, or null.
typedef struct Remark {
    const char *entry;
    Location place; // of its subject; may be blank
    const char *text;
} Remark;

typedef VEC(Remark) Remarks;

// Repeats are dropped.
void journal_remark(Journal *journal, const char *entry, Location place, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
const Remarks *journal_remarks(const Journal *journal);

// Counts a silence, once for each place.
void journal_silence(Journal *journal, Silence silence, Location place);

// Counts it, and if the place is asked about, says that it holds back `what`.
void journal_hold_back(Journal *journal, Silence silence, Location place, const char *what);

// How much is known at a CUDA call, on the path that knows most.
typedef enum CallKnowledge {
    CALL_REACHED = 1 << 0,
    CALL_KNOWS_OPERANDS = 1 << 1, // the kind of every pointer and handle
    CALL_KNOWS_CONTEXT = 1 << 2,
} CallKnowledge;

void journal_call(Journal *journal, Location place, unsigned knowledge);

// A call of an unseen function has erased this many facts on one path.
void journal_erasure(Journal *journal, const char *function, Location place, size_t facts);

// Its lists live in the arena.
Statistics journal_statistics(const Journal *journal, const Program *program, Arena *arena);
