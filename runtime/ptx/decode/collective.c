// Warp-wide instructions: shuffles, votes and matrices.
#include "runtime/base/alloc.h"
#include "runtime/ptx/decode/decoder.h"
#include "runtime/ptx/exec/steps.h"

static void emit_collective(Decoder *decoder, Collective *collective, RegId members)
{
    add_source(decoder, members);
    decoder->instr.collective = collective;
    decoder->instr.flags |= FLAG_YIELDS;
    emit(decoder, step_collective);
}

static RegId whole_warp(Decoder *decoder)
{
    return constant(decoder, PTX_B32, UINT32_MAX);
}

// The forms without .sync, from before Volta, name no lanes: they take those that are there.
static RegId members_at(Decoder *decoder, unsigned index)
{
    if (index < decoder->reader->operand_count)
        return source_of(decoder, operand_at(decoder, index), PTX_B32);
    Instr in_hand = decoder->instr;
    RegId first = decoder->dests[0], present = new_register(decoder, PTX_B32);
    decoder->instr.dests = decoder->instr.sources = 0;
    add_dest(decoder, present);
    emit(decoder, step_active_mask);
    decoder->instr = in_hand;
    decoder->dests[0] = first;
    return present;
}

static bool decode_lanes(Decoder *decoder)
{
    static const struct {
        const char *modes;
        unsigned sources;
        Collective *collective;
    } FORMS[] = {{SHUFFLE_NAMES, 3, warp_shuffle},
                 {VOTE_NAMES, 1, warp_vote},
                 {"any all", 1, warp_match},
                 {"add min max and or xor", 1, warp_reduce},
                 {"sync", 0, warp_elect}};
    int index = text_index(decoder->reader->name, "shfl vote match redux elect");
    if (index < 0)
        return false;
    Instr *instr = &decoder->instr;
    Collective *collective = FORMS[index].collective;
    const PtxOperand *dest = operand_at(decoder, 0);
    int mode = take_one(decoder, FORMS[index].modes);
    take(decoder, "sync");
    instr->variant = (uint8_t)mode;
    instr->type = take_type(decoder);
    add_dest(decoder, dest_of(decoder, dest->name, instr->type == PTX_PRED ? PTX_PRED : PTX_B32));
    if (dest->predicate.length)
        add_dest(decoder, dest_of(decoder, dest->predicate, PTX_PRED));
    for (unsigned i = 1; i <= FORMS[index].sources; i++)
        add_source(decoder, source_of(decoder, operand_at(decoder, i),
                                      collective == warp_vote ? PTX_PRED : instr->type));
    decoder->failed |= mode < 0 || (collective == warp_elect && instr->dests != 2);
    emit_collective(decoder, collective, members_at(decoder, 1 + FORMS[index].sources));
    return true;
}

typedef struct Sizes {
    unsigned m, n, k;
} Sizes;

static Sizes take_sizes(Decoder *decoder)
{
    static const Sizes SIZES[] = {{16, 16, 16}, {8, 32, 16},  {32, 8, 16}, {16, 16, 8},
                                  {8, 8, 4},    {8, 8, 16},   {8, 8, 32},  {8, 8, 128},
                                  {16, 8, 4},   {16, 8, 8},   {16, 8, 16}, {16, 8, 32},
                                  {16, 8, 64},  {16, 8, 128}, {16, 8, 256}};
    int index = take_one(decoder, "m16n16k16 m8n32k16 m32n8k16 m16n16k8 m8n8k4 m8n8k16 m8n8k32 "
                                  "m8n8k128 m16n8k4 m16n8k8 m16n8k16 m16n8k32 m16n8k64 m16n8k128 "
                                  "m16n8k256");
    decoder->failed |= index < 0;
    return SIZES[index < 0 ? 0 : index];
}

// Adds a fragment's registers as operands.
static Fragment add_fragment(Decoder *decoder, unsigned operand, bool is_dest, Role role,
                             PtxType type, Sizes sizes)
{
    PtxType holder = type == PTX_F64 ? PTX_F64 : type == PTX_F32 ? PTX_F32 : PTX_B32;
    Fragment fragment = {
        role, type, role == ROLE_B ? sizes.k : sizes.m, role == ROLE_A ? sizes.k : sizes.n,
        (is_dest ? add_dests : add_sources)(decoder, operand_at(decoder, operand), holder)};
    // Volta's m8n8k4 for halves, which is four products in one, has less than a register each.
    unsigned bits = fragment.rows * fragment.columns * ptx_bits(type),
             each = WARP * ptx_bits(holder);
    decoder->failed |= bits < each || bits > each * fragment.registers || ptx_bits(type) > 64 ||
                       ptx_element(type) != type || (role >= ROLE_C && ptx_bits(type) < 16);
    return fragment;
}

