// Base classes and their offsets, which libclang 19 does not give.
#include "frontend/lower/records.h"

#include "ir/io.h"

static void add_base(Lowering *l, IrTypeId id, CXType type)
{
    IrTypeId base = type_id(l, type);
    bool is_known = l->records.items[base] && can_be_part(l, base);
    uint16_t inherited = type_at(l, base).flags & (IR_TYPE_POLYMORPHIC | IR_TYPE_OPAQUE);
    l->unit->types.items[id].flags |= is_known ? inherited : IR_TYPE_OPAQUE;
    if (is_known)
        VEC_PUSH(l->records.items[id]->parts, (Part){.type = base, .is_base = true});
}

#ifdef HAVE_CLANG_VISIT_CXX_BASE_CLASSES

static enum CXVisitorResult add_specifier(CXCursor specifier, CXClientData data)
{
    VEC_PUSH(*(Cursors *)data, specifier);
    return CXVisit_Continue;
}

static void add_instantiated_bases(Lowering *l, IrTypeId id, const Cursors *pattern)
{
    Cursors specifiers = {0};
    if (pattern->count)
        clang_visitCXXBaseClasses(l->records.items[id]->type, add_specifier, &specifiers);
    VEC_EACH(specifier, specifiers)
        add_base(l, id, clang_getCursorType(*specifier));
    VEC_FREE(specifiers);
}

#else

// The instantiation's argument if `type` is one of the template's parameters; else `type`.
static CXType substitute(const Record *record, const Cursors *pattern, CXType type)
{
    type = clang_getCanonicalType(type);
    for (unsigned i = 0; i < pattern->count; i++)
        if (pattern->items[i].kind == CXCursor_TemplateTypeParameter &&
            clang_equalTypes(canonical_type(pattern->items[i]), type))
            return clang_getCanonicalType(clang_Type_getTemplateArgumentAsType(record->type, i));
    return type;
}

static bool instantiates(const Record *record, const Cursors *pattern, CXType base, CXCursor other)
{
    if (!same_declaration(clang_getSpecializedCursorTemplate(other),
                          clang_getTypeDeclaration(base)))
        return false;
    for (int i = 0; i < clang_Type_getNumTemplateArguments(base); i++) {
        CXType wanted = clang_Type_getTemplateArgumentAsType(base, (unsigned)i);
        CXType given = clang_Type_getTemplateArgumentAsType(canonical_type(other), (unsigned)i);
        if (wanted.kind == CXType_Invalid)
            continue; // a value
        wanted = substitute(record, pattern, wanted);
        bool is_itself = wanted.kind == CXType_Unexposed && clang_equalTypes(given, record->type);
        if (!is_itself && !clang_equalTypes(wanted, clang_getCanonicalType(given)))
            return false;
    }
    return true;
}

// A base such as Base<T> is sought among the classes with an instantiated method.
static CXType resolve_base(Lowering *l, const Record *record, const Cursors *pattern, CXType base)
{
    base = substitute(record, pattern, base);
    if (base.kind == CXType_Record)
        return base;
    VEC_EACH(instance, l->instances) {
        CXCursor other = clang_getCursorSemanticParent(instance->method);
        if (!instance->previous && instantiates(record, pattern, base, other))
            return clang_getCursorType(other);
    }
    return base;
}

static void add_instantiated_bases(Lowering *l, IrTypeId id, const Cursors *pattern)
{
    VEC_EACH(child, *pattern)
        if (child->kind == CXCursor_CXXBaseSpecifier)
            add_base(l, id,
                     resolve_base(l, l->records.items[id], pattern, clang_getCursorType(*child)));
}

#endif

void list_bases(Lowering *l, IrTypeId id, const Cursors *children, const Cursors *pattern)
{
    VEC_EACH(child, *children)
        if (child->kind == CXCursor_CXXBaseSpecifier)
            add_base(l, id, clang_getCursorType(*child));
    add_instantiated_bases(l, id, pattern);
}

static Part *primary_base(const Lowering *l, const Record *record)
{
    VEC_EACH(part, record->parts)
        if (part->is_base && type_at(l, part->type).flags & IR_TYPE_POLYMORPHIC)
            return part;
    return NULL;
}

// Returns where the next base may start.
static int64_t place_base(Lowering *l, Part *part, int64_t start)
{
    const Record *base = l->records.items[part->type];
    int64_t alignment = clang_Type_getAlignOf(base->type);
    if (!base->data_size || start + base->data_size > IR_MAX_SIZE / 2)
        return start;
    part->offset = alignment > 0 ? (start + alignment - 1) / alignment * alignment : start;
    return part->offset + base->data_size;
}

// Virtual bases really lie after the fields. Here they come first, and push the fields back.
static void make_room(Record *record, int64_t end_of_bases)
{
    int64_t shift = 0;
    VEC_EACH(part, record->parts)
        if (!part->is_base && part->offset < end_of_bases)
            shift = (end_of_bases + 15) / 16 * 16;
    if (record->data_size > IR_MAX_SIZE / 2)
        return;
    VEC_EACH(part, record->parts)
        part->offset += part->is_base ? 0 : shift;
    record->data_size += shift;
    record->data_size = end_of_bases > record->data_size ? end_of_bases : record->data_size;
}

// As the Itanium ABI does, but always reusing padding.
void place_bases(Lowering *l, IrTypeId id)
{
    Record *record = l->records.items[id];
    Part *primary = primary_base(l, record);
    int64_t end = type_at(l, id).flags & IR_TYPE_POLYMORPHIC ? 8 : 0;
    if (primary)
        end = place_base(l, primary, 0);
    VEC_EACH(part, record->parts)
        if (part->is_base && part != primary)
            end = place_base(l, part, end);
    make_room(record, end);
}
