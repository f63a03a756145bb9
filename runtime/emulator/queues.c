#include "runtime/emulator/queues.h"

#include "runtime/base/log.h"
#include "runtime/emulator/execute.h"

#include <time.h>

enum { WATCHDOG_MILLISECONDS = 20, IDLE_MILLISECONDS = 100, PATIENT_MILLISECONDS = 1000 };

typedef struct Tasks {
    Task **items;
    size_t count;
} Tasks;

struct Task {
    Work work;
    Queue *queue; // null once it is done
    Task *next;
    Tasks after; // held
    unsigned holders;
    bool running; // a job, on some thread
    Task *goal;   // held: what that thread goes on to
};

struct Queue {
    Context *context;
    Ordering ordering;
    bool closed;
    Task *head, *tail;
    Queue *next_busy, **busy_link;
};

static Queue *busy;
static Task *for_callback_thread; // host functions run one at a time, as in CUDA
static bool watchdog_runs, callback_thread_runs, stopped;
static pthread_cond_t callback_offered = PTHREAD_COND_INITIALIZER;
static pthread_cond_t task_done = PTHREAD_COND_INITIALIZER;
static THREAD_LOCAL bool in_callback;

static void start_thread(void *(*body)(void *), bool *runs)
{
    if (!*runs && !thread_start(body, NULL))
        give_up("cannot start a thread");
    *runs = true;
}

Task *task_hold(Task *task)
{
    if (task)
        task->holders++;
    return task;
}

void task_drop(Task *task)
{
    if (task && --task->holders == 0)
        free(task);
}

static void finish(Task *task)
{
    Queue *queue = task->queue;
    queue->head = task->next;
    if (!queue->head) {
        queue->tail = NULL;
        *queue->busy_link = queue->next_busy;
        if (queue->next_busy)
            queue->next_busy->busy_link = queue->busy_link;
        if (queue->closed)
            free(queue);
    }
    free(task->after.items);
    job_drop(work_job(&task->work));
    task->queue = NULL;
    task_drop(task);
}

// NOLINTBEGIN(clang-analyzer-*): it cannot count a task's holders
static void call_host(const Task *task)
{
    Work work = task->work;
    Status fault = task->queue->context->fault;
    library_leave();
    if (work.callback)
        work.callback(work.stream, fault, work.data);
    else if (!fault)
        work.function(work.data);
    library_enter();
}

// Like the watchdog it ends when idle, so that it never keeps a process alive.
static void *run_callbacks(void *unused)
{
    in_callback = true;
    library_enter();
    while (for_callback_thread) {
        call_host(for_callback_thread);
        finish(for_callback_thread);
        for_callback_thread = NULL;
        pthread_cond_broadcast(&task_done);
        lock_wait(&callback_offered, IDLE_MILLISECONDS);
    }
    callback_thread_runs = false;
    library_leave();
    return unused;
}

// Returns whether the task is done.
static bool start(Task *task)
{
    if (work_job(&task->work))
        return false;
    if (task->work.kind != WORK_HOST) {
        work_run(&task->work, task->queue->context);
        finish(task);
        return true;
    }
    if (!for_callback_thread) {
        for_callback_thread = task;
        start_thread(run_callbacks, &callback_thread_runs);
        pthread_cond_signal(&callback_offered);
    }
    return false;
}

static Task *first_obstacle(Task *task)
{
    for (; task->after.count; task_drop(task->after.items[--task->after.count]))
        if (task->after.items[task->after.count - 1]->queue)
            return task->after.items[task->after.count - 1];
    return NULL;
}

// Runs all that a held task needs, short of a job or a host function. Returns that one, if any.
static Task *advance(Task *goal)
{
    static Tasks goals;
    goals.count = 0;
    APPEND(goals, goal);
    while (goals.count) {
        const Queue *queue = goals.items[goals.count - 1]->queue;
        Task *obstacle = queue ? first_obstacle(queue->head) : NULL;
        if (!queue)
            goals.count--;
        else if (obstacle)
            APPEND(goals, obstacle);
        else if (!start(queue->head))
            return queue->head;
    }
    return NULL;
}

static bool is_idle_job(const Task *task)
{
    return task && work_job(&task->work) && !task->running;
}

static void run_job(Task *task)
{
    task->running = true;
    work_run(&task->work, task->queue->context);
    finish(task);
    pthread_cond_broadcast(&task_done);
}

// The thread that waits for a job runs it.
void task_wait(Task *task)
{
    task_hold(task);
    for (Task *next; task && task->queue && (next = advance(task));) {
        if (is_idle_job(next))
            run_job(next);
        else
            lock_wait(&task_done, 0);
    }
    task_drop(task);
}

static void *pursue(void *argument)
{
    Task *job = argument, *goal = job->goal;
    library_enter();
    run_job(job);
    task_wait(goal);
    task_drop(goal);
    library_leave();
    return NULL;
}

