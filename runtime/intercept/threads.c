// Tells each new thread who it is, and where it was started.
#include "runtime/base/alloc.h"
#include "runtime/intercept/libc.h"
#include "runtime/verify/state.h"

#include <signal.h>
#include <stdatomic.h>
#include <sys/syscall.h>
#include <unistd.h>

typedef struct Start {
    atomic_bool taken;
    void *(*routine)(void *);
    void *argument;
    ThreadId thread;
    Site site;
    bool inside; // it is CUDA's own
} Start;

static Start starts[1024];

// It calls nothing that a sanitizer intercepts, since that may not know of the thread yet. One
// that blocked these signals would be killed by a harmless touch of a fenced page.
static void *run_thread(void *data)
{
    Start *start = data;
    void *(*routine)(void *) = start->routine, *argument = start->argument;
    uint64_t needed = 1ULL << (SIGSEGV - 1) | 1ULL << (SIGTRAP - 1);
    calling_thread_announce(start->thread, start->site);
    inside_library = start->inside;
    start->taken = false;
    syscall(SYS_rt_sigprocmask, SIG_UNBLOCK, &needed, NULL, sizeof needed);
    return routine(argument);
}

static Start *take_start(uint64_t pc)
{
    Start *start = starts;
    while (start < starts + COUNT_OF(starts) && atomic_exchange(&start->taken, true))
        start++;
    if (start == starts + COUNT_OF(starts))
        return NULL;
    start->inside = inside_library;
    start->thread = 0;
    if (start->inside)
        return start;
    library_enter();
    start->site = calling_thread_site(pc, NULL)->id;
    start->thread = new_thread_id();
    library_leave();
    return start;
}

EXPORTED int pthread_create(pthread_t *restrict newthread, const pthread_attr_t *restrict attr,
                            void *(*start_routine)(void *), void *restrict arg)
{
    Start *start = take_start((uint64_t)__builtin_return_address(0));
    if (!start)
        return NEXT(pthread_create)(newthread, attr, start_routine, arg);
    start->routine = start_routine;
    start->argument = arg;
    int error = NEXT(pthread_create)(newthread, attr, run_thread, start);
    if (error)
        start->taken = false;
    return error;
}
