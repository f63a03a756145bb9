// The state model as its engines use it: comparing and joining paths, answers, and scale.
// What each rule reports is tested through whole programs, in tests/rules.
#include "rules/model.h"
#include "rules/state/table.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { SILENT = RULE_COUNT, TO_HOST = 2, OUT_PARAMETER = 1 << 29 };

#define NUMBER(n) ((Operand){.kind = OPERAND_NUMBER, .value = (n)})
#define OBJECT(n) ((Operand){.kind = OPERAND_OBJECT, .id = (n)})
#define SYMBOLIC(n, plus) ((Operand){.kind = OPERAND_SYMBOLIC, .id = (n), .value = (plus)})
#define OUT OBJECT(OUT_PARAMETER)
#define ARGS(...) (Operand[]){__VA_ARGS__}, sizeof((Operand[]){__VA_ARGS__}) / sizeof(Operand)
#define CALL(model, name, ...) call(model, name, 0, ARGS(__VA_ARGS__))
#define MAKE(model, id, name, ...) call(model, name, id, ARGS(__VA_ARGS__))

static Answer answer;
static int next_status;
static Site next_site;

static void keep_rule(void *engine, const Violation *violation)
{
    if (violation->level < LEVEL_WARNING)
        return;
    assert_int_equal(*(int *)engine, SILENT);
    *(int *)engine = violation->rule;
}

// Checks and makes a call. Returns the rule that it breaks, or SILENT.
static int call(Model *model, const char *name, ResourceId fresh, const Operand *args, size_t count)
{
    int rule = SILENT;
    Call made = {api_find(name),     name,          .site = ++next_site, .args = args,
                 .arg_count = count, .fresh = fresh};
    assert_non_null(made.function);
    model_check(model, &made, &(Reporter){keep_rule, &rule});
    model_step(model, &made, next_status, &answer);
    next_status = 0;
    return rule;
}

static int host_reads(const Model *model, ResourceId id)
{
    int rule = SILENT;
    HostAccess access = {OBJECT(id), 4, ACCESS_READ, 0, ++next_site};
    model_check_access(model, &access, &(Reporter){keep_rule, &rule});
    return rule;
}

enum { DEVICE = 1, PINNED, STREAM, EVENT, OTHER };

static Model *with_resources(void)
{
    Model *model = model_new(TARGET_MODERN, START_PROCESS);
    MAKE(model, DEVICE, "cudaMalloc", OUT, NUMBER(64));
    MAKE(model, PINNED, "cudaMallocHost", OUT, NUMBER(64));
    MAKE(model, STREAM, "cudaStreamCreate", OUT);
    MAKE(model, EVENT, "cudaEventCreate", OUT);
    return model;
}

static void download(Model *model)
{
    CALL(model, "cudaMemcpyAsync", OBJECT(PINNED), OBJECT(DEVICE), NUMBER(64), NUMBER(TO_HOST),
         OBJECT(STREAM));
    CALL(model, "cudaEventRecord", OBJECT(EVENT), OBJECT(STREAM));
}

static void names_lose_their_suffixes(void **state)
{
    (void)state;
    assert_string_equal(api_name(api_find("cuMemcpyHtoDAsync_v2_ptsz")), "cuMemcpyHtoDAsync");
    assert_non_null(api_find("cublasSgemm_v2"));
    assert_null(api_find("cublasSgemm"));
    assert_null(api_find("cudaMalloc_vx"));
    assert_null(api_find(""));
}

static void a_loop_of_queued_work_reaches_a_fixed_point(void **state)
{
    (void)state;
    Model *model = with_resources(), *idle = model_copy(model);
    download(model);
    Model *once = model_copy(model);
    download(model);
    assert_true(model_equal(model, once));
    assert_false(model_equal(model, idle));
    assert_int_equal(host_reads(model, PINNED), RULE_UNSYNCHRONIZED_ACCESS);
    CALL(model, "cudaEventSynchronize", OBJECT(EVENT));
    assert_true(model_equal(model, idle));
    model_free(model);
    model_free(once);
    model_free(idle);
}

static void a_join_keeps_only_what_both_paths_know(void **state)
{
    (void)state;
    Model *model = with_resources(), *other = model_copy(model);
    download(model);
    CALL(model, "cudaEventDestroy", OBJECT(EVENT));
    CALL(other, "cudaEventDestroy", OBJECT(EVENT));
    CALL(model, "cudaStreamDestroy", OBJECT(STREAM));
    MAKE(other, OTHER, "cudaMalloc", OUT, NUMBER(64));
    model_join(model, other);
    assert_int_equal(host_reads(model, PINNED), SILENT);
    assert_int_equal(host_reads(model, OTHER), RULE_HOST_ACCESS_TO_DEVICE);
    assert_false(model_is_owned(model, OTHER));
    assert_true(model_is_owned(model, DEVICE));
    assert_int_equal(CALL(model, "cudaStreamDestroy", OBJECT(STREAM)), SILENT);
    assert_int_equal(CALL(model, "cudaEventDestroy", OBJECT(EVENT)), RULE_DOUBLE_FREE);
    model_free(model);
    model_free(other);
}

