// The rules about source text, which need the IR and the call graph but no paths.
#pragma once

#include "link/program.h"
#include "report/sources.h"

void source_check(const Program *program, Sources *sources, Findings *findings);
