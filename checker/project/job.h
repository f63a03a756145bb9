// How to parse one source file.
#pragma once

#include "support/vec.h"

#include <stdbool.h>

typedef enum Language { LANGUAGE_C, LANGUAGE_CXX, LANGUAGE_CUDA } Language;

typedef struct Job {
    char *source;    // absolute
    char *directory; // where its command runs
    char *output;    // absolute, or null
    char *toolkit;   // the CUDA toolkit's root, or null for the bundled declarations
    Language language;
    // For clang, translated from the project's own command. Each is one word, and its path is
    // absolute: -DX=1, -UX, -I/a, -isystem/a, -iquote/a, -idirafter/a, -include/a.h, -std=c++17.
    Strings flags;
    // NAME=VALUE for each macro of the compiler's that only the project's own files may see, since
    // system headers would answer it with code that clang cannot parse: __NVCC__ and the like.
    Strings private_macros;
    bool openmp; // _OPENMP is defined. Its pragmas count either way: some build will honour them.
    char *epilogue; // code to parse after the source, which instantiates templates; or null
    bool per_thread_stream;
    bool guessed;   // no database entry gave the flags
    bool extracted; // `source` is a unit written by `cudavet extract`, and the rest is unset
} Job;

#define PER_THREAD_MACRO "CUDA_API_PER_THREAD_DEFAULT_STREAM"

// What a file written by `cudavet extract` begins with.
#define UNIT_FILE_MAGIC "cudavet unit\n"

void job_free(Job *job);

void job_define_private(Job *job, const char *name, const char *value); // replacing any old value
bool job_is_for_nvcc(const Job *job);

// The folders that clang is given as system ones: the toolkit's or its stand-in's.
Strings job_cuda_folders(const Job *job);

// Where the bundled declarations are.
const char *job_bundled_folder(void);

// Text that stands for a file's contents, such as an editor's unsaved buffer.
typedef struct Overlay {
    const char *path; // absolute, as path_resolve gives it
    const char *text;
    size_t size;
} Overlay;
