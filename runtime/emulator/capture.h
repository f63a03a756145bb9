// Stream capture: recording work into a graph, and the calls that spoil a recording.
#pragma once

#include "runtime/emulator/streams.h"

typedef struct Capture Capture;

// Where an event was recorded.
typedef struct CapturePoint {
    Handle capture; // its graph's handle; 0: none
    NodeSet nodes;
} CapturePoint;

Capture *capture_find(Handle graph); // null once it has ended

Status capture_add(Stream *stream, const Work *work);
Status capture_point(const Stream *stream, CapturePoint *point);
Status capture_join(Stream *stream, const CapturePoint *point);
void capture_leave(Stream *stream);

// Invalidates a capture, which may be null, and returns `status`.
Status capture_spoil(Capture *capture, Status status);

// Each of these invalidates the captures that forbid the current call.
Status capture_check_unsafe(void);                    // by their modes
Status capture_check_context(const Context *context); // it waits for the whole context
Status capture_check_implicit(const Stream *stream);  // it puts work in the stream
Status capture_check_wait(const Stream *stream);      // it waits for the stream
