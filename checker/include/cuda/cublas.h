// The first cuBLAS API, which has no handles.
#ifndef CUBLAS_H_
#define CUBLAS_H_

#include "cublas_api.h"
#include "cuda_runtime.h"

#define cublasStatus cublasStatus_t

CUDAVET_BEGIN_C
cublasStatus_t cublasAlloc(int, int, void **);
void cublasCaxpy(int, cuComplex, const cuComplex *, int, cuComplex *, int);
void cublasCcopy(int, const cuComplex *, int, cuComplex *, int);
cuComplex cublasCdotc(int, const cuComplex *, int, const cuComplex *, int);
cuComplex cublasCdotu(int, const cuComplex *, int, const cuComplex *, int);
void cublasCgbmv(char, int, int, int, int, cuComplex, const cuComplex *, int, const cuComplex *,
    int, cuComplex, cuComplex *, int);
void cublasCgemm(char, char, int, int, int, cuComplex, const cuComplex *, int, const cuComplex *,
    int, cuComplex, cuComplex *, int);
void cublasCgemv(char, int, int, cuComplex, const cuComplex *, int, const cuComplex *, int,
    cuComplex, cuComplex *, int);
void cublasCgerc(int, int, cuComplex, const cuComplex *, int, const cuComplex *, int, cuComplex *,
    int);
void cublasCgeru(int, int, cuComplex, const cuComplex *, int, const cuComplex *, int, cuComplex *,
    int);
void cublasChbmv(char, int, int, cuComplex, const cuComplex *, int, const cuComplex *, int,
    cuComplex, cuComplex *, int);
void cublasChemm(char, char, int, int, cuComplex, const cuComplex *, int, const cuComplex *, int,
    cuComplex, cuComplex *, int);
void cublasChemv(char, int, cuComplex, const cuComplex *, int, const cuComplex *, int, cuComplex,
    cuComplex *, int);
void cublasCher(char, int, float, const cuComplex *, int, cuComplex *, int);
void cublasCher2(char, int, cuComplex, const cuComplex *, int, const cuComplex *, int, cuComplex *,
    int);
void cublasCher2k(char, char, int, int, cuComplex, const cuComplex *, int, const cuComplex *, int,
    float, cuComplex *, int);
void cublasCherk(char, char, int, int, float, const cuComplex *, int, float, cuComplex *, int);
void cublasChpmv(char, int, cuComplex, const cuComplex *, const cuComplex *, int, cuComplex,
    cuComplex *, int);
void cublasChpr(char, int, float, const cuComplex *, int, cuComplex *);
void cublasChpr2(char, int, cuComplex, const cuComplex *, int, const cuComplex *, int, cuComplex *);
void cublasCrot(int, cuComplex *, int, cuComplex *, int, float, cuComplex);
void cublasCrotg(cuComplex *, cuComplex, float *, cuComplex *);
void cublasCscal(int, cuComplex, cuComplex *, int);
void cublasCsrot(int, cuComplex *, int, cuComplex *, int, float, float);
void cublasCsscal(int, float, cuComplex *, int);
void cublasCswap(int, cuComplex *, int, cuComplex *, int);
void cublasCsymm(char, char, int, int, cuComplex, const cuComplex *, int, const cuComplex *, int,
    cuComplex, cuComplex *, int);
void cublasCsyr2k(char, char, int, int, cuComplex, const cuComplex *, int, const cuComplex *, int,
    cuComplex, cuComplex *, int);
void cublasCsyrk(char, char, int, int, cuComplex, const cuComplex *, int, cuComplex, cuComplex *,
    int);
void cublasCtbmv(char, char, char, int, int, const cuComplex *, int, cuComplex *, int);
void cublasCtbsv(char, char, char, int, int, const cuComplex *, int, cuComplex *, int);
void cublasCtpmv(char, char, char, int, const cuComplex *, cuComplex *, int);
void cublasCtpsv(char, char, char, int, const cuComplex *, cuComplex *, int);
void cublasCtrmm(char, char, char, char, int, int, cuComplex, const cuComplex *, int, cuComplex *,
    int);
