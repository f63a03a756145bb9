// What every copy and memset comes down to: checking it, and deciding when it runs.
#pragma once

#include "runtime/emulator/work.h"

// One end of a copy. A wrong claim is refused only where it calls pageable memory a device's.
typedef struct Side {
    Block block;
    bool claims_device;
} Side;

Status transfer_copy(Side to, Side from, Extent extent);
Status transfer_fill(Block to, Extent extent, uint32_t pattern, uint32_t pattern_size);
