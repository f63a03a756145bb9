#include "runtime/emulator/graphs.h"

#include "runtime/emulator/capture.h"

static void dispose_graph(void *object)
{
    free(((Graph *)object)->nodes.items);
}

static void dispose_node(void *object)
{
    free(((Node *)object)->after.items);
}

Graph *graph_new(ObjectKind kind)
{
    Graph *graph = object_new(kind, sizeof *graph, NULL);
    graph->object.dispose = dispose_graph;
    return graph;
}

Node *graph_add(Graph *graph, const Work *work)
{
    Node *node = object_new(OBJECT_NODE, sizeof *node, graph);
    node->object.dispose = dispose_node;
    node->position = graph->nodes.count;
    node->work = *work;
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

static int instantiate(Handle *handle, Handle source)
{
    const Graph *graph = object_find(OBJECT_GRAPH, source);
    const Graph *exec = graph && handle ? sorted_copy(graph) : NULL;
    return exec ? GIVE(handle, object_handle(exec)) : INVALID_VALUE;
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
        exec->nodes.items[i]->work = newer->nodes.items[i]->work;
    object_destroy(newer);
    *result = alike ? SUCCESS : TOPOLOGY_CHANGED;
    return alike ? SUCCESS : GRAPH_UPDATE_FAILED;
}

static int upload(Handle handle)
{
    return object_find(OBJECT_GRAPH_EXEC, handle) ? SUCCESS : INVALID_VALUE;
}

static int launch(Handle handle)
{
    const Graph *exec = object_find(OBJECT_GRAPH_EXEC, handle);
    Status status = exec ? SUCCESS : INVALID_VALUE;
    for (size_t i = 0; status == SUCCESS && i < exec->nodes.count; i++)
        status = stream_submit(&exec->nodes.items[i]->work);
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
        [WORK_KERNEL] = 0, [WORK_COPY] = 1, [WORK_FILL] = 2, [WORK_HOST] = 3, [WORK_NOTHING] = 5};
    const Node *node = object_find(OBJECT_NODE, handle);
    return node ? GIVE(type, TYPES[node->work.kind]) : INVALID_VALUE;
}

// The count is the last argument in every version.
static int add_dependencies(Handle handle, const Handle *from, const Handle *to, size_t count_in_12)
{
    const Graph *graph = object_find(OBJECT_GRAPH, handle);
    const Invocation *call = request->call;
    bool is_12 = !request->from_driver_api && functions_are_runtime_12();
    size_t count = is_12 ? count_in_12 : call->values[call->count - 1];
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
    HANDLER(NEEDS_BINDING, destroy_exec, cudaGraphExecDestroy cuGraphExecDestroy),
    HANDLER(NEEDS_CONTEXT, instantiate, cudaGraphInstantiate cudaGraphInstantiateWithFlags
            cuGraphInstantiate cuGraphInstantiateWithFlags),
    HANDLER(NEEDS_CONTEXT, update, cudaGraphExecUpdate cuGraphExecUpdate_v2),
    HANDLER(NEEDS_CONTEXT, upload, cudaGraphUpload cuGraphUpload),
    HANDLER(NEEDS_CONTEXT, launch, cudaGraphLaunch cuGraphLaunch),
    HANDLER(NEEDS_BINDING, get_nodes, cudaGraphGetNodes cuGraphGetNodes),
    HANDLER(NEEDS_BINDING, get_type, cudaGraphNodeGetType cuGraphNodeGetType),
    HANDLER(NEEDS_BINDING, add_dependencies, cudaGraphAddDependencies cuGraphAddDependencies),
    {0},
};
// clang-format on