void cublasCtrmv(char, char, char, int, const cuComplex *, int, cuComplex *, int);
void cublasCtrsm(char, char, char, char, int, int, cuComplex, const cuComplex *, int, cuComplex *,
    int);
void cublasCtrsv(char, char, char, int, const cuComplex *, int, cuComplex *, int);
double cublasDasum(int, const double *, int);
void cublasDaxpy(int, double, const double *, int, double *, int);
void cublasDcopy(int, const double *, int, double *, int);
double cublasDdot(int, const double *, int, const double *, int);
void cublasDgbmv(char, int, int, int, int, double, const double *, int, const double *, int, double,
    double *, int);
void cublasDgemm(char, char, int, int, int, double, const double *, int, const double *, int,
    double, double *, int);
void cublasDgemv(char, int, int, double, const double *, int, const double *, int, double, double *,
    int);
void cublasDger(int, int, double, const double *, int, const double *, int, double *, int);
double cublasDnrm2(int, const double *, int);
void cublasDrot(int, double *, int, double *, int, double, double);
void cublasDrotg(double *, double *, double *, double *);
void cublasDrotm(int, double *, int, double *, int, const double *);
void cublasDrotmg(double *, double *, double *, const double *, double *);
void cublasDsbmv(char, int, int, double, const double *, int, const double *, int, double, double *,
    int);
void cublasDscal(int, double, double *, int);
void cublasDspmv(char, int, double, const double *, const double *, int, double, double *, int);
void cublasDspr(char, int, double, const double *, int, double *);
void cublasDspr2(char, int, double, const double *, int, const double *, int, double *);
void cublasDswap(int, double *, int, double *, int);
void cublasDsymm(char, char, int, int, double, const double *, int, const double *, int, double,
    double *, int);
void cublasDsymv(char, int, double, const double *, int, const double *, int, double, double *,
    int);
void cublasDsyr(char, int, double, const double *, int, double *, int);
void cublasDsyr2(char, int, double, const double *, int, const double *, int, double *, int);
void cublasDsyr2k(char, char, int, int, double, const double *, int, const double *, int, double,
    double *, int);
void cublasDsyrk(char, char, int, int, double, const double *, int, double, double *, int);
void cublasDtbmv(char, char, char, int, int, const double *, int, double *, int);
void cublasDtbsv(char, char, char, int, int, const double *, int, double *, int);
void cublasDtpmv(char, char, char, int, const double *, double *, int);
void cublasDtpsv(char, char, char, int, const double *, double *, int);
void cublasDtrmm(char, char, char, char, int, int, double, const double *, int, double *, int);
void cublasDtrmv(char, char, char, int, const double *, int, double *, int);
void cublasDtrsm(char, char, char, char, int, int, double, const double *, int, double *, int);
void cublasDtrsv(char, char, char, int, const double *, int, double *, int);
double cublasDzasum(int, const cuDoubleComplex *, int);
double cublasDznrm2(int, const cuDoubleComplex *, int);
cublasStatus_t cublasFree(void *);
cublasStatus_t cublasGetError(void);
cublasStatus_t cublasGetVersion(int *);
int cublasIcamax(int, const cuComplex *, int);
int cublasIcamin(int, const cuComplex *, int);
int cublasIdamax(int, const double *, int);
int cublasIdamin(int, const double *, int);
cublasStatus_t cublasInit(void);
int cublasIsamax(int, const float *, int);
int cublasIsamin(int, const float *, int);
int cublasIzamax(int, const cuDoubleComplex *, int);
int cublasIzamin(int, const cuDoubleComplex *, int);
float cublasSasum(int, const float *, int);
void cublasSaxpy(int, float, const float *, int, float *, int);
float cublasScasum(int, const cuComplex *, int);
float cublasScnrm2(int, const cuComplex *, int);
void cublasScopy(int, const float *, int, float *, int);
float cublasSdot(int, const float *, int, const float *, int);
cublasStatus_t cublasSetKernelStream(cudaStream_t);
void cublasSgbmv(char, int, int, int, int, float, const float *, int, const float *, int, float,
    float *, int);
