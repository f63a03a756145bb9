// RUN: %expect %s
#include "check.h"

#include <atomic>
#include <condition_variable>
#include <cuda.h>
#include <cuda_runtime.h>
#include <functional>
#include <future>
#include <mutex>
#include <omp.h>
#include <pthread.h>
#include <queue>
#include <semaphore.h>
#include <thread>
#include <unistd.h>
#include <vector>

class Pool {
  public:
    Pool()
    {
        for (int i = 0; i < 2; i++)
            workers_.emplace_back(&Pool::work, this);
    }
    ~Pool()
    {
        {
            std::lock_guard<std::mutex> lock(mutex_);
            stopping_ = true;
        }
        wake_.notify_all();
        for (std::thread &worker : workers_)
            worker.join();
    }
    void submit(std::function<void()> job)
    {
        {
            std::lock_guard<std::mutex> lock(mutex_);
            jobs_.push(std::move(job));
        }
        wake_.notify_one();
    }

  private:
    void work()
    {
        for (;;) {
            std::function<void()> job;
            {
                std::unique_lock<std::mutex> lock(mutex_);
                wake_.wait(lock, [this] { return stopping_ || !jobs_.empty(); });
                if (jobs_.empty())
                    return;
                job = std::move(jobs_.front());
                jobs_.pop();
            }
            job();
        }
    }
    std::mutex mutex_;
    std::condition_variable wake_;
    std::queue<std::function<void()>> jobs_;
    bool stopping_ = false;
    std::vector<std::thread> workers_;
};

static CUcontext new_context()
{
    CUcontext context;
    CHECK(cuInit(0));
    CHECK(cuCtxCreate(&context, nullptr, 0, 0));
    return context;
}

static void wrong_pool_has_no_context()
{
    new_context();
    Pool pool;
    pool.submit([] { CHECK(cuCtxSynchronize()); }); // error: no-current-context
    CHECK(cudaDeviceReset());
    exit(0);
}

static void right_pool_job_binds_context()
{
    CUcontext context = new_context();
    {
        Pool pool;
        for (int i = 0; i < 3; i++)
            pool.submit([context] {
                CHECK(cuCtxSetCurrent(context));
                CHECK(cuCtxSynchronize());
            });
    }
    CHECK(cuCtxDestroy(context));
}

static void wrong_async_has_no_context()
{
    CUcontext context = new_context();
    auto done = std::async(std::launch::async, [] {
        return cuCtxSynchronize(); // error: no-current-context
    });
    CHECK(done.get());
    CHECK(cuCtxDestroy(context));
}

static void wrong_freed_by_joined_thread()
{
    void *p;
    CHECK(cudaMalloc(&p, 64));
    std::thread([p] { CHECK(cudaFree(p)); }).join();
    CHECK(cudaMemset(p, 0, 64)); // error: use-after-free
}

static void right_worker_waits_for_flag()
{
    std::atomic<bool> ready{false};
    void *p = nullptr;
    std::thread worker([&] {
        while (!ready.load())
            std::this_thread::yield();
        CHECK(cudaMemset(p, 0, 64));
    });
    CHECK(cudaMalloc(&p, 64));
    ready = true;
    worker.join();
    CHECK(cudaFree(p));
}

static void right_worker_waits_for_promise()
{
    std::promise<void *> promise;
    std::thread worker([future = promise.get_future()]() mutable { CHECK(cudaFree(future.get())); });
    void *p;
    CHECK(cudaMalloc(&p, 64));
    CHECK(cudaMemset(p, 0, 64));
    promise.set_value(p);
    worker.join();
}

static void right_worker_waits_for_mutex()
{
    std::mutex gate;
    void *p = nullptr;
    gate.lock();
    std::thread worker([&] {
        std::lock_guard<std::mutex> lock(gate);
        CHECK(cudaMemset(p, 0, 64));
    });
    CHECK(cudaMalloc(&p, 64));
    gate.unlock();
    worker.join();
    CHECK(cudaFree(p));
}

static sem_t filled;
static void *shared_block;

static void *consume(void *)
{
    sem_wait(&filled);
    CHECK(cudaMemset(shared_block, 0, 64));
    return nullptr;
}

static void right_worker_waits_for_semaphore()
{
    pthread_t worker;
    sem_init(&filled, 0, 0);
    pthread_create(&worker, nullptr, consume, nullptr);
    CHECK(cudaMalloc(&shared_block, 64));
    sem_post(&filled);
    pthread_join(worker, nullptr);
    CHECK(cudaFree(shared_block));
}

static void *produce(void *)
{
    void *p;
    CHECK(cudaMalloc(&p, 64));
    return p;
}

static void wrong_result_of_thread()
{
    pthread_t worker;
    void *p;
    pthread_create(&worker, nullptr, produce, nullptr);
    pthread_join(worker, &p);
    free(p); // error: mismatched-free
}

static void right_team_allocates_by_rank()
{
    void *blocks[4] = {};
#pragma omp parallel num_threads(4)
    CHECK(cudaMalloc(&blocks[omp_get_thread_num()], 64));
    for (void *block : blocks) {
        CHECK(cudaMemset(block, 0, 64));
        CHECK(cudaFree(block));
    }
}

static void right_team_shares_a_loop()
{
    void *blocks[4];
    for (void *&block : blocks)
        CHECK(cudaMalloc(&block, 64));
#pragma omp parallel
    {
#pragma omp for
        for (int i = 0; i < 4; i++)
            CHECK(cudaFree(blocks[i]));
    }
}

static void bound_job(int, CUdeviceptr *out)
{
    CHECK(cuMemAlloc(out, 64)); // error: no-current-context
}

static void wrong_bound_job()
{
    static CUdeviceptr block;
    CUcontext context = new_context();
    std::thread(std::bind(bound_job, 1, &block)).join();
    CHECK(cuCtxDestroy(context));
}

static void wrong_packaged_job()
{
    CUcontext context = new_context();
    std::packaged_task<int()> task([] { return (int)cuCtxSynchronize(); }); // error: no-current-context
    std::future<int> result = task.get_future();
    std::thread(std::move(task)).join();
    CHECK(result.get());
    CHECK(cuCtxDestroy(context));
}

static void wrong_every_member_frees()
{
    void *block;
    CHECK(cudaMalloc(&block, 64));
#pragma omp parallel
    CHECK(cudaFree(block)); // error: double-free
}

static void right_only_the_owner_thread_calls()
{
    CUcontext context = new_context();
    auto finish = [owner = std::this_thread::get_id()] {
        if (std::this_thread::get_id() == owner)
            CHECK(cuCtxSynchronize());
    };
    std::thread(finish).join();
    finish();
    CHECK(cuCtxDestroy(context));
}

static void right_only_the_parent_frees()
{
    void *block;
    pid_t owner = getpid();
    CHECK(cudaMalloc(&block, 64));
    if (fork() < 0)
        exit(1);
    if (getpid() != owner)
        _exit(0);
    CHECK(cudaFree(block));
}
