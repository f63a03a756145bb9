// 128-bit content hashes, for telling whether two things are the same without keeping both.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Hash {
    uint64_t low, high;
} Hash;

typedef struct HashText {
    char digits[33];
} HashText;

Hash hash_bytes(const void *bytes, size_t size);

// Folds one more item into a hash, which may start zeroed. Order and item boundaries count.
void hash_add(Hash *hash, const void *bytes, size_t size);
void hash_add_string(Hash *hash, const char *text); // null counts as empty
void hash_add_number(Hash *hash, uint64_t number);

bool hash_equal(Hash a, Hash b);
HashText hash_text(Hash hash);
