// Walks a function's body: scopes, labels, modifiers, and the emitting of instructions.
#include "runtime/base/alloc.h"
#include "runtime/ptx/decode/decoder.h"
#include "runtime/ptx/exec/steps.h"

#include <stdio.h>

int take_one(Decoder *decoder, const char *modifiers)
{
    for (unsigned i = 0; i < decoder->reader->modifier_count; i++) {
        int index =
            decoder->taken >> i & 1 ? -1 : text_index(decoder->reader->modifiers[i], modifiers);
        if (index >= 0) {
            decoder->taken |= 1U << i;
            return index;
        }
    }
    return -1;
}

bool take(Decoder *decoder, const char *modifier)
{
    return take_one(decoder, modifier) >= 0;
}

void take_any(Decoder *decoder, const char *modifiers)
{
    while (take(decoder, modifiers))
        continue;
}

static int take_named(Decoder *decoder, bool type)
{
    for (unsigned i = 0; i < decoder->reader->modifier_count; i++) {
        PtxText word = decoder->reader->modifiers[i];
        if (decoder->taken >> i & 1)
            continue;
        int found = type ? (int)ptx_type_named(word) : (int)ptx_space_named(word);
        if (found) {
            decoder->taken |= 1U << i;
            return found;
        }
    }
    return 0;
}

PtxType take_type(Decoder *decoder)
{
    return (PtxType)take_named(decoder, true);
}

PtxSpace take_space(Decoder *decoder)
{
    return (PtxSpace)take_named(decoder, false);
}

void take_flags(Decoder *decoder)
{
    Instr *instr = &decoder->instr;
    for (int flag; (flag = take_one(decoder, FLAG_NAMES)) >= 0;)
        instr->flags |= 1U << flag;
    int rounding = take_one(decoder, "rn rm rp rz rna rni rmi rpi rzi");
    if (rounding > ROUND_AWAY)
        instr->flags |= FLAG_INTEGRAL;
    instr->rounding = rounding < 0 ? ROUND_NEAREST : (uint8_t)(rounding % (ROUND_AWAY + 1));
}

static Instr blank_like(const Instr *instr)
{
    return (Instr){.guard = instr->guard,
                   .inverts_guard = instr->inverts_guard,
                   .file = instr->file,
                   .line = instr->line};
}

void emit(Decoder *decoder, Step *step)
{
    Instr *instr = &decoder->instr;
    size_t count = (size_t)instr->dests + instr->sources;
    instr->step = step;
    instr->operands = allocate((count < 4 ? 4 : count) * sizeof(RegId));
    memcpy(instr->operands, decoder->dests, instr->dests * sizeof(RegId));
    memcpy(instr->operands + instr->dests, decoder->sources, instr->sources * sizeof(RegId));
    APPEND(decoder->routine->code, *instr);
    *instr = blank_like(instr);
}

void emit_operation(Decoder *decoder, const char *opcode, Scalar *scalar, PtxType type, RegId dest,
                    RegId a, RegId b)
{
    Instr in_hand = decoder->instr;
    RegId saved[] = {decoder->dests[0], decoder->sources[0], decoder->sources[1]};
    decoder->instr = blank_like(&in_hand);
    decoder->instr.type = type;
    add_dest(decoder, dest);
    add_source(decoder, a);
    if (b)
        add_source(decoder, b);
    emit_arithmetic(decoder, text_of(opcode), scalar);
    decoder->instr = in_hand;
    decoder->dests[0] = saved[0];
    memcpy(decoder->sources, saved + 1, 2 * sizeof *saved);
}

// Replaces the instructions from `first` on with one that stops the kernel, giving the reason.
static void emit_unsupported(Decoder *decoder, size_t first, char *reason)
{
    Routine *routine = decoder->routine;
    for (; routine->code.count > first; routine->code.count--) {
        free(routine->code.items[routine->code.count - 1].operands);
        free(routine->code.items[routine->code.count - 1].detail);
    }
    decoder->instr = blank_like(&decoder->instr);
    decoder->instr.detail = reason;
    decoder->instr.flags = FLAG_LEAVES;
    emit(decoder, step_unsupported);
}

static void decode_instruction(Decoder *decoder)
{
    const PtxReader *reader = decoder->reader;
    size_t first = decoder->routine->code.count;
    decoder->taken = 0;
    decoder->failed = false;
    decoder->instr = (Instr){.file = reader->file, .line = reader->line};
    if (reader->guard.name.length) {
        decoder->instr.guard =
            source_of(decoder, &(PtxOperand){.name = reader->guard.name}, PTX_PRED);
        decoder->instr.inverts_guard = reader->guard.negated;
    }
    if (decoder->failed)
        decoder->instr.guard = 0;
    bool known = decode_memory(decoder) || decode_control(decoder) || decode_arithmetic(decoder) ||
                 decode_collective(decoder) || decode_texture(decoder);
    if (known && !decoder->failed && decoder->taken + 1 == 1U << reader->modifier_count)
        return;
    char reason[128];
    snprintf(reason, sizeof reason, "the instruction %.*s", TEXT_ARGS(reader->whole));
    emit_unsupported(decoder, first, duplicate_text(reason, strlen(reason)));
}

uint32_t label_use(Decoder *decoder, PtxText name)
{
    APPEND(decoder->jumps, (Label){name, decoder->scope});
    return (uint32_t)decoder->jumps.count - 1;
}

