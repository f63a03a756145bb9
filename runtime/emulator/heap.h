// malloc and free in kernels. The heap is one allocation, as large as the context's limit.
#pragma once

#include "runtime/emulator/contexts.h"

// 0 if there is no room.
Address heap_allocate(Context *context, uint64_t size);

// False if the address is not that of a live block.
bool heap_release(Context *context, Address start);
