#include "runtime/ptx/ops/ops.h"

__extension__ typedef __int128 Wide;
__extension__ typedef unsigned __int128 UnsignedWide;

static Wide number(PtxType type, uint64_t bits)
{
    bits = ptx_extend(type, bits);
    return ptx_is_signed(type) ? (Wide)(int64_t)bits : (Wide)bits;
}

static uint64_t low_bits(unsigned count)
{
    return count >= 64 ? UINT64_MAX : (1ULL << count) - 1;
}

static uint64_t unsigned_bits(const Instr *instr, uint64_t bits)
{
    return bits & low_bits(ptx_bits(instr->type));
}

static Wide clamp(Wide value, unsigned bits, bool is_signed)
{
    Wide high = low_bits(bits - is_signed), low = is_signed ? -high - 1 : 0;
    return value < low ? low : value > high ? high : value;
}

uint64_t op_move(const Instr *instr, Values *v)
{
    (void)instr;
    return v->a;
}

static uint64_t add_with_carry(const Instr *instr, Values *v, uint64_t a, uint64_t b, bool carry)
{
    if (instr->flags & FLAG_SAT)
        return (uint64_t)clamp(number(PTX_S32, a) + number(PTX_S32, b), 32, true);
    UnsignedWide sum = (UnsignedWide)unsigned_bits(instr, a) + unsigned_bits(instr, b) + carry;
    v->second = (uint64_t)(sum >> ptx_bits(instr->type));
    return (uint64_t)sum;
}

uint64_t op_add(const Instr *instr, Values *v)
{
    if (ptx_element(instr->type) != instr->type)
        return ((v->a + v->b) & 0xffff) | ((v->a >> 16) + (v->b >> 16)) << 16;
    return add_with_carry(instr, v, v->a, v->b, v->c & 1);
}

uint64_t op_subtract(const Instr *instr, Values *v)
{
    if (instr->flags & FLAG_SAT)
        return (uint64_t)clamp(number(PTX_S32, v->a) - number(PTX_S32, v->b), 32, true);
    // The flag is the carry of adding the complement, not a borrow. nvcc mixes add.cc with subc.
    return add_with_carry(instr, v, v->a, ~v->b, instr->sources < 3 || v->c & 1);
}

uint64_t op_multiply(const Instr *instr, Values *v)
{
    UnsignedWide product =
        (UnsignedWide)number(instr->type, v->a) * (UnsignedWide)number(instr->type, v->b);
    return (uint64_t)(instr->flags & FLAG_HI ? product >> ptx_bits(instr->type) : product);
}

uint64_t op_multiply_add(const Instr *instr, Values *v)
{
    uint64_t product = op_multiply(instr, v);
    return instr->flags & FLAG_WIDE ? product + v->c
                                    : add_with_carry(instr, v, product, v->c, v->d & 1);
}

static int64_t low_field(uint64_t bits, unsigned count, bool is_signed)
{
    bits <<= 64 - count;
    return is_signed ? (int64_t)bits >> (64 - count) : (int64_t)(bits >> (64 - count));
}

uint64_t op_multiply24(const Instr *instr, Values *v)
{
    bool is_signed = ptx_is_signed(instr->type);
    int64_t product = low_field(v->a, 24, is_signed) * low_field(v->b, 24, is_signed);
    return add_with_carry(instr, v, (uint64_t)(instr->flags & FLAG_HI ? product >> 16 : product),
                          v->c, false);
}

// PTX leaves division by zero open. Hardware sets every bit.
uint64_t op_divide(const Instr *instr, Values *v)
{
    uint64_t a = ptx_extend(instr->type, v->a), b = ptx_extend(instr->type, v->b);
    if (b == 0 || !ptx_is_signed(instr->type))
        return b ? a / b : UINT64_MAX;
    return b == UINT64_MAX ? -a : (uint64_t)((int64_t)a / (int64_t)b);
}

uint64_t op_remainder(const Instr *instr, Values *v)
{
    return unsigned_bits(instr, v->b) ? v->a - op_divide(instr, v) * v->b : UINT64_MAX;
}

uint64_t op_absolute(const Instr *instr, Values *v)
{
    return number(instr->type, v->a) < 0 ? -v->a : v->a;
}

uint64_t op_negate(const Instr *instr, Values *v)
{
    (void)instr;
    return -v->a;
}

static uint64_t extreme(const Instr *instr, const Values *v, bool greatest)
{
    PtxType element = ptx_element(instr->type);
    uint64_t result = 0;
    for (unsigned at = 0; at < ptx_bits(instr->type); at += ptx_bits(element)) {
        Wide a = number(element, v->a >> at), b = number(element, v->b >> at);
        Wide chosen = (a > b) == greatest ? a : b;
        if (chosen > 0 || !(instr->flags & FLAG_RELU))
            result |= ((uint64_t)chosen & low_bits(ptx_bits(element))) << at;
    }
    return result;
}

uint64_t op_minimum(const Instr *instr, Values *v)
{
    return extreme(instr, v, false);
}

