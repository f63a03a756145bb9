// .cudavet.yaml: its patterns, its wrappers, and what is said about mistakes.
#include "config/config.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static void paths_match_as_in_gitignore(void **state)
{
    (void)state;
    assert_true(path_match("vendor/", "lib/vendor/a/b.cu"));
    assert_true(path_match("*.gen.cu", "src/a.gen.cu"));
    assert_true(path_match("./src/**/old", "src/a/b/old/c.cu"));
    assert_true(path_match("src/**/*.cu", "src/a.cu"));
    assert_false(path_match("/vendor", "lib/vendor/a.cu"));
    assert_false(path_match("src/*.cu", "src/a/b.cu"));
    assert_false(path_match("vendor", "vendors/a.cu"));
}

static Config parse(const char *text, size_t size)
{
    Config config = {.folder = "/project"};
    assert_null(config_parse(&config, text, size).message);
    return config;
}

static void wrappers_count_arguments_from_one(void **state)
{
    (void)state;
    static const char TEXT[] = "wrappers:\n"
                               "  must: checks-status\n"
                               "  log::fatal: never-returns\n"
                               "  spawn: {starts-thread: 2}\n"
                               "  copy: {like: cudaMemcpy}\n"
                               "  take: {like: cudaMallocHost, allocates: result}\n"
                               "  give: {releases: 1}\n";
    const Wrapper expected[] = {
        {"must", WRAPPER_CHECKS_STATUS, NULL, 0},
        {"log::fatal", WRAPPER_NEVER_RETURNS, NULL, 0},
        {"spawn", WRAPPER_STARTS_THREAD, NULL, 1},
        {"copy", WRAPPER_LIKE, "cudaMemcpy", 0},
        {"take", WRAPPER_ALLOCATES, "cudaMallocHost", API_RESULT},
        {"give", WRAPPER_RELEASES, "cudaFree", 0},
    };
    Config config = parse(TEXT, strlen(TEXT));
    assert_int_equal(config.wrappers.count, COUNT_OF(expected));
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        const Wrapper *wrapper = &config.wrappers.items[i];
        assert_string_equal(wrapper->name, expected[i].name);
        assert_int_equal(wrapper->kind, expected[i].kind);
        assert_int_equal(wrapper->arg, expected[i].arg);
        if (expected[i].like)
            assert_string_equal(wrapper->like, expected[i].like);
    }
    config_free(&config);
}

static void files_are_read_as_people_save_them(void **state)
{
    (void)state;
    static const char WINDOWS[] =
        "\xEF\xBB\xBF# caf\xE9\r\n---\r\ntarget: legacy\r\nrules:\r\nexclude: src\\old\r\n";
    static const char UTF16[] = "\xFF\xFEt\0a\0r\0g\0e\0t\0:\0 \0n\0o\0-\0u\0v\0a\0";
    Config config = parse(WINDOWS, strlen(WINDOWS));
    assert_int_equal(config.target, TARGET_LEGACY);
    assert_true(config_excludes(&config, "/project/src/old/a.cu"));
    assert_false(config_excludes(&config, "/elsewhere/src/old/a.cu"));
    config_free(&config);
    config = parse(UTF16, sizeof UTF16 - 1);
    assert_int_equal(config.target, TARGET_NO_UVA);
    config_free(&config);
}

static void mistakes_get_their_line_and_a_suggestion(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        uint32_t line;
        const char *message;
    } CASES[] = {
        {"version: 1\nexlude: []", 2, "unknown key 'exlude'; did you mean 'exclude'?"},
        {"colour: 1\nversion: 2", 2, "reads version 1 of the configuration, not '2'"},
        {"target: old", 1, "unknown target 'old'; expected one of modern, no-uva, legacy"},
        {"rules:\n  leak: warn", 2, "unknown level 'warn'; did you mean 'warning'?"},
        {"paths:\n  a:\n    use_after_free: off", 3, "did you mean 'use-after-free'?"},
        {"rules:\n  leak: off\n  leak: note", 3, "'leak' is given twice"},
        {"rules: [leak]", 1, "expected lines of the form 'RULE: LEVEL'"},
        {"rules:\n\tleak: off", 2, "never tabs"},
        {"exclude:\n  - *.cu", 2, "put quotes around"},
        {"wrappers:\n  f: never-return", 2, "did you mean 'never-returns'?"},
        {"wrappers:\n  f: {releases: 0}", 2, "counted from 1, not '0'"},
        {"wrappers:\n  f: {like: cudaMalok}", 2, "not a CUDA function"},
        {"wrappers:\n  f: {}", 2, "nothing says what 'f' does"},
        {"target: legacy\n---\ntarget: modern", 3, "a second YAML document"},
        {"rules: [[[[[[[[[[[[[[[[[[[[]]]]]]]]]]]]]]]]]]]]", 1, "nested too deeply"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Config config = {0};
        ConfigError error = config_parse(&config, CASES[i].text, strlen(CASES[i].text));
        if (!error.message || !strstr(error.message, CASES[i].message) ||
            error.line != CASES[i].line)
            fail_msg("%s gave %u: %s", CASES[i].text, error.line,
                     error.message ? error.message : "");
        free(error.message);
        config_free(&config);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_match_as_in_gitignore),
        cmocka_unit_test(wrappers_count_arguments_from_one),
        cmocka_unit_test(files_are_read_as_people_save_them),
        cmocka_unit_test(mistakes_get_their_line_and_a_suggestion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
