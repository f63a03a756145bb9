// A stand-in for cuBLAS: handles, streams and transfers are real, and routines are queued as
// kernels are. The real library reaches the driver by private ways that cannot be emulated.
#include "rules/api/statuses.h"
#include "runtime/emulator/memory.h"
#include "runtime/emulator/routines.h"
#include "runtime/emulator/streams.h"
#include "runtime/emulator/transfers.h"

#include <string.h>

enum { VERSION = 130000 };
static const char *const MODES[] = {"PointerMode", "MathMode", "AtomicsMode", "SmCountTarget"};

// It outlives its context, and then fails.
typedef struct Blas {
    Object object;
    Handle workspace; // an object of its context, which a reset takes away
    Handle stream;
    int modes[COUNT_OF(MODES)];
} Blas;

static Handle legacy_stream;

static int remember(int status)
{
    if (status)
        caller()->last_blas_error = status;
    return status;
}

static int create(Handle *handle)
{
    if (!handle)
        return BLAS_INVALID_VALUE;
    routines_load();
    Blas *blas = object_new(OBJECT_BLAS, sizeof *blas, NULL);
    blas->workspace = object_handle(object_new(OBJECT_MODULE, sizeof(Object), request->context));
    *handle = object_handle(blas);
    return SUCCESS;
}

static int destroy(Handle handle)
{
    const Blas *blas = object_find(OBJECT_BLAS, handle);
    const Object *workspace = blas ? object_find(OBJECT_MODULE, blas->workspace) : NULL;
    if (workspace) {
        Handle kept = blas->workspace;
        queues_wait((const Context *)workspace->owner, false);
        object_release(OBJECT_MODULE, kept, SUCCESS);
    }
    return object_release(OBJECT_BLAS, handle, INVALID_HANDLE) ? BLAS_NOT_INITIALIZED : SUCCESS;
}

static int set_stream(Handle handle, Handle stream)
{
    Blas *blas = object_find(OBJECT_BLAS, handle);
    if (blas)
        blas->stream = stream;
    return blas ? SUCCESS : BLAS_NOT_INITIALIZED;
}

static int check_result(Handle handle, const void *result)
{
    return !object_find(OBJECT_BLAS, handle) ? BLAS_NOT_INITIALIZED
           : result                          ? SUCCESS
                                             : BLAS_INVALID_VALUE;
}

static int get_stream(Handle handle, Handle *stream)
{
    int status = check_result(handle, stream);
    return status ? status : GIVE(stream, ((Blas *)object_find(OBJECT_BLAS, handle))->stream);
}

static int *mode_of_request(Handle handle)
{
    Blas *blas = object_find(OBJECT_BLAS, handle);
    for (size_t i = 0; blas && i < COUNT_OF(MODES); i++)
        if (strstr(request->call->function->name, MODES[i]))
            return &blas->modes[i];
    return NULL;
}

static int set_mode(Handle handle, int mode)
{
    int *kept = mode_of_request(handle);
    return GIVE(kept, mode) ? BLAS_NOT_INITIALIZED : SUCCESS;
}

static int get_mode(Handle handle, int *mode)
{
    int status = check_result(handle, mode);
    return status ? status : GIVE(mode, *mode_of_request(handle));
}

static int set_workspace(Handle handle)
{
    return object_find(OBJECT_BLAS, handle) ? SUCCESS : BLAS_NOT_INITIALIZED;
}

static int get_legacy_version(int *version)
{
    return GIVE(version, VERSION) ? BLAS_INVALID_VALUE : SUCCESS;
}

static int get_version(Handle handle, int *version)
{
    (void)handle;
    return get_legacy_version(version);
}

static const char *get_status_name(int status)
{
    const char *name = status_name(LIBRARY_CUBLAS, status);
    return name ? name : "<unknown>";
}

static int copy_strided(Address to, int64_t to_pitch, Address from, int64_t from_pitch,
                        int64_t width, int64_t count)
{
    bool uploads = strstr(request->call->function->name, "Set") != NULL;
    if (width < 0 || count < 0 || to_pitch <= 0 || from_pitch <= 0)
        return remember(BLAS_INVALID_VALUE);
    Extent extent = {width, count, 1};
    if (to_pitch == width && from_pitch == width)
        extent = (Extent){(size_t)width * count, 1, 1};
    Status status = transfer_copy((Side){{to, to_pitch, 0}, uploads},
                                  (Side){{from, from_pitch, 0}, !uploads}, extent);
    return remember(status || request->context->fault ? BLAS_MAPPING_ERROR : SUCCESS);
}

// The numbers are read from the call, since the _64 forms have wider ones.
static int copy_vector(void)
{
    enum { COUNT, SIZE, FROM, FROM_STEP, TO, TO_STEP };
    const uint64_t *arg = request->call->values;
    return copy_strided(arg[TO], arg[TO_STEP] * arg[SIZE], arg[FROM], arg[FROM_STEP] * arg[SIZE],
                        arg[SIZE], arg[COUNT]);
}

