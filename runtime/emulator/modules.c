// The registry learns what each handle stands for after the handler here has made it.
#include "runtime/emulator/modules.h"

#include "runtime/emulator/queues.h"
#include "runtime/ptx/registry/registry.h"

#include <string.h>
#include <unistd.h>

typedef struct ModuleFunction {
    Object object; // owned by its module
    char *name;
} ModuleFunction;

// One context's copy of a variable.
typedef struct Instance {
    Object object; // owned by its module
    const Variable *variable;
    Address start;
} Instance;

static Memory *initialized_memory(MemoryKind kind, Image *image, const char *name, size_t size,
                                  void *owner)
{
    Bytes initial = {0};
    Memory *memory = memory_new(kind, size, owner);
    if (image)
        image_variable(image, name, &initial);
    if (!memory)
        return NULL;
    memory->permanent = true;
    bytes_read(initial, 0, arena_bytes(object_handle(memory)), size);
    return memory;
}

// The copy that belongs to a module, made at its first use.
static Memory *variable_memory(const Variable *variable, Object *owner)
{
    const Program *program = program_of(variable->image, owner);
    Memory *linked =
        program ? memory_at(ptx_program_variable(program->code, NULL, variable->name)) : NULL;
    if (linked)
        return linked;
    for (const Object *child = owner->children; child; child = child->next)
        if (child->kind == OBJECT_VARIABLE && ((const Instance *)child)->variable == variable)
            return memory_at(((const Instance *)child)->start);
    Instance *instance = object_new(OBJECT_VARIABLE, sizeof *instance, owner);
    Memory *memory = initialized_memory(MEMORY_INTERNAL, variable->image, variable->name,
                                        variable->size, instance);
    instance->variable = variable;
    instance->start = object_handle(memory);
    return memory;
}

// What holds a context's copies of the variables that the runtime registered.
static Object *runtime_module(Context *context)
{
    if (!object_find(OBJECT_MODULE, context->runtime_module))
        context->runtime_module = object_handle(object_new(OBJECT_MODULE, sizeof(Object), context));
    return object_find(OBJECT_MODULE, context->runtime_module);
}

Memory *symbol_memory(Address symbol)
{
    Memory *managed = memory_starting_at(symbol);
    if (managed && managed->kind == MEMORY_MANAGED && managed->permanent)
        return managed;
    if (!symbol || registry_variable_start(symbol) != symbol)
        return NULL;
    return variable_memory(registry_variable(symbol), runtime_module(request->context));
}

Kernel *function_kernel(Handle handle, const Context **context)
{
    const Object *function = object_find(OBJECT_FUNCTION, handle);
    *context = function ? (const Context *)function->owner->owner : NULL;
    return function || !object_is_handle(handle) ? registry_kernel(handle) : NULL;
}

Program *function_program(Handle handle, const Kernel *kernel)
{
    const Object *function = object_find(OBJECT_FUNCTION, handle);
    return program_of(kernel->image, function ? function->owner : runtime_module(request->context));
}

static int get_symbol_address(Address *address, Address symbol)
{
    const Memory *memory = symbol_memory(symbol);
    return memory ? GIVE(address, object_handle(memory)) : INVALID_SYMBOL;
}

static int get_symbol_size(size_t *size, Address symbol)
{
    const Memory *memory = symbol_memory(symbol);
    return memory ? GIVE(size, memory->object.range.size) : INVALID_SYMBOL;
}

// A library is a module without a context: its handlers ask for none.
static int new_module(Handle *handle)
{
    return GIVE(handle, object_handle(object_new(OBJECT_MODULE, sizeof(Object), request->context)));
}

static int load_data(Handle *handle, const void *code)
{
    return !code ? INVALID_VALUE : image_measure(code).data ? new_module(handle) : INVALID_IMAGE;
}

static int load_file(Handle *handle, const char *path)
{
    return !path ? INVALID_VALUE : access(path, R_OK) == 0 ? new_module(handle) : FILE_NOT_FOUND;
}

static int unload(Handle handle)
{
    return object_release(OBJECT_MODULE, handle, INVALID_HANDLE);
}

// Its kernels may still be queued, and need its variables.
static int unload_when_done(Handle handle)
{
    const Object *module = object_find(OBJECT_MODULE, handle);
    if (module)
        queues_wait((const Context *)module->owner, false);
    return unload(handle);
}

static void dispose_function(void *object)
{
    free(((ModuleFunction *)object)->name);
}

