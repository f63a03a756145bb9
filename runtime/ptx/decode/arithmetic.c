#include "runtime/base/alloc.h"
#include "runtime/ptx/decode/decoder.h"
#include "runtime/ptx/exec/steps.h"
#include "runtime/ptx/ops/ops.h"

// Each letter is an operand, the destination first: `t` of the instruction's type, `f` of its
// second type, `w` twice as wide if it says .wide, `u` a u32, `p` a predicate, `c` the carry.
static const struct {
    const char *names, *operands;
    Scalar *scalar;
} OPERATIONS[] = {
    {"add", "ttt", op_add},
    {"mul", "wtt", op_multiply},
    {"mad", "wttw", op_multiply_add},
    {"fma", "tttt", NULL},
    {"sub", "ttt", op_subtract},
    {"shl", "ttu", op_shift_left},
    {"shr", "ttu", op_shift_right},
    {"and", "ttt", op_and},
    {"or", "ttt", op_or},
    {"xor", "ttt", op_xor},
    {"not", "tt", op_not},
    {"selp", "tttp", op_select},
    {"div", "ttt", op_divide},
    {"rem", "ttt", op_remainder},
    {"abs", "tt", op_absolute},
    {"neg", "tt", op_negate},
    {"min", "ttt", op_minimum},
    {"max", "ttt", op_maximum},
    {"rcp sqrt rsqrt sin cos lg2 ex2 tanh", "tt", NULL},
    {"addc", "tttc", op_add},
    {"subc", "tttc", op_subtract},
    {"madc", "ttttc", op_multiply_add},
    {"mul24", "ttt", op_multiply24},
    {"mad24", "tttt", op_multiply24},
    {"sad", "tttt", op_difference_add},
    {"dp4a dp2a", "tttt", op_dot},
    {"cnot", "tt", op_is_zero},
    {"lop3", "ttttu", op_lookup3},
    {"shf", "tttu", op_funnel_shift},
    {"popc", "ut", op_count_ones},
    {"clz", "ut", op_leading_zeros},
    {"bfind", "ut", op_find_top},
    {"fns", "tttt", op_find_nth},
    {"brev", "tt", op_reverse},
    {"bfe", "ttuu", op_extract},
    {"bfi", "tttuu", op_insert},
    {"bmsk", "ttt", op_bit_mask},
    {"szext", "ttu", op_extend},
    {"prmt", "tttt", op_permute},
    {"slct", "tttf", op_select_by_sign},
    {"copysign", "ttt", op_copy_sign},
    {"testp", "pt", op_classify},
};

void emit_arithmetic(Decoder *decoder, PtxText opcode, Scalar *scalar)
{
    Instr *instr = &decoder->instr;
    const RegInfo *regs = decoder->routine->regs.items;
    unsigned sizes[4] = {regs[decoder->dests[0]].size};
    for (unsigned i = 0; i < instr->sources && i < 3; i++)
        sizes[1 + i] = regs[decoder->sources[i]].size;
    bool fits = link_uses_vectors(decoder->program) && instr->dests == 1 && instr->sources <= 3;
    Vector *vector = fits ? vector_find(opcode, sizes) : NULL;
    decoder->failed |= instr->dests < 1 || instr->dests > 2 || instr->sources > 4;
    if (scalar == op_move)
        instr->flags |= FLAG_MOVE;
    if (vector)
        instr->vector = vector;
    else
        instr->scalar = scalar;
    emit(decoder, vector ? step_vector : step_scalar);
}

static void set_mxcsr(Instr *instr)
{
    bool native = instr->type == PTX_F32 || instr->type == PTX_F64;
    bool directed = native && !(instr->flags & FLAG_INTEGRAL) && instr->rounding <= ROUND_ZERO;
    if (ptx_is_float(instr->type) || ptx_is_float(instr->from))
        instr->mxcsr = MXCSR_DEFAULT | (instr->flags & FLAG_FTZ ? MXCSR_FLUSH : 0) |
                       (directed ? instr->rounding << MXCSR_ROUNDING_SHIFT : 0);
}

// Emits the instruction in hand, whose vector form goes by its opcode less what the MXCSR says.
static void finish(Decoder *decoder, Scalar *scalar)
{
    const PtxReader *reader = decoder->reader;
    char opcode[64];
    PtxText text = reader->whole;
    set_mxcsr(&decoder->instr);
    bool native = decoder->instr.type == PTX_F32 || decoder->instr.type == PTX_F64;
    bool single = decoder->instr.type == PTX_F32 || decoder->instr.from == PTX_F32;
    if (decoder->instr.mxcsr && text.length < sizeof opcode) {
        text = (PtxText){memcpy(opcode, reader->name.at, reader->name.length), reader->name.length};
        for (unsigned i = 0; i < reader->modifier_count; i++) {
            PtxText word = reader->modifiers[i];
            if (text_is(word, "rn") || (native && text_index(word, "rz rm rp") >= 0) ||
                (single && text_index(word, "ftz approx full") >= 0))
                continue;
            decoder->failed |= text.length + word.length >= sizeof opcode;
            if (decoder->failed)
                break;
            opcode[text.length++] = '.';
            memcpy(opcode + text.length, word.at, word.length);
            text.length += word.length;
        }
    }
    emit_arithmetic(decoder, text, scalar);
}

