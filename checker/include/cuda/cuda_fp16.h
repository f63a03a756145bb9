// IEEE half precision: 5 bits of exponent and 10 of fraction.
#ifndef __CUDA_FP16_H__
#define __CUDA_FP16_H__

#include "common/float16.h"

// Scaling by 2^112, the difference between the two biases, moves the exponent, subnormals included.
CUDAVET_INLINE unsigned short cudavet_encode_half(float value)
{
    unsigned sign = cudavet_float_bits(value) >> 16 & 0x8000;
    unsigned bits = cudavet_round_off(cudavet_float_bits(__builtin_fabsf(value) / 5.192296858534828e33f), 13);
    return value != value ? 0x7fff : sign | (bits < 0x7c00 ? bits : 0x7c00);
}

CUDAVET_INLINE float cudavet_decode_half(unsigned short bits)
{
    unsigned special = (bits & 0x7c00) == 0x7c00 ? 0x7f800000 : 0;
    return cudavet_bits_float((bits & 0x8000u) << 16 | (bits & 0x7fffu) << 13 | special) * 5.192296858534828e33f;
}

#ifdef __cplusplus
extern "C++" {
CUDAVET_FLOAT16(__half, __half2, half)
typedef __half half, nv_half, __nv_half;
typedef __half2 half2, nv_half2, __nv_half2;
}
#else
CUDAVET_FLOAT16(__half, __half2, half)
#endif

#endif
