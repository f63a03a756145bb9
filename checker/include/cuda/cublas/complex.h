// cuBLAS: computation on complex numbers.
#pragma once

#include "types.h"

CUDAVET_BEGIN_C
cublasStatus_t cublasCaxpy_v2(cublasHandle_t, int, const cuComplex *, const cuComplex *, int,
    cuComplex *, int);
cublasStatus_t cublasCcopy_v2(cublasHandle_t, int, const cuComplex *, int, cuComplex *, int);
cublasStatus_t cublasCdgmm(cublasHandle_t, cublasSideMode_t, int, int, const cuComplex *, int,
    const cuComplex *, int, cuComplex *, int);
cublasStatus_t cublasCdotc_v2(cublasHandle_t, int, const cuComplex *, int, const cuComplex *, int,
    cuComplex *);
cublasStatus_t cublasCdotu_v2(cublasHandle_t, int, const cuComplex *, int, const cuComplex *, int,
    cuComplex *);
cublasStatus_t cublasCgbmv_v2(cublasHandle_t, cublasOperation_t, int, int, int, int,
    const cuComplex *, const cuComplex *, int, const cuComplex *, int, const cuComplex *,
    cuComplex *, int);
cublasStatus_t cublasCgeam(cublasHandle_t, cublasOperation_t, cublasOperation_t, int, int,
    const cuComplex *, const cuComplex *, int, const cuComplex *, const cuComplex *, int,
    cuComplex *, int);
cublasStatus_t cublasCgelsBatched(cublasHandle_t, cublasOperation_t, int, int, int,
    cuComplex *const[], int, cuComplex *const[], int, int *, int *, int);
cublasStatus_t cublasCgemm3m(cublasHandle_t, cublasOperation_t, cublasOperation_t, int, int, int,
    const cuComplex *, const cuComplex *, int, const cuComplex *, int, const cuComplex *,
    cuComplex *, int);
cublasStatus_t cublasCgemm3mBatched(cublasHandle_t, cublasOperation_t, cublasOperation_t, int, int,
    int, const cuComplex *, const cuComplex *const[], int, const cuComplex *const[], int,
    const cuComplex *, cuComplex *const[], int, int);
cublasStatus_t cublasCgemm3mEx(cublasHandle_t, cublasOperation_t, cublasOperation_t, int, int, int,
    const cuComplex *, const void *, cudaDataType, int, const void *, cudaDataType, int,
    const cuComplex *, void *, cudaDataType, int);
cublasStatus_t cublasCgemm3mStridedBatched(cublasHandle_t, cublasOperation_t, cublasOperation_t,
    int, int, int, const cuComplex *, const cuComplex *, int, long long, const cuComplex *, int,
    long long, const cuComplex *, cuComplex *, int, long long, int);
cublasStatus_t cublasCgemmBatched(cublasHandle_t, cublasOperation_t, cublasOperation_t, int, int,
    int, const cuComplex *, const cuComplex *const[], int, const cuComplex *const[], int,
    const cuComplex *, cuComplex *const[], int, int);
cublasStatus_t cublasCgemmEx(cublasHandle_t, cublasOperation_t, cublasOperation_t, int, int, int,
    const cuComplex *, const void *, cudaDataType, int, const void *, cudaDataType, int,
    const cuComplex *, void *, cudaDataType, int);
cublasStatus_t cublasCgemmStridedBatched(cublasHandle_t, cublasOperation_t, cublasOperation_t, int,
    int, int, const cuComplex *, const cuComplex *, int, long long, const cuComplex *, int,
    long long, const cuComplex *, cuComplex *, int, long long, int);
cublasStatus_t cublasCgemm_v2(cublasHandle_t, cublasOperation_t, cublasOperation_t, int, int, int,
    const cuComplex *, const cuComplex *, int, const cuComplex *, int, const cuComplex *,
    cuComplex *, int);
