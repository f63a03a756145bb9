#include "runtime/emulator/capture.h"

#include "runtime/emulator/graphs.h"

struct Capture {
    Graph *graph;
    CaptureMode mode;
    uint64_t thread;
    bool spoiled;
    bool programs_graph; // it adds to a graph that was there before
    size_t first_node;
    struct {
        Stream **items; // the first began it; null for those that were destroyed
        size_t count;
    } streams;
    Capture *next;
};

static Capture *active;

Capture *capture_find(Handle graph)
{
    Capture *capture = active;
    while (capture && object_handle(capture->graph) != graph)
        capture = capture->next;
    return capture;
}

Status capture_spoil(Capture *capture, Status status)
{
    if (capture)
        capture->spoiled = true;
    return status;
}

static void add_nodes(NodeSet *set, const NodeSet *more)
{
    for (size_t i = 0; i < more->count; i++) {
        size_t at = 0;
        while (at < set->count && set->items[at] != more->items[i])
            at++;
        if (at == set->count)
            APPEND(*set, more->items[i]);
    }
}

Status capture_add(Stream *stream, const Work *work)
{
    if (stream->capture->spoiled)
        return CAPTURE_INVALIDATED;
    Node *node = graph_add(stream->capture->graph, work);
    node->after = stream->frontier;
    stream->frontier = (NodeSet){0};
    APPEND(stream->frontier, node->position);
    return SUCCESS;
}

Status capture_point(const Stream *stream, CapturePoint *point)
{
    point->capture = object_handle(stream->capture->graph);
    add_nodes(&point->nodes, &stream->frontier);
    return stream->capture->spoiled ? CAPTURE_INVALIDATED : SUCCESS;
}

static void enter(Capture *capture, Stream *stream)
{
    stream->capture = capture;
    APPEND(capture->streams, stream);
}

Status capture_join(Stream *stream, const CapturePoint *point)
{
    Capture *capture = capture_find(point->capture);
    if (!capture)
        return INVALID_VALUE;
    if (stream->ordering == ORDER_LEGACY)
        return capture_spoil(capture, CAPTURE_IMPLICIT);
    if (stream->capture && stream->capture != capture)
        return capture_spoil(stream->capture, capture_spoil(capture, CAPTURE_MERGE));
    if (!stream->capture)
        enter(capture, stream);
    add_nodes(&stream->frontier, &point->nodes);
    return capture->spoiled ? CAPTURE_INVALIDATED : SUCCESS;
}

static void detach(Capture *capture, Stream *stream)
{
    for (size_t i = 0; i < capture->streams.count; i++)
        if (capture->streams.items[i] == stream)
            capture->streams.items[i] = NULL;
    free(stream->frontier.items);
    stream->frontier = (NodeSet){0};
    stream->capture = NULL;
}

static void end_capture(Capture *capture, bool keep_graph)
{
    for (size_t i = 0; i < capture->streams.count; i++)
        if (capture->streams.items[i])
            detach(capture, capture->streams.items[i]);
    Capture **link = &active;
    while (*link != capture)
        link = &(*link)->next;
    *link = capture->next;
    if (!keep_graph && !capture->programs_graph)
        object_destroy(capture->graph);
    free(capture->streams.items);
    free(capture);
}

void capture_leave(Stream *stream)
{
    if (stream->capture && stream->capture->streams.items[0] == stream)
        end_capture(stream->capture, false);
    else if (stream->capture)
        detach(stream->capture, stream);
}

Status capture_check_unsafe(void)
{
    Status status = SUCCESS;
    CaptureMode own = caller()->capture_mode;
    for (Capture *capture = active; capture && own != CAPTURE_RELAXED; capture = capture->next) {
        bool forbids = capture->thread == caller()->serial
                           ? capture->mode != CAPTURE_RELAXED
                           : capture->mode == CAPTURE_GLOBAL && own == CAPTURE_GLOBAL;
        if (forbids)
            status = capture_spoil(capture, CAPTURE_UNSUPPORTED);
    }
    return status;
}

static bool is_in(const Stream *stream, const Context *context, bool blocking_only)
{
    return stream && stream_context(stream) == context &&
           !(blocking_only && stream->ordering == ORDER_ALONE);
}

static Status spoil_in(const Context *context, bool blocking_only, Status refusal)
{
    Status status = SUCCESS;
    for (Capture *capture = active; capture; capture = capture->next)
        for (size_t i = 0; i < capture->streams.count; i++)
            if (is_in(capture->streams.items[i], context, blocking_only))
                status = capture_spoil(capture, refusal);
    return status;
}

Status capture_check_context(const Context *context)
{
    return spoil_in(context, false, CAPTURE_UNSUPPORTED);
}

Status capture_check_implicit(const Stream *stream)
{
    bool is_legacy = stream->ordering == ORDER_LEGACY;
    return is_legacy ? spoil_in(stream_context(stream), true, CAPTURE_IMPLICIT) : SUCCESS;
}

Status capture_check_wait(const Stream *stream)
{
    return stream->capture ? capture_spoil(stream->capture, CAPTURE_UNSUPPORTED)
                           : capture_check_implicit(stream);
}

