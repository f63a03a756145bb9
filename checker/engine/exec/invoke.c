#include "engine/exec/invoke.h"

#include "engine/domain/arithmetic.h"
#include "engine/domain/havoc.h"
#include "engine/domain/memory.h"
#include "engine/exec/library.h"
#include "engine/exec/opaque.h"
#include "link/types.h"

enum { MAX_FORWARDED = 24 };

// How well an argument suits a parameter.
typedef enum Fit { FIT_NONE, FIT_CONVERTED, FIT_SAME_KIND, FIT_EXACT } Fit;

// Such things are passed by their address, whether or not through a reference.
static bool decays_to_address(const Type *type)
{
    return is_aggregate(type) || (type_is(type, IR_TYPE_OTHER) && size_of(type) < WORD);
}

Value scalar_of(State *state, Argument arg)
{
    const Type *type = without_reference(arg.type);
    if (type == arg.type || decays_to_address(type) || value_function(state->analysis, arg.value))
        return arg.value;
    return load_typed(state, arg.value, type);
}

CopyMode mode_of(Argument arg)
{
    bool is_lvalue = type_is(arg.type, IR_TYPE_REFERENCE) && !type_has(arg.type, IR_TYPE_RVALUE);
    return is_lvalue || type_has(arg.type, IR_TYPE_TO_CONST) ? 0 : IR_MOVES;
}

static Fit fit_of(const Type *parameter, Argument arg)
{
    const Type *wanted = without_reference(parameter), *given = without_reference(arg.type);
    if (type_named(given, "std::reference_wrapper"))
        given = template_arg(given, 0);
    if (type_has(parameter, IR_TYPE_RVALUE) && !mode_of(arg))
        return FIT_NONE;
    if (same_type(wanted, given))
        return FIT_EXACT + (type_has(parameter, IR_TYPE_RVALUE) ? 1 : 0);
    if (type_is(wanted, IR_TYPE_RECORD)) {
        if (type_derives_from(given, wanted, NULL))
            return FIT_SAME_KIND;
        return type_has(wanted, IR_TYPE_LIBRARY) || !type_is(given, IR_TYPE_RECORD) ? FIT_CONVERTED
                                                                                    : FIT_NONE;
    }
    if (type_is(given, IR_TYPE_RECORD))
        return FIT_NONE;
    return wanted->ir->kind == given->ir->kind ? FIT_SAME_KIND : FIT_CONVERTED;
}

static int score(const Function *method, Arguments args)
{
    if (method->ir->param_count != args.count + 1)
        return 0;
    int total = 1;
    for (size_t i = 0; i < args.count; i++) {
        Fit fit = fit_of(slot_type(method, i + 1), args.items[i]);
        if (fit == FIT_NONE)
            return 0;
        total += (int)fit;
    }
    return total;
}

// The one best method of a kind, or null.
static const Symbol *choose_method(const Type *type, IrMemberKind kind, Arguments args)
{
    const Symbol *best = NULL;
    int best_score = 0;
    const IrMember *member;
    for (size_t i = 0; (member = nth_member(type, kind, i)); i++) {
        const Symbol *method = type->unit->symbols[member->symbol];
        int points = method->body ? score(method->body, args) : 0;
        if (points >= best_score)
            best = points > best_score ? method : NULL;
        best_score = points > best_score ? points : best_score;
    }
    return best;
}

static Argument unwrapped(State *state, Argument arg)
{
    const Type *type = without_reference(arg.type);
    if (!type_named(type, "std::reference_wrapper"))
        return arg;
    return lvalue_of(state, load_word(state, arg.value), template_arg(type, 0));
}

// The value to pass for a parameter. `temporary` is set if it must be destroyed afterwards.
static Value bind(State *state, const Type *parameter, Argument arg, bool *temporary)
{
    const Type *wanted = without_reference(parameter);
    if (!type_named(wanted, "std::reference_wrapper"))
        arg = unwrapped(state, arg);
    const Type *given = without_reference(arg.type);
    int64_t offset = 0;
    if (wanted == parameter && !is_aggregate(wanted))
        return convert(state, scalar_of(state, arg), wanted);
    bool has_address = given != arg.type || is_aggregate(given);
    if (wanted != parameter && has_address &&
        (same_type(wanted, given) || type_derives_from(given, wanted, &offset)))
        return plus(arg.value, offset);
    Value copy = allocate(state, ATOM_UNSET, size_of(wanted));
    construct_from(state, copy, wanted, (Arguments){&arg, 1});
    *temporary = true;
    return copy;
}

