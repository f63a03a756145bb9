// pair, optional, function, reference_wrapper, and the small functions of <utility>.
#include "engine/library/model.h"

bool split_pair(State *state, Argument pair, Argument parts[2])
{
    const Type *type = without_reference(pair.type);
    if (!type_named(type, "std::pair") || !nth_member(type, IR_MEMBER_FIELD, 1))
        return false;
    for (size_t i = 0; i < 2; i++) {
        const IrMember *field = nth_member(type, IR_MEMBER_FIELD, i);
        const Type *part = member_type(type, field);
        Value address = plus(pair.value, field->offset);
        if (type_is(part, IR_TYPE_REFERENCE))
            parts[i] = (Argument){load_word(state, address), part};
        else
            parts[i] = mode_of(pair) && is_aggregate(part) ? (Argument){address, part}
                                                           : lvalue_of(state, address, part);
    }
    return true;
}

static bool construct_pair(State *state, Value self, const Type *type, Arguments args)
{
    Argument parts[2];
    if (args.count == 1 && split_pair(state, args.items[0], parts))
        args = (Arguments){parts, 2};
    if (args.count != 2 || !nth_member(type, IR_MEMBER_FIELD, 1))
        return false;
    for (size_t i = 0; i < 2; i++) {
        const IrMember *field = nth_member(type, IR_MEMBER_FIELD, i);
        construct_from(state, plus(self, field->offset), member_type(type, field),
                       (Arguments){&args.items[i], 1});
    }
    return true;
}

const ClassModel PAIR = {"std::pair", .construct = construct_pair, .holds_inline = true};

// An optional is its value, then a byte that says whether there is one.

static Value flag_address(Value self, const Type *type)
{
    return plus(self, size_of(template_arg(type, 0)));
}

static Value has_value(State *state, Value self, const Type *type)
{
    return load(state, flag_address(self, type), 1, ANY_TRUTH);
}

static void engage(State *state, Value self, const Type *type, Arguments args)
{
    construct_from(state, self, template_arg(type, 0), args);
    plan_store(state, flag_address(self, type), 1, number(1));
}

static bool construct_optional(State *state, Value self, const Type *type, Arguments args)
{
    const Type *first = without_reference(args.items[0].type);
    if (type_named(first, "std::in_place_t"))
        engage(state, self, type, arguments_from(args, 1));
    else if (!name_is_among(first->name, "std::nullopt_t,std::optional"))
        engage(state, self, type, args);
    return !type_named(first, "std::optional");
}

static void copy_optional(State *state, Value to, Value from, const Type *type, CopyMode mode)
{
    const Type *held = template_arg(type, 0);
    Value engaged = has_value(state, from, type);
    store(state, flag_address(to, type), 1, engaged);
    if (!is_number(engaged)) {
        forget_range(state, from, size_of(held));
        store(state, to, size_of(held), UNKNOWN);
    } else if (engaged.number) {
        copy_object(state, to, from, held, mode);
    }
}

static void destroy_optional(State *state, Value self, const Type *type)
{
    Truth engaged = truth_of(state, has_value(state, self, type));
    store(state, flag_address(self, type), 1, number(0));
    if (engaged == TRUTH_TRUE)
        destroy(state, self, template_arg(type, 0));
    else if (engaged == TRUTH_UNKNOWN)
        expose_range(state, self, size_of(type));
}

static bool give_self(const LibraryCall *call)
{
    return give(call, call->self);
}

static bool give_engaged(const LibraryCall *call)
{
    return give(call, has_value(call->state, call->self, call->type));
}

static bool reset_optional(const LibraryCall *call)
{
    destroy_optional(call->state, call->self, call->type);
    if (strcmp(call->name, "emplace") == 0)
        engage(call->state, call->self, call->type, call->args);
    return give_self(call);
}

const ClassModel OPTIONAL = {"std::optional",
                             NULL,
                             construct_optional,
                             copy_optional,
                             destroy_optional,
                             .holds_inline = true,
                             .methods =
                                 (const NamedModel[]){{"operator*,operator->,value", give_self},
                                                      {"operator bool,has_value", give_engaged},
                                                      {"reset,emplace", reset_optional},
                                                      {0}}};

// A function's words are its own copy of the callable, and that one's type.

static const Type *callable_type(State *state, Value self)
{
    return value_type(state->analysis, load_word(state, nth_word(self, 1)));
}

