// PTX's types and state spaces.
#pragma once

#include "runtime/ptx/parse/lexer.h"

// clang-format off
typedef enum PtxType {
    PTX_UNTYPED, PTX_PRED,
    PTX_B1, PTX_B8, PTX_B16, PTX_B32, PTX_B64, PTX_B128,
    PTX_U4, PTX_U8, PTX_U16, PTX_U32, PTX_U64, PTX_U16X2,
    PTX_S4, PTX_S8, PTX_S16, PTX_S32, PTX_S64, PTX_S16X2,
    PTX_F32, PTX_F64, PTX_TF32, PTX_F16, PTX_BF16, PTX_E4M3, PTX_E5M2,
    PTX_F16X2, PTX_BF16X2, PTX_E4M3X2, PTX_E5M2X2,
    PTX_TYPE_COUNT
} PtxType;

typedef enum PtxSpace {
    PTX_GENERIC, PTX_REG, PTX_GLOBAL, PTX_CONST, PTX_SHARED, PTX_LOCAL, PTX_PARAM
} PtxSpace;
// clang-format on

// Each is 0 if the word names none.
PtxType ptx_type_named(PtxText word);
PtxSpace ptx_space_named(PtxText word);

static inline unsigned ptx_bits(PtxType type)
{
    static const uint8_t BITS[PTX_TYPE_COUNT] = {0,  1,  1,  8, 16, 32, 64, 128, 4,  8,  16,
                                                 32, 64, 32, 4, 8,  16, 32, 64,  32, 32, 64,
                                                 32, 16, 16, 8, 8,  32, 32, 16,  16};
    return BITS[type];
}

static inline bool ptx_is_signed(PtxType type)
{
    return type >= PTX_S4 && type <= PTX_S16X2;
}

static inline bool ptx_is_float(PtxType type)
{
    return type >= PTX_F32;
}

// The type of each half of a pair such as f16x2; any other type itself.
static inline PtxType ptx_element(PtxType type)
{
    if (type >= PTX_F16X2)
        return (PtxType)(type - PTX_F16X2 + PTX_F16);
    return type == PTX_U16X2 ? PTX_U16 : type == PTX_S16X2 ? PTX_S16 : type;
}

// The type's bits of a value, extended to 64 as the type says.
static inline uint64_t ptx_extend(PtxType type, uint64_t value)
{
    unsigned spare = (64 - ptx_bits(type)) % 64;
    return ptx_is_signed(type) ? (uint64_t)((int64_t)(value << spare) >> spare)
                               : value << spare >> spare;
}
