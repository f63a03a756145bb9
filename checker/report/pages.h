// The rules' pages from docs/rules, compiled in.
#pragma once

#include "rules/catalogue.h"

// Markdown; the rule's summary if it has no page.
const char *rule_page(RuleId rule);
