// Whether a fix would add a throw where an exception ends the program:
//
//     void release() { cudaFree(p); }    // CHECK(cudaFree(p)) must not go here if CHECK throws,
//     ~Buffer() { release(); }           // since this calls it
#include "lint/review.h"

#include <string.h>

typedef bool Test(const Function *function);

// Searches the function and all its callers, or all its callees.
static bool holds_for_any(const Program *program, const Function *start, bool upward, Test *test)
{
    bool *seen = xcalloc(program->functions.count, sizeof *seen), found = false;
    VEC(const Function *) pending = {0};
    VEC_PUSH(pending, start);
    while (pending.count && !found) {
        const Function *function = pending.items[--pending.count];
        const Functions *neighbours = upward ? &function->callers : &function->callees;
        found = test(function);
        VEC_EACH(next, *neighbours) {
            if (!seen[(*next)->index])
                VEC_PUSH(pending, *next);
            seen[(*next)->index] = true;
        }
    }
    VEC_FREE(pending);
    free(seen);
    return found;
}

// One that is called from elsewhere may be a deleter, a thread or a callback from C.
static bool must_not_throw(const Function *function)
{
    return function->symbol->ir->flags & IR_SYMBOL_NOEXCEPT || function->run_by_library ||
           function->symbol->address_taken;
}

static bool throws_by_itself(const Function *function, const IrInstr *instr)
{
    const Symbol *callee = direct_callee(function->unit, instr);
    return instr->op == IR_THROW ||
           (callee && !callee->body && !callee->api &&
            !(callee->ir->flags & (IR_SYMBOL_STANDARD | IR_SYMBOL_NOEXCEPT)) &&
            strcmp(ir_string(callee->unit->ir, callee->ir->key), callee->name) != 0); // not C
}

static bool has_throw(const Function *function)
{
    for (int32_t at = 0; at < flow_length(function); at++)
        if (throws_by_itself(function, &function->instrs[at]))
            return true;
    return false;
}

bool throw_would_terminate(const Review *review, const Function *function)
{
    return holds_for_any(review->program, function, true, must_not_throw);
}

bool check_may_throw(const Review *review, CallSite checked)
{
    const Function *function = checked.function;
    const IrPlace *places = function->unit->ir->places.items;
    uint32_t last_line = places[function->instrs[checked.at].place].end_line;
    for (int32_t at = checked.at + 1;
         at < flow_length(function) && places[function->instrs[at].place].line <= last_line; at++) {
        const Symbol *callee = direct_callee(function->unit, &function->instrs[at]);
        if (throws_by_itself(function, &function->instrs[at]) ||
            (callee && callee->body &&
             holds_for_any(review->program, callee->body, false, has_throw)))
            return true;
    }
    return false;
}
