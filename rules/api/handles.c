#include "rules/api/handles.h"

#include <string.h>

static const struct {
    const char *name;
    ResourceKind kind;
} HANDLES[] = {
    {"cudaArray", RESOURCE_ARRAY},           {"CUarray_st", RESOURCE_ARRAY},
    {"CUstream_st", RESOURCE_STREAM},        {"CUevent_st", RESOURCE_EVENT},
    {"CUmod_st", RESOURCE_MODULE},           {"CUgraph_st", RESOURCE_GRAPH},
    {"CUgraphExec_st", RESOURCE_GRAPH_EXEC}, {"CUctx_st", RESOURCE_CONTEXT},
};

ResourceKind api_handle_kind(const char *struct_name)
{
    for (size_t i = 0; i < sizeof HANDLES / sizeof *HANDLES; i++)
        if (strcmp(struct_name, HANDLES[i].name) == 0)
            return HANDLES[i].kind;
    return RESOURCE_UNKNOWN;
}
