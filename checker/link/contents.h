// What each global and field is ever given. A library's entry point starts with its objects in an
// unknown state, but a field that is only ever given device memory still holds device memory.
#pragma once

#include "link/program.h"

typedef struct Contents Contents;

// The one kind of resource that a holder is given, null aside.
typedef struct Content {
    const ApiFunction *maker;
    const Function *function; // where it is made
    const IrInstr *call;
    bool flags_known;
    int64_t flags;
} Content;

Contents *contents_find(const Program *program);
void contents_free(Contents *contents);

// Null if the holder is given nothing that CUDA makes, or things of several kinds.
const Content *content_of_global(const Contents *contents, const Symbol *global);
const Content *content_of_field(const Contents *contents, const char *field);

// Whether the function's own code names a holder that has a content.
bool names_a_holder(const Contents *contents, const Function *function);
