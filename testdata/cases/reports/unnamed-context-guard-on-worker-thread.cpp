// A scope guard that makes a context current is written as an unnamed temporary, so it is gone before the call. A worker thread has no other context.
// gpus: 1
#include <cuda.h>
#include <cstdio>
#include <cstdlib>
#include <thread>

#define CU(call) do { CUresult r_ = (call); if (r_ != CUDA_SUCCESS) { \
    std::fprintf(stderr, "driver error %d\n", int(r_)); std::exit(1); } } while (0)

class ContextScope {
public:
    explicit ContextScope(CUcontext context) { CU(cuCtxPushCurrent(context)); }
    ContextScope(const ContextScope&) = delete;
    ~ContextScope() {
        CUcontext popped;
        CU(cuCtxPopCurrent(&popped));
    }
};

struct Marker {
    CUcontext context;
    CUevent event;

    void place_on_default_stream() {
#ifdef FIXED
        ContextScope scope{context};
#else
        ContextScope{context}; // BUG: no-current-context
#endif
        CU(cuEventRecord(event, nullptr)); // BUG: no-current-context
    }
};

int main() {
    CUdevice device;
    Marker marker;
    CU(cuInit(0));
    CU(cuDeviceGet(&device, 0));
    CU(cuDevicePrimaryCtxRetain(&marker.context, device));
    unsigned seen = 0;
    {
        ContextScope scope{marker.context};
        CUdeviceptr word;
        CU(cuMemAlloc(&word, sizeof seen));
        CU(cuEventCreate(&marker.event, CU_EVENT_DISABLE_TIMING));
        CU(cuMemsetD32Async(word, 41, 1, nullptr));
        std::thread worker([&marker] { marker.place_on_default_stream(); });
        worker.join();
        CU(cuEventSynchronize(marker.event));
        CU(cuMemcpyDtoH(&seen, word, sizeof seen));
        CU(cuEventDestroy(marker.event));
        CU(cuMemFree(word));
    }
    CU(cuDevicePrimaryCtxRelease(device));
    return seen == 41 ? 0 : 2;
}
