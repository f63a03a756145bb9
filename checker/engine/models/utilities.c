// std::optional, and the small functions of <utility>.
#include "engine/models/model.h"
#include "engine/triage/guesses.h"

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
        havoc_range(state, from, size_of(held));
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
        havoc_pointees(state, self, size_of(type));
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

// The frontend gives each type's type_info one address.
static bool compare_types(const LibraryCall *call)
{
    IrOperator operation = strchr(call->name, '!') ? IR_NE : IR_EQ;
    return give(call, compute(call->state, operation, call->self, argument(call, 0).value, NULL));
}

const ClassModel TYPE_INFO = {"std::type_info", .methods = (const NamedModel[]){
                                                    {"operator==,operator!=", compare_types}, {0}}};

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

bool make_result(const LibraryCall *call)
{
    construct_from(call->state, call->call->result.address, call->call->result_type, call->args);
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

// The test in a dynamic_cast: whether the first pointer's object has the second's type.
static bool is_instance(const LibraryCall *call)
{
    Value mark = mark_at(call->state, argument(call, 0).value);
    const Type *type = value_type(call->state->analysis, mark);
    if (!type || type_has(type, IR_TYPE_OPAQUE))
        return change_nothing(call);
    return give(call, number(type_derives_from(type, argument_type(call, 1)->element, NULL)));
}

const NamedModel UTILITY_FUNCTIONS[] = {
    {"__is_instance", is_instance},
    {"move,forward,addressof,__addressof,as_const,move_if_noexcept,ref,cref", pass_through},
    {"swap", swap},
    {"exchange", exchange},
    {"make_optional", make_result},

    {"min,max", choose_extreme},
    {0},
};
