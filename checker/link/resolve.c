// Name resolution. One database may hold many programs, so a name may have many definitions.
#include "link/steps.h"
#include "support/map.h"

#include <string.h>

typedef struct Definition {
    const Unit *unit;
    IrSymbolId id;
    uint64_t older; // the same key's previous definition, counted from 1
} Definition;

typedef enum Sharing { SHARING_UNDECIDED, SHARING_ALLOWED, SHARING_FORBIDDEN } Sharing;

enum { MAX_SHARING_DEPTH = 64 };

typedef struct Resolver {
    Program *program;
    const Wrapper *wrappers;
    Map wrapper_numbers; // name -> index + 1
    VEC(Definition) definitions;
    Map newest; // key -> its newest definition, counted from 1
    Map shared; // identity of an inline definition, or key of an unseen name -> symbol index + 1
} Resolver;

static const char *key_of(const Unit *unit, const IrSymbol *ir)
{
    return ir_string(unit->ir, ir->key);
}

static const ApiFunction *row_for(const Symbol *symbol)
{
    const ApiFunction *row = api_find(symbol->name);
    if (row)
        return row;
    Library library = api_status_library(symbol->unit->types[symbol->ir->type].name);
    bool vendor = (symbol->ir->flags & IR_SYMBOL_TOOLKIT) ||
                  ((symbol->ir->flags & IR_SYMBOL_SYSTEM) && api_prefix_library(symbol->name));
    return library != LIBRARY_NONE && vendor ? api_generic(library) : NULL;
}

static void attach_body(Program *program, Symbol *symbol)
{
    const IrUnit *ir = symbol->unit->ir;
    Function *function = ARENA_NEW(&program->arena, Function, 1);
    function->index = (uint32_t)program->functions.count;
    function->unit = symbol->unit;
    function->ir = &ir->functions.items[symbol->ir->function];
    function->symbol = symbol;
    function->instrs = &ir->instrs.items[function->ir->instrs.first];
    symbol->body = function;
    VEC_PUSH(program->functions, function);
}

static Symbol *add_symbol(Resolver *resolver, const Unit *unit, const IrSymbol *ir)
{
    Program *program = resolver->program;
    Symbol *symbol = ARENA_NEW(&program->arena, Symbol, 1);
    symbol->index = (uint32_t)program->symbols.count;
    symbol->unit = unit;
    symbol->ir = ir;
    symbol->name = ir_string(unit->ir, ir->name);
    VEC_PUSH(program->symbols, symbol);

    bool is_function = ir->flags & IR_SYMBOL_FUNCTION;
    uint64_t wrapper = is_function ? map_get_string(&resolver->wrapper_numbers, symbol->name) : 0;
    if (wrapper) {
        symbol->wrapper = &resolver->wrappers[wrapper - 1];
        if (symbol->wrapper->kind == WRAPPER_LIKE)
            symbol->api = api_find(symbol->wrapper->like);
        return symbol;
    }
    if (is_function && (!ir->function || (ir->flags & IR_SYMBOL_TOOLKIT)))
        symbol->api = row_for(symbol);
    if (ir->function && !symbol->api)
        attach_body(program, symbol);
    return symbol;
}

static Symbol *shared_symbol(Resolver *resolver, const Unit *unit, const IrSymbol *ir,
                             const char *identity)
{
    uint64_t *number = map_slot_string(&resolver->shared, identity);
    if (!*number)
        *number = add_symbol(resolver, unit, ir)->index + 1;
    return resolver->program->symbols.items[*number - 1];
}

static void index_definitions(Resolver *resolver, const Unit *unit)
{
    for (IrSymbolId id = 1; id < unit->ir->symbols.count; id++) {
        const IrSymbol *ir = &unit->ir->symbols.items[id];
        if (!(ir->flags & IR_SYMBOL_DEFINED) || (ir->flags & IR_SYMBOL_INTERNAL))
            continue;
        uint64_t *newest = map_slot_string(&resolver->newest, key_of(unit, ir));
        VEC_PUSH(resolver->definitions, (Definition){unit, id, *newest});
        *newest = resolver->definitions.count;
    }
}

static bool has_rivals(const Resolver *resolver, const char *key)
{
    uint64_t newest = map_get_string(&resolver->newest, key);
    return newest && resolver->definitions.items[newest - 1].older;
}

static bool names_symbol(const IrInstr *instr)
{
    return instr->number && (instr->op == IR_SYMBOL || instr->op == IR_CALL);
}

