// Decoded functions: what decode/ makes and exec/ runs.
#pragma once

#include "runtime/ptx/program.h"

enum { WARP = 32, MAX_WARPS = 32, MAX_THREADS = WARP * MAX_WARPS, MAX_OPERANDS = 40 };

// Generic addresses of what is not global memory. They lie just above all that a process can map.
#define WINDOW_SIZE (1ULL << 32)
#define SHARED_WINDOW (1ULL << 47)
#define LOCAL_WINDOW (SHARED_WINDOW + 2 * WINDOW_SIZE)
#define PARAM_WINDOW (SHARED_WINDOW + 4 * WINDOW_SIZE)
#define GRID_WINDOW (SHARED_WINDOW + 6 * WINDOW_SIZE) // the barrier of a cooperative launch
#define FUNCTION_WINDOW (SHARED_WINDOW + 8 * WINDOW_SIZE)

// As on sm_80 and later, the system has the first bytes of shared memory.
enum { RESERVED_SHARED = 1024 };

typedef struct Block Block;
typedef struct Instr Instr;
typedef struct Meeting Meeting;
typedef struct Reg Reg;
typedef uint32_t RegId; // 0 is none

// The bytes that a register takes for one warp. A predicate has a bit for each lane, and anything
// narrower than 32 bits has 32, the upper ones undefined.
typedef enum RegSize { SIZE_PREDICATE = 4, SIZE_NARROW = 4 * WARP, SIZE_WIDE = 8 * WARP } RegSize;

// Constants and the like are registers too, which are filled in before the function runs.
typedef enum Binding {
    UNBOUND,
    BOUND_CONSTANT,
    BOUND_SPECIAL, // `value` is a Special
    BOUND_PARAM,   // the kernel's parameter at offset `value`
    BOUND_SHARED,  // the address of `variable`, plus `value`
    BOUND_STACK,   // the address of the function's local memory, plus `value`
} Binding;

typedef struct RegInfo {
    RegSize size;
    Binding binding;
    PtxType type;   // of a parameter
    bool temporary; // its value never outlives straight-line code, so idle lanes need no care
    uint64_t value;
    const PtxVariable *variable;
} RegInfo;

// In the order of SPECIAL_NAMES.
// clang-format off
typedef enum Special {
    SPECIAL_TID, SPECIAL_NTID = 3, SPECIAL_CTAID = 6, SPECIAL_NCTAID = 9, SPECIAL_LANEID = 12,
    SPECIAL_WARPID, SPECIAL_LANES_EQ, SPECIAL_LANES_LT, SPECIAL_LANES_LE, SPECIAL_LANES_GT,
    SPECIAL_LANES_GE, SPECIAL_SMID, SPECIAL_DYNAMIC_SHARED, SPECIAL_TOTAL_SHARED,
    SPECIAL_GRID_HIGH, SPECIAL_GRID_LOW
} Special;
#define SPECIAL_NAMES                                                                              \
    "%tid.x %tid.y %tid.z %ntid.x %ntid.y %ntid.z %ctaid.x %ctaid.y %ctaid.z %nctaid.x "           \
    "%nctaid.y %nctaid.z %laneid %warpid %lanemask_eq %lanemask_lt %lanemask_le %lanemask_gt "     \
    "%lanemask_ge %smid %dynamic_smem_size %total_smem_size %envreg1 %envreg2"

