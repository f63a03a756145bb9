#include "commands/lsp/analyst.h"

#include "commands/check/triage.h"
#include "commands/lsp/results.h"
#include "support/files.h"
#include "support/strings.h"

#include <string.h>

// A header may be part of hundreds of files. Of those that an unsaved buffer makes stale, only so
// many are parsed again; the others are left out.
enum { MOST_PARSES_FOR_DOCUMENT = 2, MOST_PARSES_FOR_OTHERS = 4 };

typedef struct Analyst {
    const Workspace *workspace;
    const char *path;
    CheckRequest request;
    Config config;
    VEC(Overlay) overlays;
    VEC(Extraction) extractions; // one for each of the analysis's jobs
    bool *seen;                  // by the workspace's job
    Analysis analysis;
    Report report;
} Analyst;

static bool is_saved(const Source *buffer)
{
    size_t size;
    char *text = file_read(buffer->path, &size);
    bool saved = text && size == buffer->size && memcmp(text, buffer->text, size) == 0;
    free(text);
    return saved;
}

static void overlay_buffers(Analyst *analyst, const Documents *documents)
{
    VEC_EACH(document, documents->open) {
        const Source *buffer = (*document)->source;
        sources_set(&analyst->report.sources, buffer->path, buffer->text, buffer->size);
        if (!is_saved(buffer))
            VEC_PUSH(analyst->overlays, (Overlay){buffer->path, buffer->text, buffer->size});
    }
    CheckRequest *request = &analyst->request;
    request->workers.overlays = request->project.overlays = analyst->overlays.items;
    request->workers.overlay_count = request->project.overlay_count = analyst->overlays.count;
}

static void parse_and_add(Analyst *analyst, const Job *job)
{
    VEC_PUSH(analyst->analysis.project.jobs, *job);
    VEC_PUSH(analyst->extractions, *workers_run(job, 1, &analyst->request.workers));
}

// The jobs whose source is the document come first, then those that include it.
static void add_own_jobs(Analyst *analyst)
{
    const Workspace *workspace = analyst->workspace;
    for (int includers = 0; includers <= 1 && analyst->extractions.count == 0; includers++) {
        for (size_t i = 0; i < workspace->project.jobs.count; i++) {
            const Job *job = &workspace->project.jobs.items[i];
            if (includers ? !workspace_job_reads(workspace, i, analyst->path)
                          : strcmp(job->source, analyst->path) != 0)
                continue;
            analyst->seen[i] = true;
            if (analyst->extractions.count < MOST_PARSES_FOR_DOCUMENT)
                parse_and_add(analyst, job);
        }
    }
}

// A file that is new, or that nothing includes, borrows the flags of a file like it.
static void add_guessed_job(Analyst *analyst)
{
    analyst->request.project.paths = &analyst->path;
    analyst->request.project.path_count = 1;
    Project alone = check_load_project(&analyst->request);
    analyst->analysis.project.errors = alone.errors;
    if (alone.jobs.count)
        parse_and_add(analyst, &alone.jobs.items[0]);
}

static bool is_stale(const Analyst *analyst, size_t job)
{
    VEC_EACH(overlay, analyst->overlays)
        if (workspace_job_reads(analyst->workspace, job, overlay->path))
            return true;
    return false;
}

// Adds the units that are joined to the document's by calls or globals, however indirectly.
static void add_connected_jobs(Analyst *analyst)
{
    const Workspace *workspace = analyst->workspace;
    size_t parses = 0;
    for (size_t i = 0; i < analyst->extractions.count; i++) {
        JobNumbers neighbours = {0};
        if (analyst->extractions.items[i].unit)
            workspace_add_neighbours(workspace, analyst->extractions.items[i].unit, analyst->seen,
                                     &neighbours);
        VEC_EACH(number, neighbours) {
            const Job *job = &workspace->project.jobs.items[*number];
            if (!is_stale(analyst, *number)) {
                VEC_PUSH(analyst->analysis.project.jobs, *job);
                VEC_PUSH(analyst->extractions, workspace->extractions[*number]);
            } else if (parses++ < MOST_PARSES_FOR_OTHERS) {
                parse_and_add(analyst, job);
            }
        }
        VEC_FREE(neighbours);
    }
}

// Only the document's ignore comments are judged, and not before the findings across files are in.
static void limit_whole_files(Analyst *analyst)
{
    Strings *files = &analyst->analysis.whole_files;
    const Workspace *workspace = analyst->workspace;
    bool judged =
        strings_contain(files, analyst->path) && (workspace->extractions || !workspace->origin);
    strings_free(files);
    if (judged)
        strings_add(files, analyst->path);
}

static void analyse(Analyst *analyst, const Documents *documents)
{
    overlay_buffers(analyst, documents);
    analyst->seen = xcalloc(analyst->workspace->project.jobs.count + 1, sizeof(bool));
    add_own_jobs(analyst);
    if (analyst->extractions.count == 0)
        add_guessed_job(analyst);
    add_connected_jobs(analyst);
    analyst->analysis.extractions = analyst->extractions.items;
    analyst->request.engine.focus = analyst->path;
    check_extractions(&analyst->request, &analyst->analysis, &analyst->report);
    limit_whole_files(analyst);
    triage_check(&analyst->report, &analyst->config, &analyst->analysis);
}

void analyst_work(FILE *out, void *assignment)
{
    const Assignment *given = assignment;
    const char *path = given->document->source->path;
    Analyst analyst = {.workspace = given->workspace,
                       .path = path,
                       .request = given->setup->check,
                       .report.sources.root = settings_find_root(path)};
    analyst.request.config = &analyst.config;
    if (settings_load(&given->setup->settings, (const char *[]){path, NULL}, &analyst.config,
                      &analyst.report) &&
        !config_excludes(&analyst.config, path))
        analyse(&analyst, given->documents);
    json_dumpf(results_make(given->documents, given->document, &analyst.report, &analyst.analysis),
               out, JSON_COMPACT);
}
