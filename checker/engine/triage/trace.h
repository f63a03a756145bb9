// Turns a violation into a finding with a trace.
#pragma once

#include "engine/triage/candidate.h"

// Does nothing if the same fault has been reported already, unless this candidate assumes less.
void report_candidate(Analysis *analysis, const Candidate *candidate);