static RegId carry_of(Decoder *decoder)
{
    if (!decoder->carry)
        decoder->carry = new_register(decoder, PTX_U32);
    return decoder->carry;
}

static PtxType type_for(const Instr *instr, char letter)
{
    if (letter == 'w' && instr->flags & FLAG_WIDE)
        return ptx_bits(instr->type) == 16 ? PTX_B32 : PTX_B64;
    return letter == 'u'   ? PTX_U32
           : letter == 'p' ? PTX_PRED
           : letter == 'f' ? instr->from
                           : instr->type;
}

static void add_operands(Decoder *decoder, const char *letters)
{
    const Instr *instr = &decoder->instr;
    const PtxOperand *dest = operand_at(decoder, 0);
    unsigned count = 1;
    add_dest(decoder, dest_of(decoder, dest->name, type_for(instr, letters[0])));
    if (dest->predicate.length)
        add_dest(decoder, dest_of(decoder, dest->predicate, PTX_PRED));
    if (instr->flags & FLAG_CC)
        add_dest(decoder, carry_of(decoder));
    while (*++letters)
        add_source(decoder, *letters == 'c' ? carry_of(decoder)
                                            : source_of(decoder, operand_at(decoder, count++),
                                                        type_for(instr, *letters)));
    decoder->failed |= count != decoder->reader->operand_count || !instr->type;
}

static uint8_t take_required(Decoder *decoder, const char *modifiers)
{
    int index = take_one(decoder, modifiers);
    decoder->failed |= index < 0;
    return index < 0 ? 0 : (uint8_t)index;
}

static void decode_operation(Decoder *decoder, const char *operands, Scalar *scalar)
{
    Instr *instr = &decoder->instr;
    PtxText name = decoder->reader->name;
    instr->type = take_type(decoder);
    instr->from = take_type(decoder);
    take_flags(decoder);
    take_any(decoder, "lo wrap r full");
    int float_op = ptx_is_float(instr->type) ? text_index(name, FLOAT_NAMES) : -1;
    if (float_op >= 0) {
        instr->variant = (uint8_t)float_op;
        scalar = op_float;
    } else if (scalar == op_permute) {
        instr->variant = (uint8_t)(take_one(decoder, PERMUTE_NAMES) + 1);
    } else if (scalar == op_classify) {
        instr->variant = take_required(decoder, CLASS_NAMES);
    } else if (scalar == op_dot) {
        instr->variant = text_is(name, "dp4a") ? 4 : 2;
    }
    add_operands(decoder, operands);
    decoder->failed |= !scalar || operand_at(decoder, 0)->predicate.length;
    if (scalar == op_select)
        emit_arithmetic(decoder, decoder->reader->whole, scalar);
    else
        finish(decoder, scalar);
}

static void decode_compare(Decoder *decoder)
{
    Instr *instr = &decoder->instr;
    instr->variant = take_required(decoder, COMPARISON_NAMES);
    instr->combine = (uint8_t)(take_one(decoder, COMBINE_NAMES) + 1);
    instr->type = text_is(decoder->reader->name, "setp") ? PTX_PRED : take_type(decoder);
    instr->from = take_type(decoder);
    take_flags(decoder);
    add_operands(decoder, instr->combine ? "tffp" : "tff");
    finish(decoder, op_compare);
}

static void decode_convert(Decoder *decoder)
{
    Instr *instr = &decoder->instr;
    bool packs = take(decoder, "pack");
    instr->type = take_type(decoder);
    instr->from = take_type(decoder);
    take_flags(decoder);
    if (packs) {
        add_operands(decoder, take_type(decoder) ? "uffu" : "uff");
        finish(decoder, op_pack_saturated);
        return;
    }
    add_operands(decoder, decoder->reader->operand_count == 3 ? "tff" : "tf");
    decoder->failed |= !instr->from;
    finish(decoder, op_convert);
}

// mov.b64 {low, high}, whole
static void decode_unpack(Decoder *decoder, PtxType type)
{
    RegId parts[4], whole = decoder->sources[0];
    unsigned count = decoder->instr.dests, width = ptx_bits(type) / count;
    memcpy(parts, decoder->dests, sizeof parts);
    for (unsigned i = 0; i < count; i++)
        emit_operation(decoder, ptx_bits(type) == 64 ? "unpack" : "shr.b32", op_shift_right, type,
                       parts[i], whole, constant(decoder, PTX_U32, i * width));
}

