// A library class page-locks a member vector in its set-up method; nothing unregisters it, so the implicit destructor frees it locked.
// gpus: 1
#include <cuda_runtime.h>
#include <cstdlib>
#include <vector>

static void need(cudaError_t e) { if (e != cudaSuccess) std::exit(1); }

class Intake {
public:
    void reserve(size_t samples);
#ifdef FIXED
    ~Intake() { if (!ring_.empty()) need(cudaHostUnregister(ring_.data())); }
#endif
private:
    std::vector<float> ring_; // BUG: host-registration
};

void Intake::reserve(size_t samples) {
    if (!ring_.empty() || !samples) return;
    ring_.resize(samples);
    need(cudaHostRegister(ring_.data(), samples * sizeof(float), cudaHostRegisterDefault)); // BUG: host-registration
}
