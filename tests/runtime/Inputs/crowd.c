// crowd THREADS ALLOCATIONS: the threads share out the allocations, keep them all alive while they
// queue work, and then free them. Prints the time of a call at that point, and the peak memory.
#include "test.h"

#include <sys/resource.h>
#include <time.h>

enum { ROUNDS = 200, CALLS_PER_ROUND = 6 };

static pthread_barrier_t barrier;
static size_t share;
static double began, took;

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return time.tv_sec + time.tv_nsec / 1e9;
}

static void count(void *counter)
{
    ++*(int *)counter;
}

static void work(char **blocks, cudaStream_t stream, char *host, unsigned *seed)
{
    char *block = blocks[rand_r(seed) % share];
    struct cudaPointerAttributes attributes;
    OK(cudaPointerGetAttributes(&attributes, block + 7));
    OK(cudaFree(device_memory(64)));
    OK(cudaMemsetAsync(blocks[0], 5, 1, stream));
    OK(cudaMemcpyAsync(host, blocks[0], 1, cudaMemcpyDeviceToHost, stream));
    OK(cudaStreamSynchronize(stream));
    EXPECT(*host == 5 && attributes.type == cudaMemoryTypeDevice);
}

static void *run(void *index)
{
    unsigned seed = (unsigned)(size_t)index;
    int callbacks = 0;
    OK(cudaSetDevice(seed % 2));
    char **blocks = malloc(share * sizeof *blocks), *host = pinned_memory(8, 0);
    cudaStream_t stream = new_stream(cudaStreamNonBlocking);
    for (size_t i = 0; i < share; i++)
        blocks[i] = device_memory(256);
    if (pthread_barrier_wait(&barrier))
        began = now();
    pthread_barrier_wait(&barrier);
    for (int round = 0; round < ROUNDS; round++)
        work(blocks, stream, host, &seed);
    if (pthread_barrier_wait(&barrier))
        took = now() - began;
    pthread_barrier_wait(&barrier);
    OK(cudaLaunchHostFunc(stream, count, &callbacks));
    OK(cudaStreamSynchronize(stream));
    EXPECT(callbacks == 1);
    for (size_t i = 0; i < share; i++)
        OK(cudaFree(blocks[i]));
    OK(cudaFreeHost(host) | cudaStreamDestroy(stream));
    free(blocks);
    return NULL;
}

int main(int argc, char **argv)
{
    pthread_t threads[64];
    struct rusage usage;
    size_t total = argc == 3 ? strtoul(argv[1], NULL, 10) : 0;
    EXPECT(total >= 1 && total <= 64);
    share = (strtoul(argv[2], NULL, 10) + total - 1) / total;
    pthread_barrier_init(&barrier, NULL, total);
    for (size_t i = 0; i < total; i++)
        OK(pthread_create(&threads[i], NULL, run, (void *)i));
    for (size_t i = 0; i < total; i++)
        pthread_join(threads[i], NULL);
    getrusage(RUSAGE_SELF, &usage);
    printf("%zu allocations: %.2f us a call, %ld MiB\n", share * total,
           took * 1e6 / (total * ROUNDS * CALLS_PER_ROUND), usage.ru_maxrss >> 10);
}
