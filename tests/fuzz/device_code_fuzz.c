// The runtime's reading of PTX, cubins and fat binaries.
#include "fuzz.h"
#include "runtime/kernels/image.h"

#include <stdlib.h>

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
    free(kernel.params.items);
    free(kernel.slots.items);
    image_free(image);
    return 0;
}
