// Loads and stores whose lanes all fall within one allocation, or within shared memory. That is
// checked once, from the lowest and highest address. Anything else takes the way of exec/memory.c.
#include "runtime/ptx/exec/memory.h"

#include <immintrin.h>

#define INLINE static inline __attribute__((always_inline))

enum { GROUP = 8, GROUPS = WARP / GROUP, IRREGULAR = -1, SMALL_TABLE = 4096 };

typedef int32_t Ints __attribute__((vector_size(32)));

static const Ints LANE = {0, 1, 2, 3, 4, 5, 6, 7};

// Narrow addresses are signed, since a compiler may leave the rest to the instruction's offset.
INLINE uint64_t address_at(const unsigned char *base, bool wide, size_t thread)
{
    return wide ? ((const uint64_t *)base)[thread] : (uint64_t)((const int32_t *)base)[thread];
}

INLINE bool is_linear(const Reg *base, bool wide, size_t first, size_t end, uint64_t stride)
{
    uint64_t origin = address_at(base->at, wide, first);
    __m256i expected =
        wide ? _mm256_setr_epi64x(origin, origin + stride, origin + 2 * stride, origin + 3 * stride)
             : _mm256_add_epi32((__m256i)(LANE * (int32_t)stride), _mm256_set1_epi32((int)origin));
    __m256i step =
        wide ? _mm256_set1_epi64x(4 * (long long)stride) : _mm256_set1_epi32((int)(8 * stride));
    const __m256i *values = (const void *)(base->at + first * (wide ? 8 : 4));
    for (; first < end; first += WARP) {
        __m256i differences = {0};
        int count = wide ? 8 : 4;
#pragma GCC unroll 8
        for (int i = 0; i < count; i++) {
            differences |= *values++ ^ expected;
            expected = wide ? _mm256_add_epi64(expected, step) : _mm256_add_epi32(expected, step);
        }
        if (!_mm256_testz_si256(differences, differences))
            return false;
    }
    return true;
}

// Eight lanes' distances from `origin`. `far` gets a bit in those that need more than 32 bits.
INLINE Ints distances(const Reg *base, bool wide, size_t thread, uint64_t origin, Ints *far)
{
    if (!wide)
        return (Ints)_mm256_sub_epi32(*(const __m256i *)(base->at + 4 * thread),
                                      _mm256_set1_epi32((int)origin));
    const __m256i *values = (const void *)(base->at + 8 * thread),
                  from = _mm256_set1_epi64x((long long)origin);
    __m256 low = (__m256)_mm256_sub_epi64(values[0], from),
           high = (__m256)_mm256_sub_epi64(values[1], from);
    Ints near = (Ints)_mm256_permute4x64_epi64((__m256i)_mm256_shuffle_ps(low, high, 0x88), 0xd8);
    *far = (Ints)_mm256_permute4x64_epi64((__m256i)_mm256_shuffle_ps(low, high, 0xdd), 0xd8) ^
           near >> 31;
    return near;
}

INLINE void measure_scattered(const Mask *mask, Reg *base, bool wide, uint64_t origin,
                              int32_t stride)
{
    Ints low = {0}, high = {0}, bits = {0}, too_far = {0}, uneven = {0};
    Ints steps = (Ints)_mm256_mullo_epi32((__m256i)LANE, _mm256_set1_epi32(stride));
    EACH_BIT(warp, mask->warps) {
        for (unsigned group = 0; group < GROUPS; group++) {
            uint32_t lanes = mask->lanes.bits[warp] >> group * GROUP & 0xff;
            Ints far = {0}, near = distances(base, wide, warp * WARP + group * GROUP, origin, &far);
            if (lanes == 0xff) {
                __m256i first = _mm256_broadcastd_epi32(_mm256_castsi256_si128((__m256i)near));
                uneven |= (Ints)_mm256_sub_epi32((__m256i)near, first) ^ steps;
            } else {
                Ints enabled = (((Ints){0} + (int32_t)lanes) >> LANE & 1) != 0;
                near &= enabled;
                far &= enabled;
            }
            low = (Ints)_mm256_min_epi32((__m256i)low, (__m256i)near);
            high = (Ints)_mm256_max_epi32((__m256i)high, (__m256i)near);
            bits |= near;
            too_far |= far;
        }
    }
    int32_t lowest = 0, highest = 0, any_bits = (int32_t)origin;
    for (int i = 0; i < GROUP; i++) {
        lowest = low[i] < lowest ? low[i] : lowest;
        highest = high[i] > highest ? high[i] : highest;
        any_bits |= bits[i];
    }
    bool near = _mm256_testz_si256((__m256i)too_far, (__m256i)too_far);
    bool even = _mm256_testz_si256((__m256i)uneven, (__m256i)uneven);
    base->shape = (Shape){mask->serial,
                          near ? origin + (uint64_t)lowest : 0,
                          near ? origin + (uint64_t)highest : INT64_MAX,
                          (uint32_t)any_bits,
                          even ? stride : IRREGULAR,
                          false};
}

