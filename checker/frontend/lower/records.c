// Fields and layout, and what follows from a record's parts.
#include "frontend/lower/records.h"

#include "frontend/lower/files.h"
#include "frontend/lower/names.h"
#include "frontend/lower/problems.h"
#include "ir/io.h"

#include <string.h>

enum { MAX_RECORD_DEPTH = IR_MAX_TYPE_DEPTH / 4 };

void record_start(Lowering *l, IrTypeId id, CXType type, CXCursor declaration)
{
    Record *record = ARENA_NEW(&l->arena, Record, 1);
    *record = (Record){.type = type, .declaration = declaration};
    record->is_closure = is_closure(l, declaration);
    l->records.items[id] = record;
}

static void add_flags(Lowering *l, IrTypeId id, uint16_t flags)
{
    l->unit->types.items[id].flags |= flags;
}

// An array's length and a template's arguments are children too; they have other types.
static CXCursor default_initializer(Lowering *l, CXCursor field, IrTypeId type)
{
    Cursors children = {0};
    list_children(field, &children);
    CXCursor last = children.count ? VEC_LAST(children) : clang_getNullCursor();
    VEC_FREE(children);
    bool found =
        clang_isExpression(last.kind) && !clang_Cursor_isBitField(field) &&
        type_id(l, clang_getCursorType(last)) == without_reference(l, type) &&
        written_at(l, end_of(last)).offset >= written_at(l, clang_getCursorLocation(field)).offset;
    return found ? last : clang_getNullCursor();
}

static enum CXVisitorResult add_cursor(CXCursor cursor, CXClientData data)
{
    VEC_PUSH(*(Cursors *)data, cursor);
    return CXVisit_Continue;
}

// A record with an error in it has no layout; its fields then follow one another.
static void add_field(Lowering *l, IrTypeId id, CXCursor field)
{
    Record *record = l->records.items[id];
    Part part = {.field = field, .type = declared_type(l, field)};
    if (clang_isInvalidDeclaration(field) && !type_is(l, part.type, IR_TYPE_POINTER))
        add_flags(l, id, IR_TYPE_OPAQUE);
    if (!can_be_part(l, part.type)) {
        add_flags(l, id, IR_TYPE_OPAQUE);
        part.type = l->other_type;
    }
    const char *name = spelling_of(l, field);
    part.name = strchr(name, '(') ? 0 : intern(l, name);
    part.is_bitfield = clang_Cursor_isBitField(field);
    long long bits = clang_Cursor_getOffsetOfField(field);
    part.offset = bits >= 0 ? bits / 8 : (record->data_size + 7) / 8 * 8;
    if (is_cxx(l) && !origin_of(l, field))
        part.initializer = default_initializer(l, field, part.type);
    int64_t end = part.offset + (part.is_bitfield ? 1 : type_at(l, part.type).size);
    if (end > IR_MAX_SIZE || (part.is_bitfield && !part.name))
        return;
    record->data_size = end > record->data_size ? end : record->data_size;
    VEC_PUSH(record->parts, part);
}

// The IR addresses whole bytes. A narrow bit-field gets one of those that its group and the
// padding after it take up, while they last.
static void spread_bitfields(Lowering *l, IrTypeId id)
{
    Record *record = l->records.items[id];
    int64_t next = 0;
    VEC_EACH(part, record->parts) {
        if (!part->is_bitfield) {
            next = 0;
            continue;
        }
        const Part *after = part;
        while (after <= &VEC_LAST(record->parts) && after->is_bitfield)
            after++;
        int64_t end = after <= &VEC_LAST(record->parts) ? after->offset : type_at(l, id).size;
        next = next ? next : part->offset;
        if (next >= end || clang_getFieldDeclBitWidth(part->field) > 8 ||
            type_at(l, id).flags & IR_TYPE_UNION)
            continue;
        *part = (Part){.field = part->field,
                       .name = part->name,
                       .offset = next++,
                       .type = byte_like(l, part->type)};
        record->data_size = next > record->data_size ? next : record->data_size;
    }
}

static void list_fields(Lowering *l, IrTypeId id)
{
    Record *record = l->records.items[id];
    Cursors fields = {0};
    clang_Type_visitFields(record->type, add_cursor, &fields);
    if (!fields.count && clang_isInvalidDeclaration(record->declaration))
        list_children(record->declaration, &fields);
    VEC_EACH(field, fields)
        if (field->kind == CXCursor_FieldDecl)
            add_field(l, id, *field);
    VEC_FREE(fields);
    spread_bitfields(l, id);
}

