#include "common.h"
pthread_barrier_t b;
void *d[3];

void *w(void *a)
{
    long i = (long)a;
    CHECK(cudaMalloc(&d[i], 64));
    pthread_barrier_wait(&b);
    CHECK(cudaMemset(d[(i + 1) % 3], 0, 64));
    pthread_barrier_wait(&b);
    CHECK(cudaFree(d[i]));
    return 0;
}

int main()
{
    pthread_t t[3];
    pthread_barrier_init(&b, 0, 3);
    for (long i = 0; i < 3; i++) {
        pthread_create(&t[i], 0, w, (void *)i);
        usleep(10);
    }
    for (int i = 0; i < 3; i++)
        pthread_join(t[i], 0);
}
