#include "frontend/parse.h"

#include "support/path.h"
#include "support/strings.h"

static void add_pair(Strings *flags, const char *option, const char *folder, const char *name)
{
    strings_add(flags, option);
    VEC_PUSH(*flags, path_join(folder, name));
}

static void add_toolkit(Strings *flags, const Job *job, const char *bundled)
{
    add_pair(flags, "-isystem", bundled, "compat");
    add_pair(flags, "-isystem", job->toolkit, "include");
    add_pair(flags, "-isystem", job->toolkit, "include/cccl");
    if (job->language == LANGUAGE_CUDA) {
        VEC_PUSH(*flags, xformat("--cuda-path=%s", job->toolkit));
        add_pair(flags, "-include", bundled, "compat/cudavet_compat.h");
    }
}

static void add_stand_in(Strings *flags, const Job *job, const char *bundled)
{
    add_pair(flags, "-isystem", bundled, "cuda");
    if (job->language == LANGUAGE_CUDA) {
        strings_add(flags, "-nocudainc");
        VEC_PUSH(*flags, xformat("--cuda-path=%s", bundled));
        add_pair(flags, "-include", bundled, "cuda/cudavet_prelude.h");
    }
}

static Strings command_line(const Job *job)
{
    static const char *const languages[] = {"-xc", "-xc++", "-xcuda"};
    Strings flags = {0};
    strings_add(&flags, languages[job->language]);
    strings_add(&flags, "-resource-dir=" CUDAVET_CLANG_RESOURCE_DIR);
    strings_add(&flags, "-ferror-limit=0");
    strings_add(&flags, "-fno-spell-checking");
    strings_add(&flags, "-w");
    if (job->language == LANGUAGE_CUDA) {
        strings_add(&flags, "--cuda-host-only");
        strings_add(&flags, "-nocudalib");
    }
    char *bundled = path_installed("share/cudavet/include");
    (job->toolkit ? add_toolkit : add_stand_in)(&flags, job, bundled);
    strings_add_all(&flags, &job->flags);
    strings_add(&flags, "-UNDEBUG");
    add_pair(&flags, "-idirafter", bundled, "fallback");
    free(bundled);
    return flags;
}

Parse parse_job(const Job *job, const char *precompiled, const Overlay *overlays,
                size_t overlay_count)
{
    Strings flags = command_line(job);
    if (precompiled) {
        strings_add(&flags, "-include-pch");
        strings_add(&flags, precompiled);
    }
    struct CXUnsavedFile *unsaved = xcalloc(overlay_count + 1, sizeof *unsaved);
    for (size_t i = 0; i < overlay_count; i++)
        unsaved[i] = (struct CXUnsavedFile){overlays[i].path, overlays[i].text, overlays[i].size};
    // Only an index that leaves out precompiled declarations lists instantiated destructors.
    Parse parse = {.index = clang_createIndex(1, 0)};
    parse.error = clang_parseTranslationUnit2(
        parse.index, job->source, (const char *const *)flags.items, (int)flags.count, unsaved,
        (unsigned)overlay_count, CXTranslationUnit_KeepGoing, &parse.unit);
    free(unsaved);
    strings_free(&flags);
    return parse;
}

void parse_free(Parse *parse)
{
    clang_disposeTranslationUnit(parse->unit);
    clang_disposeIndex(parse->index);
}
