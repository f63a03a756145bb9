// Maps and sets, as lists of entries. They are put in the order of their keys only when that shows.
#include "engine/models/elements.h"

typedef struct Layout {
    const Type *key, *value; // no value in a set
    int64_t value_offset, stride;
} Layout;

static int64_t round_up(int64_t size)
{
    return (size + WORD - 1) / WORD * WORD;
}

static Layout layout_of(const Type *type)
{
    const Type *key = template_arg(type, 0), *value = template_arg(type, 1);
    if (strstr(type->name, "set"))
        return (Layout){key, NULL, 0, size_of(key)};
    const Type *pair = template_arg(template_arg(type, strstr(type->name, "unordered") ? 4 : 3), 0);
    const IrMember *second = nth_member(pair, IR_MEMBER_FIELD, 1);
    if (second)
        return (Layout){key, value, second->offset, size_of(pair)};
    // The pair was never instantiated, so no code can depend on its layout.
    return (Layout){key, value, round_up(size_of(key)),
                    round_up(size_of(key)) + round_up(size_of(value))};
}

static bool has_layout(const Type *type)
{
    return size_of(template_arg(type, 0)) > 0;
}

static Truth keys_equal(State *state, Value stored, const Type *type, Argument key)
{
    Argument own = lvalue_of(state, stored, type);
    if (class_model_of(type) == &STRING)
        return truth_of(state,
                        compute(state, IR_EQ, string_of(state, own), string_of(state, key), NULL));
    if (!nth_member(type, IR_MEMBER_FIELD, 0))
        return truth_of(state,
                        compute(state, IR_EQ, word_of(state, own), word_of(state, key), NULL));
    if (!same_type(without_reference(key.type), type))
        return TRUTH_UNKNOWN;
    Truth all = TRUTH_TRUE;
    const IrMember *field;
    for (size_t i = 0; (field = nth_member(type, IR_MEMBER_FIELD, i)); i++) {
        const Type *part = member_type(type, field);
        Truth equal = keys_equal(state, plus(stored, field->offset), part,
                                 lvalue_of(state, plus(key.value, field->offset), part));
        // The program's own key may have fields that its comparison ignores.
        if (equal == TRUTH_FALSE && type_has(type, IR_TYPE_LIBRARY))
            return TRUTH_FALSE;
        all = equal == TRUTH_TRUE ? all : TRUTH_UNKNOWN;
    }
    return all;
}

static bool has_own_comparison(const Type *type)
{
    size_t index = (layout_of(type).value ? 2 : 1) + (strstr(type->name, "unordered") ? 1 : 0);
    return !type_has(template_arg(type, index), IR_TYPE_LIBRARY);
}

// `entry` is the one found, or else the end.
static Truth find_entry(const LibraryCall *call, Argument key, Value *entry)
{
    State *state = call->state;
    Layout layout = layout_of(call->type);
    int64_t count = known_size(state, element_count(state, call->self));
    Truth found = count < 0 || count > MAX_ELEMENTS ? TRUTH_UNKNOWN : TRUTH_FALSE;
    *entry = first_element(state, call->self);
    for (int64_t i = 0; i < count && count <= MAX_ELEMENTS;
         i++, *entry = plus(*entry, layout.stride)) {
        Truth equal = keys_equal(state, *entry, layout.key, key);
        if (equal == TRUTH_TRUE)
            return TRUTH_TRUE;
        found = equal == TRUTH_UNKNOWN || has_own_comparison(call->type) ? TRUTH_UNKNOWN : found;
    }
    return found;
}

static void add_entry(State *state, Value self, Layout layout, Argument key, Arguments value)
{
    Value entry = append_element(state, self, layout.stride);
    construct_from(state, entry, layout.key, (Arguments){&key, 1});
    if (layout.value)
        construct_from(state, plus(entry, layout.value_offset), layout.value, value);
}

static void destroy_entry(State *state, Value entry, Layout layout)
{
    if (layout.value)
        destroy(state, plus(entry, layout.value_offset), layout.value);
    destroy(state, entry, layout.key);
}

static void destroy_entries(State *state, Value self, const Type *type)
{
    Layout layout = layout_of(type);
    Value first = load_word(state, self);
    int64_t count = known_size(state, element_count(state, self));
    abandon_elements(state, self);
    if (count < 0 || count > MAX_ELEMENTS)
        havoc(state, first);
    for (int64_t i = 0; i < count && count <= MAX_ELEMENTS; i++)
        destroy_entry(state, plus(first, i * layout.stride), layout);
}

static void copy_entries(State *state, Value to, Value from, const Type *type, CopyMode mode)
{
    (void)mode;
    Layout layout = layout_of(type);
    int64_t count = known_size(state, element_count(state, from));
    if (count < 0 || count > MAX_ELEMENTS) {
        havoc_pointees(state, from, WORD);
        store(state, to, size_of(type), UNKNOWN);
        return;
    }
    for (int64_t i = 0; i < count; i++) {
        Value entry = plus(first_element(state, from), i * layout.stride);
        Argument value = lvalue_of(state, plus(entry, layout.value_offset),
                                   layout.value ? layout.value : layout.key);
        add_entry(state, to, layout, lvalue_of(state, entry, layout.key), (Arguments){&value, 1});
    }
}

