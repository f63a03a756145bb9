#include "cache/record.h"

#include "project/survey.h"
#include "support/strings.h"

#include <endian.h>
#include <stdio.h>
#include <string.h>

enum { RECORD_VERSION = 2 };

static void put_number(FILE *out, uint64_t number)
{
    number = htole64(number);
    fwrite(&number, sizeof number, 1, out);
}

static void put_string(FILE *out, const char *text)
{
    fwrite(text, strlen(text) + 1, 1, out);
}

void *record_write(const Record *record, size_t *size)
{
    char *bytes = NULL;
    FILE *out = open_memstream(&bytes, size);
    put_number(out, RECORD_VERSION);
    put_string(out, record->anchors.bundled);
    put_string(out, record->anchors.root);
    put_number(out, record->inputs.count);
    VEC_EACH(input, record->inputs) {
        put_string(out, input->path);
        put_number(out, input->hash.low);
        put_number(out, input->hash.high);
        put_number(out, input->system);
    }
    put_number(out, record->absent.count);
    VEC_EACH(name, record->absent)
        put_string(out, *name);
    put_number(out, record->error_count);
    fwrite(record->payload, 1, record->payload_size, out);
    fclose(out);
    return bytes;
}

typedef struct Reader {
    const char *next;
    size_t left;
    bool failed;
} Reader;

static const char *take(Reader *reader, size_t size)
{
    static const char zeros[sizeof(uint64_t)];
    reader->failed |= size > reader->left;
    if (reader->failed)
        return zeros;
    reader->next += size;
    reader->left -= size;
    return reader->next - size;
}

static uint64_t take_number(Reader *reader)
{
    uint64_t number;
    memcpy(&number, take(reader, sizeof number), sizeof number);
    return le64toh(number);
}

static const char *take_string(Reader *reader)
{
    return take(reader, strnlen(reader->next, reader->left) + 1);
}

bool record_read(const void *bytes, size_t size, Record *record)
{
    Reader reader = {bytes, size, false};
    *record = (Record){0};
    if (take_number(&reader) != RECORD_VERSION)
        return false;
    record->anchors.bundled = take_string(&reader);
    record->anchors.root = take_string(&reader);
    for (uint64_t count = take_number(&reader); count && !reader.failed; count--) {
        Input input = {.path = take_string(&reader)};
        input.hash.low = take_number(&reader);
        input.hash.high = take_number(&reader);
        input.system = take_number(&reader);
        VEC_PUSH(record->inputs, input);
    }
    for (uint64_t count = take_number(&reader); count && !reader.failed; count--)
        VEC_PUSH(record->absent, take_string(&reader));
    record->error_count = take_number(&reader);
    record->payload = reader.next;
    record->payload_size = reader.left;
    return !reader.failed;
}

void record_free(Record *record)
{
    VEC_FREE(record->inputs);
    VEC_FREE(record->absent);
}

bool anchors_equal(Anchors a, Anchors b)
{
    return strcmp(a.bundled, b.bundled) == 0 && strcmp(a.root, b.root) == 0;
}

// The length of `folder` if `text` goes on with it, or with a path below it; else 0.
static size_t folder_length(const char *text, const char *folder)
{
    const char *rest = *text == '/' && *folder == '/' ? string_after(text, folder) : NULL;
    return rest && folder[1] && (*rest == '/' || !*rest) ? (size_t)(rest - text) : 0;
}

char *anchors_move(const char *text, Anchors from, Anchors to)
{
    VEC(char) moved = {0};
    while (*text) {
        size_t length = folder_length(text, from.bundled);
        const char *replacement = length ? to.bundled : to.root;
        length = length ? length : folder_length(text, from.root);
        for (; length && *replacement; replacement++)
            VEC_PUSH(moved, *replacement);
        if (!length)
            VEC_PUSH(moved, *text);
        text += length ? length : 1;
    }
    VEC_PUSH(moved, '\0');
    return moved.items;
}

bool record_is_current(const Record *record, Anchors now, FileTable *files, const Job *job)
{
    bool in_place = anchors_equal(record->anchors, now);
    VEC_EACH(input, record->inputs) {
        char *moved = in_place ? NULL : anchors_move(input->path, record->anchors, now);
        const KnownFile *file = file_table_hash(files, moved ? moved : input->path);
        free(moved);
        if (!file || !hash_equal(file->hash, input->hash))
            return false;
    }
    VEC_EACH(name, record->absent)
        if (survey_finds(files, job, *name))
            return false;
    return true;
}
