// cuLink. What it gives back is a bundle of its inputs, which keeps their PTX.
#include "runtime/base/loaded.h"
#include "runtime/emulator/request.h"
#include "runtime/ptx/registry/image.h"

typedef struct Link {
    Object object;
    Bytes bundle;
} Link;

static void dispose(void *link)
{
    free((void *)((Link *)link)->bundle.data);
}

static int create(unsigned count, const int *options, void **values, Handle *handle)
{
    enum { WALL_TIME = 2, INFO_LOG, ERROR_LOG = 5 };
    for (unsigned i = 0; options && values && i < count; i++) {
        if (options[i] == WALL_TIME)
            values[i] = NULL;
        if ((options[i] == INFO_LOG || options[i] == ERROR_LOG) && values[i])
            *(char *)values[i] = '\0';
    }
    Link *link = object_new(OBJECT_LINK, sizeof *link, request->context);
    link->object.dispose = dispose;
    return GIVE(handle, object_handle(link));
}

static int add_data(Handle handle, int type, const void *data, size_t size)
{
    (void)type;
    Link *link = object_find(OBJECT_LINK, handle);
    if (!link || !data || !size)
        return link ? INVALID_VALUE : INVALID_HANDLE;
    image_bundle(&link->bundle, (Bytes){data, size});
    return SUCCESS;
}

static int add_file(Handle handle, int type, const char *path)
{
    Bytes file = path ? file_map(path) : (Bytes){0};
    int status = file.data ? add_data(handle, type, file.data, file.size) : FILE_NOT_FOUND;
    file_unmap(file);
    return status;
}

static int complete(Handle handle, const void **code, size_t *size)
{
    const Link *link = object_find(OBJECT_LINK, handle);
    if (!link || !link->bundle.data)
        return link ? INVALID_VALUE : INVALID_HANDLE;
    (void)GIVE(size, link->bundle.size);
    return GIVE(code, link->bundle.data);
}

static int destroy(Handle handle)
{
    return object_release(OBJECT_LINK, handle, INVALID_HANDLE);
}

const Handler LINK_HANDLERS[] = {
    HANDLER(NEEDS_CONTEXT, create, cuLinkCreate), HANDLER(NEEDS_INIT, add_data, cuLinkAddData),
    HANDLER(NEEDS_INIT, add_file, cuLinkAddFile), HANDLER(NEEDS_INIT, complete, cuLinkComplete),
    HANDLER(NEEDS_INIT, destroy, cuLinkDestroy),  {0},
};
