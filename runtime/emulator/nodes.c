// Building a graph node by node.
#include "runtime/emulator/copies.h"
#include "runtime/emulator/graphs.h"
#include "runtime/emulator/launch.h"
#include "runtime/emulator/memory.h"

#include <string.h>

// Makes a node's work from its parameters, by submitting it to the request's sink.
typedef int Describer(const uint64_t *parameters);

static int describe(Describer *describer, size_t first_parameter, Work *work)
{
    *work = (Work){.kind = WORK_NOTHING};
    request->sink = work;
    int status = describer ? describer(request->call->values + first_parameter) : SUCCESS;
    request->sink = NULL;
    return status;
}

static int describe_kernel(const uint64_t *parameters)
{
    const KernelNode *node = (const void *)parameters[0];
    if (!node)
        return INVALID_VALUE;
    return launch_kernel(&(Launch){node->function, node->grid, node->block, node->shared_bytes,
                                   node->params, .extra = node->extra});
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
    const FillNode *node = (const void *)parameters[0];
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

// The memory is there from now on, rather than only between its nodes.
static int describe_allocation(const uint64_t *parameters)
{
    struct {
        int type, handle_types;
        MemoryLocation location;
        uint64_t unused[11];
        size_t size;
        Address start;
    } *node = (void *)parameters[0];
    if (!node || !node->size || !device_exists(node->location.id))
        return INVALID_VALUE;
    Memory *memory = memory_new_on(node->location.id, MEMORY_POOLED, node->size, NULL);
    if (!memory)
        return OUT_OF_MEMORY;
    memory->permanent = true;
    node->start = object_handle(memory);
    return stream_submit(&(Work){WORK_GRAPH_ALLOCATE, .released = node->start});
}

static int describe_release(const uint64_t *parameters)
{
    const Memory *memory = memory_starting_at(parameters[0]);
    return memory && memory->kind == MEMORY_POOLED && memory->permanent
               ? stream_submit(&(Work){WORK_GRAPH_FREE, .released = parameters[0]})
               : INVALID_VALUE;
}

static int describe_record(const uint64_t *parameters)
{
    return stream_submit(&(Work){WORK_RECORD, .event = parameters[0]});
}

static int describe_wait(const uint64_t *parameters)
{
    return stream_submit(&(Work){WORK_AWAIT, .event = parameters[0]});
}

static int describe_typed(const uint64_t *parameters)
{
    enum { KERNEL, COPY, FILL, HOST, EMPTY = 5, ALLOCATION = 10, RELEASE, COPY_HEADER = 16 };
    const struct {
        int type, reserved[3];
        uint64_t details[1];
    } *node = (const void *)parameters[0];
    if (!node)
        return INVALID_VALUE;
    uint64_t details = (uint64_t)node->details;
    switch (node->type) {
    case KERNEL:
        return describe_kernel(&details);
    case COPY:
        return describe_copy_3d(&(uint64_t){details + COPY_HEADER});
    case FILL:
        return describe_fill(&details);
    case HOST:
        return describe_host(&details);
    case ALLOCATION:
        return describe_allocation(&details);
    case RELEASE:
        return describe_release(node->details);
    default:
        return node->type == EMPTY ? SUCCESS : request_unsupported();
    }
}

// Which kind of node a function is about is in its name.
static Describer *describer_of_request(void)
{
    static const struct {
        const char *part;
        Describer *describer;
    } KINDS[] = {{"Kernel", describe_kernel},      {"1D", describe_copy},
                 {"Memcpy", describe_copy_3d},     {"Memset", describe_fill},
                 {"Host", describe_host},          {"MemAlloc", describe_allocation},
                 {"MemFree", describe_release},    {"AddNode", describe_typed},
                 {"EventRecord", describe_record}, {"EventWait", describe_wait}};
    for (size_t i = 0; i < COUNT_OF(KINDS); i++)
        if (strstr(request->call->function->name, KINDS[i].part))
            return KINDS[i].describer;
    return NULL;
}

static int add_described(Handle *handle, Handle owner, const Handle *after, size_t count,
                         size_t first_parameter)
{
    Graph *graph = object_find(OBJECT_GRAPH, owner);
    Work work = {0};
    int status =
        graph && handle ? describe(describer_of_request(), first_parameter, &work) : INVALID_VALUE;
    for (size_t i = 0; status == SUCCESS && i < count; i++)
        status = after && graph_node(graph, after[i]) ? SUCCESS : INVALID_VALUE;
    Node *node = status == SUCCESS ? graph_add(graph, &work) : NULL;
    job_drop(work_job(&work));
    if (!node)
        return status;
    for (size_t i = 0; i < count; i++)
        APPEND(node->after, graph_node(graph, after[i])->position);
    return GIVE(handle, object_handle(node));
}

static int add_node(Handle *handle, Handle owner, const Handle *after, size_t count)
{
    return add_described(handle, owner, after, count, 4);
}

// Later versions have data about the edges before the count.
static int add_typed_node(Handle *handle, Handle owner, const Handle *after)
{
    size_t last = request->call->count - 1;
    return add_described(handle, owner, after, request->call->values[last - 1], last);
}

static int replace_work(Node *node, size_t first_parameter)
{
    Work work = {0};
    int status = node ? describe(describer_of_request(), first_parameter, &work) : INVALID_VALUE;
    if (status == SUCCESS)
        node_set_work(node, &work);
    job_drop(work_job(&work));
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
const Handler NODE_HANDLERS[] = {
    HANDLER(NEEDS_CONTEXT, add_node, cudaGraphAddEmptyNode cuGraphAddEmptyNode
            cudaGraphAddKernelNode cuGraphAddKernelNode cudaGraphAddMemcpyNode cuGraphAddMemcpyNode
            cudaGraphAddMemcpyNode1D cudaGraphAddMemsetNode cuGraphAddMemsetNode
            cudaGraphAddHostNode cuGraphAddHostNode cudaGraphAddMemAllocNode cuGraphAddMemAllocNode
            cudaGraphAddMemFreeNode cuGraphAddMemFreeNode cudaGraphAddEventRecordNode
            cuGraphAddEventRecordNode cudaGraphAddEventWaitNode cuGraphAddEventWaitNode),
    HANDLER(NEEDS_CONTEXT, add_typed_node, cudaGraphAddNode cuGraphAddNode),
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
