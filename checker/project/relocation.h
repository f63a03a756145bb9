// A database may have been written elsewhere: in a container, on Windows or in another checkout.
// Its paths are then mapped onto the tree that is being checked.
#pragma once

#include "support/vec.h"

#include <stdbool.h>

// A zeroed Relocation moves nothing.
typedef struct Relocation {
    char *from, *to;
} Relocation;

// As path_resolve, but `path` may be written as on Windows, where C:\a becomes /C:/a, and the
// result is moved. `relocation` may be null.
char *relocation_resolve(const Relocation *relocation, const char *base, const char *path);

// The mapping under which the most of a database's sources are found in `tree`, or in a folder
// between it and `nearest`. None if the sources are in the tree already, or too few would be.
Relocation relocation_find(const Strings *sources, const char *tree, const char *nearest);
void relocation_free(Relocation *relocation);
