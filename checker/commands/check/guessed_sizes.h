// A template's guessed arguments decide its sizes, so a size that is wrong with them proves
// nothing:
//
//     template <class T> void clear(T *&p) { cudaMalloc(&p, sizeof(T)); cudaMemset(p, 0, 8); }
#pragma once

#include "ir/ir.h"
#include "report/finding.h"

// Makes notes of such findings in the functions that only a guess instantiated.
void demote_guessed_sizes(const IrUnit *unit, Findings *findings);
