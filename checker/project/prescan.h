// A quick reading of one file, far cheaper than a parse: its preprocessor directives, and whether
// its code looks like CUDA.
#pragma once

#include "support/arena.h"
#include "support/vec.h"

#include <stdbool.h>

typedef enum DirectiveKind {
    DIRECTIVE_INCLUDE,        // <name>
    DIRECTIVE_INCLUDE_QUOTED, // "name"
    DIRECTIVE_DEFINE,         // `text` is what follows the name, parameters included
    DIRECTIVE_UNDEF,
    DIRECTIVE_IF,   // `text` is the condition; #ifdef and #ifndef are spelled with `defined`
    DIRECTIVE_ELIF, // #else is `#elif 1`
    DIRECTIVE_ENDIF,
} DirectiveKind;

typedef struct Directive {
    DirectiveKind kind;
    const char *name, *text;
    bool before_calls; // a CUDA call comes before the next directive
} Directive;

typedef enum Trait {
    TRAIT_DEVICE_CODE = 1 << 0,  // __global__, __device__ or a launch
    TRAIT_RUNTIME_API = 1 << 1,  // a name like cudaMalloc
    TRAIT_DRIVER_API = 1 << 2,   // a name like cuMemAlloc
    TRAIT_CUDA_LIBRARY = 1 << 3, // a name like cublasCreate or thrust
    TRAIT_CXX20 = 1 << 4,
    TRAIT_MAIN = 1 << 5,
    TRAIT_HIP = 1 << 6,             // a name like hipMalloc
    TRAIT_CUDA_DIRECTIVE = 1 << 7,  // `cuda` in a directive, as in `#define GPU(x) cuda##x`
    TRAIT_OWN_DRIVER_API = 1 << 8,  // it declares CUresult itself
    TRAIT_OWN_RUNTIME_API = 1 << 9, // or cudaError_t
    TRAIT_MODULES = 1 << 10,        // `export module`
    TRAIT_CUDA = TRAIT_DEVICE_CODE | TRAIT_RUNTIME_API | TRAIT_DRIVER_API | TRAIT_CUDA_LIBRARY,
} Trait;

typedef struct Prescan {
    const Directive *directives;
    size_t directive_count;
    unsigned traits;
    // A macro that all its CUDA calls are behind, and that either names CUDA or guards all its
    // code.
    const char *cuda_switch;
} Prescan;

// The text ends at its first NUL.
Prescan prescan_text(const char *text, Arena *arena);

bool is_hip_name(const char *name); // such as hipMalloc
bool macro_names_cuda(const char *macro);
bool name_is_toolkit_function(const char *name); // as far as its prefix tells
