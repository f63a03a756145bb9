// What each variable and field is ever given. A path may start in an unknown state, or lose sight
// of a value, but a field that is only ever given device memory still holds device memory.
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
    bool or_managed; // it is device memory, but some code gives the holder managed memory instead
    bool apart;      // different functions make it, so its users may each know which one did
    bool open;       // code that is not in sight may give it something else
    bool lent;       // it has come through a parameter, other than a constructor's
} Content;

typedef struct Holding {
    const Content *content; // null if it is given nothing that CUDA makes, or several kinds
    const char *field;      // its name, if it is one
    bool is_global;
} Holding;

Contents *contents_find(const Program *program, bool has_main);
void contents_free(Contents *contents);

// Of the variable or field that a load reads; blank for any other instruction.
Holding holding_at(const Contents *contents, const Function *function, const IrInstr *instr);

// Whether the function's own code reads a field or global that has a content.
bool names_a_holder(const Contents *contents, const Function *function);
