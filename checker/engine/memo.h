// Keeps what an entry point yields, under a digest of all that it can reach, so that a later run
// explores only the entry points that a change could affect.
#pragma once

#include "engine/digest.h"
#include "engine/domain/analysis.h"

// One entry point's dealings with the store.
typedef struct Memo {
    Worker *worker;
    Hash key;
    Functions reached;
    char *earlier_marks; // the workshop's, set aside while the entry point makes its own
} Memo;

// `scenario` may be null.
Memo memo_open(Worker *worker, const Digests *digests, const Function *entry,
               const Scenario *scenario);

// On a hit, fills in the results and marks the workshop as exploring would have. After a miss,
// explore and then call memo_keep.
bool memo_recall(Memo *memo, Findings *findings, bool *unfinished);
void memo_keep(const Memo *memo, const Analysis *analysis);

void memo_close(Memo *memo);
