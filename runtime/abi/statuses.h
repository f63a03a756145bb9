// What statuses are called, and what they mean for the context.
#pragma once

#include "rules/api.h"

// Null if the library has no such status.
const char *status_name(Library library, int status);
bool status_named(const char *name, int *status);

// Whether it is a kernel's fault, which every later call in the context returns.
bool status_is_sticky(Library library, int status);
