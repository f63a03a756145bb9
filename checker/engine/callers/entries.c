#include "engine/callers/entries.h"

#include "engine/callers/start.h"

#include <string.h>

static bool was_visited(const Entries *entries, const Function *function, size_t pc)
{
    for (unsigned i = 0; i < entries->worker_count; i++) {
        const bool *visited = entries->workers[i].visited[function->index];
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

static bool was_entered(const Entries *entries, const Function *function)
{
    for (unsigned i = 0; i < entries->worker_count; i++)
        if (entries->workers[i].visited[function->index])
            return true;
    return false;
}

// One that no path calls may be meant for the device.
static bool is_lambda(const Function *function)
{
    return strcmp(function->symbol->name, "lambda::operator()") == 0;
}

static bool needs_entry(const Entries *entries, const Function *function)
{
    if (entries->tried[function->index])
        return false;
    // Code that never calls CUDA can still misuse the memory that it finds in a field.
    if (!function->reaches_cuda)
        return !was_entered(entries, function) && !is_lambda(function) &&
               is_in_focus(function, entries->workers->options->focus) &&
               valueflow_reads_resource(entries->workers->beliefs->flow, function);
    if (!entries->wanted[function->index])
        return false;
    // A callback or a registered test has a caller that only takes its address.
    if (function->symbol->address_taken && !was_entered(entries, function))
        return true;
    // A callee that was not reached gets its own turn.
    for (size_t pc = 0; pc < function->ir->instrs.count; pc++)
        if (program_calls_cuda(function->unit, &function->instrs[pc]) &&
            !was_visited(entries, function, pc))
            return true;
    return false;
}

static bool has_waiting_caller(const Function *function, const bool *waiting)
{
    VEC_EACH(caller, function->callers)
        if (*caller != function && waiting[(*caller)->index])
            return true;
    return false;
}

static void add_entry(Entries *entries, Function *function)
{
    entries->tried[function->index] = true;
    VEC_PUSH(entries->chosen, function);
}

static void add_roots(Entries *entries)
{
    VEC_EACH(each, entries->workers->program->functions) {
        Function *function = *each;
        bool is_code = function->symbol->ir->flags & IR_SYMBOL_FUNCTION;
        bool is_root = is_main(function) || (is_code && !function->callers.count);
        if (is_root && entries->wanted[function->index])
            add_entry(entries, function);
    }
}

// Callers go first, since they will often reach their callees.
void entries_add_unreached(Entries *entries)
{
    const Functions *functions = &entries->workers->program->functions;
    bool *waiting = xcalloc(functions->count, sizeof *waiting);
    VEC_EACH(function, *functions)
        waiting[(*function)->index] = needs_entry(entries, *function);
    size_t before = entries->chosen.count;
    for (int pass = 0; pass < 2 && entries->chosen.count == before; pass++)
        VEC_EACH(function, *functions)
            if (waiting[(*function)->index] &&
                (pass > 0 || !has_waiting_caller(*function, waiting)))
                add_entry(entries, *function);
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

Entries entries_open(const Worker *workers, unsigned worker_count)
{
    const Program *program = workers->program;
    Entries entries = {.workers = workers,
                       .worker_count = worker_count,
                       .wanted = find_wanted(program, workers->options->focus),
                       .tried = xcalloc(program->functions.count, sizeof(bool))};
    add_roots(&entries);
    return entries;
}

void entries_close(Entries *entries)
{
    VEC_FREE(entries->chosen);
    free(entries->wanted);
    free(entries->tried);
}