void cublasSgemm(char, char, int, int, int, float, const float *, int, const float *, int, float,
    float *, int);
void cublasSgemv(char, int, int, float, const float *, int, const float *, int, float, float *,
    int);
void cublasSger(int, int, float, const float *, int, const float *, int, float *, int);
cublasStatus_t cublasShutdown(void);
float cublasSnrm2(int, const float *, int);
void cublasSrot(int, float *, int, float *, int, float, float);
void cublasSrotg(float *, float *, float *, float *);
void cublasSrotm(int, float *, int, float *, int, const float *);
void cublasSrotmg(float *, float *, float *, const float *, float *);
void cublasSsbmv(char, int, int, float, const float *, int, const float *, int, float, float *,
    int);
void cublasSscal(int, float, float *, int);
void cublasSspmv(char, int, float, const float *, const float *, int, float, float *, int);
void cublasSspr(char, int, float, const float *, int, float *);
void cublasSspr2(char, int, float, const float *, int, const float *, int, float *);
void cublasSswap(int, float *, int, float *, int);
void cublasSsymm(char, char, int, int, float, const float *, int, const float *, int, float,
    float *, int);
void cublasSsymv(char, int, float, const float *, int, const float *, int, float, float *, int);
void cublasSsyr(char, int, float, const float *, int, float *, int);
void cublasSsyr2(char, int, float, const float *, int, const float *, int, float *, int);
void cublasSsyr2k(char, char, int, int, float, const float *, int, const float *, int, float,
    float *, int);
void cublasSsyrk(char, char, int, int, float, const float *, int, float, float *, int);
void cublasStbmv(char, char, char, int, int, const float *, int, float *, int);
void cublasStbsv(char, char, char, int, int, const float *, int, float *, int);
void cublasStpmv(char, char, char, int, const float *, float *, int);
void cublasStpsv(char, char, char, int, const float *, float *, int);
void cublasStrmm(char, char, char, char, int, int, float, const float *, int, float *, int);
void cublasStrmv(char, char, char, int, const float *, int, float *, int);
void cublasStrsm(char, char, char, char, int, int, float, const float *, int, float *, int);
void cublasStrsv(char, char, char, int, const float *, int, float *, int);
void cublasZaxpy(int, cuDoubleComplex, const cuDoubleComplex *, int, cuDoubleComplex *, int);
void cublasZcopy(int, const cuDoubleComplex *, int, cuDoubleComplex *, int);
cuDoubleComplex cublasZdotc(int, const cuDoubleComplex *, int, const cuDoubleComplex *, int);
cuDoubleComplex cublasZdotu(int, const cuDoubleComplex *, int, const cuDoubleComplex *, int);
void cublasZdrot(int, cuDoubleComplex *, int, cuDoubleComplex *, int, double, double);
void cublasZdscal(int, double, cuDoubleComplex *, int);
void cublasZgbmv(char, int, int, int, int, cuDoubleComplex, const cuDoubleComplex *, int,
    const cuDoubleComplex *, int, cuDoubleComplex, cuDoubleComplex *, int);
void cublasZgemm(char, char, int, int, int, cuDoubleComplex, const cuDoubleComplex *, int,
    const cuDoubleComplex *, int, cuDoubleComplex, cuDoubleComplex *, int);
void cublasZgemv(char, int, int, cuDoubleComplex, const cuDoubleComplex *, int,
    const cuDoubleComplex *, int, cuDoubleComplex, cuDoubleComplex *, int);
void cublasZgerc(int, int, cuDoubleComplex, const cuDoubleComplex *, int, const cuDoubleComplex *,
    int, cuDoubleComplex *, int);
