// Queued work, which runs as late as CUDA allows: when something waits for it or asks about it,
// or else when a watchdog finds it waiting. Host functions run on a thread of their own, and
// a kernel on the one that waits for it.
#pragma once

#include "runtime/emulator/work.h"

typedef struct Queue Queue;
typedef struct Task Task;

typedef enum Ordering {
    ORDER_ALONE,    // a non-blocking stream
    ORDER_BLOCKING, // takes turns with its context's legacy stream
    ORDER_LEGACY,
} Ordering;

Queue *queue_new(Context *context, Ordering ordering);
void queue_close(Queue *queue); // it goes once its work is done

// Adds work that also waits for `after`, if that is not null. Returns the task, not held.
Task *queue_add(Queue *queue, const Work *work, Task *after);

// Its last task, not held; null if it has none.
Task *queue_tail(const Queue *queue);

// Whether work added now would have nothing to wait for.
bool queue_is_clear(const Queue *queue);

// A held task stays valid after it is done. Both accept null.
Task *task_hold(Task *task);
void task_drop(Task *task);

void task_wait(Task *task); // releases the lock while a job or a host function runs

// Whether it was done when asked. If not it is hurried along, so that polling ends.
bool task_poll(Task *task);

// Waits for a context's work, or that of all on its device; for null, that of every context.
void queues_wait(const Context *context, bool whole_device);

// Runs the jobs that are queued, but gives up on one that waits for the host, or takes long.
void queues_settle(void);

bool queues_in_callback(void);
void queues_stop(void); // the process is exiting
