#include "report/pages.h"

#include <string.h>

typedef struct Page {
    const char *id, *text;
} Page;

static const Page PAGES[] = {
#include "pages.inc"
    {0},
};

const char *rule_page(RuleId rule)
{
    for (const Page *page = PAGES; page->id; page++)
        if (strcmp(page->id, rule_info(rule)->id) == 0)
            return page->text;
    return rule_info(rule)->summary;
}
