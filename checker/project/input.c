#include "project/input.h"

#include "support/files.h"
#include "support/strings.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static const char *refusal(const char *path, size_t limit)
{
    static char message[64];
    struct stat status;
    if (stat(path, &status) != 0)
        return strerror(errno);
    if (!S_ISREG(status.st_mode))
        return "it is not a regular file";
    if ((size_t)status.st_size <= limit)
        return NULL;
    snprintf(message, sizeof message, "it is larger than the limit of %zu MB", limit / MEGABYTE);
    return message;
}

char *input_read(const char *path, size_t limit, size_t *size, const char **cause)
{
    *cause = refusal(path, limit);
    if (*cause)
        return NULL;
    char *text = file_read(path, size);
    if (!text)
        *cause = strerror(errno);
    return text;
}

const char *input_skip_byte_order_mark(const char *text)
{
    const char *rest = string_after(text, "\xEF\xBB\xBF");
    return rest ? rest : text;
}
