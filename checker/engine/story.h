// Turns a violation into a finding with a trace.
#pragma once

#include "engine/verdicts.h"

// Does nothing if the same fault has been told already, unless this telling assumes less.
void tell_story(Analysis *analysis, const Candidate *candidate);

Location site_location(const Analysis *analysis, Site site);
