#include "frontend/translate.h"

#include "frontend/instantiations.h"
#include "frontend/launches.h"
#include "frontend/lower/lower.h"
#include "frontend/modules.h"
#include "frontend/parse.h"
#include "frontend/private_macros.h"
#include "frontend/unknown_macros.h"
#include "ir/io.h"
#include "project/tree.h"
#include "support/strings.h"

#include <string.h>

enum { MOST_RECOVERIES = 3 };

// It is no file on disk.
static const char RECOVERED_MACROS[] = "/cudavet-recovered-macros.h";

typedef struct Task {
    Precompiler *precompiler;
    const IncludeGraph *includes;
    Job job;           // a shallow copy, with flags of its own
    Strings recovered; // definitions of unknown macros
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
    const Job *job = &task->job;
    char *text = file_table_text(task->precompiler->files, file);
    if (!text || file->failure || strlen(text) != file->size) {
        free(text);
        return;
    }
    Input original = {file->path, hash_bytes(text, file->size), false};
    bool shows = !path_is_in_gpu_library(file->path) && private_macros_respell(text, job);
    bool changed = (job->language == LANGUAGE_CUDA && launches_respell(text)) || shows;
    changed |= file->prescan.traits & TRAIT_MODULES && modules_respell(text);
    const char *epilogue =
        job->epilogue && file == task->includes->files.items[0] ? job->epilogue : "";
    if (changed || *epilogue) {
        const char *whole = arena_format(&task->arena, "%s%s", text, epilogue);
        VEC_PUSH(task->overlays, (Overlay){file->path, whole, strlen(whole)});
        VEC_PUSH(task->originals, original);
    }
    free(text);
}

static void gather_overlays(Task *task)
{
    const FileTable *files = task->precompiler->files;
    task->overlays.count = task->originals.count = 0;
    VEC_EACH(file, task->includes->files)
        respell(task, *file);
    for (size_t i = 0; i < files->overlay_count; i++)
        if (!original_of(task, files->overlays[i].path))
            VEC_PUSH(task->overlays, files->overlays[i]);
    const char *text =
        "#define CUDAVET_JOIN(a, b) CUDAVET_PASTE(a, b)\n#define CUDAVET_PASTE(a, b) a##b\n";
    VEC_EACH(definition, task->recovered)
        text = arena_format(&task->arena, "%s%s", text, *definition);
    if (task->recovered.count)
        VEC_PUSH(task->overlays, (Overlay){RECOVERED_MACROS, text, strlen(text)});
}

static Attempt attempt(Task *task, size_t layers, Depth depth)
{
    const Layer *top = precompile(task->precompiler, &task->prefix, layers, depth);
    Attempt result = {top,
                      parse_job(&task->job, top ? top->path : NULL, depth, task->overlays.items,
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
    size_t implied = task->job.language == LANGUAGE_CUDA, all = task->prefix.layers.count;
    Attempt best = attempt(task, all, depth);
    bool explained = task->job.epilogue
                         ? !best.errors.has_clash
                         : best.errors.missing_headers.count && !best.errors.has_clash;
    if (best.errors.count && !explained && all > implied)
        keep_better(&best, attempt(task, implied, depth));
    if (!best.parse.unit && best.top)
        keep_better(&best, attempt(task, 0, DEPTH_FULL));
    return best;
}

static Attempt parse_and_recover(Task *task)
{
    gather_overlays(task);
    Attempt best = parse_well(task, DEPTH_QUICK);
    for (int round = 0; round < MOST_RECOVERIES && best.errors.count &&
                        unknown_macros_find(&best.parse, &task->recovered);
         round++) {
        if (round == 0)
            VEC_PUSH(task->job.flags, xformat("-include%s", RECOVERED_MACROS));
        gather_overlays(task);
        attempt_free(&best);
        best = parse_well(task, DEPTH_QUICK);
    }
    return best;
}

static void *write_record(Task *task, const Attempt *parsed, const IrUnit *unit, Anchors anchors,
                          size_t *size)
{
    Record record = {.anchors = anchors, .error_count = parsed->errors.count};
    parse_list_inputs(&parsed->parse, &record.inputs, &task->arena);
    size_t kept = 0;
    VEC_EACH(input, record.inputs)
        if (strcmp(input->path, RECOVERED_MACROS) != 0)
            record.inputs.items[kept++] =
                original_of(task, input->path) ? *original_of(task, input->path) : *input;
    record.inputs.count = kept;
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
static IrUnit *lower(const Task *task, const Attempt *parsed)
{
    Job portable = task->job;
    portable.per_thread_stream |= defines_per_thread_stream(&task->job, task->includes);
    portable.output = NULL; // no part of the key
    return parsed->parse.unit ? lower_unit(parsed->parse.unit, &portable) : NULL;
}

// clang reads such a file as noise, or as nothing.
static void note_unreadable_headers(const IncludeGraph *includes, IrUnit *unit)
{
    VEC_EACH(file, includes->files) {
        if (!(*file)->failure)
            continue;
        IrString path = ir_add_string(unit, (*file)->path),
                 cause = ir_add_string(unit, (*file)->failure);
        VEC_PUSH(unit->places, (IrPlace){.file = path, .line = 1});
        VEC_PUSH(unit->problems,
                 (IrProblem){IR_PROBLEM_LOST_CODE, (IrPlaceId)unit->places.count - 1, 0, cause});
        IrProblem *problems = unit->problems.items,
                  first = problems[1]; // the first is the one shown
        problems[1] = VEC_LAST(unit->problems);
        VEC_LAST(unit->problems) = first;
    }
}

void *translate_job(Precompiler *precompiler, const Job *job, Anchors anchors, size_t *size)
{
    IncludeGraph includes = include_graph_of(precompiler->files, job);
    Task task = {precompiler, &includes, *job, .prefix = prefix_plan(job, &includes)};
    task.job.flags = (Strings){0};
    strings_add_all(&task.job.flags, &job->flags);
    Attempt parsed = parse_and_recover(&task);
    IrUnit *unit = lower(&task, &parsed);
    if (unit && includes.traits & TRAIT_CUDA && lacks_instantiations(unit)) {
        ir_unit_free(unit);
        attempt_free(&parsed);
        parsed = parse_well(&task, DEPTH_FULL);
        unit = lower(&task, &parsed);
    }
    void *bytes = NULL;
    *size = 0;
    if (unit) {
        note_unreadable_headers(&includes, unit);
        bytes = write_record(&task, &parsed, unit, anchors, size);
        ir_unit_free(unit);
    }
    attempt_free(&parsed);
    prefix_free(&task.prefix);
    strings_free(&task.job.flags);
    strings_free(&task.recovered);
    VEC_FREE(task.overlays);
    VEC_FREE(task.originals);
    arena_free(&task.arena);
    include_graph_free(&includes);
    return bytes;
}