INLINE void measure_as(const Mask *mask, Reg *base, bool wide)
{
    size_t first = next_thread(mask, 0), end = (size_t)(32 - __builtin_clz(mask->warps)) * WARP;
    uint64_t origin = address_at(base->at, wide, first);
    uint64_t stride =
        address_at(base->at, wide, first | 1) - address_at(base->at, wide, first & ~1ULL);
    if (stride < 1 << 20 && mask->solid && is_linear(base, wide, first, end, stride))
        base->shape = (Shape){mask->serial,
                              origin,
                              origin + (end - first - 1) * stride,
                              (uint32_t)(origin | stride),
                              (int32_t)stride,
                              true};
    else
        measure_scattered(mask, base, wide, origin, stride < 1 << 20 ? (int32_t)stride : 0);
}

static const Shape *shape_of(const Mask *mask, Reg *base)
{
    if (base->shape.serial != mask->serial) {
        if (base->size == SIZE_WIDE)
            measure_as(mask, base, true);
        else
            measure_as(mask, base, false);
    }
    return &base->shape;
}

// What all the lanes' accesses have in common.
typedef struct Span {
    const Reg *base;
    uint32_t size;     // of each lane's
    uintptr_t origin;  // plus a lane's register is the place of its bytes
    PtxRegion *region; // null in shared memory
} Span;

static bool locate(Block *block, const Instr *instr, Span *span)
{
    const Shape *shape = &span->base->shape;
    uint64_t low = shape->low + (uint64_t)instr->offset,
             reach = shape->high - shape->low + span->size;
    if ((shape->any_bits | (uint64_t)instr->offset) & (span->size - 1))
        return false;
    PtxSpace space = memory_space(instr->space, &low);
    if (space == PTX_SHARED) {
        span->origin = (uintptr_t)block->shared + low - shape->low;
        return low >= block->shared_start && low + reach <= block->shared_end;
    }
    if (space != PTX_GLOBAL || instr->flags & (FLAG_ORDERED | FLAG_POLLS) || reach > UINT32_MAX ||
        span->base->size != SIZE_WIDE)
        return false;
    PtxRegion *region = span->region = memory_region(block, instr, low);
    span->origin = (uintptr_t)region->bytes + (low - region->start) - shape->low;
    return region->bytes && reach <= region->size - (low - region->start) &&
           !(region->read_only && instr->flags & FLAG_STORE);
}

INLINE bool visit(PtxBitmap *bitmap, uint64_t start, uint64_t size, bool marks)
{
    if (marks)
        bitmap_mark(bitmap, start, size);
    return marks || bitmap_has_all(bitmap, start, size);
}

