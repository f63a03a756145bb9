// The commands that describe the rules.
#include "commands/cli/commands.h"
#include "config/patterns.h"
#include "report/formats.h"
#include "report/pages.h"

static void list_as_json(void)
{
    json_t *list = json_array();
    for (RuleId id = 0; id < RULE_COUNT; id++) {
        const Rule *rule = rule_info(id);
        json_array_append_new(list, json_pack("{ss ss ss}", "id", rule->id, "group", rule->group,
                                              "summary", rule->summary));
    }
    json_write_document(stdout, list);
}

static void list_as_text(void)
{
    for (RuleId id = 0; id < RULE_COUNT; id++) {
        const Rule *rule = rule_info(id);
        printf("%-24s %-9s %s\n", rule->id, rule->group, rule->summary);
    }
}

int command_rules(const Options *options)
{
    if (options->operands.count) {
        cli_error("'rules' takes no arguments; 'cudavet explain RULE' describes one rule");
        return EXIT_TROUBLE;
    }
    if (options->format == FORMAT_JSON)
        list_as_json();
    else
        list_as_text();
    return EXIT_CLEAN;
}

int command_explain(const Options *options)
{
    if (options->operands.count != 1) {
        cli_error("'explain' takes one rule; 'cudavet rules' lists them");
        return EXIT_TROUBLE;
    }
    const char *name = options->operands.items[0];
    RuleId rule;
    if (rule_named(name, &rule)) {
        fputs(rule_page(rule), stdout);
        return EXIT_CLEAN;
    }
    char *error = rule_pattern_error(name);
    if (error)
        cli_error("%s", error);
    else
        cli_error("'%s' names several rules; 'cudavet rules' lists them", name);
    free(error);
    return EXIT_TROUBLE;
}
