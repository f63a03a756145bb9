// The toolkit's header, and what it no longer declares.
#include_next <cuda.h>

#if CUDA_VERSION >= 13000
#include "../removed/driver.h"
#endif
