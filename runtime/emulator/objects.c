#include "runtime/emulator/objects.h"

#define HANDLE_BASE 0x00cd000000000000 // no address looks like this

static Ranges by_kind[OBJECT_KIND_COUNT];
static Handle last_handle = HANDLE_BASE;

void *object_new_at(ObjectKind kind, size_t size, void *owner, Address start, uint64_t extent)
{
    Object *object = allocate(size);
    *object = (Object){{.start = start, .size = extent}, .kind = kind, .owner = owner};
    ranges_add(&by_kind[kind], &object->range);
    if (owner) {
        object->link = &object->owner->children;
        object->next = *object->link;
        if (object->next)
            object->next->link = &object->next;
        *object->link = object;
    }
    return object;
}

void *object_new(ObjectKind kind, size_t size, void *owner)
{
    last_handle += 16;
    return object_new_at(kind, size, owner, last_handle, 1);
}

bool object_is_handle(uint64_t number)
{
    return number > HANDLE_BASE && number <= last_handle;
}

void *object_find(ObjectKind kind, Handle handle)
{
    return ranges_find(&by_kind[kind], handle);
}

void *object_overlap(ObjectKind kind, Address start, uint64_t size)
{
    return ranges_overlap(&by_kind[kind], start, size);
}

void object_destroy_children(void *object)
{
    const Object *owner = object;
    while (owner->children)
        object_destroy(owner->children); // NOLINT(clang-analyzer-unix.Malloc): it unlinks itself
}

void object_destroy(void *dying)
{
    Object *object = dying;
    object_destroy_children(object);
    if (object->dispose)
        object->dispose(object);
    if (object->link)
        *object->link = object->next;
    if (object->next)
        object->next->link = object->link;
    ranges_remove(&by_kind[object->kind], &object->range);
    free(object);
}

int object_release(ObjectKind kind, Handle handle, Status refusal)
{
    Object *object = object_find(kind, handle);
    if (!object)
        return refusal;
    object_destroy(object);
    return SUCCESS;
}
