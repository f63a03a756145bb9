// nvcc links the runtime statically, so preloading alone sees no call. But the runtime's functions
// are still in the symbol table, and each gets a jump written over its start.
//
// That must happen before a library's constructors, which register its kernels. The start-up code
// that the linker gives every library first calls __gmon_start__, a profiler's hook, if anything
// defines it. Wrapping dlopen would come too late, and would change its search path.
#include "runtime/intercept/modules.h"

#include "runtime/abi/backend.h"
#include "runtime/base/alloc.h"
#include "runtime/base/loaded.h"
#include "runtime/base/lock.h"
#include "runtime/base/log.h"
#include "runtime/base/ranges.h"
#include "runtime/intercept/libc.h"
#include "runtime/intercept/patch.h"
#include "runtime/verify/sites.h"

#include <string.h>

static Ranges cuda_code;

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static const char *file_name(const Loaded *module)
{
    const char *slash = strrchr(module->path, '/');
    return slash ? slash + 1 : module->path;
}

static bool is_nvidia_library(const Loaded *module)
{
    static const char *const PREFIXES[] = {
        "libcuda.so",  "libcudart.so", "libcudart-", "libcublas",  "libcudnn",
        "libcufft",    "libcufile",    "libcupti",   "libcurand",  "libcusolver",
        "libcusparse", "libcutensor",  "libnccl",    "libnpp",     "libnvcuvid",
        "libnvidia-",  "libnvinfer",   "libnvjpeg",  "libnvshmem", "libnvoptix"};
    for (size_t i = 0; i < COUNT_OF(PREFIXES); i++)
        if (starts_with(file_name(module), PREFIXES[i]))
            return true;
    return false;
}

// What was known of the module's addresses is replaced. An empty range leaves nothing.
static void set_cuda_code(const Loaded *module, uint64_t start, uint64_t end)
{
    for (Range *old; (old = ranges_overlap(&cuda_code, module->start, module->end - module->start));
         free(old))
        ranges_remove(&cuda_code, old);
    if (start >= end)
        return;
    Range *range = NEW(Range);
    *range = (Range){.start = start, .size = end - start};
    ranges_add(&cuda_code, range);
}

bool modules_is_cuda_itself(uint64_t pc)
{
    return ranges_find(&cuda_code, pc) != NULL;
}

void modules_found_hidden_runtime(uint64_t pc)
{
    static Loaded module;
    if ((!BACKEND_EMULATES && modules_is_cuda_itself(pc)) || !loaded_at(pc, &module))
        return;
    log_record("unobserved %s %s", module.path,
               is_nvidia_library(&module) ? REASON_NOT_EMULATED : REASON_HIDDEN_RUNTIME);
    set_cuda_code(&module, module.start, module.end);
}

typedef struct Survey {
    Patches patches;
    uint64_t start, end; // of the CUDA functions, and of a static runtime's own
} Survey;

static void survey_symbol(Survey *survey, const Loaded *module, const SymbolReader *reader)
{
    uint64_t address = module->bias + reader->symbol.st_value, size = reader->symbol.st_size;
    const char *name = reader->name;
    if (ELF64_ST_TYPE(reader->symbol.st_info) != STT_FUNC || address < module->start ||
        address >= module->end || size > module->end - address)
        return;
    bool may_be_cuda = starts_with(name, "cu") || starts_with(name, "__cuda");
    const Function *function = may_be_cuda ? function_find(name) : NULL;
    if (function)
        APPEND(survey->patches, (Patch){function, (unsigned char *)address, size});
    if (function && strcmp(name, "cudaGetDeviceProperties_v2") == 0)
        functions_use_runtime_12();
    if (starts_with(name, "libcudart_static_") || (function && function->generated)) {
        survey->start = address < survey->start ? address : survey->start;
        survey->end = address + size > survey->end ? address + size : survey->end;
    }
}

static void scan(const Loaded *module)
{
    Survey survey = {.start = UINT64_MAX};
    uint64_t own_code = (uint64_t)scan;
    if (own_code >= module->start && own_code < module->end)
        return;
    Bytes file = file_map(module->path);
    for (SymbolReader reader = elf_symbols(file); elf_next_symbol(&reader);)
        survey_symbol(&survey, module, &reader);
    file_unmap(file);
    if (starts_with(file_name(module), "libcudart.so.12"))
        functions_use_runtime_12();
    bool whole = is_nvidia_library(module);
    set_cuda_code(module, whole ? module->start : survey.start, whole ? module->end : survey.end);
    sites_forget_code(module->start, module->end - module->start);
    if (survey.patches.count && !patch_all(&survey.patches, !BACKEND_EMULATES))
        log_record("unobserved %s " REASON_NOT_PATCHED, module->path);
    free(survey.patches.items);
}

// The library's own calls can load others, such as the driver. The lock is then not held.
static void scan_at(uint64_t address)
{
    static Loaded module;
    bool was_inside = inside_library;
    libc_start();
    library_enter();
    if (loaded_at(address, &module))
        scan(&module);
    library_leave();
    inside_library = was_inside;
}

EXPORTED void __gmon_start__(void);
void __gmon_start__(void)
{
    scan_at((uint64_t)__builtin_return_address(0));
}

static int find_executable(struct dl_phdr_info *info, size_t size, void *address)
{
    (void)size;
    *(uint64_t *)address = (uint64_t)info->dlpi_phdr;
    return 1;
}

// The executable may define the hook itself, or not call it.
__attribute__((constructor)) static void scan_executable(void)
{
    uint64_t address = 0;
    dl_iterate_phdr(find_executable, &address);
    scan_at(address);
}
