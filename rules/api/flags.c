#include "rules/api/flags.h"

#include <string.h>

#define FLAG(name, family, value, meaning) {#name, FAMILY_##family, value, MEANS_##meaning}

static const FlagConstant CONSTANTS[] = {
    FLAG(cudaHostAllocDefault, HOST_ALLOC, 0, DEFAULT),
    FLAG(cudaHostAllocPortable, HOST_ALLOC, 1, PORTABLE),
    FLAG(cudaHostAllocMapped, HOST_ALLOC, 2, MAPPED),
    FLAG(cudaHostAllocWriteCombined, HOST_ALLOC, 4, WRITE_COMBINED),
    FLAG(cudaHostRegisterDefault, HOST_REGISTER, 0, DEFAULT),
    FLAG(cudaHostRegisterPortable, HOST_REGISTER, 1, PORTABLE),
    FLAG(cudaHostRegisterMapped, HOST_REGISTER, 2, MAPPED),
    FLAG(cudaHostRegisterIoMemory, HOST_REGISTER, 4, IO_MEMORY),
    FLAG(cudaHostRegisterReadOnly, HOST_REGISTER, 8, READ_ONLY),
    FLAG(cudaDeviceScheduleAuto, DEVICE, 0, DEFAULT),
    FLAG(cudaDeviceScheduleSpin, DEVICE, 1, SPIN),
    FLAG(cudaDeviceScheduleYield, DEVICE, 2, YIELD),
    FLAG(cudaDeviceScheduleBlockingSync, DEVICE, 4, BLOCKING_SYNC),
    FLAG(cudaDeviceBlockingSync, DEVICE, 4, BLOCKING_SYNC),
    FLAG(cudaDeviceMapHost, DEVICE, 8, MAPPED),
    FLAG(cudaDeviceLmemResizeToMax, DEVICE, 16, KEEP_LOCAL_MEMORY),
    FLAG(cudaStreamDefault, STREAM, 0, DEFAULT),
    FLAG(cudaStreamNonBlocking, STREAM, 1, NON_BLOCKING),
    FLAG(cudaEventDefault, EVENT, 0, DEFAULT),
    FLAG(cudaEventBlockingSync, EVENT, 1, BLOCKING_SYNC),
    FLAG(cudaEventDisableTiming, EVENT, 2, NO_TIMING),
    FLAG(cudaEventInterprocess, EVENT, 4, INTERPROCESS),
    FLAG(cudaEventRecordDefault, EVENT_RECORD, 0, DEFAULT),
    FLAG(cudaEventRecordExternal, EVENT_RECORD, 1, EXTERNAL),
    FLAG(cudaEventWaitDefault, EVENT_WAIT, 0, DEFAULT),
    FLAG(cudaEventWaitExternal, EVENT_WAIT, 1, EXTERNAL),
    FLAG(cudaMemAttachGlobal, ATTACH, 1, ATTACH_GLOBAL),
    FLAG(cudaMemAttachHost, ATTACH, 2, ATTACH_HOST),
    FLAG(cudaMemAttachSingle, ATTACH, 4, ATTACH_SINGLE),
    FLAG(cudaArrayDefault, ARRAY, 0, DEFAULT),
    FLAG(cudaArrayLayered, ARRAY, 1, ITS_OWN),
    FLAG(cudaArraySurfaceLoadStore, ARRAY, 2, ITS_OWN),
    FLAG(cudaArrayCubemap, ARRAY, 4, ITS_OWN),
    FLAG(cudaArrayTextureGather, ARRAY, 8, ITS_OWN),
    FLAG(cudaIpcMemLazyEnablePeerAccess, IPC, 1, LAZY_PEER),

    FLAG(CU_MEMHOSTALLOC_PORTABLE, CU_HOST_ALLOC, 1, PORTABLE),
    FLAG(CU_MEMHOSTALLOC_DEVICEMAP, CU_HOST_ALLOC, 2, MAPPED),
    FLAG(CU_MEMHOSTALLOC_WRITECOMBINED, CU_HOST_ALLOC, 4, WRITE_COMBINED),
    FLAG(CU_MEMHOSTREGISTER_PORTABLE, CU_HOST_REGISTER, 1, PORTABLE),
    FLAG(CU_MEMHOSTREGISTER_DEVICEMAP, CU_HOST_REGISTER, 2, MAPPED),
    FLAG(CU_MEMHOSTREGISTER_IOMEMORY, CU_HOST_REGISTER, 4, IO_MEMORY),
    FLAG(CU_MEMHOSTREGISTER_READ_ONLY, CU_HOST_REGISTER, 8, READ_ONLY),
    FLAG(CU_CTX_SCHED_AUTO, CU_CONTEXT, 0, DEFAULT),
    FLAG(CU_CTX_SCHED_SPIN, CU_CONTEXT, 1, SPIN),
    FLAG(CU_CTX_SCHED_YIELD, CU_CONTEXT, 2, YIELD),
    FLAG(CU_CTX_SCHED_BLOCKING_SYNC, CU_CONTEXT, 4, BLOCKING_SYNC),
    FLAG(CU_CTX_BLOCKING_SYNC, CU_CONTEXT, 4, BLOCKING_SYNC),
    FLAG(CU_CTX_MAP_HOST, CU_CONTEXT, 8, MAPPED),
    FLAG(CU_CTX_LMEM_RESIZE_TO_MAX, CU_CONTEXT, 16, KEEP_LOCAL_MEMORY),
    FLAG(CU_STREAM_DEFAULT, CU_STREAM, 0, DEFAULT),
    FLAG(CU_STREAM_NON_BLOCKING, CU_STREAM, 1, NON_BLOCKING),
    FLAG(CU_EVENT_DEFAULT, CU_EVENT, 0, DEFAULT),
    FLAG(CU_EVENT_BLOCKING_SYNC, CU_EVENT, 1, BLOCKING_SYNC),
    FLAG(CU_EVENT_DISABLE_TIMING, CU_EVENT, 2, NO_TIMING),
    FLAG(CU_EVENT_INTERPROCESS, CU_EVENT, 4, INTERPROCESS),
    FLAG(CU_EVENT_RECORD_DEFAULT, CU_EVENT_RECORD, 0, DEFAULT),
    FLAG(CU_EVENT_RECORD_EXTERNAL, CU_EVENT_RECORD, 1, EXTERNAL),
    FLAG(CU_EVENT_WAIT_DEFAULT, CU_EVENT_WAIT, 0, DEFAULT),
    FLAG(CU_EVENT_WAIT_EXTERNAL, CU_EVENT_WAIT, 1, EXTERNAL),
    FLAG(CU_MEM_ATTACH_GLOBAL, CU_ATTACH, 1, ATTACH_GLOBAL),
    FLAG(CU_MEM_ATTACH_HOST, CU_ATTACH, 2, ATTACH_HOST),
    FLAG(CU_MEM_ATTACH_SINGLE, CU_ATTACH, 4, ATTACH_SINGLE),
    FLAG(CU_IPC_MEM_LAZY_ENABLE_PEER_ACCESS, CU_IPC, 1, LAZY_PEER),
};