cublasStatus_t cublasCgemvBatched(cublasHandle_t, cublasOperation_t, int, int, const cuComplex *,
    const cuComplex *const[], int, const cuComplex *const[], int, const cuComplex *,
    cuComplex *const[], int, int);
cublasStatus_t cublasCgemvStridedBatched(cublasHandle_t, cublasOperation_t, int, int,
    const cuComplex *, const cuComplex *, int, long long, const cuComplex *, int, long long,
    const cuComplex *, cuComplex *, int, long long, int);
cublasStatus_t cublasCgemv_v2(cublasHandle_t, cublasOperation_t, int, int, const cuComplex *,
    const cuComplex *, int, const cuComplex *, int, const cuComplex *, cuComplex *, int);
cublasStatus_t cublasCgeqrfBatched(cublasHandle_t, int, int, cuComplex *const[], int,
    cuComplex *const[], int *, int);
cublasStatus_t cublasCgerc_v2(cublasHandle_t, int, int, const cuComplex *, const cuComplex *, int,
    const cuComplex *, int, cuComplex *, int);
cublasStatus_t cublasCgeru_v2(cublasHandle_t, int, int, const cuComplex *, const cuComplex *, int,
    const cuComplex *, int, cuComplex *, int);
cublasStatus_t cublasCgetrfBatched(cublasHandle_t, int, cuComplex *const[], int, int *, int *, int);
cublasStatus_t cublasCgetriBatched(cublasHandle_t, int, const cuComplex *const[], int, const int *,
    cuComplex *const[], int, int *, int);
cublasStatus_t cublasCgetrsBatched(cublasHandle_t, cublasOperation_t, int, int,
    const cuComplex *const[], int, const int *, cuComplex *const[], int, int *, int);
cublasStatus_t cublasChbmv_v2(cublasHandle_t, cublasFillMode_t, int, int, const cuComplex *,
    const cuComplex *, int, const cuComplex *, int, const cuComplex *, cuComplex *, int);
cublasStatus_t cublasChemm_v2(cublasHandle_t, cublasSideMode_t, cublasFillMode_t, int, int,
    const cuComplex *, const cuComplex *, int, const cuComplex *, int, const cuComplex *,
    cuComplex *, int);
cublasStatus_t cublasChemv_v2(cublasHandle_t, cublasFillMode_t, int, const cuComplex *,
    const cuComplex *, int, const cuComplex *, int, const cuComplex *, cuComplex *, int);
cublasStatus_t cublasCher2_v2(cublasHandle_t, cublasFillMode_t, int, const cuComplex *,
    const cuComplex *, int, const cuComplex *, int, cuComplex *, int);
cublasStatus_t cublasCher2k_v2(cublasHandle_t, cublasFillMode_t, cublasOperation_t, int, int,
    const cuComplex *, const cuComplex *, int, const cuComplex *, int, const float *, cuComplex *,
    int);
cublasStatus_t cublasCher_v2(cublasHandle_t, cublasFillMode_t, int, const float *,
    const cuComplex *, int, cuComplex *, int);
cublasStatus_t cublasCherk_v2(cublasHandle_t, cublasFillMode_t, cublasOperation_t, int, int,
    const float *, const cuComplex *, int, const float *, cuComplex *, int);
cublasStatus_t cublasCherkx(cublasHandle_t, cublasFillMode_t, cublasOperation_t, int, int,
    const cuComplex *, const cuComplex *, int, const cuComplex *, int, const float *, cuComplex *,
    int);
cublasStatus_t cublasChpmv_v2(cublasHandle_t, cublasFillMode_t, int, const cuComplex *,
    const cuComplex *, const cuComplex *, int, const cuComplex *, cuComplex *, int);
cublasStatus_t cublasChpr2_v2(cublasHandle_t, cublasFillMode_t, int, const cuComplex *,
    const cuComplex *, int, const cuComplex *, int, cuComplex *);
cublasStatus_t cublasChpr_v2(cublasHandle_t, cublasFillMode_t, int, const float *,
    const cuComplex *, int, cuComplex *);
