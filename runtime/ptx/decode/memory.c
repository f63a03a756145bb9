// Loads, stores, atomics, fences and asynchronous copies.
#include "runtime/base/alloc.h"
#include "runtime/ptx/decode/decoder.h"
#include "runtime/ptx/exec/steps.h"
#include "runtime/ptx/ops/ops.h"

enum { WIDEST_BITS = 256 };

// Scopes and hints for the caches, none of which matter here. Returns whether it orders memory.
static bool take_qualifiers(Decoder *decoder)
{
    for (unsigned i = 0; i < decoder->reader->modifier_count; i++)
        if (text_starts(decoder->reader->modifiers[i], "L1::") ||
            text_starts(decoder->reader->modifiers[i], "L2::"))
            decoder->taken |= 1U << i;
    bool ordered = take(decoder, "volatile relaxed acquire release acq_rel cv");
    take_any(decoder, "v2 v4 v8 nc weak mmio cta cluster gpu sys ca cg cs lu wb wt noftz");
    return ordered;
}

static void check_width(Decoder *decoder, unsigned count)
{
    unsigned bits = ptx_bits(decoder->instr.type);
    decoder->failed |= bits < 8 || bits > 64 || count & (count - 1) || count * bits > WIDEST_BITS;
}

static void emit_access(Decoder *decoder, bool stores)
{
    Instr *instr = &decoder->instr;
    bool vectors = link_uses_vectors(decoder->program);
    for (unsigned i = 0; instr->dests > 1 && i < instr->dests; i++)
        vectors &= decoder->dests[i] != decoder->sources[0];
    check_width(decoder, stores ? instr->sources - 1U : instr->dests);
    instr->flags |= stores ? FLAG_STORE : FLAG_LOAD;
    emit(decoder, stores ? (vectors ? step_vector_store : step_store)
                         : (vectors ? step_vector_load : step_load));
}

void emit_stack_access(Decoder *decoder, bool stores, RegId reg, uint32_t offset, PtxType type)
{
    decoder->instr.type = type == PTX_PRED ? PTX_B32 : type;
    decoder->instr.space = PTX_LOCAL;
    decoder->instr.offset = offset;
    add_source(decoder,
               bound_register(decoder, (RegInfo){.size = SIZE_WIDE, .binding = BOUND_STACK}));
    (stores ? add_source : add_dest)(decoder, reg);
    emit_access(decoder, stores);
}

// A kernel's parameter is the same for all its threads, so it is a constant of the launch.
static bool load_as_constant(Decoder *decoder)
{
    const Instr *instr = &decoder->instr;
    const Routine *routine = decoder->routine;
    const PtxOperand *base = item_at(decoder, operand_at(decoder, 1), 0);
    const Symbol *symbol = base->kind == PTX_NAME ? symbol_find(decoder, base->name) : NULL;
    uint64_t size = ptx_bits(instr->type) / 8, count = instr->dests;
    check_width(decoder, instr->dests);
    if (!symbol || symbol->variable.space != PTX_PARAM || symbol->on_stack || decoder->failed ||
        base->value > symbol->variable.size || count * size > symbol->variable.size - base->value)
        return false;
    for (uint64_t i = 0; i < count; i++) {
        RegInfo param = {.size = routine->regs.items[decoder->dests[i]].size,
                         .binding = BOUND_PARAM,
                         .type = instr->type,
                         .value = symbol->offset + base->value + i * size};
        emit_operation(decoder, "mov", op_move, instr->type, decoder->dests[i],
                       bound_register(decoder, param), 0);
    }
    return true;
}

static void decode_load(Decoder *decoder)
{
    Instr *instr = &decoder->instr;
    if (take_qualifiers(decoder))
        instr->flags = FLAG_ORDERED | FLAG_POLLS;
    // Older code polls with loads that go around the first cache.
    if (ptx_has_modifier(decoder->reader, "cg"))
        instr->flags |= FLAG_POLLS;
    PtxSpace space = take_space(decoder);
    instr->type = take_type(decoder);
    add_dests(decoder, operand_at(decoder, 0), instr->type);
    if (load_as_constant(decoder))
        return;
    add_address(decoder, operand_at(decoder, 1), space);
    emit_access(decoder, false);
}

static void decode_store(Decoder *decoder)
{
    Instr *instr = &decoder->instr;
    instr->flags = take_qualifiers(decoder) ? FLAG_ORDERED : 0;
    instr->type = take_type(decoder);
    add_address(decoder, operand_at(decoder, 0), take_space(decoder));
    add_sources(decoder, operand_at(decoder, 1), instr->type);
    emit_access(decoder, true);
}

static void decode_atomic(Decoder *decoder)
{
    Instr *instr = &decoder->instr;
    unsigned at = 0;
    int op = take_one(decoder, ATOMIC_NAMES);
    take_qualifiers(decoder);
    instr->variant = (uint8_t)op;
    instr->type = take_type(decoder);
    instr->flags = FLAG_ORDERED;
    if (text_is(decoder->reader->name, "atom")) {
        instr->flags |= FLAG_POLLS;
        add_dests(decoder, operand_at(decoder, at++), instr->type);
    }
    add_address(decoder, operand_at(decoder, at++), take_space(decoder));
    check_width(decoder, add_sources(decoder, operand_at(decoder, at++), instr->type));
    if (op == ATOMIC_CAS)
        add_source(decoder, source_of(decoder, operand_at(decoder, at), instr->type));
    decoder->failed |= op < 0 || ptx_bits(instr->type) < 16;
    bool counts = op == ATOMIC_ADD && instr->sources == 2 && instr->space != PTX_GLOBAL &&
                  (instr->type == PTX_U32 || instr->type == PTX_S32);
    emit(decoder, counts && link_uses_vectors(decoder->program) ? step_vector_add : step_atomic);
}

