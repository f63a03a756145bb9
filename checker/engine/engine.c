// Chooses the entry points and shares them out. First come each main and the functions that
// nothing calls; then, round by round, the functions whose CUDA calls no path has reached.
#include "engine/engine.h"

#include "engine/explore.h"
#include "engine/memo.h"
#include "engine/process.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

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
    bool *wanted, *tried; // by function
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

static void run_round(Engine *engine, size_t first)
{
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

static bool was_visited(const Engine *engine, const Function *function, size_t pc)
{
    for (unsigned i = 0; i < engine->workshop_count; i++) {
        const bool *visited = engine->workshops[i].visited[function->index];
        if (visited && visited[pc])
            return true;
    }
    return false;
}

static bool is_in_focus(const Function *function, const char *focus)
{
    const char *file = program_location(function->unit, function->symbol->ir->place).file;
    return !focus || (file && strcmp(file, focus) == 0);
}

static bool was_entered(const Engine *engine, const Function *function)
{
    for (unsigned i = 0; i < engine->workshop_count; i++)
        if (engine->workshops[i].visited[function->index])
            return true;
    return false;
}

static bool needs_entry(const Engine *engine, const Function *function)
{
    if (engine->tried[function->index])
        return false;
    // Code that never calls CUDA can still misuse the memory that it finds in a field.
    if (!function->reaches_cuda)
        return !was_entered(engine, function) && is_in_focus(function, engine->options->focus) &&
               names_a_holder(engine->workshops->contents, function);
    if (!engine->wanted[function->index])
        return false;
    for (size_t pc = 0; pc < function->ir->instrs.count; pc++) {
        const IrInstr *instr = &function->instrs[pc];
        // A callee that was not reached gets its own turn.
        bool is_cuda = instr->op == IR_LAUNCH || program_call_api(function->unit, instr);
        if (is_cuda && instr_reaches_cuda(function->unit, instr) &&
            !was_visited(engine, function, pc))
            return true;
    }
    return false;
}

static bool has_waiting_caller(const Function *function, const bool *waiting)
{
    VEC_EACH(caller, function->callers)
        if (*caller != function && waiting[(*caller)->index])
            return true;
    return false;
}

static void add_entry(Engine *engine, Function *function)
{
    engine->tried[function->index] = true;
    VEC_PUSH(engine->harvests, (Harvest){.entry = function});
}

static void add_roots(Engine *engine)
{
    VEC_EACH(each, engine->program->functions) {
        Function *function = *each;
        bool is_code = function->symbol->ir->flags & IR_SYMBOL_FUNCTION;
        bool is_root = is_main(function) || (is_code && !function->callers.count);
        if (is_root && engine->wanted[function->index])
            add_entry(engine, function);
    }
}

// Callers go first, since they will often reach their callees.
static void add_unreached(Engine *engine)
{
    const Functions *functions = &engine->program->functions;
    bool *waiting = xcalloc(functions->count, sizeof *waiting);
    VEC_EACH(function, *functions)
        waiting[(*function)->index] = needs_entry(engine, *function);
    size_t before = engine->harvests.count;
    for (int pass = 0; pass < 2 && engine->harvests.count == before; pass++)
        VEC_EACH(function, *functions)
            if (waiting[(*function)->index] &&
                (pass > 0 || !has_waiting_caller(*function, waiting)))
                add_entry(engine, *function);
    free(waiting);
}

// The functions that reach CUDA and, for an editor, the file in focus.
static bool *find_wanted(const Program *program, const char *focus)
{
    bool *wanted = xcalloc(program->functions.count, sizeof *wanted);
    Functions work_list = {0};
    VEC_EACH(function, program->functions)
        if ((*function)->reaches_cuda && is_in_focus(*function, focus))
            VEC_PUSH(work_list, *function);
    while (work_list.count) {
        const Function *function = work_list.items[--work_list.count];
        if (wanted[function->index])
            continue;
        wanted[function->index] = true;
        VEC_EACH(caller, function->callers)
            VEC_PUSH(work_list, *caller);
    }
    VEC_FREE(work_list);
    // A program may do all its CUDA work in the constructors of its globals.
    VEC_EACH(function, program->functions)
        if (is_main(*function) && !focus)
            wanted[(*function)->index] =
                wanted[(*function)->index] || unit_starts_cuda((*function)->unit);
    return wanted;
}

static void open_workshops(Engine *engine, const Contents *contents)
{
    const Program *program = engine->program;
    bool has_main = false;
    VEC_EACH(function, program->functions)
        has_main = has_main || is_main(*function);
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
        if (cut_short && engine->tried[(*function)->index])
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
    Contents *contents = contents_find(program);
    Engine engine = {.program = program,
                     .options = options,
                     .wanted = find_wanted(program, options->focus),
                     .tried = xcalloc(program->functions.count, sizeof(bool)),
                     .progress_lock = PTHREAD_MUTEX_INITIALIZER};
    if (options->store && !options->focus)
        engine.digests = digests_new(program, contents);
    open_workshops(&engine, contents);
    add_roots(&engine);
    size_t first = 0;
    do {
        run_round(&engine, first);
        first = engine.harvests.count;
        add_unreached(&engine);
    } while (engine.harvests.count > first);

    *report = (EngineReport){.entry_count = engine.harvests.count};
    VEC_EACH(harvest, engine.harvests)
        gather(harvest, findings, report);
    close_workshops(&engine, report);
    VEC_FREE(engine.harvests);
    free(engine.wanted);
    free(engine.tried);
    digests_free(engine.digests);
    contents_free(contents);
}

void engine_report_free(EngineReport *report)
{
    VEC_FREE(report->cut_short);
    VEC_FREE(report->unfinished);
    VEC_FREE(report->facts);
}