cublasStatus_t cublasCmatinvBatched(cublasHandle_t, int, const cuComplex *const[], int,
    cuComplex *const[], int, int *, int);
cublasStatus_t cublasCrot_v2(cublasHandle_t, int, cuComplex *, int, cuComplex *, int, const float *,
    const cuComplex *);
cublasStatus_t cublasCrotg_v2(cublasHandle_t, cuComplex *, cuComplex *, float *, cuComplex *);
cublasStatus_t cublasCscal_v2(cublasHandle_t, int, const cuComplex *, cuComplex *, int);
cublasStatus_t cublasCsrot_v2(cublasHandle_t, int, cuComplex *, int, cuComplex *, int,
    const float *, const float *);
cublasStatus_t cublasCsscal_v2(cublasHandle_t, int, const float *, cuComplex *, int);
cublasStatus_t cublasCswap_v2(cublasHandle_t, int, cuComplex *, int, cuComplex *, int);
cublasStatus_t cublasCsymm_v2(cublasHandle_t, cublasSideMode_t, cublasFillMode_t, int, int,
    const cuComplex *, const cuComplex *, int, const cuComplex *, int, const cuComplex *,
    cuComplex *, int);
cublasStatus_t cublasCsymv_v2(cublasHandle_t, cublasFillMode_t, int, const cuComplex *,
    const cuComplex *, int, const cuComplex *, int, const cuComplex *, cuComplex *, int);
cublasStatus_t cublasCsyr2_v2(cublasHandle_t, cublasFillMode_t, int, const cuComplex *,
    const cuComplex *, int, const cuComplex *, int, cuComplex *, int);
cublasStatus_t cublasCsyr2k_v2(cublasHandle_t, cublasFillMode_t, cublasOperation_t, int, int,
    const cuComplex *, const cuComplex *, int, const cuComplex *, int, const cuComplex *,
    cuComplex *, int);
cublasStatus_t cublasCsyr_v2(cublasHandle_t, cublasFillMode_t, int, const cuComplex *,
    const cuComplex *, int, cuComplex *, int);
cublasStatus_t cublasCsyrk3mEx(cublasHandle_t, cublasFillMode_t, cublasOperation_t, int, int,
    const cuComplex *, const void *, cudaDataType, int, const cuComplex *, void *, cudaDataType,
    int);
cublasStatus_t cublasCsyrkEx(cublasHandle_t, cublasFillMode_t, cublasOperation_t, int, int,
    const cuComplex *, const void *, cudaDataType, int, const cuComplex *, void *, cudaDataType,
    int);
cublasStatus_t cublasCsyrk_v2(cublasHandle_t, cublasFillMode_t, cublasOperation_t, int, int,
    const cuComplex *, const cuComplex *, int, const cuComplex *, cuComplex *, int);
cublasStatus_t cublasCsyrkx(cublasHandle_t, cublasFillMode_t, cublasOperation_t, int, int,
    const cuComplex *, const cuComplex *, int, const cuComplex *, int, const cuComplex *,
    cuComplex *, int);
cublasStatus_t cublasCtbmv_v2(cublasHandle_t, cublasFillMode_t, cublasOperation_t, cublasDiagType_t,
    int, int, const cuComplex *, int, cuComplex *, int);
cublasStatus_t cublasCtbsv_v2(cublasHandle_t, cublasFillMode_t, cublasOperation_t, cublasDiagType_t,
    int, int, const cuComplex *, int, cuComplex *, int);
cublasStatus_t cublasCtpmv_v2(cublasHandle_t, cublasFillMode_t, cublasOperation_t, cublasDiagType_t,
    int, const cuComplex *, cuComplex *, int);
cublasStatus_t cublasCtpsv_v2(cublasHandle_t, cublasFillMode_t, cublasOperation_t, cublasDiagType_t,
    int, const cuComplex *, cuComplex *, int);
cublasStatus_t cublasCtpttr(cublasHandle_t, cublasFillMode_t, int, const cuComplex *, cuComplex *,
    int);
