// Modules linked by name, with one copy of their variables. Functions are decoded as they are
// needed. One thread at a time may call these, even while the program's kernels run.
#pragma once

#include "runtime/ptx/parse/module.h"

typedef struct PtxProgram PtxProgram;
typedef struct PtxKernel PtxKernel;

// Gives a global or constant variable its address, or 0 if there is no room. It sets `bytes` to
// the zeroed memory there, unless the variable has been initialized before.
typedef uint64_t PtxPlacer(void *owner, const PtxModule *module, const PtxVariable *variable,
                           unsigned char **bytes);

// The modules must outlive it. Without `vectors`, or a CPU with AVX2, it takes a lane at a time.
PtxProgram *ptx_program_new(const PtxModule *const *modules, size_t count, PtxPlacer *place,
                            void *owner, bool vectors);
void ptx_program_free(PtxProgram *program);

// These look in `home` first, which may be null. They give 0 or null if there is no such name.
uint64_t ptx_program_variable(PtxProgram *program, const PtxModule *home, const char *name);
const PtxKernel *ptx_program_kernel(PtxProgram *program, const PtxModule *home, const char *name);

const PtxFunction *ptx_kernel_function(const PtxKernel *kernel);
