// Streams, events, callbacks and graphs order work as CUDA does. All of this is correct.
// RUN: %host && %run --timeout=60 -- %t | FileCheck %s --implicit-check-not=FAILED
// RUN: %run --timeout=60 --kernels=skip -- %t | FileCheck %s --check-prefix=SKIP
// SKIP: 3 kernels checked and ordered but not executed
// CHECK-NOT: {{error|warning}}
#include "test.h"

#include <semaphore.h>

static char *host, *device;
static cudaStream_t first, second;
static cudaEvent_t event;

static void event_orders_streams(void)
{
    OK(cudaMemsetAsync(device, 1, 1, first));
    OK(cudaEventRecord(event, first));
    OK(cudaStreamWaitEvent(second, event, 0));
    OK(cudaMemcpyAsync(host, device, 1, cudaMemcpyDeviceToHost, second));
    while (cudaStreamQuery(second) == cudaErrorNotReady)
        continue;
    EXPECT(host[0] == 1);
}

static void post(void *semaphore)
{
    host[0]++;
    sem_post(semaphore);
}

static void callback_runs_unasked(void)
{
    sem_t done;
    sem_init(&done, 0, 0);
    OK(cudaMemsetAsync(device, 2, 1, first));
    OK(cudaMemcpyAsync(host, device, 1, cudaMemcpyDeviceToHost, first));
    OK(cudaLaunchHostFunc(first, post, &done));
    sem_wait(&done);
    EXPECT(host[0] == 3);
    OK(cudaStreamSynchronize(first));
}

static void double_it(void *cell)
{
    *(char *)cell *= 2;
}

static void captured_graph_replays(void)
{
    CUfunction kernel = kernel_from("st.global.u32 [%p], %v;");
    cudaGraph_t graph;
    cudaGraphExec_t replay;
    OK(cudaStreamBeginCapture(first, cudaStreamCaptureModeGlobal));
    OK(cudaMemcpyAsync(device, host, 1, cudaMemcpyHostToDevice, first));
    OK(cudaEventRecord(event, first));
    OK(cudaStreamWaitEvent(second, event, 0));
    OK(LAUNCH(kernel, second, device + 4));
    OK(cudaMemcpyAsync(host + 1, device, 1, cudaMemcpyDeviceToHost, second));
    OK(cudaLaunchHostFunc(second, double_it, host + 1));
    OK(cudaEventRecord(event, second));
    OK(cudaStreamWaitEvent(first, event, 0));
    OK(cudaStreamEndCapture(first, &graph));
    OK(cudaGraphInstantiate(&replay, graph, 0));
    OK(cudaGraphDestroy(graph));
    for (char round = 1; round <= 3; round++) {
        host[0] = round;
        OK(cudaGraphLaunch(replay, first));
        OK(cudaStreamSynchronize(first));
        EXPECT(host[1] == 2 * round);
    }
    OK(cudaGraphExecDestroy(replay));
}

static void relaxed_thread_allocates_during_capture(void)
{
    enum cudaStreamCaptureMode mode = cudaStreamCaptureModeRelaxed;
    cudaGraph_t graph;
    OK(cudaStreamBeginCapture(first, cudaStreamCaptureModeGlobal));
    OK(cudaThreadExchangeStreamCaptureMode(&mode));
    device_memory(8);
    OK(cudaThreadExchangeStreamCaptureMode(&mode));
    OK(cudaStreamEndCapture(first, &graph));
    OK(cudaGraphDestroy(graph));
}

static void built_graph_follows_its_edges(void)
{
    cudaGraph_t graph;
    cudaGraphExec_t replay;
    cudaGraphNode_t fetch, fill;
    OK(cudaGraphCreate(&graph, 0));
    OK(cudaGraphAddMemcpyNode1D(&fetch, graph, NULL, 0, host, device, 1, cudaMemcpyDeviceToHost));
    OK(cudaGraphAddMemsetNode(&fill, graph, NULL, 0, &(struct cudaMemsetParams){device, 0, 9, 1, 1, 1}));
    OK(cudaGraphAddDependencies(graph, &fill, &fetch, NULL, 1));
    OK(cudaGraphInstantiate(&replay, graph, 0));
    OK(cudaGraphLaunch(replay, first));
    OK(cudaStreamSynchronize(first));
    EXPECT(host[0] == 9);
}

int main(void)
{
    host = pinned_memory(8, 0);
    device = device_memory(8);
    first = new_stream(cudaStreamNonBlocking);
    second = new_stream(cudaStreamNonBlocking);
    OK(cudaEventCreate(&event));
    event_orders_streams();
    callback_runs_unasked();
    captured_graph_replays();
    relaxed_thread_allocates_during_capture();
    built_graph_follows_its_edges();
    OK(cudaDeviceReset());
}