cublasStatus_t cublasCtrmm_v2(cublasHandle_t, cublasSideMode_t, cublasFillMode_t, cublasOperation_t,
    cublasDiagType_t, int, int, const cuComplex *, const cuComplex *, int, const cuComplex *, int,
    cuComplex *, int);
cublasStatus_t cublasCtrmv_v2(cublasHandle_t, cublasFillMode_t, cublasOperation_t, cublasDiagType_t,
    int, const cuComplex *, int, cuComplex *, int);
cublasStatus_t cublasCtrsmBatched(cublasHandle_t, cublasSideMode_t, cublasFillMode_t,
    cublasOperation_t, cublasDiagType_t, int, int, const cuComplex *, const cuComplex *const[], int,
    cuComplex *const[], int, int);
cublasStatus_t cublasCtrsm_v2(cublasHandle_t, cublasSideMode_t, cublasFillMode_t, cublasOperation_t,
    cublasDiagType_t, int, int, const cuComplex *, const cuComplex *, int, cuComplex *, int);
cublasStatus_t cublasCtrsv_v2(cublasHandle_t, cublasFillMode_t, cublasOperation_t, cublasDiagType_t,
    int, const cuComplex *, int, cuComplex *, int);
cublasStatus_t cublasCtrttp(cublasHandle_t, cublasFillMode_t, int, const cuComplex *, int,
    cuComplex *);
cublasStatus_t cublasDzasum_v2(cublasHandle_t, int, const cuDoubleComplex *, int, double *);
cublasStatus_t cublasDznrm2_v2(cublasHandle_t, int, const cuDoubleComplex *, int, double *);
cublasStatus_t cublasIcamax_v2(cublasHandle_t, int, const cuComplex *, int, int *);
cublasStatus_t cublasIcamin_v2(cublasHandle_t, int, const cuComplex *, int, int *);
cublasStatus_t cublasIzamax_v2(cublasHandle_t, int, const cuDoubleComplex *, int, int *);
cublasStatus_t cublasIzamin_v2(cublasHandle_t, int, const cuDoubleComplex *, int, int *);
cublasStatus_t cublasScasum_v2(cublasHandle_t, int, const cuComplex *, int, float *);
cublasStatus_t cublasScnrm2_v2(cublasHandle_t, int, const cuComplex *, int, float *);
cublasStatus_t cublasZaxpy_v2(cublasHandle_t, int, const cuDoubleComplex *, const cuDoubleComplex *,
    int, cuDoubleComplex *, int);
cublasStatus_t cublasZcopy_v2(cublasHandle_t, int, const cuDoubleComplex *, int, cuDoubleComplex *,
    int);
cublasStatus_t cublasZdgmm(cublasHandle_t, cublasSideMode_t, int, int, const cuDoubleComplex *, int,
    const cuDoubleComplex *, int, cuDoubleComplex *, int);
cublasStatus_t cublasZdotc_v2(cublasHandle_t, int, const cuDoubleComplex *, int,
    const cuDoubleComplex *, int, cuDoubleComplex *);
cublasStatus_t cublasZdotu_v2(cublasHandle_t, int, const cuDoubleComplex *, int,
    const cuDoubleComplex *, int, cuDoubleComplex *);
cublasStatus_t cublasZdrot_v2(cublasHandle_t, int, cuDoubleComplex *, int, cuDoubleComplex *, int,
    const double *, const double *);
cublasStatus_t cublasZdscal_v2(cublasHandle_t, int, const double *, cuDoubleComplex *, int);
cublasStatus_t cublasZgbmv_v2(cublasHandle_t, cublasOperation_t, int, int, int, int,
    const cuDoubleComplex *, const cuDoubleComplex *, int, const cuDoubleComplex *, int,
    const cuDoubleComplex *, cuDoubleComplex *, int);
