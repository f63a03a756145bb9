// The forms of copy that a graph's nodes take too.
#pragma once

#include "runtime/emulator/transfers.h"

int copy_linear(Address to, Address from, size_t size, int direction);
int copy_runtime_3d(const RuntimeCopy *copy);
int copy_driver_3d(const DriverCopy *copy);
