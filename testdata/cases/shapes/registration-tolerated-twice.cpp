// Registration that may already have happened is tolerated, and only undone by whoever did it.
#include <cuda_runtime.h>
#include <vector>
#include "../../examples/check.h"

class Pin {
public:
    Pin(void *p, size_t n) {
        cudaError_t status = cudaHostRegister(p, n, cudaHostRegisterDefault);
        if (status == cudaErrorHostMemoryAlreadyRegistered) { (void)cudaGetLastError(); return; }
        CHECK(status);
        owned_ = p;
    }
    ~Pin() { if (owned_) CHECK(cudaHostUnregister(owned_)); }
private:
    void *owned_ = nullptr;
};
int main() {
    std::vector<char> bytes(8192);
    Pin outer(bytes.data(), bytes.size());
    Pin inner(bytes.data(), bytes.size());
}