cublasStatus_t cublasZgeam(cublasHandle_t, cublasOperation_t, cublasOperation_t, int, int,
    const cuDoubleComplex *, const cuDoubleComplex *, int, const cuDoubleComplex *,
    const cuDoubleComplex *, int, cuDoubleComplex *, int);
cublasStatus_t cublasZgelsBatched(cublasHandle_t, cublasOperation_t, int, int, int,
    cuDoubleComplex *const[], int, cuDoubleComplex *const[], int, int *, int *, int);
cublasStatus_t cublasZgemm3m(cublasHandle_t, cublasOperation_t, cublasOperation_t, int, int, int,
    const cuDoubleComplex *, const cuDoubleComplex *, int, const cuDoubleComplex *, int,
    const cuDoubleComplex *, cuDoubleComplex *, int);
cublasStatus_t cublasZgemmBatched(cublasHandle_t, cublasOperation_t, cublasOperation_t, int, int,
    int, const cuDoubleComplex *, const cuDoubleComplex *const[], int,
    const cuDoubleComplex *const[], int, const cuDoubleComplex *, cuDoubleComplex *const[], int,
    int);
cublasStatus_t cublasZgemmStridedBatched(cublasHandle_t, cublasOperation_t, cublasOperation_t, int,
    int, int, const cuDoubleComplex *, const cuDoubleComplex *, int, long long,
    const cuDoubleComplex *, int, long long, const cuDoubleComplex *, cuDoubleComplex *, int,
    long long, int);
cublasStatus_t cublasZgemm_v2(cublasHandle_t, cublasOperation_t, cublasOperation_t, int, int, int,
    const cuDoubleComplex *, const cuDoubleComplex *, int, const cuDoubleComplex *, int,
    const cuDoubleComplex *, cuDoubleComplex *, int);
cublasStatus_t cublasZgemvBatched(cublasHandle_t, cublasOperation_t, int, int,
    const cuDoubleComplex *, const cuDoubleComplex *const[], int, const cuDoubleComplex *const[],
    int, const cuDoubleComplex *, cuDoubleComplex *const[], int, int);
cublasStatus_t cublasZgemvStridedBatched(cublasHandle_t, cublasOperation_t, int, int,
    const cuDoubleComplex *, const cuDoubleComplex *, int, long long, const cuDoubleComplex *, int,
    long long, const cuDoubleComplex *, cuDoubleComplex *, int, long long, int);
cublasStatus_t cublasZgemv_v2(cublasHandle_t, cublasOperation_t, int, int, const cuDoubleComplex *,
    const cuDoubleComplex *, int, const cuDoubleComplex *, int, const cuDoubleComplex *,
    cuDoubleComplex *, int);
cublasStatus_t cublasZgeqrfBatched(cublasHandle_t, int, int, cuDoubleComplex *const[], int,
    cuDoubleComplex *const[], int *, int);
cublasStatus_t cublasZgerc_v2(cublasHandle_t, int, int, const cuDoubleComplex *,
    const cuDoubleComplex *, int, const cuDoubleComplex *, int, cuDoubleComplex *, int);
cublasStatus_t cublasZgeru_v2(cublasHandle_t, int, int, const cuDoubleComplex *,
    const cuDoubleComplex *, int, const cuDoubleComplex *, int, cuDoubleComplex *, int);
cublasStatus_t cublasZgetrfBatched(cublasHandle_t, int, cuDoubleComplex *const[], int, int *, int *,
    int);
cublasStatus_t cublasZgetriBatched(cublasHandle_t, int, const cuDoubleComplex *const[], int,
    const int *, cuDoubleComplex *const[], int, int *, int);
cublasStatus_t cublasZgetrsBatched(cublasHandle_t, cublasOperation_t, int, int,
    const cuDoubleComplex *const[], int, const int *, cuDoubleComplex *const[], int, int *, int);
cublasStatus_t cublasZhbmv_v2(cublasHandle_t, cublasFillMode_t, int, int, const cuDoubleComplex *,
    const cuDoubleComplex *, int, const cuDoubleComplex *, int, const cuDoubleComplex *,
    cuDoubleComplex *, int);
