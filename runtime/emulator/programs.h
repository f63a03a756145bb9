// Device code as a context has it: linked, with its own variables.
#pragma once

#include "runtime/emulator/memory.h"
#include "runtime/ptx/program.h"
#include "runtime/ptx/registry/image.h"

// It outlives its module for as long as a launch holds it.
typedef struct Program {
    unsigned holders;
    Image *image;
    PtxProgram *code;
} Program;

// The module's program for the image, made at its first use. Null if the image has no PTX.
Program *program_of(Image *image, Object *module);
void program_drop(Program *program);

// A __managed__ variable, of which all contexts share one copy.
Memory *program_managed_variable(Image *image, const char *name, size_t size);
