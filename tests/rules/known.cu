// Misses and false findings that docs/limits.md admits to. Mending one fails this test: then move its
// scenario to the file of its rule, without the qualifier, and strike the limit from that page.
// RUN: %expect %s
#include "check.h"

#include <any>
#include <signal.h>

// Only one call fails on a path.
static void wrong_after_two_failures()
{
    void *block;
    if (cudaMalloc(&block, 4096) == cudaSuccess) {
        CHECK(cudaFree(block));
        return;
    }
    cudaGetLastError();
    if (cudaMallocManaged(&block, 4096) == cudaSuccess) {
        CHECK(cudaFree(block));
        return;
    }
    cudaGetLastError();
    block = malloc(4096);
    CHECK(cudaFree(block)); // known-miss error: mismatched-free
}

// What goes into a std::any becomes unknown.
static void wrong_release_through_any()
{
    void *pinned;
    CHECK(cudaMallocHost(&pinned, 64));
    std::any held = pinned;
    CHECK(cudaFree(std::any_cast<void *>(held))); // known-miss error: mismatched-free
}

static void *workspace;

static void release_workspace(int)
{
    CHECK(cudaFree(workspace));
}

// Signal handlers are not followed.
static void wrong_use_after_signal_handler()
{
    CHECK(cudaMalloc(&workspace, 64));
    signal(SIGUSR1, release_workspace);
    raise(SIGUSR1);
    CHECK(cudaMemset(workspace, 0, 64)); // known-miss error: use-after-free
}

struct Progress {
    int steps, limit;
};

__global__ void advance(Progress *progress) { progress->steps++; }

// A kernel may touch all that its pointer leads to.
static void right_other_member_of_managed_struct()
{
    Progress *progress;
    CHECK(cudaMallocManaged(&progress, sizeof *progress));
    progress->limit = 8;
    advance<<<1, 1>>>(progress);
    CHECK(cudaGetLastError());
    printf("%d\n", progress->limit); // known-false warning: unsynchronized-access
    CHECK(cudaDeviceSynchronize());
    CHECK(cudaFree(progress));
}

// Two pointer parameters of an entry point lead to different objects. Callers pass the same one twice here.
void cycle_in_place(void **out, void **in)
{
    void *block;
    CHECK(cudaMalloc(&block, 64));
    *in = nullptr;
    *out = block;
    CHECK(cudaMemset(*in, 0, 64)); // known-false error: null-device-pointer
}
