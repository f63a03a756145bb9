// Runs another program, with no shell in between.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct Process {
    int status;   // its exit status, or 128 plus a signal; -1 if it did not start
    char *output; // what it wrote, or why it did not start; ends in a NUL, and is to be freed
    size_t size;
} Process;

// `argv` ends with null; the program is looked for on PATH. It reads nothing. Its standard error
// joins the output if `with_errors`, and is ours otherwise.
Process process_run(char *const *argv, bool with_errors);
