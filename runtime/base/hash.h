// Hashing, a word at a time.
#pragma once

#include <stdint.h>

static inline uint64_t mix(uint64_t hash, uint64_t value)
{
    hash = (hash * 0xbf58476d1ce4e5b9 + value + 1) * 0x9e3779b97f4a7c15;
    return hash ^ hash >> 29;
}
