// RUN: %expect %s
#include "check.h"

#include <cublas_v2.h>
#include <cuda.h>
#include <cuda_runtime.h>
#include <future>
#include <memory>
#include <thread>
#include <vector>

static CUcontext new_context()
{
    CUcontext context;
    CHECK(cuInit(0));
    CHECK(cuCtxCreate(&context, nullptr, 0, 0));
    CHECK(cuCtxPopCurrent(nullptr));
    return context;
}

class Scope {
  public:
    explicit Scope(CUcontext context) { CHECK(cuCtxPushCurrent(context)); }
    ~Scope() { CHECK(cuCtxPopCurrent(nullptr)); }
};

struct Session {
    CUcontext context = new_context();
    CUdeviceptr frame = 0;
    CUstream stream = nullptr;
    CUevent done = nullptr;
    Session()
    {
        Scope scope(context);
        CHECK(cuMemAlloc(&frame, 256));
        CHECK(cuStreamCreate(&stream, CU_STREAM_NON_BLOCKING));
        CHECK(cuEventCreate(&done, 0));
    }
    ~Session() { CHECK(cuCtxDestroy(context)); }
};

static void wrong_before_init()
{
    int count;
    CHECK(cuDeviceGetCount(&count)); // error: no-current-context
}

static void wrong_unnamed_guard()
{
    Session session;
    Scope{session.context};
    CHECK(cuMemsetD8(session.frame, 0, 256)); // error: no-current-context
}

static void wrong_retained_but_not_current()
{
    CUcontext primary;
    size_t available, total;
    CHECK(cuInit(0));
    CHECK(cuDevicePrimaryCtxRetain(&primary, 0));
    CHECK(cuMemGetInfo(&available, &total)); // error: no-current-context
    CHECK(cuDevicePrimaryCtxRelease(0));
}

static void wrong_get_device_binds_nothing()
{
    CHECK(cudaFree(nullptr));
    std::async(std::launch::async, [] {
        int device;
        CHECK(cudaGetDevice(&device));
        CHECK(cuCtxSynchronize()); // error: no-current-context
    }).get();
}

static void right_own_stream_needs_no_context()
{
    Session session;
    std::thread([&] {
        CHECK(cuMemsetD8Async(session.frame, 0, 256, session.stream));
        CHECK(cuEventRecord(session.done, session.stream));
        CHECK(cuStreamSynchronize(session.stream));
    }).join();
}

static void right_binds_only_if_it_must()
{
    Session session;
    std::thread([&] {
        CUcontext current;
        CHECK(cuCtxGetCurrent(&current));
        if (current != session.context)
            CHECK(cuCtxSetCurrent(session.context));
        CHECK(cuMemsetD8(session.frame, 0, 256));
    }).join();
}

static void right_runtime_call_binds()
{
    std::thread([] {
        CHECK(cudaFree(nullptr));
        CHECK(cuCtxSynchronize());
    }).join();
}

static void wrong_event_of_other_session()
{
    Session a, b;
    CHECK(cuEventRecord(a.done, a.stream));
    CHECK(cuStreamWaitEvent(b.stream, a.done, 0));
    CHECK(cuEventRecord(a.done, b.stream)); // error: cross-context-handle
}

static void wrong_copies_between_sessions()
{
    std::vector<std::unique_ptr<Session>> sessions;
    for (int i = 0; i < 2; i++)
        sessions.push_back(std::make_unique<Session>());
    Session &a = *sessions[0], &b = *sessions[1];
    Scope scope(b.context);
    CHECK(cuMemcpy(b.frame, a.frame, 256));
    CHECK(cuMemsetD8Async(a.frame, 0, 256, a.stream));
    CHECK(cuStreamSynchronize(a.stream));
    CHECK(cuMemcpyDtoDAsync(b.frame, a.frame, 256, b.stream)); // warning: cross-context-copy
    CHECK(cuMemcpyPeer(b.frame, b.context, a.frame, b.context, 256)); // warning: peer-copy-mismatch
    CHECK(cuMemFree(a.frame)); // warning: cross-context-free
}

