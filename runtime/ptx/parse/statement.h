// The grammar of declarations and instructions. Reading them allocates nothing.
#pragma once

#include "runtime/ptx/parse/types.h"

// A register, a parameter, or a variable in memory.
typedef struct PtxVariable {
    PtxText name;
    PtxSpace space;
    PtxType type;
    uint32_t width;     // 2 or 4 for a vector, else 1
    uint32_t registers; // the 8 in %r<8>, or 0
    uint32_t alignment;
    uint64_t size; // 0 for an array of no stated length
    bool external, visible, managed;
    const char *initializer; // its text, or null
} PtxVariable;

typedef enum PtxOperandKind {
    PTX_NAME, // plus `value`, as in table+8
    PTX_INTEGER,
    PTX_SINGLE,
    PTX_DOUBLE,
    PTX_LIST,    // {a, b} or, in a call, (a, b)
    PTX_ADDRESS, // [a+8] or [texture, {x, y}]
} PtxOperandKind;

typedef struct PtxOperand {
    PtxOperandKind kind;
    bool negated;
    PtxText name;
    PtxText predicate; // the p in d|p
    uint64_t value;
    const struct PtxOperand *first, *next; // its first item, and the item after it
    uint32_t count;                        // of its items
} PtxOperand;

typedef enum PtxStatementKind {
    PTX_INSTRUCTION,
    PTX_LABEL,
    PTX_TARGETS, // a label for the list in operands[0]
    PTX_DECLARATION,
    PTX_OPEN_SCOPE,
    PTX_CLOSE_SCOPE,
} PtxStatementKind;

enum { PTX_MAX_MODIFIERS = 16, PTX_MAX_OPERANDS = 8, PTX_MAX_ITEMS = 1024 };

// A function's body is read one statement at a time, each into the same place.
typedef struct PtxReader {
    PtxLexer lexer;
    unsigned depth;
    bool in_declaration; // more names follow, as in .reg .b32 a, b;
    PtxVariable shape;   // what they share
    uint32_t file, line; // in the source, if the module tells

    PtxStatementKind kind;
    PtxVariable variable;
    PtxText name;  // a label, or an opcode without its modifiers
    PtxText whole; // an opcode with them
    PtxText modifiers[PTX_MAX_MODIFIERS];
    PtxOperand guard; // it has no name if there is none
    const PtxOperand *operands[PTX_MAX_OPERANDS];
    unsigned modifier_count, operand_count, item_count;
    PtxOperand items[PTX_MAX_ITEMS];
} PtxReader;

// `body` is at the opening brace. The caller frees the reader.
PtxReader *ptx_reader_new(const char *body);

// False at the end of the body, or at an error in `reader->lexer`.
bool ptx_read_statement(PtxReader *reader);

bool ptx_has_modifier(const PtxReader *reader, const char *modifier);

// Reads the directives that start a declaration, such as .visible .global .align 4 .b8.
PtxVariable ptx_read_shape(PtxLexer *lexer);

// Reads a name with its dimensions and initializer.
PtxVariable ptx_read_declarator(PtxLexer *lexer, PtxVariable shape);

// A number as the bits of a value of the type.
uint64_t ptx_number_bits(const PtxOperand *number, PtxType type);

// One element of an initializer: a number, or the address of a name.
typedef struct PtxInitial {
    PtxOperand value;
    uint64_t mask; // the 0xFF00 in 0xFF00(name), which picks a byte of the address; or 0
} PtxInitial;

// False after the last element. `depth` starts at 0.
bool ptx_read_initial(PtxLexer *lexer, int *depth, PtxInitial *initial);
