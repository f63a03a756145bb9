#include "rules/table.h"

#include <stdlib.h>
#include <string.h>

enum { UNINDEXED_CAPACITY = 16 };

void *must_realloc(void *block, size_t size)
{
    block = realloc(block, size);
    if (!block)
        abort();
    return block;
}

static char *record_at(const Table *table, uint32_t position)
{
    return table->records + (size_t)position * table->record_size;
}

static uint32_t key_at(const Table *table, uint32_t position)
{
    uint32_t key;
    memcpy(&key, record_at(table, position), sizeof key);
    return key;
}

static uint32_t slot_mask(const Table *table)
{
    return 2 * table->capacity - 1;
}

static uint32_t home_slot(const Table *table, uint32_t key)
{
    return (uint32_t)(key * 0x9e3779b97f4a7c15ULL >> 32) & slot_mask(table);
}

// The slot that holds the key, or the empty one where it would go.
static uint32_t slot_of(const Table *table, uint32_t key)
{
    uint32_t slot = home_slot(table, key);
    while (table->index[slot] && key_at(table, table->index[slot] - 1) != key)
        slot = (slot + 1) & slot_mask(table);
    return slot;
}

void *table_find(const Table *table, uint32_t key)
{
    if (table->index) {
        uint32_t entry = table->index[slot_of(table, key)];
        return entry ? record_at(table, entry - 1) : NULL;
    }
    for (uint32_t position = 0; position < table->count; position++)
        if (key_at(table, position) == key)
            return record_at(table, position);
    return NULL;
}

static size_t index_bytes(const Table *table)
{
    return 2 * (size_t)table->capacity * sizeof *table->index;
}

static void grow(Table *table)
{
    table->capacity = table->capacity ? 2 * table->capacity : 1;
    table->records = must_realloc(table->records, (size_t)table->capacity * table->record_size);
    if (table->capacity <= UNINDEXED_CAPACITY)
        return;
    table->index = must_realloc(table->index, index_bytes(table));
    memset(table->index, 0, index_bytes(table));
    for (uint32_t position = 0; position < table->count; position++)
        table->index[slot_of(table, key_at(table, position))] = position + 1;
}

void *table_add(Table *table, uint32_t key)
{
    char *record = table_find(table, key);
    if (record)
        return record;
    if (table->count == table->capacity)
        grow(table);
    record = record_at(table, table->count++);
    memset(record, 0, table->record_size);
    memcpy(record, &key, sizeof key);
    if (table->index)
        table->index[slot_of(table, key)] = table->count;
    return record;
}

// Shifts back the entries that probed past the slot, so that no tombstone is needed.
static void clear_slot(Table *table, uint32_t hole)
{
    uint32_t mask = slot_mask(table);
    for (uint32_t slot = (hole + 1) & mask; table->index[slot]; slot = (slot + 1) & mask) {
        uint32_t home = home_slot(table, key_at(table, table->index[slot] - 1));
        if (((slot - home) & mask) >= ((slot - hole) & mask)) {
            table->index[hole] = table->index[slot];
            hole = slot;
        }
    }
    table->index[hole] = 0;
}

void table_remove(Table *table, uint32_t key)
{
    char *record = table_find(table, key);
    if (!record)
        return;
    uint32_t last = --table->count;
    uint32_t slot = table->index ? slot_of(table, key) : 0;
    if (table->index)
        table->index[slot_of(table, key_at(table, last))] = table->index[slot];
    memmove(record, record_at(table, last), table->record_size);
    if (table->index)
        clear_slot(table, slot);
}

Table table_copy(const Table *table)
{
    if (!table->count)
        return (Table){.record_size = table->record_size};
    Table copy = *table;
    copy.records = must_realloc(NULL, (size_t)table->capacity * table->record_size);
    memcpy(copy.records, table->records, (size_t)table->count * table->record_size);
    if (table->index)
        copy.index =
            memcpy(must_realloc(NULL, index_bytes(table)), table->index, index_bytes(table));
    return copy;
}

void table_free(Table *table)
{
    free(table->records);
    free(table->index);
}
