#include "runtime/emulator/graphs.h"

#include "runtime/emulator/capture.h"
#include "runtime/emulator/events.h"
#include "runtime/emulator/memory.h"

static void dispose_graph(void *object)
{
    free(((Graph *)object)->nodes.items);
}

static void dispose_node(void *object)
{
    free(((Node *)object)->after.items);
    job_drop(work_job(&((Node *)object)->work));
}

Graph *graph_new(ObjectKind kind)
{
    Graph *graph = object_new(kind, sizeof *graph, NULL);
    graph->object.dispose = dispose_graph;
    return graph;
}

void node_set_work(Node *node, const Work *work)
{
    job_hold(work_job(work));
    job_drop(work_job(&node->work));
    node->work = *work;
}

Node *graph_add(Graph *graph, const Work *work)
{
    Node *node = object_new(OBJECT_NODE, sizeof *node, graph);
    node->object.dispose = dispose_node;
    node->position = graph->nodes.count;
    node_set_work(node, work);
    APPEND(graph->nodes, node);
    return node;
}

Node *graph_node(const Graph *graph, Handle handle)
{
    Node *node = object_find(OBJECT_NODE, handle);
    return node && node->object.owner == &graph->object ? node : NULL;
}

static int create(Handle *handle, unsigned flags)
{
    return flags ? INVALID_VALUE : GIVE(handle, object_handle(graph_new(OBJECT_GRAPH)));
}

static int destroy(Handle handle)
{
    return capture_find(handle) ? ILLEGAL_STATE
                                : object_release(OBJECT_GRAPH, handle, INVALID_VALUE);
}

static int destroy_exec(Handle handle)
{
    return object_release(OBJECT_GRAPH_EXEC, handle, INVALID_VALUE);
}

static bool is_ready(const Node *node, const bool *placed)
{
    for (size_t i = 0; i < node->after.count; i++)
        if (!placed[node->after.items[i]])
            return false;
    return !placed[node->position];
}

// Null if the edges form a cycle.
static Graph *sorted_copy(const Graph *graph)
{
    Graph *exec = graph_new(OBJECT_GRAPH_EXEC);
    bool *placed = allocate(graph->nodes.count);
    for (size_t before = SIZE_MAX; before != exec->nodes.count;) {
        before = exec->nodes.count;
        for (size_t i = 0; i < graph->nodes.count; i++) {
            const Node *node = graph->nodes.items[i];
            if (is_ready(node, placed)) {
                graph_add(exec, &node->work)->original = object_handle(node);
                placed[i] = true;
            }
        }
    }
    free(placed);
    if (exec->nodes.count == graph->nodes.count)
        return exec;
    object_destroy(exec);
    return NULL;
}

static int instantiate_with_flags(Handle *handle, Handle source, uint64_t flags)
{
    enum { FREE_ON_LAUNCH = 1, KNOWN_FLAGS = 15 };
    const Graph *graph = object_find(OBJECT_GRAPH, source);
    Graph *exec = graph && handle && flags <= KNOWN_FLAGS ? sorted_copy(graph) : NULL;
    if (!exec)
        return INVALID_VALUE;
    exec->frees_on_launch = flags & FREE_ON_LAUNCH;
    return GIVE(handle, object_handle(exec));
}

static int instantiate(Handle *handle, Handle source)
{
    return instantiate_with_flags(handle, source, 0);
}

static int clone_graph(Handle *handle, Handle source)
{
    const Graph *graph = object_find(OBJECT_GRAPH, source);
    if (!graph || !handle)
        return INVALID_VALUE;
    Graph *copy = graph_new(OBJECT_GRAPH);
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const Node *node = graph->nodes.items[i];
        Node *twin = graph_add(copy, &node->work);
        for (size_t k = 0; k < node->after.count; k++)
            APPEND(twin->after, node->after.items[k]);
    }
    return GIVE(handle, object_handle(copy));
}

static int update(Handle handle, Handle source, int *result)
{
    enum { TOPOLOGY_CHANGED = 2 };
    const Graph *exec = object_find(OBJECT_GRAPH_EXEC, handle);
    const Graph *graph = object_find(OBJECT_GRAPH, source);
    Graph *newer = exec && graph && result ? sorted_copy(graph) : NULL;
    if (!newer)
        return INVALID_VALUE;
    bool alike = newer->nodes.count == exec->nodes.count;
    for (size_t i = 0; alike && i < exec->nodes.count; i++)
        alike = exec->nodes.items[i]->work.kind == newer->nodes.items[i]->work.kind;
    for (size_t i = 0; alike && i < exec->nodes.count; i++)
        node_set_work(exec->nodes.items[i], &newer->nodes.items[i]->work);
    object_destroy(newer);
    *result = alike ? SUCCESS : TOPOLOGY_CHANGED;
    return alike ? SUCCESS : GRAPH_UPDATE_FAILED;
}

