// The call that the emulator is answering, and how functions are tied to their handlers.
// A handler has the CUDA function's own parameters, less any at the end that it does not need.
#pragma once

#include "runtime/base/invocation.h"
#include "runtime/base/lock.h"
#include "runtime/emulator/objects.h"

// What must hold before a handler runs.
typedef enum Needs {
    NEEDS_NOTHING = 0,
    NEEDS_INIT = 1 << 0,                    // cuInit, which the runtime calls by itself
    NEEDS_BINDING = 1 << 1 | NEEDS_INIT,    // the runtime binds a context; the driver needs none
    NEEDS_CONTEXT = 1 << 2 | NEEDS_BINDING, // the current one, or that of the stream named
    NEEDS_NO_CAPTURE = 1 << 3,              // the capture modes forbid it
    NEEDS_FREE_STREAM = 1 << 4 | NEEDS_CONTEXT, // its own stream must not be in a capture
    STARTS_RUNTIME = 1 << 5, // it works in any state, but the runtime starts CUDA for it
} Needs;

typedef struct Handler {
    const char
        *names;     // parted by spaces; each covers its _v2 and _64 forms unless those are listed
    unsigned needs; // Needs bits
    Code *code;
} Handler;

#define HANDLER(needs, code, names) {#names, needs, (Code *)(code)}

// Each ends in a row with no names.
extern const Handler ARRAY_HANDLERS[], BLAS_HANDLERS[], CAPTURE_HANDLERS[], CONTEXT_HANDLERS[],
    COPY_HANDLERS[], DEVICE_HANDLERS[], EVENT_HANDLERS[], GRAPH_HANDLERS[], LAUNCH_HANDLERS[],
    LOOKUP_HANDLERS[], MEMORY_HANDLERS[], MODULE_HANDLERS[], NODE_HANDLERS[], POINTER_HANDLERS[],
    POOL_HANDLERS[], SHARING_HANDLERS[], STREAM_HANDLERS[], TEXTURE_HANDLERS[], LINK_HANDLERS[];
extern const Handler BLAS_COMPUTATION, BLAS_LEGACY_COMPUTATION;

typedef struct Request {
    Invocation *call;
    bool from_driver_api;
    bool names_stream; // else it is one of the synchronous calls
    struct Context *context;
    struct Stream *stream; // the one named, or the default; for NEEDS_CONTEXT only
    struct Work *sink;     // if set, work is stored here for a graph's node rather than queued
} Request;

extern THREAD_LOCAL Request *request;

// Reports a form of the current function as not emulated, and returns the status for that.
int request_unsupported(void);
