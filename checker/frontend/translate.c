#include "frontend/translate.h"

#include "frontend/lower/lower.h"
#include "frontend/parse.h"
#include "ir/io.h"
#include "project/input.h"

#include <malloc.h>
#include <sys/resource.h>

enum { STACK_BYTES = 64 * MEGABYTE, HEAP_STEP_BYTES = 32 * MEGABYTE };

void translate_prepare_process(void)
{
    // A crash should end the worker, not leave it running on a damaged heap.
    setenv("LIBCLANG_DISABLE_CRASH_RECOVERY", "1", true);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    // On the main thread the stack can grow, and the heap that one file touched serves the next.
    setenv("LIBCLANG_NOTHREADS", "1", true);
    struct rlimit stack;
    if (getrlimit(RLIMIT_STACK, &stack) == 0) {
        stack.rlim_cur = stack.rlim_max < STACK_BYTES ? stack.rlim_max : STACK_BYTES;
        setrlimit(RLIMIT_STACK, &stack);
    }
    mallopt(M_MMAP_THRESHOLD, HEAP_STEP_BYTES);
    mallopt(M_TOP_PAD, HEAP_STEP_BYTES);
    mallopt(M_TRIM_THRESHOLD, 8 * HEAP_STEP_BYTES);
}

typedef struct Task {
    Precompiler *precompiler;
    const Job *job;
    Prefix prefix;
    Arena arena;
} Task;

typedef struct Attempt {
    const Layer *top;
    Parse parse;
    ParseErrors errors;
} Attempt;

static Attempt attempt(Task *task, size_t layers, bool skip_bodies)
{
    const FileTable *files = task->precompiler->files;
    const Layer *top = precompile(task->precompiler, &task->prefix, layers, skip_bodies);
    Attempt result = {
        top,
        parse_job(task->job, top ? top->path : NULL, files->overlays, files->overlay_count),
        {0}};
    if (result.parse.unit)
        result.errors = parse_errors(&result.parse, &task->arena);
    return result;
}

static void attempt_free(Attempt *done)
{
    VEC_FREE(done->errors.missing_headers);
    parse_free(&done->parse);
}

static void keep_better(Attempt *best, Attempt other)
{
    if (other.parse.unit && (!best->parse.unit || other.errors.count < best->errors.count)) {
        attempt_free(best);
        *best = other;
    } else {
        attempt_free(&other);
    }
}

// Moving headers to the front can break a file. Errors that no missing header explains are
// therefore checked against a parse in the written order.
static Attempt parse_well(Task *task, bool skip_bodies)
{
    size_t implied = task->job->language == LANGUAGE_CUDA, all = task->prefix.layers.count;
    Attempt best = attempt(task, all, skip_bodies);
    if (best.errors.count && !best.errors.missing_headers.count && all > implied)
        keep_better(&best, attempt(task, implied, skip_bodies));
    if (!best.parse.unit && best.top)
        keep_better(&best, attempt(task, 0, false));
    return best;
}

static void *write_record(Task *task, const Attempt *parsed, const IrUnit *unit, Anchors anchors,
                          size_t *size)
{
    Record record = {.anchors = anchors};
    parse_list_inputs(&parsed->parse, &record.inputs, &task->arena);
    for (const Layer *layer = parsed->top; layer; layer = layer->below)
        VEC_EACH(input, layer->record.inputs)
            VEC_PUSH(record.inputs, *input);
    VEC_EACH(name, parsed->errors.missing_headers)
        VEC_PUSH(record.absent, *name);
    void *payload = ir_write(unit, &record.payload_size);
    record.payload = payload;
    void *bytes = record_write(&record, size);
    free(payload);
    record_free(&record);
    return bytes;
}

void *translate_job(Precompiler *precompiler, const Job *job, Anchors anchors, size_t *size)
{
    Survey survey = survey_job(precompiler->files, job);
    Task task = {precompiler, job, prefix_plan(job, &survey), {0}};
    survey_free(&survey);
    Attempt parsed = parse_well(&task, !getenv("NOSKIP"));
    void *bytes = NULL;
    *size = 0;
    if (parsed.parse.unit) {
        Job portable = *job;
        portable.output = NULL; // no part of the key
        IrUnit *unit = lower_unit(parsed.parse.unit, &portable);
        bytes = write_record(&task, &parsed, unit, anchors, size);
        ir_unit_free(unit);
    }
    attempt_free(&parsed);
    prefix_free(&task.prefix);
    arena_free(&task.arena);
    return bytes;
}
