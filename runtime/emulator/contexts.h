// Contexts, and what CUDA keeps for each host thread.
#pragma once

#include "runtime/emulator/request.h"

enum { LIMIT_COUNT = 7 };

// It owns its memory, streams, events and modules. It is never freed: threads may still hold it.
typedef struct Context {
    Object object;
    int device;
    unsigned flags;
    bool primary, alive;
    Status fault;   // a kernel's, which is sticky
    uint64_t peers; // a bit for each device whose memory its kernels may use
    Handle legacy_stream, runtime_module, heap; // made at their first use
    size_t limits[LIMIT_COUNT];
    int cache_config;
} Context;

typedef struct Caller {
    struct {
        Context **items;
        size_t count;
    } stack;
    struct {
        Handle *items;
        size_t count;
    } default_streams;
    int device; // the runtime's, while no context is current
    int last_error, last_blas_error;
    CaptureMode capture_mode;
    uint64_t serial;
} Caller;

Caller *caller(void);

Status context_current(Context **context);

// As the runtime does: with none current, the device's primary context becomes so.
Status context_bind(Context **context);

// Null unless it is alive.
Context *context_alive(Handle handle);

bool device_exists(int device);
