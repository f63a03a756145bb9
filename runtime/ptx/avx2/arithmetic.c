// The common arithmetic instructions, a warp at a time. Each must agree with its form in ops/.
// They compute idle lanes too, so they must never trap.
#include "runtime/base/alloc.h"
#include "runtime/ptx/exec/block.h"
#include "runtime/ptx/ops/ops.h"

#include <immintrin.h>
#include <math.h>

typedef uint32_t u32;
typedef int32_t s32;
typedef uint64_t u64;
typedef int64_t s64;
typedef float f32;
typedef double f64;

// The operands' kinds: how a warp of them is stored, and how a lane is read.
typedef uint32_t pred, none;
#define SIZE_OF(kind) SIZE_##kind
enum {
    SIZE_none = 0,
    SIZE_pred = SIZE_PREDICATE,
    SIZE_u32 = SIZE_NARROW,
    SIZE_s32 = SIZE_NARROW,
    SIZE_f32 = SIZE_NARROW,
    SIZE_u64 = SIZE_WIDE,
    SIZE_s64 = SIZE_WIDE,
    SIZE_f64 = SIZE_WIDE,
};

#define EIGHT_BITS(n)                                                                              \
    1U << (n), 2U << (n), 4U << (n), 8U << (n), 16U << (n), 32U << (n), 64U << (n), 128U << (n)
static const _Alignas(32) u32 BIT32[WARP] = {EIGHT_BITS(0), EIGHT_BITS(8), EIGHT_BITS(16),
                                             EIGHT_BITS(24)};
static const _Alignas(32) u64 BIT64[WARP] = {EIGHT_BITS(0), EIGHT_BITS(8), EIGHT_BITS(16),
                                             EIGHT_BITS(24)};

