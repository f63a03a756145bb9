// The runtime API's types, under the guard that programs test for.
#ifndef __DRIVER_TYPES_H__
#define __DRIVER_TYPES_H__

#include "runtime/types.h"

#endif