uint64_t op_maximum(const Instr *instr, Values *v)
{
    return extreme(instr, v, true);
}

uint64_t op_difference_add(const Instr *instr, Values *v)
{
    return v->c + extreme(instr, v, true) - extreme(instr, v, false);
}

// dp4a and dp2a. The variant is the number of products.
uint64_t op_dot(const Instr *instr, Values *v)
{
    unsigned width = 32 / instr->variant;
    uint64_t sum = v->c, b = instr->flags & FLAG_HI ? v->b >> 16 : v->b;
    for (unsigned i = 0; i < instr->variant; i++)
        sum += (uint64_t)(low_field(v->a >> i * width, width, ptx_is_signed(instr->type)) *
                          low_field(b >> i * 8, 8, ptx_is_signed(instr->from)));
    return sum;
}

uint64_t op_and(const Instr *instr, Values *v)
{
    (void)instr;
    return v->a & v->b;
}

uint64_t op_or(const Instr *instr, Values *v)
{
    (void)instr;
    return v->a | v->b;
}

uint64_t op_xor(const Instr *instr, Values *v)
{
    (void)instr;
    return v->a ^ v->b;
}

uint64_t op_not(const Instr *instr, Values *v)
{
    (void)instr;
    return ~v->a;
}

uint64_t op_is_zero(const Instr *instr, Values *v)
{
    return unsigned_bits(instr, v->a) == 0;
}

uint64_t op_lookup3(const Instr *instr, Values *v)
{
    (void)instr;
    uint64_t result = 0;
    for (unsigned row = 0; row < 8; row++)
        if (v->d >> row & 1)
            result |=
                (row & 4 ? v->a : ~v->a) & (row & 2 ? v->b : ~v->b) & (row & 1 ? v->c : ~v->c);
    return result;
}

uint64_t op_shift_left(const Instr *instr, Values *v)
{
    (void)instr;
    return (uint32_t)v->b < 64 ? v->a << (uint32_t)v->b : 0;
}

uint64_t op_shift_right(const Instr *instr, Values *v)
{
    return (uint64_t)(number(instr->type, v->a) >> ((uint32_t)v->b < 64 ? (uint32_t)v->b : 64));
}

// A count of bits up to 32, which is either clamped or wrapped.
static unsigned bit_count(const Instr *instr, uint64_t bits)
{
    return instr->flags & FLAG_CLAMP && (uint32_t)bits > 31 ? 32 : bits & 31;
}

uint64_t op_funnel_shift(const Instr *instr, Values *v)
{
    uint64_t both = v->b << 32 | (uint32_t)v->a;
    unsigned count = bit_count(instr, v->c);
    return instr->flags & FLAG_LEFT ? both << count >> 32 : both >> count;
}

uint64_t op_count_ones(const Instr *instr, Values *v)
{
    return (uint64_t)__builtin_popcountll(unsigned_bits(instr, v->a));
}

static unsigned bit_length(uint64_t bits)
{
    return bits ? 64 - (unsigned)__builtin_clzll(bits) : 0;
}

uint64_t op_leading_zeros(const Instr *instr, Values *v)
{
    return ptx_bits(instr->type) - bit_length(unsigned_bits(instr, v->a));
}

uint64_t op_find_top(const Instr *instr, Values *v)
{
    unsigned length =
        bit_length(unsigned_bits(instr, number(instr->type, v->a) < 0 ? ~v->a : v->a));
    return length && instr->flags & FLAG_SHIFTAMT ? ptx_bits(instr->type) - length : length - 1;
}

uint64_t op_find_nth(const Instr *instr, Values *v)
{
    (void)instr;
    int64_t count = (int32_t)v->c, step = count > 0 ? 1 : -1;
    if (count == 0)
        return (uint32_t)v->b < 32 && v->a >> (uint32_t)v->b & 1 ? v->b : UINT32_MAX;
    for (int64_t at = (uint32_t)v->b; at >= 0 && at < 32; at += step)
        if (v->a >> at & 1 && (count -= step) == 0)
            return (uint64_t)at;
    return UINT32_MAX;
}

uint64_t op_reverse(const Instr *instr, Values *v)
{
    uint64_t bits = __builtin_bswap64(v->a);
    bits = (bits & 0x0f0f0f0f0f0f0f0f) << 4 | (bits >> 4 & 0x0f0f0f0f0f0f0f0f);
    bits = (bits & 0x3333333333333333) << 2 | (bits >> 2 & 0x3333333333333333);
    bits = (bits & 0x5555555555555555) << 1 | (bits >> 1 & 0x5555555555555555);
    return bits >> (64 - ptx_bits(instr->type)) % 64;
}

uint64_t op_extract(const Instr *instr, Values *v)
{
    unsigned start = v->b & 0xff, length = v->c & 0xff;
    uint64_t field = (uint64_t)(number(instr->type, v->a) >> (start < 64 ? start : 64));
    return length
               ? (uint64_t)low_field(field, length < 64 ? length : 64, ptx_is_signed(instr->type))
               : 0;
}

