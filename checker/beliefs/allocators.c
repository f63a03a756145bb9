#include "beliefs/allocators.h"

// Device memory of any make is one kind here.
static ResourceKind pooled_kind(ResourceKind kind)
{
    if (kind == RESOURCE_DEVICE || kind == RESOURCE_STREAM_ORDERED || kind == RESOURCE_VIRTUAL)
        return RESOURCE_DEVICE;
    return kind == RESOURCE_PINNED ? kind : RESOURCE_UNKNOWN;
}

static ResourceKind kind_released(const ApiFunction *row)
{
    for (ResourceKind kind = RESOURCE_PAGEABLE; kind < RESOURCE_KIND_COUNT; kind++)
        if (api_can_release(row, kind))
            return pooled_kind(kind);
    return RESOURCE_UNKNOWN;
}

// An enum's success is 0. What an int or a bool would mean is anyone's guess.
static bool has_plain_result(const Function *function)
{
    const Type *result = symbol_type(function->symbol);
    return type_is(result, IR_TYPE_VOID) || (type_is(result, IR_TYPE_INTEGER) && *result->name);
}

// Whether it calls a maker of any other kind, as `on_host ? malloc(n) : device_block(n)` does.
static bool makes_other_memory(const Effects *effects, const Function *function, ResourceKind kind)
{
    for (size_t i = 0; i < function->ir->instrs.count; i++) {
        const IrInstr *instr = &function->instrs[i];
        const ApiFunction *row = program_call_api(function->unit, instr);
        const Function *body = program_call_body(function->unit, instr);
        row = body ? summary_of(effects, body)->result.fresh.maker : row;
        ResourceKind made = row ? api_product(row).kind : RESOURCE_UNKNOWN;
        if ((instr->op == IR_NEW && (instr->flags & IR_ARRAY)) ||
            (made && made <= RESOURCE_IPC && pooled_kind(made) != kind))
            return true;
    }
    return false;
}

static Allocator as_taker(const Effects *effects, const Function *function)
{
    const Summary *summary = summary_of(effects, function);
    Fresh first = summary->result.fresh;
    Allocator taker = {ALLOCATOR_TAKES, .arg = API_RESULT};
    bool chooses = summary->chooses;
    VEC_EACH(effect, summary->effects) {
        if (effect->kind != EFFECT_STORE || !is_parameter(effect->target) ||
            !effect->value.fresh.maker)
            continue;
        int arg = (int)effect->target.param - 1;
        if (first.maker &&
            (taker.arg != arg || pooled_kind(api_product(first.maker).kind) !=
                                     pooled_kind(api_product(effect->value.fresh.maker).kind)))
            return (Allocator){0};
        chooses = chooses || (first.maker && first.maker != effect->value.fresh.maker);
        first = effect->value.fresh;
        taker.arg = arg;
    }
    taker.kind = first.maker ? pooled_kind(api_product(first.maker).kind) : RESOURCE_UNKNOWN;
    bool fits = taker.arg == API_RESULT ? size_of(symbol_type(function->symbol)) == WORD &&
                                              !is_aggregate(symbol_type(function->symbol))
                                        : has_plain_result(function);
    return taker.kind && fits && chooses && !makes_other_memory(effects, function, taker.kind)
               ? taker
               : (Allocator){0};
}

static bool has_flag_parameter(const Function *function)
{
    for (size_t i = 0; i < function->ir->param_count; i++)
        if (type_has(slot_type(function, i), IR_TYPE_BOOL))
            return true;
    return false;
}

static Allocator as_giver(const Effects *effects, const Function *function)
{
    Allocator giver = {0};
    VEC_EACH(effect, summary_of(effects, function)->effects) {
        if (effect->kind != EFFECT_RELEASE || !is_parameter(effect->value))
            continue;
        Allocator release = {ALLOCATOR_GIVES_BACK, kind_released(effect->row),
                             (int)effect->value.param - 1};
        if (!release.kind || effect->value.loads ||
            (giver.role && (giver.kind != release.kind || giver.arg != release.arg)))
            return (Allocator){0};
        giver = release;
    }
    return has_plain_result(function) && !has_flag_parameter(function) ? giver : (Allocator){0};
}

static uint64_t *roles_in_file(Map *files, const Function *function, ResourceKind kind)
{
    char *key = xformat("%d %s", kind, function_file(function));
    uint64_t *roles = map_slot_string(files, key);
    free(key);
    return roles;
}

Allocator *allocators_find(const Program *program, const Effects *effects)
{
    enum { BOTH = 1 << ALLOCATOR_TAKES | 1 << ALLOCATOR_GIVES_BACK };
    Allocator *allocators = xcalloc(program->functions.count + 1, sizeof *allocators);
    Map files = {0};
    VEC_EACH(function, program->functions) {
        Allocator *own = &allocators[(*function)->index];
        if ((*function)->reaches_cuda)
            *own = as_taker(effects, *function);
        if ((*function)->reaches_cuda && !own->role)
            *own = as_giver(effects, *function);
        if (own->role)
            *roles_in_file(&files, *function, own->kind) |= 1U << own->role;
    }
    VEC_EACH(function, program->functions) {
        Allocator *own = &allocators[(*function)->index];
        if (own->role && *roles_in_file(&files, *function, own->kind) != BOTH)
            *own = (Allocator){0};
    }
    map_free(&files);
    return allocators;
}