static void a_reset_on_one_path_kills_nothing_for_certain(void **state)
{
    (void)state;
    Model *model = with_resources(), *other = model_copy(model);
    call(other, "cudaDeviceReset", 0, NULL, 0);
    MAKE(other, OTHER, "cudaMalloc", OUT, NUMBER(64));
    assert_int_equal(CALL(other, "cudaStreamQuery", OBJECT(STREAM)), RULE_DESTROYED_CONTEXT);
    model_join(model, other);
    assert_int_equal(CALL(model, "cudaFree", OBJECT(DEVICE)), SILENT);
    assert_int_equal(CALL(model, "cudaFree", OBJECT(OTHER)), SILENT);
    model_free(model);
    model_free(other);
}

static void symbols_differ_only_from_their_own_neighbours(void **state)
{
    (void)state;
    enum { S = 100, T };
    Model *model = model_new(TARGET_NO_UVA, START_UNKNOWN);
    CALL(model, "cudaSetDevice", SYMBOLIC(S, 0));
    MAKE(model, DEVICE, "cudaMalloc", OUT, NUMBER(64));
    CALL(model, "cudaSetDevice", SYMBOLIC(T, 0));
    assert_int_equal(CALL(model, "cudaMemset", OBJECT(DEVICE), NUMBER(0), NUMBER(64)), SILENT);
    CALL(model, "cudaSetDevice", SYMBOLIC(S, 1));
    assert_int_equal(CALL(model, "cudaMemset", OBJECT(DEVICE), NUMBER(0), NUMBER(64)),
                     RULE_CROSS_CONTEXT_COPY);
    assert_int_equal(CALL(model, "cudaFree", SYMBOLIC(OTHER, 0)), SILENT);
    assert_int_equal(CALL(model, "cudaFree", SYMBOLIC(OTHER, 0)), RULE_DOUBLE_FREE);
    model_free(model);
}

static void a_failure_stays_in_the_last_error_until_read(void **state)
{
    (void)state;
    Model *model = model_new(TARGET_MODERN, START_PROCESS);
    next_status = 2;
    MAKE(model, DEVICE, "cudaMalloc", OUT, NUMBER(64));
    assert_int_equal(answer.outputs[0].value.kind, OPERAND_NUMBER);
    assert_false(model_tracks(model, DEVICE));
    assert_int_equal(model_last_error_site(model, 0), next_site);
    for (int read = 0; read < 3; read++) {
        call(model, read ? "cudaGetLastError" : "cudaPeekAtLastError", 0, NULL, 0);
        assert_int_equal(answer.result.value, read < 2 ? 2 : 0);
    }
    model_free(model);
}

static void one_fault_brings_no_others(void **state)
{
    (void)state;
    Model *model = model_new(TARGET_MODERN, START_PROCESS);
    CALL(model, "cuInit", NUMBER(0));
    assert_int_equal(MAKE(model, DEVICE, "cuMemAlloc", OUT, NUMBER(64)), RULE_NO_CURRENT_CONTEXT);
    assert_int_equal(CALL(model, "cuMemsetD8", OBJECT(DEVICE), NUMBER(0), NUMBER(64)), SILENT);
    assert_int_equal(CALL(model, "cuMemFreeHost", OBJECT(DEVICE)), RULE_MISMATCHED_FREE);
    assert_int_equal(model_owned(model, NULL, 0), 0);
    model_free(model);
}

static void a_callback_finishes_only_the_work_before_it(void **state)
{
    (void)state;
    Model *model = with_resources();
    Call queued = {api_find("cudaLaunchHostFunc"),
                   .args = ARGS(OBJECT(STREAM), NUMBER(8), NUMBER(0))};
    download(model);
    model_start_callback(model, 1, &queued);
    model_enter_callback(model, 1);
    assert_int_equal(host_reads(model, PINNED), SILENT);
    model_start_callback(model, 2, &queued);
    download(model);
    model_enter_callback(model, 2);
    assert_int_equal(host_reads(model, PINNED), RULE_UNSYNCHRONIZED_ACCESS);
    model_free(model);
}

static void a_table_keeps_its_records_through_growth_and_removal(void **state)
{
    (void)state;
    enum { COUNT = 30000 };
    Table table = {.record_size = 2 * sizeof(uint32_t)};
    for (uint32_t key = 0; key < COUNT; key++) {
        ((uint32_t *)table_add(&table, key * key))[1] = key;
        if (key % 3 == 2)
            table_remove(&table, (key / 3) * (key / 3));
    }
    Table copy = table_copy(&table);
    for (uint32_t key = 0; key < COUNT; key++) {
        const uint32_t *record = table_find(&copy, key * key);
        assert_int_equal(record ? record[1] : 0, key < COUNT / 3 ? 0 : key);
    }
    table_free(&table);
    table_free(&copy);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_lose_their_suffixes),
        cmocka_unit_test(a_loop_of_queued_work_reaches_a_fixed_point),
        cmocka_unit_test(a_join_keeps_only_what_both_paths_know),
        cmocka_unit_test(a_reset_on_one_path_kills_nothing_for_certain),
        cmocka_unit_test(symbols_differ_only_from_their_own_neighbours),
        cmocka_unit_test(a_failure_stays_in_the_last_error_until_read),
        cmocka_unit_test(one_fault_brings_no_others),
        cmocka_unit_test(a_callback_finishes_only_the_work_before_it),
        cmocka_unit_test(a_table_keeps_its_records_through_growth_and_removal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
