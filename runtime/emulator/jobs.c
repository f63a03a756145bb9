#include "runtime/emulator/jobs.h"

#include "runtime/base/hash.h"
#include "runtime/base/log.h"
#include "runtime/emulator/streams.h"

#include <signal.h>

void job_hold(Job *job)
{
    if (job)
        job->holders++;
}

void job_drop(Job *job)
{
    if (!job || --job->holders)
        return;
    if (job->dispose)
        job->dispose(job);
    free(job);
}

Status job_submit(Job *job, uint64_t ticket, Status predicted_fault)
{
    job_hold(job);
    Status status =
        stream_submit(&(Work){WORK_KERNEL, .fault = predicted_fault, .job = job, .ticket = ticket});
    job_drop(job);
    return status;
}

void job_explain_skip(const char *name, const char *reason)
{
    static Ranges explained;
    uint64_t hash = log_generation();
    for (const char *at = name; *at; at++)
        hash = mix(hash, (unsigned char)*at);
    if (ranges_find(&explained, hash >> 1))
        return;
    ranges_add(&explained, duplicate(&(Range){.start = hash >> 1, .size = 1}, sizeof(Range)));
    log_record("skipped %s %s", name, reason);
}

bool thread_start(void *(*body)(void *), void *argument)
{
    sigset_t blocked, old;
    sigfillset(&blocked);
    sigdelset(&blocked, SIGSEGV);
    sigdelset(&blocked, SIGTRAP);
    pthread_t thread;
    pthread_sigmask(SIG_SETMASK, &blocked, &old);
    bool started = pthread_create(&thread, NULL, body, argument) == 0;
    pthread_sigmask(SIG_SETMASK, &old, NULL);
    if (started)
        pthread_detach(thread);
    return started;
}
