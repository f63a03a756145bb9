#include "runtime/emulator/graphs.h"

#include "runtime/emulator/capture.h"
#include "runtime/emulator/copies.h"
#include "runtime/emulator/launch.h"

#include <string.h>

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

static Node *node_in(const Graph *graph, Handle handle)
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
        if (!graph || !from || !to || !node_in(graph, from[i]) || !node_in(graph, to[i]))
            return INVALID_VALUE;
        Node *later = node_in(graph, to[i]);
        APPEND(later->after, node_in(graph, from[i])->position);
    }
    return SUCCESS;
}

// Makes a node's work from its parameters, by submitting it to the request's sink.
typedef int Describer(const uint64_t *parameters);

static int describe(Describer *describer, size_t first_parameter, Work *work)
{
    *work = (Work){WORK_NOTHING};
    request->sink = work;
    int status = describer ? describer(request->call->values + first_parameter) : SUCCESS;
    request->sink = NULL;
    return status;
}

static int describe_kernel(const uint64_t *parameters)
{
    const struct {
        Handle function;
        Dim3 grid, block;
        unsigned shared_bytes;
        void **params, **extra;
    } *node = (const void *)parameters[0];
    if (!node)
        return INVALID_VALUE;
    return launch_kernel(&(Launch){node->function, node->grid, node->block, node->shared_bytes,
                                   node->params, node->extra});
}

static int describe_copy_3d(const uint64_t *parameters)
{
    return request->from_driver_api ? copy_driver_3d((const void *)parameters[0])
                                    : copy_runtime_3d((const void *)parameters[0]);
}

static int describe_copy(const uint64_t *parameters)
{
    return copy_linear(parameters[0], parameters[1], parameters[2], (int)parameters[3]);
}

static int describe_fill(const uint64_t *parameters)
{
    const struct {
        Address start;
        size_t pitch;
        unsigned value, element_size;
        size_t width, height;
    } *node = (const void *)parameters[0];
    if (!node || (node->element_size != 1 && node->element_size != 2 && node->element_size != 4))
        return INVALID_VALUE;
    Extent extent = {node->width * node->element_size, node->height, 1};
    return transfer_fill((Block){node->start, node->pitch, 0}, extent, node->value,
                         node->element_size);
}

static int describe_host(const uint64_t *parameters)
{
    const struct {
        HostFunction *function;
        void *data;
    } *node = (const void *)parameters[0];
    if (!node || !node->function)
        return INVALID_VALUE;
    return stream_submit(&(Work){WORK_HOST, .function = node->function, .data = node->data});
}

// Which kind of node a function is about is in its name.
static Describer *describer_of_request(void)
{
    static const struct {
        const char *part;
        Describer *describer;
    } KINDS[] = {{"Kernel", describe_kernel},
                 {"1D", describe_copy},
                 {"Memcpy", describe_copy_3d},
                 {"Memset", describe_fill},
                 {"Host", describe_host}};
    for (size_t i = 0; i < COUNT_OF(KINDS); i++)
        if (strstr(request->call->function->name, KINDS[i].part))
            return KINDS[i].describer;
    return NULL;
}

static int add_node(Handle *handle, Handle owner, const Handle *after, size_t count)
{
    Graph *graph = object_find(OBJECT_GRAPH, owner);
    Work work;
    int status = graph && handle ? describe(describer_of_request(), 4, &work) : INVALID_VALUE;
    for (size_t i = 0; status == SUCCESS && i < count; i++)
        status = after && node_in(graph, after[i]) ? SUCCESS : INVALID_VALUE;
    if (status != SUCCESS)
        return status;
    Node *node = graph_add(graph, &work);
    for (size_t i = 0; i < count; i++)
        APPEND(node->after, node_in(graph, after[i])->position);
    return GIVE(handle, object_handle(node));
}

static int replace_work(Node *node, size_t first_parameter)
{
    Work work;
    int status = node ? describe(describer_of_request(), first_parameter, &work) : INVALID_VALUE;
    if (status == SUCCESS)
        node->work = work;
    return status;
}

static int set_parameters(Handle handle)
{
    return replace_work(object_find(OBJECT_NODE, handle), 1);
}

static int set_exec_parameters(Handle handle, Handle original)
{
    const Graph *exec = object_find(OBJECT_GRAPH_EXEC, handle);
    for (size_t i = 0; exec && i < exec->nodes.count; i++)
        if (exec->nodes.items[i]->original == original)
            return replace_work(exec->nodes.items[i], 2);
    return INVALID_VALUE;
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
    HANDLER(NEEDS_CONTEXT, add_node, cudaGraphAddEmptyNode cuGraphAddEmptyNode
            cudaGraphAddKernelNode cuGraphAddKernelNode cudaGraphAddMemcpyNode cuGraphAddMemcpyNode
            cudaGraphAddMemcpyNode1D cudaGraphAddMemsetNode cuGraphAddMemsetNode
            cudaGraphAddHostNode cuGraphAddHostNode),
    HANDLER(NEEDS_CONTEXT, set_parameters, cudaGraphKernelNodeSetParams cuGraphKernelNodeSetParams
            cudaGraphMemcpyNodeSetParams cudaGraphMemcpyNodeSetParams1D
            cudaGraphMemsetNodeSetParams cudaGraphHostNodeSetParams),
    HANDLER(NEEDS_CONTEXT, set_exec_parameters, cudaGraphExecKernelNodeSetParams
            cuGraphExecKernelNodeSetParams cudaGraphExecMemcpyNodeSetParams
            cudaGraphExecMemcpyNodeSetParams1D cudaGraphExecMemsetNodeSetParams
            cudaGraphExecHostNodeSetParams),
    {0},
};
// clang-format on
