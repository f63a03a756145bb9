#include "report/story.h"

static void extend(char **story, const char *joint, const char *text)
{
    if (!text || !*text)
        return;
    char *longer = xformat("%s%s%s", *story, joint, text);
    free(*story);
    *story = longer;
}

char *story_of_finding(const Finding *finding, Sources *sources)
{
    char *story = xstrdup(finding->message);
    for (size_t i = 0; sources && i < finding->trace_count; i++) {
        Location at = finding->trace[i].location;
        char *place = xformat("\n%s:%u: ", sources_name(sources, at.file), at.line);
        extend(&story, place, finding->trace[i].message);
        free(place);
    }
    extend(&story, "\nhelp: ", finding->help);
    extend(&story, "\nverdict: ", verdict_name(finding->verdict));
    extend(&story, "\nreproduce: ", finding->reproducer);
    return story;
}

char *story_of_notice(const Notice *notice)
{
    char *story = xstrdup(notice->message);
    for (size_t i = 0; i < notice->function_count; i++)
        extend(&story, i ? ", " : ": ", notice->functions[i]);
    return story;
}
