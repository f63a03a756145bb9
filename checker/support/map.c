#include "support/map.h"

#include "support/alloc.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

typedef struct MapEntry {
    const void *key; // null in a free entry
    uint32_t size, hash;
    union {
        uint64_t value;
        void *pointer;
    };
} MapEntry;

static MapEntry *probe(const Map *map, const void *key, size_t size, uint32_t hash)
{
    for (size_t i = hash;; i++) {
        MapEntry *entry = &map->entries[i & (map->capacity - 1)];
        if (!entry->key ||
            (entry->hash == hash && entry->size == size && memcmp(entry->key, key, size) == 0))
            return entry;
    }
}

static void grow(Map *map)
{
    MapEntry *old = map->entries;
    size_t old_capacity = map->capacity;
    map->capacity = old_capacity ? 2 * old_capacity : 16;
    map->entries = xcalloc(map->capacity, sizeof *map->entries);
    for (size_t i = 0; i < old_capacity; i++)
        if (old[i].key)
            *probe(map, old[i].key, old[i].size, old[i].hash) = old[i];
    free(old);
}

static MapEntry *entry_for(Map *map, const void *key, size_t size)
{
    if (2 * map->count >= map->capacity)
        grow(map);
    uint32_t hash = (uint32_t)XXH3_64bits(key, size);
    MapEntry *entry = probe(map, key, size, hash);
    if (!entry->key) {
        *entry = (MapEntry){arena_copy(&map->keys, key, size), (uint32_t)size, hash, {0}};
        map->count++;
    }
    return entry;
}

uint64_t *map_slot(Map *map, const void *key, size_t size)
{
    return &entry_for(map, key, size)->value;
}

void **map_pointer_slot(Map *map, const void *key, size_t size)
{
    return &entry_for(map, key, size)->pointer;
}

uint64_t *map_slot_string(Map *map, const char *key)
{
    return map_slot(map, key, strlen(key));
}

uint64_t map_get(const Map *map, const void *key, size_t size)
{
    return map->count ? probe(map, key, size, (uint32_t)XXH3_64bits(key, size))->value : 0;
}

uint64_t map_get_string(const Map *map, const char *key)
{
    return map_get(map, key, strlen(key));
}

void map_free(Map *map)
{
    free(map->entries);
    arena_free(&map->keys);
    *map = (Map){0};
}
