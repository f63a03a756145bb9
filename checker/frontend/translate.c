#include "frontend/translate.h"

#include "frontend/instantiations.h"
#include "frontend/lower/lower.h"
#include "frontend/parse.h"
#include "ir/io.h"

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

static Attempt attempt(Task *task, size_t layers, Depth depth)
{
    const FileTable *files = task->precompiler->files;
    const Layer *top = precompile(task->precompiler, &task->prefix, layers, depth);
    Attempt result = {
        top,
        parse_job(task->job, top ? top->path : NULL, depth, files->overlays, files->overlay_count),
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
static Attempt parse_well(Task *task, Depth depth)
{
    size_t implied = task->job->language == LANGUAGE_CUDA, all = task->prefix.layers.count;
    Attempt best = attempt(task, all, depth);
    bool explained = best.errors.missing_headers.count && !best.errors.has_clash;
    if (best.errors.count && !explained && all > implied)
        keep_better(&best, attempt(task, implied, depth));
    if (!best.parse.unit && best.top)
        keep_better(&best, attempt(task, 0, DEPTH_FULL));
    return best;
}

static void *write_record(Task *task, const Attempt *parsed, const IrUnit *unit, Anchors anchors,
                          size_t *size)
{
    Record record = {.anchors = anchors, .error_count = parsed->errors.count};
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

// The unit is null if libclang refused the file.
static IrUnit *lower(const Task *task, const Attempt *parsed)
{
    Job portable = *task->job;
    portable.output = NULL; // no part of the key
    return parsed->parse.unit ? lower_unit(parsed->parse.unit, &portable) : NULL;
}

void *translate_job(Precompiler *precompiler, const Job *job, Anchors anchors, size_t *size)
{
    Survey survey = survey_job(precompiler->files, job);
    Task task = {precompiler, job, prefix_plan(job, &survey), {0}};
    Attempt parsed = parse_well(&task, DEPTH_QUICK);
    IrUnit *unit = lower(&task, &parsed);
    if (unit && survey.traits & TRAIT_CUDA && lacks_instantiations(unit)) {
        ir_unit_free(unit);
        attempt_free(&parsed);
        parsed = parse_well(&task, DEPTH_FULL);
        unit = lower(&task, &parsed);
    }
    void *bytes = NULL;
    *size = 0;
    if (unit) {
        bytes = write_record(&task, &parsed, unit, anchors, size);
        ir_unit_free(unit);
    }
    attempt_free(&parsed);
    prefix_free(&task.prefix);
    arena_free(&task.arena);
    survey_free(&survey);
    return bytes;
}
