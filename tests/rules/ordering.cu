// RUN: %expect %s
#include "check.h"

#include <algorithm>
#include <atomic>
#include <cublas_v2.h>
#include <nccl.h>
#include <thread>
#include <vector>
#ifndef OBSERVED
#include <thrust/device_vector.h>
#endif

__global__ void square(int *out, const int *in) { out[threadIdx.x] = in[threadIdx.x] * in[threadIdx.x]; }

enum { COUNT = 32, BYTES = COUNT * sizeof(int) };

struct Lane {
    int *host, *device;
    cudaStream_t stream;
    cudaEvent_t done;
    explicit Lane(unsigned flags = cudaStreamDefault)
    {
        CHECK(cudaMallocHost(&host, BYTES));
        CHECK(cudaMalloc(&device, BYTES));
        CHECK(cudaStreamCreateWithFlags(&stream, flags));
        CHECK(cudaEventCreate(&done));
    }
    ~Lane()
    {
        CHECK(cudaEventDestroy(done));
        CHECK(cudaStreamDestroy(stream));
        CHECK(cudaFree(device));
        CHECK(cudaFreeHost(host));
    }
    void upload() { CHECK(cudaMemcpyAsync(device, host, BYTES, cudaMemcpyHostToDevice, stream)); }
    void download() { CHECK(cudaMemcpyAsync(host, device, BYTES, cudaMemcpyDeviceToHost, stream)); }
};

static void wrong_waits_for_other_stream()
{
    Lane a, b;
    a.download();
    CHECK(cudaStreamSynchronize(b.stream));
    printf("%d\n", a.host[3]); // error: unsynchronized-access
}

static void wrong_event_recorded_too_early()
{
    Lane a;
    CHECK(cudaEventRecord(a.done, a.stream));
    a.download();
    CHECK(cudaEventSynchronize(a.done));
    printf("%d\n", a.host[rand() % COUNT]); // error: unsynchronized-access
}

static void wrong_stream_wait_is_not_host_wait()
{
    Lane a, b;
    a.download();
    CHECK(cudaEventRecord(a.done, a.stream));
    CHECK(cudaStreamWaitEvent(b.stream, a.done));
    printf("%d\n", *a.host); // error: unsynchronized-access
}

static void right_ordered_through_event()
{
    Lane a(cudaStreamNonBlocking), b(cudaStreamNonBlocking);
    a.download();
    CHECK(cudaEventRecord(a.done, a.stream));
    CHECK(cudaStreamWaitEvent(b.stream, a.done));
    CHECK(cudaStreamSynchronize(b.stream));
    printf("%d\n", *a.host);
}

static void right_default_stream_waits_for_blocking_ones()
{
    Lane a;
    a.download();
    CHECK(cudaEventRecord(a.done));
    CHECK(cudaEventSynchronize(a.done));
    printf("%d\n", *a.host);
}

static void wrong_default_stream_skips_non_blocking_ones()
{
    Lane a(cudaStreamNonBlocking);
    int first;
    a.download();
    CHECK(cudaMemcpy(&first, a.device, sizeof first, cudaMemcpyDeviceToHost));
    printf("%d\n", *a.host); // error: unsynchronized-access
}

static void wrong_per_thread_stream_waits_for_itself()
{
    Lane a;
    a.download();
    CHECK(cudaStreamSynchronize(cudaStreamPerThread));
    printf("%d\n", *a.host); // error: unsynchronized-access
}

static void wrong_memset_returns_early()
{
    Lane a;
    a.download();
    CHECK(cudaMemset(a.device, 0, BYTES));
    printf("%d\n", *a.host); // error: unsynchronized-access
}

static void right_free_waits()
{
    Lane a;
    {
        Lane scratch;
        a.download();
    }
    printf("%d\n", *a.host);
}

static void right_both_only_read()
{
    Lane a;
    a.upload();
    printf("%d\n", *a.host);
}

