// Tensor-core instructions. PTX fixes which lane holds which element for mma, and leaves it open
// for wmma, so one layout serves both: a register of the warp holds a tile of eight lines, and
// each four lanes share a line.
#include "runtime/ptx/exec/memory.h"
#include "runtime/ptx/ops/ops.h"

#include <math.h>

enum { LINES = 8, MAX_ELEMENTS = 16 * 256, MAX_BYTES = MAX_ELEMENTS * 8 / 4, MAX_SIDE = 32 };

// Elements are numbered row * `down` + column * `across`.
typedef struct Layout {
    unsigned bits, per_register, registers; // a fragment may have more, which repeat these
    unsigned lanes[WARP];                   // what each lane adds to an element's number
    unsigned per_line, tiles_down, line_step, element_step;
} Layout;

static Layout layout_of(const Fragment *fragment, unsigned down, unsigned across)
{
    bool is_b = fragment->role == ROLE_B; // its lines are columns
    Layout layout = {.bits = ptx_bits(fragment->type),
                     .line_step = is_b ? across : down,
                     .element_step = is_b ? down : across};
    layout.per_register = layout.bits < 32 ? 32 / layout.bits : 1;
    layout.per_line = fragment->role >= ROLE_C ? 2 : layout.per_register;
    layout.registers = fragment->rows * fragment->columns / WARP / layout.per_register;
    layout.tiles_down = (is_b ? fragment->columns : fragment->rows) / LINES;
    for (unsigned lane = 0; lane < WARP; lane++)
        layout.lanes[lane] =
            lane / 4 * layout.line_step + lane % 4 * layout.per_line * layout.element_step;
    return layout;
}

// The number of the element that lane 0 has in a part of a register.
static unsigned first_element(const Layout *layout, unsigned reg, unsigned part)
{
    unsigned index = reg % layout->registers * layout->per_register + part;
    unsigned tile = index / layout->per_line;
    return tile % layout->tiles_down * LINES * layout->line_step +
           (tile / layout->tiles_down * 4 * layout->per_line + index % layout->per_line) *
               layout->element_step;
}

static void transfer_lines(Block *block, const Meeting *meeting, unsigned char *bytes, bool stores)
{
    const Instr *instr = meeting->instr;
    const Fragment *fragment = instr->detail;
    const Reg *regs = meeting->parties[0].frame->regs;
    uint32_t thread = meeting->warp * WARP + (uint32_t)__builtin_ctz(meeting->parties[0].lanes);
    unsigned bits = ptx_bits(fragment->type);
    unsigned count = instr->variant ? fragment->columns : fragment->rows;
    uint32_t size = (instr->variant ? fragment->rows : fragment->columns) * bits / 8;
    uint64_t address =
        reg_get(&regs[instr->operands[instr->dests]], thread) + (uint64_t)instr->offset;
    uint64_t stride = (uint32_t)reg_get(&regs[instr->operands[instr->dests + 1]], thread);
    for (unsigned line = 0; line < count; line++, address += stride * bits / 8)
        memory_transfer(block,
                        (Use){instr, thread, instr->space, address, size, 1, !stores, stores},
                        bytes + line * size);
}

static Layout layout_in_memory(const Instr *instr)
{
    const Fragment *fragment = instr->detail;
    return instr->variant ? layout_of(fragment, 1, fragment->rows)
                          : layout_of(fragment, fragment->columns, 1);
}

void matrix_load(Block *block, const Meeting *meeting)
{
    Layout layout = layout_in_memory(meeting->instr);
    unsigned char bytes[MAX_BYTES + 8];
    transfer_lines(block, meeting, bytes, false);
    // Elements that are neighbours in memory come all at once.
    unsigned parts = layout.element_step == 1 ? 1 : layout.per_register;
    uint64_t mask = parts == 1 ? UINT64_MAX : (1ULL << layout.bits) - 1;
    for (unsigned reg = 0; reg < meeting->instr->dests; reg++) {
        uint64_t values[WARP] = {0};
        for (unsigned part = 0; part < parts; part++) {
            unsigned first = first_element(&layout, reg, part);
            for (unsigned lane = 0; lane < WARP; lane++) {
                uint64_t word, bit = (uint64_t)(first + layout.lanes[lane]) * layout.bits;
                memcpy(&word, bytes + bit / 8, sizeof word);
                values[lane] |= (word >> bit % 8 & mask) << part * layout.bits;
            }
        }
        meeting_write(block, meeting, reg, values);
    }
}

