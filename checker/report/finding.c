#include "report/finding.h"

static void own(Arena *arena, const char **text)
{
    if (*text)
        *text = arena_string(arena, *text);
}

void findings_add(Findings *findings, const Finding *finding)
{
    Arena *arena = &findings->arena;
    Finding copy = *finding;
    const char **texts[] = {
        &copy.location.file,
        &copy.origin.file,
        &copy.function,
        &copy.code,
        &copy.message,
        &copy.help,
        &copy.fix.from,
        &copy.fix.to,
        &copy.conditions.failing_call.file,
        &copy.conditions.failing_function,
        &copy.reproducer,
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        own(arena, texts[i]);

    Step *trace = arena_copy(arena, finding->trace, finding->trace_count * sizeof *trace);
    for (size_t i = 0; i < finding->trace_count; i++) {
        own(arena, &trace[i].location.file);
        own(arena, &trace[i].message);
    }
    copy.trace = trace;
    VEC_PUSH(findings->list, copy);
}

void findings_free(Findings *findings)
{
    VEC_FREE(findings->list);
    arena_free(&findings->arena);
}