static void wrong_set_device_replaces_context()
{
    Session session;
    Scope scope(session.context);
    CHECK(cudaSetDevice(0));
    CHECK(cuEventRecord(session.done, nullptr)); // error: cross-context-handle
}

static void wrong_destroyed_under_thread()
{
    CUcontext context = new_context();
    CHECK(cuCtxSetCurrent(context));
    std::thread([=] { CHECK(cuCtxDestroy(context)); }).join();
    CHECK(cuCtxSynchronize()); // error: destroyed-context
}

static void wrong_pushed_after_destruction()
{
    CUcontext context = Session().context;
    CHECK(cuCtxPushCurrent(context)); // error: destroyed-context
    CHECK(cuCtxPopCurrent(nullptr)); // run error: unbalanced-context
}

static void wrong_last_release()
{
    CUcontext primary;
    CUdeviceptr block;
    CHECK(cuInit(0));
    CHECK(cuDevicePrimaryCtxRetain(&primary, 0));
    CHECK(cuCtxSetCurrent(primary));
    CHECK(cuMemAlloc(&block, 256));
    CHECK(cuDevicePrimaryCtxRelease(0));
    CHECK(cuMemFree(block)); // error: destroyed-context
}

static void right_runtime_holds_a_reference()
{
    void *block;
    CUcontext primary;
    CHECK(cudaMalloc(&block, 256));
    CHECK(cuDevicePrimaryCtxRetain(&primary, 0));
    CHECK(cuDevicePrimaryCtxRelease(0));
    CHECK(cudaFree(block));
}

static void wrong_release_of_runtimes_reference()
{
    CHECK(cudaFree(nullptr));
    CHECK(cuDevicePrimaryCtxRelease(0)); // warning: unbalanced-context
}

static bool clear_frame(const Session &session, size_t size)
{
    CHECK(cuCtxPushCurrent(session.context));
    if (size > 256)
        return false; // check warning: unbalanced-context
    CHECK(cuMemsetD8(session.frame, 0, size));
    CHECK(cuCtxPopCurrent(nullptr));
    return true;
}

static void wrong_early_return_leaves_push()
{
    Session session;
    if (!clear_frame(session, 512))
        clear_frame(session, 256);
}

static void clear_or_throw(const Session &session, size_t size)
{
    CHECK(cuCtxPushCurrent(session.context));
    if (size > 256)
        throw size; // check warning: unbalanced-context
    CHECK(cuMemsetD8(session.frame, 0, size));
    CHECK(cuCtxPopCurrent(nullptr));
}

static void wrong_exception_leaves_push()
{
    Session session;
    try {
        clear_or_throw(session, 512);
    } catch (size_t) {
        clear_or_throw(session, 256);
    }
}

static void wrong_handle_on_other_device()
{
    cublasHandle_t handle;
    float *values, factor = 2;
    CHECK(cublasCreate(&handle));
    CHECK(cudaSetDevice(1));
    CHECK(cudaMalloc(&values, 256));
    CHECK(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_HOST));
    CHECK(cublasSscal(handle, 64, &factor, values, 1)); // error: cross-context-handle
    CHECK(cudaFree(values));
    CHECK(cublasDestroy(handle));
}

static void wrong_host_scalar_in_device_mode()
{
    cublasHandle_t handle;
    float *values, factor = 2;
    CHECK(cublasCreate(&handle));
    CHECK(cudaMalloc(&values, 256));
    CHECK(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE));
    CHECK(cublasSscal(handle, 63, values + 63, values, 1));
    CHECK(cublasSscal(handle, 64, &factor, values, 1)); // warning: host-pointer-on-device
    CHECK(cudaFree(values)); // run error: failed-call
    CHECK(cublasDestroy(handle));
}

// Not run: it loads a file.
static void wrong_function_of_unloaded_module()
{
    Session session;
    CUmodule module;
    CUfunction function;
    Scope scope(session.context);
    CHECK(cuModuleLoad(&module, "kernels.ptx"));
    CHECK(cuModuleGetFunction(&function, module, "step"));
    CHECK(cuModuleUnload(module));
    CHECK(cuLaunchKernel(function, 1, 1, 1, 1, 1, 1, 0, nullptr, nullptr, nullptr)); // error: use-after-free
}