cublasStatus_t cublasZhemm_v2(cublasHandle_t, cublasSideMode_t, cublasFillMode_t, int, int,
    const cuDoubleComplex *, const cuDoubleComplex *, int, const cuDoubleComplex *, int,
    const cuDoubleComplex *, cuDoubleComplex *, int);
cublasStatus_t cublasZhemv_v2(cublasHandle_t, cublasFillMode_t, int, const cuDoubleComplex *,
    const cuDoubleComplex *, int, const cuDoubleComplex *, int, const cuDoubleComplex *,
    cuDoubleComplex *, int);
cublasStatus_t cublasZher2_v2(cublasHandle_t, cublasFillMode_t, int, const cuDoubleComplex *,
    const cuDoubleComplex *, int, const cuDoubleComplex *, int, cuDoubleComplex *, int);
cublasStatus_t cublasZher2k_v2(cublasHandle_t, cublasFillMode_t, cublasOperation_t, int, int,
    const cuDoubleComplex *, const cuDoubleComplex *, int, const cuDoubleComplex *, int,
    const double *, cuDoubleComplex *, int);
cublasStatus_t cublasZher_v2(cublasHandle_t, cublasFillMode_t, int, const double *,
    const cuDoubleComplex *, int, cuDoubleComplex *, int);
cublasStatus_t cublasZherk_v2(cublasHandle_t, cublasFillMode_t, cublasOperation_t, int, int,
    const double *, const cuDoubleComplex *, int, const double *, cuDoubleComplex *, int);
cublasStatus_t cublasZherkx(cublasHandle_t, cublasFillMode_t, cublasOperation_t, int, int,
    const cuDoubleComplex *, const cuDoubleComplex *, int, const cuDoubleComplex *, int,
    const double *, cuDoubleComplex *, int);
cublasStatus_t cublasZhpmv_v2(cublasHandle_t, cublasFillMode_t, int, const cuDoubleComplex *,
    const cuDoubleComplex *, const cuDoubleComplex *, int, const cuDoubleComplex *,
    cuDoubleComplex *, int);
cublasStatus_t cublasZhpr2_v2(cublasHandle_t, cublasFillMode_t, int, const cuDoubleComplex *,
    const cuDoubleComplex *, int, const cuDoubleComplex *, int, cuDoubleComplex *);
cublasStatus_t cublasZhpr_v2(cublasHandle_t, cublasFillMode_t, int, const double *,
    const cuDoubleComplex *, int, cuDoubleComplex *);
cublasStatus_t cublasZmatinvBatched(cublasHandle_t, int, const cuDoubleComplex *const[], int,
    cuDoubleComplex *const[], int, int *, int);
cublasStatus_t cublasZrot_v2(cublasHandle_t, int, cuDoubleComplex *, int, cuDoubleComplex *, int,
    const double *, const cuDoubleComplex *);
cublasStatus_t cublasZrotg_v2(cublasHandle_t, cuDoubleComplex *, cuDoubleComplex *, double *,
    cuDoubleComplex *);
cublasStatus_t cublasZscal_v2(cublasHandle_t, int, const cuDoubleComplex *, cuDoubleComplex *, int);
cublasStatus_t cublasZswap_v2(cublasHandle_t, int, cuDoubleComplex *, int, cuDoubleComplex *, int);
cublasStatus_t cublasZsymm_v2(cublasHandle_t, cublasSideMode_t, cublasFillMode_t, int, int,
    const cuDoubleComplex *, const cuDoubleComplex *, int, const cuDoubleComplex *, int,
    const cuDoubleComplex *, cuDoubleComplex *, int);
cublasStatus_t cublasZsymv_v2(cublasHandle_t, cublasFillMode_t, int, const cuDoubleComplex *,
    const cuDoubleComplex *, int, const cuDoubleComplex *, int, const cuDoubleComplex *,
    cuDoubleComplex *, int);