static int upload(Handle handle)
{
    return object_find(OBJECT_GRAPH_EXEC, handle) ? SUCCESS : INVALID_VALUE;
}

// Whether an earlier launch made an allocation of the graph's that is still there.
static bool holds_memory(const Graph *exec)
{
    for (size_t i = 0; i < exec->nodes.count; i++) {
        const Work *work = &exec->nodes.items[i]->work;
        if (work->kind == WORK_GRAPH_ALLOCATE && memory_at(work->released)->held_by_graph)
            return true;
    }
    return false;
}

static int launch_node(const Work *work)
{
    switch (work->kind) {
    case WORK_RECORD:
        return event_record(work->event);
    case WORK_AWAIT:
        return event_await(work->event);
    case WORK_GRAPH_ALLOCATE:
    case WORK_GRAPH_FREE:
        memory_at(work->released)->held_by_graph = work->kind == WORK_GRAPH_ALLOCATE;
        return SUCCESS;
    default:
        return stream_submit(work);
    }
}

static int launch(Handle handle)
{
    const Graph *exec = object_find(OBJECT_GRAPH_EXEC, handle);
    int status = exec && (exec->frees_on_launch || !holds_memory(exec)) ? SUCCESS : INVALID_VALUE;
    for (size_t i = 0; status == SUCCESS && i < exec->nodes.count; i++)
        status = launch_node(&exec->nodes.items[i]->work);
    return status;
}

static int get_nodes(Handle handle, Handle *nodes, size_t *count)
{
    const Graph *graph = object_find(OBJECT_GRAPH, handle);
    if (!graph || !count)
        return INVALID_VALUE;
    for (size_t i = 0; nodes && i < *count; i++)
        nodes[i] = i < graph->nodes.count ? object_handle(graph->nodes.items[i]) : 0;
    if (!nodes || *count > graph->nodes.count)
        *count = graph->nodes.count;
    return SUCCESS;
}

static int get_type(Handle handle, int *type)
{
    static const int TYPES[] = {
        [WORK_KERNEL] = 0,     [WORK_COPY] = 1,  [WORK_FILL] = 2,   [WORK_HOST] = 3,
        [WORK_NOTHING] = 5,    [WORK_AWAIT] = 6, [WORK_RECORD] = 7, [WORK_GRAPH_ALLOCATE] = 10,
        [WORK_GRAPH_FREE] = 11};
    const Node *node = object_find(OBJECT_NODE, handle);
    return node ? GIVE(type, TYPES[node->work.kind]) : INVALID_VALUE;
}

// The count is the last argument in every version.
static int add_dependencies(Handle handle, const Handle *from, const Handle *to)
{
    const Graph *graph = object_find(OBJECT_GRAPH, handle);
    const Invocation *call = request->call;
    size_t count = call->values[call->count - 1];
    for (size_t i = 0; i < count; i++) {
        if (!graph || !from || !to || !graph_node(graph, from[i]) || !graph_node(graph, to[i]))
            return INVALID_VALUE;
        Node *later = graph_node(graph, to[i]);
        APPEND(later->after, graph_node(graph, from[i])->position);
    }
    return SUCCESS;
}

// clang-format off
const Handler GRAPH_HANDLERS[] = {
    HANDLER(NEEDS_BINDING, create, cudaGraphCreate cuGraphCreate),
    HANDLER(NEEDS_BINDING, clone_graph, cudaGraphClone cuGraphClone),
    HANDLER(NEEDS_BINDING, destroy, cudaGraphDestroy cuGraphDestroy),
    HANDLER(NEEDS_BINDING | NEEDS_NO_CAPTURE, destroy_exec, cudaGraphExecDestroy cuGraphExecDestroy),
    HANDLER(NEEDS_CONTEXT | NEEDS_NO_CAPTURE, instantiate, cuGraphInstantiate),
    HANDLER(NEEDS_CONTEXT | NEEDS_NO_CAPTURE, instantiate_with_flags, cudaGraphInstantiate
            cudaGraphInstantiateWithFlags cuGraphInstantiateWithFlags),
    HANDLER(NEEDS_CONTEXT, update, cudaGraphExecUpdate cuGraphExecUpdate_v2),
    HANDLER(NEEDS_FREE_STREAM, upload, cudaGraphUpload cuGraphUpload),
    HANDLER(NEEDS_FREE_STREAM, launch, cudaGraphLaunch cuGraphLaunch),
    HANDLER(NEEDS_BINDING, get_nodes, cudaGraphGetNodes cuGraphGetNodes),
    HANDLER(NEEDS_BINDING, get_type, cudaGraphNodeGetType cuGraphNodeGetType),
    HANDLER(NEEDS_BINDING, add_dependencies, cudaGraphAddDependencies cuGraphAddDependencies),
    {0},
};
// clang-format on
