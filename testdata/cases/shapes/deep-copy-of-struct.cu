// A struct is patched to hold device pointers, uploaded, and read back to free what it points to.
#include "../../examples/check.h"

struct Graph { int *edges; int count; };
__global__ void visit(Graph *g) { g->edges[threadIdx.x] = g->count; }
static Graph *upload(const Graph &host) {
    Graph patched = host, *device;
    CHECK(cudaMalloc(&patched.edges, host.count * sizeof(int)));
    CHECK(cudaMemcpy(patched.edges, host.edges, host.count * sizeof(int), cudaMemcpyHostToDevice));
    CHECK(cudaMalloc(&device, sizeof patched));
    CHECK(cudaMemcpy(device, &patched, sizeof patched, cudaMemcpyHostToDevice));
    return device;
}
int main() {
    int edges[8] = {};
    Graph host{edges, 8};
    Graph *device = upload(host);
    visit<<<1, 8>>>(device);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(&host, device, sizeof host, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(host.edges));
    CHECK(cudaFree(device));
}
