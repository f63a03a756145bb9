#include "frontend/private_macros.h"

#include "support/scan.h"

#include <string.h>

static void hide(char *name)
{
    name[strspn(name, "_")] ^= 'a' ^ 'A';
}

static char *find_word(char *text, const char *from, const char *word, size_t length)
{
    for (char *at = text + (from - text); (at = strchr(at, word[0])); at++)
        if (strncmp(at, word, length) == 0 && !is_word_byte(at[length]) &&
            (at == text || !is_word_byte(at[-1])))
            return at;
    return NULL;
}

// As in `#if defined(__CUDACC__) && !defined(__clang__)`, which is another way to ask for nvcc.
static bool hide_clang(char *text)
{
    static const char CLANG[] = "__clang__";
    bool changed = false;
    for (char *at = text; (at = find_word(text, at, CLANG, strlen(CLANG))); at++) {
        const char *line = start_of_line(text, at);
        size_t size = (size_t)(end_of_line(at) - line);
        if (has_word(line, size, "__NVCC__") || has_word(line, size, "__CUDACC__")) {
            hide(at);
            changed = true;
        }
    }
    return changed;
}

bool private_macros_respell(char *text, const Job *job)
{
    bool changed = job_is_for_nvcc(job) && hide_clang(text);
    VEC_EACH(macro, job->private_macros) {
        for (char *at = text; (at = find_word(text, at, *macro, word_length(*macro))); at++) {
            hide(at);
            changed = true;
        }
    }
    return changed;
}

void private_macros_define(const Job *job, Strings *flags)
{
    VEC_EACH(macro, job->private_macros) {
        VEC_PUSH(*flags, xformat("-D%s", *macro));
        hide(VEC_LAST(*flags) + strlen("-D"));
    }
}
