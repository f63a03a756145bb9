#include "runtime/ptx/parse/types.h"

PtxType ptx_type_named(PtxText word)
{
    return (PtxType)(1 + text_index(word, "pred b1 b8 b16 b32 b64 b128 u4 u8 u16 u32 u64 u16x2 "
                                          "s4 s8 s16 s32 s64 s16x2 f32 f64 tf32 f16 bf16 e4m3 e5m2 "
                                          "f16x2 bf16x2 e4m3x2 e5m2x2"));
}

PtxSpace ptx_space_named(PtxText word)
{
    const char *qualifier = memchr(word.at, ':', word.length); // as in shared::cta
    if (qualifier)
        word.length = (size_t)(qualifier - word.at);
    return (PtxSpace)(1 + text_index(word, "reg global const shared local param"));
}