static void declare_targets(Decoder *decoder)
{
    const PtxOperand *list = decoder->reader->operands[0];
    symbol_declare(decoder, &(PtxVariable){.name = decoder->reader->name});
    Symbol *symbol = &decoder->symbols.items[decoder->symbols.count - 1];
    symbol->targets = allocate(list->count * sizeof *symbol->targets);
    for (const PtxOperand *item = list->first; item; item = item->next)
        symbol->targets[symbol->count++] = label_use(decoder, item->name);
}

static void decode_statement(Decoder *decoder)
{
    const PtxReader *reader = decoder->reader;
    switch (reader->kind) {
    case PTX_INSTRUCTION:
        decode_instruction(decoder);
        break;
    case PTX_LABEL:
        ptx_names_set(&decoder->labels, decoder->scope, reader->name,
                      (uint32_t)decoder->routine->code.count + 1);
        break;
    case PTX_TARGETS:
        declare_targets(decoder);
        break;
    case PTX_DECLARATION:
        symbol_declare(decoder, &reader->variable);
        break;
    case PTX_OPEN_SCOPE:
        APPEND(decoder->scopes, (Scope){decoder->scope, decoder->stack_top});
        decoder->scope = (uint32_t)decoder->scopes.count - 1;
        break;
    case PTX_CLOSE_SCOPE:
        decoder->stack_top = decoder->scopes.items[decoder->scope].stack_top;
        decoder->scope = decoder->scopes.items[decoder->scope].parent;
        break;
    }
}

// The instruction at a label, counted from 1; or 0.
static uint32_t find_label(const Decoder *decoder, Label label)
{
    for (uint32_t scope = label.scope;; scope = decoder->scopes.items[scope].parent) {
        uint32_t number = ptx_names_get(&decoder->labels, scope, label.name);
        if (number || scope == 0)
            return number;
    }
}

static void resolve_labels(Decoder *decoder)
{
    PtxLexer *lexer = &decoder->reader->lexer;
    for (size_t i = 0; i < decoder->routine->code.count && !lexer->error; i++) {
        Instr *instr = &decoder->routine->code.items[i];
        if (!(instr->flags & FLAG_BRANCH))
            continue;
        Label label = decoder->jumps.items[instr->target];
        uint32_t number = find_label(decoder, label);
        instr->target = number - 1;
        if (!number)
            lexer->error = label.name.length ? label.name.at : lexer->text.at;
    }
}

static void declare_kernel_params(Decoder *decoder)
{
    const PtxVariables *params = &decoder->routine->function->params;
    uint64_t offset = 0;
    for (size_t i = 0; i < params->count; offset += params->items[i++].size) {
        symbol_declare(decoder, &(PtxVariable){.name = params->items[i].name});
        Symbol *symbol = &decoder->symbols.items[i];
        offset = round_up(offset, params->items[i].alignment);
        symbol->variable = params->items[i];
        symbol->variable.space = PTX_PARAM;
        symbol->offset = (uint32_t)offset;
    }
}

// Calls pass everything on the stack, even what the function declares as a register.
static void declare_signature(Decoder *decoder)
{
    const PtxFunction *function = decoder->routine->function;
    size_t results = function->results.count, count = results + function->params.count;
    Signature *signature = allocate(sizeof *signature + count * sizeof(Cell));
    *signature = (Signature){.results = (uint32_t)results, .count = (uint32_t)count};
    decoder->routine->signature = signature;
    for (size_t i = 0; i < count; i++) {
        const PtxVariable *variable =
            i < results ? &function->results.items[i] : &function->params.items[i - results];
        symbol_declare(decoder, variable);
        const Symbol *symbol = &decoder->symbols.items[i];
        uint32_t offset = symbol->on_stack
                              ? symbol->offset
                              : stack_reserve(decoder, variable->size, variable->alignment);
        signature->cells[i] = (Cell){offset, decoder->reader->lexer.error ? 0 : variable->size};
        if (variable->space == PTX_REG && i >= results)
            emit_stack_access(decoder, false, dest_of(decoder, variable->name, variable->type),
                              offset, variable->type);
    }
    if (decoder->failed)
        lexer_fail(&decoder->reader->lexer);
}

static void free_decoder(Decoder *decoder)
{
    for (size_t i = 0; i < decoder->symbols.count; i++)
        free(decoder->symbols.items[i].targets);
    ptx_names_free(&decoder->names);
    ptx_names_free(&decoder->registers);
    ptx_names_free(&decoder->labels);
    free(decoder->symbols.items);
    free(decoder->scopes.items);
    free(decoder->jumps.items);
    free(decoder->reader);
}

void decode_routine(PtxProgram *program, Routine *routine)
{
    Decoder decoder = {
        .program = program, .routine = routine, .reader = ptx_reader_new(routine->function->body)};
    routine->stack_alignment = 16;
    new_register(&decoder, PTX_B64); // number 0
    APPEND(decoder.scopes, (Scope){0});
    (routine->function->is_kernel ? declare_kernel_params : declare_signature)(&decoder);
    while (ptx_read_statement(decoder.reader))
        decode_statement(&decoder);
    decoder.instr = (Instr){0};
    decode_return(&decoder);
    resolve_labels(&decoder);
    if (decoder.reader->lexer.error) {
        char reason[64];
        snprintf(reason, sizeof reason, "line %u of its PTX, which cannot be read",
                 ptx_line_of(routine->module, decoder.reader->lexer.error));
        emit_unsupported(&decoder, 0, duplicate_text(reason, strlen(reason)));
    }
    free_decoder(&decoder);
    order_blocks(routine);
    optimize(routine);
}
