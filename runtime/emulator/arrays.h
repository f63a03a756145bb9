// CUDA arrays, which are plain rows of device memory here.
#pragma once

#include "runtime/emulator/transfers.h"
#include "runtime/ptx/launch.h"

typedef struct Channels {
    int bits[4], kind;
} Channels;

typedef struct DriverFormat {
    unsigned format, channel_count;
} DriverFormat;

// They have no bits if the format is not emulated.
Channels array_driver_channels(DriverFormat format);

// A level of a mipmapped array, or 0.
Handle array_level(Handle mipmap, unsigned level);

// False if the handle is no array.
bool array_describe(Handle array, Channels *channels, PtxLevel *level);

// The size of an element; 0 if the handle is no array.
size_t array_element_size(Handle array);

// The part of an array at a position, in bytes and rows. It starts at null unless `extent` fits.
Side array_side(Handle array, Extent position, Extent extent);

// The array's bytes from a position on, as one long row; or null.
Address array_address(Handle array, size_t x, size_t y);
