// A tensor carved out of an arena is exported by IPC handle. The handle names the whole allocation, so the importer reads the arena's first tensor.
// gpus: 1
#include <cuda.h>
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>
#include <sys/wait.h>
#include <unistd.h>

#define OK(call) do { cudaError_t o_ = (call); if (o_ != cudaSuccess) { \
    std::fprintf(stderr, "%s\n", cudaGetErrorName(o_)); std::exit(1); } } while (0)
#define CU(call) do { CUresult r_ = (call); if (r_ != CUDA_SUCCESS) { \
    std::fprintf(stderr, "driver error %d\n", int(r_)); std::exit(1); } } while (0)

struct Ticket {
    cudaIpcMemHandle_t handle;
    size_t offset;
};

class Arena {
    char* base_ = nullptr;
    size_t used_ = 0;

public:
    Arena() { OK(cudaMalloc(&base_, 2 << 20)); }
    ~Arena() { OK(cudaFree(base_)); }
    int* tensor(int value) {
        int* at = reinterpret_cast<int*>(base_ + used_);
        used_ += 4096;
        OK(cudaMemcpy(at, &value, sizeof value, cudaMemcpyHostToDevice));
        return at;
    }
};

static Ticket share(void* pointer) {
    Ticket ticket = {};
#ifdef FIXED
    CUdeviceptr base;
    size_t size;
    CU(cuMemGetAddressRange(&base, &size, reinterpret_cast<CUdeviceptr>(pointer)));
    ticket.offset = reinterpret_cast<CUdeviceptr>(pointer) - base;
    pointer = reinterpret_cast<void*>(base);
#endif
    OK(cudaIpcGetMemHandle(&ticket.handle, pointer)); // BUG: ipc-interior-pointer
    return ticket;
}

static int importer(int pipe_end) {
    Ticket ticket;
    if (read(pipe_end, &ticket, sizeof ticket) != sizeof ticket) return 1;
    void* mapped;
    int seen = 0;
    OK(cudaIpcOpenMemHandle(&mapped, ticket.handle, cudaIpcMemLazyEnablePeerAccess));
    OK(cudaMemcpy(&seen, static_cast<char*>(mapped) + ticket.offset, sizeof seen, cudaMemcpyDeviceToHost));
    OK(cudaIpcCloseMemHandle(mapped));
    return seen == 22 ? 0 : 2;
}

int main() {
    int ends[2];
    if (pipe(ends) != 0) return 1;
    pid_t child = fork();
    if (child < 0) return 1;
    close(ends[child == 0 ? 1 : 0]);
    if (child == 0) return importer(ends[0]);
    Arena arena;
    arena.tensor(11);
    int* second = arena.tensor(22);
    OK(cudaDeviceSynchronize());
    Ticket ticket = share(second); // BUG: ipc-interior-pointer
    if (write(ends[1], &ticket, sizeof ticket) != sizeof ticket) return 1;
    int status = 0;
    if (waitpid(child, &status, 0) != child || !WIFEXITED(status)) return 1;
    return WEXITSTATUS(status);
}
