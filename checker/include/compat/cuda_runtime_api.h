// The toolkit's header, and what it no longer declares.
#include <driver_types.h>
#include_next <cuda_runtime_api.h>

#if CUDART_VERSION >= 13000
#include "../removed/runtime.h"
#endif
