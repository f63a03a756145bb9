// bfloat16: the upper half of a float.
#ifndef __CUDA_BF16_H__
#define __CUDA_BF16_H__

#include "cuda_fp16.h"

CUDAVET_INLINE unsigned short cudavet_encode_bfloat16(float value)
{ return value != value ? 0x7fff : cudavet_round_off(cudavet_float_bits(value), 16); }

CUDAVET_INLINE float cudavet_decode_bfloat16(unsigned short bits)
{ return cudavet_bits_float((unsigned)bits << 16); }

#ifdef __cplusplus
extern "C++" {
CUDAVET_FLOAT16(__nv_bfloat16, __nv_bfloat162, bfloat16)
typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;
}
#else
CUDAVET_FLOAT16(__nv_bfloat16, __nv_bfloat162, bfloat16)
#endif

#endif
