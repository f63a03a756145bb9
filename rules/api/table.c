// The API table: the rows of the .def files, and finding one by name.
#include "rules/api/row.h"

#include <pthread.h>
#include <string.h>

#define API(function, does, ...)                                                                   \
    {.name = #function, .library = LIBRARY, .action = ACTION_##does, __VA_ARGS__},
#define ARGS(...) .roles = {__VA_ARGS__}
#define KIND(name) .kind = RESOURCE_##name
#define MAKES(name, releaser) KIND(name), .undo = #releaser
#define OR(name) (1U << RESOURCE_##name)
#define FAMILY(name) .family = FAMILY_##name

static const ApiFunction ROWS[] = {
#include "rules/api/rows/blas.def"
#include "rules/api/rows/copies.def"
#include "rules/api/rows/devices.def"
#include "rules/api/rows/graphs.def"
#include "rules/api/rows/host.def"
#include "rules/api/rows/interop.def"
#include "rules/api/rows/kernels.def"
#include "rules/api/rows/libraries.def"
#include "rules/api/rows/memory.def"
#include "rules/api/rows/streams.def"
#include "rules/api/rows/textures.def"
#include "rules/api/rows/tools.def"
};

#define LIBRARY LIBRARY_HOST
static const ApiFunction DELETES[] = {
    API(delete, RELEASE, ARGS(FREED), KIND(PAGEABLE))   //
    API(delete[], RELEASE, ARGS(FREED), KIND(PAGEABLE)) //
};
static const ApiFunction HOST_ACCESS[] = {API(the host, HOST_ACCESS, ARGS(END))};
#undef LIBRARY

static const ApiFunction LAUNCH = {
    .name = "the launch",
    .library = LIBRARY_RUNTIME,
    .action = ACTION_LAUNCH,
    .roles = {KERNEL, GRID, BLOCK, SHARED, STREAM, KERNEL_ARGS},
};

// Nothing is known of an unlisted driver call's needs, and NVRTC never touches a device.
#define GENERIC(of, has) [of] = {.name = "the call", .library = (of), .traits = (has)}
static const ApiFunction GENERICS[LIBRARY_COUNT] = {
    GENERIC(LIBRARY_NONE, NO_INIT), GENERIC(LIBRARY_HOST, NO_INIT),
    GENERIC(LIBRARY_RUNTIME, 0),    GENERIC(LIBRARY_DRIVER, NO_CONTEXT | INITIALIZES),
    GENERIC(LIBRARY_CUBLAS, 0),     GENERIC(LIBRARY_CUDNN, 0),
    GENERIC(LIBRARY_CUFFT, 0),      GENERIC(LIBRARY_CURAND, 0),
    GENERIC(LIBRARY_CUSPARSE, 0),   GENERIC(LIBRARY_CUSOLVER, 0),
    GENERIC(LIBRARY_NCCL, 0),       GENERIC(LIBRARY_NVRTC, NO_INIT),
};

enum { ROW_COUNT = sizeof ROWS / sizeof *ROWS, SLOT_COUNT = 4096 };
_Static_assert(2 * ROW_COUNT <= SLOT_COUNT, "the index must stay sparse");

// Static, since the runtime looks rows up from inside the allocator's own calls.
static const ApiFunction *slots[SLOT_COUNT];
static pthread_once_t slots_filled = PTHREAD_ONCE_INIT;

static const ApiFunction **slot_of(const char *name, size_t length)
{
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (uint8_t)name[i]) * 16777619U;
    for (;; hash++) {
        const ApiFunction **slot = &slots[hash % SLOT_COUNT];
        if (!*slot || (strncmp((*slot)->name, name, length) == 0 && !(*slot)->name[length]))
            return slot;
    }
}

static void fill_slots(void)
{
    for (size_t i = 0; i < ROW_COUNT; i++)
        *slot_of(ROWS[i].name, strlen(ROWS[i].name)) = &ROWS[i];
}

// The length without a last _v2, _ptsz or the like; 0 if there is none.
static size_t without_suffix(const char *name, size_t length)
{
    const char *end = name + length;
    if (length > 3 && end[-3] == '_' && end[-2] == 'v' && end[-1] >= '2' && end[-1] <= '9')
        return length - 3;
    if (length > 3 && memcmp(end - 3, "_64", 3) == 0)
        return length - 3;
    if (length > 5 && (memcmp(end - 5, "_ptsz", 5) == 0 || memcmp(end - 5, "_ptds", 5) == 0))
        return length - 5;
    return 0;
}

const ApiFunction *api_find(const char *name)
{
    pthread_once(&slots_filled, fill_slots);
    for (size_t length = strlen(name); length; length = without_suffix(name, length)) {
        const ApiFunction *row = *slot_of(name, length);
        if (row)
            return row;
    }
    return NULL;
}

const ApiFunction *api_rows(size_t *count)
{
    *count = ROW_COUNT;
    return ROWS;
}

const ApiFunction *api_generic(Library library)
{
    return &GENERICS[library];
}

const ApiFunction *api_delete(bool array)
{
    return &DELETES[array];
}

const ApiFunction *api_launch(void)
{
    return &LAUNCH;
}

const ApiFunction *api_host_access(void)
{
    return HOST_ACCESS;
}
