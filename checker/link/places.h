// The holder that stands for each variable, field, result and out-parameter of a program.
#pragma once

#include "link/holders.h"
#include "support/map.h"

typedef struct FunctionHolders {
    HolderId first;  // its result; two for what each parameter points to; then its slots
    HolderId *reads; // by instruction
} FunctionHolders;

typedef struct Crossing {
    HolderId to, from;
} Crossing;

struct Contents {
    Holders holders;
    Map fields, records;     // by name. Each field includes its record, which is blank or mixed.
    VEC(Crossing) crossings; // copies between host and device
    HolderId first_global;
    VEC(FunctionHolders) functions;
};

// Storing into a holder, and loading from it, may be told apart. Nothing is known of a blank one.
typedef struct Place {
    HolderId stored, loaded;
} Place;

HolderId result_holder(const Contents *contents, const Function *function);
HolderId slot_holder(const Contents *contents, const Function *function, int64_t slot);
Place pointee_place(const Contents *contents, const Function *function, int64_t param);

// These are added when first asked for.
HolderId field_holder(Contents *contents, const char *name);
HolderId record_holder(Contents *contents, const Type *record);
