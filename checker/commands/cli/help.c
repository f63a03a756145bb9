// What --help prints.
#include "commands/cli/commands.h"

enum { HELP_COLUMN = 28 };

void help_write_overview(FILE *out)
{
    fputs("cudavet finds bugs in CUDA host code before they reach a GPU.\n\n"
          "usage: cudavet COMMAND [OPTIONS] [ARGUMENTS]\n"
          "       cudavet PATH...        the same as 'cudavet check PATH...'\n"
          "       cudavet --version\n\ncommands:\n",
          out);
    for (const Command *command = COMMANDS; command->name; command++)
        if (command->summary)
            fprintf(out, "  %-12s%s\n", command->name, command->summary);
    fputs("\nexit status: 0 no failing findings, 1 findings, 2 the job could not be done\n"
          "'cudavet COMMAND --help' lists a command's options.\n",
          out);
}

static void write_option(FILE *out, const OptionRow *row)
{
    int width = row->letter ? fprintf(out, "  -%c, ", row->letter) : fprintf(out, "      ");
    width += fprintf(out, "--%s", row->name);
    if (row->value)
        width += fprintf(out, "=%s", row->value);
    if (width + 2 > HELP_COLUMN) {
        fputc('\n', out);
        width = 0;
    }
    fprintf(out, "%*s%s\n", HELP_COLUMN - width, "", row->help);
}

void help_write_command(FILE *out, const Command *command)
{
    fprintf(out, "usage: cudavet %s [OPTIONS]%s%s\n\n", command->name,
            *command->operands ? " " : "", command->operands);
    if (command->summary)
        fprintf(out, "%s\n\n", command->summary);
    fputs("options:\n", out);
    for (const OptionRow *row = OPTION_TABLE; row->name; row++)
        if (row->users & command->user)
            write_option(out, row);
}
