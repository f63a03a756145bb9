// A kernel that overwrites a pointer before using it does not use what it was given.
// RUN: not %cudavet check --cuda-path=none --disable=unchecked-launch %s | FileCheck %s --implicit-check-not=error:
struct Scaler {
    float *scratch;
    __device__ void prepare(float *shared) { scratch = shared; }
};
__device__ void aim(Scaler &s, float *at) { s.scratch = at; }
__device__ void aim_copy(Scaler s, float *at) { s.scratch = at; }

__shared__ float cells[32];
__global__ void directly(Scaler s) { s.scratch = cells; s.scratch[0] = 1; }
__global__ void by_method(Scaler s) { s.prepare(cells); s.scratch[0] = 1; }
__global__ void by_reference(Scaler s) { aim(s, cells); s.scratch[0] = 1; }
__global__ void by_default(float *p) { if (!p) p = cells; p[0] = 1; }
__global__ void too_late(Scaler s) { s.scratch[0] = 1; s.scratch = cells; }
__global__ void in_a_copy(Scaler s) { aim_copy(s, cells); s.scratch[0] = 1; }
__global__ void moved_on(Scaler s) { s.scratch = s.scratch + 1; s.scratch[0] = 1; }

void right()
{
    directly<<<1, 1>>>(Scaler{});
    by_method<<<1, 1>>>(Scaler{});
    by_reference<<<1, 1>>>(Scaler{});
    by_default<<<1, 1>>>(nullptr);
}

// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}[null-device-pointer]
void wrong_a() { too_late<<<1, 1>>>(Scaler{}); }
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}[null-device-pointer]
void wrong_b() { in_a_copy<<<1, 1>>>(Scaler{}); }
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}[null-device-pointer]
void wrong_c() { moved_on<<<1, 1>>>(Scaler{}); }
