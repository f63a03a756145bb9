// Thrust's vectors and algorithms.
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/host_vector.h>
#include <thrust/reduce.h>
#include <thrust/sort.h>

int sorted_sum(int **raw)
{
    thrust::host_vector<int> host(8, 1);
    thrust::device_vector<int> device = host;
    device[0] = 2;
    thrust::sort(thrust::device, device.begin(), device.end());
    *raw = thrust::raw_pointer_cast(&device[1]);
    host = device;
    return thrust::reduce(thrust::device_pointer_cast(*raw), device.data() + 4);
}
