#include "cache/unit_file.h"

#include "cache/relocate.h"
#include "ir/io.h"
#include "project/input.h"
#include "support/files.h"
#include "support/path.h"
#include "support/strings.h"

#include <string.h>

enum { MAGIC_SIZE = sizeof UNIT_FILE_MAGIC - 1 };

static char *encode(const IrUnit *unit, size_t *size)
{
    const char *source = ir_string(unit, unit->source);
    FileTable files = {0};
    const KnownFile *file = file_table_hash(&files, source);
    char *root = path_repository_root(source);
    Record record = {.anchors = {job_bundled_folder(), root ? root : ""}};
    VEC_PUSH(record.inputs, (Input){source, file ? file->hash : (Hash){0}, false});
    void *payload = ir_write(unit, &record.payload_size);
    record.payload = payload;
    char *bytes = record_write(&record, size);
    free(payload);
    record_free(&record);
    free(root);
    file_table_free(&files);
    return bytes;
}

bool unit_file_write(const char *path, const IrUnit *unit)
{
    size_t size;
    char *bytes = encode(unit, &size);
    bytes = xrealloc(bytes, MAGIC_SIZE + size);
    memmove(bytes + MAGIC_SIZE, bytes, size);
    memcpy(bytes, UNIT_FILE_MAGIC, MAGIC_SIZE);
    bool written = file_write(path, bytes, MAGIC_SIZE + size);
    free(bytes);
    return written;
}

// The longest tail of the source's old path that leads to the same text from `folder`, or null.
static const char *matching_tail(const Input *source, const char *folder, FileTable *files)
{
    for (const char *tail = source->path; (tail = strchr(tail, '/')); tail++) {
        char *path = path_join(folder, tail + 1);
        const KnownFile *file = file_table_hash(files, path);
        free(path);
        if (file && hash_equal(file->hash, source->hash))
            return tail;
    }
    return NULL;
}

static void move_home(IrUnit *unit, const Record *record, FileTable *files, Strings *folders)
{
    const Input *source = &record->inputs.items[0];
    VEC_EACH(folder, *folders) {
        const char *tail = matching_tail(source, *folder, files);
        if (tail) {
            char *old_root = xstrndup(source->path, (size_t)(tail - source->path));
            unit_relocate(unit, (Anchors){record->anchors.bundled, old_root},
                          (Anchors){job_bundled_folder(), *folder});
            free(old_root);
            return;
        }
    }
    if (*record->anchors.root && !strings_contain(folders, record->anchors.root))
        strings_add(folders, record->anchors.root);
}

IrUnit *unit_file_decode(const char *bytes, size_t size, FileTable *files, Strings *folders,
                         const char **cause)
{
    Record record = {0};
    IrUnit *unit = NULL;
    *cause = "the unit is damaged or from another version of cudavet; extract it again";
    if (size >= MAGIC_SIZE && record_read(bytes + MAGIC_SIZE, size - MAGIC_SIZE, &record) &&
        record.inputs.count == 1)
        unit = ir_read(record.payload, record.payload_size, cause);
    if (unit)
        move_home(unit, &record, files, folders);
    record_free(&record);
    return unit;
}

IrUnit *unit_file_read(const char *path, FileTable *files, Strings *folders, const char **cause)
{
    size_t size;
    char *bytes = input_read(path, MAX_UNIT_BYTES, &size, cause);
    IrUnit *unit = bytes ? unit_file_decode(bytes, size, files, folders, cause) : NULL;
    free(bytes);
    return unit;
}

Strings unit_file_checkouts(void)
{
    Strings folders = {0};
    char *working = path_resolve(NULL, ".");
    char *repository = path_repository_root(working);
    if (repository)
        VEC_PUSH(folders, repository);
    VEC_PUSH(folders, working);
    return folders;
}
