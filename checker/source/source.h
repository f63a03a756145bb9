// The rules about source text, which need the IR and the call graph but no paths.
#pragma once

#include "link/program.h"
#include "report/finding.h"

void source_check(const Program *program, Findings *findings);
