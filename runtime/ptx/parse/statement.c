#include "runtime/ptx/parse/statement.h"

#include "runtime/base/alloc.h"

static const uint64_t MAX_SIZE = 1ULL << 40;
enum { MAX_ALIGNMENT = 1 << 20, MAX_REGISTERS = 1 << 22 };

static uint64_t read_at_most(PtxLexer *lexer, uint64_t limit)
{
    uint64_t value = lexer_integer(lexer);
    if (value > limit)
        lexer_fail(lexer);
    return value > limit ? 0 : value;
}

static void read_attribute(PtxLexer *lexer, PtxVariable *shape)
{
    lexer_expect(lexer, '(');
    for (int depth = 1; depth && lexer->kind != TOKEN_END; lexer_advance(lexer)) {
        depth += lexer_at(lexer, '(') - lexer_at(lexer, ')');
        shape->managed |= text_is(lexer->text, "managed");
    }
}

PtxVariable ptx_read_shape(PtxLexer *lexer)
{
    PtxVariable shape = {.width = 1};
    bool of_pointee = false; // what follows .ptr describes what the parameter points to
    while (lexer->kind == TOKEN_DIRECTIVE && text_index(lexer->text, "entry func") < 0) {
        PtxText word = lexer->text;
        lexer_advance(lexer);
        if (text_is(word, "align")) {
            uint32_t alignment = (uint32_t)read_at_most(lexer, MAX_ALIGNMENT);
            shape.alignment = of_pointee ? shape.alignment : alignment;
        } else if (text_is(word, "attribute")) {
            read_attribute(lexer, &shape);
        } else if (text_index(word, "v2 v4") >= 0) {
            shape.width = (uint32_t)(word.at[1] - '0');
        } else if (text_index(word, "texref surfref samplerref") >= 0) {
            shape.type = PTX_B64;
        } else if (!of_pointee) {
            shape.type = shape.type ? shape.type : ptx_type_named(word);
            shape.space = shape.space ? shape.space : ptx_space_named(word);
        }
        of_pointee |= text_is(word, "ptr");
        shape.external |= text_is(word, "extern");
        shape.visible |= text_index(word, "visible weak common") >= 0;
    }
    return shape;
}

static bool read_float(PtxLexer *lexer, PtxOperand *operand)
{
    PtxLexer ahead = *lexer;
    bool negative = lexer_accept(&ahead, '-');
    if (ahead.kind != TOKEN_SINGLE && ahead.kind != TOKEN_DOUBLE)
        return false;
    operand->kind = ahead.kind == TOKEN_SINGLE ? PTX_SINGLE : PTX_DOUBLE;
    operand->value = ahead.value ^ (uint64_t)negative << (ahead.kind == TOKEN_SINGLE ? 31 : 63);
    *lexer = ahead;
    lexer_advance(lexer);
    return true;
}

// A number, or a name with an offset.
static PtxOperand read_value(PtxLexer *lexer)
{
    PtxOperand operand = {.negated = lexer_accept(lexer, '!')};
    if (lexer->kind == TOKEN_WORD) {
        operand.name = lexer_word(lexer);
        if (text_is(operand.name, "generic") && lexer_accept(lexer, '(')) {
            operand.name = lexer_word(lexer);
            lexer_expect(lexer, ')');
        }
        if (lexer_at(lexer, '+') || lexer_at(lexer, '-'))
            operand.value = lexer_integer(lexer);
    } else if (!read_float(lexer, &operand)) {
        operand = (PtxOperand){.kind = PTX_INTEGER, .value = lexer_integer(lexer)};
    }
    return operand;
}

uint64_t ptx_number_bits(const PtxOperand *number, PtxType type)
{
    union {
        uint64_t bits;
        double wide;
        float narrow;
    } in = {number->value}, out = {0};
    if (type == PTX_F64 && number->kind != PTX_DOUBLE)
        out.wide = number->kind == PTX_SINGLE ? in.narrow : (double)(int64_t)in.bits;
    else if (type == PTX_F32 && number->kind != PTX_SINGLE)
        out.narrow = number->kind == PTX_DOUBLE ? (float)in.wide : (float)(int64_t)in.bits;
    else
        return in.bits;
    return out.bits;
}

