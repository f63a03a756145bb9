// The application sets the library up on a loader thread, and reads from it on the main one.
// That is correct today, and an error with --target=legacy, where each thread has its own context.
#include "solver.h"

#include <pthread.h>
#include <stdio.h>

static void *load(void *unused)
{
    solver_init();
    return unused;
}

int main(void)
{
    float cells[SOLVER_CELLS];
    pthread_t loader;
    if (pthread_create(&loader, NULL, load, NULL) != 0)
        return 1;
    pthread_join(loader, NULL);
    solver_fetch(cells);
    printf("%g\n", cells[0]);
    solver_close();
    return 0;
}
