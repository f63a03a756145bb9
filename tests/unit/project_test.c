// Command lines, and the reading of sources that comes before libclang's.
#include "cache/record.h"
#include "project/condition.h"
#include "project/flags.h"
#include "project/relevance.h"
#include "project/words.h"
#include "support/path.h"
#include "support/strings.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

static void assert_owned(char *actual, const char *expected)
{
    assert_string_equal(actual, expected);
    free(actual);
}

static char *joined(const Strings *words)
{
    char *text = xstrdup("");
    VEC_EACH(word, *words) {
        char *longer = xformat("%s[%s]", text, *word);
        free(text);
        text = longer;
    }
    return text;
}

static void assert_split(const char *text, const char *expected)
{
    Strings words = {0};
    words_split(text, &words);
    assert_owned(joined(&words), expected);
    strings_free(&words);
}

static void words_follow_the_shell(void **state)
{
    (void)state;
    assert_split("a  'b c'\t\"d \\\" \\e\" f\\ g\r\n", "[a][b c][d \" \\e][f g]");
    assert_split("-DX=\\\"1\\\" '' a&&b", "[-DX=\"1\"][][a][&&][b]");
    assert_split("a \\\n b 'open", "[a][b][open]");
    assert_split("cl.exe /IC:\\my\\inc \"C:\\a b\\c\"", "[cl.exe][/IC:\\my\\inc][C:\\a b\\c]");
}

static Job translated(const char *source, const char *text)
{
    Job job = {.source = path_join("/absent", source), .directory = xstrdup("/absent/build")};
    flags_source_language(source, &job.language);
    Strings command = {0};
    words_split(text, &command);
    assert_null(flags_translate_command(&job, &command, NULL));
    flags_settle(&job);
    strings_free(&command);
    return job;
}

static void assert_flags(const char *source, const char *command, const char *expected)
{
    Job job = translated(source, command);
    assert_owned(joined(&job.flags), expected);
    job_free(&job);
}

static void only_nvcc_splits_lists(void **state)
{
    (void)state;
    assert_flags("a.cu", "nvcc -DA=1,B=2 -I=x,../y -isystem=/z a.cu",
                 "[-DA=1][-DB=2][-I/absent/build/x][-I/absent/y][-isystem/z]");
    assert_flags("a.cu", "nvcc '-DA=f(1\\,2)' a.cu", "[-DA=f(1,2)]");
    assert_flags("a.cpp", "g++ -DA=1,B=2 a.cpp", "[-DA=1,B=2]");
}

static void launchers_and_chains_are_seen_through(void **state)
{
    (void)state;
    assert_flags("a.cu", "env CCACHE_DIR=/c ccache /absent/nvcc -DA,B a.cu", "[-DA][-DB]");
    assert_flags("a.cu", "cd sub && nvcc -Ii -c a.cu && nvcc -DDEPS -M a.cu",
                 "[-I/absent/build/sub/i]");
    assert_flags("a.cpp", "cl.exe /nologo /DA /I..\\inc /std:c++latest a.cpp",
                 "[-fms-extensions][-DA][-I/absent/inc][-std=c++23]");
}

static void nothing_that_loads_code_is_kept(void **state)
{
    (void)state;
    assert_flags("a.cpp",
                 "clang++ -fplugin=p.so -fpass-plugin=p.so -Xclang -load -Xclang p.so -Bbin "
                 "--config c.cfg -specs=s -fmodules -include-pch p.pch -include -pch "
                 "-Xclang -DHIDDEN -Wp,-load,p.so -ivfsoverlay v.yaml -DKEPT a.cpp",
                 "[-DKEPT]");
}

static void the_last_standard_of_the_language_wins(void **state)
{
    (void)state;
    assert_flags("a.cu", "nvcc -std=c++14 --std c++20 -Xcompiler -std=c99 a.cu", "[-std=c++20]");
    assert_flags("a.c", "gcc -std=gnu11 -std=c++17 -std=novel a.c", "[-std=gnu11]");
}

static void modes_are_recognized(void **state)
{
    (void)state;
    Job job = translated("a.cpp", "nvcc -x cu --default-stream per-thread -DNDEBUG "
                                  "-Xcompiler=-Wall,-fopenmp -c a.cpp -o a.o");
    assert_int_equal(job.language, LANGUAGE_CUDA);
    assert_true(job.openmp && job.per_thread_stream);
    assert_false(strings_contain(&job.flags, "-DNDEBUG"));
    assert_string_equal(job.output, "/absent/build/a.o");
    job_free(&job);
    job = translated("a.c", "/usr/bin/x86_64-linux-gnu-g++-12 -c a.c");
    assert_int_equal(job.language, LANGUAGE_CXX);
    job_free(&job);
}

