// An owning class's move assignment overwrites the pointer that its destructor would free; a library method assigns to a filled member.
// gpus: 1
#include <cuda_runtime.h>
#include <cstdlib>
#include <utility>

static void need(cudaError_t e) { if (e != cudaSuccess) std::abort(); }

template <class T> class Slab {
public:
    Slab() = default;
    explicit Slab(size_t n) { need(cudaMalloc(&at_, n * sizeof(T))); } // BUG: leak
    Slab& operator=(Slab&& from) {
#ifdef FIXED
        std::swap(at_, from.at_);
#else
        at_ = from.at_; // BUG: leak
        from.at_ = nullptr;
#endif
        return *this;
    }
    ~Slab() { need(cudaFree(at_)); }
private:
    T* at_ = nullptr;
};

struct Solver {
    void regrid(size_t cells);
    Slab<float> field;
};

void Solver::regrid(size_t cells) { field = Slab<float>(cells); } // BUG: leak