bool ptx_read_initial(PtxLexer *lexer, int *depth, PtxInitial *initial)
{
    while (lexer_accept(lexer, '{'))
        ++*depth;
    if (*depth < 0 || lexer->kind == TOKEN_END)
        return false;
    *initial = (PtxInitial){.value = read_value(lexer)};
    if (initial->value.kind == PTX_INTEGER && lexer_accept(lexer, '(')) {
        initial->mask = initial->value.value;
        initial->value = read_value(lexer);
        lexer_expect(lexer, ')');
    }
    while (*depth && lexer_accept(lexer, '}'))
        --*depth;
    if (*depth)
        lexer_expect(lexer, ',');
    else
        *depth = -1;
    return !lexer->error;
}

static void skip_initializer(PtxLexer *lexer, PtxVariable *variable)
{
    PtxInitial initial;
    variable->initializer = lexer->rest;
    lexer_advance(lexer);
    if (variable->size && lexer_at(lexer, '{')) {
        lexer_skip_braces(lexer);
        return;
    }
    uint64_t count = 0;
    for (int depth = 0; ptx_read_initial(lexer, &depth, &initial);)
        count++;
    if (!variable->size)
        variable->size = count * ptx_bits(variable->type) / 8;
}

PtxVariable ptx_read_declarator(PtxLexer *lexer, PtxVariable shape)
{
    PtxVariable variable = shape;
    if (!shape.space || !shape.type)
        lexer_fail(lexer);
    variable.name = lexer_word(lexer);
    variable.size = (uint64_t)shape.width * ((ptx_bits(shape.type) + 7) / 8);
    if (!variable.alignment)
        variable.alignment = variable.size ? (uint32_t)variable.size : 1;
    if (lexer_accept(lexer, '<')) {
        variable.registers = (uint32_t)read_at_most(lexer, MAX_REGISTERS);
        lexer_expect(lexer, '>');
    }
    while (lexer_accept(lexer, '[')) {
        uint64_t limit = MAX_SIZE / (variable.size + 1);
        variable.size *= lexer_at(lexer, ']') ? 0 : read_at_most(lexer, limit);
        lexer_expect(lexer, ']');
    }
    if (lexer_at(lexer, '='))
        skip_initializer(lexer, &variable);
    return variable;
}

static PtxOperand *new_item(PtxReader *reader, PtxOperandKind kind)
{
    if (reader->item_count == PTX_MAX_ITEMS - 1)
        lexer_fail(&reader->lexer);
    else
        reader->item_count++;
    PtxOperand *item = &reader->items[reader->item_count];
    *item = (PtxOperand){.kind = kind};
    return item;
}

static PtxOperand *read_operand(PtxReader *reader);

static PtxOperand *read_items(PtxReader *reader, PtxOperandKind kind, char closer)
{
    PtxOperand *list = new_item(reader, kind);
    const PtxOperand **link = &list->first;
    if (lexer_accept(&reader->lexer, closer))
        return list;
    do {
        PtxOperand *item = read_operand(reader);
        *link = item;
        link = &item->next;
        list->count++;
    } while (lexer_accept(&reader->lexer, ','));
    lexer_expect(&reader->lexer, closer);
    return list;
}

static PtxOperand *read_operand(PtxReader *reader)
{
    PtxLexer *lexer = &reader->lexer;
    PtxOperand *operand;
    if (lexer_accept(lexer, '{')) {
        operand = read_items(reader, PTX_LIST, '}');
    } else if (lexer_accept(lexer, '[')) {
        operand = read_items(reader, PTX_ADDRESS, ']');
    } else if (text_is(reader->name, "call") && lexer_accept(lexer, '(')) {
        operand = read_items(reader, PTX_LIST, ')');
    } else {
        operand = new_item(reader, PTX_NAME);
        *operand = read_value(lexer);
    }
    if (lexer_accept(lexer, '|'))
        operand->predicate = lexer_word(lexer);
    return operand;
}

static void add_modifier(PtxReader *reader, PtxText modifier)
{
    if (reader->modifier_count == PTX_MAX_MODIFIERS)
        lexer_fail(&reader->lexer);
    else
        reader->modifiers[reader->modifier_count++] = modifier;
}

