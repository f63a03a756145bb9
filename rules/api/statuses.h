// What statuses are called, and what they mean for the context.
#pragma once

#include "rules/api.h"

typedef enum Status {
    SUCCESS = 0,
#define STATUS(...)
#define NAMED(constant, number, ...) constant = (number),
#include "rules/api/statuses.def"
#undef NAMED
#undef STATUS
} Status;

typedef enum BlasStatus {
    BLAS_NOT_INITIALIZED = 1,
    BLAS_ALLOC_FAILED = 3,
    BLAS_INVALID_VALUE = 7,
    BLAS_MAPPING_ERROR = 11,
    BLAS_EXECUTION_FAILED = 13,
    BLAS_INTERNAL_ERROR = 14,
    BLAS_NOT_SUPPORTED = 15,
} BlasStatus;

// Null if the library has no such status.
const char *status_name(Library library, int status);
bool status_named(const char *name, int *status);

// Whether it is a kernel's fault, which every later call in the context returns.
bool status_is_sticky(Library library, int status);
