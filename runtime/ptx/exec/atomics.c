#include "runtime/ptx/exec/memory.h"
#include "runtime/ptx/ops/ops.h"

#include <math.h>

static uint64_t float_result(AtomicOp op, PtxType type, uint64_t old, uint64_t operand)
{
    PtxType element = ptx_element(type);
    uint64_t result = 0;
    for (unsigned at = 0; at < ptx_bits(type); at += ptx_bits(element)) {
        double a = float_value(element, old >> at), b = float_value(element, operand >> at);
        double value = op == ATOMIC_ADD ? a + b : op == ATOMIC_MIN ? fmin(a, b) : fmax(a, b);
        result |= float_bits(element, value) << at;
    }
    return result;
}

uint64_t atomic_result(AtomicOp op, PtxType type, uint64_t old, uint64_t b, uint64_t c)
{
    if (ptx_is_float(type) && op <= ATOMIC_MAX)
        return float_result(op, type, old, b);
    if (op == ATOMIC_ADD)
        return old + b;
    old = ptx_extend(type, old);
    b = ptx_extend(type, b);
    bool less = ptx_is_signed(type) ? (int64_t)old < (int64_t)b : old < b;
    switch (op) {
    case ATOMIC_MIN:
        return less ? old : b;
    case ATOMIC_MAX:
        return less ? b : old;
    case ATOMIC_AND:
        return old & b;
    case ATOMIC_OR:
        return old | b;
    case ATOMIC_XOR:
        return old ^ b;
    case ATOMIC_INC:
        return less ? old + 1 : 0;
    case ATOMIC_DEC:
        return old == 0 || old > b ? b : old - 1;
    default:
        return op == ATOMIC_EXCH || old == b ? (op == ATOMIC_EXCH ? b : c) : old;
    }
}

// Returns the old value. Only one thread of the CPU runs a block, so shared memory needs no lock.
#define DEFINE_UPDATE(name, Word)                                                                  \
    static uint64_t name(const Instr *instr, void *bytes, bool is_private, uint64_t b, uint64_t c) \
    {                                                                                              \
        Word *word = bytes, old = __atomic_load_n(word, __ATOMIC_ACQUIRE), next;                   \
        do {                                                                                       \
            next = (Word)atomic_result(instr->variant, instr->type, old, b, c);                    \
            if (is_private)                                                                        \
                *word = next;                                                                      \
        } while (!is_private && next != old &&                                                     \
                 !__atomic_compare_exchange_n(word, &old, next, true, __ATOMIC_SEQ_CST,            \
                                              __ATOMIC_SEQ_CST));                                  \
        return old;                                                                                \
    }

DEFINE_UPDATE(update16, uint16_t)
DEFINE_UPDATE(update32, uint32_t)
DEFINE_UPDATE(update64, uint64_t)

void step_atomic(Block *block, const Instr *instr)
{
    uint32_t size = ptx_bits(instr->type) / 8, first = next_thread(block->mask, 0);
    uint32_t count = instr->variant == ATOMIC_CAS ? 1 : instr->sources - 1U;
    const Reg *last = operand(block, instr, instr->dests + instr->sources - 1U);
    for (size_t i = 0; i < instr->dests; i++)
        reg_open(block, operand(block, instr, i));
    EACH_THREAD(thread, block) {
        Use use = use_of(block, instr, thread, count * size, true);
        use.reads = instr->variant != ATOMIC_EXCH;
        unsigned char *bytes = memory_locate(block, use);
        bool is_shared = (uintptr_t)bytes - (uintptr_t)block->shared < block->shared_end;
        // Only the adder for global memory flushes floats to zero.
        use_mxcsr(block, MXCSR_DEFAULT | (instr->type == PTX_F32 && !is_shared ? MXCSR_FLUSH : 0));
        for (size_t i = 0; i < count; i++) {
            uint64_t b = reg_get(operand(block, instr, instr->dests + 1 + i), thread), old = 0;
            if (bytes)
                old = (size == 4   ? update32
                       : size == 8 ? update64
                                   : update16)(instr, bytes + i * size, is_shared, b,
                                               reg_get(last, thread));
            if (i < instr->dests)
                reg_put(operand(block, instr, i), thread, old);
            if (thread == first && instr->flags & FLAG_POLLS)
                note_poll(block, use.address ^ old << 1);
        }
    }
}

void step_fence(Block *block, const Instr *instr)
{
    (void)block;
    (void)instr;
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
}
