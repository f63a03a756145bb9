// Hands a grid's blocks to the CPU's threads. Each runs one block at a time, and takes on more only
// while all of its own are waiting, as at a barrier across the grid.
#include "runtime/base/alloc.h"
#include "runtime/ptx/exec/block.h"

#include <sched.h>
#include <stdatomic.h>
#include <time.h>

enum { NANOSECONDS_ALONE = 200000, NANOSECONDS_PATIENT = 20000000, NANOSECONDS_ASLEEP = 100000 };
enum { IDLE_ROUNDS_PER_YIELD = 8, IDLE_ROUNDS_PER_SLEEP = 512, LARGEST_BATCH = 32 };

// What an H100 holds at once.
enum { RESIDENT_BLOCKS = 132 * 32, RESIDENT_THREADS = 132 * 2048 };

typedef struct Worker {
    Grid *grid;
    struct {
        Block **items; // the first `running` have begun and not ended
        size_t count;
    } blocks;
    size_t running;
    uint64_t next, end; // the blocks that it has claimed
    uint64_t started_at, idle_since, idle_rounds;
    unsigned recruits;
} Worker;

static uint64_t now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

static bool admit(Worker *worker)
{
    Grid *grid = worker->grid;
    if (worker->next == worker->end) {
        if (grid->launch->blocks_started >= grid->block_count)
            return false;
        worker->next = atomic_fetch_add(&grid->launch->blocks_started, grid->batch);
        worker->end = worker->next + grid->batch;
    }
    if (worker->next >= grid->block_count)
        return false;
    if (worker->running == worker->blocks.count)
        APPEND(worker->blocks, block_new(grid));
    block_start(worker->blocks.items[worker->running++], worker->next++);
    return true;
}

// Gives each block a turn. Returns BLOCK_WAITING if none got anywhere.
static BlockState run_round(Worker *worker)
{
    BlockState result = BLOCK_WAITING;
    size_t kept = 0;
    for (size_t i = 0; i < worker->running; i++) {
        Block *block = worker->blocks.items[i];
        BlockState state = block_run(block);
        if (state != BLOCK_WAITING)
            result = BLOCK_BUSY;
        if (state != BLOCK_DONE) {
            worker->blocks.items[i] = worker->blocks.items[kept];
            worker->blocks.items[kept++] = block;
        }
    }
    worker->running = kept;
    return result;
}

static bool has_room(const Worker *worker)
{
    uint64_t resident = worker->grid->resident + 1;
    return worker->grid->launch->cooperative ||
           (resident < RESIDENT_BLOCKS &&
            resident * worker->blocks.items[0]->threads < RESIDENT_THREADS);
}

// What the blocks wait for may be another thread's block, the host, or a block not yet begun.
static void idle(Worker *worker)
{
    if (!worker->idle_rounds++)
        worker->idle_since = now();
    if (worker->grid->launch->cooperative || now() - worker->idle_since > NANOSECONDS_PATIENT)
        for (size_t more = worker->running; more && has_room(worker) && admit(worker); more--)
            worker->grid->resident++;
    if (worker->idle_rounds % IDLE_ROUNDS_PER_SLEEP == 0)
        nanosleep(&(struct timespec){.tv_nsec = NANOSECONDS_ASLEEP}, NULL);
    else if (worker->idle_rounds % IDLE_ROUNDS_PER_YIELD == 0)
        sched_yield();
}

static void *help(void *grid);

// A short kernel is not worth a thread. In a long one, each worker starts two more.
static void recruit(Worker *worker)
{
    Grid *grid = worker->grid;
    if (worker->recruits == 2 ||
        (!worker->recruits && now() - worker->started_at < NANOSECONDS_ALONE))
        return;
    worker->recruits++;
    if (grid->launch->blocks_started >= grid->block_count ||
        ++grid->started >= grid->launch->threads)
        return;
    pthread_mutex_lock(&grid->lock);
    grid->workers += grid->launch->device->start_thread(help, grid);
    pthread_mutex_unlock(&grid->lock);
}

static void work(Grid *grid)
{
    Worker worker = {.grid = grid, .started_at = now()};
    unsigned mxcsr = __builtin_ia32_stmxcsr();
    __builtin_ia32_ldmxcsr(MXCSR_DEFAULT);
    while (!grid->launch->fault && (worker.running || admit(&worker))) {
        size_t before = worker.running;
        BlockState state = run_round(&worker);
        if (before > 1)
            grid->resident -= before - (worker.running ? worker.running : 1);
        if (state == BLOCK_WAITING)
            idle(&worker);
        else
            worker.idle_rounds = 0;
        recruit(&worker);
    }
    __builtin_ia32_ldmxcsr(mxcsr);
    for (size_t i = 0; i < worker.blocks.count; i++)
        block_free(worker.blocks.items[i]);
    free(worker.blocks.items);
}

static void *help(void *argument)
{
    Grid *grid = argument;
    work(grid);
    pthread_mutex_lock(&grid->lock);
    grid->workers--;
    pthread_cond_signal(&grid->worker_left);
    pthread_mutex_unlock(&grid->lock);
    return NULL;
}

void ptx_run(PtxLaunch *launch)
{
    Grid grid = {.launch = launch,
                 .lock = PTHREAD_MUTEX_INITIALIZER,
                 .worker_left = PTHREAD_COND_INITIALIZER,
                 .block_count = (uint64_t)launch->grid[0] * launch->grid[1] * launch->grid[2],
                 .workspace = {sizeof grid.workspace}};
    // Neighbours share cache lines, but blocks that wait for each other must begin in order.
    uint64_t batch = launch->kernel->polls ? 0 : grid.block_count / launch->threads / 64;
    grid.batch = batch < 1 ? 1 : batch > LARGEST_BATCH ? LARGEST_BATCH : (unsigned)batch;
    work(&grid);
    pthread_mutex_lock(&grid.lock);
    while (grid.workers)
        pthread_cond_wait(&grid.worker_left, &grid.lock);
    pthread_mutex_unlock(&grid.lock);
}
