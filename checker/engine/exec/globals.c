#include "engine/exec/globals.h"

#include "engine/domain/havoc.h"
#include "engine/domain/memory.h"
#include "engine/exec/calls.h"
#include "engine/exec/lifecycle.h"
#include "engine/exec/process.h"
#include "engine/exec/step.h"
#include "link/types.h"

enum { MAX_INITIALIZER = 4096 };

static bool has_flag(const Symbol *symbol, uint32_t flags)
{
    return symbol->ir->flags & flags;
}

static bool needs_running(const Symbol *global)
{
    return global->body && !has_flag(global, IR_SYMBOL_CONSTANT_INIT);
}

// A library's entry point may be called at any time, so it can rely only on what never changes.
static bool starts_known(const Analysis *analysis, const Symbol *global)
{
    if (!has_flag(global, IR_SYMBOL_DEFINED) ||
        has_flag(global, IR_SYMBOL_DEVICE | IR_SYMBOL_MANAGED))
        return false;
    if (needs_running(global))
        return analysis->is_process && has_flag(global, IR_SYMBOL_LOCAL_STATIC);
    bool is_first_call = analysis->scenario && analysis->scenario->kind == SCENARIO_MODULE;
    return analysis->is_process || is_first_call || !global_is_havocked(global, HAVOC_ALL);
}

static bool is_straight_data(const Function *function, const IrInstr *instr)
{
    if (instr->op == IR_DEFAULT || instr->op == IR_COPY)
        return is_plain(&function->unit->types[instr->type]);
    return instr->op <= IR_ZERO || instr->op == IR_SET_TYPE || instr->op == IR_LEAVE;
}

// Runs a constant initializer on a path of its own, so that all paths share the result.
static Object *evaluate_constant(Analysis *analysis, AtomId atom, const Function *initializer)
{
    State *scratch = state_new(analysis, START_UNKNOWN);
    replace_object(scratch, atom, object_new(ATOM_NONE, SIZE_UNKNOWN));
    push_frame(scratch, initializer, 0);
    const IrInstr *instr = initializer->instrs, *end = instr + initializer->ir->instrs.count;
    for (; instr < end && is_straight_data(initializer, instr); instr++)
        step_instruction(scratch);
    Object *object = NULL;
    if (instr == end || instr->op == IR_RETURN) {
        object = object_edit(scratch, atom);
        object->references++;
        for (uint32_t i = 0; i < object->count; i++)
            object->cells[i].changed_at = 1;
    }
    state_free(scratch);
    return object;
}

static Object *initial_object(Analysis *analysis, AtomId atom, const Symbol *global)
{
    if (has_flag(global, IR_SYMBOL_MANAGED)) {
        Object *object = object_new(ATOM_UNKNOWN, SIZE_UNKNOWN);
        object->flags = OBJECT_VOLATILE;
        return object;
    }
    if (!starts_known(analysis, global))
        return NULL;
    if (!global->body || needs_running(global))
        return object_new(ATOM_NONE, SIZE_UNKNOWN);
    bool small = global->body->ir->instrs.count <= MAX_INITIALIZER;
    return small ? evaluate_constant(analysis, atom, global->body) : NULL;
}

Value global_address(State *state, const Symbol *global)
{
    Analysis *analysis = state->analysis;
    ThreadId thread = has_flag(global, IR_SYMBOL_THREAD_LOCAL) ? current_thread(state) : 0;
    const uint32_t key[] = {ATOM_GLOBAL, global->index, thread};
    Atom atom = {.kind = ATOM_GLOBAL, .global.symbol = global};
    bool is_new;
    AtomId id = intern_atom(analysis, key, sizeof key, atom, &is_new);
    if (is_new) {
        Object *initial = initial_object(analysis, id, global);
        atom_of(analysis, id)->global.initial = initial;
    }
    return value_of_atom(id);
}

static void register_destructor(State *state, const Task *task)
{
    register_exit_handler(state, destruction(task->a, task->type),
                          has_flag(task->symbol, IR_SYMBOL_THREAD_LOCAL));
}

void initialize_global(State *state, const Symbol *global)
{
    Value address = global_address(state, global);
    const Type *type = symbol_type(global);
    bool destroys = type_reaches_cuda(type);
    if (!needs_running(global) && !destroys)
        return;
    bool may_have_run = has_flag(global, IR_SYMBOL_LOCAL_STATIC) &&
                        (object_of(state, address.base)->flags & OBJECT_UNKNOWN);
    // The mark lies before the object, clear of its dynamic type.
    if (may_have_run || is_number(mark_at(state, plus(address, -1))))
        return;
    if (needs_running(global)) {
        bool follows = worth_following(state, global->body, (Arguments){0});
        replace_object(state, address.base,
                       object_new(follows ? ATOM_NONE : ATOM_UNKNOWN, SIZE_UNKNOWN));
        plan_call(state, global, (Arguments){0}, NO_RESULT);
    }
    set_mark(state, plus(address, -1), number(1));
    if (destroys)
        plan(state, (Task){register_destructor, .a = address, .type = type, .symbol = global});
}
