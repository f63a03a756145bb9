// A hash map from byte strings to numbers. It copies its keys. A zeroed Map is empty.
#pragma once

#include "support/arena.h"

#include <stdint.h>

typedef struct Map {
    struct MapEntry *entries;
    size_t count, capacity;
    Arena keys;
} Map;

// The value for a key, added as 0 if it is new. The pointer holds until the next addition.
uint64_t *map_slot(Map *map, const void *key, size_t size);
uint64_t *map_slot_string(Map *map, const char *key);

// The same, for a map whose values are pointers.
void **map_pointer_slot(Map *map, const void *key, size_t size);

// The value for a key, or 0.
uint64_t map_get(const Map *map, const void *key, size_t size);
uint64_t map_get_string(const Map *map, const char *key);

void map_free(Map *map);
