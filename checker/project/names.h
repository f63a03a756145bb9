// The names that a file may define for other files, and those that it may use, read from its
// tokens alone. Both lists err on the side of too many.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum NameRole { NAME_USED, NAME_FUNCTION, NAME_VARIABLE } NameRole;

typedef void NameCallback(const char *name, size_t length, NameRole role, void *context);

// A header defines nothing, and its declarations use nothing: only its bodies, classes and macros.
void names_visit(const char *text, bool is_header, NameCallback *visit, void *context);