uint64_t op_insert(const Instr *instr, Values *v)
{
    (void)instr;
    unsigned start = v->c & 0xff;
    if (start >= 64)
        return v->b;
    uint64_t field = low_bits(v->d & 0xff) << start;
    return (v->b & ~field) | (v->a << start & field);
}

uint64_t op_bit_mask(const Instr *instr, Values *v)
{
    return low_bits(bit_count(instr, v->b)) << bit_count(instr, v->a);
}

uint64_t op_extend(const Instr *instr, Values *v)
{
    unsigned count = bit_count(instr, v->b);
    return count ? (uint64_t)low_field(v->a, count, ptx_is_signed(instr->type)) : 0;
}

uint64_t op_permute(const Instr *instr, Values *v)
{
    static const uint16_t MODES[][4] = {
        {0x3210, 0x4321, 0x5432, 0x6543}, {0x5670, 0x6701, 0x7012, 0x0123},
        {0x0000, 0x1111, 0x2222, 0x3333}, {0x3210, 0x3211, 0x3222, 0x3333},
        {0x0000, 0x1110, 0x2210, 0x3210}, {0x1010, 0x3232, 0x1010, 0x3232}};
    uint64_t both = v->b << 32 | (uint32_t)v->a, result = 0;
    uint64_t selectors = instr->variant ? MODES[instr->variant - 1][v->c & 3] : v->c;
    for (unsigned i = 0; i < 4; i++, selectors >>= 4) {
        uint64_t byte = both >> (selectors & 7) * 8 & 0xff;
        result |= (selectors & 8 ? (byte >> 7) * 0xff : byte) << i * 8;
    }
    return result;
}

// mov.b64 d, {a, b}
uint64_t op_pack(const Instr *instr, Values *v)
{
    unsigned width = ptx_bits(instr->type) / instr->sources;
    const uint64_t parts[] = {v->a, v->b, v->c, v->d};
    uint64_t whole = 0;
    for (unsigned i = 0; i < instr->sources && i < 4; i++)
        whole |= (parts[i] & low_bits(width)) << i * width % 64;
    return whole;
}

// cvt.pack
uint64_t op_pack_saturated(const Instr *instr, Values *v)
{
    unsigned width = ptx_bits(instr->type);
    bool is_signed = ptx_is_signed(instr->type);
    uint64_t high = (uint64_t)clamp((int32_t)v->a, width, is_signed) & low_bits(width);
    uint64_t low = (uint64_t)clamp((int32_t)v->b, width, is_signed) & low_bits(width);
    return (v->c << width % 64 | high) << width % 64 | low;
}

uint64_t op_select(const Instr *instr, Values *v)
{
    (void)instr;
    return v->c & 1 ? v->a : v->b;
}

uint64_t op_select_by_sign(const Instr *instr, Values *v)
{
    return (instr->from == PTX_F32 ? float_value(PTX_F32, v->c) >= 0 : (int32_t)v->c >= 0) ? v->a
                                                                                           : v->b;
}

// isspacep
uint64_t op_in_window(const Instr *instr, Values *v)
{
    if (instr->space == PTX_GLOBAL)
        return v->a < SHARED_WINDOW;
    uint64_t window = instr->space == PTX_SHARED  ? SHARED_WINDOW
                      : instr->space == PTX_LOCAL ? LOCAL_WINDOW
                                                  : PARAM_WINDOW;
    return instr->space != PTX_CONST && v->a - window < WINDOW_SIZE;
}

static Wide video_part(const Instr *instr, const Video *video, int64_t a, int64_t b)
{
    const bool holds[] = {a == b, a != b, (a < b), a <= b, (a > b), a >= b};
    const Wide results[] = {a + b,
                            a - b,
                            a > b ? a - b : b - a,
                            a < b ? a : b,
                            a > b ? a : b,
                            (a + b + (a + b >= 0)) >> 1,
                            (Wide)a * ((Wide)1 << bit_count(instr, (uint64_t)b)),
                            a >> bit_count(instr, (uint64_t)b),
                            holds[video->comparison]};
    return results[instr->variant];
}

uint64_t op_video(const Instr *instr, Values *v)
{
    const Video *video = instr->detail;
    unsigned width = 32 / video->parts;
    Wide combined = number(instr->type, v->c);
    uint64_t packed = 0;
    for (unsigned at = 0; at < 32; at += width) {
        Wide part = video_part(instr, video, low_field(v->a >> at, width, ptx_is_signed(video->a)),
                               low_field(v->b >> at, width, ptx_is_signed(video->b)));
        if (instr->flags & FLAG_SAT)
            part = clamp(part, width, ptx_is_signed(instr->type));
        packed |= ((uint64_t)part & low_bits(width)) << at;
        if (instr->combine == 1)
            combined += part;
        else if ((part < combined) == (instr->combine == 2))
            combined = part;
    }
    return instr->combine ? (uint64_t)combined : packed;
}
