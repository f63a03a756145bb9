#include "project/compiler_modes.h"

#include "support/strings.h"

#include <string.h>

enum { MOST_ARCHITECTURES = 32 };

static const char ARCHITECTURES[] = "__CUDA_ARCH_LIST__";

// As `nvcc --dryrun` of CUDA 13.0 shows them. Its options take one dash or two.
static const struct {
    const char *option, *macro;
} macro_switches[] = {
    {"rdc=true", "__CUDACC_RDC__"},
    {"relocatable-device-code=true", "__CUDACC_RDC__"},
    {"dc", "__CUDACC_RDC__"},
    {"device-c", "__CUDACC_RDC__"},
    {"dlto", "__CUDACC_RDC__"},
    {"dlink-time-opt", "__CUDACC_RDC__"},
    {"extended-lambda", "__CUDACC_EXTENDED_LAMBDA__"},
    {"expt-extended-lambda", "__CUDACC_EXTENDED_LAMBDA__"},
    {"expt-relaxed-constexpr", "__CUDACC_RELAXED_CONSTEXPR__"},
    {"G", "__CUDACC_DEBUG__"},
    {"device-debug", "__CUDACC_DEBUG__"},
    {"ewp", "__CUDACC_EWP__"},
    {"extensible-whole-program", "__CUDACC_EWP__"},
    {"O", "__OPTIMIZE__"},
    {"O1", "__OPTIMIZE__"},
    {"O2", "__OPTIMIZE__"},
    {"O3", "__OPTIMIZE__"},
    {"Os", "__OPTIMIZE__"},
    {"Og", "__OPTIMIZE__"},
    {"Ofast", "__OPTIMIZE__"},
    {"ffast-math", "__FAST_MATH__"},
    {"pthread", "_REENTRANT"},
};

// clang-format off
static const char *const kept_switches[] = {
    "-fms-extensions", "-fdeclspec", "-fsigned-char", "-funsigned-char", "-fshort-wchar",
    "-fshort-enums", "-fchar8_t", "-fno-char8_t", "-fgnu89-inline", "-fblocks", "-fgnu-keywords",
    "-fno-builtin", "-fno-operator-names", "-fexceptions", "-fno-exceptions", "-frtti", "-fno-rtti",
#ifdef __x86_64__
    "-msse3", "-mssse3", "-msse4", "-msse4.1", "-msse4.2", "-mavx", "-mavx2", "-mfma", "-mf16c",
    "-mbmi", "-mbmi2", "-mpopcnt", "-mlzcnt", "-maes", "-mpclmul", "-msha", "-mavx512f",
    "-mavx512bw", "-mavx512cd", "-mavx512dq", "-mavx512vl", "-mavx512vnni", "-mavx512bf16",
    "-march=x86-64-v2", "-march=x86-64-v3", "-march=x86-64-v4", "-march=nehalem",
    "-march=sandybridge", "-march=ivybridge", "-march=haswell", "-march=core-avx2",
    "-march=broadwell", "-march=skylake", "-march=skylake-avx512", "-march=cascadelake",
    "-march=icelake-server", "-march=sapphirerapids", "-march=znver1", "-march=znver2",
    "-march=znver3", "-march=znver4",
#endif
    NULL};
// clang-format on

bool modes_apply_switch(Job *job, const char *word)
{
    // The machine that builds is not known, and results must not depend on this one.
    if (strcmp(word, "-march=native") == 0)
        word = "-march=x86-64-v3";
    if (string_among(word, kept_switches)) {
        strings_add(&job->flags, word);
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(macro_switches); i++) {
        if (strcmp(word + strspn(word, "-"), macro_switches[i].option) == 0) {
            job_define_private(job, macro_switches[i].macro, "1");
            return true;
        }
    }
    return false;
}

static const char *architectures_of(const Job *job)
{
    VEC_EACH(macro, job->private_macros)
        if (string_after(*macro, ARCHITECTURES))
            return strchr(*macro, '=') + 1;
    return "";
}

// The list is in ascending order: sm_90a and compute_80 give "800,900".
void modes_add_architectures(Job *job, const char *value)
{
    const char *digits = strchr(value, '_');
    unsigned long added = digits ? 10 * strtoul(digits + 1, NULL, 10) : 0;
    char *list = xstrdup("");
    const char *rest = architectures_of(job);
    for (int count = 0; (added || *rest) && count < MOST_ARCHITECTURES; count++) {
        char *end;
        unsigned long old = strtoul(rest, &end, 10);
        unsigned long next = added && (!*rest || added < old) ? added : old;
        rest = next == old ? end + (*end == ',') : rest;
        added = next == added ? 0 : added;
        char *longer = xformat("%s%s%lu", list, *list ? "," : "", next);
        free(list);
        list = longer;
    }
    if (*list)
        job_define_private(job, ARCHITECTURES, list);
    free(list);
}

// In a .cu file the bundled headers define the compiler's version.
void modes_assume_nvcc(Job *job)
{
    job_define_private(job, "__NVCC__", "1");
    job_define_private(job, "__NVCC_DIAG_PRAGMA_SUPPORT__", "1");
    if (!*architectures_of(job))
        job_define_private(job, ARCHITECTURES, "750");
    if (job->language != LANGUAGE_CUDA) {
        job_define_private(job, "__CUDACC_VER_MAJOR__", "13");
        job_define_private(job, "__CUDACC_VER_MINOR__", "0");
    }
}
