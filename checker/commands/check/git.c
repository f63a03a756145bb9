#include "commands/check/git.h"

#include "support/path.h"
#include "support/strings.h"

#include <string.h>
#include <unistd.h>

typedef VEC(const char *) Words;

// A partial clone would otherwise fetch what it lacks, by a program that it may name.
static Words safe_environment(void)
{
    static const char *const SETTINGS[] = {"GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none",
                                           "GIT_OPTIONAL_LOCKS=0", "GIT_DIFF_OPTS=--unified=0"};
    Words variables = {0};
    for (size_t i = 0; i < COUNT_OF(SETTINGS); i++)
        VEC_PUSH(variables, SETTINGS[i]);
    for (char **variable = environ; *variable; variable++) {
        bool replaced = false;
        for (size_t i = 0; i < COUNT_OF(SETTINGS); i++)
            replaced |= strncmp(*variable, SETTINGS[i], strcspn(SETTINGS[i], "=") + 1) == 0;
        if (!replaced)
            VEC_PUSH(variables, *variable);
    }
    VEC_PUSH(variables, NULL);
    return variables;
}

static Words command_line(const char *repository, const char *const *args)
{
    const char *opening[] = {"git",
                             "--no-pager",
                             "-c",
                             "core.fsmonitor=",
                             repository ? "-C" : "--git-dir",
                             repository ? repository : "/dev/null"};
    Words words = {0};
    for (size_t i = 0; i < COUNT_OF(opening); i++)
        VEC_PUSH(words, opening[i]);
    for (; *args; args++)
        VEC_PUSH(words, *args);
    VEC_PUSH(words, NULL);
    return words;
}

Process git_run(const char *repository, const char *const *args)
{
    Words words = command_line(repository, args), variables = safe_environment();
    Process git = process_run((char **)words.items, (char **)variables.items);
    git.errors[strcspn(git.errors, "\n")] = '\0';
    VEC_FREE(words);
    VEC_FREE(variables);
    return git;
}

bool git_ignores(const char *path)
{
    char *working = path_resolve(NULL, "."), *root = path_repository_root(working);
    if (!root || !path_within(path, root)) {
        free(root);
        root = path_repository_root(path);
    }
    bool ignored = false;
    if (root) {
        Process git = git_run(root, (const char *[]){"check-ignore", "--quiet", "--", path, NULL});
        ignored = git.status == 0;
        process_free(&git);
    }
    free(root);
    free(working);
    return ignored;
}
