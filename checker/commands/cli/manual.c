// The man page, from the tables of commands and options.
#include "commands/cli/commands.h"

static void write_roff(const char *text)
{
    fputs("\\&", stdout);
    for (; *text; text++) {
        if (*text == '-' || *text == '\\')
            fputs(*text == '-' ? "\\-" : "\\e", stdout);
        else
            putchar(*text);
    }
    putchar('\n');
}

static void write_item(const char *term, const char *description)
{
    puts(".TP\n.B");
    write_roff(term);
    write_roff(description);
}

static void write_commands(void)
{
    puts(".SH COMMANDS");
    for (const Command *command = COMMANDS; command->name; command++) {
        char *usage = xformat("cudavet %s %s", command->name, command->operands);
        if (command->summary)
            write_item(usage, command->summary);
        free(usage);
    }
}

static void write_option(const OptionRow *row)
{
    char letter[] = {'-', row->letter, ',', ' ', '\0'};
    char *term = xformat("%s--%s%s%s", row->letter ? letter : "", row->name, row->value ? "=" : "",
                         row->value ? row->value : "");
    write_item(term, row->help);
    free(term);
    const char *before = ".br\nFor: ";
    for (const Command *command = COMMANDS; command->name; command++) {
        if (command->summary && (row->users & command->user) && !(row->users & FOR_OTHERS)) {
            printf("%s%s", before, command->name);
            before = ", ";
        }
    }
    if (before[0] == ',')
        puts(".");
}

static void write_closing_sections(void)
{
    puts(".SH \"EXIT STATUS\"");
    write_item("0", "Nothing was found at or above the --fail-on level. For run, the status is "
                    "then the program's own.");
    write_item("1", "There are findings.");
    write_item("2", "Bad usage, or the job could not be done. This wins over 1.");
    puts(".SH FILES");
    write_item(".cudavet.yaml", "The configuration, looked for upward.");
    write_item("compile_commands.json",
               "How each file is compiled, looked for upward and in build/.");
    puts(".SH ENVIRONMENT");
    write_item("NO_COLOR", "Turns colour off, unless --color=always is given.");
    write_item("XDG_CACHE_HOME", "The cache is kept in its folder cudavet.");
    puts(".SH \"SEE ALSO\"");
    write_roff("The manual in share/doc/cudavet, and 'cudavet explain RULE'.");
}

int command_manual(const Options *options)
{
    (void)options;
    puts(".TH CUDAVET 1 \"\" \"cudavet " CUDAVET_VERSION "\" \"User Commands\"\n.nh\n.ad l\n"
         ".SH NAME\ncudavet \\- find bugs in CUDA host code before they reach a GPU\n"
         ".SH SYNOPSIS\n.B cudavet\n.I COMMAND\n.RI [ OPTIONS \"] [\" ARGUMENTS ]\n.br\n"
         ".B cudavet\n.IR PATH ...\n.SH DESCRIPTION");
    write_roff("cudavet follows contexts, devices, threads, memory, statuses and stream order "
               "through a project's host code, and can run the program to confirm what it finds. "
               "A comment of the form '// cudavet: ignore[RULE] reason' silences a finding on its "
               "own line or, standing alone, on the next.");
    write_commands();
    puts(".SH OPTIONS");
    for (const OptionRow *row = OPTION_TABLE; row->name; row++)
        write_option(row);
    puts(".SH RULES");
    for (RuleId rule = 0; rule < RULE_COUNT; rule++)
        write_item(rule_info(rule)->id, rule_info(rule)->summary);
    write_closing_sections();
    return EXIT_CLEAN;
}