static void read_instruction(PtxReader *reader, PtxText opcode)
{
    PtxLexer *lexer = &reader->lexer;
    reader->kind = PTX_INSTRUCTION;
    reader->whole = opcode;
    for (const char *dot; (dot = memrchr(opcode.at, '.', opcode.length));)
        opcode.length = (size_t)(dot - opcode.at);
    reader->name = opcode;
    const char *end = reader->whole.at + reader->whole.length;
    for (const char *at = opcode.at + opcode.length; at < end;) {
        const char *dot = memchr(at + 1, '.', (size_t)(end - at - 1));
        add_modifier(reader, (PtxText){at + 1, (size_t)((dot ? dot : end) - at - 1)});
        at = dot ? dot : end;
    }
    for (; lexer->kind == TOKEN_DIRECTIVE; lexer_advance(lexer))
        add_modifier(reader, lexer->text);
    if (lexer_accept(lexer, ';'))
        return;
    do
        reader->operands[reader->operand_count++] = read_operand(reader);
    while (reader->operand_count < PTX_MAX_OPERANDS && lexer_accept(lexer, ','));
    lexer_expect(lexer, ';');
}

static void read_labelled(PtxReader *reader)
{
    PtxLexer *lexer = &reader->lexer;
    if (lexer_accept(lexer, '@'))
        reader->guard = read_value(lexer);
    PtxText word = lexer_word(lexer);
    if (!lexer_accept(lexer, ':')) {
        read_instruction(reader, word);
        return;
    }
    reader->kind = PTX_LABEL;
    reader->name = word;
    if (lexer_accept_directive(lexer, "branchtargets")) {
        reader->kind = PTX_TARGETS;
        reader->operands[reader->operand_count++] = read_items(reader, PTX_LIST, ';');
    }
}

// Code that was inlined keeps the line of the call, which is the one that the user wrote.
static void read_location(PtxReader *reader)
{
    PtxLexer *lexer = &reader->lexer;
    uint32_t file = (uint32_t)lexer_integer(lexer), line = (uint32_t)lexer_integer(lexer);
    lexer_integer(lexer);
    if (lexer_at(lexer, ',')) {
        lexer_skip_line(lexer);
    } else if (line) {
        reader->file = file;
        reader->line = line;
    }
}

static void skip_remarks(PtxReader *reader)
{
    PtxLexer *lexer = &reader->lexer;
    for (;;) {
        if (lexer_accept_directive(lexer, "loc")) {
            read_location(reader);
        } else if (lexer->kind == TOKEN_DIRECTIVE &&
                   text_index(lexer->text, "pragma callprototype calltargets") >= 0) {
            while (lexer->kind != TOKEN_END && !lexer_at(lexer, ';'))
                lexer_advance(lexer);
        } else if (!lexer_accept(lexer, ';')) {
            return;
        }
    }
}

static void read_declaration(PtxReader *reader)
{
    if (!reader->in_declaration)
        reader->shape = ptx_read_shape(&reader->lexer);
    reader->kind = PTX_DECLARATION;
    reader->variable = ptx_read_declarator(&reader->lexer, reader->shape);
    reader->in_declaration = lexer_accept(&reader->lexer, ',');
    if (!reader->in_declaration)
        lexer_expect(&reader->lexer, ';');
}

PtxReader *ptx_reader_new(const char *body)
{
    PtxReader *reader = NEW(PtxReader);
    reader->lexer = lexer_start(body);
    lexer_expect(&reader->lexer, '{');
    return reader;
}

bool ptx_read_statement(PtxReader *reader)
{
    PtxLexer *lexer = &reader->lexer;
    reader->modifier_count = reader->operand_count = reader->item_count = 0;
    reader->guard = (PtxOperand){0};
    reader->name = (PtxText){"", 0};
    skip_remarks(reader);
    if (reader->in_declaration || lexer->kind == TOKEN_DIRECTIVE) {
        read_declaration(reader);
    } else if (lexer_accept(lexer, '{')) {
        reader->kind = PTX_OPEN_SCOPE;
        reader->depth++;
    } else if (lexer_accept(lexer, '}')) {
        reader->kind = PTX_CLOSE_SCOPE;
        if (reader->depth-- == 0)
            return false;
    } else {
        read_labelled(reader);
    }
    return !lexer->error;
}

bool ptx_has_modifier(const PtxReader *reader, const char *modifier)
{
    for (unsigned i = 0; i < reader->modifier_count; i++)
        if (text_is(reader->modifiers[i], modifier))
            return true;
    return false;
}
