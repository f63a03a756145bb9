// Models of the C and C++ standard libraries, POSIX, Win32, MPI and thrust, which are never
// inlined. What has no model makes its arguments' contents unknown.
#pragma once

#include "engine/exec/calls.h"
#include "engine/exec/lifecycle.h"

// False if the callee has no model.
bool call_library(State *state, const Invocation *call);

// The special members of library classes. Those that can return false leave a class with visible
// fields, such as std::pair, to be handled memberwise.
bool library_construct_default(State *state, Value self, const Type *type);
bool library_destroy(State *state, Value self, const Type *type);
void library_construct(State *state, Value self, const Type *type, Arguments args);
void library_copy(State *state, Value to, Value from, const Type *type, CopyMode mode);

// False if it is not known what calling the object does.
bool library_invoke(State *state, Value self, const Type *type, Arguments args, Result result);