static int copy_matrix(void)
{
    enum { ROWS, COLUMNS, SIZE, FROM, FROM_STEP, TO, TO_STEP };
    const uint64_t *arg = request->call->values;
    return copy_strided(arg[TO], arg[TO_STEP] * arg[SIZE], arg[FROM], arg[FROM_STEP] * arg[SIZE],
                        arg[ROWS] * arg[SIZE], arg[COLUMNS]);
}

static int queue_routine(Handle stream, bool scalars_on_device)
{
    const Invocation *call = request->call;
    int refusal = SUCCESS;
    request->stream = stream_resolve(request->context, stream, false);
    Job *job = request->stream ? routine_prepare(scalars_on_device, &refusal) : NULL;
    if (refusal)
        return refusal;
    if (!request->stream || job_submit(job, 0, SUCCESS) != SUCCESS)
        return BLAS_EXECUTION_FAILED;
    size_t last = call->count - 1;
    bool answers_host = call->function->arguments[last] == 'p' && !scalars_on_device &&
                        !arena_is_device(call->values[last]);
    return answers_host && stream_drain() ? BLAS_EXECUTION_FAILED : SUCCESS;
}

// These return nothing, or a number. Zeros in both kinds of register serve for all.
typedef struct AnyResult {
    uint64_t integer;
    double real;
} AnyResult;

static AnyResult compute_legacy(void)
{
    remember(queue_routine(legacy_stream, false));
    return (AnyResult){0};
}

static int compute(Handle handle)
{
    const Blas *blas = object_find(OBJECT_BLAS, handle);
    if (!blas)
        return BLAS_NOT_INITIALIZED;
    const Object *workspace = object_find(OBJECT_MODULE, blas->workspace);
    if (!workspace)
        return BLAS_MAPPING_ERROR;
    return workspace->owner == &request->context->object
               ? queue_routine(blas->stream, blas->modes[0])
               : BLAS_INTERNAL_ERROR;
}

static int start_or_stop(void)
{
    legacy_stream = 0;
    return SUCCESS;
}

static int set_legacy_stream(Handle stream)
{
    legacy_stream = stream;
    return SUCCESS;
}

static int get_error(void)
{
    int status = caller()->last_blas_error;
    caller()->last_blas_error = SUCCESS;
    return status;
}

static int allocate_elements(int count, int size, Address *pointer)
{
    if (count <= 0 || size <= 0 || !pointer)
        return remember(BLAS_INVALID_VALUE);
    *pointer = object_handle(memory_new(MEMORY_DEVICE, (uint64_t)count * size, request->context));
    return remember(*pointer ? SUCCESS : BLAS_ALLOC_FAILED);
}

static int free_elements(Address address)
{
    bool failed = memory_free(address) != SUCCESS || request->context->fault;
    return remember(failed ? BLAS_INTERNAL_ERROR : SUCCESS);
}

const Handler BLAS_COMPUTATION = {"", NEEDS_CONTEXT, (Code *)compute};
const Handler BLAS_LEGACY_COMPUTATION = {"", NEEDS_CONTEXT, (Code *)compute_legacy};

// clang-format off
const Handler BLAS_HANDLERS[] = {
    HANDLER(NEEDS_CONTEXT, create, cublasCreate),
    HANDLER(NEEDS_INIT, destroy, cublasDestroy),
    HANDLER(NEEDS_NOTHING, set_stream, cublasSetStream),
    HANDLER(NEEDS_NOTHING, get_stream, cublasGetStream),
    HANDLER(NEEDS_NOTHING, set_mode, cublasSetPointerMode cublasSetMathMode cublasSetAtomicsMode
            cublasSetSmCountTarget),
    HANDLER(NEEDS_NOTHING, get_mode, cublasGetPointerMode cublasGetMathMode cublasGetAtomicsMode
            cublasGetSmCountTarget),
    HANDLER(NEEDS_NOTHING, set_workspace, cublasSetWorkspace),
    HANDLER(NEEDS_NOTHING, get_version, cublasGetVersion_v2),
    HANDLER(NEEDS_NOTHING, get_legacy_version, cublasGetVersion),
    HANDLER(NEEDS_NOTHING, get_status_name, cublasGetStatusName cublasGetStatusString),
    HANDLER(NEEDS_CONTEXT, copy_vector, cublasSetVector cublasGetVector cublasSetVectorAsync
            cublasGetVectorAsync),
    HANDLER(NEEDS_CONTEXT, copy_matrix, cublasSetMatrix cublasGetMatrix cublasSetMatrixAsync
            cublasGetMatrixAsync),
    HANDLER(NEEDS_CONTEXT, start_or_stop, cublasInit cublasShutdown),
    HANDLER(NEEDS_NOTHING, set_legacy_stream, cublasSetKernelStream),
    HANDLER(NEEDS_NOTHING, get_error, cublasGetError),
    HANDLER(NEEDS_CONTEXT | NEEDS_NO_CAPTURE, allocate_elements, cublasAlloc),
    HANDLER(NEEDS_CONTEXT | NEEDS_NO_CAPTURE, free_elements, cublasFree),
    {0},
};
// clang-format on