static void right_pageable_lands_at_once()
{
    Lane a;
    std::vector<int> values(COUNT);
    CHECK(cudaMemcpyAsync(values.data(), a.device, BYTES, cudaMemcpyDeviceToHost, a.stream));
    printf("%d\n", values[0]);
}

// Not run: it loops for as long as rand() says.
static void wrong_refilled_in_loop()
{
    Lane a;
    while (int batch = rand()) {
        memset(a.host, batch, BYTES); // error: unsynchronized-access
        a.upload();
    }
}

// Not run: it loops for as long as rand() says.
static void right_ring_of_lanes()
{
    Lane lanes[3];
    for (int batch = 0, batches = rand(); batch < batches; batch++) {
        Lane &lane = lanes[batch % 3];
        CHECK(cudaEventSynchronize(lane.done));
        memset(lane.host, batch, BYTES);
        lane.upload();
        CHECK(cudaEventRecord(lane.done, lane.stream));
    }
}

static void right_chunks_of_one_buffer()
{
    Lane a;
    for (int chunk = 0; chunk < 4; chunk++) {
        for (int i = 0; i < 8; i++)
            a.host[8 * chunk + i] = i;
        CHECK(cudaMemcpyAsync(a.device + 8 * chunk, a.host + 8 * chunk, 32, cudaMemcpyHostToDevice, a.stream));
    }
}

static void wrong_managed_result_read_early()
{
    int *in, *out;
    CHECK(cudaMallocManaged(&in, BYTES));
    CHECK(cudaMallocManaged(&out, BYTES));
    square<<<1, COUNT>>>(out, in);
    CHECK(cudaGetLastError());
    printf("%d\n", in[5]);
    printf("%d\n", out[5]); // warning: unsynchronized-access
    CHECK(cudaFree(in));
    CHECK(cudaFree(out));
}

static void wrong_blas_result_read_early()
{
    cublasHandle_t handle;
    float *values, factor = 2;
    CHECK(cublasCreate(&handle));
    CHECK(cudaMallocManaged(&values, BYTES));
    CHECK(cublasSscal(handle, COUNT, &factor, values, 1));
    printf("%g\n", values[0]); // warning: unsynchronized-access
    CHECK(cudaFree(values));
    CHECK(cublasDestroy(handle));
}

static std::atomic<bool> landed;

static void right_callback_signals()
{
    Lane a;
    a.download();
    CHECK(cudaLaunchHostFunc(a.stream, [](void *host) { landed = *(int *)host >= 0; }, a.host));
    while (!landed)
        std::this_thread::yield();
    printf("%d\n", *a.host);
}

static void right_callback_fills_source()
{
    Lane a;
    for (int round = 0; round < 2; round++) {
        CHECK(cudaLaunchHostFunc(a.stream, [](void *host) { *(int *)host = 1; }, a.host));
        a.upload();
    }
}

static void on_done(cudaStream_t stream, cudaError_t status, void *)
{
    puts(cudaGetErrorString(status));
    CHECK(cudaStreamSynchronize(stream)); // error: call-in-callback
}

static void wrong_old_style_callback()
{
    Lane a;
    CHECK(cudaStreamAddCallback(a.stream, on_done, nullptr, 0));
}

static void wrong_freed_before_consumer()
{
    Lane a, b;
    int *scratch;
    CHECK(cudaMallocAsync(&scratch, BYTES, a.stream));
    CHECK(cudaMemsetAsync(scratch, 0, BYTES, a.stream));
    CHECK(cudaEventRecord(a.done, a.stream));
    CHECK(cudaStreamWaitEvent(b.stream, a.done));
    square<<<1, COUNT, 0, b.stream>>>(b.device, scratch);
    CHECK(cudaGetLastError());
    CHECK(cudaFreeAsync(scratch, a.stream)); // error: unordered-free
}

