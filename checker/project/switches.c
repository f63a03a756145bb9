#include "project/switches.h"

#include "support/path.h"
#include "support/strings.h"

#include <string.h>

// The compiler sets those that begin with an underscore.
static bool names_a_platform(const char *macro)
{
    static const char *const PLATFORMS[] = {"WIN32", "WIN64", "WINDOWS", "APPLE", "ANDROID", NULL};
    return macro[0] == '_' || string_among(macro, PLATFORMS);
}

static bool mentions_platform(const char *macro)
{
    static const char *const PARTS[] = {"WIN32", "WIN64", "WINDOWS", "MSVC", "APPLE",
                                        "MACOS", "OSX",   "ANDROID", "QNX"};
    for (size_t i = 0; i < COUNT_OF(PARTS); i++)
        if (strcasestr(macro, PARTS[i]))
            return true;
    return false;
}

static bool is_set_by_file(const IncludeGraph *includes, const char *macro)
{
    VEC_EACH(file, includes->files) {
        const Prescan *prescan = &(*file)->prescan;
        for (size_t i = 0; i < prescan->directive_count; i++) {
            DirectiveKind kind = prescan->directives[i].kind;
            if ((kind == DIRECTIVE_DEFINE || kind == DIRECTIVE_UNDEF) &&
                strcmp(prescan->directives[i].name, macro) == 0)
                return true;
        }
    }
    return false;
}

void switches_find(Switches *switches, FileTable *table, const Job *job)
{
    const KnownFile *source = file_table_prescan(table, job->source);
    const char *macro = source ? source->prescan.cuda_switch : NULL;
    if (!macro || names_a_platform(macro))
        return;
    IncludeGraph includes = include_graph_of(table, job);
    if (!is_set_by_file(&includes, macro))
        VEC_PUSH(*switches,
                 (Switch){xstrdup(macro), xstrdup(job->source), mentions_platform(macro)});
    include_graph_free(&includes);
}

static bool costs_calls(FileTable *table, const Job *job, const IncludeGraph *without,
                        const char *macro)
{
    Job variant = *job;
    variant.flags = (Strings){0};
    strings_add_all(&variant.flags, &job->flags);
    VEC_PUSH(variant.flags, xformat("-D%s", macro));
    IncludeGraph with = include_graph_of(table, &variant);
    size_t also_without = 0;
    VEC_EACH(lost, with.compiled_out)
        VEC_EACH(old, without->compiled_out)
            also_without += *old == *lost;
    bool costs = with.compiled_out.count > also_without;
    include_graph_free(&with);
    strings_free(&variant.flags);
    return costs;
}

static bool is_first_of_its_macro(const Switches *switches, const Switch *each)
{
    const Switch *first = switches->items;
    while (strcmp(first->macro, each->macro) != 0)
        first++;
    return first == each;
}

void switches_confine(Switches *switches, FileTable *table, const Job *job)
{
    IncludeGraph without = include_graph_of(table, job);
    VEC_EACH(each, *switches) {
        if (each->is_local || macro_names_cuda(each->macro) ||
            !is_first_of_its_macro(switches, each) ||
            !costs_calls(table, job, &without, each->macro))
            continue;
        VEC_EACH(other, *switches)
            other->is_local |= strcmp(other->macro, each->macro) == 0;
    }
    include_graph_free(&without);
}

void switches_apply(const Switches *switches, Job *job)
{
    VEC_EACH(each, *switches)
        if (each->is_local ? strcmp(each->file, job->source) == 0
                           : is_first_of_its_macro(switches, each))
            VEC_PUSH(job->flags, xformat("-D%s", each->macro));
}

void switches_free(Switches *switches)
{
    VEC_EACH(each, *switches) {
        free(each->macro);
        free(each->file);
    }
    VEC_FREE(*switches);
}

void switches_tell(const Switches *switches, Strings *notices)
{
    char *working = path_resolve(NULL, ".");
    VEC_EACH(each, *switches) {
        const char *file = path_within(each->file, working);
        if (each->is_local || is_first_of_its_macro(switches, each))
            VEC_PUSH(*notices,
                     xformat("%s is taken as defined%s, since all CUDA calls in %s depend on it; "
                             "to choose, give your own -D or -U after --",
                             each->macro, each->is_local ? " in one file" : "",
                             file ? file : each->file));
    }
    free(working);
}
