// Carries a unit from the checkout in which it was made to another.
#pragma once

#include "cache/record.h"
#include "ir/ir.h"

// Moves every path in the unit: those of its places, and those inside its keys and literals.
void unit_relocate(IrUnit *unit, Anchors from, Anchors to);

void unit_set_output(IrUnit *unit, const char *output);
