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

static bool is_listed(const Switches *switches, const char *macro)
{
    VEC_EACH(known, *switches)
        if (strcmp(known->macro, macro) == 0)
            return true;
    return false;
}

void switches_find(Switches *switches, FileTable *table, const Job *job)
{
    const KnownFile *source = file_table_prescan(table, job->source);
    const char *macro = source ? source->prescan.cuda_switch : NULL;
    if (!macro || names_a_platform(macro) || is_listed(switches, macro))
        return;
    IncludeGraph includes = include_graph_of(table, job);
    if (!is_set_by_file(&includes, macro))
        VEC_PUSH(*switches, (Switch){xstrdup(macro), xstrdup(job->source)});
    include_graph_free(&includes);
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
        VEC_PUSH(*notices,
                 xformat("%s is taken as defined, since all CUDA calls in %s depend on it; "
                         "to choose, give your own -D or -U after --",
                         each->macro, file ? file : each->file));
    }
    free(working);
}
