#include "runtime/ptx/program.h"

#include "runtime/base/alloc.h"
#include "runtime/base/ranges.h"
#include "runtime/ptx/decode/linker.h"

typedef struct Placed {
    Range key; // the PtxVariable's own address
    uint64_t address;
} Placed;

typedef struct Unfilled {
    const PtxModule *module;
    const PtxVariable *variable;
    unsigned char *bytes;
} Unfilled;

typedef struct Routines {
    Routine **items;
    size_t count;
} Routines;

struct PtxProgram {
    const PtxModule **modules;
    size_t module_count;
    PtxPlacer *place;
    void *owner;
    bool vectors;
    Routine **routines;
    uint32_t routine_count;
    Ranges placed;
    Routines undecoded; // functions and initializers name each other, so each waits its turn
    struct {
        Unfilled *items;
        size_t count;
    } unfilled;
};

PtxProgram *ptx_program_new(const PtxModule *const *modules, size_t count, PtxPlacer *place,
                            void *owner, bool vectors)
{
    PtxProgram *program = NEW(PtxProgram);
    __builtin_cpu_init();
    *program =
        (PtxProgram){.modules = duplicate(modules, count * sizeof *modules),
                     .module_count = count,
                     .place = place,
                     .owner = owner,
                     .vectors = vectors && __builtin_cpu_supports("avx2") &&
                                __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi2")};
    for (size_t i = 0; i < count; i++)
        program->routine_count += (uint32_t)modules[i]->functions.count;
    program->routines = allocate(program->routine_count * sizeof *program->routines);
    return program;
}

static void free_routine(Routine *routine)
{
    for (size_t i = 0; i < routine->code.count; i++) {
        free(routine->code.items[i].operands);
        free(routine->code.items[i].detail);
    }
    for (size_t i = 0; i < routine->variables.count; i++)
        free(routine->variables.items[i]);
    if (routine->kernel)
        free(routine->kernel->shared.items);
    free(routine->kernel);
    free(routine->code.items);
    free(routine->regs.items);
    free(routine->signature);
    free(routine->callees.items);
    free(routine->variables.items);
    free(routine);
}

void ptx_program_free(PtxProgram *program)
{
    for (size_t i = 0; i < program->routine_count; i++)
        if (program->routines[i])
            free_routine(program->routines[i]);
    for (Range *placed; (placed = program->placed.root); free(placed))
        ranges_remove(&program->placed, placed);
    free(program->undecoded.items);
    free(program->unfilled.items);
    free(program->routines);
    free(program->modules);
    free(program);
}

bool link_uses_vectors(const PtxProgram *program)
{
    return program->vectors;
}

static Routine *routine_of(PtxProgram *program, const PtxModule *module,
                           const PtxFunction *function)
{
    uint32_t number = (uint32_t)(function - module->functions.items);
    for (size_t i = 0; program->modules[i] != module; i++)
        number += (uint32_t)program->modules[i]->functions.count;
    if (!program->routines[number]) {
        Routine *routine = NEW(Routine);
        *routine = (Routine){.module = module, .function = function, .number = number};
        program->routines[number] = routine;
        APPEND(program->undecoded, routine);
    }
    return program->routines[number];
}

Routine *link_routine(PtxProgram *program, const PtxModule *module, PtxText name)
{
    const PtxFunction *function = module ? ptx_find_function(module, name) : NULL;
    if (function)
        return routine_of(program, module, function);
    for (size_t i = 0; i < program->module_count; i++) {
        function = ptx_find_function(program->modules[i], name);
        if (function && (function->visible || !module))
            return routine_of(program, program->modules[i], function);
    }
    return NULL;
}

// Of several weak definitions, as of a template's variable, all modules must use the first.
const PtxVariable *link_variable(PtxProgram *program, const PtxModule **module, PtxText name)
{
    const PtxVariable *own = *module ? ptx_find_variable(*module, name) : NULL;
    if (own && !own->external && !own->visible)
        return own;
    for (size_t i = 0; i < program->module_count; i++) {
        const PtxVariable *variable = ptx_find_variable(program->modules[i], name);
        if (variable && !variable->external && (variable->visible || !*module)) {
            *module = program->modules[i];
            return variable;
        }
    }
    return own && own->space == PTX_SHARED ? own : NULL;
}

uint64_t link_address(PtxProgram *program, const PtxModule *module, const PtxVariable *variable)
{
    Placed *placed = ranges_find(&program->placed, (uintptr_t)variable);
    if (placed)
        return placed->address;
    unsigned char *bytes = NULL;
    placed = NEW(Placed);
    *placed = (Placed){{.start = (uintptr_t)variable, .size = 1},
                       program->place(program->owner, module, variable, &bytes)};
    ranges_add(&program->placed, &placed->key);
    if (bytes && variable->initializer)
        APPEND(program->unfilled, (Unfilled){module, variable, bytes});
    return placed->address;
}

static uint64_t address_of(PtxProgram *program, const PtxModule *module, PtxText name)
{
    const PtxVariable *variable = link_variable(program, &module, name);
    if (variable)
        return variable->space == PTX_SHARED ? 0 : link_address(program, module, variable);
    Routine *routine = link_routine(program, module, name);
    if (routine)
        routine->address_taken = true;
    return routine ? FUNCTION_WINDOW + routine->number : 0;
}

static void fill(PtxProgram *program, Unfilled unfilled)
{
    const PtxVariable *variable = unfilled.variable;
    PtxLexer lexer = lexer_start(variable->initializer);
    PtxInitial initial;
    uint64_t size = ptx_bits(variable->type) / 8;
    int depth = 0;
    for (uint64_t at = 0; size <= sizeof(uint64_t) && at + size <= variable->size &&
                          ptx_read_initial(&lexer, &depth, &initial);
         at += size) {
        uint64_t bits =
            initial.value.kind == PTX_NAME
                ? address_of(program, unfilled.module, initial.value.name) + initial.value.value
                : ptx_number_bits(&initial.value, variable->type);
        if (initial.mask)
            bits = (bits & initial.mask) >> __builtin_ctzll(initial.mask);
        memcpy(unfilled.bytes + at, &bits, size);
    }
}

static void settle(PtxProgram *program)
{
    while (program->undecoded.count || program->unfilled.count) {
        if (program->undecoded.count)
            decode_routine(program, program->undecoded.items[--program->undecoded.count]);
        else
            fill(program, program->unfilled.items[--program->unfilled.count]);
    }
}

uint64_t ptx_program_variable(PtxProgram *program, const PtxModule *home, const char *name)
{
    const PtxVariable *variable = link_variable(program, &home, text_of(name));
    uint64_t address =
        variable && variable->space != PTX_SHARED ? link_address(program, home, variable) : 0;
    settle(program);
    return address;
}

// Every function that a kernel may call, itself first.
static Routines reach(const PtxProgram *program, Routine *kernel)
{
    Routines reached = {0};
    bool *seen = allocate(program->routine_count), indirect = false;
    APPEND(reached, kernel);
    for (size_t at = 0; at < reached.count; at++) {
        const Routine *routine = reached.items[at];
        bool all = routine->calls_indirectly && !indirect;
        indirect |= all;
        for (size_t i = 0; i < routine->callees.count + (all ? program->routine_count : 0); i++) {
            bool direct = i < routine->callees.count;
            Routine *callee =
                direct ? routine->callees.items[i] : program->routines[i - routine->callees.count];
            if (callee && (direct || callee->address_taken) && !seen[callee->number]) {
                seen[callee->number] = true;
                APPEND(reached, callee);
            }
        }
    }
    free(seen);
    return reached;
}

static void add_shared(PtxKernel *kernel, const PtxVariable *variable)
{
    for (size_t i = 0; i < kernel->shared.count; i++)
        if (kernel->shared.items[i].variable == variable)
            return;
    APPEND(kernel->shared, (SharedPlace){variable, 0});
}

// Arrays of no stated length all start where the others end.
static void lay_out_shared(PtxKernel *kernel)
{
    uint64_t end = RESERVED_SHARED;
    for (int dynamic = 0; dynamic < 2; dynamic++) {
        for (size_t i = 0; i < kernel->shared.count; i++) {
            const PtxVariable *variable = kernel->shared.items[i].variable;
            if ((variable->size == 0) != dynamic)
                continue;
            end = round_up(end, variable->alignment);
            kernel->shared.items[i].address = (uint32_t)end;
            end += variable->size;
        }
    }
    kernel->dynamic_start = end;
    for (size_t i = 0; i < kernel->shared.count; i++)
        if (!kernel->shared.items[i].variable->size)
            kernel->shared.items[i].address = (uint32_t)end;
}

static PtxKernel *new_kernel(const PtxProgram *program, Routine *entry)
{
    PtxKernel *kernel = NEW(PtxKernel);
    *kernel = (PtxKernel){.routine = entry,
                          .routines = program->routines,
                          .routine_count = program->routine_count,
                          .shared_start = RESERVED_SHARED};
    Routines reached = reach(program, entry);
    for (size_t at = 0; at < reached.count; at++) {
        const Routine *routine = reached.items[at];
        kernel->polls |= routine->polls;
        if (routine->uses_reserved_shared)
            kernel->shared_start = 0;
        for (size_t i = 0; i < routine->regs.count; i++)
            if (routine->regs.items[i].binding == BOUND_SHARED)
                add_shared(kernel, routine->regs.items[i].variable);
    }
    free(reached.items);
    lay_out_shared(kernel);
    return kernel;
}

const PtxKernel *ptx_program_kernel(PtxProgram *program, const PtxModule *home, const char *name)
{
    Routine *routine = link_routine(program, home, text_of(name));
    settle(program);
    if (routine && routine->function->is_kernel && !routine->kernel)
        routine->kernel = new_kernel(program, routine);
    return routine ? routine->kernel : NULL;
}

const PtxFunction *ptx_kernel_function(const PtxKernel *kernel)
{
    return kernel->routine->function;
}