static void decode_hint(Decoder *decoder)
{
    decoder->taken = (1U << decoder->reader->modifier_count) - 1;
}

static void decode_fence(Decoder *decoder)
{
    decode_hint(decoder);
    if (!ptx_has_modifier(decoder->reader, "cta"))
        emit(decoder, step_fence);
}

static void decode_policy(Decoder *decoder)
{
    decode_hint(decoder);
    emit_operation(decoder, "mov", op_move, PTX_B64,
                   dest_of(decoder, operand_at(decoder, 0)->name, PTX_B64),
                   constant(decoder, PTX_B64, 0), 0);
}

static void decode_mbarrier(Decoder *decoder)
{
    Instr *instr = &decoder->instr;
    int op = take_one(decoder, MBARRIER_NAMES);
    bool waits = op == MBARRIER_TEST || op == MBARRIER_TRY;
    unsigned at = 0;
    take_qualifiers(decoder);
    take_any(decoder, "noComplete b64");
    decoder->failed |= op < 0;
    instr->variant = take(decoder, "parity") ? MBARRIER_PARITY : (uint8_t)op;
    instr->combine = take(decoder, "expect_tx");
    instr->flags = waits ? FLAG_POLLS : 0;
    if (operand_at(decoder, 0)->kind != PTX_ADDRESS)
        add_dest(decoder,
                 dest_of(decoder, operand_at(decoder, at++)->name, waits ? PTX_PRED : PTX_B64));
    if (op == MBARRIER_PENDING)
        add_source(decoder, constant(decoder, PTX_B64, 0));
    else
        add_address(decoder, operand_at(decoder, at++), take_space(decoder));
    add_source(decoder, at < decoder->reader->operand_count
                            ? source_of(decoder, operand_at(decoder, at), PTX_B64)
                            : constant(decoder, PTX_B64, 1));
    if (op != MBARRIER_INVAL)
        emit(decoder, step_mbarrier);
}

// Copies are done at once, so an arrival that waits for them need not.
static void decode_copy_arrival(Decoder *decoder)
{
    take_any(decoder, "arrive b64");
    add_address(decoder, operand_at(decoder, 0), take_space(decoder));
    add_source(decoder, constant(decoder, PTX_B64, 1));
    decoder->instr.variant = MBARRIER_ARRIVE;
    if (take(decoder, "noinc"))
        emit(decoder, step_mbarrier);
}

static void add_copy_address(Decoder *decoder, Copy *copy, unsigned index, unsigned operand,
                             PtxSpace space)
{
    add_address(decoder, operand_at(decoder, operand), space);
    copy->spaces[index] = decoder->instr.space;
    copy->offsets[index] = decoder->instr.offset;
}

static void decode_copy(Decoder *decoder)
{
    Copy copy = {0};
    decoder->failed |= !take(decoder, "async");
    if (take(decoder, "commit_group wait_group wait_all prefetch")) {
        decode_hint(decoder);
        return;
    }
    if (take(decoder, "mbarrier")) {
        decode_copy_arrival(decoder);
        return;
    }
    bool bulk = take(decoder, "bulk"), hinted = ptx_has_modifier(decoder->reader, "L2::cache_hint");
    take_qualifiers(decoder);
    take(decoder, "bulk_group");
    add_copy_address(decoder, &copy, 0, 0, take_space(decoder));
    add_copy_address(decoder, &copy, 1, 1, take_space(decoder));
    add_source(decoder, source_of(decoder, operand_at(decoder, 2), PTX_U32));
    const PtxOperand *read =
        operand_at(decoder, !bulk && decoder->reader->operand_count > 3U + hinted ? 3 : 2);
    const Symbol *symbol = read->kind == PTX_NAME ? symbol_find(decoder, read->name) : NULL;
    add_source(decoder, source_of(decoder, read, symbol ? symbol->variable.type : PTX_U32));
    if (take(decoder, "mbarrier::complete_tx::bytes"))
        add_copy_address(decoder, &copy, 2, 3, PTX_SHARED);
    decoder->instr.flags = FLAG_ONLY_COPIES;
    decoder->instr.detail = duplicate(&copy, sizeof copy);
    emit(decoder, step_copy);
}

bool decode_memory(Decoder *decoder)
{
    static void (*const DECODERS[])(Decoder *) = {
        decode_load,  decode_store, decode_load,     decode_atomic, decode_atomic,
        decode_fence, decode_fence, decode_mbarrier, decode_copy,   decode_policy};
    size_t index = (size_t)text_index(decoder->reader->name,
                                      "ld st ldu atom red membar fence mbarrier cp createpolicy "
                                      "prefetch prefetchu applypriority discard pmevent "
                                      "griddepcontrol setmaxnreg");
    if (index == SIZE_MAX)
        return false;
    (index < COUNT_OF(DECODERS) ? DECODERS[index] : decode_hint)(decoder);
    return true;
}
