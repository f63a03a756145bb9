// Each call's status goes into the same member, and only the last is looked at.
#include <cuda_runtime.h>
#include "../../examples/check.h"

class Uploader {
public:
    bool send(const void *host, size_t bytes) {
        status_ = cudaMalloc(&device_, bytes); // BUG: unchecked-status
#ifdef FIXED
        if (status_ != cudaSuccess) return false;
#endif
        status_ = cudaMemcpy(device_, host, bytes, cudaMemcpyHostToDevice);
        return status_ == cudaSuccess;
    }
    ~Uploader() { CHECK(cudaFree(device_)); }
private:
    cudaError_t status_ = cudaSuccess;
    void *device_ = nullptr;
};
int main() {
    static char bytes[64];
    return !Uploader().send(bytes, sizeof bytes);
}