static bool allows_repeats(const Type *type)
{
    return strstr(type->name, "multi");
}

static Argument key_at(State *state, Value first, Layout layout, int64_t index)
{
    return lvalue_of(state, plus(first, index * layout.stride), layout.key);
}

static bool repeats_a_key(State *state, Value list, Layout layout)
{
    Value first = first_element(state, list);
    int64_t count = known_size(state, element_count(state, list));
    for (int64_t i = 0; i < count && count <= MAX_ELEMENTS; i++)
        for (int64_t j = 0; j < i; j++)
            if (keys_equal(state, plus(first, j * layout.stride), layout.key,
                           key_at(state, first, layout, i)) != TRUTH_FALSE)
                return true;
    return false;
}

static bool construct_entries(State *state, Value self, const Type *type, Arguments args)
{
    const Type *list = without_reference(args.items[0].type);
    if (!type_named(list, "std::initializer_list") ||
        size_of(template_arg(list, 0)) != layout_of(type).stride)
        return false;
    if (!allows_repeats(type) && repeats_a_key(state, args.items[0].value, layout_of(type)))
        return false;
    copy_entries(state, self, args.items[0].value, type, 0);
    return true;
}

static bool find(const LibraryCall *call)
{
    Value entry;
    return find_entry(call, argument(call, 0), &entry) != TRUTH_UNKNOWN && give(call, entry);
}

// Negative if `a` comes first. False if that is not known.
static bool compare_keys(State *state, Argument a, Argument b, int *order)
{
    const char *x = value_string(state->analysis, string_of(state, a)),
               *y = value_string(state->analysis, string_of(state, b));
    Value m = word_of(state, a), n = word_of(state, b);
    if (class_model_of(without_reference(a.type)) == &STRING) {
        *order = x && y ? strcmp(x, y) : 0;
        return x && y;
    }
    *order = (m.number > n.number) - (m.number < n.number);
    return is_number(m) && is_number(n);
}

static bool find_order(const LibraryCall *call, Value first, int64_t count, int64_t *indexes)
{
    Layout layout = layout_of(call->type);
    if (!type_named(template_arg(call->type, layout.value ? 2 : 1), "std::less"))
        return false;
    for (int64_t i = 0, at; i < count; indexes[at] = i++) {
        for (at = i; at > 0; at--) {
            int order;
            if (!compare_keys(call->state, key_at(call->state, first, layout, indexes[at - 1]),
                              key_at(call->state, first, layout, i), &order))
                return false;
            if (order <= 0)
                break;
            indexes[at] = indexes[at - 1];
        }
    }
    return true;
}

// False if the order is not known.
static bool sort_entries(const LibraryCall *call)
{
    State *state = call->state;
    int64_t stride = layout_of(call->type).stride, indexes[MAX_ELEMENTS];
    int64_t count = known_size(state, element_count(state, call->self)), in_place = 0;
    Value first = first_element(state, call->self);
    if (count < 0 || count > MAX_ELEMENTS ||
        (count > 1 && !find_order(call, first, count, indexes)))
        return false;
    while (count > 1 && in_place < count && indexes[in_place] == in_place)
        in_place++;
    if (count < 2 || in_place == count)
        return true;
    // References into the old block then find nothing, rather than another entry.
    Value sorted = allocate(state, ATOM_UNSET, SIZE_UNKNOWN);
    for (int64_t i = 0; i < count; i++)
        copy_bytes(state, plus(sorted, i * stride), plus(first, indexes[i] * stride), stride);
    store(state, first, count * stride, UNKNOWN);
    store_word(state, call->self, sorted);
    return true;
}

static bool begin(const LibraryCall *call)
{
    // No program can count on the order of hashes or of addresses.
    bool any_order = strstr(call->type->name, "unordered") ||
                     type_is(layout_of(call->type).key, IR_TYPE_POINTER);
    if (!any_order && !sort_entries(call) && is_number(element_count(call->state, call->self)))
        havoc_range(call->state, call->self, size_of(call->type));
    return give_begin(call);
}

// The first entry whose key is not less than, or else is greater than, the one given.
static bool find_bound(const LibraryCall *call, bool above, Value *entry)
{
    State *state = call->state;
    Layout layout = layout_of(call->type);
    if (!sort_entries(call))
        return false;
    *entry = first_element(state, call->self);
    for (int64_t left = element_count(state, call->self).number; left > 0; left--) {
        int order;
        if (!compare_keys(state, lvalue_of(state, *entry, layout.key), argument(call, 0), &order))
            return false;
        if (order > 0 || (order == 0 && !above))
            break;
        *entry = plus(*entry, layout.stride);
    }
    return true;
}

