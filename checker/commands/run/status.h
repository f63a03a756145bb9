// The page through which a process says that it can no longer be observed.
#pragma once

#include "support/arena.h"

// Returns a descriptor, or -1 with the cause in errno.
int status_create(const char *folder);

// Why findings may be missing, or null. It closes the descriptor.
const char *status_explain_loss(int file, const char *folder, Arena *arena);
