// Finds the CUDA functions in the executable and each library, and redirects them here.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Whether the code belongs to a CUDA runtime, the driver or one of NVIDIA's libraries. Their calls
// are not the program's.
bool modules_is_cuda_itself(uint64_t pc);

// The code at `pc` is a CUDA runtime that was not found by its symbols. It needs the lock.
void modules_found_hidden_runtime(uint64_t pc);
