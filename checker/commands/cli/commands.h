// The commands. Each is one file in this folder, declared here, with a row in commands.c.
#pragma once

#include "commands/cli/options.h"

#include <stdio.h>

typedef enum ExitStatus { EXIT_CLEAN, EXIT_FINDINGS, EXIT_TROUBLE } ExitStatus;

typedef struct Command {
    const char *name;
    int (*run)(const Options *options); // returns the exit status
    OptionUser user;
    const char *operands;
    const char *summary; // null hides the command
} Command;

// The first is the default. Ends in a row with no name.
extern const Command COMMANDS[];

// Prints "cudavet: error: ..." on standard error, safely, and returns false.
bool cli_error(const char *format, ...) __attribute__((format(printf, 1, 2)));

void help_write_overview(FILE *out);
void help_write_command(FILE *out, const Command *command);

int command_check(const Options *options);
int command_why(const Options *options);
int command_lsp(const Options *options);
int command_rules(const Options *options);
int command_explain(const Options *options);
int command_completion(const Options *options);
int command_manual(const Options *options);

int command_run(const Options *options);

int command_confirm(const Options *options);

int command_extract(const Options *options);
