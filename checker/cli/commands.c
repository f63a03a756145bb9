#include "cli/commands.h"

#include "report/unicode.h"

#include <stdarg.h>

// clang-format off
const Command COMMANDS[] = {
    // {"run", command_run, FOR_RUN, "-- PROGRAM [ARGS]",
    //  "run a built program and report its bugs; it needs no GPU"},

    // {"confirm", command_confirm, FOR_CONFIRM, "[PATH...] [-- PROGRAM [ARGS]]",
    //  "check the sources, then run the program to prove each finding"},

    // {"extract", command_extract, FOR_EXTRACT, "FILE --output=UNIT [-- COMPILER_FLAGS]",
    //  "parse one file into a unit, which check takes as a path"},

    {"rules", command_rules, FOR_OTHERS, "", "list the rules"},
    {0},
};
// clang-format on

bool cli_error(const char *format, ...)
{
    char *message = NULL;
    va_list args;
    va_start(args, format);
    bool formatted = vasprintf(&message, format, args) >= 0;
    va_end(args);
    fputs("cudavet: error: ", stderr);
    unicode_show_text(stderr, formatted ? message : format);
    fputc('\n', stderr);
    if (formatted)
        free(message);
    return false;
}
