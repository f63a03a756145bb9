// Which registers and variables a function may still read at each instruction. Paths that differ
// only in dead ones can merge.
#pragma once

#include "engine/domain/cfg.h"

const uint64_t *find_live_regs(const Function *function, Arena *arena);

// `cfg` needs only its loops.
const Span *find_slot_lives(const Function *function, const Cfg *cfg, Arena *arena);
