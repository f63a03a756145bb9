// RUN: %expect %s
#include "check.h"

#include <omp.h>
#include <thread>
#include <vector>

__global__ void add(float *to, const float *from) { to[threadIdx.x] += from[threadIdx.x]; }

static void launch(float *to, const float *from)
{
    add<<<1, 32>>>(to, from);
    CHECK(cudaGetLastError());
}

struct Shard {
    int device;
    float *values;
    cudaStream_t stream;
    cudaEvent_t done;
};

static std::vector<Shard> open_shards()
{
    int count;
    CHECK(cudaGetDeviceCount(&count));
    std::vector<Shard> shards(count);
    for (int i = 0; i < count; i++) {
        shards[i].device = i;
        CHECK(cudaSetDevice(i));
        CHECK(cudaMalloc(&shards[i].values, 128));
        CHECK(cudaMemset(shards[i].values, 0, 128));
        CHECK(cudaDeviceSynchronize());
        CHECK(cudaStreamCreate(&shards[i].stream));
        CHECK(cudaEventCreate(&shards[i].done));
    }
    return shards;
}

static void close_shards(const std::vector<Shard> &shards)
{
    for (const Shard &shard : shards) {
        CHECK(cudaSetDevice(shard.device));
        CHECK(cudaEventDestroy(shard.done));
        CHECK(cudaStreamDestroy(shard.stream));
        CHECK(cudaFree(shard.values));
    }
}

static void right_each_on_its_device()
{
    std::vector<Shard> shards = open_shards();
    for (Shard &shard : shards) {
        CHECK(cudaSetDevice(shard.device));
        add<<<1, 32, 0, shard.stream>>>(shard.values, shard.values);
        CHECK(cudaGetLastError());
        CHECK(cudaEventRecord(shard.done, shard.stream));
    }
    for (Shard &shard : shards)
        CHECK(cudaStreamSynchronize(shard.stream));
    close_shards(shards);
}

static void wrong_loop_forgets_to_select()
{
    std::vector<Shard> shards = open_shards();
    for (Shard &shard : shards)
        add<<<1, 32, 0, shard.stream>>>(shard.values, shard.values); // error: cross-context-handle
    CHECK(cudaGetLastError());
    close_shards(shards);
}

static void wrong_reduction_without_peer_access()
{
    std::vector<Shard> shards = open_shards();
    CHECK(cudaSetDevice(0));
    for (size_t i = 1; i < shards.size(); i++)
        add<<<1, 32>>>(shards[0].values, shards[i].values); // error: cross-device-access
    CHECK(cudaGetLastError());
    close_shards(shards);
}

static void right_reduction_with_peer_access()
{
    std::vector<Shard> shards = open_shards();
    CHECK(cudaSetDevice(0));
    for (size_t i = 1; i < shards.size(); i++) {
        int can;
        CHECK(cudaDeviceCanAccessPeer(&can, 0, i));
        if (!can)
            continue;
        if (cudaDeviceEnablePeerAccess(i, 0) == cudaErrorPeerAccessAlreadyEnabled)
            cudaGetLastError();
        launch(shards[0].values, shards[i].values);
    }
    close_shards(shards);
}

static void wrong_peer_access_the_other_way()
{
    float *a, *b;
    CHECK(cudaMalloc(&a, 128));
    CHECK(cudaDeviceEnablePeerAccess(1, 0));
    CHECK(cudaSetDevice(1));
    CHECK(cudaMalloc(&b, 128));
    add<<<1, 32>>>(b, a); // error: cross-device-access
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpyPeer(b, 0, a, 1, 128)); // warning: peer-copy-mismatch
    CHECK(cudaMemcpyPeer(b, 1, a, 0, 128));
    CHECK(cudaMemcpy(b, a, 128, cudaMemcpyDeviceToDevice)); // note: cross-context-copy
    CHECK(cudaFree(b));
    CHECK(cudaFree(a)); // check note: cross-context-free
}

static void right_managed_memory_is_everywhere()
{
    float *shared;
    CHECK(cudaMallocManaged(&shared, 128));
    CHECK(cudaSetDevice(1));
    launch(shared, shared);
    CHECK(cudaDeviceSynchronize());
    CHECK(cudaFree(shared));
}

class DeviceGuard {
  public:
    explicit DeviceGuard(int device)
    {
        CHECK(cudaGetDevice(&before_));
        CHECK(cudaSetDevice(device));
    }
    ~DeviceGuard() { CHECK(cudaSetDevice(before_)); }

  private:
    int before_;
};

static void right_guard_restores_device()
{
    float *home, *away;
    CHECK(cudaMalloc(&home, 128));
    {
        DeviceGuard guard(1);
        CHECK(cudaMalloc(&away, 128));
        launch(away, away);
        CHECK(cudaFree(away));
    }
    launch(home, home);
    CHECK(cudaFree(home));
}

static void wrong_worker_on_configured_device()
{
    float *values;
    CHECK(cudaSetDevice(atoi(getenv("DEVICE"))));
    CHECK(cudaMalloc(&values, 128));
    std::thread([=] {
        add<<<1, 32>>>(values, values); // warning: thread-default-device
        CHECK(cudaGetLastError());
    }).join();
    CHECK(cudaFree(values));
}

static void right_worker_on_device_zero()
{
    float *values;
    CHECK(cudaSetDevice(0));
    CHECK(cudaMalloc(&values, 128));
    std::thread(launch, values, values).join();
    CHECK(cudaFree(values));
}

static void right_thread_for_each_device()
{
    std::vector<Shard> shards = open_shards();
    std::vector<std::thread> workers;
    for (Shard &shard : shards)
        workers.emplace_back([&shard] {
            CHECK(cudaSetDevice(shard.device));
            launch(shard.values, shard.values);
        });
    for (std::thread &worker : workers)
        worker.join();
    close_shards(shards);
}

static void right_team_member_for_each_device()
{
    std::vector<Shard> shards = open_shards();
#pragma omp parallel num_threads(shards.size())
    {
        int rank = omp_get_thread_num();
        CHECK(cudaSetDevice(rank));
        launch(shards[rank].values, shards[rank].values);
    }
    close_shards(shards);
}

static void wrong_time_between_devices()
{
    cudaEvent_t start, stop;
    float milliseconds;
    CHECK(cudaEventCreate(&start));
    CHECK(cudaEventRecord(start));
    CHECK(cudaSetDevice(1));
    CHECK(cudaEventCreate(&stop));
    CHECK(cudaEventRecord(stop));
    CHECK(cudaEventElapsedTime(&milliseconds, start, stop)); // error: cross-context-handle
    CHECK(cudaEventDestroy(stop));
    CHECK(cudaEventDestroy(start));
}

static void right_reset_of_another_device()
{
    float *values;
    CHECK(cudaMalloc(&values, 128));
    CHECK(cudaSetDevice(1));
    CHECK(cudaDeviceReset());
    CHECK(cudaSetDevice(0));
    CHECK(cudaFree(values));
}