enum { CONSTANT_COUNT = sizeof CONSTANTS / sizeof *CONSTANTS };

static const struct {
    const char *pattern;
    uint32_t mask;      // the bits that CUDA accepts
    uint32_t exclusive; // at most one of these
} FAMILIES[FAMILY_COUNT] = {
    [FAMILY_ZERO] = {"0", 0, 0},
    [FAMILY_HOST_ALLOC] = {"cudaHostAlloc*", 7, 0},
    [FAMILY_HOST_REGISTER] = {"cudaHostRegister*", 15, 0},
    [FAMILY_DEVICE] = {"cudaDevice*", 0xff, 7},
    [FAMILY_STREAM] = {"cudaStreamDefault or cudaStreamNonBlocking", 1, 0},
    [FAMILY_EVENT] = {"cudaEvent*", 7, 0},
    [FAMILY_EVENT_RECORD] = {"cudaEventRecord*", 1, 0},
    [FAMILY_EVENT_WAIT] = {"cudaEventWait*", 1, 0},
    [FAMILY_ATTACH] = {"cudaMemAttach*", 7, 7},
    [FAMILY_ARRAY] = {"cudaArray*", UINT32_MAX, 0},
    [FAMILY_IPC] = {"cudaIpcMemLazyEnablePeerAccess", 1, 0},
    [FAMILY_CU_HOST_ALLOC] = {"CU_MEMHOSTALLOC_*", 7, 0},
    [FAMILY_CU_HOST_REGISTER] = {"CU_MEMHOSTREGISTER_*", 15, 0},
    [FAMILY_CU_CONTEXT] = {"CU_CTX_*", 0xff, 7},
    [FAMILY_CU_STREAM] = {"CU_STREAM_DEFAULT or CU_STREAM_NON_BLOCKING", 1, 0},
    [FAMILY_CU_EVENT] = {"CU_EVENT_*", 7, 0},
    [FAMILY_CU_EVENT_RECORD] = {"CU_EVENT_RECORD_*", 1, 0},
    [FAMILY_CU_EVENT_WAIT] = {"CU_EVENT_WAIT_*", 1, 0},
    [FAMILY_CU_ATTACH] = {"CU_MEM_ATTACH_*", 7, 7},
    [FAMILY_CU_IPC] = {"CU_IPC_MEM_LAZY_ENABLE_PEER_ACCESS", 1, 0},
};

