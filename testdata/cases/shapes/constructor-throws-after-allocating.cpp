// A constructor throws after its first allocation, so the destructor never frees it.
#include <cuda_runtime.h>
#include <stdexcept>
#include "../../examples/check.h"

class Plan {
public:
    explicit Plan(int width) {
#ifdef FIXED
        if (width % 8) throw std::invalid_argument("width");
#endif
        CHECK(cudaMalloc(&twiddles_, 1024)); // BUG: leak
        if (width % 8) throw std::invalid_argument("width"); // BUG: leak
    }
    Plan(const Plan &) = delete;
    ~Plan() { CHECK(cudaFree(twiddles_)); }
private:
    void *twiddles_ = nullptr;
};
int main() {
    for (int width : {12, 16}) {
        try {
            Plan plan(width);
        } catch (const std::invalid_argument &) {
            puts("skipped");
        }
    }
}