// `graph` is the program's, or null for a new one.
static int start(Graph *graph, unsigned mode)
{
    Stream *stream = request->stream;
    if (mode > CAPTURE_RELAXED)
        return INVALID_VALUE;
    if (stream->ordering == ORDER_LEGACY)
        return CAPTURE_UNSUPPORTED;
    if (stream->capture)
        return ILLEGAL_STATE;
    Capture *capture = NEW(Capture);
    *capture = (Capture){graph ? graph : graph_new(OBJECT_GRAPH),
                         mode,
                         caller()->serial,
                         .programs_graph = graph,
                         .first_node = graph ? graph->nodes.count : 0,
                         .next = active};
    active = capture;
    enter(capture, stream);
    return SUCCESS;
}

static int begin(Handle stream, unsigned mode)
{
    (void)stream;
    return start(NULL, mode);
}

static int begin_in_graph(Handle stream, Handle handle, const Handle *after, const void *edges,
                          size_t count, unsigned mode)
{
    (void)stream;
    (void)edges;
    Graph *graph = object_find(OBJECT_GRAPH, handle);
    int status = graph ? SUCCESS : INVALID_VALUE;
    for (size_t i = 0; status == SUCCESS && i < count; i++)
        status = after && graph_node(graph, after[i]) ? SUCCESS : INVALID_VALUE;
    if (status == SUCCESS)
        status = start(graph, mode);
    for (size_t i = 0; status == SUCCESS && i < count; i++)
        APPEND(request->stream->frontier, graph_node(graph, after[i])->position);
    return status;
}

// Whether the first stream has waited for all the work. Nodes only depend on earlier ones.
static bool is_joined(const Capture *capture)
{
    const Graph *graph = capture->graph;
    bool *reached = allocate(graph->nodes.count), joined = true;
    const NodeSet *set = &capture->streams.items[0]->frontier;
    for (size_t position = graph->nodes.count; joined && position-- > capture->first_node;) {
        for (size_t i = 0; i < set->count; i++)
            reached[set->items[i]] = true;
        joined = reached[position];
        set = &graph->nodes.items[position]->after;
    }
    free(reached);
    return joined;
}

static int end(Handle handle, Handle *graph)
{
    (void)handle;
    Capture *capture = request->stream->capture;
    if (!capture)
        return ILLEGAL_STATE;
    if (capture->streams.items[0] != request->stream)
        return capture_spoil(capture, CAPTURE_UNMATCHED);
    Status status = SUCCESS;
    if (capture->mode != CAPTURE_RELAXED && capture->thread != caller()->serial)
        status = CAPTURE_WRONG_THREAD;
    else if (capture->spoiled)
        status = CAPTURE_INVALIDATED;
    else if (!is_joined(capture))
        status = CAPTURE_UNJOINED;
    (void)GIVE(graph, status ? 0 : object_handle(capture->graph));
    end_capture(capture, status == SUCCESS && graph);
    return status;
}

static bool captures_blocking_stream(const Context *context)
{
    for (const Capture *capture = active; capture; capture = capture->next)
        for (size_t i = 0; i < capture->streams.count; i++)
            if (is_in(capture->streams.items[i], context, true))
                return true;
    return false;
}

static int get_state(Handle handle, int *state)
{
    (void)handle;
    enum { NONE, ACTIVE, INVALIDATED };
    const Capture *capture = request->stream->capture;
    if (request->stream->ordering == ORDER_LEGACY && captures_blocking_stream(request->context))
        return CAPTURE_IMPLICIT;
    return GIVE(state, !capture ? NONE : capture->spoiled ? INVALIDATED : ACTIVE);
}

// Its versions differ in how many results they have. The id is the graph's handle.
static int get_info(Handle handle, int *state)
{
    enum { FIRST_DEPENDENCY_RESULT = 4 };
    const Invocation *call = request->call;
    const Capture *capture = request->stream->capture;
    for (size_t i = 2; capture && i < call->count; i++) {
        if (call->values[i] && i >= FIRST_DEPENDENCY_RESULT)
            return request_unsupported();
        (void)GIVE((Handle *)call->values[i], object_handle(capture->graph));
    }
    return get_state(handle, state);
}

static int exchange_mode(unsigned *mode)
{
    if (!mode || *mode > CAPTURE_RELAXED)
        return INVALID_VALUE;
    CaptureMode old = caller()->capture_mode;
    caller()->capture_mode = *mode;
    return GIVE(mode, old);
}

const Handler CAPTURE_HANDLERS[] = {
    HANDLER(NEEDS_CONTEXT, begin, cudaStreamBeginCapture cuStreamBeginCapture_v2),
    HANDLER(NEEDS_CONTEXT, begin_in_graph,
            cudaStreamBeginCaptureToGraph cuStreamBeginCaptureToGraph),
    HANDLER(NEEDS_CONTEXT, end, cudaStreamEndCapture cuStreamEndCapture),
    HANDLER(NEEDS_CONTEXT, get_state, cudaStreamIsCapturing cuStreamIsCapturing),
    HANDLER(NEEDS_CONTEXT, get_info, cudaStreamGetCaptureInfo cuStreamGetCaptureInfo),
    HANDLER(NEEDS_BINDING, exchange_mode,
            cudaThreadExchangeStreamCaptureMode cuThreadExchangeStreamCaptureMode),
    {0},
};
