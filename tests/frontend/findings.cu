// Shapes whose lowering decides a finding.
// RUN: not %cudavet check --cuda-path=none %s -- -std=c++17 2>&1 | FileCheck %s --implicit-check-not='{{error|warning}}:'
#include <cstdlib>
#include <memory>
#include <tuple>
#define MUST(call) (call == cudaSuccess ? (void)0 : abort())

// A pack repeats a call's tokens, but evaluates nothing twice.
template <class... Types> static void free_all(Types *...cells) { (MUST(cudaFree(cells)), ...); }
void pack(float *a, int *b) { free_all(a, b); }

// An overloaded name between braces.
struct Allocator {
    cudaError_t (*get)(void **, size_t);
};
void table()
{
    const Allocator pinned = {cudaMallocHost};
    void *cells;
    MUST(pinned.get(&cells, 4));
    // CHECK: findings.cu:[[@LINE+1]]:{{.*}} [mismatched-free]
    MUST(cudaFree(cells));
}

// A generic lambda that only the library calls.
void deleter()
{
    float *cells;
    MUST(cudaMalloc(&cells, 4));
    std::shared_ptr<float>(cells, [](auto *owned) { MUST(cudaFree(owned)); }).reset();
    // CHECK: findings.cu:[[@LINE+1]]:{{.*}} [use-after-free]
    MUST(cudaMemset(cells, 0, 4));
}

// A virtual base must not share its bytes with a field.
struct Base { float *device; };
struct Middle : virtual Base {};
struct Whole : Middle { float *pinned; };
void virtual_base()
{
    Whole whole;
    MUST(cudaMalloc(&whole.device, 4));
    MUST(cudaMallocHost(&whole.pinned, 4));
    MUST(cudaFree(whole.device));
    MUST(cudaFreeHost(whole.pinned));
}

// A class's own operator new decides where its objects are.
struct Managed {
    void *operator new(size_t size)
    {
        void *bytes;
        MUST(cudaMallocManaged(&bytes, size));
        return bytes;
    }
    void operator delete(void *bytes) { MUST(cudaFree(bytes)); }
};
struct Cell : Managed { int value; };
struct Pool {};
void *operator new(size_t, Pool &);
__global__ void touch(Cell *cell) { cell->value = 1; }
void allocators(Pool &pool)
{
    Cell *cell = new Cell;
    touch<<<1, 1>>>(cell);
    touch<<<1, 1>>>(::new (pool) Cell);
    MUST(cudaGetLastError());
    MUST(cudaDeviceSynchronize());
    delete cell;
    // CHECK: findings.cu:[[@LINE+1]]:{{.*}} [use-after-free]
    MUST(cudaMemset(cell, 0, 4));
}

// A tuple's elements keep their order.
void tuples()
{
    float *device, *pinned;
    MUST(cudaMalloc(&device, 4));
    MUST(cudaMallocHost(&pinned, 4));
    auto both = std::make_tuple(device, pinned);
    auto [first, second] = both;
    MUST(cudaFreeHost(second));
    // CHECK: findings.cu:[[@LINE+1]]:{{.*}} [mismatched-free]
    MUST(cudaFreeHost(std::get<0>(both)));
}

// What decides the release call is followed: bit-fields, dynamic_cast, a virtual method's address.
struct Block {
    unsigned owned : 1, pinned : 1;
    void *bytes;
    virtual void release() = 0;
};
struct PinnedBlock : Block {
    void release() override { MUST(cudaFreeHost(bytes)); }
};
void decided()
{
    PinnedBlock block;
    Block *base = &block;
    block.owned = 0;
    block.pinned = 1;
    MUST(cudaMallocHost(&block.bytes, 4));
    if (block.owned || !block.pinned || !dynamic_cast<PinnedBlock *>(base))
        MUST(cudaFree(block.bytes));
    (base->*&Block::release)();
    // CHECK: findings.cu:[[@LINE+1]]:{{.*}} [use-after-free]
    MUST(cudaMemset(block.bytes, 0, 4));
}
