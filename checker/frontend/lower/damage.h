// What a missing header or a parse error may have hidden. A finding must not rest on clang's
// stand-in for it: the `int` that replaces an unknown type, or the silence of a call that it
// dropped.
#pragma once

#include "frontend/lower/code.h"

// Whether a constant, such as a `sizeof` or an enumerator, rests on a declaration with an error.
bool rests_on_error(Lowering *l, Node *constant);

// An undeclared function may be a macro, or take references: `ALLOCATE(p, n)` may set p. So each
// such variable among its arguments is passed once more, by its address.
void pass_assignable(Lowering *l, Arguments *arguments, IrSymbolId function, Callee callee);

// Hands unseen code the variables that some lost text names, as `Owner owner(p);` does.
void havoc_named_in(Lowering *l, const char *text, size_t size, IrPlaceId place);

// An arm that ends in an undeclared call may never get past it:
//
//     if (failed) { cudaFree(p); die("no luck"); }
//     cudaFree(p);
//
// So after such an arm nothing is known of the variables that the `if` or `switch` names.
void havoc_if_it_may_end(Lowering *l, Node *arm, Node *choice);
