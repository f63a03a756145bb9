#include "runtime/base/functions.h"

#include "runtime/base/alloc.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

typedef struct Group {
    const char *signature, *names;
} Group;

#define API(signature, names) {signature, #names},
static const Group GROUPS[] = {
#include "runtime/base/exports/cublas.def"
#include "runtime/base/exports/driver.def"
#include "runtime/base/exports/runtime.def"
};

static Function functions[MAX_FUNCTIONS];
static Function *by_hash[2 * MAX_FUNCTIONS];
static atomic_bool runtime_12;

static Function **slot_of(const char *symbol)
{
    size_t hash = 0;
    for (const char *c = symbol; *c; c++)
        hash = hash * 31 + (unsigned char)*c;
    for (;; hash++) {
        Function **slot = &by_hash[hash % COUNT_OF(by_hash)];
        if (!*slot || strcmp((*slot)->symbol, symbol) == 0)
            return slot;
    }
}

static Library library_of(const char *name)
{
    if (strncmp(name, "cublas", 6) == 0)
        return LIBRARY_CUBLAS;
    return strncmp(name, "cuda", 4) == 0 ? LIBRARY_RUNTIME : LIBRARY_DRIVER;
}

static unsigned traits_of(const Function *function)
{
    static const struct {
        const char *part;
        FunctionTrait trait;
    } BY_NAME[] = {
        {"Async", IS_ASYNC},
        {"GraphLaunch", LAUNCHES_GRAPH},
        {"StreamSynchronize", AWAITS_STREAM},
        {"DeviceSynchronize", AWAITS_CONTEXT},
        {"CtxSynchronize", AWAITS_CONTEXT},
        {"BeginCapture", BEGINS_CAPTURE},
        {"EndCapture", ENDS_CAPTURE},
        {"CallConfiguration", CONFIGURES_LAUNCH},
        {"GetLastError", CLEARS_ERROR},
        {"cuGetExportTable", IS_PRIVATE},
        {"ThreadExchange", SWAPS_INT},
        {"Graph", MAY_GIVE_HANDLE},
        {"Capture", MAY_GIVE_HANDLE},
        {"Create", MAY_GIVE_HANDLE},
        {"Import", MAY_GIVE_HANDLE},
        {"Open", MAY_GIVE_HANDLE},
        {"Load", MAY_GIVE_HANDLE},
        {"Pool", MAY_GIVE_HANDLE},
        {"Mipmap", MAY_GIVE_HANDLE},
        {"Library", MAY_GIVE_HANDLE},
        {"GetFunc", MAY_GIVE_HANDLE},
        {"GetKernel", MAY_GIVE_HANDLE},
    };
    unsigned traits = strchr(function->arguments, 'a') ? LAUNCHES_KERNEL : 0;
    for (size_t i = 0; i < COUNT_OF(BY_NAME); i++)
        traits |= strstr(function->name, BY_NAME[i].part) ? BY_NAME[i].trait : 0;
    return traits;
}

static void describe(Function *function, const char *signature)
{
    const char *name = function->symbol + strspn(function->symbol, "_");
    memcpy(function->name, name, strcspn(name, "_"));
    function->arguments = signature + 1;
    function->library = library_of(name);
    function->traits = traits_of(function);
    function->has_status = signature[0] == '=';
    function->per_thread = strstr(name, "_pt") != NULL;
    function->generated = name != function->symbol;
}

static void build_index(void)
{
    unsigned count = 0;
    for (const Group *group = GROUPS; group < GROUPS + COUNT_OF(GROUPS); group++) {
        for (const char *name = group->names; *name; name += strspn(name, " ")) {
            size_t length = strcspn(name, " ");
            if (count == MAX_FUNCTIONS || length >= FUNCTION_NAME_SIZE)
                give_up("the table of CUDA functions is too small");
            Function *function = &functions[count];
            function->index = count++;
            memcpy(function->symbol, name, length);
            describe(function, group->signature);
            *slot_of(function->symbol) = function;
            name += length;
        }
    }
}

const Function *function_find(const char *symbol)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, build_index);
    return *slot_of(symbol);
}

void functions_use_runtime_12(void)
{
    static const char *const PREFETCHES[] = {"cudaMemPrefetchAsync", "cudaMemPrefetchAsync_ptsz"};
    if (atomic_exchange(&runtime_12, true))
        return;
    for (size_t i = 0; i < COUNT_OF(PREFETCHES); i++)
        functions[function_find(PREFETCHES[i])->index].arguments = "pzis";
}

bool functions_are_runtime_12(void)
{
    return runtime_12;
}

int function_argument(const Function *function, char letter)
{
    const char *found = strchr(function->arguments, letter);
    return found ? (int)(found - function->arguments) : -1;
}
