// Branches, calls and barriers.
#include "runtime/base/alloc.h"
#include "runtime/ptx/decode/decoder.h"
#include "runtime/ptx/exec/steps.h"
#include "runtime/ptx/ops/ops.h"

#include <stdio.h>

static void emit_leaving(Decoder *decoder, Step *step)
{
    decoder->instr.flags |= FLAG_LEAVES | FLAG_YIELDS;
    emit(decoder, step);
}

static void emit_branch(Decoder *decoder, uint32_t label)
{
    decoder->instr.flags = FLAG_BRANCH;
    decoder->instr.target = label;
    emit_leaving(decoder, step_branch);
}

static void decode_branch(Decoder *decoder)
{
    emit_branch(decoder, label_use(decoder, operand_at(decoder, 0)->name));
}

// brx.idx becomes a comparison and a branch for each target.
static void decode_switch(Decoder *decoder)
{
    RegId index = source_of(decoder, operand_at(decoder, 0), PTX_U32);
    const Symbol *list = symbol_find(decoder, operand_at(decoder, 1)->name);
    decoder->failed |= !take(decoder, "idx") || !list || !list->count || decoder->instr.guard;
    if (decoder->failed)
        return;
    for (uint32_t i = 0; i + 1 < list->count; i++) {
        RegId matches = new_register(decoder, PTX_PRED);
        decoder->instr.type = PTX_PRED;
        decoder->instr.from = PTX_U32;
        add_dest(decoder, matches);
        add_source(decoder, index);
        add_source(decoder, constant(decoder, PTX_U32, i));
        emit_arithmetic(decoder, text_of("setp.eq.u32"), op_compare);
        decoder->instr.guard = matches;
        emit_branch(decoder, list->targets[i]);
        decoder->instr.guard = 0;
    }
    emit_branch(decoder, list->targets[list->count - 1]);
}

void decode_return(Decoder *decoder)
{
    const Routine *routine = decoder->routine;
    for (size_t i = 0; routine->signature && i < routine->signature->results; i++) {
        const PtxVariable *result = &routine->function->results.items[i];
        if (result->space == PTX_REG)
            emit_stack_access(decoder, true, dest_of(decoder, result->name, result->type),
                              routine->signature->cells[i].offset, result->type);
    }
    emit_leaving(decoder, routine->function->is_kernel ? step_exit : step_return);
}

static void decode_exit(Decoder *decoder)
{
    emit_leaving(decoder, step_exit);
}

static void decode_trap(Decoder *decoder)
{
    emit_leaving(decoder, step_trap);
}

static void decode_sleep(Decoder *decoder)
{
    take_type(decoder);
    decoder->instr.flags = FLAG_POLLS;
    emit(decoder, step_sleep);
}

// The type of an argument or result that is a register or a number, and so needs a cell of its own.
static PtxType loose_type(Decoder *decoder, const PtxOperand *item)
{
    const Symbol *symbol = item->kind == PTX_NAME ? symbol_find(decoder, item->name) : NULL;
    if (symbol)
        return symbol->on_stack ? PTX_UNTYPED : symbol->variable.type;
    return PTX_B64;
}

static void add_cells(Decoder *decoder, Signature *signature, const PtxOperand *list, bool stores)
{
    for (const PtxOperand *item = list ? list->first : NULL; item; item = item->next) {
        PtxType type = loose_type(decoder, item);
        const Symbol *symbol = type ? NULL : symbol_find(decoder, item->name);
        Cell cell = symbol ? (Cell){symbol->offset, (uint32_t)symbol->variable.size}
                           : (Cell){stack_reserve(decoder, 8, 8), 8};
        signature->cells[signature->count++] = cell;
        if (type && stores)
            emit_stack_access(decoder, true, source_of(decoder, item, type), cell.offset, type);
    }
}

