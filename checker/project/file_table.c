#include "project/file_table.h"

#include "project/input.h"
#include "support/path.h"
#include "support/strings.h"

#include <string.h>
#include <sys/stat.h>

// Values in `indexes`: 0 for a path not yet looked at, this for no file, else an index plus 2.
enum { ABSENT = 1, FIRST_INDEX };

static const Overlay *find_overlay(const FileTable *table, const char *path)
{
    for (size_t i = 0; i < table->overlay_count; i++)
        if (strcmp(table->overlays[i].path, path) == 0)
            return &table->overlays[i];
    return NULL;
}

static uint64_t look_up(FileTable *table, const char *path)
{
    struct stat status;
    if (!find_overlay(table, path) && (stat(path, &status) != 0 || S_ISDIR(status.st_mode)))
        return ABSENT;
    char *real = path_resolve(NULL, path);
    uint64_t *index = map_slot_string(&table->indexes, real);
    if (*index < FIRST_INDEX) {
        KnownFile *file = ARENA_NEW(&table->arena, KnownFile, 1);
        file->path = arena_string(&table->arena, real);
        *index = FIRST_INDEX + table->files.count;
        VEC_PUSH(table->files, file);
    }
    free(real);
    return *index;
}

KnownFile *file_table_find(FileTable *table, const char *path)
{
    uint64_t index = map_get_string(&table->indexes, path);
    if (!index) {
        index = look_up(table, path);
        *map_slot_string(&table->indexes, path) = index;
    }
    return index == ABSENT ? NULL : table->files.items[index - FIRST_INDEX];
}

// With no byte-order mark, UTF-16 shows by the zero half of its first characters.
static bool is_wide(const char *text, size_t size)
{
    return string_after(text, "\xFF\xFE") || string_after(text, "\xFE\xFF") ||
           (size >= 4 && ((text[0] && !text[1] && !text[3]) || (!text[0] && !text[2] && text[3])));
}

static const char *why_not_source(const char *text, size_t size)
{
    if (is_wide(text, size))
        return "it is in UTF-16, which clang does not read; save it as UTF-8";
    if (string_after(text, "version https://git-lfs.github.com/spec/"))
        return "it is a Git LFS pointer; `git lfs pull` fetches the file";
    return NULL;
}

// Enough to tell whether a file in UTF-16 or with stray zeros mentions CUDA.
static void drop_zeros(char *text, size_t size)
{
    char *kept = memchr(text, '\0', size);
    for (const char *next = kept; kept && next < text + size; next++)
        if (*next)
            *kept++ = *next;
    if (kept)
        *kept = '\0';
}

static char *read_text(FileTable *table, KnownFile *file)
{
    const Overlay *overlay = find_overlay(table, file->path);
    const char *cause = NULL;
    char *text;
    if (overlay) {
        file->size = overlay->size;
        text = memcpy(xcalloc(overlay->size + 1, 1), overlay->text, overlay->size);
    } else {
        text = input_read(file->path, MAX_SOURCE_BYTES, &file->size, &cause);
    }
    if (text)
        cause = why_not_source(text, file->size);
    file->is_read = true;
    file->is_overlaid = overlay;
    file->failure = cause ? arena_string(&table->arena, cause) : NULL;
    file->hash = text ? hash_bytes(text, file->size) : (Hash){0};
    return text;
}

const KnownFile *file_table_hash(FileTable *table, const char *path)
{
    KnownFile *file = file_table_find(table, path);
    if (file && !file->is_read)
        free(read_text(table, file));
    return file;
}

const KnownFile *file_table_prescan(FileTable *table, const char *path)
{
    KnownFile *file = file_table_find(table, path);
    if (file && !file->is_prescanned) {
        char *text = read_text(table, file);
        if (text)
            drop_zeros(text, file->size);
        file->prescan = prescan_text(text ? text : "", &table->arena);
        file->is_prescanned = true;
        free(text);
    }
    return file;
}

char *file_table_text(FileTable *table, const KnownFile *file)
{
    return read_text(table, &(KnownFile){.path = file->path});
}

void file_table_free(FileTable *table)
{
    map_free(&table->indexes);
    VEC_FREE(table->files);
    arena_free(&table->arena);
}
