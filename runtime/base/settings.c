#include "runtime/base/settings.h"

#include "runtime/base/protocol.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static Settings current = {.target = TARGET_MODERN, .devices = RUN_DEFAULT_DEVICES};

static void read_environment(void)
{
    const char *folder = getenv(RUN_FOLDER_VARIABLE);
    const char *target = getenv(RUN_TARGET_VARIABLE);
    const char *devices = getenv(RUN_DEVICES_VARIABLE);
    long count = devices ? strtol(devices, NULL, 10) : 0;
    const char *kernels = getenv(RUN_KERNELS_VARIABLE);
    current.executes = !kernels || strcmp(kernels, "skip") != 0;
    current.vectors = !getenv(RUN_NO_VECTORS_VARIABLE);
    current.folder = folder ? strdup(folder) : NULL;
    if (target)
        target_named(target, &current.target);
    if (count >= 1 && count <= RUN_MAX_DEVICES)
        current.devices = (int)count;
}

const Settings *settings(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_environment);
    return &current;
}

bool settings_path(const char *name, char *path, size_t size)
{
    const char *folder = settings()->folder;
    return folder && (size_t)snprintf(path, size, "%s/%s", folder, name) < size;
}
