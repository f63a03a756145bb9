// A launch macro synchronizes when a debug setting is on, which breaks capture.
#include <string>
#include "../../examples/check.h"

static struct { bool check_launches = true; bool capturing = false; } settings;
#ifdef FIXED
#define SHOULD_WAIT (settings.check_launches && !settings.capturing)
#else
#define SHOULD_WAIT settings.check_launches
#endif
static void after_launch(cudaStream_t stream) {
    CHECK(cudaGetLastError());
    if (SHOULD_WAIT) CHECK(cudaStreamSynchronize(stream)); // BUG: illegal-during-capture
}
__global__ void tick() {}
struct Capture {
    cudaStream_t stream;
    cudaGraph_t &graph;
    Capture(cudaStream_t s, cudaGraph_t &g) : stream(s), graph(g) {
        CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeThreadLocal));
        settings.capturing = true;
    }
    ~Capture() {
        settings.capturing = false;
        CHECK(cudaStreamEndCapture(stream, &graph));
    }
};
int main() {
    cudaGraph_t graph;
    {
        Capture capture(cudaStreamPerThread, graph);
        tick<<<1, 1, 0, cudaStreamPerThread>>>();
        after_launch(cudaStreamPerThread);
    }
    CHECK(cudaGraphDestroy(graph));
}
