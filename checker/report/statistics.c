// `--statistics`, as text and as JSON.
#include "report/statistics.h"

#include "report/formats.h"
#include "report/unicode.h"

#include <string.h>

static int compare_counts(const void *left, const void *right)
{
    const Count *a = left, *b = right;
    return a->count != b->count ? (a->count < b->count) - (a->count > b->count)
                                : strcmp(a->name, b->name);
}

Counts counts_ranked(const Count *items, size_t count, size_t limit, Arena *arena)
{
    Count *ranked = ARENA_NEW(arena, Count, count + 1);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (items[i].count)
            ranked[kept++] = (Count){arena_string(arena, items[i].name), items[i].count};
    qsort(ranked, kept, sizeof *ranked, compare_counts);
    return (Counts){ranked, kept < limit ? kept : limit};
}

static Counts count_by_rule(Report *report, Level level)
{
    Count rules[RULE_COUNT];
    for (RuleId rule = 0; rule < RULE_COUNT; rule++)
        rules[rule] = (Count){rule_info(rule)->id, 0};
    VEC_EACH(finding, report->findings.list)
        rules[finding->rule].count += finding->level == level;
    return counts_ranked(rules, RULE_COUNT, RULE_COUNT, &report->findings.arena);
}

static void write_counts(FILE *out, const char *title, const char *ending, Counts counts)
{
    if (counts.count)
        fprintf(out, "%s%s:\n", title, ending);
    for (size_t i = 0; i < counts.count; i++) {
        fprintf(out, "%7zu  ", counts.items[i].count);
        unicode_show_text(out, counts.items[i].name);
        fputc('\n', out);
    }
}

static void write_share(FILE *out, size_t part, size_t whole, const char *what)
{
    fprintf(out, "%7zu  %s (%zu%%)\n", part, what, 100 * part / whole);
}

void text_write_statistics(FILE *out, Report *report)
{
    const Statistics *statistics = report->statistics;
    for (Level level = LEVEL_ERROR; level > LEVEL_OFF; level--)
        write_counts(out, level_name(level), "s", count_by_rule(report, level));
    fprintf(out, "CUDA calls:\n%7zu  in the code that was parsed\n", statistics->calls);
    if (statistics->calls) {
        write_share(out, statistics->reached, statistics->calls, "reached");
        write_share(out, statistics->with_operands, statistics->calls,
                    "reached with every pointer and handle known");
        write_share(out, statistics->with_context, statistics->calls,
                    "reached with the current context known");
    }
    write_counts(out, "silences, by the places where they applied", "", statistics->silences);
    write_counts(out, "unseen functions, by the facts that they erased",
                 " (check their sources too, or describe them under `wrappers:`)",
                 statistics->erasers);
}

static json_t *counts_json(Counts counts)
{
    json_t *list = json_array();
    for (size_t i = 0; i < counts.count; i++)
        json_array_append_new(list, json_pack("{so sI}", "name", unicode_json(counts.items[i].name),
                                              "count", (json_int_t)counts.items[i].count));
    return list;
}

json_t *json_statistics(Report *report)
{
    const Statistics *statistics = report->statistics;
    json_t *findings = json_object();
    for (Level level = LEVEL_ERROR; level > LEVEL_OFF; level--)
        json_object_set_new(findings, level_name(level), counts_json(count_by_rule(report, level)));
    return json_pack("{so s{sI sI sI sI} so so}", "findings", findings, "calls", "parsed",
                     (json_int_t)statistics->calls, "reached", (json_int_t)statistics->reached,
                     "with_known_operands", (json_int_t)statistics->with_operands,
                     "with_known_context", (json_int_t)statistics->with_context, "silences",
                     counts_json(statistics->silences), "unseen_functions",
                     counts_json(statistics->erasers));
}
