// Texture and surface objects.
#pragma once

#include "runtime/emulator/arrays.h"

// False if the handle is neither.
bool texture_describe(Handle handle, PtxTexture *texture);
