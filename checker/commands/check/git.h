// Runs git with no shell, and so that nothing named in a repository's configuration is executed.
// Callers keep to commands that read objects and the index, never the working tree: reading that
// would run the repository's filters.
#pragma once

#include "support/process.h"

#include <stdbool.h>

// `args` ends in a null. With no `repository`, git is kept from finding any. Only the first line
// of its errors is kept.
Process git_run(const char *repository, const char *const *args);

// Whether a file is untracked and ignored, as a build's output and fetched dependencies are. That
// includes the files of a checkout that lies in an ignored folder.
bool git_ignores(const char *path);
