// Everything that the emulator hands out. A handle is a number that is never used twice, so a
// stale one is refused where the real driver would crash.
#pragma once

#include "rules/api/abi.h"
#include "runtime/base/alloc.h"
#include "runtime/base/ranges.h"

typedef enum ObjectKind {
    OBJECT_MEMORY, // found by address, like the next
    OBJECT_RESERVATION,
    OBJECT_CONTEXT,
    OBJECT_STREAM,
    OBJECT_EVENT,
    OBJECT_ARRAY,
    OBJECT_MIPMAP,
    OBJECT_TEXTURE,
    OBJECT_POOL,
    OBJECT_PHYSICAL,
    OBJECT_MODULE,
    OBJECT_FUNCTION,
    OBJECT_VARIABLE,
    OBJECT_GRAPH,
    OBJECT_NODE,
    OBJECT_GRAPH_EXEC,
    OBJECT_BLAS,
    OBJECT_PROGRAM,
    OBJECT_HEAP,
    OBJECT_LINK,
    OBJECT_KIND_COUNT
} ObjectKind;

// The first member of each. An object dies with its owner.
typedef struct Object {
    Range range; // starts at the handle
    ObjectKind kind;
    struct Object *owner, *children, *next, **link;
    void (*dispose)(void *object); // releases what it holds; may be null
} Object;

// The owner may be null. The rest of the object is zeroed.
void *object_new(ObjectKind kind, size_t size, void *owner);
void *object_new_at(ObjectKind kind, size_t size, void *owner, Address start, uint64_t extent);

void *object_find(ObjectKind kind, Handle handle);
void *object_overlap(ObjectKind kind, Address start, uint64_t size);

// Whether a number is or once was a handle.
bool object_is_handle(uint64_t number);

void object_destroy(void *object);
void object_destroy_children(void *object);

// Destroys what a handle names, or returns `refusal`.
int object_release(ObjectKind kind, Handle handle, Status refusal);

static inline Handle object_handle(const void *object)
{
    return object ? ((const Object *)object)->range.start : 0;
}

// Stores a result through a pointer that the program gave, and is the status for that.
#define GIVE(pointer, ...) ((pointer) ? (*(pointer) = (__VA_ARGS__), SUCCESS) : INVALID_VALUE)
