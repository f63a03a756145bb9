// Numbers and strings as bytes, the same on every machine.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

void wire_put_number(FILE *out, uint64_t number);
void wire_put_string(FILE *out, const char *text); // null counts as empty

// Once the bytes run out it has failed, and gives zeros and empty strings.
typedef struct WireReader {
    const char *next;
    size_t left;
    bool failed;
} WireReader;

// The results point into the bytes.
const char *wire_take(WireReader *reader, size_t size);
const char *wire_take_string(WireReader *reader);
uint64_t wire_take_number(WireReader *reader);
