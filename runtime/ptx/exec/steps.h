// The steps that instructions are decoded to. Each comment gives the operands, destinations first.
#pragma once

#include "runtime/ptx/code.h"

Step step_scalar, step_vector;
Step step_clock; // d
#define CLOCK_NAMES "%clock %clock64 %clock_hi %globaltimer %globaltimer_lo %globaltimer_hi"

Step step_branch, step_exit, step_return, step_trap, step_sleep, step_unsupported;
Step step_call;    // [the function's address]; its detail is a Signature
Step step_builtin; // likewise, for a function of the system's
#define BUILTIN_NAMES "vprintf malloc free __assertfail"

// The `vector` forms need AVX2.
Step step_load, step_vector_load;   // d..., address
Step step_store, step_vector_store; // address, a...
Step step_atomic, step_vector_add;  // [d...], address, b..., [c]
Step step_fence;
Step step_copy; // to, from, size, bytes to read, [mbarrier]; its detail is a Copy
// clang-format off
typedef enum AtomicOp {
    ATOMIC_ADD, ATOMIC_MIN, ATOMIC_MAX, ATOMIC_AND, ATOMIC_OR, ATOMIC_XOR, ATOMIC_INC, ATOMIC_DEC,
    ATOMIC_EXCH, ATOMIC_CAS
} AtomicOp;
#define ATOMIC_NAMES "add min max and or xor inc dec exch cas"

// The spaces and offsets of step_copy's addresses.
typedef struct Copy {
    PtxSpace spaces[3];
    int64_t offsets[3];
} Copy;

Step step_barrier; // [d], id, count or 0, [predicate]
typedef enum BarrierOp { BARRIER_SYNC, BARRIER_ARRIVE, BARRIER_POPC, BARRIER_AND, BARRIER_OR } BarrierOp;

Step step_mbarrier; // [d], address, value; `combine` says that an arrival's value counts bytes
typedef enum MbarrierOp {
    MBARRIER_INIT, MBARRIER_INVAL, MBARRIER_ARRIVE, MBARRIER_DROP, MBARRIER_EXPECT,
    MBARRIER_COMPLETE, MBARRIER_TEST, MBARRIER_TRY, MBARRIER_PENDING, MBARRIER_PARITY
} MbarrierOp;
#define MBARRIER_NAMES                                                                             \
    "init inval arrive arrive_drop expect_tx complete_tx test_wait try_wait pending_count"
// clang-format on

Step step_active_mask; // d

// Its last source is the mask of the lanes that must meet. Then it calls one of the following.
Step step_collective;
Collective warp_sync;
Collective warp_shuffle; // d, [p], a, b, c
Collective warp_vote;    // d, p
Collective warp_match;   // d, [p], a; the variant says `all`
Collective warp_reduce;  // d, a; the variant is an AtomicOp
Collective warp_elect;   // d, p
#define SHUFFLE_NAMES "up down bfly idx"
#define VOTE_NAMES "all any uni ballot"

typedef enum Role { ROLE_A, ROLE_B, ROLE_C, ROLE_D } Role;

// The part of a matrix that each lane holds.
typedef struct Fragment {
    Role role;
    PtxType type;
    unsigned rows, columns, registers;
} Fragment;

// Their detail is one Fragment, or for the product four. A variant of 1 is column-major.
Collective matrix_load;       // d..., address, stride
Collective matrix_store;      // address, stride, a...
Collective matrix_multiply;   // d..., a..., b..., c...; `combine` is 1 for `and`, 2 for `xor`
Collective matrix_load_rows;  // ldmatrix: d..., address
Collective matrix_store_rows; // stmatrix: address, a...
Collective matrix_transpose;  // movmatrix: d, a

// The variant is a Geometry.
Step step_texture;       // d..., handle, four coordinates, level or gradients
Step step_surface_load;  // d..., handle, four coordinates
Step step_surface_store; // handle, four coordinates, a...
Step step_texture_query; // d, handle; the variant is the axis
typedef enum Geometry { FLAT_1D, FLAT_2D, FLAT_3D, LAYERS_1D, LAYERS_2D, CUBE, CUBES } Geometry;
#define GEOMETRY_NAMES "1d 2d 3d a1d a2d cube acube"
#define BOUNDARY_NAMES "trap clamp zero" // a surface's `combine`; tld4's is its channel plus 1

// What an atomic operation leaves in memory.
uint64_t atomic_result(AtomicOp op, PtxType type, uint64_t old, uint64_t b, uint64_t c);
