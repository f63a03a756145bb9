// Runs git with no shell, and so that nothing named in a repository's configuration is executed.
// Callers keep to commands that read objects and the index, never the working tree: reading that
// would run the repository's filters.
#pragma once

#include <stddef.h>

typedef struct GitResult {
    int status;   // -1 if git could not be run
    char *output; // ends in a NUL
    size_t size;
    char *complaint; // its first line of errors
} GitResult;

// `args` ends in a null. With no `repository`, git is kept from finding any.
GitResult git_run(const char *repository, const char *const *args);
void git_result_free(GitResult *result);
