// A worker's task: one job, parsed on top of its precompiled headers and lowered.
#pragma once

#include "frontend/precompile.h"

// The bytes of a record whose payload is the unit, to be freed; or null if libclang refused.
void *translate_job(Precompiler *precompiler, const Job *job, Anchors anchors, size_t *size);
