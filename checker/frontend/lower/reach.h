// Which of the project's functions can reach CUDA, judged by the names in their text. That works
// for a template as for a function, and for code that did not parse.
#pragma once

#include "frontend/lower/files.h"

// Sets `reaches_cuda` in the definitions.
void find_cuda_reach(Lowering *l);

// Whether a call of CUDA, or a launch, begins at this token.
bool is_cuda_call(const char *token);

// The same for a call of one of the project's functions or macros that can reach CUDA.
bool is_wrapper_call(const Lowering *l, const char *token);
