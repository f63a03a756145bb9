#include "commands/run/logs.h"

#include "support/files.h"
#include "support/path.h"

#include <dirent.h>
#include <string.h>

static LogFile *file_named(Logs *logs, const char *name)
{
    VEC_EACH(file, logs->files)
        if (strcmp((*file)->name, name) == 0)
            return *file;
    LogFile *file = xcalloc(1, sizeof *file);
    *file = (LogFile){.name = xstrdup(name), .log.symbols = &logs->symbols};
    VEC_PUSH(logs->files, file);
    return file;
}

const ProcessLog *logs_read(Logs *logs, const char *name)
{
    LogFile *file = file_named(logs, name);
    size_t size = 0, start = sizeof file->header + file->used;
    char *path = path_join(logs->folder, path_name(name));
    char *text = path_is_file(path) ? file_read(path, &size) : NULL;
    if (text && size >= start) {
        memcpy(&file->header, text, sizeof file->header);
        file->used += process_log_read(&file->log, text + start, size - start);
    }
    free(text);
    free(path);
    return &file->log;
}

static int by_name(const void *a, const void *b)
{
    return strcmp((*(LogFile *const *)a)->name, (*(LogFile *const *)b)->name);
}

void logs_read_all(Logs *logs)
{
    DIR *folder = opendir(logs->folder);
    for (const struct dirent *entry; folder && (entry = readdir(folder));)
        if (strcmp(path_extension(entry->d_name), RUN_LOG_SUFFIX) == 0)
            logs_read(logs, entry->d_name);
    if (folder)
        closedir(folder);
    if (logs->files.count)
        qsort(logs->files.items, logs->files.count, sizeof *logs->files.items, by_name);
}

void logs_free(Logs *logs)
{
    VEC_EACH(file, logs->files) {
        process_log_free(&(*file)->log);
        free((*file)->name);
        free(*file);
    }
    VEC_FREE(logs->files);
    symbols_free(&logs->symbols);
}
