// Which handles and host addresses stand for which device code. It learns by watching calls, so
// it is the same on both backends.
#pragma once

#include "runtime/base/invocation.h"
#include "runtime/ptx/registry/image.h"

// Takes note of a call that has succeeded.
void registry_observe(const Invocation *call);

// Each is null if the handle stands for nothing of its kind.
Image *registry_image(Handle module);
Kernel *registry_kernel(Handle function);
Variable *registry_variable(Address host_address); // anywhere within it
Address registry_variable_start(Address host_address);

// A module's variable, with the same result each time; null if it has none of that name.
Variable *registry_named_variable(Handle module, const char *name);
