#include "rules/api/statuses.h"

#include <string.h>

enum { STATUS_LIMIT = 1000 };

static const struct {
    const char *runtime, *driver;
    bool sticky;
} STATUSES[STATUS_LIMIT] = {
    {"cudaSuccess", "CUDA_SUCCESS", false},
#define ROW(number, runtime, driver, sticky)                                                       \
    [number] = {sizeof(runtime) > 1 ? "cudaError" runtime : NULL,                                  \
                sizeof(driver) > 1 ? "CUDA_ERROR_" driver : NULL, sticky},
#define STATUS(number, runtime, driver, sticky) ROW(number, #runtime, #driver, sticky)
#define NAMED(constant, number, runtime, driver, sticky) ROW(number, #runtime, #driver, sticky)
#include "rules/api/statuses.def"
};

static const char *const CUBLAS[] = {
    "CUBLAS_STATUS_SUCCESS",
    [BLAS_NOT_INITIALIZED] = "CUBLAS_STATUS_NOT_INITIALIZED",
    [BLAS_ALLOC_FAILED] = "CUBLAS_STATUS_ALLOC_FAILED",
    [BLAS_INVALID_VALUE] = "CUBLAS_STATUS_INVALID_VALUE",
    [8] = "CUBLAS_STATUS_ARCH_MISMATCH",
    [BLAS_MAPPING_ERROR] = "CUBLAS_STATUS_MAPPING_ERROR",
    [BLAS_EXECUTION_FAILED] = "CUBLAS_STATUS_EXECUTION_FAILED",
    [BLAS_INTERNAL_ERROR] = "CUBLAS_STATUS_INTERNAL_ERROR",
    [BLAS_NOT_SUPPORTED] = "CUBLAS_STATUS_NOT_SUPPORTED",
    [16] = "CUBLAS_STATUS_LICENSE_ERROR",
};

const char *status_name(Library library, int status)
{
    if (status < 0 || status >= STATUS_LIMIT)
        return NULL;
    if (library == LIBRARY_CUBLAS)
        return (size_t)status < sizeof CUBLAS / sizeof *CUBLAS ? CUBLAS[status] : NULL;
    return library == LIBRARY_RUNTIME ? STATUSES[status].runtime : STATUSES[status].driver;
}

bool status_named(const char *name, int *status)
{
    for (Library library = LIBRARY_RUNTIME; library <= LIBRARY_CUBLAS; library++) {
        for (int number = 0; number < STATUS_LIMIT; number++) {
            const char *known = status_name(library, number);
            if (known && strcmp(known, name) == 0) {
                *status = number;
                return true;
            }
        }
    }
    return false;
}

bool status_is_sticky(Library library, int status)
{
    return (library == LIBRARY_RUNTIME || library == LIBRARY_DRIVER) && status >= 0 &&
           status < STATUS_LIMIT && STATUSES[status].sticky;
}
