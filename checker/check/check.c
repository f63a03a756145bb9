#include "check/check.h"

#include "check/coverage.h"
#include "source/source.h"
#include "support/strings.h"

static bool is_excluded(const char *path, void *config)
{
    return config_excludes(config, path);
}

Project check_load_project(const CheckRequest *request)
{
    ProjectRequest wanted = request->project;
    wanted.excluded = is_excluded;
    wanted.context = (void *)request->config;
    return project_load(&wanted);
}

WorkerOptions check_project_workers(const CheckRequest *request)
{
    WorkerOptions workers = request->workers;
    workers.skip_unrelated = !request->config->wrappers.count; // which act as CUDA by other names
    return workers;
}

static void check_units(const CheckRequest *request, IrUnit *const *units, size_t count,
                        Analysis *analysis, Report *report)
{
    if (count == 0)
        return;
    const Config *config = request->config;
    analysis->program = program_link(units, count, config->wrappers.items, config->wrappers.count);
    source_check(analysis->program, &report->sources, &report->findings);
    EngineOptions engine = request->engine;
    engine.target = report->target;
    engine_run(analysis->program, &engine, &report->findings, &analysis->engine);
}

void check_extractions(const CheckRequest *request, Analysis *analysis, Report *report)
{
    VEC(IrUnit *) units = {0};
    for (size_t i = 0; i < analysis->project.jobs.count; i++)
        if (analysis->extractions[i].unit)
            VEC_PUSH(units, analysis->extractions[i].unit);
    check_units(request, units.items, units.count, analysis, report);
    VEC_FREE(units);
    coverage_report(analysis, report);
}

void check_run(const CheckRequest *request, Analysis *analysis, Report *report)
{
    *analysis = (Analysis){.project = check_load_project(request)};
    const Project *project = &analysis->project;
    WorkerOptions workers = check_project_workers(request);
    if (project->jobs.count)
        analysis->extractions = workers_run(project->jobs.items, project->jobs.count, &workers);
    check_extractions(request, analysis, report);
}

void analysis_free(Analysis *analysis)
{
    engine_report_free(&analysis->engine);
    if (analysis->program)
        program_free(analysis->program);
    if (analysis->extractions)
        extractions_free(analysis->extractions, analysis->project.jobs.count);
    project_free(&analysis->project);
    strings_free(&analysis->whole_files);
    *analysis = (Analysis){0};
}
