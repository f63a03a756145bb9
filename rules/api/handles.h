// CUDA's handles are pointers to incomplete structs, so their types tell their kinds.
#pragma once

#include "rules/api.h"

// By the struct's name; RESOURCE_UNKNOWN for any other.
ResourceKind api_handle_kind(const char *struct_name);