// Sets a held task going without waiting for it. Returns whether that took a new thread.
static bool hurry(Task *goal)
{
    Task *next = advance(goal);
    if (!is_idle_job(next))
        return false;
    next->running = true;
    next->goal = task_hold(goal);
    if (!thread_start(pursue, next))
        give_up("cannot start a thread");
    return true;
}

static int64_t milliseconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

// Waits for a held task, for as long as jobs are what it needs, up to a deadline.
static void wait_until(Task *goal, int64_t deadline)
{
    for (const Task *next;
         (next = advance(goal)) && work_job(&next->work) && milliseconds_now() < deadline;) {
        hurry(goal);
        lock_wait(&task_done, 1);
    }
}

// A short kernel is done by the next time, however busy the machine is.
bool task_poll(Task *task)
{
    if (!task || !task->queue)
        return true;
    if (hurry(task_hold(task)))
        wait_until(task, milliseconds_now() + IDLE_MILLISECONDS);
    task_drop(task);
    return false;
}

static Tasks hold_tails(const Context *context, bool whole_device)
{
    Tasks tails = {0};
    for (const Queue *queue = busy; queue; queue = queue->next_busy)
        if (!context || queue->context == context ||
            (whole_device && queue->context->device == context->device))
            APPEND(tails, task_hold(queue->tail));
    return tails;
}

void queues_wait(const Context *context, bool whole_device)
{
    Tasks tails = hold_tails(context, whole_device);
    for (size_t i = 0; i < tails.count; i++) {
        task_wait(tails.items[i]);
        task_drop(tails.items[i]);
    }
    free(tails.items);
}

static uint64_t count_jobs(void)
{
    uint64_t count = 0;
    for (const Queue *queue = busy; queue; queue = queue->next_busy)
        for (const Task *task = queue->head; task; task = task->next)
            count += work_job(&task->work) != NULL;
    return count;
}

void queues_settle(void)
{
    if (in_callback || !count_jobs())
        return;
    Tasks tails = hold_tails(NULL, false);
    int64_t deadline = milliseconds_now() + PATIENT_MILLISECONDS;
    for (size_t i = 0; i < tails.count; i++) {
        wait_until(tails.items[i], deadline);
        task_drop(tails.items[i]);
    }
    free(tails.items);
}

// A program may wait for a callback, or poll memory, without ever calling CUDA again.
static void *watch(void *unused)
{
    static pthread_cond_t never = PTHREAD_COND_INITIALIZER;
    library_enter();
    while (busy && !stopped) {
        Tasks tails = hold_tails(NULL, false);
        lock_wait(for_callback_thread ? &task_done : &never, WATCHDOG_MILLISECONDS);
        execute_show_progress();
        for (size_t i = 0; i < tails.count; i++) {
            if (!stopped)
                hurry(tails.items[i]);
            task_drop(tails.items[i]);
        }
        free(tails.items);
    }
    watchdog_runs = false;
    library_leave();
    return unused;
}

// NOLINTEND(clang-analyzer-*)

Queue *queue_new(Context *context, Ordering ordering)
{
    Queue *queue = NEW(Queue);
    *queue = (Queue){.context = context, .ordering = ordering};
    return queue;
}

void queue_close(Queue *queue)
{
    queue->closed = true;
    if (!queue->head)
        free(queue);
}

static bool take_turns(const Queue *a, const Queue *b)
{
    return a->context == b->context && a->ordering != ORDER_ALONE && b->ordering != ORDER_ALONE &&
           a->ordering != b->ordering;
}

Task *queue_tail(const Queue *queue)
{
    return queue->tail;
}

bool queue_is_clear(const Queue *queue)
{
    for (const Queue *other = busy; other; other = other->next_busy)
        if (other == queue || take_turns(queue, other))
            return false;
    return true;
}

static void become_busy(Queue *queue)
{
    queue->busy_link = &busy;
    queue->next_busy = busy;
    if (busy)
        busy->busy_link = &queue->next_busy;
    busy = queue;
}

Task *queue_add(Queue *queue, const Work *work, Task *after)
{
    Task *task = NEW(Task);
    *task = (Task){*work, queue, .holders = 1};
    if (after)
        APPEND(task->after, task_hold(after));
    for (const Queue *other = busy; other; other = other->next_busy)
        if (take_turns(queue, other))
            APPEND(task->after, task_hold(other->tail));
    if (!queue->head)
        become_busy(queue);
    *(queue->head ? &queue->tail->next : &queue->head) = task;
    queue->tail = task;
    log_counters()->kernels_skipped += work->kind == WORK_KERNEL && !work->job;
    job_hold(work_job(work));
    start_thread(watch, &watchdog_runs);
    return task;
}

bool queues_in_callback(void)
{
    return in_callback;
}

// What is still queued is run, so that it is checked; but a kernel may wait for ever.
void queues_stop(void)
{
    queues_settle();
    execute_cancel();
    if (count_jobs()) {
        job_explain_skip("queued work", "the program ended without waiting for it");
        log_counters()->kernels_skipped += count_jobs();
    }
    stopped = true;
}
