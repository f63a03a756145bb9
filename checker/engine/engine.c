// Shares the entry points out among threads, and gathers their results in order.
#include "engine/engine.h"

#include "engine/entries.h"
#include "engine/explore.h"
#include "engine/memo.h"
#include "engine/process.h"

#include <pthread.h>
#include <stdatomic.h>

enum { WORKER_STACK = 16 << 20 };

// What one entry point yields.
typedef struct Harvest {
    Function *entry;
    Findings findings;
    PointerFact *facts;
    size_t fact_count;
    bool unfinished;
} Harvest;

typedef struct Engine {
    const Program *program;
    const EngineOptions *options;
    Digests *digests; // null if no results are kept
    Workshop *workshops;
    unsigned workshop_count;
    Entries entries;
    VEC(Harvest) harvests;
    atomic_size_t next;
    size_t done;
    pthread_mutex_t progress_lock;
} Engine;

typedef struct Worker {
    Engine *engine;
    Workshop *workshop;
    pthread_t thread;
    bool started;
} Worker;

static void analyse(Workshop *workshop, Harvest *harvest, const Memo *memo)
{
    Analysis *analysis = analysis_open(workshop, harvest->entry);
    explore(begin_path(analysis));
    if (memo)
        memo_keep(memo, analysis);
    harvest->unfinished = analysis->unfinished;
    harvest->findings = analysis->findings;
    harvest->fact_count = analysis->facts.count;
    harvest->facts = arena_copy(&harvest->findings.arena, analysis->facts.items,
                                analysis->facts.count * sizeof(PointerFact));
    analysis->findings = (Findings){0};
    analysis_close(analysis);
}

static void recall_or_analyse(const Engine *engine, Workshop *workshop, Harvest *harvest)
{
    if (!engine->digests) {
        analyse(workshop, harvest, NULL);
        return;
    }
    Memo memo = memo_open(workshop, engine->digests, harvest->entry);
    if (!memo_recall(&memo, &harvest->findings, &harvest->unfinished))
        analyse(workshop, harvest, &memo);
    memo_close(&memo);
}

static void *work(void *argument)
{
    Worker *worker = argument;
    Engine *engine = worker->engine;
    for (size_t at; (at = atomic_fetch_add(&engine->next, 1)) < engine->harvests.count;) {
        recall_or_analyse(engine, worker->workshop, &engine->harvests.items[at]);
        pthread_mutex_lock(&engine->progress_lock);
        if (engine->options->progress)
            engine->options->progress(engine->options->listener, ++engine->done,
                                      engine->harvests.count);
        pthread_mutex_unlock(&engine->progress_lock);
    }
    return NULL;
}

static void run_round(Engine *engine)
{
    size_t first = engine->harvests.count;
    for (size_t i = first; i < engine->entries.chosen.count; i++)
        VEC_PUSH(engine->harvests, (Harvest){.entry = engine->entries.chosen.items[i]});
    Worker *workers = xcalloc(engine->workshop_count, sizeof *workers);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, WORKER_STACK);
    atomic_store(&engine->next, first);
    for (unsigned i = 0; i < engine->workshop_count; i++) {
        workers[i] = (Worker){.engine = engine, .workshop = &engine->workshops[i]};
        if (i > 0 && first + i < engine->harvests.count)
            workers[i].started =
                pthread_create(&workers[i].thread, &attributes, work, &workers[i]) == 0;
    }
    work(&workers[0]);
    for (unsigned i = 0; i < engine->workshop_count; i++)
        if (workers[i].started)
            pthread_join(workers[i].thread, NULL);
    pthread_attr_destroy(&attributes);
    free(workers);
}

static bool defines_main(const Program *program)
{
    VEC_EACH(function, program->functions)
        if (is_main(*function))
            return true;
    return false;
}

static void open_workshops(Engine *engine, const Contents *contents, bool has_main)
{
    const Program *program = engine->program;
    engine->workshop_count = engine->options->jobs ? engine->options->jobs : 1;
    engine->workshops = xcalloc(engine->workshop_count, sizeof(Workshop));
    for (unsigned i = 0; i < engine->workshop_count; i++) {
        Workshop *workshop = &engine->workshops[i];
        *workshop = (Workshop){.program = program,
                               .contents = contents,
                               .options = engine->options,
                               .has_main = has_main};
        workshop->outlines = ARENA_NEW(&workshop->arena, const Outline *, program->functions.count);
        workshop->visited = ARENA_NEW(&workshop->arena, bool *, program->functions.count);
        workshop->cut_short = ARENA_NEW(&workshop->arena, bool, program->functions.count);
    }
}

static void close_workshops(Engine *engine, EngineReport *report)
{
    VEC_EACH(function, engine->program->functions) {
        bool cut_short = false;
        for (unsigned i = 0; i < engine->workshop_count; i++)
            cut_short = cut_short || engine->workshops[i].cut_short[(*function)->index];
        if (cut_short && engine->entries.tried[(*function)->index])
            VEC_PUSH(report->cut_short, *function);
    }
    for (unsigned i = 0; i < engine->workshop_count; i++) {
        map_free(&engine->workshops[i].reach);
        map_free(&engine->workshops[i].derived_types);
        arena_free(&engine->workshops[i].arena);
    }
    free(engine->workshops);
}

static void gather(Harvest *harvest, Findings *findings, EngineReport *report)
{
    VEC_EACH(finding, harvest->findings.list)
        findings_add(findings, finding);
    for (size_t i = 0; i < harvest->fact_count; i++) {
        PointerFact fact = harvest->facts[i];
        fact.description = arena_string(&findings->arena, fact.description);
        VEC_PUSH(report->facts, fact);
    }
    if (harvest->unfinished)
        VEC_PUSH(report->unfinished, harvest->entry);
    findings_free(&harvest->findings);
}

void engine_run(const Program *program, const EngineOptions *options, Findings *findings,
                EngineReport *report)
{
    bool has_main = defines_main(program);
    Contents *contents = contents_find(program, has_main);
    Engine engine = {
        .program = program, .options = options, .progress_lock = PTHREAD_MUTEX_INITIALIZER};
    if (options->store && !options->focus)
        engine.digests = digests_new(program, contents);
    open_workshops(&engine, contents, has_main);
    engine.entries = entries_open(engine.workshops, engine.workshop_count);
    do {
        run_round(&engine);
        entries_add_unreached(&engine.entries);
    } while (engine.entries.chosen.count > engine.harvests.count);

    *report = (EngineReport){.entry_count = engine.harvests.count};
    VEC_EACH(harvest, engine.harvests)
        gather(harvest, findings, report);
    close_workshops(&engine, report);
    VEC_FREE(engine.harvests);
    entries_close(&engine.entries);
    digests_free(engine.digests);
    contents_free(contents);
}

void engine_report_free(EngineReport *report)
{
    VEC_FREE(report->cut_short);
    VEC_FREE(report->unfinished);
    VEC_FREE(report->facts);
}
