// cuBLAS on several devices: handles and matrix products.
#pragma once

#include "cublas_v2.h"

typedef struct cublasXtContext *cublasXtHandle_t;

typedef enum {
    CUBLASXT_GEMM = 0, CUBLASXT_SYRK, CUBLASXT_HERK, CUBLASXT_SYMM, CUBLASXT_HEMM, CUBLASXT_TRSM,
    CUBLASXT_SYR2K, CUBLASXT_HER2K, CUBLASXT_SPMM, CUBLASXT_SYRKX, CUBLASXT_HERKX, CUBLASXT_TRMM,
    CUBLASXT_ROUTINE_MAX,
} cublasXtBlasOp_t;
typedef enum {
    CUBLASXT_FLOAT = 0, CUBLASXT_DOUBLE, CUBLASXT_COMPLEX, CUBLASXT_DOUBLECOMPLEX,
} cublasXtOpType_t;
typedef enum { CUBLASXT_PINNING_DISABLED = 0, CUBLASXT_PINNING_ENABLED } cublasXtPinnedMemMode_t;

CUDAVET_BEGIN_C
cublasStatus_t cublasXtCgemm(cublasXtHandle_t, cublasOperation_t, cublasOperation_t, size_t, size_t,
    size_t, const cuComplex *, const cuComplex *, size_t, const cuComplex *, size_t,
    const cuComplex *, cuComplex *, size_t);
cublasStatus_t cublasXtCreate(cublasXtHandle_t *);
cublasStatus_t cublasXtDestroy(cublasXtHandle_t);
cublasStatus_t cublasXtDeviceSelect(cublasXtHandle_t, int, int[]);
cublasStatus_t cublasXtDgemm(cublasXtHandle_t, cublasOperation_t, cublasOperation_t, size_t, size_t,
    size_t, const double *, const double *, size_t, const double *, size_t, const double *,
    double *, size_t);
cublasStatus_t cublasXtGetBlockDim(cublasXtHandle_t, int *);
cublasStatus_t cublasXtGetNumBoards(int, int[], int *);
cublasStatus_t cublasXtGetPinningMemMode(cublasXtHandle_t, cublasXtPinnedMemMode_t *);
cublasStatus_t cublasXtMaxBoards(int *);
cublasStatus_t cublasXtSetBlockDim(cublasXtHandle_t, int);
cublasStatus_t cublasXtSetCpuRatio(cublasXtHandle_t, cublasXtBlasOp_t, cublasXtOpType_t, float);
cublasStatus_t cublasXtSetCpuRoutine(cublasXtHandle_t, cublasXtBlasOp_t, cublasXtOpType_t, void *);
cublasStatus_t cublasXtSetPinningMemMode(cublasXtHandle_t, cublasXtPinnedMemMode_t);
cublasStatus_t cublasXtSgemm(cublasXtHandle_t, cublasOperation_t, cublasOperation_t, size_t, size_t,
    size_t, const float *, const float *, size_t, const float *, size_t, const float *, float *,
    size_t);
cublasStatus_t cublasXtZgemm(cublasXtHandle_t, cublasOperation_t, cublasOperation_t, size_t, size_t,
    size_t, const cuDoubleComplex *, const cuDoubleComplex *, size_t, const cuDoubleComplex *,
    size_t, const cuDoubleComplex *, cuDoubleComplex *, size_t);
CUDAVET_END_C