const FlagConstant *flag_constants(size_t *count)
{
    *count = CONSTANT_COUNT;
    return CONSTANTS;
}

static const FlagConstant *flag_named(const char *name)
{
    if (strncmp(name, "cuda", 4) != 0 && strncmp(name, "CU_", 3) != 0)
        return NULL;
    for (size_t i = 0; i < CONSTANT_COUNT; i++)
        if (strcmp(CONSTANTS[i].name, name) == 0)
            return &CONSTANTS[i];
    return NULL;
}

FlagSpelling api_flag_spelling(const char *constant_name)
{
    const FlagConstant *flag = flag_named(constant_name);
    if (flag)
        return 1U << flag->family;
    return strncmp(constant_name, "cudaMemcpy", strlen("cudaMemcpy")) == 0 ? FLAGS_DIRECTION : 0;
}

BorrowedFlag api_borrowed_flag(const ApiFunction *function, const char *constant_name)
{
    const FlagConstant *given = flag_named(constant_name);
    if (!given || !given->value || !function->family || given->family == function->family)
        return (BorrowedFlag){0};
    const FlagConstant *meant = flag_with_meaning(function->family, given->meaning);
    return (BorrowedFlag){flag_family_pattern(given->family), meant ? meant->name : NULL,
                          meant && meant->value == given->value};
}

const FlagConstant *flag_with_value(FlagFamily family, uint32_t value)
{
    for (size_t i = 0; i < CONSTANT_COUNT; i++)
        if (CONSTANTS[i].family == family && CONSTANTS[i].value == value)
            return &CONSTANTS[i];
    return NULL;
}

const FlagConstant *flag_with_meaning(FlagFamily family, FlagMeaning meaning)
{
    for (size_t i = 0; i < CONSTANT_COUNT && meaning != MEANS_ITS_OWN; i++)
        if (CONSTANTS[i].family == family && CONSTANTS[i].meaning == meaning)
            return &CONSTANTS[i];
    return NULL;
}

const char *flag_family_pattern(FlagFamily family)
{
    return FAMILIES[family].pattern;
}

uint32_t flag_meanings(FlagFamily family, uint32_t value)
{
    uint32_t meanings = 0;
    for (size_t i = 0; i < CONSTANT_COUNT && value; i++)
        if (CONSTANTS[i].family == family && (CONSTANTS[i].value & value))
            meanings |= 1U << CONSTANTS[i].meaning;
    return meanings;
}

bool flags_are_valid(const ApiFunction *row, int64_t value)
{
    uint32_t bits = (uint32_t)value, exclusive = bits & FAMILIES[row->family].exclusive;
    if ((bits & ~FAMILIES[row->family].mask) || (exclusive & (exclusive - 1)))
        return false;
    uint32_t meanings = flag_meanings(row->family, bits);
    if (row_has(row, REFUSES_MAP_HOST) && (meanings & 1U << MEANS_MAPPED))
        return false;
    if (row->kind == RESOURCE_MANAGED)
        return meanings & (1U << MEANS_ATTACH_GLOBAL | 1U << MEANS_ATTACH_HOST);
    return !(meanings & 1U << MEANS_INTERPROCESS) || (meanings & 1U << MEANS_NO_TIMING);
}

FlagFamily flag_foreign_family(FlagSpelling spelling, FlagFamily own)
{
    for (FlagFamily family = FAMILY_ZERO; family < FAMILY_COUNT; family++)
        if (family != own && (spelling & 1U << family))
            return family;
    return FAMILY_NONE;
}
