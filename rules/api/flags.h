// Flag constants: their families, their values, and what they ask for.
#pragma once

#include "rules/api/row.h"

// Constants of different families that ask for the same thing share a meaning.
typedef enum FlagMeaning {
    MEANS_ITS_OWN,
    MEANS_DEFAULT,
    MEANS_PORTABLE,
    MEANS_MAPPED,
    MEANS_WRITE_COMBINED,
    MEANS_IO_MEMORY,
    MEANS_READ_ONLY,
    MEANS_SPIN,
    MEANS_YIELD,
    MEANS_BLOCKING_SYNC,
    MEANS_KEEP_LOCAL_MEMORY,
    MEANS_NON_BLOCKING,
    MEANS_NO_TIMING,
    MEANS_INTERPROCESS,
    MEANS_EXTERNAL,
    MEANS_ATTACH_GLOBAL,
    MEANS_ATTACH_HOST,
    MEANS_ATTACH_SINGLE,
    MEANS_LAZY_PEER,
    MEANS_DEVICE_SCALARS, // a library handle's pointer mode
} FlagMeaning;

typedef struct FlagConstant {
    const char *name;
    FlagFamily family;
    uint32_t value;
    FlagMeaning meaning;
} FlagConstant;

const FlagConstant *flag_constants(size_t *count);

// The family's constant of that value or meaning, or null.
const FlagConstant *flag_with_value(FlagFamily family, uint32_t value);
const FlagConstant *flag_with_meaning(FlagFamily family, FlagMeaning meaning);

// How the family's constants are spelled, such as `cudaHostAlloc*`.
const char *flag_family_pattern(FlagFamily family);

bool flags_are_valid(const ApiFunction *row, int64_t value);

// A bit for each meaning that the value has in the family.
uint32_t flag_meanings(FlagFamily family, uint32_t value);

// The first family other than `own` that went into a value, or FAMILY_NONE.
FlagFamily flag_foreign_family(FlagSpelling spelling, FlagFamily own);
