// The toolkit's header, with the old fields of cudaDeviceProp.
#include "old_properties.h"
#include_next <driver_types.h>
#undef hostNumaMultinodeIpcSupported
