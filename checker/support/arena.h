// Many small allocations that die together. A zeroed Arena is empty.
#pragma once

#include <stddef.h>

typedef struct Arena {
    struct ArenaBlock *block;
    size_t used;  // within the newest block
    size_t total; // bytes handed out so far
} Arena;

// The memory is zeroed.
void *arena_alloc(Arena *arena, size_t size);
void *arena_copy(Arena *arena, const void *bytes, size_t size);
char *arena_string(Arena *arena, const char *text);
char *arena_format(Arena *arena, const char *format, ...) __attribute__((format(printf, 2, 3)));
void arena_free(Arena *arena);

#define ARENA_NEW(arena, Type, count) ((Type *)arena_alloc(arena, sizeof(Type) * (count)))