static bool give_bound(const LibraryCall *call)
{
    Value entry;
    return find_bound(call, call->name[0] == 'u', &entry) && give(call, entry);
}

static bool equal_range(const LibraryCall *call)
{
    Value first, last;
    if (!find_bound(call, false, &first) || !find_bound(call, true, &last))
        return false;
    store_word(call->state, nth_word(call->call->result.address, 1), last);
    return give(call, first);
}

static bool contains(const LibraryCall *call)
{
    Value entry;
    Truth found = find_entry(call, argument(call, 0), &entry);
    bool counts_repeats = found == TRUTH_TRUE && allows_repeats(call->type);
    return found == TRUTH_UNKNOWN || counts_repeats ? change_nothing(call)
                                                    : give(call, number(found == TRUTH_TRUE));
}

static bool subscript(const LibraryCall *call)
{
    Layout layout = layout_of(call->type);
    Value entry;
    Truth found = find_entry(call, argument(call, 0), &entry);
    if (found == TRUTH_UNKNOWN || (found == TRUTH_FALSE && call->name[0] == 'a'))
        return false;
    if (found == TRUTH_FALSE)
        add_entry(call->state, call->self, layout, argument(call, 0), (Arguments){0});
    return give(call, plus(entry, layout.value_offset));
}

static bool insert(const LibraryCall *call)
{
    State *state = call->state;
    Layout layout = layout_of(call->type);
    Argument parts[2] = {argument(call, 0), argument(call, 1)};
    Arguments value = arguments_from(call->args, 1);
    bool repeats = allows_repeats(call->type);
    if (class_model_of(argument_type(call, 0)) == &ITERATOR ||
        !is_aggregate(call->call->result_type) ||
        type_named(argument_type(call, 0), "std::piecewise_construct_t"))
        return false;
    if (layout.value && call->args.count == 1 && strcmp(call->name, "try_emplace") != 0) {
        if (!split_pair(state, argument(call, 0), parts))
            return false;
        value = (Arguments){&parts[1], 1};
    }
    Value entry = elements_end(state, call->self, layout.stride);
    Truth found = repeats ? TRUTH_FALSE : find_entry(call, parts[0], &entry);
    if (found == TRUTH_UNKNOWN)
        return false;
    if (found == TRUTH_FALSE)
        add_entry(state, call->self, layout, parts[0], value);
    else if (strcmp(call->name, "insert_or_assign") == 0 && value.count)
        assign_from(state, plus(entry, layout.value_offset), layout.value, value.items[0]);
    if (!repeats)
        store(state, nth_word(call->call->result.address, 1), 1, number(found == TRUTH_FALSE));
    return give(call, entry);
}

static bool erase(const LibraryCall *call)
{
    State *state = call->state;
    Layout layout = layout_of(call->type);
    bool by_key = class_model_of(argument_type(call, 0)) != &ITERATOR;
    Value entry = by_key ? UNKNOWN : word_argument(call, 0), next;
    Truth found = by_key ? find_entry(call, argument(call, 0), &entry) : TRUTH_TRUE;
    if (found == TRUTH_FALSE)
        return give_zero(call);
    if (found == TRUTH_UNKNOWN || call->args.count != 1 || (by_key && allows_repeats(call->type)))
        return false;
    bool is_first = same_value(entry, first_element(state, call->self)),
         is_last =
             same_value(plus(entry, layout.stride), elements_end(state, call->self, layout.stride));
    Value removed = remove_element(state, call->self, layout.stride, entry, &next);
    // In a real map, references to the other entries and to the end stay valid: `erase(it++)`.
    if (is_first && is_last)
        store_word(state, call->self, next = plus(entry, layout.stride));
    else if (!is_first && (!is_last || !by_key))
        havoc_range(state, call->self, size_of(call->type));
    if (has_atom(removed))
        destroy_entry(state, removed, layout);
    return give(call, by_key ? number(1) : next);
}

static bool clear(const LibraryCall *call)
{
    destroy_entries(call->state, call->self, call->type);
    return true;
}

static bool give_end(const LibraryCall *call)
{
    return give(call, elements_end(call->state, call->self, layout_of(call->type).stride));
}

static const NamedModel METHODS[] = {
    {"find", find},
    {"count,contains", contains},
    {"lower_bound,upper_bound", give_bound},
    {"equal_range", equal_range},
    {"operator[],at", subscript},
    {"insert,emplace,try_emplace,insert_or_assign", insert},
    {"erase", erase},
    {"clear", clear},
    {"begin,cbegin", begin},
    {"end,cend", give_end},
    {"size", give_size},
    {"empty", give_emptiness},
    {"reserve", change_nothing},
    {0},
};

const ClassModel ASSOCIATIVE = {"std::map,std::unordered_map,std::set,std::unordered_set,"
                                "std::multimap,std::unordered_multimap,std::multiset",
                                has_layout,
                                construct_entries,
                                copy_entries,
                                destroy_entries,
                                .methods = METHODS};
