#include "support/wire.h"

#include <endian.h>
#include <string.h>

void wire_put_number(FILE *out, uint64_t number)
{
    number = htole64(number);
    fwrite(&number, sizeof number, 1, out);
}

void wire_put_string(FILE *out, const char *text)
{
    fputs(text ? text : "", out);
    fputc('\0', out);
}

const char *wire_take(WireReader *reader, size_t size)
{
    static const char zeros[sizeof(uint64_t)];
    reader->failed |= size > reader->left;
    if (reader->failed)
        return zeros;
    reader->next += size;
    reader->left -= size;
    return reader->next - size;
}

uint64_t wire_take_number(WireReader *reader)
{
    uint64_t number;
    memcpy(&number, wire_take(reader, sizeof number), sizeof number);
    return le64toh(number);
}

const char *wire_take_string(WireReader *reader)
{
    return wire_take(reader, strnlen(reader->next, reader->left) + 1);
}
