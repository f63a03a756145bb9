// Streams, and the one way by which the current call's work reaches one.
#pragma once

#include "runtime/emulator/queues.h"

// Nodes of a graph, by position.
typedef struct NodeSet {
    size_t *items;
    size_t count;
} NodeSet;

typedef struct Stream {
    Object object;
    Queue *queue;
    Ordering ordering;
    int priority;
    struct Capture *capture; // while it takes part in one
    NodeSet frontier;        // what its next captured work depends on
} Stream;

static inline Context *stream_context(const Stream *stream)
{
    return (Context *)stream->object.owner;
}

// Null if the handle is no stream. The context is only used for the default streams.
Stream *stream_resolve(Context *context, Handle handle, bool per_thread);

// Queues work on the request's stream, or captures it.
Status stream_submit(const Work *work);

// Waits for all that work on the request's stream would wait for.
Status stream_drain(void);
