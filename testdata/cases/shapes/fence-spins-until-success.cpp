// A fence's wait spins until its event reports success, which a faulted context never does.
#include <chrono>
#include <cuda_runtime.h>
#include <thread>
#include "../../examples/check.h"

class Fence {
public:
    Fence() { CHECK(cudaEventCreate(&event_)); CHECK(cudaEventRecord(event_)); }
    ~Fence() { CHECK(cudaEventDestroy(event_)); }
    bool ready() const {
        if (!event_) return true;
        const cudaError_t status = cudaEventQuery(event_); // BUG: endless-poll
#ifdef FIXED
        if (status != cudaErrorNotReady) CHECK(status);
#endif
        return status == cudaSuccess;
    }
    void wait() const {
        while (!ready()) std::this_thread::sleep_for(std::chrono::microseconds(50)); // BUG: endless-poll
    }
private:
    cudaEvent_t event_ = nullptr;
};
int main() { Fence().wait(); }
