// A thread pool's worker runs a task for data on device 1 without selecting it.
#include <condition_variable>
#include <cuda_runtime.h>
#include <functional>
#include <future>
#include <mutex>
#include <queue>
#include <thread>
#include "../../examples/check.h"

class Pool {
public:
    Pool() : worker_(&Pool::loop, this) {}
    ~Pool() {
        { std::lock_guard<std::mutex> hold(mutex_); stop_ = true; }
        wake_.notify_all();
        worker_.join();
    }
    void post(std::function<void()> task) {
        { std::lock_guard<std::mutex> hold(mutex_); tasks_.push(std::move(task)); }
        wake_.notify_one();
    }
private:
    void loop() {
        for (;;) {
            std::unique_lock<std::mutex> lock(mutex_);
            wake_.wait(lock, [this] { return stop_ || !tasks_.empty(); });
            if (tasks_.empty()) return;
            auto task = std::move(tasks_.front());
            tasks_.pop();
            lock.unlock();
            task();
        }
    }
    std::mutex mutex_;
    std::condition_variable wake_;
    std::queue<std::function<void()>> tasks_;
    bool stop_ = false;
    std::thread worker_;
};
int main() {
    void *frame;
    CHECK(cudaSetDevice(1));
    CHECK(cudaMalloc(&frame, 256));
    {
        Pool pool;
        pool.post([frame] {
#ifdef FIXED
            CHECK(cudaSetDevice(1));
#endif
            CHECK(cudaMemset(frame, 0, 256)); // BUG: thread-default-device
        });
    }
    CHECK(cudaFree(frame));
}
