// Prints the API table and the flag constants, for comparing with CUDA's headers.
#include "rules/api/flags.h"

#include <stdio.h>

static const char *const ROLE_NAMES[] = {
    [REST] = "rest",
    [OUTS] = "rest",
    [POOLS] = "rest",
    [KERNEL_ARGS] = "rest",
    [OUT_HANDLE] = "out",
    [NEW_NODE] = "out",
    [FREED_IN] = "out",
    [RESULT] = "out",
    [SCALAR] = "read",
    [GRID] = "dim3",
    [BLOCK] = "dim3",
    [SHARED] = "shared",
    [GRAPH] = "graph",
    [NODE] = "node",
    [DEPENDENCIES] = "node",
    [DEPENDENTS] = "node",
    [DEPENDENCY_COUNT] = "number",
    [POOL] = "pool",
    [OUT] = "out",
    [OUT_INT] = "out",
    [OUT_WORD] = "out",
    [MADE] = "out",
    [MADE_INT] = "out",
    [MADE_IN] = "out",
    [SIZE] = "number",
    [TIMES] = "number",
    [HEIGHT] = "number",
    [OFFSET] = "number",
    [FLAGS] = "flags",
    [DIRECTION] = "direction",
    [DST] = "written",
    [DST_HOST] = "written",
    [DST_DEVICE] = "written",
    [WRITES] = "written",
    [DST_ARRAY] = "array",
    [SRC_ARRAY] = "array",
    [SRC] = "read",
    [SRC_HOST] = "read",
    [SRC_DEVICE] = "read",
    [READS] = "pointer",
    [DST_PITCH] = "pitch",
    [SRC_PITCH] = "pitch",
    [DST_OWNER] = "owner",
    [SRC_OWNER] = "owner",
    [MEMORY] = "memory",
    [PROBED] = "memory",
    [DST_SYMBOL] = "symbol",
    [SRC_SYMBOL] = "symbol",
    [SYMBOL] = "symbol",
    [STREAM] = "stream",
    [EVENT] = "event",
    [CONTEXT] = "context",
    [DEVICE] = "device",
    [KERNEL_PARAMS] = "params",
    [CALLBACK_DATA] = "memory",
};

int main(void)
{
    size_t count = 0;
    const ApiFunction *rows = api_rows(&count);
    for (const ApiFunction *row = rows; row < rows + count; row++) {
        if (row->library == LIBRARY_HOST)
            continue;
        printf("function %s", row->name);
        for (size_t i = 0; i < MAX_ROLES && row->roles[i] != END; i++)
            printf(" %s", ROLE_NAMES[row->roles[i]] ? ROLE_NAMES[row->roles[i]] : "any");
        puts("");
    }
    const FlagConstant *flags = flag_constants(&count);
    for (size_t i = 0; i < count; i++)
        printf("flag %s %u\n", flags[i].name, flags[i].value);
    return 0;
}
