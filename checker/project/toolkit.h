// Finds a CUDA toolkit by looking at files; nvcc is never run. Each function returns a root whose
// include folder has the toolkit's headers, to be freed, or null.
#pragma once

char *toolkit_at(const char *folder);
char *toolkit_of_compiler(const char *nvcc);
char *toolkit_of_include_folder(const char *folder);

// By the environment, then the nvcc on PATH, then the usual places.
char *toolkit_find(void);