// The first fifteen are in the order of FLAG_NAMES.
typedef enum Flag {
    FLAG_HI = 1 << 0, FLAG_WIDE = 1 << 1, FLAG_SAT = 1 << 2, FLAG_FTZ = 1 << 3,
    FLAG_APPROX = 1 << 4, FLAG_CC = 1 << 5, FLAG_RELU = 1 << 6, FLAG_NAN = 1 << 7,
    FLAG_XORSIGN = 1 << 8, FLAG_ABS = 1 << 9, FLAG_SHIFTAMT = 1 << 10, FLAG_CLAMP = 1 << 11,
    FLAG_LEFT = 1 << 12, FLAG_SATFINITE = 1 << 13, FLAG_TRANS = 1 << 14,
    FLAG_INTEGRAL = 1 << 15,  // it rounds to a whole number
    FLAG_ORDERED = 1 << 16,   // volatile, relaxed, acquire or release
    FLAG_POLLS = 1 << 17,     // a loop around it may be waiting for another thread
    FLAG_ONLY_COPIES = 1 << 18, // a load whose value is only stored again
    FLAG_YIELDS = 1 << 19,    // other lanes may run before the next instruction
    FLAG_MOVE = 1 << 20, FLAG_LOAD = 1 << 21, FLAG_STORE = 1 << 22,
    FLAG_BRANCH = 1 << 23,    // to `target`
    FLAG_LEAVES = 1 << 24,    // unless it is guarded, the next instruction does not follow
} Flag;
#define FLAG_NAMES "hi wide sat ftz approx cc relu NaN xorsign abs shiftamt clamp l satfinite trans"

typedef enum Rounding { ROUND_NEAREST, ROUND_DOWN, ROUND_UP, ROUND_ZERO, ROUND_AWAY } Rounding;
// clang-format on

// The x86 control register for floats, which gives both rounding and flushing to zero.
enum { MXCSR_DEFAULT = 0x1f80, MXCSR_FLUSH = 0x8040, MXCSR_ROUNDING_SHIFT = 13 };

// One lane's operands.
typedef struct Values {
    uint64_t a, b, c, d;
    uint64_t second; // the result for a second destination
} Values;

// Does an instruction for the block's enabled lanes.
typedef void Step(Block *block, const Instr *instr);

// What some steps call: for a lane, for the warps in [first, end), and for lanes that have met.
typedef uint64_t Scalar(const Instr *instr, Values *values);
typedef void Vector(void *into, const Reg *a, const Reg *b, const Reg *c, size_t first, size_t end);
typedef void Collective(Block *block, const Meeting *meeting);

struct Instr {
    Step *step;
    RegId *operands; // the destinations, then the sources; there are always four to read
    RegId guard;
    uint32_t flags;
    union {
        Scalar *scalar;
        Vector *vector;
        Collective *collective;
    };
    uint16_t mxcsr; // 0 if it does not matter
    uint8_t dests, sources;
    uint8_t type, from, space, rounding; // `from` is the sources' type, where that differs
    uint8_t variant, combine;            // each instruction has its own meanings
    bool inverts_guard;
    uint32_t target; // an instruction's index
    int64_t offset;  // added to an address
    void *detail;    // from malloc, or null
    uint32_t file, line;
};

// A parameter or result, in a function's local memory.
typedef struct Cell {
    uint32_t offset, size;
} Cell;

typedef struct Signature {
    const struct Routine *callee; // of a direct call
    uint32_t results, count;
    Cell cells[]; // the results, then the parameters
} Signature;

typedef struct Routine {
    const PtxModule *module;
    const PtxFunction *function;
    uint32_t number; // its address is FUNCTION_WINDOW plus this
    bool address_taken, calls_indirectly, polls, uses_reserved_shared;
    struct {
        Instr *items;
        size_t count;
    } code;
    struct {
        RegInfo *items;
        size_t count;
    } regs;
    uint32_t changing; // registers 1 to this are bound to what differs between blocks or calls
    uint32_t stack_size, stack_alignment;
    Signature *signature;
    struct {
        struct Routine **items;
        size_t count;
    } callees;
    struct {
        PtxVariable **items; // those that its body declares
        size_t count;
    } variables;
    PtxKernel *kernel;
} Routine;

typedef struct SharedPlace {
    const PtxVariable *variable;
    uint32_t address;
} SharedPlace;

struct PtxKernel {
    const Routine *routine;
    Routine *const *routines; // the program's, by number; null until decoded
    uint32_t routine_count;
    struct {
        SharedPlace *items;
        size_t count;
    } shared;
    uint64_t shared_start, dynamic_start; // the first address that it may use, and of extern arrays
    bool polls;
};