// `self` is null for a function that is not a method.
static void plan_forwarded_call(State *state, const Symbol *callee, const Argument *self,
                                Arguments args, Result result)
{
    Argument bound[MAX_FORWARDED + 1];
    bool temporary[MAX_FORWARDED + 1] = {false};
    size_t count = 0;
    if (self)
        bound[count++] = *self;
    for (size_t i = 0; i < args.count && i < MAX_FORWARDED; i++, count++) {
        bool declared = callee->body && count < callee->body->ir->param_count;
        const Type *type =
            declared ? slot_type(callee->body, count) : without_reference(args.items[i].type);
        bound[count] = (Argument){bind(state, type, args.items[i], &temporary[count]), type};
    }
    plan_call(state, callee, (Arguments){bound, count}, result);
    while (count--)
        if (temporary[count])
            destroy(state, bound[count].value, without_reference(bound[count].type));
}

static void construct_unseen_task(State *state, const Task *task)
{
    erase_because(state, SILENCE_UNSEEN_CALL, NULL);
    store(state, task->a, size_of(task->type), UNKNOWN);
    call_unseen(state, task->args);
}

static void construct_library_task(State *state, const Task *task)
{
    library_construct(state, task->a, task->type, task->args);
}

static void construct_aggregate(State *state, Value address, const Type *type, Arguments args)
{
    plan_store(state, address, size_of(type), number(0));
    const IrMember *field;
    for (size_t i = 0; (field = nth_member(type, IR_MEMBER_FIELD, i)); i++)
        construct_from(state, plus(address, field->offset), member_type(type, field),
                       i < args.count ? (Arguments){&args.items[i], 1} : (Arguments){0});
}

void construct_from(State *state, Value address, const Type *type, Arguments args)
{
    int64_t offset = 0;
    if (!args.count) {
        if (!special_member(type, IR_MEMBER_CONSTRUCTOR))
            plan_store(state, address, size_of(type), number(0));
        construct_default(state, address, type);
    } else if (!is_aggregate(type)) {
        Argument arg = args.items[0];
        bool binds = type_is(type, IR_TYPE_REFERENCE);
        plan_store(state, address, size_of(type),
                   binds ? arg.value : convert(state, scalar_of(state, arg), type));
    } else if (args.count == 1 &&
               type_derives_from(without_reference(args.items[0].type), type, &offset)) {
        copy_object(state, address, plus(args.items[0].value, offset), type,
                    mode_of(args.items[0]));
    } else if (type_has(type, IR_TYPE_LIBRARY)) {
        plan(state, (Task){construct_library_task, .a = address, .type = type, .args = args});
    } else if (choose_method(type, IR_MEMBER_CONSTRUCTOR, args)) {
        plan_forwarded_call(state, choose_method(type, IR_MEMBER_CONSTRUCTOR, args),
                            &(Argument){address, type}, args, NO_RESULT);
    } else if (!special_member(type, IR_MEMBER_CONSTRUCTOR) && !type_has(type, IR_TYPE_OPAQUE) &&
               !nth_member(type, IR_MEMBER_BASE, 0) && type_is(type, IR_TYPE_RECORD)) {
        construct_aggregate(state, address, type, args);
    } else {
        plan(state, (Task){construct_unseen_task, .a = address, .type = type, .args = args});
    }
}

void assign_from(State *state, Value address, const Type *type, Argument arg)
{
    if (!is_aggregate(type)) {
        construct_from(state, address, type, (Arguments){&arg, 1});
    } else if (same_type(without_reference(arg.type), type)) {
        copy_object(state, address, arg.value, type, mode_of(arg) | IR_ASSIGNS);
    } else {
        Value converted = allocate(state, ATOM_UNSET, size_of(type));
        construct_from(state, converted, type, (Arguments){&arg, 1});
        copy_object(state, address, converted, type, IR_MOVES | IR_ASSIGNS);
        destroy(state, converted, type);
    }
}

