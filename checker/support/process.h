// Runs another program, with no shell in between.
#pragma once

#include <stddef.h>

// The texts end in a NUL.
typedef struct Process {
    int status; // its exit status, or 128 plus a signal; -1 if it could not be run
    char *output;
    size_t size;
    char *errors; // its standard error, or why it could not be run
} Process;

// Both lists end with null; a null environment is our own. The program is looked for on PATH, and
// is given no input.
Process process_run(char *const *argv, char *const *environment);
void process_free(Process *process);
