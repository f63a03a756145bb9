#include "common.h"
#include <semaphore.h>

struct Mailbox {
    sem_t posted;
    int command;
    void *buffer;
};

void serve(Mailbox *box)
{
    for (;;) {
        sem_wait(&box->posted);
        if (box->command == 1)
            CHECK(cudaMalloc(&box->buffer, 64));
        else if (box->command == 2)
            CHECK(cudaFree(box->buffer));
        else
            return;
    }
}
