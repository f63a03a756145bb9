// Picks the command, parses its options and runs it.
#include "commands/cli/commands.h"
#include "commands/cli/output.h"
#include "support/suggest.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static const Command *find_command(const char *name)
{
    for (const Command *command = COMMANDS; command->name; command++)
        if (strcmp(command->name, name) == 0)
            return command;
    return NULL;
}

// The command that a word was meant to be, if it is neither an option nor a path; or null.
static const char *mistyped_command(const char *word)
{
    Suggestion suggestion = {.word = word};
    if (word[0] == '-' || strpbrk(word, "./") || access(word, F_OK) == 0)
        return NULL;
    for (const Command *command = COMMANDS; command->name; command++)
        if (command->summary)
            suggest_consider(&suggestion, command->name);
    return suggestion.best;
}

static int run_command(const Command *command, int count, char **args)
{
    Options options;
    int status = EXIT_CLEAN;
    if (!options_parse(&options, command->user, count, args))
        status = EXIT_TROUBLE;
    else if (options.help)
        help_write_command(stdout, command);
    else
        status = output_spares_inputs(&options) ? command->run(&options) : EXIT_TROUBLE;
    options_free(&options);
    return status;
}

static int dispatch(int count, char **args)
{
    if (strcmp(args[0], "--version") == 0) {
        puts("cudavet " CUDAVET_VERSION);
        return EXIT_CLEAN;
    }
    if (strcmp(args[0], "--help") == 0 || strcmp(args[0], "-h") == 0 ||
        strcmp(args[0], "help") == 0) {
        const Command *subject = count > 1 ? find_command(args[1]) : NULL;
        if (subject)
            help_write_command(stdout, subject);
        else
            help_write_overview(stdout);
        return EXIT_CLEAN;
    }
    const Command *command = find_command(args[0]);
    if (command)
        return run_command(command, count - 1, args + 1);
    const char *meant = mistyped_command(args[0]);
    if (!meant)
        return run_command(&COMMANDS[0], count, args);
    cli_error("'%s' is neither a command nor a path; did you mean '%s'?", args[0], meant);
    return EXIT_TROUBLE;
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        cli_error("no input: name a command, or the files to check");
        help_write_overview(stderr);
        return EXIT_TROUBLE;
    }
    int status = dispatch(argc - 1, argv + 1);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        cli_error("cannot write to standard output: %s", strerror(errno));
        return EXIT_TROUBLE;
    }
    return status;
}
