// What the verifier's parts share: the model, and what is known of the calling thread.
#pragma once

#include "rules/model.h"
#include "runtime/verify/sites.h"

enum { UNREAD_LAUNCHES = 8 };

typedef struct Visitor {
    ThreadId id;     // the model's
    uint32_t number; // the report's
    bool known;
    bool configured_launch;      // its next launch was written with <<<...>>>
    bool failed_outside_launch;  // its last error is that of a call that returned it too,
    bool launched_since_failure; // and a launch has succeeded since
    int injected_error;
    Site unloaded_call; // its previous call, if that found CUDA gone
    Site unread_launches[UNREAD_LAUNCHES];
    unsigned unread_count;
} Visitor;

Model *model(void);
bool model_exists(void);

Visitor *visitor(void);

// Ids for threads that are about to start, and for callbacks.
ThreadId visitor_new_thread(void);
ThreadId visitor_new_callback(void);

// The calling thread is this one from now on. Its end is reported to the model.
void visitor_become(ThreadId id);

// As site_capture, for the calling thread.
SiteRecord *visitor_site(uint64_t pc, const uint64_t *slot);
