// A class that is declared before it is defined keeps its bases, destructor and virtual methods.
// RUN: %expect %s
#include "check.h"

#include <cuda_runtime.h>

class Buffer;
struct Releaser;
struct HostReleaser;
template <class T> struct Array;

class Buffer {
public:
    Buffer() { CHECK(cudaMalloc(&memory, 64)); }
    ~Buffer() { CHECK(cudaFree(memory)); } // error: double-free
    void *memory;
};

template <class T> struct Array {
    Array() { CHECK(cudaMalloc(&items, sizeof(T))); }
    ~Array() { CHECK(cudaFree(items)); }
    T *items;
};

struct Releaser {
    virtual void release(void *memory) = 0;
};

struct HostReleaser : Releaser {
    void release(void *memory) override { CHECK(cudaFreeHost(memory)); } // error: mismatched-free
};

static void right_owners_go_out_of_scope()
{
    Buffer buffer;
    Array<float> array;
}

static void wrong_owner_is_copied()
{
    Buffer buffer;
    Buffer copy = buffer;
}

static void wrong_release_by_an_overrider()
{
    HostReleaser host;
    Releaser &releaser = host;
    void *memory;
    CHECK(cudaMalloc(&memory, 64));
    releaser.release(memory);
}
