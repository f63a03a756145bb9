// The engine's abstract domain: ranges, join and widening.
#include "engine/domain/arithmetic.h"
#include "engine/domain/join.h"
#include "engine/domain/memory.h"
#include "engine/domain/widen.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

typedef struct Fixture {
    EngineOptions options;
    Worker worker;
    Analysis *analysis;
    State *a, *b; // two paths that have parted
    Value block;  // that both have
} Fixture;

static int set_up(void **fixture)
{
    Fixture *f = *fixture = xcalloc(1, sizeof *f);
    f->worker.options = &f->options;
    f->analysis = analysis_open(&f->worker, NULL);
    f->a = state_new(f->analysis, START_PROCESS);
    f->block = allocate(f->a, ATOM_UNSET, 64);
    f->b = state_copy(f->a);
    return 0;
}

static int tear_down(void **fixture)
{
    Fixture *f = *fixture;
    state_free(f->a);
    state_free(f->b);
    analysis_close(f->analysis);
    free(f);
    return 0;
}

static void assert_range(const State *state, Value value, int64_t min, int64_t max)
{
    assert_int_equal(range_of(state, value).min, min);
    assert_int_equal(range_of(state, value).max, max);
}

static void assume(State *state, IrOperator operation, Value left, Value right)
{
    narrow(state, compute(state, operation, left, right, NULL), (Range){1, 1});
}

static Value resource(State *state)
{
    Value made = fresh_atom(state, ATOM_RESOURCE);
    replace_object(state, made.base, object_new(ATOM_UNKNOWN, SIZE_UNKNOWN));
    return made;
}

static void ranges_follow_arithmetic(void **fixture)
{
    Fixture *f = *fixture;
    Value x = fresh_symbol(f->analysis, (Range){2, 10});
    assert_range(f->a, plus(x, 5), 7, 15);
    assert_range(f->a, compute(f->a, IR_MUL, x, number(-3), NULL), -30, -6);
    assert_range(f->a, compute(f->a, IR_DIV, x, number(4), NULL), 0, 2);
    assert_range(f->a, compute(f->a, IR_REM, x, number(4), NULL), 0, 3);
    assert_range(f->a, compute(f->a, IR_LT, x, number(11), NULL), 1, 1);
}

static void ranges_saturate(void **fixture)
{
    Fixture *f = *fixture;
    Value x = fresh_symbol(f->analysis, (Range){1, INT64_MAX - 1});
    assert_range(f->a, plus(x, 5), 6, INT64_MAX);
    assert_range(f->a, compute(f->a, IR_MUL, x, number(8), NULL), 8, INT64_MAX);
}

static void a_branch_narrows_only_its_own_path(void **fixture)
{
    Fixture *f = *fixture;
    Value x = fresh_symbol(f->analysis, (Range){0, 100});
    assume(f->a, IR_LT, plus(x, 1), number(10));
    assume(f->a, IR_NE, x, number(0));
    assert_range(f->a, x, 1, 8);
    assert_range(f->b, x, 0, 100);
}

static void a_condition_is_answered_alike_twice(void **fixture)
{
    Fixture *f = *fixture;
    Value x = fresh_symbol(f->analysis, ANY_NUMBER), y = fresh_symbol(f->analysis, ANY_NUMBER);
    assume(f->a, IR_NE, x, y);
    assert_int_equal(truth_of(f->a, compute(f->a, IR_EQ, y, x, NULL)), TRUTH_FALSE);
    assert_int_equal(truth_of(f->b, compute(f->b, IR_EQ, y, x, NULL)), TRUTH_UNKNOWN);
}

static void join_takes_the_hull_of_numbers(void **fixture)
{
    Fixture *f = *fixture;
    Value same = plus(f->block, WORD);
    store_word(f->a, f->block, number(4));
    store_word(f->b, f->block, number(64));
    store_word(f->a, same, number(7));
    store_word(f->b, same, number(7));
    assert_false(differ_in_what_matters(f->a, f->b));
    join_states(f->a, f->b, false);
    assert_range(f->a, load_word(f->a, f->block), 4, 64);
    assert_range(f->a, load_word(f->a, same), 7, 7);
}

static void join_keeps_the_constraints_of_both(void **fixture)
{
    Fixture *f = *fixture;
    Value x = fresh_symbol(f->analysis, ANY_COUNT), y = fresh_symbol(f->analysis, ANY_COUNT);
    assume(f->a, IR_LT, x, number(5));
    assume(f->b, IR_LT, x, number(9));
    assume(f->a, IR_LT, y, number(5));
    join_states(f->a, f->b, false);
    assert_range(f->a, x, 0, 8);
    assert_range(f->a, y, 0, INT64_MAX);
}

static void join_fills_an_unset_cell_from_the_other_path(void **fixture)
{
    Fixture *f = *fixture;
    store_word(f->b, f->block, number(3));
    join_states(f->a, f->b, false);
    assert_range(f->a, load_word(f->a, f->block), 3, 3);
}

static void two_resources_in_one_cell_matter(void **fixture)
{
    Fixture *f = *fixture;
    Value first = resource(f->a), second = resource(f->a);
    store_word(f->a, f->block, first);
    store_word(f->b, f->block, second);
    assert_true(differ_in_what_matters(f->a, f->b));
    join_states(f->a, f->b, false);
    assert_true(is_symbolic(f->analysis, load_word(f->a, f->block)));
}

// Stores a cell before a loop and again in an iteration, and widens it.
static Value widen_after(Fixture *f, Value before, Value after)
{
    store_word(f->a, f->block, before);
    uint32_t iteration = ++f->analysis->clock;
    store_word(f->a, f->block, after);
    widen(f->a, iteration);
    return load_word(f->a, f->block);
}

static void widening_keeps_a_counter_s_trend(void **fixture)
{
    Fixture *f = *fixture;
    assert_range(f->a, widen_after(f, number(1), number(2)), 2, INT64_MAX);
    assert_range(f->a, widen_after(f, number(9), number(8)), INT64_MIN, 8);
    assert_range(f->a, widen_after(f, number(5), number(5)), 5, 5);
}

static void widening_keeps_a_moving_pointer_in_its_block(void **fixture)
{
    Fixture *f = *fixture;
    Value buffer = resource(f->a), moved = widen_after(f, buffer, plus(buffer, 16));
    assert_int_equal(moved.base, buffer.base);
    assert_true(moved.index);
}

static void widening_forgets_a_pointer_that_is_replaced(void **fixture)
{
    Fixture *f = *fixture;
    Value first = resource(f->a), second = resource(f->a);
    assert_true(is_symbolic(f->analysis, widen_after(f, first, second)));
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(ranges_follow_arithmetic),
        TEST(ranges_saturate),
        TEST(a_branch_narrows_only_its_own_path),
        TEST(a_condition_is_answered_alike_twice),
        TEST(join_takes_the_hull_of_numbers),
        TEST(join_keeps_the_constraints_of_both),
        TEST(join_fills_an_unset_cell_from_the_other_path),
        TEST(two_resources_in_one_cell_matter),
        TEST(widening_keeps_a_counter_s_trend),
        TEST(widening_keeps_a_moving_pointer_in_its_block),
        TEST(widening_forgets_a_pointer_that_is_replaced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
