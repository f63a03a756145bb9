// Reading a project's files, within limits that lie well above what real projects bring.
#pragma once

#include <stddef.h>

enum {
    MEGABYTE = 1024 * 1024,
    MAX_SOURCE_BYTES = 64 * MEGABYTE,
    MAX_DATABASE_BYTES = 1024 * MEGABYTE,
    MAX_UNIT_BYTES = 1024 * MEGABYTE,
    MAX_RESPONSE_FILE_BYTES = 4 * MEGABYTE,
    MAX_RESPONSE_FILES = 32, // for one command
    MAX_INCLUDE_DEPTH = 200, // as in clang and gcc
};

// Like file_read, but it refuses a device, a pipe or a file over the limit. On failure `*cause`
// is a message that holds until the next call.
char *input_read(const char *path, size_t limit, size_t *size, const char **cause);

const char *input_skip_byte_order_mark(const char *text);