void fill_elements(State *state, Value first, const Type *type, Value count, Argument value,
                   bool assigns)
{
    int64_t known = known_size(state, count);
    int64_t bytes = known_size(state, compute(state, IR_MUL, count, number(size_of(type)), NULL));
    bool zeros = !is_aggregate(type) && is_zero(scalar_of(state, value));
    if (zeros && bytes >= 0) {
        store(state, first, bytes, number(0));
    } else if (known < 0 || known > MAX_ELEMENTS) {
        havoc_range(state, first, bytes >= 0 ? bytes : TO_END);
        pass_to_library(state, (Arguments){&value, 1});
    } else {
        for (int64_t i = 0; i < known; i++) {
            if (assigns)
                assign_from(state, plus(first, i * size_of(type)), type, value);
            else
                construct_from(state, plus(first, i * size_of(type)), type, (Arguments){&value, 1});
        }
    }
}

Argument decay_copy(State *state, Argument arg)
{
    const Type *type = without_reference(arg.type);
    if (!type_is(type, IR_TYPE_RECORD))
        return (Argument){scalar_of(state, arg), type};
    Value copy = allocate(state, ATOM_UNSET, size_of(type));
    copy_object(state, copy, arg.value, type, mode_of(arg));
    return (Argument){copy, type};
}

// The object that a member function pointer is applied to.
static Argument receiver(State *state, Argument arg)
{
    const Type *type = without_reference(arg.type);
    bool is_wrapper = type_is(type, IR_TYPE_RECORD) && type_has(type, IR_TYPE_LIBRARY);
    return (Argument){is_wrapper ? load_word(state, arg.value) : scalar_of(state, arg), type};
}

static bool invoke_pointer(State *state, Value pointer, Arguments args, Result result)
{
    const Symbol *callee = value_function(state->analysis, pointer);
    if (!callee)
        return false;
    if (!(callee->ir->flags & IR_SYMBOL_METHOD) || !args.count) {
        plan_forwarded_call(state, callee, NULL, args, result);
        return true;
    }
    Argument self = receiver(state, args.items[0]);
    if (callee->ir->selector)
        callee = resolve_virtual(state, callee, &self.value);
    if (callee)
        plan_forwarded_call(state, callee, &self, arguments_from(args, 1), result);
    return callee != NULL;
}

static bool invoke(State *state, Argument callable, Arguments args, Result result)
{
    const Type *type = without_reference(callable.type);
    if (!type_is(type, IR_TYPE_RECORD))
        return invoke_pointer(state, scalar_of(state, callable), args, result);
    if (type_has(type, IR_TYPE_LIBRARY))
        return library_invoke(state, callable.value, type, args, result);
    const Symbol *method = choose_method(type, IR_MEMBER_CALL_OPERATOR, args);
    if (method)
        plan_forwarded_call(state, method, &(Argument){callable.value, type}, args, result);
    return method != NULL;
}

static void invoke_task(State *state, const Task *task)
{
    Argument callable = {task->a, task->type};
    if (invoke(state, callable, task->args, (Result){task->result, task->b}))
        return;
    erase_because(state, SILENCE_UNSEEN_CALL, NULL);
    havoc(state, task->a);
    state->callbacks_escaped = true;
    call_unseen(state, task->args);
    havoc_range(state, task->b, TO_END);
    set_result(state, task->result, UNKNOWN);
}

void plan_invoke(State *state, Argument callable, Arguments args, Result result)
{
    plan(state, (Task){invoke_task, callable.value, result.address, callable.type, .args = args,
                       .result = result.reg});
}

// The unit need not have such a type, so it is made up.
static const Type *derived_type(State *state, const IrType *shape, const Type *element)
{
    Worker *worker = state->analysis->worker;
    const uintptr_t key[] = {(uintptr_t)shape, (uintptr_t)element};
    void **known = map_pointer_slot(&worker->derived_types, key, sizeof key);
    if (!*known)
        *known = arena_copy(&worker->arena, &(Type){element->unit, shape, "", "", element},
                            sizeof(Type));
    return *known;
}

Argument lvalue_of(State *state, Value address, const Type *type)
{
    static const IrType REFERENCE = {.kind = IR_TYPE_REFERENCE, .size = WORD};
    return (Argument){address, derived_type(state, &REFERENCE, type)};
}

Argument pointer_argument(State *state, Value address, const Type *type)
{
    static const IrType POINTER = {.kind = IR_TYPE_POINTER, .size = WORD};
    return (Argument){address, derived_type(state, &POINTER, type)};
}
