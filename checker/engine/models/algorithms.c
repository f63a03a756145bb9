// Algorithms, for the memory that they touch and the functions that they call.
#include "engine/cuda/api.h"
#include "engine/models/model.h"

typedef struct Stretch {
    Value first, count, bytes;
    const Type *element; // null if the iterator has no model
} Stretch;

static Stretch counted(const LibraryCall *call, size_t iterator, Value count)
{
    const Type *element = iterated_type(argument_type(call, iterator));
    if (!element || size_of(element) <= 0)
        return (Stretch){0};
    return (Stretch){word_argument(call, iterator), count,
                     compute(call->state, IR_MUL, count, number(size_of(element)), NULL), element};
}

// The range that the first two arguments give, as two iterators or as one and a count.
static Stretch leading_range(const LibraryCall *call)
{
    Stretch one = counted(call, 0, number(1));
    if (!one.element || type_is(argument_type(call, 1), IR_TYPE_INTEGER))
        return counted(call, 0, word_argument(call, 1));
    Value bytes = compute(call->state, IR_SUB, word_argument(call, 1), one.first, NULL);
    return (Stretch){one.first, compute(call->state, IR_DIV, bytes, one.bytes, NULL), bytes,
                     one.element};
}

static void touch(const LibraryCall *call, size_t iterator, Stretch range, unsigned access)
{
    if (range.element)
        host_access(call->state, range.first, range.bytes, access,
                    argument_text(call->state, call->call, iterator));
}

static bool give_end(const LibraryCall *call, Stretch range)
{
    return give(call, advance(call->state, range.first, range.count, size_of(range.element)));
}

static bool fill(const LibraryCall *call)
{
    Stretch range = leading_range(call);
    if (!range.element)
        return false;
    touch(call, 0, range, ACCESS_WRITE);
    fill_elements(call->state, range.first, range.element, range.count, argument(call, 2), true);
    return give_end(call, range);
}

static bool copy(const LibraryCall *call)
{
    Stretch from = leading_range(call), to = counted(call, 2, from.element ? from.count : UNKNOWN);
    touch(call, 0, from, ACCESS_READ);
    touch(call, 2, to, ACCESS_WRITE);
    if (!from.element || !to.element || !same_type(from.element, to.element))
        return false;
    copy_elements(call->state, to.first, from.first, to.element, from.count, IR_ASSIGNS);
    return give_end(call, to);
}

static bool for_each(const LibraryCall *call)
{
    Stretch range = leading_range(call);
    int64_t count = range.element ? known_size(call->state, range.count) : SIZE_UNKNOWN;
    if (count < 0 || count > MAX_ELEMENTS)
        return false;
    change_nothing(call);
    for (int64_t i = 0; i < count; i++) {
        Argument element =
            lvalue_of(call->state, plus(range.first, i * size_of(range.element)), range.element);
        plan_invoke(call->state, argument(call, 2), (Arguments){&element, 1}, NO_RESULT);
    }
    return true;
}

static bool find(const LibraryCall *call)
{
    Stretch range = leading_range(call);
    touch(call, 0, range, ACCESS_READ);
    int64_t count = range.element && !is_aggregate(range.element)
                        ? known_size(call->state, range.count)
                        : SIZE_UNKNOWN;
    for (int64_t i = 0; i < count && count <= MAX_ELEMENTS; i++) {
        Value element = plus(range.first, i * size_of(range.element));
        Value value = load_typed(call->state, element, range.element);
        Truth equal =
            truth_of(call->state, compute(call->state, IR_EQ, value, word_argument(call, 2), NULL));
        if (equal != TRUTH_FALSE)
            return equal == TRUTH_TRUE && give(call, element);
    }
    return count >= 0 && count <= MAX_ELEMENTS && give_end(call, range);
}

typedef enum Search { SEARCH_FIND, SEARCH_ANY, SEARCH_ALL, SEARCH_NONE } Search;

