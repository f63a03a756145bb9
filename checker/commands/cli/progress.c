#include "commands/cli/progress.h"

#include "report/unicode.h"
#include "support/path.h"

#include <string.h>
#include <unistd.h>

enum { LONGEST_NAME = 48, ENGINE_UPDATES = 100 };

void progress_clear(void)
{
    fputs("\r\033[K", stderr);
}

static void show_parsing(size_t done, size_t total, const char *source, void *unused)
{
    (void)unused;
    progress_clear();
    fprintf(stderr, "parsing %zu/%zu ", done, total);
    if (source && strlen(path_name(source)) <= LONGEST_NAME)
        unicode_show_text(stderr, path_name(source));
}

static void show_analysing(void *unused, size_t done, size_t total)
{
    (void)unused;
    if (done % (total / ENGINE_UPDATES + 1) == 0)
        fprintf(stderr, "\r\033[Kanalysing %zu/%zu entry points", done, total);
}

bool progress_attach(CheckRequest *request)
{
    const char *terminal = getenv("TERM");
    if (!isatty(STDERR_FILENO) || (terminal && strcmp(terminal, "dumb") == 0))
        return false;
    request->workers.progress = show_parsing;
    request->engine.progress = show_analysing;
    return true;
}