static void decode_product(Decoder *decoder, bool is_wmma)
{
    Sizes sizes = take_sizes(decoder);
    PtxType types[4];
    for (size_t i = 0; i < COUNT_OF(types); i++)
        types[i] = take_type(decoder);
    if (is_wmma && !types[2]) { // it names only those of D and C
        types[3] = types[1];
        types[1] = types[2] = PTX_F16;
    }
    take_any(decoder, "row col popc");
    take_flags(decoder);
    decoder->instr.combine = (uint8_t)(take_one(decoder, "and xor") + 1);
    decoder->instr.mxcsr = MXCSR_DEFAULT | decoder->instr.rounding % 4 << MXCSR_ROUNDING_SHIFT;
    Fragment fragments[4];
    fragments[ROLE_D] = add_fragment(decoder, 0, true, ROLE_D, types[0], sizes);
    for (Role role = ROLE_A; role < ROLE_D; role++)
        fragments[role] = add_fragment(decoder, 1 + role, false, role, types[1 + role], sizes);
    decoder->instr.detail = duplicate(fragments, sizeof fragments);
    emit_collective(decoder, matrix_multiply, whole_warp(decoder));
}

static void decode_fragment_access(Decoder *decoder, bool stores)
{
    Instr *instr = &decoder->instr;
    int role = take_one(decoder, "a b c d");
    Sizes sizes = take_sizes(decoder);
    bool by_columns = take_one(decoder, "row col") == 1;
    PtxType type = take_type(decoder);
    decoder->failed |= role < 0;
    instr->variant = by_columns;
    add_address(decoder, operand_at(decoder, !stores), take_space(decoder));
    unsigned length =
        by_columns ? (role == ROLE_B ? sizes.k : sizes.m) : (role == ROLE_A ? sizes.k : sizes.n);
    add_source(decoder, decoder->reader->operand_count > 2
                            ? source_of(decoder, operand_at(decoder, 2), PTX_U32)
                            : constant(decoder, PTX_U32, length));
    Fragment fragment = add_fragment(decoder, stores ? 1U : 0U, !stores, (Role)role, type, sizes);
    instr->detail = duplicate(&fragment, sizeof fragment);
    emit_collective(decoder, stores ? matrix_store : matrix_load, whole_warp(decoder));
}

static void decode_rows(Decoder *decoder, Collective *collective)
{
    bool stores = collective == matrix_store_rows;
    unsigned count = 1;
    take_any(decoder, "x1 x2 x4");
    take_flags(decoder);
    decoder->failed |= !take(decoder, "m8n8") || !take(decoder, "b16");
    if (!stores)
        count = add_dests(decoder, operand_at(decoder, 0), PTX_B32);
    if (collective == matrix_transpose)
        add_sources(decoder, operand_at(decoder, 1), PTX_B32);
    else
        add_address(decoder, operand_at(decoder, !stores), take_space(decoder));
    if (stores)
        count = add_sources(decoder, operand_at(decoder, 1), PTX_B32);
    decoder->failed |= count > 4;
    decoder->instr.variant = (uint8_t)(2 * count + !!(decoder->instr.flags & FLAG_TRANS));
    emit_collective(decoder, collective, whole_warp(decoder));
}

bool decode_collective(Decoder *decoder)
{
    static Collective *const ROWS[] = {matrix_load_rows, matrix_store_rows, matrix_transpose};
    enum { ACTIVE_MASK = 3, MMA, WMMA };
    int index =
        text_index(decoder->reader->name, "ldmatrix stmatrix movmatrix activemask mma wmma");
    if (index < 0)
        return decode_lanes(decoder);
    take_any(decoder, "sync aligned");
    if (index < ACTIVE_MASK) {
        decode_rows(decoder, ROWS[index]);
    } else if (index == ACTIVE_MASK) {
        add_dest(decoder, dest_of(decoder, operand_at(decoder, 0)->name, take_type(decoder)));
        emit(decoder, step_active_mask);
    } else if (index == MMA || take(decoder, "mma")) {
        decode_product(decoder, index == WMMA);
    } else {
        decode_fragment_access(decoder, take_one(decoder, "load store") == 1);
    }
    return true;
}
