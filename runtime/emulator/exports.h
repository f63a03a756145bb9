// The emulator's library defines every CUDA function, so that programs can link to it and look
// functions up in it.
#pragma once

#include "runtime/base/invocation.h"

Code *export_of(const Function *function);