static void right_freed_after_consumer()
{
    Lane a, b;
    int *scratch;
    CHECK(cudaMallocAsync(&scratch, BYTES, b.stream));
    CHECK(cudaMemsetAsync(scratch, 0, BYTES, b.stream));
    square<<<1, COUNT, 0, b.stream>>>(b.device, scratch);
    CHECK(cudaGetLastError());
    CHECK(cudaEventRecord(b.done, b.stream));
    CHECK(cudaStreamWaitEvent(a.stream, b.done));
    CHECK(cudaFreeAsync(scratch, a.stream));
}

template <class Body> static void replay(Lane &lane, cudaStreamCaptureMode mode, Body body)
{
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    CHECK(cudaStreamBeginCapture(lane.stream, mode));
    body();
    CHECK(cudaStreamEndCapture(lane.stream, &graph));
    CHECK(cudaGraphInstantiate(&executable, graph, 0));
    CHECK(cudaGraphDestroy(graph));
    CHECK(cudaGraphLaunch(executable, lane.stream));
    CHECK(cudaGraphExecDestroy(executable));
}

static void wrong_graph_result_read_early()
{
    Lane a;
    replay(a, cudaStreamCaptureModeGlobal, [&] { a.download(); });
    printf("%d\n", *a.host); // error: unsynchronized-access
}

static void wrong_waits_in_relaxed_capture()
{
    Lane a, b;
    replay(a, cudaStreamCaptureModeRelaxed, [&] {
        CHECK(cudaEventRecord(a.done, a.stream));
        CHECK(cudaStreamWaitEvent(b.stream, a.done));
        CHECK(cudaStreamSynchronize(b.stream)); // error: illegal-during-capture
        CHECK(cudaDeviceSynchronize()); // error: illegal-during-capture
        square<<<1, COUNT>>>(a.device, a.device); // error: illegal-during-capture
        CHECK(cudaGetLastError());
    });
}

static void right_fork_and_join_in_capture()
{
    Lane a, b;
    replay(a, cudaStreamCaptureModeGlobal, [&] {
        int *scratch;
        CHECK(cudaEventRecord(a.done, a.stream));
        CHECK(cudaStreamWaitEvent(b.stream, a.done));
        CHECK(cudaMallocAsync(&scratch, BYTES, b.stream));
        b.upload();
        *b.host = 1;
        CHECK(cudaFreeAsync(scratch, b.stream));
        CHECK(cudaEventRecord(b.done, b.stream));
        CHECK(cudaStreamWaitEvent(a.stream, b.done));
    });
}

static void wrong_only_once_the_mode_is_restored()
{
    Lane a;
    replay(a, cudaStreamCaptureModeGlobal, [&] {
        cudaStreamCaptureStatus status;
        CHECK(cudaStreamIsCapturing(a.stream, &status));
        if (status == cudaStreamCaptureStatusNone)
            CHECK(cudaStreamSynchronize(a.stream));
        cudaStreamCaptureMode mode = cudaStreamCaptureModeRelaxed;
        void *scratch;
        CHECK(cudaThreadExchangeStreamCaptureMode(&mode));
        CHECK(cudaMalloc(&scratch, BYTES));
        CHECK(cudaThreadExchangeStreamCaptureMode(&mode));
        CHECK(cudaFree(scratch)); // error: illegal-during-capture
    });
}

static void right_other_thread_in_thread_local_capture()
{
    Lane a;
    replay(a, cudaStreamCaptureModeThreadLocal, [] { std::thread([] { Lane other; }).join(); });
}

static void wrong_copy_left_on_default_stream()
{
    Lane a;
    CHECK(cudaMemcpyAsync(a.host, a.device, BYTES, cudaMemcpyDeviceToHost));
    CHECK(cudaStreamSynchronize(a.stream));
    printf("%d\n", *a.host); // error: unsynchronized-access
}

static void right_later_work_follows_default_stream()
{
    Lane a;
    CHECK(cudaMemcpyAsync(a.host, a.device, BYTES, cudaMemcpyDeviceToHost));
    CHECK(cudaMemsetAsync(a.device, 0, BYTES, a.stream));
    CHECK(cudaStreamSynchronize(a.stream));
    printf("%d\n", *a.host);
}

