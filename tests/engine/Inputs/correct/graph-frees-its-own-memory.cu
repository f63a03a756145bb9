#include "common.h"

int main()
{
    cudaGraph_t allocating, freeing;
    cudaGraphExec_t allocate;
    cudaGraphNode_t node;
    cudaMemAllocNodeParams params = {};
    CHECK(cudaGraphCreate(&allocating, 0));
    CHECK(cudaGraphAddMemAllocNode(&node, allocating, nullptr, 0, &params));
    CHECK(cudaGraphInstantiate(&allocate, allocating, 0));
    CHECK(cudaGraphLaunch(allocate, 0));
    CHECK(cudaFreeAsync(params.dptr, 0));
    CHECK(cudaGraphCreate(&freeing, 0));
    CHECK(cudaGraphAddMemFreeNode(&node, freeing, nullptr, 0, params.dptr));
}
