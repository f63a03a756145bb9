// How much a model knows, for `why` and `--statistics`.
#pragma once

#include "rules/model.h"

enum { KNOWLEDGE_OPERANDS = 8 };

typedef struct Knowledge {
    bool described;                       // the function has a row of its own
    Operand operands[KNOWLEDGE_OPERANDS]; // its first pointers and handles
    size_t operand_count;
    bool operands_known; // each is null, or of a known kind
    bool context_known;
    bool context_lost; // it is unknown, and not even the one that a library was entered with
    char context[VIOLATION_TEXT];
} Knowledge;

// For messages: "device memory", "stream".
const char *resource_noun(ResourceKind kind);

// RESOURCE_UNKNOWN if it is not tracked, or is a context.
ResourceKind model_kind(const Model *model, ResourceId id);

// At a call that is about to be made.
Knowledge model_knowledge(const Model *model, const Call *call);

// How many facts unseen code would erase if it ran on the thread now.
size_t model_fragile_facts(const Model *model, ThreadId thread);