static int get_function(Handle *handle, Handle owner, const char *name)
{
    Object *module = object_find(OBJECT_MODULE, owner);
    if (!module || !name)
        return module ? INVALID_VALUE : INVALID_HANDLE;
    for (const Object *child = module->children; child; child = child->next)
        if (child->kind == OBJECT_FUNCTION && !strcmp(((const ModuleFunction *)child)->name, name))
            return GIVE(handle, object_handle(child));
    if (!image_may_have_kernel(registry_image(owner), name))
        return NOT_FOUND;
    ModuleFunction *function = object_new(OBJECT_FUNCTION, sizeof *function, module);
    function->object.dispose = dispose_function;
    function->name = duplicate_text(name, strlen(name));
    return GIVE(handle, object_handle(function));
}

// A library's kernel and a host function can be launched as they are.
static int get_launchable(Handle *handle, Handle function)
{
    const Context *context;
    return function_kernel(function, &context) ? GIVE(handle, function) : INVALID_DEVICE_FUNCTION;
}

static int get_global(Address *address, size_t *size, Handle owner, const char *name)
{
    Object *module = object_find(OBJECT_MODULE, owner);
    if (!module || !name)
        return module ? INVALID_VALUE : INVALID_HANDLE;
    if (module->owner)
        request->context = (Context *)module->owner;
    const Variable *variable = registry_named_variable(owner, name);
    const Memory *memory = variable ? variable_memory(variable, module) : NULL;
    if (!memory)
        return NOT_FOUND;
    (void)GIVE(address, object_handle(memory));
    (void)GIVE(size, variable->size);
    return SUCCESS;
}

static int get_loading_mode(int *mode)
{
    enum { LAZY = 2 };
    return GIVE(mode, LAZY);
}

// nvcc's code stores this, and never looks behind it.
static Handle register_binary(void)
{
    return object_handle(object_new(OBJECT_MODULE, sizeof(Object), NULL));
}

static void register_managed(Handle module, Address *pointer, void *unused, const char *name,
                             int external, size_t size)
{
    (void)unused;
    (void)external;
    Image *image = registry_image(module);
    const Memory *memory = program_managed_variable(image, name, size);
    *pointer = object_handle(memory ? memory
                                    : initialized_memory(MEMORY_MANAGED, image, name, size, NULL));
}

static int left_to_registry(void)
{
    return true;
}

// clang-format off
const Handler MODULE_HANDLERS[] = {
    HANDLER(NEEDS_CONTEXT, get_symbol_address, cudaGetSymbolAddress),
    HANDLER(NEEDS_CONTEXT, get_symbol_size, cudaGetSymbolSize),
    HANDLER(NEEDS_CONTEXT, load_data, cuModuleLoadData cuModuleLoadDataEx cuModuleLoadFatBinary),
    HANDLER(NEEDS_CONTEXT, load_file, cuModuleLoad),
    HANDLER(NEEDS_INIT, load_data, cuLibraryLoadData cudaLibraryLoadData),
    HANDLER(NEEDS_INIT, load_file, cuLibraryLoadFromFile cudaLibraryLoadFromFile),
    HANDLER(NEEDS_INIT | NEEDS_NO_CAPTURE, unload, cuModuleUnload),
    HANDLER(NEEDS_INIT, unload_when_done, cuLibraryUnload cudaLibraryUnload),
    HANDLER(NEEDS_INIT, get_function, cuModuleGetFunction cuLibraryGetKernel cudaLibraryGetKernel),
    HANDLER(NEEDS_NOTHING, get_launchable, cudaGetKernel cudaGetFuncBySymbol cuKernelGetFunction),
    HANDLER(NEEDS_INIT, get_global, cuModuleGetGlobal),
    HANDLER(NEEDS_CONTEXT, get_global, cuLibraryGetGlobal cudaLibraryGetGlobal),
    HANDLER(NEEDS_INIT, get_loading_mode, cuModuleGetLoadingMode),
    HANDLER(NEEDS_NOTHING, register_binary, cudaRegisterFatBinary),
    HANDLER(NEEDS_NOTHING, unload, cudaUnregisterFatBinary),
    HANDLER(NEEDS_NOTHING, register_managed, cudaRegisterManagedVar),
    HANDLER(NEEDS_NOTHING, left_to_registry, cudaRegisterFatBinaryEnd cudaRegisterFunction
            cudaRegisterVar cudaInitModule),
    {0},
};
// clang-format on
