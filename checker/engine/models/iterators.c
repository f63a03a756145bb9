// Iterators, and the operators of everything that stands for a pointer.
#include "engine/models/model.h"

const Type *iterated_type(const Type *type)
{
    if (type_is(type, IR_TYPE_POINTER) || type_is(type, IR_TYPE_ARRAY))
        return type->element;
    if (class_model_of(type) != &ITERATOR && class_model_of(type) != &DEVICE_PTR)
        return NULL;
    const Type *first = template_arg(type, 0);
    return name_is_among(type->name, "__gnu_cxx::__normal_iterator,std::__wrap_iter")
               ? first->element
               : first;
}

static Value stepped(State *state, Value pointer, const Type *type, Value count, bool backwards)
{
    const Type *element = iterated_type(type);
    return element
               ? advance(state, pointer, count, backwards ? -size_of(element) : size_of(element))
               : UNKNOWN;
}

bool construct_from_word(State *state, Value self, const Type *type, Arguments args)
{
    (void)type;
    Value word = word_of(state, args.items[0]);
    store_word(state, self, word);
    return word.base != ATOM_UNKNOWN;
}

bool step_in_place(const LibraryCall *call)
{
    State *state = call->state;
    bool by_one = name_is_among(call->name, "operator++,operator--");
    Value old = load_word(state, call->self);
    store_word(state, call->self,
               stepped(state, old, call->type, by_one ? number(1) : word_argument(call, 0),
                       strchr(call->name, '-')));
    return give(call, by_one && call->args.count ? old : call->self);
}

static bool give_distance(const LibraryCall *call, Value from, Value to, const Type *type)
{
    const Type *element = iterated_type(type);
    Value bytes = compute(call->state, IR_SUB, to, from, NULL);
    return element &&
           give(call, compute(call->state, IR_DIV, bytes, number(size_of(element)), NULL));
}

static bool add_or_subtract(const LibraryCall *call, Argument left, Argument right)
{
    State *state = call->state;
    const Type *type = without_reference(left.type);
    if (!iterated_type(type))
        return false;
    if (iterated_type(without_reference(right.type)))
        return give_distance(call, word_of(state, right), word_of(state, left), type);
    return give(call, stepped(state, word_of(state, left), type, word_of(state, right),
                              strchr(call->name, '-')));
}

bool step_copy(const LibraryCall *call)
{
    return add_or_subtract(call, (Argument){call->self, call->type}, argument(call, 0));
}

static bool arithmetic(const LibraryCall *call)
{
    return add_or_subtract(call, argument(call, 0), argument(call, 1));
}

static bool compare_words(const LibraryCall *call, Argument left, Argument right)
{
    static const char *const NAMES[] = {"operator==", "operator!=", "operator<",
                                        "operator<=", "operator>",  "operator>="};
    size_t index = 0;
    while (strcmp(call->name, NAMES[index]) != 0)
        index++;
    State *state = call->state;
    return give(call, compute(state, (IrOperator)(IR_EQ + index), word_of(state, left),
                              word_of(state, right), NULL));
}

static bool compare(const LibraryCall *call)
{
    return compare_words(call, argument(call, 0), argument(call, 1));
}

static bool compare_self(const LibraryCall *call)
{
    return compare_words(call, (Argument){call->self, call->type}, argument(call, 0));
}

const ClassModel ITERATOR = {
    "__gnu_cxx::__normal_iterator,std::__wrap_iter,std::_Rb_tree_iterator,std::_Rb_tree_const_"
    "iterator,"
    "std::_List_iterator,std::_List_const_iterator,std::_Deque_iterator,std::__detail::_Node_"
    "iterator~,"
    "std::__detail::_Node_const_iterator",
    .construct = construct_from_word, .is_word = true,
    .methods = (const NamedModel[]){{"operator*,operator->", give_first_word},
                                    {"operator++,operator--,operator+=,operator-=", step_in_place},
                                    {"operator+,operator-,operator[]", step_copy},
                                    {"operator==,operator!=", compare_self},
                                    {0}}};

// std::begin and its kin, and the calls that a range-based for makes.
static bool access_range(const LibraryCall *call)
{
    const char *name = strncmp(call->name, "__range_", strlen("__range_")) == 0
                           ? call->name + strlen("__range_")
                           : call->name;
    const Type *type = argument_type(call, 0);
    if (!type_is(type, IR_TYPE_ARRAY))
        return call_method(call, name, argument(call, 0));
    if (strcmp(name, "size") == 0)
        return size_of(type->element) > 0 &&
               give(call, number(size_of(type) / size_of(type->element)));
    return give(call, plus(argument(call, 0).value, strstr(name, "end") ? size_of(type) : 0));
}

static bool neighbour(const LibraryCall *call)
{
    Value count = call->args.count > 1 ? word_argument(call, 1) : number(1);
    return iterated_type(argument_type(call, 0)) &&
           give(call, stepped(call->state, word_argument(call, 0), argument_type(call, 0), count,
                              call->name[0] == 'p'));
}

static bool distance(const LibraryCall *call)
{
    return give_distance(call, word_argument(call, 0), word_argument(call, 1),
                         argument_type(call, 0));
}

const NamedModel ITERATOR_FUNCTIONS[] = {
    {"operator==,operator!=,operator<,operator<=,operator>,operator>=", compare},
    {"operator+,operator-", arithmetic},
    {"__range_begin,__range_end,begin,end,cbegin,cend,data,size", access_range},
    {"next,prev", neighbour},
    {"distance", distance},
    {0},
};