static void emit_call(Decoder *decoder, PtxText name, Signature *signature)
{
    Routine *routine = decoder->routine;
    Routine *callee = link_routine(decoder->program, routine->module, name);
    int builtin = text_index(name, BUILTIN_NAMES);
    decoder->instr.detail = signature;
    decoder->instr.flags = FLAG_YIELDS;
    if (symbol_find(decoder, name)) {
        routine->calls_indirectly = true;
        add_source(decoder, source_of(decoder, &(PtxOperand){.name = name}, PTX_U64));
        emit(decoder, step_call);
    } else if (builtin >= 0 && !(callee && callee->module == routine->module)) {
        decoder->instr.variant = (uint8_t)builtin;
        emit(decoder, step_builtin);
    } else if (callee && !callee->function->is_kernel) {
        signature->callee = callee;
        APPEND(routine->callees, callee);
        emit(decoder, step_call);
    } else {
        char reason[128];
        snprintf(reason, sizeof reason, "a call of %.*s", TEXT_ARGS(name));
        decoder->instr.detail = duplicate_text(reason, strlen(reason));
        emit(decoder, step_unsupported);
    }
}

// call (results), function, (arguments), prototype;
static void decode_call(Decoder *decoder)
{
    const PtxOperand *results =
        operand_at(decoder, 0)->kind == PTX_LIST ? operand_at(decoder, 0) : NULL;
    unsigned at = results ? 1 : 0;
    const PtxOperand *arguments =
        at + 1 < decoder->reader->operand_count ? operand_at(decoder, at + 1) : NULL;
    size_t count = (results ? results->count : 0) + (arguments ? arguments->count : 0);
    Signature *signature = allocate(sizeof *signature + count * sizeof(Cell));
    uint32_t stack_top = decoder->stack_top;
    add_cells(decoder, signature, results, false);
    signature->results = signature->count;
    add_cells(decoder, signature, arguments, true);
    emit_call(decoder, operand_at(decoder, at)->name, signature);
    bool is_kept =
        decoder->routine->code.items[decoder->routine->code.count - 1].detail == signature;
    const Cell *cell = signature->cells;
    for (const PtxOperand *item = results ? results->first : NULL; item;
         item = item->next, cell++) {
        PtxType type = loose_type(decoder, item);
        if (type)
            emit_stack_access(decoder, false, dest_of(decoder, item->name, type), cell->offset,
                              type);
    }
    decoder->stack_top = stack_top;
    if (!is_kept)
        free(signature);
}

static void decode_barrier(Decoder *decoder)
{
    Instr *instr = &decoder->instr;
    unsigned at = 0, count = decoder->reader->operand_count;
    take_any(decoder, "cta aligned sync");
    instr->flags = FLAG_YIELDS;
    if (take(decoder, "warp")) {
        add_source(decoder, source_of(decoder, operand_at(decoder, 0), PTX_B32));
        instr->collective = warp_sync;
        emit(decoder, step_collective);
        return;
    }
    instr->variant = take(decoder, "arrive") ? BARRIER_ARRIVE : BARRIER_SYNC;
    if (take(decoder, "red")) {
        int reduction = take_one(decoder, "popc and or");
        decoder->failed |= reduction < 0;
        instr->variant = (uint8_t)(BARRIER_POPC + reduction);
        add_dest(decoder, dest_of(decoder, operand_at(decoder, at++)->name, take_type(decoder)));
        count--;
    }
    add_source(decoder, source_of(decoder, operand_at(decoder, at++), PTX_U32));
    add_source(decoder, at < count ? source_of(decoder, operand_at(decoder, at++), PTX_U32)
                                   : constant(decoder, PTX_U32, 0));
    if (instr->dests)
        add_source(decoder, source_of(decoder, operand_at(decoder, at), PTX_PRED));
    emit(decoder, step_barrier);
}

bool decode_control(Decoder *decoder)
{
    static void (*const DECODERS[])(Decoder *) = {
        decode_branch, decode_switch, decode_call,  decode_return,  decode_exit,
        decode_trap,   decode_trap,   decode_sleep, decode_barrier, decode_barrier};
    int index =
        text_index(decoder->reader->name, "bra brx call ret exit trap brkpt nanosleep bar barrier");
    if (index < 0)
        return false;
    take(decoder, "uni");
    DECODERS[index](decoder);
    return true;
}
