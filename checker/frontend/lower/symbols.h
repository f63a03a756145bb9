// Functions and variables with static storage. Naming one queues its body or initializer.
#pragma once

#include "frontend/lower/context.h"

IrSymbolId symbol_of(Lowering *l, CXCursor declaration);
void add_task(Lowering *l, TaskKind kind, IrSymbolId symbol, CXCursor cursor);

// A symbol that has no declaration. There is one for each key.
IrSymbolId made_up_symbol(Lowering *l, const char *key, IrSymbol symbol);
IrSymbolId made_up_function(Lowering *l, const char *name, uint32_t flags);
// `tag` tells it from the class's others. With no name it is a constructor.
IrSymbolId made_up_method(Lowering *l, IrTypeId owner, const char *tag, const char *name);
IrSymbolId made_up_variable(Lowering *l, IrTypeId type);

static inline IrSymbol *symbol_at(const Lowering *l, IrSymbolId id)
{
    return &l->unit->symbols.items[id];
}

bool has_attribute(CXCursor declaration, enum CXCursorKind attribute);
bool has_attribute_named(Lowering *l, CXCursor declaration, const char *name);
bool is_device_only(CXCursor function); // kernels too
bool is_instantiation(CXCursor declaration);
bool takes_this(CXCursor function);
CXCursor variable_definition(const Lowering *l, CXCursor variable); // absent if it is elsewhere
