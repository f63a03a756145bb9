// std::string, as far as names and keys need it. Its word is its text.
#include "engine/models/model.h"

#include <inttypes.h>

enum { MAX_TEXT = 256 };

static bool is_string(const Type *type)
{
    return class_model_of(type) == &STRING;
}

Value string_of(State *state, Argument arg)
{
    if (!is_string(without_reference(arg.type))) {
        Value pointer = scalar_of(state, arg);
        const char *literal = value_string(state->analysis, pointer);
        return literal ? string_value(state->analysis, literal) : UNKNOWN;
    }
    Value text = load_word(state, arg.value);
    return is_zero(text) ? string_value(state->analysis, "") : text;
}

static Value own_text(const LibraryCall *call)
{
    return string_of(call->state, (Argument){call->self, call->type});
}

static bool construct_string(State *state, Value self, const Type *type, Arguments args)
{
    (void)type;
    store_word(state, self, args.count == 1 ? string_of(state, args.items[0]) : UNKNOWN);
    return true;
}

static Value concatenation(State *state, Value left, Value right)
{
    const char *a = value_string(state->analysis, left), *b = value_string(state->analysis, right);
    if (!a || !b || strlen(a) + strlen(b) > MAX_TEXT)
        return UNKNOWN;
    char *joined = xformat("%s%s", a, b);
    Value text = string_value(state->analysis, joined);
    free(joined);
    return text;
}

static bool append(const LibraryCall *call)
{
    Value more = call->args.count == 1 ? string_of(call->state, argument(call, 0)) : UNKNOWN;
    store_word(call->state, call->self, concatenation(call->state, own_text(call), more));
    return give(call, call->self);
}

static bool give_text(const LibraryCall *call)
{
    return give(call, own_text(call));
}

static bool give_length(const LibraryCall *call)
{
    const char *text = value_string(call->state->analysis, own_text(call));
    if (!text)
        return change_nothing(call);
    return give(call, number(strcmp(call->name, "empty") == 0 ? !*text : (int64_t)strlen(text)));
}

const ClassModel STRING = {"std::basic_string,std::basic_string_view",
                           .construct = construct_string,
                           .methods = (const NamedModel[]){{"c_str", give_text},
                                                           {"size,length,empty", give_length},
                                                           {"operator+=,append", append},
                                                           {0}}};

static bool involves_string(const LibraryCall *call)
{
    return is_string(argument_type(call, 0)) || is_string(argument_type(call, 1));
}

static bool compare(const LibraryCall *call)
{
    State *state = call->state;
    return involves_string(call) &&
           give(call, compute(state, strchr(call->name, '!') ? IR_NE : IR_EQ,
                              string_of(state, argument(call, 0)),
                              string_of(state, argument(call, 1)), NULL));
}

static bool concatenate(const LibraryCall *call)
{
    State *state = call->state;
    return involves_string(call) &&
           give(call, concatenation(state, string_of(state, argument(call, 0)),
                                    string_of(state, argument(call, 1))));
}

static bool to_string(const LibraryCall *call)
{
    Value value = word_argument(call, 0);
    escape(call->state, value);
    if (!is_number(value))
        return give(call, UNKNOWN);
    char *digits = xformat("%" PRId64, value.number);
    give(call, string_value(call->state->analysis, digits));
    free(digits);
    return true;
}

const NamedModel STRING_FUNCTIONS[] = {
    {"operator==,operator!=", compare}, {"operator+", concatenate}, {"to_string", to_string}, {0}};
