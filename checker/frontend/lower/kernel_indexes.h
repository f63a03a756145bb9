// The shapes of a kernel's integer expressions: just those by which threads usually find their
// element.
#pragma once

#include "frontend/lower/tree.h"

typedef enum Shape {
    SHAPE_OTHER,
    SHAPE_CONSTANT,
    SHAPE_PARAMETER,
    SHAPE_THREAD,      // threadIdx.x
    SHAPE_BLOCK,       // blockIdx.x
    SHAPE_BLOCK_SIZE,  // blockDim.x
    SHAPE_BLOCK_COUNT, // gridDim.x
    SHAPE_BLOCK_START, // blockIdx.x * blockDim.x
    SHAPE_GLOBAL,      // that plus threadIdx.x
    SHAPE_TOTAL,       // gridDim.x * blockDim.x
    SHAPE_COUNTER,     // takes every value from 0 up, on one thread or another
} Shape;

typedef struct Index {
    Shape shape;
    bool starts_at_zero; // in the first thread's first iteration
    int64_t value;       // the constant, the parameter's number, or what tells counters apart
} Index;

typedef struct Indexes {
    Lowering *l;
    Map changes; // a variable to how often it is assigned, or has its address taken
    Map known;   // a variable to its place in `values`, plus one
    VEC(Index) values;
} Indexes;

// Notes the kernel's parameters, and which of its variables change.
void indexes_open(Indexes *indexes, Lowering *l, Node *kernel);
void indexes_close(Indexes *indexes);

// `step` is the increment of the loop that declares the variable, or null.
void indexes_declare(Indexes *indexes, Node *variable, Node *step);

Index index_of(const Indexes *indexes, Node *node);
