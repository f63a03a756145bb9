// CUDA arrays, which are plain rows of device memory here.
#pragma once

#include "runtime/emulator/transfers.h"

// The size of an element; 0 if the handle is no array.
size_t array_element_size(Handle array);

// The part of an array at a position, in bytes and rows. It starts at null unless `extent` fits.
Side array_side(Handle array, Extent position, Extent extent);

// The array's bytes from a position on, as one long row; or null.
Address array_address(Handle array, size_t x, size_t y);
