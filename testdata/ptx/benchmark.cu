// The kernels of scripts/bench-kernels, as both CUDA and OpenCL C. Blocks have 256 threads; `a` and
// `b` hold n numbers from 0 to 1, and `out` has room for n.
#ifdef __CUDACC__
#define KERNEL(name) extern "C" __global__ void name(const float *a, const float *b, float *out, int n)
#define GLOBAL
#define SHARED __shared__
#define THREAD ((int)threadIdx.x)
#define BLOCK ((int)blockIdx.x)
#define BARRIER __syncthreads()
#define atomic_add atomicAdd
#else
#define KERNEL(name) __kernel void name(__global const float *a, __global const float *b, __global float *out, int n)
#define GLOBAL __global
#define SHARED __local
#define THREAD ((int)get_local_id(0))
#define BLOCK ((int)get_group_id(0))
#define BARRIER barrier(CLK_LOCAL_MEM_FENCE)
#endif
#define INDEX (BLOCK * 256 + THREAD)
#define SIDE 512

KERNEL(saxpy)
{
    if (INDEX < n)
        out[INDEX] = 2.5f * a[INDEX] + b[INDEX];
}

KERNEL(matmul)
{
    SHARED float left[16][16], right[16][16];
    int x = THREAD % 16, y = THREAD / 16, row = BLOCK / (SIDE / 16) * 16 + y, column = BLOCK % (SIDE / 16) * 16 + x;
    float sum = 0;
    for (int at = 0; at < SIDE; at += 16) {
        left[y][x] = a[row * SIDE + at + x];
        right[y][x] = b[(at + y) * SIDE + column];
        BARRIER;
        for (int k = 0; k < 16; k++)
            sum += left[y][k] * right[k][x];
        BARRIER;
    }
    out[row * SIDE + column] = sum;
}

KERNEL(reduction)
{
    SHARED float sums[256];
    sums[THREAD] = a[INDEX];
    for (int gap = 128; gap > 0; gap /= 2) {
        BARRIER;
        if (THREAD < gap)
            sums[THREAD] += sums[THREAD + gap];
    }
    if (THREAD == 0)
        out[BLOCK] = sums[0];
}

KERNEL(mandelbrot)
{
    float cx = INDEX % SIDE * (3.0f / SIDE) - 2, cy = INDEX / SIDE * (3.0f / SIDE) - 1.5f, x = 0, y = 0;
    int count = 0;
    for (; count < 256 && x * x + y * y < 4; count++) {
        float next = x * x - y * y + cx;
        y = 2 * x * y + cy;
        x = next;
    }
    out[INDEX] = count;
}

KERNEL(stencil)
{
    int x = INDEX % 2048, y = INDEX / 2048;
    if (x > 0 && x < 2047 && y > 0 && y < n / 2048 - 1)
        out[INDEX] = 0.2f * (a[INDEX] + a[INDEX - 1] + a[INDEX + 1] + a[INDEX - 2048] + a[INDEX + 2048]);
}

KERNEL(histogram)
{
    SHARED int bins[256];
    bins[THREAD] = 0;
    BARRIER;
    for (int i = 0; i < 16; i++)
        atomic_add(&bins[(int)(a[(BLOCK * 16 + i) * 256 + THREAD] * 255)], 1);
    BARRIER;
    out[INDEX] = bins[THREAD];
}

KERNEL(nbody)
{
    float x = a[INDEX], y = b[INDEX], force = 0;
    for (int i = 0; i < 1024; i++) {
        float dx = a[i] - x, dy = b[i] - y, inverse = rsqrt(dx * dx + dy * dy + 0.01f);
        force += dx * inverse * inverse * inverse;
    }
    out[INDEX] = fabs(force);
}

KERNEL(gather)
{
    float sum = 0;
    for (int i = 0; i < 8; i++)
        sum += b[(int)(a[(BLOCK * 8 + i) * 256 + THREAD] * 65535)];
    out[INDEX] = sum;
}

KERNEL(options)
{
    float price = 5 + 25 * a[INDEX], years = 0.25f + 9 * b[INDEX], spread = 0.3f * sqrt(years);
    float d = (log(price / 20) + 0.065f * years) / spread;
    out[INDEX] = price / (1 + exp(-1.7f * d)) - 20 * exp(-0.02f * years) / (1 + exp(-1.7f * (d - spread)));
}

KERNEL(hashing)
{
    unsigned state = INDEX;
    for (int i = 0; i < 64; i++) {
        state = (state ^ state >> 15) * 0x2c1b3c6du;
        state = (state << 13 | state >> 19) + i;
    }
    out[INDEX] = state >> 8;
}
