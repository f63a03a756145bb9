// One call of a cuBLAS routine, and the ways of computing it.
#pragma once

#include "runtime/emulator/jobs.h"
#include "runtime/ptx/parse/types.h"

// The memory that a routine has opened.
typedef struct Operands {
    const Context *context;
    bool faults; // some is out of the device's reach
    struct {
        Range *items;
        size_t count;
    } held;
} Operands;

typedef struct BlasCall BlasCall;

// It runs without the lock. The routine's pointers are the host's by then.
typedef void Compute(const BlasCall *routine, Operands *operands);

struct BlasCall {
    Job job;
    const char *arguments, *signature; // letters: those of routines.c, and of the function
    uint64_t values[MAX_ARGUMENTS];
    Compute *compute;
    PtxType type, scalar_type; // of the real parts
    PtxType matrix_types[3];   // gemm's
    bool is_complex, gives_index, on_device;
    _Alignas(16) unsigned char scalars[2][16];
    char symbol[32];
    void *function;
};

Compute routine_call;  // one of CBLAS's own
Compute routine_gemm;  // in batches, or of mixed types
Compute routine_geam;  // the sum of two matrices
Compute routine_least; // amin

// For all but routine_call: sets the types and the symbol. False if they are not emulated.
bool routine_choose_types(BlasCall *routine);

// The value of a letter's first, second... argument, or 0.
int64_t routine_argument(const BlasCall *routine, char letter, unsigned index);

// These need the lock. Memory that is written counts as having values up to its allocation's end.
void *routine_open(Operands *operands, Address address, bool writes);
void routine_close(Operands *operands);