static void conditions_admit_doubt(void **state)
{
    (void)state;
    Macros macros = {0};
    Job job = translated("a.cu", "nvcc -DON -DOFF=0 a.cu");
    macros_predefine(&macros, &job);
    assert_int_equal(condition_judge(&macros, "defined(ON) && !OFF"), TRUTH_TRUE);
    assert_int_equal(condition_judge(&macros, "defined _WIN32 || defined(HIP)"), TRUTH_FALSE);
    assert_int_equal(condition_judge(&macros, "CUDART_VERSION >= 11070"), TRUTH_UNKNOWN);
    assert_int_equal(condition_judge(&macros, "__has_include(<a.h>) && OFF"), TRUTH_FALSE);
    assert_int_equal(condition_judge(&macros, "(X > 1) || defined(__CUDACC__)"), TRUTH_TRUE);
    macros_free(&macros);
    job_free(&job);
}

static void prescans_ignore_comments_and_literals(void **state)
{
    (void)state;
    Arena arena = {0};
    Prescan prescan = prescan_text("\xEF\xBB\xBF#include <a.h>\r\n/*\n#include <b.h>\n*/"
                                   "// cudaFree \\\n#include <c.h>\n"
                                   "char *s = R\"(\n#include <d.h> k<<<1,1>>>)\"; int n = 1'0;\n"
                                   " # /**/ include \"e f.h\"\ncuInit(0);",
                                   &arena);
    assert_int_equal(prescan.directive_count, 2);
    assert_string_equal(prescan.directives[0].name, "a.h");
    assert_string_equal(prescan.directives[1].name, "e f.h");
    assert_int_equal(prescan.traits, TRAIT_DRIVER_API);
    arena_free(&arena);
}

static void only_files_cut_off_from_cuda_are_unrelated(void **state)
{
    (void)state;
    static const char *const texts[] = {
        "void upload(void) { if (cudaMalloc(&p, 1)) die(); }",
        "namespace app { void start() { upload(); } }",
        "int main() { app::start(); }",
        "int verbose; void die(void) { exit(1); }",
        "void configure(void) { verbose = 1; }",
        "static void upload2(void) {} int main() { die(); }", // only shares a helper
        "int checksum(const char *text) { return *text; }",
    };
    enum { COUNT = COUNT_OF(texts), FIRST_UNRELATED = 5 };
    Overlay overlays[COUNT];
    Job jobs[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        jobs[i] = (Job){.source = xformat("/absent/%zu.cpp", i), .language = LANGUAGE_CXX};
        overlays[i] = (Overlay){jobs[i].source, texts[i], strlen(texts[i])};
    }
    FileTable files = {.overlays = overlays, .overlay_count = COUNT};
    bool *unrelated = relevance_find_unrelated(jobs, COUNT, &files);
    assert_null(relevance_find_unrelated(jobs + 1, COUNT - 1, &files));
    for (size_t i = 0; i < COUNT; i++) {
        assert_int_equal(unrelated[i], i >= FIRST_UNRELATED);
        job_free(&jobs[i]);
    }
    free(unrelated);
    file_table_free(&files);
}

static void paths_are_made_plain(void **state)
{
    (void)state;
    assert_owned(path_absolute("/a/b", "..//c/./d/"), "/a/c/d");
    assert_owned(path_absolute("/a", "../../.."), "/");
    assert_owned(path_resolve("/absent/a", "../b"), "/absent/b");
    assert_owned(path_relative("/a/b/c", "/a/d/e"), "../../b/c");
    assert_null(path_within("/abc", "/ab"));
    Anchors from = {"/old/share", "/old"}, to = {"/share", "/new"};
    assert_owned(anchors_move("f:/old/a.c /older/b /old/share/c", from, to),
                 "f:/new/a.c /older/b /share/c");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(words_follow_the_shell),
        cmocka_unit_test(only_nvcc_splits_lists),
        cmocka_unit_test(launchers_and_chains_are_seen_through),
        cmocka_unit_test(nothing_that_loads_code_is_kept),
        cmocka_unit_test(the_last_standard_of_the_language_wins),
        cmocka_unit_test(modes_are_recognized),
        cmocka_unit_test(conditions_admit_doubt),
        cmocka_unit_test(prescans_ignore_comments_and_literals),
        cmocka_unit_test(only_files_cut_off_from_cuda_are_unrelated),
        cmocka_unit_test(paths_are_made_plain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
