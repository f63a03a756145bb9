// Two of NVIDIA's libraries that can work without a GPU, given a little help. These functions
// stand in front of the real ones, which the program has loaded.
//
// NVRTC's machine code is remembered with its PTX. cuRAND's generators for the device become ones
// for the host, which give the same numbers, and what they generate is copied over.
#include "runtime/emulator/memory.h"
#include "runtime/ptx/registry/image.h"

#include <dlfcn.h>

#define EXPORTED(declaration)                                                                      \
    __attribute__((visibility("default"))) declaration;                                            \
    declaration

enum { NVRTC_INTERNAL_ERROR = 11, RAND_LAUNCH_FAILURE = 201, RAND_INTERNAL_ERROR = 999 };

// A library that was opened privately is not next, and is asked by its name.
static void *real_function(const char *name)
{
    static const char *const LIBRARIES[] = {"libnvrtc.so.13", "libnvrtc.so.12", "libcurand.so.10"};
    void *function = dlsym(RTLD_NEXT, name);
    for (size_t i = 0; !function && i < COUNT_OF(LIBRARIES); i++) {
        void *library = dlopen(LIBRARIES[i], RTLD_LAZY | RTLD_NOLOAD);
        if (library) {
            function = dlsym(library, name);
            dlclose(library);
        }
    }
    return function;
}

static int call_real(const char *name, void *first, uintptr_t second, int failure)
{
    int (*function)(void *, uintptr_t) = (int (*)(void *, uintptr_t))real_function(name);
    return function ? function(first, second) : failure;
}

static int ask_nvrtc(const char *name, void *program, void *result)
{
    return call_real(name, program, (uintptr_t)result, NVRTC_INTERNAL_ERROR);
}

EXPORTED(int nvrtcGetCUBIN(void *program, char *cubin))
{
    size_t size = 0, cubin_size = 0;
    int status = ask_nvrtc(__func__, program, cubin);
    if (status || ask_nvrtc("nvrtcGetCUBINSize", program, &cubin_size) || !cubin_size ||
        ask_nvrtc("nvrtcGetPTXSize", program, &size))
        return status;
    char *ptx = allocate(size + 1);
    ask_nvrtc("nvrtcGetPTX", program, ptx);
    library_enter();
    image_remember_source((Bytes){(const unsigned char *)cubin, cubin_size}, ptx);
    library_leave();
    return status;
}

typedef struct Generator {
    Range handle;
    void *stream;
} Generator;

static Ranges generators; // those that the program takes to be the device's

static Generator *generator_of(const void *handle)
{
    library_enter();
    Generator *generator = ranges_find(&generators, (uintptr_t)handle);
    library_leave();
    return generator;
}

EXPORTED(int curandCreateGenerator(void **handle, int kind))
{
    int status =
        call_real("curandCreateGeneratorHost", handle, (uintptr_t)kind, RAND_INTERNAL_ERROR);
    library_enter();
    if (status == SUCCESS)
        ranges_add(&generators,
                   duplicate(&(Generator){.handle = {.start = (uintptr_t)*handle, .size = 1}},
                             sizeof(Generator)));
    library_leave();
    return status;
}

EXPORTED(int curandDestroyGenerator(void *handle))
{
    Generator *generator = generator_of(handle);
    library_enter();
    if (generator)
        ranges_remove(&generators, &generator->handle);
    library_leave();
    free(generator);
    return call_real(__func__, handle, 0, RAND_INTERNAL_ERROR);
}

EXPORTED(int curandSetStream(void *handle, void *stream))
{
    Generator *generator = generator_of(handle);
    if (generator)
        generator->stream = stream;
    return generator ? SUCCESS
                     : call_real(__func__, handle, (uintptr_t)stream, RAND_INTERNAL_ERROR);
}

int cudaMemcpyAsync(void *to, const void *from, size_t size, int kind, void *stream);

// The copy is an ordinary call, so that it is ordered and verified like the kernel it stands for.
static int deliver(const Generator *generator, void *to, void *numbers, size_t size, int status)
{
    enum { ANY_DIRECTION = 4 };
    if (!generator)
        return status;
    if (status == SUCCESS && cudaMemcpyAsync(to, numbers, size, ANY_DIRECTION, generator->stream))
        status = RAND_LAUNCH_FAILURE;
    free(numbers);
    return status;
}

#define UNPACK(...) __VA_ARGS__
#define GENERATES(name, Number, parameters, arguments)                                             \
    EXPORTED(int name(void *handle, Number *to, size_t count UNPACK parameters))                   \
    {                                                                                              \
        __typeof__(name) *real = (__typeof__(name) *)real_function(#name);                         \
        const Generator *generator = generator_of(handle);                                         \
        Number *numbers = generator ? calloc(count + 1, sizeof *to) : to;                          \
        int status =                                                                               \
            real && numbers ? real(handle, numbers, count UNPACK arguments) : RAND_INTERNAL_ERROR; \
        return deliver(generator, to, numbers, count * sizeof *to, status);                        \
    }

// clang-format off
GENERATES(curandGenerate, uint32_t, (), ())
GENERATES(curandGenerateLongLong, uint64_t, (), ())
GENERATES(curandGenerateUniform, float, (), ())
GENERATES(curandGenerateUniformDouble, double, (), ())
GENERATES(curandGenerateNormal, float, (, float mean, float deviation), (, mean, deviation))
GENERATES(curandGenerateNormalDouble, double, (, double mean, double deviation), (, mean, deviation))
GENERATES(curandGenerateLogNormal, float, (, float mean, float deviation), (, mean, deviation))
GENERATES(curandGenerateLogNormalDouble, double, (, double mean, double deviation), (, mean, deviation))
GENERATES(curandGeneratePoisson, uint32_t, (, double lambda), (, lambda))
// clang-format on
