#include "runtime/base/alloc.h"

#include "runtime/base/log.h"

#include <string.h>
#include <unistd.h>

void give_up(const char *why)
{
    log_record("fatal %s", why);
    _exit(2);
}

static void *checked(void *block)
{
    if (!block)
        give_up("out of memory");
    return block;
}

void *allocate(size_t size)
{
    return checked(calloc(1, size ? size : 1));
}

void *duplicate(const void *bytes, size_t size)
{
    return size ? memcpy(allocate(size), bytes, size) : NULL;
}

char *duplicate_text(const char *text, size_t length)
{
    return memcpy(allocate(length + 1), text, length);
}

void *grow(void *items, size_t count, size_t item_size)
{
    if (count & (count - 1))
        return items;
    return checked(realloc(items, (count ? 2 * count : 1) * item_size));
}