static void right_callback_hands_over_to_thread()
{
    Lane a;
    a.download();
    auto hand_over = [](void *host) { std::thread([=] { printf("%d\n", *(int *)host); }).detach(); };
    CHECK(cudaLaunchHostFunc(a.stream, hand_over, a.host));
}

__global__ void hold(volatile int *latch) { while (!*latch) {} }

static void right_kernel_polls_latch()
{
    Lane a;
    hold<<<1, 1, 0, a.stream>>>(a.host);
    CHECK(cudaGetLastError());
    *a.host = 1;
}

static void wrong_plain_free_does_not_wait()
{
    Lane a;
    void *scratch;
    CHECK(cudaMallocAsync(&scratch, BYTES, a.stream));
    CHECK(cudaMemsetAsync(scratch, 0, BYTES, a.stream));
    CHECK(cudaFree(scratch)); // error: unordered-free
}

static void right_graph_allocates_on_every_launch()
{
    Lane a;
    void *result;
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    CHECK(cudaStreamBeginCapture(a.stream, cudaStreamCaptureModeGlobal));
    CHECK(cudaMallocAsync(&result, BYTES, a.stream));
    CHECK(cudaStreamEndCapture(a.stream, &graph));
    CHECK(cudaGraphInstantiate(&executable, graph, 0));
    for (int round = 0; round < 2; round++) {
        CHECK(cudaGraphLaunch(executable, a.stream));
        CHECK(cudaFreeAsync(result, a.stream));
    }
    CHECK(cudaGraphExecDestroy(executable));
    CHECK(cudaGraphDestroy(graph));
}

static void wrong_timing_does_not_wait()
{
    Lane a, b;
    float ms;
    CHECK(cudaEventRecord(b.done, a.stream));
    a.download();
    CHECK(cudaEventRecord(a.done, a.stream));
    if (cudaEventElapsedTime(&ms, b.done, a.done) != cudaSuccess)
        ms = 0;
    printf("%d %f\n", *a.host, ms); // error: unsynchronized-access
}

static void right_timing_succeeded()
{
    Lane a, b;
    float ms;
    CHECK(cudaEventRecord(b.done, a.stream));
    a.download();
    CHECK(cudaEventRecord(a.done, a.stream));
    if (cudaEventElapsedTime(&ms, b.done, a.done) == cudaSuccess)
        printf("%d %f\n", *a.host, ms);
}

static void wrong_query_is_not_read()
{
    Lane a;
    a.download();
    (void)cudaStreamQuery(a.stream);
    printf("%d\n", *a.host); // error: unsynchronized-access
}

static void wrong_time_read_early()
{
    Lane a, b;
    float milliseconds;
    CHECK(cudaEventRecord(a.done, a.stream));
    CHECK(cudaEventRecord(b.done, b.stream));
    CHECK(cudaStreamSynchronize(a.stream));
    CHECK(cudaEventElapsedTime(&milliseconds, a.done, b.done)); // check warning: unfinished-event // run note: unfinished-event
}

static void wrong_time_read_early_and_unchecked()
{
    Lane a, b;
    float milliseconds;
    CHECK(cudaEventRecord(a.done));
    CHECK(cudaEventRecord(b.done));
    (void)cudaEventElapsedTime(&milliseconds, a.done, b.done);
    CHECK(cudaEventRecord(b.done));
    cudaEventElapsedTime(&milliseconds, a.done, b.done); // check warning: unfinished-event
    cudaEventElapsedTime(&milliseconds, a.done, b.done);
    CHECK(cudaGetLastError());
}

static void right_time_after_a_blocking_copy()
{
    Lane a, b;
    float milliseconds;
    CHECK(cudaEventRecord(a.done, a.stream));
    CHECK(cudaEventRecord(b.done, a.stream));
    CHECK(cudaMemcpy(a.host, a.device, BYTES, cudaMemcpyDeviceToHost));
    CHECK(cudaEventElapsedTime(&milliseconds, a.done, b.done));
}

