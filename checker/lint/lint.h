// The rules about source text, which need the IR and the call graph but no paths.
#pragma once

#include "journal/journal.h"
#include "report/sources.h"

void lint_program(const Program *program, Sources *sources, Findings *findings, Journal *journal);