// One unit's copy of an inline function can stand for the others only if every name in it means
// the same everywhere: it reaches no file's own variable, and no name that programs define apart.
static bool means_the_same(const Resolver *resolver, const Unit *unit, IrSymbolId id,
                           Sharing *decided, int depth)
{
    const IrSymbol *ir = &unit->ir->symbols.items[id];
    if (!(ir->flags & (IR_SYMBOL_INLINE | IR_SYMBOL_INTERNAL)))
        return !has_rivals(resolver, key_of(unit, ir));
    if (!(ir->flags & IR_SYMBOL_FUNCTION))
        return !(ir->flags & IR_SYMBOL_INTERNAL) || (ir->flags & IR_SYMBOL_CONST);
    if (decided[id] || depth > MAX_SHARING_DEPTH)
        return decided[id] == SHARING_ALLOWED;
    decided[id] = SHARING_ALLOWED;
    IrRange code = unit->ir->functions.items[ir->function].instrs;
    for (uint32_t i = 0; i < code.count && decided[id] == SHARING_ALLOWED; i++) {
        const IrInstr *instr = &unit->ir->instrs.items[code.first + i];
        if (names_symbol(instr) &&
            !means_the_same(resolver, unit, (IrSymbolId)instr->number, decided, depth + 1))
            decided[id] = SHARING_FORBIDDEN;
    }
    return decided[id] == SHARING_ALLOWED;
}

// Tells apart the bodies that one inline function has under different macros.
static unsigned long long shape_of(const Unit *unit, const IrSymbol *ir)
{
    IrRange code = unit->ir->functions.items[ir->function].instrs;
    unsigned long long shape = code.count;
    for (uint32_t i = 0; i < code.count; i++) {
        const IrInstr *instr = &unit->ir->instrs.items[code.first + i];
        shape = shape * 31 + instr->op + (instr->op == IR_CONST ? (uint64_t)instr->number : 0);
    }
    return shape;
}

static void add_definitions(Resolver *resolver, Unit *unit)
{
    Sharing *decided = xcalloc(unit->ir->symbols.count, sizeof *decided);
    for (IrSymbolId id = 1; id < unit->ir->symbols.count; id++) {
        const IrSymbol *ir = &unit->ir->symbols.items[id];
        if (!(ir->flags & (IR_SYMBOL_DEFINED | IR_SYMBOL_INTERNAL)))
            continue;
        if ((ir->flags & (IR_SYMBOL_INLINE | IR_SYMBOL_INTERNAL)) != IR_SYMBOL_INLINE ||
            !means_the_same(resolver, unit, id, decided, 0)) {
            unit->symbols[id] = add_symbol(resolver, unit, ir);
            continue;
        }
        Location at = program_location(unit, ir->place);
        char *identity = xformat("%s\n%s:%u\n%llx", key_of(unit, ir), at.file ? at.file : "",
                                 at.line, shape_of(unit, ir));
        unit->symbols[id] = shared_symbol(resolver, unit, ir, identity);
        free(identity);
    }
    free(decided);
}

static size_t shared_folders(const char *a, const char *b)
{
    size_t folders = 0;
    for (; *a && *a == *b; a++, b++)
        folders += *a == '/';
    return folders;
}

static size_t nearness(const IrUnit *a, const IrUnit *b)
{
    return shared_folders(ir_string(a, a->source), ir_string(b, b->source)) +
           shared_folders(ir_string(a, a->output), ir_string(b, b->output));
}

// The only definition, else the nearest; null if there is none, or a tie.
static Symbol *choose_definition(const Resolver *resolver, const Unit *user, const char *key)
{
    Symbol *best = NULL;
    size_t best_nearness = 0;
    bool tied = false;
    for (uint64_t at = map_get_string(&resolver->newest, key); at;) {
        const Definition *definition = &resolver->definitions.items[at - 1];
        Symbol *candidate = definition->unit->symbols[definition->id];
        size_t near = nearness(user->ir, definition->unit->ir);
        if (!best || near > best_nearness) {
            best = candidate;
            best_nearness = near;
            tied = false;
        } else if (near == best_nearness && candidate != best) {
            tied = tied || !(candidate->ir->flags & IR_SYMBOL_INLINE);
        }
        at = definition->older;
    }
    return tied ? NULL : best;
}

static void resolve_references(Resolver *resolver, Unit *unit)
{
    for (IrSymbolId id = 0; id < unit->ir->symbols.count; id++) {
        if (unit->symbols[id])
            continue;
        const IrSymbol *ir = &unit->ir->symbols.items[id];
        const char *key = key_of(unit, ir);
        Symbol *definition = id ? choose_definition(resolver, unit, key) : NULL;
        unit->symbols[id] = definition ? definition : shared_symbol(resolver, unit, ir, key);
    }
}

void resolve_symbols(Program *program, const Wrapper *wrappers, size_t wrapper_count)
{
    Resolver resolver = {.program = program, .wrappers = wrappers};
    for (size_t i = 0; i < wrapper_count; i++)
        *map_slot_string(&resolver.wrapper_numbers, wrappers[i].name) = i + 1;
    for (size_t i = 0; i < program->unit_count; i++)
        index_definitions(&resolver, &program->units[i]);
    for (size_t i = 0; i < program->unit_count; i++)
        add_definitions(&resolver, &program->units[i]);
    for (size_t i = 0; i < program->unit_count; i++)
        resolve_references(&resolver, &program->units[i]);
    map_free(&resolver.wrapper_numbers);
    map_free(&resolver.newest);
    map_free(&resolver.shared);
    VEC_FREE(resolver.definitions);
}