// A search's task holds the element being asked about, the end, the element's type, and the
// predicate followed by the result's address.
static void test_element_task(State *state, const Task *task);

static void finish_search(State *state, const Task *task, Value stopped_at)
{
    Value found = compute(state, IR_NE, stopped_at, task->b, NULL);
    Value result = task->number == SEARCH_ANY ? found : compute_unary(state, IR_NOT, found, NULL);
    if (task->number == SEARCH_FIND && !task->result)
        store_word(state, task->args.items[1].value, stopped_at);
    else
        set_result(state, task->result, task->number == SEARCH_FIND ? stopped_at : result);
}

static void ask_about(State *state, Task task)
{
    if (same_value(task.a, task.b)) {
        finish_search(state, &task, task.b);
        return;
    }
    Argument element = lvalue_of(state, task.a, task.type);
    plan_invoke(state, task.args.items[0], (Arguments){&element, 1}, NO_RESULT);
    plan(state, task);
}

static void test_element_task(State *state, const Task *task)
{
    Truth answer = truth_of(state, top(state)->returned);
    Task next = *task;
    next.a = plus(task->a, size_of(task->type));
    if (answer == TRUTH_UNKNOWN) {
        // The predicate may yet be asked about the rest.
        pass_to_library(state, (Arguments){task->args.items, 1});
        finish_search(state, task, (Value){task->a.base, ATOM_UNKNOWN, 0});
    } else if ((answer == TRUTH_TRUE) != (task->number == SEARCH_ALL)) {
        finish_search(state, task, task->a);
    } else {
        ask_about(state, next);
    }
}

static bool search(const LibraryCall *call)
{
    static const char *const NAMES[] = {"find_if", "any_of", "all_of", "none_of"};
    Stretch range = leading_range(call);
    touch(call, 0, range, ACCESS_READ);
    int64_t count = range.element ? known_size(call->state, range.count) : SIZE_UNKNOWN;
    if (count < 0 || count > MAX_ELEMENTS || !has_atom(range.first))
        return false;
    Search kind = SEARCH_FIND;
    while (strcmp(call->name, NAMES[kind]) != 0)
        kind++;
    Argument args[] = {argument(call, 2), {call->call->result.address, range.element}};
    ask_about(call->state, (Task){test_element_task, range.first,
                                  plus(range.first, count * size_of(range.element)), range.element,
                                  .args = {args, COUNT_OF(args)}, .number = kind,
                                  .result = call->call->result.reg});
    return true;
}

// These leave the rest of their effects to the treatment that unmodelled calls get.

static bool read_range(const LibraryCall *call)
{
    touch(call, 0, leading_range(call), ACCESS_READ);
    return false;
}

static bool write_range(const LibraryCall *call)
{
    touch(call, 0, leading_range(call), ACCESS_WRITE);
    return false;
}

static bool read_two_ranges(const LibraryCall *call)
{
    Stretch first = leading_range(call);
    touch(call, 2, counted(call, 2, first.element ? first.count : UNKNOWN), ACCESS_READ);
    return read_range(call);
}

static bool transform(const LibraryCall *call)
{
    Stretch from = leading_range(call);
    size_t output = call->args.count - 2;
    touch(call, output, counted(call, output, from.element ? from.count : UNKNOWN), ACCESS_WRITE);
    return read_range(call);
}

const NamedModel ALGORITHMS[] = {
    {"fill,fill_n", fill},
    {"copy,copy_n", copy},
    {"for_each", for_each},
    {"find", find},
    {"find_if,any_of,all_of,none_of", search},
    {"accumulate,reduce,count,count_if,min_element,max_element,"
     "minmax_element,is_sorted",
     read_range},
    {"iota,generate,generate_n,sort,stable_sort,reverse,shuffle", write_range},
    {"equal,mismatch,inner_product", read_two_ranges},
    {"transform", transform},
    {0},
};
