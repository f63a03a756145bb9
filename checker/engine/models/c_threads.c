// Threads in C: pthreads, C11, Win32 and OpenMP's functions.
#include "engine/exec/openmp.h"
#include "engine/exec/threads.h"
#include "engine/models/model.h"

static Value start(const LibraryCall *call, size_t routine, size_t data)
{
    Argument parameter = argument(call, data);
    return start_thread(call->state, argument(call, routine), (Arguments){&parameter, 1}, UNKNOWN);
}

// pthread_create and thrd_create both take the handle first, and the routine and its data last.
static bool create_thread(const LibraryCall *call)
{
    if (call->args.count < 3)
        return false;
    Value handle = start(call, call->args.count - 2, call->args.count - 1);
    store_word(call->state, word_argument(call, 0), handle);
    return give_zero(call);
}

static bool create_windows_thread(const LibraryCall *call)
{
    enum { ROUTINE = 2, DATA = 3, ID_OUT = 5 };
    overwrite_through(call->state, argument(call, ID_OUT));
    return give(call, start(call, ROUTINE, DATA));
}

static bool begin_thread(const LibraryCall *call)
{
    return give(call, start(call, 0, 2));
}

static bool join(const LibraryCall *call)
{
    overwrite_through(call->state, argument(call, 1));
    join_thread(call->state, word_argument(call, 0),
                call->name[0] == 'p' ? word_argument(call, 1) : UNKNOWN);
    return give_zero(call);
}

static bool wait_for_object(const LibraryCall *call)
{
    give_zero(call);
    if (is_number(word_argument(call, 0)))
        join_thread(call->state, word_argument(call, 0), UNKNOWN);
    else
        yield_thread(call->state);
    return true;
}

static bool wait_for_objects(const LibraryCall *call)
{
    join_all_threads(call->state);
    return give_zero(call);
}

static bool end_thread(const LibraryCall *call)
{
    return exit_thread(call->state, word_argument(call, 0));
}

static bool wait_for_turn(const LibraryCall *call)
{
    give_zero(call);
    if (strstr(call->name, "barrier"))
        note_possible_wait(call->state);
    unlock_mutex(call->state, word_argument(call, 1));
    yield_thread(call->state);
    return true;
}

static bool pass_time(const LibraryCall *call)
{
    wake_threads(call->state);
    return give_zero(call);
}

static bool notify(const LibraryCall *call)
{
    note_signal(call->state);
    return pass_time(call);
}

static bool lock(const LibraryCall *call)
{
    lock_mutex(call->state, word_argument(call, 0));
    return give_zero(call);
}

static bool unlock(const LibraryCall *call)
{
    unlock_mutex(call->state, word_argument(call, 0));
    return give_zero(call);
}

static bool pass_lock(const LibraryCall *call)
{
    note_possible_wait(call->state);
    return give_zero(call);
}

static bool init_semaphore(const LibraryCall *call)
{
    store_word(call->state, word_argument(call, 0), word_argument(call, 2));
    return give_zero(call);
}

static void add_task(State *state, const Task *task)
{
    store_word(state, task->a, plus(load_word(state, task->a), task->number));
}

static bool wait_semaphore(const LibraryCall *call)
{
    await_word(call->state, word_argument(call, 0));
    plan(call->state, (Task){add_task, word_argument(call, 0), .number = -1});
    return give_zero(call);
}

static bool post_semaphore(const LibraryCall *call)
{
    plan(call->state, (Task){add_task, word_argument(call, 0), .number = 1});
    return notify(call);
}

bool run_once(const LibraryCall *call)
{
    State *state = call->state;
    Value flag = argument(call, 0).value;
    Truth done = truth_of(state, load(state, flag, sizeof(int), ANY_NUMBER));
    if (done == TRUTH_UNKNOWN)
        return false;
    store(state, flag, sizeof(int), number(1));
    if (done == TRUTH_FALSE)
        plan_invoke(state, argument(call, 1), arguments_from(call->args, 2), NO_RESULT);
    return give_zero(call);
}

bool give_own_handle(const LibraryCall *call)
{
    // Zero is the handle of no thread.
    ThreadId id = current_thread(call->state);
    return give(call, number(id ? id : INT32_MAX));
}

static bool are_same_thread(const LibraryCall *call)
{
    return give(call,
                compute(call->state, IR_EQ, word_argument(call, 0), word_argument(call, 1), NULL));
}

static bool thread_number(const LibraryCall *call)
{
    return give(call, team_rank(call->state));
}

static bool thread_count(const LibraryCall *call)
{
    return give(call, team_size(call->state));
}

const NamedModel THREAD_FUNCTIONS[] = {
    {"pthread_create,thrd_create", create_thread},
    {"CreateThread,_beginthreadex", create_windows_thread},
    {"_beginthread", begin_thread},
    {"pthread_join,thrd_join", join},
    {"WaitForSingleObject", wait_for_object},
    {"WaitForMultipleObjects", wait_for_objects},
    {"pthread_exit,thrd_exit,ExitThread,_endthread,_endthreadex", end_thread},
    {"pthread_cond_wait,pthread_cond_timedwait,cnd_wait,cnd_timedwait,pthread_barrier_wait,"
     "SleepConditionVariable~",
     wait_for_turn},
    {"pthread_cond_signal,pthread_cond_broadcast,cnd_signal,cnd_broadcast,SetEvent,"
     "ReleaseSemaphore,WakeConditionVariable,WakeAllConditionVariable",
     notify},
    {"sleep,usleep,nanosleep,sched_yield,thrd_yield,thrd_sleep,Sleep", pass_time},
    {"pthread_mutex_lock,mtx_lock,EnterCriticalSection", lock},
    {"pthread_mutex_unlock,mtx_unlock,LeaveCriticalSection", unlock},
    {"pthread_mutex_~,pthread_rwlock_~,pthread_spin_~,mtx_~", pass_lock},
    {"pthread_cond_~,pthread_barrier_~,pthread_detach,thrd_detach,cnd_~,sem_destroy", give_zero},
    {"pthread_self,thrd_current,gettid,GetCurrentThreadId", give_own_handle},
    {"pthread_equal,thrd_equal", are_same_thread},
    {"sem_init", init_semaphore},
    {"sem_wait", wait_semaphore},
    {"sem_post", post_semaphore},
    {"pthread_once,call_once", run_once},
    {"omp_get_thread_num", thread_number},
    {"omp_get_num_threads", thread_count},
    {0},
};