static void right_time_is_polled_for()
{
    Lane a, b;
    float milliseconds;
    CHECK(cudaEventRecord(a.done));
    CHECK(cudaEventRecord(b.done));
    cudaError_t status;
    while ((status = cudaEventElapsedTime(&milliseconds, a.done, b.done)) == cudaErrorNotReady)
        puts("waiting");
    CHECK(status);
}

// Not run: it exits with status 1.
static void right_time_is_optional()
{
    Lane a, b;
    float milliseconds;
    CHECK(cudaEventRecord(a.done));
    CHECK(cudaEventRecord(b.done));
    if (cudaEventElapsedTime(&milliseconds, a.done, b.done) != cudaSuccess)
        milliseconds = 0;
    if (rand())
        exit(1);
}

static void right_time_is_waited_for_if_need_be()
{
    Lane a, b;
    float milliseconds;
    CHECK(cudaEventRecord(a.done));
    CHECK(cudaEventRecord(b.done));
    if (cudaEventElapsedTime(&milliseconds, a.done, b.done) == cudaErrorNotReady)
        CHECK(cudaEventSynchronize(b.done));
}

static void right_time_is_given_three_tries()
{
    Lane a, b;
    float milliseconds;
    CHECK(cudaEventRecord(a.done));
    CHECK(cudaEventRecord(b.done));
    for (int tries = 1; cudaEventElapsedTime(&milliseconds, a.done, b.done); tries++)
        if (tries == 3)
            exit(2);
}

static void right_all_events_are_polled()
{
    Lane a, b;
    float milliseconds;
    std::vector<cudaEvent_t> events{a.done, b.done};
    CHECK(cudaEventRecord(a.done));
    CHECK(cudaEventRecord(b.done));
    while (!std::all_of(events.begin(), events.end(), [](cudaEvent_t event) { return cudaEventQuery(event) != cudaErrorNotReady; }))
        puts("waiting");
    CHECK(cudaEventElapsedTime(&milliseconds, a.done, b.done));
}

// Not run: Thrust takes nvcc longer than all the other scenarios do.
static void right_thrust_element_read_waits()
{
    Lane a;
    thrust::device_vector<int> values(COUNT);
    a.download();
    int first = values[0];
    printf("%d %d\n", first, *a.host);
}

// Not run: NCCL is not emulated.
static void wrong_collective_is_no_wait()
{
    Lane a, b;
    ncclComm_t peers;
    CHECK(ncclCommInitAll(&peers, 1, nullptr));
    a.download();
    CHECK(ncclAllReduce(b.device, b.device, COUNT, ncclInt, ncclSum, peers, b.stream));
    printf("%d\n", *a.host); // error: unsynchronized-access
}

// Not run: NCCL is not emulated.
static void right_collective_joins_the_ranks_streams()
{
    Lane a, b;
    ncclComm_t ranks[2];
    CHECK(ncclCommInitAll(ranks, 2, nullptr));
    a.download();
    CHECK(ncclGroupStart());
    CHECK(ncclAllReduce(a.device, a.device, COUNT, ncclInt, ncclSum, ranks[0], a.stream));
    CHECK(ncclAllReduce(b.device, b.device, COUNT, ncclInt, ncclSum, ranks[1], b.stream));
    CHECK(ncclGroupEnd());
    CHECK(cudaStreamSynchronize(b.stream));
    printf("%d\n", *a.host);
}

// Each flag doubles the paths. Those that must merge should not be the ones that differ in the
// copy.
static void wrong_read_among_many_paths()
{
    Lane a;
    void *extra[4] = {};
    for (void *&block : extra)
        if (rand())
            CHECK(cudaMalloc(&block, BYTES));
    bool fetches = rand();
    if (fetches)
        a.download();
    if (fetches)
        printf("%d\n", *a.host); // error: unsynchronized-access
    for (void *block : extra)
        CHECK(cudaFree(block));
}
