// What is inside a struct, class, union or closure.
#pragma once

#include "frontend/lower/types.h"

// A base or a field.
typedef struct Part {
    CXCursor field;       // absent for a base
    CXCursor initializer; // a default member initializer, if present
    CXCursor captured;    // in a closure: the variable, absent for `this`
    IrTypeId type;
    IrString name;
    int64_t offset;
    bool is_base;
    bool is_bitfield; // one that found no byte of its own: its value is not followed
} Part;

typedef struct Record {
    CXType type;
    CXCursor declaration;
    bool is_listed, is_being_listed, is_closure, is_lambda_seen;
    bool is_aggregate; // braces initialize its parts, one by one
    bool destroys;     // its destruction does something
    unsigned depth;    // of records within it
    int64_t data_size; // without the padding at its end
    VEC(Part) parts;   // bases, then fields
    Cursors methods;
    VEC(IrMember) members; // template arguments and special methods
} Record;

void record_start(Lowering *l, IrTypeId id, CXType type, CXCursor declaration);
// With everything listed; null for any other kind of type.
Record *record_of(Lowering *l, IrTypeId id);
// False if the type nests too deeply, or is the one being listed: an error can make that so.
bool can_be_part(Lowering *l, IrTypeId id);
IrTypeId owner_of(Lowering *l, CXCursor member);
IrTypeId initializer_list_of(Lowering *l, IrTypeId element); // where libclang shows none
void write_members(Lowering *l);
void records_free(Lowering *l);

bool is_plain_data(Lowering *l, IrTypeId id);
bool needs_destruction(Lowering *l, IrTypeId id);

// Finds a base or anonymous member of type `inner`, at any depth, and adds its offset.
bool find_subobject(Lowering *l, IrTypeId outer, IrTypeId inner, int64_t *offset);
const Part *find_field(Lowering *l, CXCursor field); // null if it is not listed
// The offset within the record that declares it.
int64_t field_offset(Lowering *l, CXCursor field);

// methods.c
void note_instantiated_method(Lowering *l, CXCursor method);
void list_methods(Lowering *l, IrTypeId id, const Cursors *children, const Cursors *pattern);
bool is_compiler_written(CXCursor method);
IrSymbolId special_method(const Record *record, IrMemberKind kind); // or 0
IrSymbolId made_up_constructor(Lowering *l, IrTypeId id); // for default member initializers; or 0

// bases.c
void list_bases(Lowering *l, IrTypeId id, const Cursors *children, const Cursors *pattern);
void place_bases(Lowering *l, IrTypeId id);