cublasStatus_t cublasZsyr2_v2(cublasHandle_t, cublasFillMode_t, int, const cuDoubleComplex *,
    const cuDoubleComplex *, int, const cuDoubleComplex *, int, cuDoubleComplex *, int);
cublasStatus_t cublasZsyr2k_v2(cublasHandle_t, cublasFillMode_t, cublasOperation_t, int, int,
    const cuDoubleComplex *, const cuDoubleComplex *, int, const cuDoubleComplex *, int,
    const cuDoubleComplex *, cuDoubleComplex *, int);
cublasStatus_t cublasZsyr_v2(cublasHandle_t, cublasFillMode_t, int, const cuDoubleComplex *,
    const cuDoubleComplex *, int, cuDoubleComplex *, int);
cublasStatus_t cublasZsyrk_v2(cublasHandle_t, cublasFillMode_t, cublasOperation_t, int, int,
    const cuDoubleComplex *, const cuDoubleComplex *, int, const cuDoubleComplex *,
    cuDoubleComplex *, int);
cublasStatus_t cublasZsyrkx(cublasHandle_t, cublasFillMode_t, cublasOperation_t, int, int,
    const cuDoubleComplex *, const cuDoubleComplex *, int, const cuDoubleComplex *, int,
    const cuDoubleComplex *, cuDoubleComplex *, int);
cublasStatus_t cublasZtbmv_v2(cublasHandle_t, cublasFillMode_t, cublasOperation_t, cublasDiagType_t,
    int, int, const cuDoubleComplex *, int, cuDoubleComplex *, int);
cublasStatus_t cublasZtbsv_v2(cublasHandle_t, cublasFillMode_t, cublasOperation_t, cublasDiagType_t,
    int, int, const cuDoubleComplex *, int, cuDoubleComplex *, int);
cublasStatus_t cublasZtpmv_v2(cublasHandle_t, cublasFillMode_t, cublasOperation_t, cublasDiagType_t,
    int, const cuDoubleComplex *, cuDoubleComplex *, int);
cublasStatus_t cublasZtpsv_v2(cublasHandle_t, cublasFillMode_t, cublasOperation_t, cublasDiagType_t,
    int, const cuDoubleComplex *, cuDoubleComplex *, int);
cublasStatus_t cublasZtpttr(cublasHandle_t, cublasFillMode_t, int, const cuDoubleComplex *,
    cuDoubleComplex *, int);
cublasStatus_t cublasZtrmm_v2(cublasHandle_t, cublasSideMode_t, cublasFillMode_t, cublasOperation_t,
    cublasDiagType_t, int, int, const cuDoubleComplex *, const cuDoubleComplex *, int,
    const cuDoubleComplex *, int, cuDoubleComplex *, int);
cublasStatus_t cublasZtrmv_v2(cublasHandle_t, cublasFillMode_t, cublasOperation_t, cublasDiagType_t,
    int, const cuDoubleComplex *, int, cuDoubleComplex *, int);
cublasStatus_t cublasZtrsmBatched(cublasHandle_t, cublasSideMode_t, cublasFillMode_t,
    cublasOperation_t, cublasDiagType_t, int, int, const cuDoubleComplex *,
    const cuDoubleComplex *const[], int, cuDoubleComplex *const[], int, int);
cublasStatus_t cublasZtrsm_v2(cublasHandle_t, cublasSideMode_t, cublasFillMode_t, cublasOperation_t,
    cublasDiagType_t, int, int, const cuDoubleComplex *, const cuDoubleComplex *, int,
    cuDoubleComplex *, int);
cublasStatus_t cublasZtrsv_v2(cublasHandle_t, cublasFillMode_t, cublasOperation_t, cublasDiagType_t,
    int, const cuDoubleComplex *, int, cuDoubleComplex *, int);
cublasStatus_t cublasZtrttp(cublasHandle_t, cublasFillMode_t, int, const cuDoubleComplex *, int,
    cuDoubleComplex *);
CUDAVET_END_C
