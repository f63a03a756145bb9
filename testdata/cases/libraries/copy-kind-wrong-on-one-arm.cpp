// The copy kind is chosen by where the caller's buffer lives, and the arm for host buffers names the host as the source.
// gpus: 1
#include <cuda_runtime.h>
#include <cstdlib>

static void need(cudaError_t e) { if (e != cudaSuccess) std::exit(1); }

struct Sink { void* bytes; size_t size; bool on_host; };

void fill_with_ones(const Sink& sink) {
    void* made;
    need(cudaMalloc(&made, sink.size));
    need(cudaMemset(made, 1, sink.size));
#ifdef FIXED
    const cudaMemcpyKind way = sink.on_host ? cudaMemcpyDeviceToHost : cudaMemcpyDeviceToDevice;
#else
    const cudaMemcpyKind way = sink.on_host ? cudaMemcpyHostToDevice : cudaMemcpyDeviceToDevice; // BUG: copy-direction
#endif
    need(cudaMemcpy(sink.bytes, made, sink.size, way)); // BUG: copy-direction
    need(cudaFree(made));
}
