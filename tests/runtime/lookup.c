// Programs that find the driver's functions by themselves are observed too.
// RUN: cc %flags %s -o %t -ldl && not %run -- %t | FileCheck %s
#include "test.h"

#include <dlfcn.h>

static int (*get_address)(const char *, void *, int, unsigned long, int *);

int main(void)
{
    int (*init)(unsigned), (*allocate)(void **, size_t), (*create)(void **, unsigned, int);
    int (*map_graphics)(unsigned, void *, void *, void **), missing = 0;
    void *driver = dlopen("libcuda.so.1", RTLD_NOW), *context, *memory;
    EXPECT(driver && dlopen("libcudart.so", RTLD_NOW));
    get_address = dlsym(driver, "cuGetProcAddress_v2");
    OK(get_address("cuNoSuchThing", &init, 13000, 0, &missing));
    EXPECT(!init && missing);
    OK(get_address("cuInit", &init, 13000, 0, NULL));
    OK(get_address("cuMemAlloc", &allocate, 13000, 0, NULL));
    OK(get_address("cuGraphicsMapResources", &map_graphics, 13000, 0, NULL));
    OK(get_address("cuCtxCreate", &create, 11030, 0, NULL)); // the version with three arguments
    EXPECT(allocate == dlsym(driver, "cuMemAlloc_v2"));
    OK(init(0));
    // CHECK-NOT: FAILED
    // CHECK: lookup.c:[[@LINE+1]]:{{.*}} error: cuMemAlloc needs a current context
    EXPECT(allocate(&memory, 64) == CUDA_ERROR_INVALID_CONTEXT);
    OK(create(&context, 0, 1));
    OK(allocate(&memory, 64));
    // CHECK: cuGraphicsMapResources is not emulated
    EXPECT(map_graphics(0, NULL, NULL, &memory) == CUDA_ERROR_NOT_SUPPORTED);
}
