// Warp matrix operations, for parsing kernels.
#pragma once

#include "cuda_bf16.h"

namespace nvcuda { namespace wmma {

struct matrix_a; struct matrix_b; struct accumulator; struct row_major; struct col_major;
namespace precision { struct tf32; }
enum layout_t { mem_row_major, mem_col_major };

template <class T> struct element { typedef T type; };
template <> struct element<precision::tf32> { typedef float type; };

template <class Use, int m, int n, int k, class T, class Layout = void> struct fragment {
    enum { num_elements = 8, num_storage_elements = 8 };
    typename element<T>::type x[num_elements];
};

template <class Fragment, class T> __device__ void fill_fragment(Fragment &, const T &);
template <class Fragment, class T> __device__ void load_matrix_sync(Fragment &, const T *, unsigned,
    layout_t = mem_row_major);
template <class Fragment, class T> __device__ void store_matrix_sync(T *, const Fragment &, unsigned,
    layout_t);
template <class Sum, class A, class B> __device__ void mma_sync(Sum &, const A &, const B &,
    const Sum &, bool = false);
__device__ float __float_to_tf32(float);

} }
