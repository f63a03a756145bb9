// Every function that CUDA's libraries export, with the kinds of its arguments.
//
// A signature starts with '=' if the function returns a status and ':' if not. Then, by argument:
//   p  a pointer to memory of any kind     i  an int or an enum      d  a dim3
//   o  a pointer to host variables         z  a 64-bit number        f  a floating-point number
//   h  a handle     s  a stream            c  a callback, which its data follows
//   k  a kernel     a  its parameters      x  its `extra` array      L  a launch configuration
//   r, w  memory that a cuBLAS routine reads, or writes
//   3, 4, 8  a struct of so many words, passed by value
#pragma once

#include "rules/api.h"

enum { FUNCTION_NAME_SIZE = 64, MAX_FUNCTIONS = 2048 };

typedef struct Function {
    char symbol[FUNCTION_NAME_SIZE]; // as exported
    char name[FUNCTION_NAME_SIZE];   // as programs write it: no _v2, no _ptsz
    const char *arguments;           // the signature's letters
    Library library;
    unsigned index; // below MAX_FUNCTIONS
    bool has_status;
    bool per_thread; // stream 0 is the per-thread default stream
    bool generated;  // nvcc writes the calls, and programs never do
} Function;

// Null for any other name.
const Function *function_find(const char *symbol);

// The program uses CUDA 12's runtime, in which a few functions take other arguments.
void functions_use_runtime_12(void);
bool functions_are_runtime_12(void);

// The position of the first argument with this letter, or -1.
int function_argument(const Function *function, char letter);