void matrix_store(Block *block, const Meeting *meeting)
{
    Layout layout = layout_in_memory(meeting->instr);
    unsigned char bytes[MAX_BYTES];
    size_t size = layout.bits / 8;
    for (unsigned reg = 0; reg < layout.registers; reg++) {
        uint64_t values[WARP];
        meeting_read(meeting, 2 + reg, values);
        for (unsigned part = 0; part < layout.per_register; part++) {
            unsigned first = first_element(&layout, reg, part);
            for (unsigned lane = 0; lane < WARP; lane++)
                memcpy(bytes + (first + layout.lanes[lane]) * size,
                       (char *)&values[lane] + part * size, size);
        }
    }
    transfer_lines(block, meeting, bytes, true);
}

// Halves are widened by shifting them into a float and scaling, which is right for subnormals too.
static void widen(PtxType type, const uint64_t words[WARP], unsigned shift, double values[WARP])
{
    union {
        uint32_t bits[WARP];
        float values[WARP];
    } singles;
    if (type == PTX_F16) {
        for (unsigned lane = 0; lane < WARP; lane++) {
            uint32_t half = (uint32_t)words[lane] >> shift, size = half & 0x7fff;
            singles.bits[lane] =
                (half & 0x8000) << 16 | size << 13 | (size >= 0x7c00 ? 0x7f800000 : 0);
        }
    } else if (type == PTX_BF16 || type == PTX_TF32 || type == PTX_F32) {
        uint32_t kept = type == PTX_F32 ? UINT32_MAX : type == PTX_TF32 ? 0xffffe000 : 0xffff0000;
        for (unsigned lane = 0; lane < WARP; lane++)
            singles.bits[lane] =
                (uint32_t)words[lane] << (type == PTX_BF16 ? 16 - shift : 0) & kept;
    } else if (type == PTX_F64) {
        memcpy(values, words, WARP * sizeof *values);
        return;
    } else {
        for (unsigned lane = 0; lane < WARP; lane++)
            values[lane] = ptx_is_float(type)
                               ? float_value(type, words[lane] >> shift)
                               : (double)(int64_t)ptx_extend(type, words[lane] >> shift);
        return;
    }
    double scale = type == PTX_F16 ? 0x1p112 : 1;
    for (unsigned lane = 0; lane < WARP; lane++)
        values[lane] = singles.values[lane] * scale;
}

static void unpack(const Meeting *meeting, unsigned operand, const Fragment *fragment,
                   double *matrix)
{
    Layout layout = layout_of(fragment, fragment->columns, 1);
    for (unsigned reg = 0; reg < layout.registers; reg++) {
        uint64_t words[WARP];
        meeting_read(meeting, operand + reg, words);
        for (unsigned part = 0; part < layout.per_register; part++) {
            double values[WARP], *first = matrix + first_element(&layout, reg, part);
            widen(fragment->type, words, part * layout.bits, values);
            for (unsigned lane = 0; lane < WARP; lane++)
                first[layout.lanes[lane]] = values[lane];
        }
    }
}

static uint64_t narrow(const Instr *instr, PtxType type, double value)
{
    uint32_t bits;
    memcpy(&bits, &(float){(float)value}, sizeof bits);
    if (ptx_is_float(type))
        return type == PTX_F32 && !isnan(value) ? bits : float_bits(type, value);
    if (instr->flags & FLAG_SATFINITE)
        value = fmin(fmax(value, INT32_MIN), INT32_MAX);
    return (uint32_t)(int64_t)value;
}

static void pack(Block *block, const Meeting *meeting, const Fragment *fragment,
                 const double *matrix)
{
    Layout layout = layout_of(fragment, fragment->columns, 1);
    for (unsigned reg = 0; reg < fragment->registers; reg++) {
        uint64_t words[WARP] = {0};
        for (unsigned part = 0; part < layout.per_register; part++) {
            const double *first = matrix + first_element(&layout, reg, part);
            for (unsigned lane = 0; lane < WARP; lane++)
                words[lane] |= narrow(meeting->instr, fragment->type, first[layout.lanes[lane]])
                               << part * layout.bits;
        }
        meeting_write(block, meeting, reg, words);
    }
}

