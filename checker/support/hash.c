#include "support/hash.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <xxhash.h>

Hash hash_bytes(const void *bytes, size_t size)
{
    XXH128_hash_t hash = XXH3_128bits(bytes, size);
    return (Hash){hash.low64, hash.high64};
}

void hash_add(Hash *hash, const void *bytes, size_t size)
{
    Hash pair[] = {*hash, hash_bytes(bytes, size)};
    *hash = hash_bytes(pair, sizeof pair);
}

void hash_add_string(Hash *hash, const char *text)
{
    hash_add(hash, text, text ? strlen(text) : 0);
}

void hash_add_number(Hash *hash, uint64_t number)
{
    hash_add(hash, &number, sizeof number);
}

bool hash_equal(Hash a, Hash b)
{
    return a.low == b.low && a.high == b.high;
}

HashText hash_text(Hash hash)
{
    HashText text;
    snprintf(text.digits, sizeof text.digits, "%016" PRIx64 "%016" PRIx64, hash.high, hash.low);
    return text;
}