static void list_template_arguments(Lowering *l, Record *record)
{
    for (int i = 0; i < clang_Type_getNumTemplateArguments(record->type); i++) {
        CXType argument = clang_Type_getTemplateArgumentAsType(record->type, (unsigned)i);
        IrTypeId type = argument.kind == CXType_Invalid ? 0 : type_id(l, argument);
        VEC_PUSH(record->members, (IrMember){.kind = IR_MEMBER_TEMPLATE_ARG, .type = type});
    }
}

static void sum_up(Lowering *l, IrTypeId id)
{
    Record *record = l->records.items[id];
    bool plain = !(type_at(l, id).flags & (IR_TYPE_POLYMORPHIC | IR_TYPE_OPAQUE));
    VEC_EACH(member, record->members)
        plain &= member->kind < IR_MEMBER_CONSTRUCTOR || member->kind > IR_MEMBER_DESTRUCTOR;
    record->destroys |= special_method(record, IR_MEMBER_DESTRUCTOR) != 0;
    VEC_EACH(part, record->parts) {
        const Record *inner = record_of(l, without_arrays(l, part->type));
        if (inner && inner->depth >= record->depth)
            record->depth = inner->depth + 1;
        plain &= is_plain_data(l, part->type);
        if (!(type_at(l, id).flags & IR_TYPE_UNION))
            record->destroys |= needs_destruction(l, part->type);
    }
    if (plain && !record->destroys)
        add_flags(l, id, IR_TYPE_PLAIN);
}

static void list_library_class(Lowering *l, IrTypeId id)
{
    Record *record = l->records.items[id];
    const char *name = type_name(l, id);
    record->is_aggregate = strcmp(name, "std::array") == 0;
    record->data_size = type_at(l, id).size;
    if (record->is_aggregate || strcmp(name, "std::pair") == 0) {
        list_fields(l, id);
        sum_up(l, id);
    } else if (record->data_size && clang_isPODType(record->type)) {
        add_flags(l, id, IR_TYPE_PLAIN);
    } else {
        record->destroys = !strstr(name, "iterator") && !strstr(name, "::allocator") &&
                           !strstr(name, "::chrono::") && !strstr(name, "::initializer_list");
    }
}

// libclang shows no members for an instantiation, so those of its template stand in.
static void list_pattern(CXCursor declaration, const Cursors *children, Cursors *pattern)
{
    VEC_EACH(child, *children)
        if (clang_isDeclaration(child->kind) || child->kind == CXCursor_CXXBaseSpecifier)
            return;
    CXCursor from = clang_getSpecializedCursorTemplate(declaration);
    while (is_present(from) && !is_present(clang_getCursorDefinition(from)))
        from = clang_getSpecializedCursorTemplate(from); // a member template of an instantiation
    if (is_present(from))
        list_children(clang_getCursorDefinition(from), pattern);
}

// A base that is not declared leaves only an error, before the first member.
static bool lost_base(Lowering *l, CXCursor declaration)
{
    Spot from = written_at(l, clang_getCursorLocation(declaration));
    const char *text = l->errors.count && !origin_of(l, declaration) ? text_at(l, from) : "";
    const char *brace = strchr(text, '{');
    return brace &&
           first_error_between(l, from, (Spot){from.file, from.offset + (unsigned)(brace - text)});
}

static void list_class(Lowering *l, IrTypeId id)
{
    Record *record = l->records.items[id];
    Cursors children = {0};
    Cursors pattern = {0};
    if (is_cxx(l)) {
        list_children(record->declaration, &children);
        list_pattern(record->declaration, &children, &pattern);
        list_bases(l, id, &children, &pattern);
        add_flags(l, id, lost_base(l, record->declaration) ? IR_TYPE_OPAQUE : 0);
    }
    list_fields(l, id);
    list_methods(l, id, &children, &pattern);
    place_bases(l, id);
    if (type_at(l, id).size < record->data_size)
        l->unit->types.items[id].size = record->data_size;
    sum_up(l, id);
    VEC_FREE(children);
    VEC_FREE(pattern);
}

