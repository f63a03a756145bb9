// How cudavet wants the run to go. A program that links the library and runs alone gets defaults.
#pragma once

#include "rules/catalogue.h"

#include <stddef.h>

typedef struct Settings {
    const char *folder; // null if the program was not started by cudavet
    Target target;
    int devices;
    bool executes; // kernels
    bool vectors;  // with AVX2, if the CPU has it
} Settings;

const Settings *settings(void);

// The path of a file in the run's folder; false if there is no folder.
bool settings_path(const char *name, char *path, size_t size);