void cublasZgeru(int, int, cuDoubleComplex, const cuDoubleComplex *, int, const cuDoubleComplex *,
    int, cuDoubleComplex *, int);
void cublasZhbmv(char, int, int, cuDoubleComplex, const cuDoubleComplex *, int,
    const cuDoubleComplex *, int, cuDoubleComplex, cuDoubleComplex *, int);
void cublasZhemm(char, char, int, int, cuDoubleComplex, const cuDoubleComplex *, int,
    const cuDoubleComplex *, int, cuDoubleComplex, cuDoubleComplex *, int);
void cublasZhemv(char, int, cuDoubleComplex, const cuDoubleComplex *, int, const cuDoubleComplex *,
    int, cuDoubleComplex, cuDoubleComplex *, int);
void cublasZher(char, int, double, const cuDoubleComplex *, int, cuDoubleComplex *, int);
void cublasZher2(char, int, cuDoubleComplex, const cuDoubleComplex *, int, const cuDoubleComplex *,
    int, cuDoubleComplex *, int);
void cublasZher2k(char, char, int, int, cuDoubleComplex, const cuDoubleComplex *, int,
    const cuDoubleComplex *, int, double, cuDoubleComplex *, int);
void cublasZherk(char, char, int, int, double, const cuDoubleComplex *, int, double,
    cuDoubleComplex *, int);
void cublasZhpmv(char, int, cuDoubleComplex, const cuDoubleComplex *, const cuDoubleComplex *, int,
    cuDoubleComplex, cuDoubleComplex *, int);
void cublasZhpr(char, int, double, const cuDoubleComplex *, int, cuDoubleComplex *);
void cublasZhpr2(char, int, cuDoubleComplex, const cuDoubleComplex *, int, const cuDoubleComplex *,
    int, cuDoubleComplex *);
void cublasZrot(int, cuDoubleComplex *, int, cuDoubleComplex *, int, double, cuDoubleComplex);
void cublasZrotg(cuDoubleComplex *, cuDoubleComplex, double *, cuDoubleComplex *);
void cublasZscal(int, cuDoubleComplex, cuDoubleComplex *, int);
void cublasZswap(int, cuDoubleComplex *, int, cuDoubleComplex *, int);
void cublasZsymm(char, char, int, int, cuDoubleComplex, const cuDoubleComplex *, int,
    const cuDoubleComplex *, int, cuDoubleComplex, cuDoubleComplex *, int);
void cublasZsyr2k(char, char, int, int, cuDoubleComplex, const cuDoubleComplex *, int,
    const cuDoubleComplex *, int, cuDoubleComplex, cuDoubleComplex *, int);
void cublasZsyrk(char, char, int, int, cuDoubleComplex, const cuDoubleComplex *, int,
    cuDoubleComplex, cuDoubleComplex *, int);
void cublasZtbmv(char, char, char, int, int, const cuDoubleComplex *, int, cuDoubleComplex *, int);
void cublasZtbsv(char, char, char, int, int, const cuDoubleComplex *, int, cuDoubleComplex *, int);
void cublasZtpmv(char, char, char, int, const cuDoubleComplex *, cuDoubleComplex *, int);
void cublasZtpsv(char, char, char, int, const cuDoubleComplex *, cuDoubleComplex *, int);
void cublasZtrmm(char, char, char, char, int, int, cuDoubleComplex, const cuDoubleComplex *, int,
    cuDoubleComplex *, int);
void cublasZtrmv(char, char, char, int, const cuDoubleComplex *, int, cuDoubleComplex *, int);
void cublasZtrsm(char, char, char, char, int, int, cuDoubleComplex, const cuDoubleComplex *, int,
    cuDoubleComplex *, int);
void cublasZtrsv(char, char, char, int, const cuDoubleComplex *, int, cuDoubleComplex *, int);
CUDAVET_END_C

#endif