static bool construct_function(State *state, Value self, const Type *type, Arguments args)
{
    (void)type;
    Argument copy = decay_copy(state, args.items[0]);
    store_word(state, self, copy.value);
    store_word(state, nth_word(self, 1), type_value(state->analysis, copy.type));
    return true;
}

static void copy_function(State *state, Value to, Value from, const Type *type, CopyMode mode)
{
    (void)mode;
    const Type *callable = callable_type(state, from);
    Argument source = callable ? lvalue_of(state, load_word(state, from), callable) : (Argument){0};
    if (callable && is_aggregate(callable))
        construct_function(state, to, type, (Arguments){&source, 1});
    else
        copy_bytes(state, to, from, size_of(type));
}

static void destroy_function(State *state, Value self, const Type *type)
{
    (void)type;
    const Type *callable = callable_type(state, self);
    if (callable)
        destroy(state, load_word(state, self), callable);
}

static bool invoke_function(State *state, Value self, const Type *type, Arguments args,
                            Result result)
{
    (void)type;
    const Type *callable = callable_type(state, self);
    if (callable)
        plan_invoke(state, (Argument){load_word(state, self), callable}, args, result);
    return callable != NULL;
}

static bool is_callable(const LibraryCall *call)
{
    return give(call,
                compute(call->state, IR_NE, load_word(call->state, call->self), number(0), NULL));
}

const ClassModel FUNCTION = {
    "std::function",    NULL,
    construct_function, copy_function,
    destroy_function,   invoke_function,
    .is_word = true,    .methods = (const NamedModel[]){{"operator bool", is_callable}, {0}}};

static bool construct_reference(State *state, Value self, const Type *type, Arguments args)
{
    (void)type;
    store_word(state, self, args.items[0].value);
    return true;
}

static bool invoke_reference(State *state, Value self, const Type *type, Arguments args,
                             Result result)
{
    plan_invoke(state, lvalue_of(state, load_word(state, self), template_arg(type, 0)), args,
                result);
    return true;
}

const ClassModel REFERENCE_WRAPPER = {
    "std::reference_wrapper", .construct = construct_reference, .invoke = invoke_reference,
    .methods = (const NamedModel[]){{"get,operator ~", give_first_word}, {0}}};

static bool pass_through(const LibraryCall *call)
{
    return call->args.count == 1 && give(call, argument(call, 0).value);
}

static bool swap(const LibraryCall *call)
{
    swap_objects(call->state, argument(call, 0).value, argument(call, 1).value,
                 argument_type(call, 0));
    return true;
}

static bool exchange(const LibraryCall *call)
{
    const Type *type = argument_type(call, 0);
    Value object = argument(call, 0).value;
    if (is_aggregate(type))
        copy_object(call->state, call->call->result.address, object, type, IR_MOVES);
    else
        give(call, load_typed(call->state, object, type));
    assign_from(call->state, object, type, argument(call, 1));
    return true;
}

static bool make_result(const LibraryCall *call)
{
    construct_from(call->state, call->call->result.address, call->call->result_type, call->args);
    return true;
}

static bool invoke(const LibraryCall *call)
{
    plan_invoke(call->state, argument(call, 0), arguments_from(call->args, 1), call->call->result);
    return true;
}

static bool choose_extreme(const LibraryCall *call)
{
    State *state = call->state;
    const Type *type = argument_type(call, 0);
    if (call->args.count != 2 || !type_is(type, IR_TYPE_INTEGER) ||
        !type_is(call->call->result_type, IR_TYPE_REFERENCE))
        return change_nothing(call);
    Value a = word_argument(call, 0), b = word_argument(call, 1);
    Value first_wins = compute(state, strcmp(call->name, "min") == 0 ? IR_LE : IR_GE, a, b, type);
    Truth truth = truth_of(state, first_wins);
    if (truth == TRUTH_UNKNOWN)
        set_result(split(state, first_wins), call->call->result.reg, argument(call, 1).value);
    return give(call, argument(call, truth == TRUTH_FALSE).value);
}

const NamedModel UTILITY_FUNCTIONS[] = {
    {"move,forward,addressof,__addressof,as_const,move_if_noexcept,ref,cref", pass_through},
    {"swap", swap},
    {"exchange", exchange},
    {"make_pair,make_optional", make_result},
    {"invoke", invoke},
    {"min,max", choose_extreme},
    {0},
};
