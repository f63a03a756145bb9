// Whole-file input and output. Failures leave the cause in errno.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// The file's bytes and a final NUL, to be freed; or null. `size` may be null.
char *file_read(const char *path, size_t *size);

// Replaces the file in one step, keeping its permissions and any symlink to it.
// Devices and pipes, which cannot be replaced, are written in place.
bool file_write(const char *path, const void *bytes, size_t size);

// The same for a user's existing file, which also keeps its owner and its hard links. Where a new
// file could not, it is written in place.
bool file_edit(const char *path, const void *bytes, size_t size);
