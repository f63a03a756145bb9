// The unit's types.
#pragma once

#include "frontend/lower/tree.h"

void types_start(Lowering *l);

IrTypeId type_id(Lowering *l, CXType type); // 0 for void
IrTypeId declared_type(Lowering *l, CXCursor declaration);
IrTypeId type_of(Lowering *l, Node *node);

IrTypeId pointer_to(Lowering *l, IrTypeId element);
IrTypeId reference_to(Lowering *l, IrTypeId element, uint16_t flags);
IrTypeId array_of(Lowering *l, IrTypeId element, int64_t length); // 0 if that is unknown
IrTypeId byte_like(Lowering *l, IrTypeId integer);                // with its sign and name
IrTypeId add_type(Lowering *l, IrType type);

// A copy, since the table moves as it grows.
static inline IrType type_at(const Lowering *l, IrTypeId id)
{
    return l->unit->types.items[id];
}

static inline bool type_is(const Lowering *l, IrTypeId id, IrTypeKind kind)
{
    return type_at(l, id).kind == kind;
}

// Whether it lives in memory only.
static inline bool is_object(const Lowering *l, IrTypeId id)
{
    return type_is(l, id, IR_TYPE_RECORD) || type_is(l, id, IR_TYPE_ARRAY);
}

static inline bool is_library(const Lowering *l, IrTypeId id)
{
    return type_at(l, id).flags & IR_TYPE_LIBRARY;
}

static inline const char *type_name(const Lowering *l, IrTypeId id)
{
    return ir_string(l->unit, type_at(l, id).name);
}

bool is_cuda_enum(const Lowering *l, IrTypeId id);
int64_t array_length(const Lowering *l, IrTypeId array);
int64_t element_stride(const Lowering *l, IrTypeId pointer);
IrTypeId without_arrays(const Lowering *l, IrTypeId id);
IrTypeId without_reference(const Lowering *l, IrTypeId id);
