// Queued work that touches memory the host can also touch, or that a stream may free.
//
// Each piece lists the streams and events that are ordered after it; waiting for any of them
// finishes it. There are no clocks, so two paths that leave the same work queued are equal. Both
// lists are bounded, and what does not fit counts as finished: that can only hide a finding.
#pragma once

#include "rules/model.h"

typedef enum MarkerKind {
    MARKER_NONE,
    MARKER_LEGACY, // the default stream that waits for all blocking streams, and they for it
    MARKER_BLOCKING,
    MARKER_NON_BLOCKING,
    MARKER_EVENT,
    MARKER_CALLBACK,
    MARKER_GRAPH, // captured work, which is not queued until the graph is launched
} MarkerKind;

typedef struct Marker {
    ResourceId id, context;
    uint8_t kind;
    bool unsure; // it may be any other stream, or any other event
} Marker;

typedef enum Reach {
    REACH_BYTES,  // `size` of them, or at least one if that is unknown
    REACH_ALL,    // the whole resource
    REACH_KERNEL, // whatever a kernel does from there
} Reach;

enum { WORK_MARKERS = 8, WORK_LIMIT = 64 };

typedef struct Work {
    ResourceId resource;
    unsigned access;
    Reach reach;
    Site site;
    int64_t offset, size;
    uint32_t marker_count;
    Marker markers[WORK_MARKERS]; // the first is where it was queued
} Work;

typedef struct WorkList {
    Work *items;
    uint32_t count, capacity;
} WorkList;

bool markers_alike(const Marker *a, const Marker *b);
bool markers_may_match(const Model *model, const Marker *a, const Marker *b);

// Whether the next thing queued on a stream, or after an event, comes after the work.
bool work_precedes(const Model *model, const Work *work, const Marker *marker);

// Whether some work surely comes before the event or stream, and is not finished.
bool work_holds_up(const Model *model, const Marker *marker);

void work_queue(Model *model, const Work *work, const Marker *stream);
// From here on, `later` follows whatever `earlier` follows.
void work_order(Model *model, const Marker *earlier, const Marker *later);
void work_unmark(Model *model, const Marker *marker);
// Queues on `to` a copy of what was captured into a graph.
void work_replay(Model *model, ResourceId graph, const Marker *to);

void work_finish(Model *model, const Marker *marker);
void work_finish_context(Model *model, ResourceId context);
// Finishes the streams on which work writes the resource.
void work_finish_writers(Model *model, ResourceId id);
// Drops the work on a resource, or held by a graph.
void work_forget(Model *model, ResourceId id);

WorkList work_copy(const WorkList *list);
bool work_equal(const WorkList *a, const WorkList *b);
void work_join(WorkList *into, const WorkList *other);