static inline f32 as_f32(u32 bits)
{
    f32 value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline u32 as_u32(f32 value)
{
    u32 bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

// A GPU has one NaN, with no sign.
static inline u32 result(f32 value)
{
    return value != value ? INT32_MAX : as_u32(value);
}

static inline f32 unit_clamp(f32 a)
{
    return a > 1 ? 1 : a > 0 ? a : 0;
}

static inline s32 to_s32(f32 a)
{
    return a != a ? 0 : a >= 0x1p31F ? INT32_MAX : (s32)(a < -0x1p31F ? -0x1p31F : a);
}

// Doubles hold the quotient of 32-bit numbers closely enough.
static inline s32 quotient(s32 a, s32 b)
{
    return b == 0 ? -1 : b == -1 ? (s32) - (u32)a : (s32)((f64)a / (b + (b == 0)));
}

static inline f64 from_u32(u32 a)
{
    return (f64)(s32)(a ^ 1U << 31) + 0x1p31;
}

static inline u32 unsigned_quotient(u32 a, u32 b)
{
    u32 whole = (u32)(s32)(from_u32(a) / from_u32(b < 2 ? 2 : b));
    return b == 0 ? UINT32_MAX : b == 1 ? a : whole;
}

// The scale is in two factors, so that a result may be subnormal.
static inline f32 exponential(f32 a)
{
    f32 x = a > 129 ? 129 : a < -151 ? -151 : a, whole = __builtin_rintf(x), f = x - whole;
    f32 sum = fmaf(fmaf(1.535336188e-4F, f, 1.339887440e-3F), f, 9.618437357e-3F);
    sum = fmaf(fmaf(fmaf(fmaf(sum, f, 5.550332471e-2F), f, 2.402264791e-1F), f, 6.931472028e-1F), f,
               1);
    s32 power = (s32)(whole == whole ? whole : 0), half = power >> 1;
    return sum * as_f32((u32)(half + 127) << 23) * as_f32((u32)(power - half + 127) << 23);
}

static inline f32 logarithm(f32 a)
{
    u32 bits = as_u32(a < 0x1p-126F ? a * 0x1p24F : a);
    s32 power = (s32)(bits - 0x3f3504f3) >> 23;
    f32 m = as_f32(bits - ((u32)power << 23)), t = (m - 1) / (m + 1), u = t * t;
    f32 sum = fmaf(fmaf(fmaf(fmaf(0.3205989F, u, 0.4121986F), u, 0.5770780F), u, 0.9617967F), u,
                   2.8853901F);
    f32 value = fmaf(sum, t, (f32)(power - (a < 0x1p-126F ? 24 : 0)));
    return a == 0 ? -INFINITY : a == INFINITY ? a : a > 0 ? value : NAN;
}

// The sine of a number of turns.
static inline f32 sine(f64 turns)
{
    f64 part = turns - __builtin_rint(turns);
    f32 x = (f32)((part > 0.25    ? 0.5 - part
                   : part < -0.25 ? -0.5 - part
                                  : part) *
                  (2 * M_PI)),
        u = x * x;
    f32 sum =
        fmaf(fmaf(fmaf(-2.3889859e-8F, u, 2.7525562e-6F), u, -1.9840874e-4F), u, 8.3333310e-3F);
    return fmaf(fmaf(sum, u, -1.6666667e-1F) * u, x, x);
}

#define EACH_WARP                                                                                  \
    const unsigned char *at_a = ra->at + first * ra->step, *at_b = rb->at + first * rb->step,      \
                        *at_c = rc->at + first * rc->step;                                         \
    for (size_t step_a = ra->step, step_b = rb->step, step_c = rc->step; first < end;              \
         first++, at_a += step_a, at_b += step_b, at_c += step_c)

#define HEAD(name)                                                                                 \
    static void name(void *into, const Reg *ra, const Reg *rb, const Reg *rc, size_t first,        \
                     size_t end)

// In an expression, a, b and c are the lane's sources, and `bits` is c as a predicate.
#define a (((const TypeA *)at_a)[i])
#define b (((const TypeB *)at_b)[i])
#define c (((const TypeC *)at_c)[i])
#define TYPES(A, B, C)                                                                             \
    typedef A TypeA __attribute__((unused));                                                       \
    typedef B TypeB __attribute__((unused));                                                       \
    typedef C TypeC __attribute__((unused))

#define LANES(name, opcodes, D, A, B, C, expression)                                               \
    HEAD(name)                                                                                     \
    {                                                                                              \
        TYPES(A, B, C);                                                                            \
        EACH_WARP                                                                                  \
        {                                                                                          \
            D *d = (D *)into + first * WARP;                                                       \
            const u32 bits __attribute__((unused)) = *(const u32 *)at_c;                           \
            _Pragma("omp simd") for (size_t i = 0; i < WARP; i++) d[i] = (expression);             \
        }                                                                                          \
    }

// The expression is of whole warps.
#define WARPS(name, opcodes, D, A, B, C, expression)                                               \
    HEAD(name)                                                                                     \
    {                                                                                              \
        TYPES(A, B, C);                                                                            \
        const size_t i = 0;                                                                        \
        u32 *d = into;                                                                             \
        EACH_WARP d[first] = (expression);                                                         \
    }

// The expression is of vectors, and gives a mask.
#define TEST(name, opcodes, D, A, B, C, expression)                                                \
    HEAD(name)                                                                                     \
    {                                                                                              \
        typedef A TypeA __attribute__((vector_size(32)));                                          \
        typedef TypeA TypeB;                                                                       \
        EACH_WARP                                                                                  \
        {                                                                                          \
            u32 bits = 0;                                                                          \
            _Pragma("GCC unroll 8") for (size_t i = 0; i < sizeof(A); i++) bits |=                 \
                (u32)(sizeof(A) == 4 ? _mm256_movemask_ps((__m256)(expression))                    \
                                     : _mm256_movemask_pd((__m256d)(expression)))                  \
                << i * (32 / sizeof(A));                                                           \
            ((u32 *)into)[first] = bits;                                                           \
        }                                                                                          \
    }

// The expression is of the CPU's vectors, whole or half, and gives a whole one.
#define VECTORS(name, D, A, B, expression)                                                         \
    HEAD(name)                                                                                     \
    {                                                                                              \
        TYPES(A, B, __m256i);                                                                      \
        EACH_WARP                                                                                  \
        _Pragma("GCC unroll 8") for (size_t i = 0; i < sizeof(D);                                  \
                                     i++)((__m256i *)into)[first * sizeof(D) + i] = (expression);  \
    }
#define BYTES(name, opcodes, D, A, B, C, expression) VECTORS(name, D, __m256i, __m256i, expression)
#define WIDENS(name, opcodes, D, A, B, C, expression) VECTORS(name, D, __m128i, __m128i, expression)
#define SHIFTS(name, opcodes, D, A, B, C, expression) VECTORS(name, D, __m256i, __m128i, expression)

static inline __m256i from_halves(__m256i bits)
{
    bits &= _mm256_set1_epi32(0xffff);
    __m256 values = _mm256_cvtph_ps(
        _mm_packus_epi32(_mm256_castsi256_si128(bits), _mm256_extracti128_si256(bits, 1)));
    return (__m256i)_mm256_blendv_ps(values, (__m256)_mm256_set1_epi32(INT32_MAX),
                                     (__m256)(values != values));
}

static inline __m256i to_halves(__m256i bits)
{
    __m256 values = (__m256)bits;
    __m256i halves = _mm256_cvtepu16_epi32(_mm256_cvtps_ph(values, _MM_FROUND_TO_NEAREST_INT));
    return _mm256_blendv_epi8(halves, _mm256_set1_epi32(0x7fff), (__m256i)(values != values));
}

static inline __m256i permuted(__m256i low, __m256i high, __m256i selectors)
{
    typedef u32 Words __attribute__((vector_size(32)));
    Words nibbles = (Words)selectors & 0xffff;
    nibbles = (nibbles | nibbles << 8) & 0x00ff00ff;
    nibbles = (nibbles | nibbles << 4) & 0x0f0f0f0f;
    const Words firsts = {0, 0x04040404, 0x08080808, 0x0c0c0c0c,
                          0, 0x04040404, 0x08080808, 0x0c0c0c0c};
    __m256i places = (__m256i)((nibbles & 0x03030303) | firsts);
    __m256i bytes = _mm256_blendv_epi8(_mm256_shuffle_epi8(low, places),
                                       _mm256_shuffle_epi8(high, places), (__m256i)(nibbles << 5));
    return _mm256_blendv_epi8(bytes, _mm256_cmpgt_epi8(_mm256_setzero_si256(), bytes),
                              (__m256i)(nibbles << 4));
}

// Of two equal values, which may be zeros, the minimum has either sign and the maximum both.
static inline __m256i extreme(__m256i left, __m256i right, bool greatest)
{
    __m256 x = (__m256)left, y = (__m256)right;
    __m256 one = greatest ? _mm256_max_ps(x, y) : _mm256_min_ps(x, y);
    __m256 other = greatest ? _mm256_max_ps(y, x) : _mm256_min_ps(y, x);
    __m256 chosen = greatest ? _mm256_and_ps(one, other) : _mm256_or_ps(one, other);
    chosen = _mm256_blendv_ps(chosen, _mm256_min_ps(x, x), (__m256)(y != y));
    chosen = _mm256_blendv_ps(chosen, _mm256_min_ps(y, y), (__m256)(x != x));
    return (__m256i)_mm256_blendv_ps(chosen, (__m256)_mm256_set1_epi32(INT32_MAX),
                                     (__m256)(chosen != chosen));
}

#define FORM(kind, ...) kind(__VA_ARGS__)
#include "runtime/ptx/avx2/arithmetic.def"
#undef FORM
#undef a
#undef b
#undef c

typedef struct Form {
    const char *opcodes;
    Vector *vector;
    unsigned sizes[4];
} Form;

static const Form FORMS[] = {
#define FORM(kind, name, opcodes, D, A, B, C, expression)                                          \
    {opcodes, name, {SIZE_OF(D), SIZE_OF(A), SIZE_OF(B), SIZE_OF(C)}},
#include "runtime/ptx/avx2/arithmetic.def" // NOLINT(readability-duplicate-include)
};

static PtxNames forms; // in the scope of the destination's size

static void index_forms(void)
{
    for (uint32_t i = 0; i < COUNT_OF(FORMS); i++) {
        for (const char *word = FORMS[i].opcodes; *word; word += *word == ' ') {
            PtxText opcode = {word, strcspn(word, " ")};
            ptx_names_set(&forms, FORMS[i].sizes[0], opcode, i + 1);
            word += opcode.length;
        }
    }
}

Vector *vector_find(PtxText opcode, const unsigned sizes[4])
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, index_forms);
    uint32_t number = ptx_names_get(&forms, sizes[0], opcode);
    const Form *form = number ? &FORMS[number - 1] : NULL;
    return form && memcmp(form->sizes, sizes, sizeof form->sizes) == 0 ? form->vector : NULL;
}

