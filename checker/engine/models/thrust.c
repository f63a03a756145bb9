// thrust's device_vector and device_ptr. The vector's storage is real device memory.
#include "engine/cuda/api.h"
#include "engine/models/elements.h"

static void allocate_storage(State *state, Value self, const Type *type, Value count)
{
    Value bytes = compute(state, IR_MUL, count, number(size_of(template_arg(type, 0))), NULL);
    call_api_named(state, "cudaMalloc", (Value[]){self, bytes}, 2, type);
    store_word(state, nth_word(self, ELEMENTS_COUNT), count);
}

static bool uses_device_memory(const Type *type)
{
    return name_is_among(template_arg(type, 1)->name,
                         "thrust::device_allocator,thrust::device_malloc_allocator,");
}

static bool construct_vector(State *state, Value self, const Type *type, Arguments args)
{
    const Type *first = without_reference(args.items[0].type);
    Value count = fresh_symbol(state->analysis, ANY_COUNT);
    if (type_is(first, IR_TYPE_INTEGER))
        count = scalar_of(state, args.items[0]);
    else if (class_model_of(first) == &SEQUENCE || class_model_of(first) == &DEVICE_VECTOR)
        count = element_count(state, args.items[0].value);
    allocate_storage(state, self, type, count);
    return true;
}

static void copy_vector(State *state, Value to, Value from, const Type *type, CopyMode mode)
{
    (void)mode;
    allocate_storage(state, to, type, element_count(state, from));
}

static void destroy_vector(State *state, Value self, const Type *type)
{
    Value storage = load_word(state, self);
    if (is_atom(state->analysis, storage, ATOM_RESOURCE))
        call_api_named(state, "cudaFree", &storage, 1, type);
}

// Storage is only ever made to measure here, so growing replaces it.
static bool resize(const LibraryCall *call)
{
    State *state = call->state;
    Value old = element_count(state, call->self), count = word_argument(call, 0);
    if (!is_zero(old) && truth_of(state, compute(state, IR_GT, count, old, NULL)) != TRUTH_TRUE)
        return false;
    destroy_vector(state, call->self, call->type);
    allocate_storage(state, call->self, call->type, count);
    return true;
}

// Assigning reuses the storage where it fits, which is not followed.
static bool assign(const LibraryCall *call)
{
    if (is_zero(load_word(call->state, call->self)))
        return false;
    havoc_range(call->state, call->self, size_of(call->type));
    if (mode_of(argument(call, 0)))
        havoc_range(call->state, argument(call, 0).value, size_of(argument_type(call, 0)));
    return give(call, call->self);
}

static bool subscript(const LibraryCall *call)
{
    return give(call, advance(call->state, load_word(call->state, call->self),
                              word_argument(call, 0), size_of(template_arg(call->type, 0))));
}

const ClassModel DEVICE_VECTOR = {
    "thrust::device_vector",
    uses_device_memory,
    construct_vector,
    copy_vector,
    destroy_vector,
    .methods = (const NamedModel[]){{"data", give_first_word},
                                    {"size", give_size},
                                    {"empty", give_emptiness},
                                    {"resize", resize},
                                    {"operator=", assign},
                                    {"operator[]", subscript},
                                    {"begin,end,cbegin,cend,front,back", change_nothing},
                                    {0}}};

const ClassModel DEVICE_PTR = {
    "thrust::device_ptr,thrust::pointer", .construct = construct_from_word, .is_word = true,
    .methods = (const NamedModel[]){{"get,operator*", give_first_word},
                                    {"operator++,operator--,operator+=,operator-=", step_in_place},
                                    {"operator+,operator-", step_copy},
                                    {"operator[]", subscript},
                                    {0}}};

const ClassModel DEVICE_REFERENCE = {
    "thrust::device_reference",
    .methods = (const NamedModel[]){{"operator&", give_first_word}, {"~", change_nothing}, {0}}};

static bool cast_pointer(const LibraryCall *call)
{
    return give(call, word_argument(call, 0));
}

const NamedModel THRUST_FUNCTIONS[] = {{"raw_pointer_cast,device_pointer_cast", cast_pointer}, {0}};

bool thrust_may_wait(const char *name)
{
    return !name_is_among(name,
                          "raw_pointer_cast,device_pointer_cast,device_ptr,pointer,get,data,size,"
                          "empty,begin,end,cbegin,cend,operator[],operator&,operator+,operator-");
}
