#include "commands/run/kernel_progress.h"

#include "report/unicode.h"
#include "support/path.h"

#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

enum { QUIET_UPDATES = 4 };

KernelProgress kernel_progress_start(const RunOptions *options, const char *folder)
{
    const char *terminal = getenv("TERM");
    bool shows =
        !options->quiet && isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0);
    return (KernelProgress){.folder = shows ? folder : NULL};
}

const char *kernel_progress_describe(const RunningKernel *kernel, Arena *arena)
{
    return arena_format(arena, "the kernel '%.*s', at block %" PRIu64 " of %" PRIu64,
                        (int)sizeof kernel->name, kernel->name, kernel->started, kernel->blocks);
}

static bool find_running(const char *path, LogHeader *header)
{
    bool found = false;
    DIR *folder = opendir(path);
    for (const struct dirent *entry; !found && folder && (entry = readdir(folder));) {
        if (strcmp(path_extension(entry->d_name), RUN_LOG_SUFFIX) != 0)
            continue;
        int file = openat(dirfd(folder), entry->d_name, O_RDONLY | O_CLOEXEC);
        if (file < 0)
            continue;
        found = read(file, header, sizeof *header) == sizeof *header && header->running.blocks;
        close(file);
    }
    if (folder)
        closedir(folder);
    return found;
}

void kernel_progress_clear(KernelProgress *progress)
{
    if (progress->shown)
        fputs("\033[K", stderr);
    progress->shown = false;
}

// The cursor is left at the line's start, where the program's own output overwrites it.
void kernel_progress_update(KernelProgress *progress)
{
    LogHeader header;
    bool running = progress->folder && find_running(progress->folder, &header);
    progress->sightings = running ? progress->sightings + 1 : 0;
    kernel_progress_clear(progress);
    if (!running || progress->sightings < QUIET_UPDATES)
        return;
    Arena arena = {0};
    fputs("cudavet: running ", stderr);
    unicode_show_text(stderr, kernel_progress_describe(&header.running, &arena));
    fputc('\r', stderr);
    arena_free(&arena);
    progress->shown = true;
}
