// A program that loads the driver may give its own function one of the driver's names.
// RUN: cc %flags %s -o %t -ldl && %run -- %t | FileCheck %s
#include <dlfcn.h>
#include <stdio.h>

static int (*count_devices)(int *);

__attribute__((noinline)) int cuInit(unsigned flags)
{
    void *driver = dlopen("libcuda.so.1", RTLD_NOW);
    int (*init)(unsigned) = dlsym(driver, "cuInit");
    count_devices = dlsym(driver, "cuDeviceGetCount");
    return init(flags);
}

int main(void)
{
    int count = 0;
    if (cuInit(0) || count_devices(&count))
        return 1;
    // CHECK: 2 devices
    printf("%d devices\n", count);
}
