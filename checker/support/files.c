#include "support/files.h"

#include "support/alloc.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FIRST_READ_BYTES = 16 * 1024 };

char *file_read(const char *path, size_t *size)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return NULL;
    char *bytes = NULL;
    size_t used = 0, capacity = FIRST_READ_BYTES / 2;
    do {
        capacity *= 2;
        bytes = xrealloc(bytes, capacity + 1);
        used += fread(bytes + used, 1, capacity - used, file);
    } while (used == capacity && !ferror(file) && !feof(file));
    int cause = ferror(file) ? errno : 0;
    fclose(file);
    if (cause) {
        free(bytes);
        errno = cause;
        return NULL;
    }
    bytes[used] = '\0';
    if (size)
        *size = used;
    return bytes;
}

static bool write_in_place(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wbe");
    if (!file)
        return false;
    bool written = size == 0 || fwrite(bytes, 1, size, file) == size;
    return fclose(file) == 0 && written;
}

bool file_write(const char *path, const void *bytes, size_t size)
{
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode))
        return write_in_place(path, bytes, size);

    char *real = realpath(path, NULL);
    const char *target = real ? real : path;
    char *draft = xformat("%s.%ld.tmp", target, (long)gettid());
    bool done = write_in_place(draft, bytes, size) &&
                (!exists || chmod(draft, old.st_mode & ALLPERMS) == 0) &&
                rename(draft, target) == 0;
    int cause = errno;
    if (!done)
        unlink(draft);
    free(draft);
    free(real);
    errno = cause;
    return done;
}
