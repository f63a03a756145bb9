// Looking up statuses' names and the driver's entry points.
#include "rules/api/statuses.h"
#include "runtime/emulator/exports.h"
#include "runtime/emulator/request.h"

#include <stdio.h>
#include <string.h>

static const char *name_of(int status)
{
    return status_name(request->call->function->library, status);
}

// Programs print these, and a few look for the common ones.
static const char *description_of(int status)
{
    switch (status) {
    case SUCCESS:
        return "no error";
    case INVALID_VALUE:
        return "invalid argument";
    case OUT_OF_MEMORY:
        return "out of memory";
    case NOT_SUPPORTED:
        return "operation not supported";
    default:
        return name_of(status);
    }
}

static const char *get_runtime_text(int status)
{
    const char *text =
        strstr(request->call->function->name, "Name") ? name_of(status) : description_of(status);
    return text || request->from_driver_api ? text : "unrecognized error code";
}

static int get_driver_text(int status, const char **text)
{
    return GIVE(text, get_runtime_text(status)) || !*text ? INVALID_VALUE : SUCCESS;
}

// The versions that came after CUDA 11.3, where entry points can first be asked for.
static bool is_too_new(const char *symbol, int version)
{
    static const struct {
        const char *symbol;
        int since;
    } ADDED[] = {
        {"cuCtxCreate_v3", 11040},        {"cuCtxCreate_v4", 12050},
        {"cuCtxGetDevice_v2", 13000},     {"cuCtxSynchronize_v2", 13000},
        {"cuGetProcAddress_v2", 12000},   {"cuGraphAddDependencies_v2", 12030},
        {"cuGraphExecUpdate_v2", 12000},  {"cuMemAdvise_v2", 12020},
        {"cuMemPrefetchAsync_v2", 12020}, {"cuStreamGetCaptureInfo_v3", 12030},
        {"cuStreamGetCtx_v2", 12050},
    };
    for (size_t i = 0; i < COUNT_OF(ADDED); i++)
        if (strncmp(symbol, ADDED[i].symbol, strlen(ADDED[i].symbol)) == 0)
            return version < ADDED[i].since;
    return false;
}

static Code *find_entry(const char *name, int version, bool per_thread)
{
    static const char *const VERSIONS[] = {"_v4", "_v3", "_v2", ""};
    static const char *const STREAMS[] = {"_ptsz", "_ptds", ""};
    for (size_t v = 0; v < COUNT_OF(VERSIONS); v++) {
        for (size_t s = per_thread ? 0 : 2; s < COUNT_OF(STREAMS); s++) {
            char symbol[2 * FUNCTION_NAME_SIZE];
            snprintf(symbol, sizeof symbol, "%s%s%s", name, VERSIONS[v], STREAMS[s]);
            const Function *function = function_find(symbol);
            if (function && function->library == LIBRARY_DRIVER && !is_too_new(symbol, version))
                return export_of(function);
        }
    }
    return NULL;
}

static int get_entry_and_outcome(const char *name, Code **entry, int version, uint64_t flags,
                                 int *outcome)
{
    enum { PER_THREAD_STREAM = 2 };
    if (!name || !entry)
        return INVALID_VALUE;
    *entry = find_entry(name, version,
                        flags ? flags == PER_THREAD_STREAM : request->call->function->per_thread);
    (void)GIVE(outcome, *entry == NULL);
    return SUCCESS;
}

static int get_entry(const char *name, Code **entry, int version, uint64_t flags)
{
    int status = get_entry_and_outcome(name, entry, version, flags, NULL);
    return status == SUCCESS && !*entry ? NOT_FOUND : status;
}

static int get_entry_for_runtime(const char *name, Code **entry, uint64_t flags, int *outcome)
{
    return get_entry_and_outcome(name, entry, functions_are_runtime_12() ? 12080 : 13000, flags,
                                 outcome);
}

// Its caller is reported as a whole, as something that cannot be observed.
static int refuse_private_table(void)
{
    return NOT_SUPPORTED;
}

const Handler LOOKUP_HANDLERS[] = {
    HANDLER(NEEDS_NOTHING, refuse_private_table, cuGetExportTable),
    HANDLER(STARTS_RUNTIME, get_runtime_text, cudaGetErrorName cudaGetErrorString),
    HANDLER(NEEDS_NOTHING, get_driver_text, cuGetErrorName cuGetErrorString),
    HANDLER(NEEDS_NOTHING, get_entry, cuGetProcAddress),
    HANDLER(NEEDS_NOTHING, get_entry_and_outcome, cuGetProcAddress_v2),
    HANDLER(NEEDS_INIT, get_entry_and_outcome, cudaGetDriverEntryPointByVersion),
    HANDLER(NEEDS_INIT, get_entry_for_runtime, cudaGetDriverEntryPoint),
    {0},
};