static void decode_move(Decoder *decoder)
{
    Instr *instr = &decoder->instr;
    PtxType type = instr->type = take_type(decoder);
    const PtxOperand *to = operand_at(decoder, 0), *from = operand_at(decoder, 1);
    bool is_vector = take(decoder, "v2 v4");
    int clock = text_index(from->name, CLOCK_NAMES);
    unsigned dests = add_dests(decoder, to, to->kind == PTX_LIST && !is_vector ? PTX_B32 : type);
    if (clock >= 0) {
        instr->variant = (uint8_t)clock;
        instr->flags |= FLAG_POLLS;
        emit(decoder, step_clock);
        return;
    }
    unsigned sources =
        add_sources(decoder, from, from->kind == PTX_LIST && !is_vector ? PTX_B32 : type);
    decoder->failed |= !type || type == PTX_B128 || dests > 4 || sources > 4 ||
                       (is_vector ? dests != sources : dests > 1 && sources > 1);
    if (decoder->failed)
        return;
    if (is_vector)
        for (unsigned i = 0; i < dests; i++)
            emit_operation(decoder, "mov", op_move, type, decoder->dests[i], decoder->sources[i],
                           0);
    else if (dests > 1)
        decode_unpack(decoder, type);
    else if (sources > 1)
        emit_arithmetic(decoder, text_of(ptx_bits(type) > 16 ? "pack" : ""), op_pack);
    else
        emit_arithmetic(decoder, text_of("mov"), op_move);
}

// cvta. Global, constant and parameter addresses are generic as they are.
static void decode_address(Decoder *decoder)
{
    bool to_space = take(decoder, "to");
    PtxSpace space = take_space(decoder);
    PtxType type = take_type(decoder);
    RegId dest = dest_of(decoder, operand_at(decoder, 0)->name, type);
    RegId source = source_of(decoder, operand_at(decoder, 1), type);
    if (space == PTX_PARAM && !decoder->routine->function->is_kernel)
        space = PTX_LOCAL;
    uint64_t window = space == PTX_SHARED ? SHARED_WINDOW : space == PTX_LOCAL ? LOCAL_WINDOW : 0;
    RegInfo bound = decoder->routine->regs.items[source];
    decoder->failed |= ptx_bits(type) != 64;
    if (bound.binding == BOUND_SHARED || bound.binding == BOUND_STACK) {
        bound.value += to_space ? -window : window;
        emit_operation(decoder, "mov", op_move, type, dest, bound_register(decoder, bound), 0);
    } else if (window) {
        emit_operation(decoder, "add.u64", op_add, type, dest, source,
                       constant(decoder, type, to_space ? -window : window));
    } else {
        emit_operation(decoder, "mov", op_move, type, dest, source, 0);
    }
}

static void decode_space_test(Decoder *decoder)
{
    decoder->instr.space = take_space(decoder);
    decoder->instr.type = PTX_U64;
    add_operands(decoder, "pt");
    finish(decoder, op_in_window);
}

// Operands that select bytes, such as a.b0, are no registers, and so are left unsupported.
static bool decode_video(Decoder *decoder)
{
    Instr *instr = &decoder->instr;
    PtxText name = decoder->reader->name;
    Video video = {.parts = 1};
    if (name.length && strchr("24", name.at[name.length - 1]))
        video.parts = (unsigned)(name.at[--name.length] - '0');
    int variant = text_index(name, VIDEO_NAMES);
    if (variant < 0)
        return false;
    instr->variant = (uint8_t)variant;
    instr->type = variant == VIDEO_SET ? PTX_U32 : take_type(decoder);
    video.a = take_type(decoder);
    video.b = take_type(decoder);
    video.comparison = variant == VIDEO_SET ? take_required(decoder, "eq ne lt le gt ge") : 0;
    instr->combine = (uint8_t)(take_one(decoder, VIDEO_COMBINE_NAMES) + 1);
    take_flags(decoder);
    take(decoder, "wrap");
    add_operands(decoder, decoder->reader->operand_count == 4 ? "uuuu" : "uuu");
    instr->detail = duplicate(&video, sizeof video);
    finish(decoder, op_video);
    return true;
}

bool decode_arithmetic(Decoder *decoder)
{
    static void (*const DECODERS[])(Decoder *) = {decode_move,    decode_compare,
                                                  decode_compare, decode_convert,
                                                  decode_address, decode_space_test};
    PtxText name = decoder->reader->name;
    int index = text_index(name, "mov setp set cvt cvta isspacep");
    if (index >= 0) {
        DECODERS[index](decoder);
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(OPERATIONS); i++) {
        if (text_index(name, OPERATIONS[i].names) >= 0) {
            decode_operation(decoder, OPERATIONS[i].operands, OPERATIONS[i].scalar);
            return true;
        }
    }
    return decode_video(decoder);
}