// Marks the bytes that the lanes use, or else tells whether they all are marked.
INLINE bool cover(const Mask *mask, const Span *span, PtxBitmap *bitmap, bool marks)
{
    const Shape *shape = &span->base->shape;
    const uint64_t *addresses = (const void *)span->base->at;
    uint64_t shift = span->origin - (uintptr_t)span->region->bytes, size = span->size;
    uint64_t reach = shape->high - shape->low + size;
    bool dense = shape->stride == (int32_t)size || shape->stride == 0, all = true;
    if (shape->linear && dense)
        return visit(bitmap, shape->low + shift, reach, marks);
    if (reach <= SMALL_TABLE && bitmap_has_all(bitmap, shape->low + shift, reach))
        return true;
    uint64_t start = 0, end = 0; // of the groups so far that adjoin
    EACH_BIT(warp, mask->warps) {
        for (unsigned group = 0; group < GROUPS; group++) {
            uint32_t lanes = mask->lanes.bits[warp] >> group * GROUP & 0xff;
            const uint64_t *first = addresses + warp * WARP + group * GROUP;
            if (lanes != 0xff || !dense) {
                EACH_BIT(lane, lanes)
                    all &= visit(bitmap, first[lane] + shift, size, marks);
                continue;
            }
            if (*first + shift != end) {
                all &= visit(bitmap, start, end - start, marks);
                start = *first + shift;
            }
            end = *first + shift + (uint64_t)shape->stride * (GROUP - 1) + size;
        }
    }
    return all & visit(bitmap, start, end - start, marks);
}

static void mark(const Mask *mask, const Span *span, PtxBitmap *bitmap)
{
    if (bitmap)
        cover(mask, span, bitmap, true);
}

INLINE void move_lane(unsigned char *held, unsigned char *bytes, size_t size, bool is_signed,
                      bool stores)
{
    uint32_t word = 0;
    if (stores) {
        memcpy(bytes, held, size);
    } else if (size >= 4) {
        memcpy(held, bytes, size);
    } else {
        memcpy(&word, bytes, size);
        *(uint32_t *)held = !is_signed  ? word
                            : size == 1 ? (uint32_t)(int8_t)word
                                        : (uint32_t)(int16_t)word;
    }
}

// Moves one element for each lane, between memory and a register that is just wide enough.
INLINE void move_as(const Mask *mask, const Span *span, uintptr_t origin, const Reg *reg,
                    size_t size, bool is_signed, bool stores, bool wide)
{
    const unsigned char *base = span->base->at;
    size_t width = size < 4 ? 4 : size;
    bool adjacent = size >= 4 && span->base->shape.stride == (int32_t)size;
    bool same = size == 4 && span->base->shape.stride == 0 && !stores;
    EACH_BIT(warp, mask->warps) {
        unsigned char *held = reg->at + (size_t)warp * reg->step;
        uint32_t lanes = mask->lanes.bits[warp];
        size_t first = (size_t)warp * WARP;
        if (lanes == UINT32_MAX && (adjacent || same)) {
#pragma GCC unroll 4
            for (size_t lane = 0; lane < WARP; lane += GROUP) {
                unsigned char *bytes = (void *)(origin + address_at(base, wide, first + lane));
                if (same)
                    *(__m256 *)(held + 4 * lane) = _mm256_broadcast_ss((const float *)bytes);
                else
                    for (size_t at = 0; at < GROUP * size; at += 32)
                        _mm256_storeu_si256(
                            (void *)((stores ? bytes : held + size * lane) + at),
                            _mm256_loadu_si256(
                                (void *)((stores ? held + size * lane : bytes) + at)));
            }
        } else if (lanes == UINT32_MAX) {
#pragma GCC unroll 8
            for (size_t lane = 0; lane < WARP; lane++)
                move_lane(held + width * lane,
                          (void *)(origin + address_at(base, wide, first + lane)), size, is_signed,
                          stores);
        } else {
            EACH_BIT(lane, lanes)
                move_lane(held + width * lane,
                          (void *)(origin + address_at(base, wide, first + lane)), size, is_signed,
                          stores);
        }
    }
}

INLINE void move_sized(const Mask *mask, const Span *span, uintptr_t origin, const Reg *reg,
                       PtxType type, bool stores, bool wide)
{
    if (ptx_bits(type) == 32)
        move_as(mask, span, origin, reg, 4, false, stores, wide);
    else if (ptx_bits(type) == 64)
        move_as(mask, span, origin, reg, 8, false, stores, wide);
    else if (ptx_bits(type) == 16)
        move_as(mask, span, origin, reg, 2, ptx_is_signed(type), stores, wide);
    else
        move_as(mask, span, origin, reg, 1, ptx_is_signed(type), stores, wide);
}