Record *record_of(Lowering *l, IrTypeId id)
{
    Record *record = l->records.items[id];
    if (!record || record->is_listed)
        return record;
    record->is_listed = record->is_being_listed = true;
    l->nesting++;
    list_template_arguments(l, record);
    if (is_library(l, id))
        list_library_class(l, id);
    else if (clang_Type_getSizeOf(record->type) == CXTypeLayoutError_Incomplete)
        add_flags(l, id, IR_TYPE_OPAQUE);
    else
        list_class(l, id);
    l->nesting--;
    record->is_being_listed = false;
    return record;
}

bool can_be_part(Lowering *l, IrTypeId id)
{
    id = without_arrays(l, id);
    if (l->nesting >= MAX_RECORD_DEPTH)
        return !l->records.items[id];
    const Record *record = record_of(l, id);
    return !record || (!record->is_being_listed && record->depth < MAX_RECORD_DEPTH);
}

IrTypeId owner_of(Lowering *l, CXCursor member)
{
    return declared_type(l, clang_getCursorSemanticParent(member));
}

bool is_plain_data(Lowering *l, IrTypeId id)
{
    id = without_arrays(l, id);
    return !record_of(l, id) || type_at(l, id).flags & IR_TYPE_PLAIN;
}

bool needs_destruction(Lowering *l, IrTypeId id)
{
    const Record *record = record_of(l, without_arrays(l, id));
    return record && record->destroys;
}

bool find_subobject(Lowering *l, IrTypeId outer, IrTypeId inner, int64_t *offset)
{
    const Record *record = record_of(l, outer);
    // The library's own hierarchy is not listed: its classes all start at one address.
    if (outer == inner || (is_library(l, outer) && is_library(l, inner)))
        return true;
    if (!record || record->is_closure)
        return false;
    VEC_EACH(part, record->parts) {
        if (!part->name && find_subobject(l, part->type, inner, offset)) {
            *offset += part->offset;
            return true;
        }
    }
    return false;
}

const Part *find_field(Lowering *l, CXCursor field)
{
    const Record *record = record_of(l, owner_of(l, field));
    if (record)
        VEC_EACH(part, record->parts)
            if (!part->is_base && same_declaration(part->field, field))
                return part;
    return NULL;
}

int64_t field_offset(Lowering *l, CXCursor field)
{
    const Part *part = find_field(l, field);
    if (part)
        return part->offset;
    long long bits = clang_Cursor_getOffsetOfField(field);
    return bits > 0 && bits / 8 < IR_MAX_SIZE ? bits / 8 : 0;
}

static void write_record(Lowering *l, IrTypeId id, const Record *record)
{
    IrUnit *unit = l->unit;
    uint32_t first = (uint32_t)unit->members.count;
    VEC_EACH(part, record->parts) {
        IrMemberKind kind = part->is_base ? IR_MEMBER_BASE : IR_MEMBER_FIELD;
        if (!part->is_bitfield)
            VEC_PUSH(unit->members, (IrMember){kind, part->type, 0, part->name, part->offset});
    }
    VEC_EACH(member, record->members)
        VEC_PUSH(unit->members, *member);
    unit->types.items[id].members = (IrRange){first, (uint32_t)unit->members.count - first};
}

void write_members(Lowering *l)
{
    for (IrTypeId id = 0; id < l->records.count; id++)
        if (l->records.items[id])
            write_record(l, id, l->records.items[id]);
}

void records_free(Lowering *l)
{
    VEC_EACH(record, l->records) {
        if (!*record)
            continue;
        VEC_FREE((*record)->parts);
        VEC_FREE((*record)->methods);
        VEC_FREE((*record)->members);
    }
    VEC_FREE(l->records);
}

IrTypeId initializer_list_of(Lowering *l, IrTypeId element)
{
    IrString name = intern(l, "std::initializer_list");
    IrString key =
        intern(l, arena_format(&l->nodes, "%s#%zu", l->job->source, l->unit->types.count));
    IrTypeId id = add_type(l, (IrType){.kind = IR_TYPE_RECORD,
                                       .flags = IR_TYPE_LIBRARY | IR_TYPE_PLAIN,
                                       .name = name,
                                       .key = key,
                                       .size = 16});
    Record *record = l->records.items[id] = ARENA_NEW(&l->arena, Record, 1);
    record->is_listed = true;
    VEC_PUSH(record->members, (IrMember){.kind = IR_MEMBER_TEMPLATE_ARG, .type = element});
    return id;
}
