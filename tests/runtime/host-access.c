// The host's own loads and stores are caught at the line that makes them, and only wrong ones.
// RUN: %host
#include "test.h"

#include <fcntl.h>
#include <setjmp.h>
#include <signal.h>
#include <sys/mman.h>

static volatile char sink;

// RUN: (%run --fail-on=never -- %t device; echo status $?) | FileCheck %s --check-prefix=DEVICE
static void device(void)
{
    char *memory = device_memory(64);
    // DEVICE: host-access.c:[[@LINE+1]]:{{.*}} error: the host writes {{.*}} [host-access-to-device]
    strcpy(memory, getenv("PATH"));
    // DEVICE: note: allocated here by cudaMalloc, on the initial thread: {{.*}} context of device 0
    // DEVICE: status 139
}

// RUN: not %run -- %t in_flight | FileCheck %s --check-prefix=FLIGHT --implicit-check-not=error:
static void in_flight(void)
{
    char *host = pinned_memory(64, 0), *memory = device_memory(64);
    OK(cudaMemcpyAsync(memory, host, 32, cudaMemcpyHostToDevice, 0));
    sink = host[0];  // the copy only reads
    host[32] = 1;    // the same page, but not the same bytes
    // FLIGHT: host-access.c:[[@LINE+1]]:{{.*}} error: the host writes {{.*}} [unsynchronized-access]
    host[31] = 1;
    OK(cudaMemcpyAsync(host, memory, 32, cudaMemcpyDeviceToHost, 0));
    usleep(100000); // long enough for the copy, but no substitute for waiting
    // FLIGHT: host-access.c:[[@LINE+1]]:{{.*}} error: the host reads {{.*}} [unsynchronized-access]
    EXPECT(write(open("/dev/null", O_WRONLY), host, 8) == 8);
    OK(cudaStreamSynchronize(0));
    host[0] = host[31];
}

// RUN: not %run -- %t registered | FileCheck %s --check-prefix=REGISTERED --implicit-check-not=error:
static void registered(void)
{
    char *block = aligned_alloc(4096, 4 * 4096), *memory = device_memory(3 * 4096);
    OK(cudaHostRegister(block + 100, 3 * 4096, 0));
    OK(cudaMemcpyAsync(block + 100, memory, 3 * 4096, cudaMemcpyDeviceToHost, 0));
    EXPECT(syscall(0, open("/dev/zero", O_RDONLY), block, 100) == 100); // a read, beside the range
    // REGISTERED: host-access.c:[[@LINE+1]]:{{.*}} error: {{.*}} [unsynchronized-access]
    sink = block[5000];
    // REGISTERED: host-access.c:[[@LINE+1]]:{{.*}} error: {{.*}} [host-registration]
    free(block);
}

// RUN: not %run -- %t replayed | FileCheck %s --check-prefix=REPLAYED --implicit-check-not=error:
static void replayed(void)
{
    char *host = pinned_memory(8, 0), *memory = device_memory(8);
    cudaStream_t stream = new_stream(0);
    cudaGraph_t graph;
    cudaGraphExec_t replay;
    OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    OK(cudaMemcpyAsync(host, memory, 8, cudaMemcpyDeviceToHost, stream));
    OK(cudaStreamEndCapture(stream, &graph));
    OK(cudaGraphInstantiate(&replay, graph, 0));
    sink = host[0];
    OK(cudaGraphLaunch(replay, stream));
    // REPLAYED: host-access.c:[[@LINE+1]]:{{.*}} error: {{.*}} [unsynchronized-access]
    sink = host[0];
}

// RUN: not %run -- %t combined | FileCheck %s --check-prefix=COMBINED --implicit-check-not=warning:
static void combined(void)
{
    char *host = pinned_memory(8192, cudaHostAllocWriteCombined);
    memset(host, 1, 8192);
    OK(cudaMemcpy(host, device_memory(8), 8, cudaMemcpyDeviceToHost));
    // COMBINED: host-access.c:[[@LINE+1]]:{{.*}} warning: {{.*}} [write-combined-read]
    sink = host[0];
}

// RUN: not %run -- %t kernels | FileCheck %s --check-prefix=KERNELS --implicit-check-not=warning:
static void kernels(void)
{
    char *latch = pinned_memory(4, 0), *input = pinned_memory(4, 0), *result = pinned_memory(4, 0);
    OK(LAUNCH(kernel_from("ld.volatile.global.u32 %v, [%p];"), 0, latch));
    OK(LAUNCH(kernel_from("ld.global.u32 %v, [%p];"), 0, input));
    OK(LAUNCH(kernel_from("atom.global.add.u32 %v, [%p], 1;"), 0, result));
    *latch = *input;
    // KERNELS: host-access.c:[[@LINE+1]]:{{.*}} warning: {{.*}} [unsynchronized-access]
    sink = *result;
}

static sigjmp_buf recovery;

static void recover(int number)
{
    siglongjmp(recovery, number);
}

// RUN: not %run -- %t own_handler | FileCheck %s --check-prefix=HANDLER
static void own_handler(void)
{
    static char small_stack[16384];
    char *host = pinned_memory(8, 0), *closed = mmap(NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    sigaltstack(&(stack_t){small_stack, 0, sizeof small_stack}, NULL);
    sigaction(SIGSEGV, &(struct sigaction){.sa_handler = recover, .sa_flags = SA_ONSTACK}, NULL);
    OK(cudaMemsetAsync(host, 0, 8, 0));
    if (sigsetjmp(recovery, 1) == 0) {
        // HANDLER: recovered after 1
        // HANDLER: host-access.c:[[@LINE+1]]:{{.*}} error: {{.*}} [unsynchronized-access]
        host[0] = 1;
        sink = 1;
        sink = *closed;
    }
    printf("recovered after %d\n", sink);
}

// RUN: not %run -- %t wrong_free | FileCheck %s --check-prefix=FREE
static void wrong_free(void)
{
    // FREE: host-access.c:[[@LINE+1]]:{{.*}} error: {{.*}} [mismatched-free]
    free(pinned_memory(8, 0));
    // FREE-NOT: signal
}

int main(int argc, char **argv)
{
    STORY(device);
    STORY(in_flight);
    STORY(registered);
    STORY(replayed);
    STORY(combined);
    STORY(kernels);
    STORY(own_handler);
    STORY(wrong_free);
}
