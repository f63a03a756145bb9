// The runtime's reading of PTX, cubins and fat binaries, and its decoding of a kernel.
#include "fuzz.h"
#include "runtime/ptx/program.h"
#include "runtime/ptx/registry/image.h"

#include <stdlib.h>

static uint64_t place(void *owner, const PtxModule *module, const PtxVariable *variable,
                      unsigned char **bytes)
{
    static unsigned char memory[256];
    (void)owner;
    (void)module;
    *bytes = variable->size <= sizeof memory ? memory : NULL;
    return (uintptr_t)*bytes;
}

static void decode(Image *image)
{
    size_t count;
    const PtxModule *const *modules = image_modules(image, &count);
    PtxProgram *program = ptx_program_new(modules, count, place, NULL, true);
    ptx_program_kernel(program, NULL, "k");
    ptx_program_variable(program, NULL, "v");
    ptx_program_free(program);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char name[] = "k";
    Bytes initial;
    Image *image = image_new((Bytes){data, size}, true);
    Kernel kernel = {.name = name, .image = image};
    image_may_have_kernel(image, name);
    image_study(image, &kernel);
    image_variable(image, "v", &initial);
    bytes_read(initial, initial.size - 1, &(char){0}, 1);
    decode(image);
    free(kernel.params.items);
    free(kernel.slots.items);
    image_drop(image);
    return 0;
}