INLINE void move(Block *block, const Span *span, size_t index, const Reg *reg, PtxType type,
                 bool stores)
{
    size_t size = ptx_bits(type) / 8;
    uintptr_t origin = span->origin + index * size;
    bool wide = span->base->size == SIZE_WIDE;
    if (reg->size != (size == 8 ? SIZE_WIDE : SIZE_NARROW)) {
        EACH_THREAD(thread, block) {
            void *bytes = (void *)(origin + address_at(span->base->at, wide, thread));
            uint64_t value = stores ? reg_get(reg, thread) : 0;
            memcpy(stores ? bytes : &value, stores ? &value : bytes, size);
            if (!stores)
                reg_put(reg, thread, ptx_extend(type, value));
        }
    } else if (wide) {
        move_sized(block->mask, span, origin, reg, type, stores, true);
    } else {
        move_sized(block->mask, span, origin, reg, type, stores, false);
    }
}

void step_vector_load(Block *block, const Instr *instr)
{
    Reg *base = operand(block, instr, instr->dests);
    Span span = {.base = base, .size = instr->dests * ptx_bits(instr->type) / 8};
    if (!base->step || shape_of(block->mask, base)->low == base->shape.high) {
        memory_load_one(block, instr);
        return;
    }
    if (!locate(block, instr, &span) ||
        (span.region && must_be_defined(block, instr, span.region) &&
         !cover(block->mask, &span, span.region->defined, false))) {
        step_load(block, instr);
        return;
    }
    if (span.region)
        mark(block->mask, &span, span.region->read);
    for (size_t i = 0; i < instr->dests; i++) {
        Reg *dest = operand(block, instr, i);
        reg_open(block, dest);
        move(block, &span, i, dest, instr->type, false);
    }
    if (instr->flags & FLAG_POLLS)
        note_poll(block,
                  base->shape.low + (uint64_t)instr->offset +
                      (reg_get(operand(block, instr, 0), next_thread(block->mask, 0)) << 20));
}

void step_vector_store(Block *block, const Instr *instr)
{
    Reg *base = operand(block, instr, 0);
    Span span = {.base = base, .size = (instr->sources - 1U) * ptx_bits(instr->type) / 8};
    if (!base->step || shape_of(block->mask, base)->low == base->shape.high) {
        memory_store_one(block, instr);
        return;
    }
    if (!locate(block, instr, &span)) {
        step_store(block, instr);
        return;
    }
    if (span.region) {
        mark(block->mask, &span, span.region->written);
        mark(block->mask, &span, span.region->defined);
    }
    for (size_t i = 1; i < instr->sources; i++)
        move(block, &span, i - 1, operand(block, instr, i), instr->type, true);
}

// Counting in shared memory, as a histogram does.
void step_vector_add(Block *block, const Instr *instr)
{
    Reg *base = operand(block, instr, instr->dests),
        *dest = instr->dests ? operand(block, instr, 0) : NULL;
    Span span = {.base = base, .size = sizeof(uint32_t)};
    if (base->step)
        shape_of(block->mask, base);
    if (!base->step || !locate(block, instr, &span)) {
        step_atomic(block, instr);
        return;
    }
    const Reg amounts = *operand(block, instr, instr->dests + 1U);
    bool wide = base->size == SIZE_WIDE;
    if (dest)
        reg_open(block, dest);
    EACH_BIT(warp, block->mask->warps) {
        EACH_BIT(lane, block->mask->lanes.bits[warp]) {
            uint32_t thread = warp * WARP + lane;
            uint32_t *word = (void *)(span.origin + address_at(base->at, wide, thread)),
                     old = *word;
            *word += (uint32_t)reg_get(&amounts, thread);
            if (dest)
                reg_put(dest, thread, old);
        }
    }
    if (instr->flags & FLAG_POLLS)
        note_poll(block, reg_get(dest ? dest : base, next_thread(block->mask, 0)));
}
