#include "runtime/verify/state.h"

#include "runtime/base/lock.h"
#include "runtime/base/settings.h"

#include <unistd.h>

enum { FIRST_CALLBACK = 1 << 29 };

static Model *the_model;
static THREAD_LOCAL Visitor this_visitor;

Model *model(void)
{
    if (!the_model)
        the_model = model_new(settings()->target, START_PROCESS);
    return the_model;
}

bool model_exists(void)
{
    return the_model != NULL;
}

ThreadId visitor_new_thread(void)
{
    static ThreadId count;
    return 1 + count++ % (FIRST_CALLBACK - 1);
}

ThreadId visitor_new_callback(void)
{
    static ThreadId count;
    return FIRST_CALLBACK + count++ % FIRST_CALLBACK;
}

static void thread_ends(void *unused)
{
    (void)unused;
    library_enter();
    if (the_model)
        model_end_thread(the_model, this_visitor.id, 0);
    library_leave();
}

void visitor_become(ThreadId id)
{
    static pthread_key_t key;
    static bool has_key;
    uint32_t number = id >= FIRST_CALLBACK       ? THREAD_OF_CALLBACKS
                      : id < THREAD_OF_CALLBACKS ? id
                                                 : THREAD_BEYOND_COUNT;
    this_visitor = (Visitor){id, number, .known = true};
    if (!has_key)
        has_key = pthread_key_create(&key, thread_ends) == 0;
    if (has_key && id < FIRST_CALLBACK)
        pthread_setspecific(key, &this_visitor);
}

Visitor *visitor(void)
{
    if (!this_visitor.known)
        visitor_become(gettid() == getpid() ? 0 : visitor_new_thread());
    return &this_visitor;
}

SiteRecord *visitor_site(uint64_t pc, const uint64_t *slot)
{
    return site_capture(pc, slot, visitor()->number);
}
