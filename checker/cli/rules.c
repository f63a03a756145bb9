// The commands that describe the rules.
#include "cli/commands.h"

#include <string.h>

int command_rules(const Options *options)
{
    if (options->operands.count) {
        cli_error("'rules' takes no arguments; 'cudavet explain RULE' describes one rule");
        return EXIT_TROUBLE;
    }
    for (RuleId id = 0; id < RULE_COUNT; id++) {
        const Rule *rule = rule_info(id);
        printf("%-24s %-9s %s\n", rule->id, rule->group, rule->summary);
    }
    return EXIT_CLEAN;
}
