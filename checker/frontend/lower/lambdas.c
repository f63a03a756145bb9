// Closures. Their fields have no names, but each is located at the name that caused its capture.
#include "frontend/lower/code.h"
#include "frontend/lower/files.h"
#include "frontend/lower/symbols.h"

static bool is_taken(const Record *closure, CXCursor variable)
{
    VEC_EACH(part, closure->parts)
        if (is_present(part->captured) && same_declaration(part->captured, variable))
            return true;
    return false;
}

// The members of a parameter pack share one location, and are captured in order.
static CXCursor variable_named_at(const Record *closure, Node *node, CXSourceLocation location)
{
    if ((node->kind == CXCursor_VariableRef || node->kind == CXCursor_DeclRefExpr) &&
        clang_equalLocations(clang_getCursorLocation(node->cursor), location) &&
        !is_taken(closure, referenced(node)))
        return referenced(node);
    CXCursor found = clang_getNullCursor();
    for (uint32_t i = 0; i < node->count && !is_present(found); i++)
        found = variable_named_at(closure, &node->kids[i], location);
    return found;
}

static void learn_captures(Lowering *l, Record *closure, Node *lambda)
{
    VEC_EACH(part, closure->parts) {
        part->captured = variable_named_at(closure, lambda, clang_getCursorLocation(part->field));
        part->name =
            intern(l, is_present(part->captured) ? spelling_of(l, part->captured) : "this");
    }
    VEC_EACH(method, closure->methods)
        if (clang_isCursorDefinition(*method))
            add_task(l, TASK_FUNCTION, symbol_of(l, *method), *method);
    closure->is_lambda_seen = true;
}

static void capture(Lowering *l, Destination field, const Part *part, Node *lambda)
{
    CXCursor variable = part->captured;
    if (is_present(variable) && clang_equalLocations(clang_getCursorLocation(variable),
                                                     clang_getCursorLocation(part->field))) {
        CXCursor value = clang_Cursor_getVarDeclInitializer(variable);
        if (is_present(value))
            initialize(l, field, tree_within(l, value, lambda));
        return;
    }
    IrTypeId class_ = 0;
    IrReg source =
        is_present(variable) ? variable_address(l, variable, lambda) : this_pointer(l, &class_);
    if (is_object(l, field.type)) {
        copy_construct(l, field, source, false);
        return;
    }
    if (is_present(variable) && !type_is(l, field.type, IR_TYPE_REFERENCE))
        source = emit_load(l, source, field.type, place_of_name(l, part->field));
    emit_store(l, field.address, source, field.type, field.place);
}

void lower_lambda(Lowering *l, Destination target, Node *lambda)
{
    Record *closure = record_of(l, target.type);
    if (!closure)
        return;
    if (!closure->is_lambda_seen)
        learn_captures(l, closure, lambda);
    VEC_EACH(part, closure->parts) {
        Destination field = {part_address(l, target.address, target.type, part), part->type,
                             place_of(l, lambda)};
        capture(l, field, part, lambda);
    }
}

IrReg plain_lambda_address(Lowering *l, IrTypeId closure)
{
    const Record *record = record_of(l, closure);
    if (record->methods.count != 1) // a generic lambda, used with several types
        return emit_unknown(l, pointer_to(l, l->function_type));
    IrSymbolId method = symbol_of(l, record->methods.items[0]);
    IrSymbol symbol = *symbol_at(l, method);
    symbol.flags &= ~(uint32_t)(IR_SYMBOL_METHOD | IR_SYMBOL_DEFINED);
    symbol.function = symbol.owner = 0;
    size_t known = l->unit->symbols.count;
    IrSymbolId id = made_up_symbol(
        l, arena_format(&l->nodes, "%s#plain", ir_string(l->unit, symbol.key)), symbol);
    if (id >= known)
        add_task(l, TASK_PLAIN_LAMBDA, id, record->methods.items[0]);
    return emit_symbol(l, id);
}

static IrReg own_this(Lowering *l)
{
    return emit_load(l, slot_address(l, 0), pointer_to(l, l->body->this_class), 0);
}

const Part *find_capture(const Record *closure, CXCursor variable)
{
    if (!closure || !closure->is_lambda_seen)
        return NULL;
    VEC_EACH(part, closure->parts)
        if (is_present(part->captured) == is_present(variable) &&
            (!is_present(variable) || same_declaration(part->captured, variable)))
            return part;
    return NULL;
}

IrReg captured_address(Lowering *l, CXCursor variable)
{
    const Part *part = find_capture(record_of(l, l->body->this_class), variable);
    if (!part)
        return 0;
    IrReg address = part_address(l, own_this(l), l->body->this_class, part);
    bool is_indirect =
        type_is(l, part->type, is_present(variable) ? IR_TYPE_REFERENCE : IR_TYPE_POINTER);
    return is_indirect ? emit_load(l, address, part->type, 0) : address;
}

IrReg this_pointer(Lowering *l, IrTypeId *class_)
{
    const Part *part = find_capture(record_of(l, l->body->this_class), clang_getNullCursor());
    const Body *body = l->body;
    *class_ = body->braced_object.address ? body->braced_object.type : body->this_class;
    if (body->braced_object.address)
        return body->braced_object.address;
    if (!part)
        return *class_ ? own_this(l) : emit_unknown(l, pointer_to(l, 0));
    *class_ = type_is(l, part->type, IR_TYPE_POINTER) ? type_at(l, part->type).element : part->type;
    return captured_address(l, clang_getNullCursor());
}
