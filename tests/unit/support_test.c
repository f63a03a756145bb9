// The containers that every other component relies on.
#include "support/arena.h"
#include "support/map.h"
#include "support/vec.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

static void map_keeps_values_while_growing(void **state)
{
    (void)state;
    Map map = {0};
    for (uint64_t key = 0; key < 1000; key++)
        *map_slot(&map, &key, sizeof key) = key + 1;
    for (uint64_t key = 0; key < 1000; key++)
        assert_int_equal(map_get(&map, &key, sizeof key), key + 1);
    assert_int_equal(map_get_string(&map, "absent"), 0);
    map_free(&map);
}

static void arena_keeps_old_blocks(void **state)
{
    (void)state;
    Arena arena = {0};
    const char *first = arena_format(&arena, "%s %d", "device", 1);
    const char *large = arena_alloc(&arena, 1 << 20);
    assert_int_equal(large[(1 << 20) - 1], 0);
    assert_string_equal(first, "device 1");
    arena_free(&arena);
}

static void vector_visits_every_item(void **state)
{
    (void)state;
    VEC(int) numbers = {0};
    for (int i = 1; i <= 100; i++)
        VEC_PUSH(numbers, i);
    int sum = 0;
    VEC_EACH(number, numbers)
        sum += *number;
    assert_int_equal(sum, 5050);
    VEC_FREE(numbers);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(map_keeps_values_while_growing),
        cmocka_unit_test(arena_keeps_old_blocks),
        cmocka_unit_test(vector_visits_every_item),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
