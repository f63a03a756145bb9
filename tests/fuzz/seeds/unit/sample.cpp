#include <cuda_runtime_api.h>

struct Base {
    virtual ~Base() {}
    virtual int size() const = 0;
};

struct Buffer : Base {
    void *data[2] = {};
    Buffer() { cudaMalloc(&data[0], 4); }
    ~Buffer() { cudaFree(data[0]); }
    int size() const override { return 4; }
};

static int calls = 1;

int main()
{
    try {
        Buffer buffer;
        auto clear = [&](int i) { return cudaMemset(buffer.data[i], 0, buffer.size()); };
        for (int i = 0; i < calls; i++)
            if (clear(i))
                throw "failed";
    } catch (...) {
        return 1;
    }
}