// Sums are kept in doubles, as hardware keeps more bits than the result has.
// NOLINTBEGIN(clang-analyzer-core.*): it cannot tell that `unpack` fills every element
static void multiply_row(const Instr *instr, const Fragment *b_shape, const double *a,
                         const double *b, double *sums)
{
    for (unsigned first = 0; first < b_shape->columns; first += LINES) {
        double row[LINES];
        memcpy(row, sums + first, sizeof row);
        for (unsigned k = 0; k < b_shape->rows; k++) {
            const double *line = b + k * b_shape->columns + first;
            if (b_shape->type == PTX_F64 || instr->combine == 2)
                for (unsigned i = 0; i < LINES; i++)
                    row[i] =
                        instr->combine ? row[i] + (a[k] != line[i]) : fma(a[k], line[i], row[i]);
            else
#pragma GCC unroll 8
                for (unsigned i = 0; i < LINES; i++)
                    row[i] += a[k] * line[i];
        }
        memcpy(sums + first, row, sizeof row);
    }
}

// NOLINTEND(clang-analyzer-core.*)

void matrix_multiply(Block *block, const Meeting *meeting)
{
    const Fragment *fragments = meeting->instr->detail;
    double a[MAX_ELEMENTS], b[MAX_ELEMENTS / 2], sums[MAX_SIDE * LINES];
    double *const matrices[] = {a, b, sums};
    unsigned operand = meeting->instr->dests;
    for (Role role = ROLE_A; role < ROLE_D; operand += fragments[role++].registers)
        unpack(meeting, operand, &fragments[role], matrices[role]);
    for (unsigned row = 0; row < fragments[ROLE_A].rows; row++)
        multiply_row(meeting->instr, &fragments[ROLE_B], a + row * fragments[ROLE_A].columns, b,
                     sums + row * fragments[ROLE_B].columns);
    pack(block, meeting, &fragments[ROLE_D], sums);
}

// An 8x8 matrix of halves, whose words are those of the lanes in order.
typedef union Tile {
    uint16_t halves[LINES][LINES];
    uint32_t words[WARP];
} Tile;

static Tile oriented(const Instr *instr, Tile tile)
{
    Tile result = tile;
    for (unsigned i = 0; instr->flags & FLAG_TRANS && i < LINES * LINES; i++)
        result.halves[i / LINES][i % LINES] = tile.halves[i % LINES][i / LINES];
    return result;
}

static Tile read_tile(const Meeting *meeting, unsigned operand)
{
    uint64_t values[WARP];
    Tile tile;
    meeting_read(meeting, operand, values);
    for (unsigned lane = 0; lane < WARP; lane++)
        tile.words[lane] = (uint32_t)values[lane];
    return tile;
}

static void write_tile(Block *block, const Meeting *meeting, unsigned operand, Tile tile)
{
    uint64_t values[WARP];
    for (unsigned lane = 0; lane < WARP; lane++)
        values[lane] = tile.words[lane];
    meeting_write(block, meeting, operand, values);
}

// Eight lanes give the addresses of each tile's rows.
static void transfer_tile(Block *block, const Meeting *meeting, const uint64_t addresses[WARP],
                          unsigned index, Tile *tile)
{
    const Instr *instr = meeting->instr;
    for (unsigned row = 0, lane = index * LINES; row < LINES; row++, lane++)
        memory_transfer(block,
                        (Use){instr, meeting->warp * WARP + lane, instr->space,
                              addresses[lane] + (uint64_t)instr->offset, 16, 16, instr->dests,
                              !instr->dests},
                        tile->halves[row]);
}

void matrix_load_rows(Block *block, const Meeting *meeting)
{
    uint64_t addresses[WARP];
    meeting_read(meeting, meeting->instr->dests, addresses);
    for (unsigned i = 0; i < meeting->instr->dests; i++) {
        Tile tile;
        transfer_tile(block, meeting, addresses, i, &tile);
        write_tile(block, meeting, i, oriented(meeting->instr, tile));
    }
}

void matrix_store_rows(Block *block, const Meeting *meeting)
{
    uint64_t addresses[WARP];
    meeting_read(meeting, 0, addresses);
    for (unsigned i = 0; i + 2 < meeting->instr->sources; i++) {
        Tile tile = oriented(meeting->instr, read_tile(meeting, 1 + i));
        transfer_tile(block, meeting, addresses, i, &tile);
    }
}

void matrix_transpose(Block *block, const Meeting *meeting)
{
    write_tile(block, meeting, 0, oriented(meeting->instr, read_tile(meeting, 1)));
}
