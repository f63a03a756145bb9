#include "frontend/translate.h"

#include "frontend/instantiations.h"
#include "frontend/launches.h"
#include "frontend/lower/lower.h"
#include "frontend/parse.h"
#include "ir/io.h"

#include <string.h>

typedef struct Task {
    Precompiler *precompiler;
    const Job *job;
    Prefix prefix;
    VEC(Overlay) overlays; // the respelled files, then the rest of the editor's
    VEC(Input) originals;  // of the respelled files
    Arena arena;
} Task;

typedef struct Attempt {
    const Layer *top;
    Parse parse;
    ParseErrors errors;
} Attempt;

static const Input *original_of(const Task *task, const char *path)
{
    VEC_EACH(original, task->originals)
        if (strcmp(original->path, path) == 0)
            return original;
    return NULL;
}

static void respell(Task *task, const KnownFile *file)
{
    char *text = file_table_text(task->precompiler->files, file);
    size_t size = text ? strlen(text) : 0;
    Input original = {file->path, hash_bytes(text, size), false};
    if (text && launches_respell(text)) {
        VEC_PUSH(task->overlays, (Overlay){file->path, arena_string(&task->arena, text), size});
        VEC_PUSH(task->originals, original);
    }
    free(text);
}

static void gather_overlays(Task *task, const IncludeGraph *includes)
{
    const FileTable *files = task->precompiler->files;
    if (task->job->language == LANGUAGE_CUDA)
        VEC_EACH(file, includes->files)
            respell(task, *file);
    for (size_t i = 0; i < files->overlay_count; i++)
        if (!original_of(task, files->overlays[i].path))
            VEC_PUSH(task->overlays, files->overlays[i]);
}

static Attempt attempt(Task *task, size_t layers, Depth depth)
{
    const Layer *top = precompile(task->precompiler, &task->prefix, layers, depth);
    Attempt result = {top,
                      parse_job(task->job, top ? top->path : NULL, depth, task->overlays.items,
                                task->overlays.count),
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
    VEC_EACH(input, record.inputs)
        if (original_of(task, input->path))
            *input = *original_of(task, input->path);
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

// The macro counts only ahead of CUDA's headers, which in a .cu file come before any line.
static bool defines_per_thread_stream(const Job *job, const IncludeGraph *includes)
{
    VEC_EACH(inclusion, includes->inclusions) {
        if (inclusion->origin != ORIGIN_CUDA || job->language == LANGUAGE_CUDA)
            continue;
        for (size_t i = 0; i < inclusion->definitions_before; i++)
            if (strcmp(includes->definitions.items[i]->name, PER_THREAD_MACRO) == 0)
                return true;
        break;
    }
    return false;
}

// The unit is null if libclang refused the file.
static IrUnit *lower(const Task *task, const IncludeGraph *includes, const Attempt *parsed)
{
    Job portable = *task->job;
    portable.per_thread_stream |= defines_per_thread_stream(task->job, includes);
    portable.output = NULL; // no part of the key
    return parsed->parse.unit ? lower_unit(parsed->parse.unit, &portable) : NULL;
}

void *translate_job(Precompiler *precompiler, const Job *job, Anchors anchors, size_t *size)
{
    IncludeGraph includes = include_graph_of(precompiler->files, job);
    Task task = {precompiler, job, .prefix = prefix_plan(job, &includes)};
    gather_overlays(&task, &includes);
    Attempt parsed = parse_well(&task, DEPTH_QUICK);
    IrUnit *unit = lower(&task, &includes, &parsed);
    if (unit && includes.traits & TRAIT_CUDA && lacks_instantiations(unit)) {
        ir_unit_free(unit);
        attempt_free(&parsed);
        parsed = parse_well(&task, DEPTH_FULL);
        unit = lower(&task, &includes, &parsed);
    }
    void *bytes = NULL;
    *size = 0;
    if (unit) {
        bytes = write_record(&task, &parsed, unit, anchors, size);
        ir_unit_free(unit);
    }
    attempt_free(&parsed);
    prefix_free(&task.prefix);
    VEC_FREE(task.overlays);
    VEC_FREE(task.originals);
    arena_free(&task.arena);
    include_graph_free(&includes);
    return bytes;
}
