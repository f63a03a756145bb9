// A container or a local variable keeps its kind where its value is not known.
// RUN: %expect %s
#include "check.h"

#include <cuda_runtime.h>
#include <map>
#include <memory>
#include <vector>

std::vector<void *> borrowed_blocks();
int next_device();

struct Pool {
    std::vector<void *> blocks, adopted;
    std::map<int, void *> states;
    void grow();
    void shrink(size_t index);
    void forget(int device);
    void adopt();
    void give_back();
};

void Pool::grow()
{
    void *block;
    CHECK(cudaMalloc(&block, 64));
    blocks.push_back(block);
    CHECK(cudaMallocHost(&states[next_device()], 64));
}

void Pool::shrink(size_t index)
{
    CHECK(cudaFreeHost(blocks[index])); // error: mismatched-free
    blocks.pop_back();
}

void Pool::forget(int device)
{
    CHECK(cudaFree(states.at(device))); // error: mismatched-free
    states.erase(device);
}

void Pool::adopt()
{
    adopted = borrowed_blocks();
    CHECK(cudaMalloc(&adopted[0], 64));
}

void Pool::give_back()
{
    CHECK(cudaFreeHost(adopted.back()));
    CHECK(cudaFree(adopted[0]));
}

void free_after_a_long_loop(int count, int last)
{
    void *blocks[64];
    for (int i = 0; i < count; i++)
        CHECK(cudaMalloc(&blocks[i], 64));
    CHECK(cudaFreeHost(blocks[last])); // error: mismatched-free
}

void free_what_a_call_returned()
{
    std::vector<void *> blocks = borrowed_blocks();
    CHECK(cudaMalloc(&blocks[0], 64));
    CHECK(cudaFreeHost(blocks[1]));
    CHECK(cudaFree(blocks[0]));
}

// The library calls the constructor too.
struct View {
    void *data;
    explicit View(void *memory) : data(memory)
    {
    }
};

View *device_view()
{
    void *memory;
    CHECK(cudaMalloc(&memory, 64));
    return new View(memory);
}

std::unique_ptr<View> pinned_view(void *pinned)
{
    return std::make_unique<View>(pinned);
}

void close_pinned_view(View &view)
{
    CHECK(cudaFreeHost(view.data));
}

// Nothing but this file's own code makes one.
struct Arena {
    void *base;
    explicit Arena(void *memory) : base(memory) {}
};

Arena *new_arena()
{
    void *memory;
    CHECK(cudaMalloc(&memory, 64));
    return new Arena(memory);
}

void close_arena(Arena &arena)
{
    CHECK(cudaFreeHost(arena.base)); // error: mismatched-free
}

template <class T> struct List {
    std::vector<T *> items;
};

char first_letter(List<float> &buffers, const List<char> &names, std::pair<void *, int> &host)
{
    std::pair<void *, int> device;
    CHECK(cudaMalloc(&buffers.items[0], 64));
    CHECK(cudaMalloc(&device.first, 64));
    CHECK(cudaFree(device.first));
    return names.items[0][0] + *static_cast<char *>(host.first);
}

template <class T> static void exchange(T &a, T &b)
{
    T kept = a;
    a = b;
    b = kept;
}

void iterate(int rounds)
{
    float *now, *next;
    int *counts, *spare;
    CHECK(cudaMalloc(&now, 64));
    CHECK(cudaMalloc(&next, 64));
    CHECK(cudaMalloc(&counts, 64));
    CHECK(cudaMalloc(&spare, 64));
    for (int i = 0; i < 100 + rounds; i++) {
        std::swap(now, next);
        exchange(counts, spare);
    }
    CHECK(cudaFreeHost(now));    // error: mismatched-free
    CHECK(cudaFreeHost(counts)); // error: mismatched-free
    CHECK(cudaFree(next));
    CHECK(cudaFree(spare));
}