static void run_warps(const Block *block, const Instr *instr, void *into, uint32_t warps)
{
    for (uint64_t rest = warps; rest; rest &= rest + (rest & -rest))
        instr->vector(into, operand(block, instr, 1), operand(block, instr, 2),
                      operand(block, instr, 3), _tzcnt_u64(rest),
                      _tzcnt_u64(rest + (rest & -rest)));
}

static void blend(const Block *block, const Reg *dest, size_t warp)
{
    u32 bits = block->mask->lanes.bits[warp];
    __m256i *to = (void *)(dest->lanes + warp * dest->size);
    const __m256i *from = (const void *)(block->scratch + warp * dest->size);
    if (dest->size == SIZE_PREDICATE) {
        u32 *word = (u32 *)dest->lanes + warp;
        *word = (*word & ~bits) | (((const u32 *)block->scratch)[warp] & bits);
    } else if (dest->size == SIZE_NARROW) {
        for (size_t i = 0; i < 4; i++) {
            __m256i bit = ((const __m256i *)BIT32)[i];
            to[i] = _mm256_blendv_epi8(to[i], from[i],
                                       _mm256_cmpeq_epi32(_mm256_set1_epi32((int)bits) & bit, bit));
        }
    } else {
        for (size_t i = 0; i < 8; i++) {
            __m256i bit = ((const __m256i *)BIT64)[i];
            to[i] = _mm256_blendv_epi8(to[i], from[i],
                                       _mm256_cmpeq_epi64(_mm256_set1_epi64x(bits) & bit, bit));
        }
    }
}

void step_vector(Block *block, const Instr *instr)
{
    Reg *dest = operand(block, instr, 0);
    const Reg *x = operand(block, instr, 1), *y = operand(block, instr, 2),
              *z = operand(block, instr, 3);
    const Mask *mask = block->mask;
    use_mxcsr(block, instr->mxcsr);
    if (!dest->temporary && !mask->whole) {
        reg_open(block, dest);
        run_warps(block, instr, dest->lanes, mask->warps & ~mask->partial);
        run_warps(block, instr, block->scratch, mask->partial);
        EACH_BIT(warp, mask->partial)
            blend(block, dest, warp);
    } else if (x->step | y->step | z->step) {
        run_warps(block, instr, dest->lanes, mask->warps);
        dest->at = dest->lanes;
        dest->step = dest->size;
        dest->shape.serial = 0;
    } else {
        instr->vector(dest->lanes - dest->size, x, y, z, 0, 1);
        dest->at = dest->lanes - dest->size;
        dest->step = 0;
    }
}
