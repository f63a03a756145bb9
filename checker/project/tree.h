// Lists the sources and headers in a folder, passing over hidden folders and build output.
#pragma once

#include "support/vec.h"

#include <stdbool.h>

// Appends absolute paths, in sorted order. A symlinked folder is followed once. Folders that
// cannot be read are appended to `unreadable` as messages, unless that is null.
void tree_list(const char *folder, Strings *files, Strings *unreadable);

bool tree_is_header(const char *path);

// How many leading folders two absolute paths share.
size_t tree_closeness(const char *a, const char *b);

// Whether a header is part of a copy of Thrust, CUB, libcu++ or CUTLASS that a project carries.
bool path_is_in_gpu_library(const char *path);
