// Questions about types.
#pragma once

#include "link/program.h"
#include "rules/api/queries.h"

#include <string.h>

enum { WORD = 8 }; // the size of a pointer

static inline bool type_is(const Type *type, IrTypeKind kind)
{
    return type->ir->kind == kind;
}

static inline bool type_has(const Type *type, IrTypeFlag flag)
{
    return type->ir->flags & flag;
}

static inline bool type_named(const Type *type, const char *name)
{
    return strcmp(type->name, name) == 0;
}

// Whether it lives only in memory, and is passed by address.
static inline bool is_aggregate(const Type *type)
{
    return type_is(type, IR_TYPE_RECORD) || type_is(type, IR_TYPE_ARRAY);
}

static inline const Type *without_reference(const Type *type)
{
    return type_is(type, IR_TYPE_REFERENCE) ? type->element : type;
}

static inline const Type *void_type(const Type *any)
{
    return &any->unit->types[0];
}

static inline const Type *member_type(const Type *type, const IrMember *member)
{
    return &type->unit->types[member->type];
}

static inline const Type *slot_type(const Function *function, size_t slot)
{
    return &function->unit->types[function_slot(function, slot)->type];
}

// A variable's type, or a function's result.
static inline const Type *symbol_type(const Symbol *symbol)
{
    return &symbol->unit->types[symbol->ir->type];
}

// The bytes that a variable of the type takes.
int64_t size_of(const Type *type);

bool same_type(const Type *a, const Type *b);

// Whether copying it copies bytes, and making or destroying it does nothing.
bool is_plain(const Type *type);

// The void type if there is no such argument.
const Type *template_arg(const Type *type, size_t index);

// Null if there is none.
const IrMember *nth_member(const Type *type, IrMemberKind kind, size_t index);
const Symbol *special_member(const Type *type, IrMemberKind kind);

// Whether destroying or calling an object of the type can end in a CUDA call.
bool type_reaches_cuda(const Type *type);

// A constant C string or a std::string, by value or by reference.
bool type_is_text(const Type *type);

// The kind of resource that a handle of this type must be, as for cudaStream_t; else unknown.
ResourceKind type_handle_kind(const Type *type);

static inline bool type_is_stream(const Type *type)
{
    return type_handle_kind(type) == RESOURCE_STREAM;
}

// A method's class, or the void type.
static inline const Type *owner_type(const Symbol *symbol)
{
    return &symbol->unit->types[symbol->ir->owner];
}
