// Shell completion, from the tables of commands and options.
#include "commands/cli/commands.h"

#include <string.h>

static const char SHELLS[] = "bash|zsh|fish";

static void write_rule_ids(void)
{
    for (RuleId rule = 0; rule < RULE_COUNT; rule++)
        printf("%s%s", rule ? " " : "", rule_info(rule)->id);
}

// What a placeholder of --help stands for.
typedef enum Completion { NOTHING, FILES, FOLDERS, WORDS } Completion;

static Completion completion_of(const char *value)
{
    if (strchr(value, '|') || strncmp(value, "RULE", strlen("RULE")) == 0)
        return WORDS;
    if (strcmp(value, "DIR") == 0)
        return FOLDERS;
    return strstr(value, "FILE") || strstr(value, "PATH") || strstr(value, "PROGRAM") ? FILES
                                                                                      : NOTHING;
}

static void write_words(const char *value)
{
    if (!strchr(value, '|'))
        write_rule_ids();
    else
        for (; *value; value++)
            putchar(*value == '|' ? ' ' : *value);
}

// Descriptions lose the few characters that the shells' quoting would need to escape.
static void write_description(const char *text)
{
    for (; *text; text++)
        if (!strchr("'\\[]", *text))
            putchar(*text);
}

static void write_bash_reply(const char *value)
{
    Completion completion = completion_of(value);
    if (completion == WORDS) {
        fputs("words='", stdout);
        write_words(value);
        putchar('\'');
    } else if (completion != NOTHING) {
        printf("paths=%s", completion == FOLDERS ? "-d" : "-f");
    }
    puts(" ;;");
}

static void write_bash_command(const Command *command)
{
    for (const OptionRow *row = OPTION_TABLE; row->name; row++) {
        if (!(row->users & command->user) || !row->value)
            continue;
        printf("    %s:--%s:*", command->name, row->name);
        if (row->letter)
            printf(" | %s:-%c:*", command->name, row->letter);
        fputs(") ", stdout);
        write_bash_reply(row->value);
    }
    printf("    %s:*:-*) words='", command->name);
    for (const OptionRow *row = OPTION_TABLE; row->name; row++)
        if (row->users & command->user)
            printf(" --%s%s", row->name, row->value ? "=" : "");
    printf("' ;;\n    %s:*) ", command->name);
    write_bash_reply(command->operands);
}

static void write_bash(void)
{
    puts("_cudavet() {\n"
         "    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]}\n"
         "    local command=${COMP_WORDS[1]} words='' paths=''\n"
         "    [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}\n"
         "    [[ $word == = ]] && word=''\n"
         "    ((COMP_CWORD == 1)) && command=''\n"
         "    case $command:$before:$word in");
    fputs("    :*) paths=-f words='--help --version", stdout);
    for (const Command *command = COMMANDS; command->name; command++)
        if (command->summary)
            printf(" %s", command->name);
    puts("' ;;");
    for (const Command *command = COMMANDS; command->name; command++)
        if (command->summary)
            write_bash_command(command);
    puts("    *) paths=-f ;;\n"
         "    esac\n"
         "    mapfile -t COMPREPLY < <(\n"
         "        compgen -W \"$words\" -- \"$word\"\n"
         "        [[ $paths ]] && compgen \"$paths\" -- \"$word\"\n"
         "    )\n"
         "    [[ $paths ]] && compopt -o filenames 2>/dev/null\n"
         "    [[ ${COMPREPLY[0]} == *= ]] && compopt -o nospace 2>/dev/null\n"
         "    return 0\n"
         "}\n"
         "complete -F _cudavet cudavet");
}

static void write_zsh_action(const char *value)
{
    static const char *const ACTIONS[] = {
        [NOTHING] = " ", [FILES] = "_files", [FOLDERS] = "_files -/", [WORDS] = "("};
    printf(":value:%s", ACTIONS[completion_of(value)]);
    if (completion_of(value) == WORDS) {
        write_words(value);
        putchar(')');
    }
}

static void write_zsh_option(const OptionRow *row, const char *dashes, const char *name, char joint)
{
    printf("    '%s%s%s", row->kind == OPTION_LIST ? "*" : "", dashes, name);
    if (row->value)
        putchar(joint);
    putchar('[');
    write_description(row->help);
    putchar(']');
    if (row->value)
        write_zsh_action(row->value);
    puts("' \\");
}

static void write_zsh_command(const Command *command)
{
    printf("%s) shift words; ((CURRENT--)); _arguments -S \\\n", command->name);
    for (const OptionRow *row = OPTION_TABLE; row->name; row++) {
        if (row->users & command->user)
            write_zsh_option(row, "--", row->name, '=');
        if ((row->users & command->user) && row->letter)
            write_zsh_option(row, "-", (char[]){row->letter, '\0'}, '+');
    }
    fputs("    '*", stdout);
    write_zsh_action(command->operands);
    puts("' ;;");
}

static void write_zsh(void)
{
    puts("#compdef cudavet\nif ((CURRENT == 2)); then\n    local -a choices=(");
    for (const Command *command = COMMANDS; command->name; command++) {
        if (command->summary) {
            printf("        '%s:", command->name);
            write_description(command->summary);
            puts("'");
        }
    }
    puts("    )\n    _describe command choices || _files\n    return\nfi\ncase $words[2] in");
    for (const Command *command = COMMANDS; command->name; command++)
        if (command->summary)
            write_zsh_command(command);
    puts("*) _files ;;\nesac");
}

static void begin_fish_line(const Command *command, const char *value)
{
    printf("complete -c cudavet -n '__fish_seen_subcommand_from %s'", command->name);
    if (completion_of(value) == WORDS) {
        fputs(" -f -a '", stdout);
        write_words(value);
        putchar('\'');
    }
}

static void end_fish_line(const char *description)
{
    fputs(" -d '", stdout);
    write_description(description);
    puts("'");
}

static void write_fish_command(const Command *command)
{
    printf("complete -c cudavet -n __fish_use_subcommand -a %s", command->name);
    end_fish_line(command->summary);
    if (completion_of(command->operands) == WORDS) {
        begin_fish_line(command, command->operands);
        putchar('\n');
    }
    for (const OptionRow *row = OPTION_TABLE; row->name; row++) {
        if (!(row->users & command->user))
            continue;
        begin_fish_line(command, row->value ? row->value : "");
        printf(" -l %s%s", row->name, row->value ? " -r" : "");
        if (row->letter)
            printf(" -s %c", row->letter);
        end_fish_line(row->help);
    }
}

static void write_fish(void)
{
    for (const Command *command = COMMANDS; command->name; command++)
        if (command->summary)
            write_fish_command(command);
}

int command_completion(const Options *options)
{
    static void (*const WRITERS[])(void) = {write_bash, write_zsh, write_fish};
    const char *name = options->operands.count == 1 ? options->operands.items[0] : "";
    int shell = option_choice(SHELLS, name, strlen(name));
    if (shell == OPTION_UNSET) {
        cli_error("'completion' takes one of %s", SHELLS);
        return EXIT_TROUBLE;
    }
    WRITERS[shell]();
    return EXIT_CLEAN;
}
