#include "cache/key.h"

#include "support/path.h"
#include "support/strings.h"

#include <glob.h>

// A path that shares only "/" with the project is no part of it.
static void widen(char **root, const char *path)
{
    char *wider = xstrdup(*root);
    while (!path_within(path, wider) && wider[1]) {
        char *parent = path_parent(wider);
        free(wider);
        wider = parent;
    }
    if (wider[1]) {
        free(*root);
        *root = wider;
    } else {
        free(wider);
    }
}

char *key_root(const Job *job, const IncludeGraph *includes)
{
    char *root = path_repository_root(job->source);
    if (root)
        return root;
    root = path_parent(job->source);
    VEC_EACH(file, includes->files)
        widen(&root, (*file)->path);
    VEC_EACH(flag, job->flags)
        if (string_after(*flag, "-I"))
            widen(&root, string_after(*flag, "-I"));
    return root;
}

static void add_movable(Hash *key, const char *text, Anchors anchors)
{
    char *neutral = anchors_move(text, anchors, (Anchors){"<bundled>", "<root>"});
    hash_add_string(key, neutral);
    free(neutral);
}

Hash key_of_job(const Job *job, const IncludeGraph *includes, Anchors anchors, Hash maker)
{
    Hash key = maker;
    hash_add_number(&key, job->language);
    hash_add_number(&key, job->openmp);
    hash_add_number(&key, job->per_thread_stream);
    hash_add_string(&key, job->toolkit);
    hash_add_string(&key, job->epilogue);
    VEC_EACH(flag, job->flags)
        add_movable(&key, *flag, anchors);
    VEC_EACH(macro, job->private_macros)
        hash_add_string(&key, *macro);
    VEC_EACH(file, includes->files) {
        add_movable(&key, (*file)->path, anchors);
        hash_add(&key, &(*file)->hash, sizeof(Hash));
    }
    VEC_EACH(inclusion, includes->inclusions)
        hash_add_number(&key, inclusion->origin);
    return key;
}

Hash key_of_environment(void)
{
    static const char *const variables[] = {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"};
    Hash key = {0};
    for (size_t i = 0; i < COUNT_OF(variables); i++)
        hash_add_string(&key, getenv(variables[i]));
    // clang takes the C++ library of the newest gcc, and the older ones' files stay in place.
    glob_t libraries = {0};
    glob("/usr/{include/c++/*,lib*/gcc/*/*}", GLOB_BRACE, NULL, &libraries);
    for (size_t i = 0; i < libraries.gl_pathc; i++)
        hash_add_string(&key, libraries.gl_pathv[i]);
    globfree(&libraries);
    return key;
}
