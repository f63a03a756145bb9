#include "runtime/arch/relocate.h"

#include <stdint.h>
#include <string.h>

enum {
    CALL = 0xe8,
    JUMP = 0xe9,
    SHORT_JUMP = 0xeb,
    SHORT_BRANCH = 0x70,
    ESCAPE = 0x0f,
    BRANCH = 0x80
};

typedef struct Instruction {
    size_t size;         // 0: unknown
    size_t displacement; // where a 32-bit distance from its end is; 0: it has none
} Instruction;

static int32_t read_distance(const unsigned char *at)
{
    int32_t distance;
    memcpy(&distance, at, sizeof distance);
    return distance;
}

static bool write_distance(unsigned char *at, const unsigned char *from, uint64_t target)
{
    int64_t distance = (int64_t)(target - (uint64_t)from);
    int32_t narrow = (int32_t)distance;
    if (narrow == distance)
        memcpy(at, &narrow, sizeof narrow);
    return narrow == distance;
}

bool jump_write(unsigned char *at, const unsigned char *target)
{
    if (!write_distance(at + 1, at + JUMP_SIZE, (uint64_t)target))
        return false;
    *at = JUMP;
    return true;
}

const unsigned char *jump_target(const unsigned char *at)
{
    return *at == JUMP ? at + JUMP_SIZE + read_distance(at + 1) : NULL;
}

// `at` is the position of the ModRM byte.
static Instruction with_operand(const unsigned char *code, size_t at, size_t immediate)
{
    unsigned mode = code[at] >> 6, base = code[at] & 7;
    bool has_index = mode != 3 && base == 4, relative = mode == 0 && base == 5;
    bool wide = mode == 2 || relative || (mode == 0 && has_index && (code[at + 1] & 7) == 5);
    size_t size = at + 1 + has_index + (wide ? 4 : mode == 1) + immediate;
    return (Instruction){size, relative ? at + 1 : 0};
}

static Instruction decode_escaped(const unsigned char *code, size_t at)
{
    unsigned opcode = code[at];
    if ((opcode & 0xf0) == BRANCH)
        return (Instruction){at + 5, at + 1};
    bool has_operand = (opcode >= 0x10 && opcode <= 0x2f) || (opcode >= 0x40 && opcode <= 0x6f) ||
                       opcode == 0x7e || opcode == 0xd6 || opcode == 0xef ||
                       (opcode & 0xf6) == 0xb6;
    return has_operand ? with_operand(code, at + 1, 0) : (Instruction){0};
}

static Instruction decode(const unsigned char *code)
{
    size_t at = code[0] == 0x66 || code[0] == 0xf2 || code[0] == 0xf3 || code[0] == 0x64;
    size_t word = code[0] == 0x66 ? 2 : 4;
    bool is_64 = (code[at] & 0xf8) == 0x48;
    at += (code[at] & 0xf0) == 0x40;
    unsigned opcode = code[at++];
    if (opcode == ESCAPE)
        return decode_escaped(code, at);
    if ((opcode & 0xf0) == 0x50 || opcode == 0x90 || opcode == 0xc3) // push, pop, nop, ret
        return (Instruction){at, 0};
    if ((opcode & 0xf8) == 0xb8) // mov of a constant
        return (Instruction){at + (is_64 ? 8 : word), 0};
    if (opcode == CALL || opcode == JUMP)
        return (Instruction){at + 4, at};
    if ((opcode < 0x40 && (opcode & 7) < 4) || opcode == 0x63 ||
        (opcode >= 0x84 && opcode <= 0x8d) || opcode == 0xff)
        return with_operand(code, at, 0); // arithmetic, test, mov, lea
    if (opcode == 0x80 || opcode == 0x83 || opcode == 0xc1 || opcode == 0xc6)
        return with_operand(code, at, 1);
    return opcode == 0x81 || opcode == 0xc7 ? with_operand(code, at, word) : (Instruction){0};
}

// Returns the size written, or 0. A short jump becomes a long one.
static size_t move_short_jump(const unsigned char *code, unsigned char *into)
{
    size_t size = code[0] == SHORT_JUMP ? JUMP_SIZE : JUMP_SIZE + 1;
    into[0] = code[0] == SHORT_JUMP ? JUMP : ESCAPE;
    into[1] = BRANCH | (code[0] & 0x0f);
    return write_distance(into + size - 4, into + size, (uint64_t)code + 2 + (int8_t)code[1]) ? size
                                                                                              : 0;
}

static size_t move(const unsigned char *code, Instruction instruction, unsigned char *into)
{
    memcpy(into, code, instruction.size);
    if (!instruction.displacement)
        return instruction.size;
    uint64_t target =
        (uint64_t)code + instruction.size + read_distance(code + instruction.displacement);
    return write_distance(into + instruction.displacement, into + instruction.size, target)
               ? instruction.size
               : 0;
}

bool relocate_start(const unsigned char *function, unsigned char *into)
{
    const unsigned char *code = function;
    while (code < function + JUMP_SIZE) {
        bool is_short = (*code & 0xf0) == SHORT_BRANCH || *code == SHORT_JUMP;
        Instruction instruction = is_short ? (Instruction){2, 0} : decode(code);
        size_t written = is_short ? move_short_jump(code, into) : move(code, instruction, into);
        if (!written)
            return false;
        code += instruction.size;
        into += written;
    }
    return jump_write(into, code);
}
