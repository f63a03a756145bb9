// A flow-insensitive pass. Each variable, field, result and out-parameter is a holder, and each
// assignment makes one holder include another.
#include "link/contents.h"

#include "support/map.h"

typedef uint32_t HolderId; // 0: none

typedef struct Holder {
    bool mixed;
    Content content;
    VEC(HolderId) includers;
} Holder;

struct Contents {
    VEC(Holder) holders;
    Map fields, others;
};

typedef enum HolderKind { HOLDER_GLOBAL, HOLDER_SLOT, HOLDER_RESULT, HOLDER_POINTEE } HolderKind;

// What a register is known to hold.
typedef struct Held {
    HolderId address_of, value_of;
    bool constant;
    int64_t number;
    bool in_parameter; // `address_of` is a parameter's slot, and `number` says which
} Held;

typedef struct Scan {
    Contents *contents;
    const Function *function;
    Held *regs;
} Scan;

static HolderId holder_at(Contents *contents, uint64_t *slot)
{
    if (!*slot) {
        *slot = contents->holders.count;
        VEC_PUSH(contents->holders, (Holder){0});
    }
    return (HolderId)*slot;
}

static HolderId holder(Contents *contents, HolderKind kind, uint32_t owner, int64_t number)
{
    const uint32_t key[] = {kind, owner, (uint32_t)number};
    return holder_at(contents, map_slot(&contents->others, key, sizeof key));
}

static void mix(Contents *contents, HolderId id)
{
    contents->holders.items[id].mixed = id != 0;
}

static void include(Contents *contents, HolderId includer, HolderId included)
{
    if (includer && includer != included)
        VEC_PUSH(contents->holders.items[included].includers, includer);
}

// Returns whether the holder changed.
static bool give(Holder *to, const Content *content)
{
    if (to->mixed || !content->maker)
        return false;
    if (!to->content.maker) {
        to->content = *content;
        return true;
    }
    if (api_product(to->content.maker).kind != api_product(content->maker).kind)
        return to->mixed = true;
    bool same_flags = content->flags_known && content->flags == to->content.flags &&
                      content->maker == to->content.maker;
    bool changed = to->content.flags_known && !same_flags;
    to->content.flags_known = to->content.flags_known && same_flags;
    return changed;
}

static void assign(Scan *scan, HolderId to, Held value)
{
    if (value.value_of)
        include(scan->contents, to, value.value_of);
    else if (!value.constant || value.number != 0)
        mix(scan->contents, to);
}

static Held held_arg(const Scan *scan, const IrInstr *call, int arg)
{
    bool given = arg >= 0 && (uint32_t)arg < call->args.count;
    return given ? scan->regs[instr_arg(scan->function->unit, call, (size_t)arg)->reg] : (Held){0};
}

static Held scan_api_call(Scan *scan, const IrInstr *call, const ApiFunction *row)
{
    ApiProduct product = api_product(row);
    for (int i = 0; i < (int)call->args.count; i++) {
        Held arg = held_arg(scan, call, i);
        if ((i != product.arg || product.kind == RESOURCE_UNKNOWN) && !arg.value_of)
            mix(scan->contents, arg.address_of);
    }
    HolderId out = held_arg(scan, call, product.arg).address_of;
    if (product.kind == RESOURCE_UNKNOWN || !out)
        return (Held){0};
    Held flags = held_arg(scan, call, product.flags_arg);
    bool flagless = product.flags_arg < 0 || (uint32_t)product.flags_arg >= call->args.count;
    Content content = {row, scan->function, call, flags.constant || flagless, flags.number};
    Holder *target = &scan->contents->holders.items[out];
    if (api_library(row) == LIBRARY_HOST)
        target->mixed = true;
    give(target, &content);
    return (Held){0};
}

static Held scan_call(Scan *scan, const IrInstr *call)
{
    const Unit *unit = scan->function->unit;
    const ApiFunction *row = program_call_api(unit, call);
    if (row)
        return scan_api_call(scan, call, row);
    const Function *callee = call->flags & IR_VIRTUAL ? NULL : unit->symbols[call->number]->body;
    for (int i = 0; i < (int)call->args.count; i++) {
        HolderId out = held_arg(scan, call, i).address_of;
        if (out && callee)
            include(scan->contents, out, holder(scan->contents, HOLDER_POINTEE, callee->index, i));
        else
            mix(scan->contents, out);
    }
    return (Held){.value_of = callee ? holder(scan->contents, HOLDER_RESULT, callee->index, 0) : 0};
}

static Held scan_slot(Scan *scan, int64_t slot)
{
    const Function *function = scan->function;
    HolderId id = holder(scan->contents, HOLDER_SLOT, function->index, slot);
    bool parameter = slot < function->ir->param_count;
    if (parameter)
        mix(scan->contents, id);
    return (Held){.address_of = id, .in_parameter = parameter, .number = slot};
}

static Held scan_load(Scan *scan, Held address)
{
    Held loaded = {.value_of = address.address_of};
    if (address.in_parameter)
        loaded.address_of =
            holder(scan->contents, HOLDER_POINTEE, scan->function->index, address.number);
    return loaded;
}

static Held scan_instr(Scan *scan, const IrInstr *instr)
{
    Contents *contents = scan->contents;
    const Unit *unit = scan->function->unit;
    Held a = scan->regs[instr->a], b = scan->regs[instr->b];
    switch (instr->op) {
    case IR_CONST:
        return (Held){.constant = true, .number = instr->number};
    case IR_BINARY:
        return (Held){.constant = a.constant && b.constant && instr->operator_ == IR_OR,
                      .number = a.number | b.number};
    case IR_CAST:
        return a;
    case IR_SLOT:
        return scan_slot(scan, instr->number);
    case IR_SYMBOL:
        return (Held){.address_of =
                          holder(contents, HOLDER_GLOBAL, unit->symbols[instr->number]->index, 0)};
    case IR_FIELD: {
        if (!instr->text)
            return (Held){0};
        uint64_t *slot = map_slot_string(&contents->fields, ir_string(unit->ir, instr->text));
        return (Held){.address_of = holder_at(contents, slot)};
    }
    case IR_INDEX:
        return (Held){.address_of = a.address_of};
    case IR_LOAD:
        return scan_load(scan, a);
    case IR_STORE:
        assign(scan, a.address_of, b);
        mix(contents, b.address_of);
        return (Held){0};
    case IR_CALL:
        return scan_call(scan, instr);
    case IR_RETURN:
        assign(scan, holder(contents, HOLDER_RESULT, scan->function->index, 0), a);
        mix(contents, a.address_of);
        return (Held){0};
    case IR_MOVE: // the arms of a conditional meet here
        mix(contents, a.address_of);
        return (Held){0};
    default:
        return (Held){0};
    }
}

static void scan_function(Contents *contents, const Function *function)
{
    Scan scan = {contents, function, xcalloc(function->ir->reg_count + 1, sizeof(Held))};
    for (size_t i = 0; i < function->ir->instrs.count; i++) {
        const IrInstr *instr = &function->instrs[i];
        Held result = scan_instr(&scan, instr);
        if (instr->dst)
            scan.regs[instr->dst] = result;
    }
    free(scan.regs);
}

static void spread(Contents *contents)
{
    VEC(HolderId) work = {0};
    for (HolderId id = 1; id < contents->holders.count; id++)
        VEC_PUSH(work, id);
    while (work.count) {
        const Holder *from = &contents->holders.items[work.items[--work.count]];
        VEC_EACH(id, from->includers) {
            Holder *to = &contents->holders.items[*id];
            bool changed = from->mixed ? !to->mixed : give(to, &from->content);
            to->mixed = to->mixed || from->mixed;
            if (changed)
                VEC_PUSH(work, *id);
        }
    }
    VEC_FREE(work);
}

Contents *contents_find(const Program *program)
{
    Contents *contents = xcalloc(1, sizeof *contents);
    VEC_PUSH(contents->holders, (Holder){0});
    VEC_EACH(function, program->functions)
        scan_function(contents, *function);
    spread(contents);
    return contents;
}

void contents_free(Contents *contents)
{
    VEC_EACH(each, contents->holders)
        VEC_FREE(each->includers);
    VEC_FREE(contents->holders);
    map_free(&contents->fields);
    map_free(&contents->others);
    free(contents);
}

static const Content *content_of(const Contents *contents, uint64_t id)
{
    const Holder *found = &contents->holders.items[id];
    return found->content.maker && !found->mixed ? &found->content : NULL;
}

const Content *content_of_global(const Contents *contents, const Symbol *global)
{
    const uint32_t key[] = {HOLDER_GLOBAL, global->index, 0};
    return content_of(contents, map_get(&contents->others, key, sizeof key));
}

const Content *content_of_field(const Contents *contents, const char *field)
{
    return content_of(contents, map_get_string(&contents->fields, field));
}

bool names_a_holder(const Contents *contents, const Function *function)
{
    const Unit *unit = function->unit;
    for (size_t i = 0; i < function->ir->instrs.count; i++) {
        const IrInstr *instr = &function->instrs[i];
        if (instr->op == IR_FIELD
                ? content_of_field(contents, ir_string(unit->ir, instr->text)) != NULL
                : instr->op == IR_SYMBOL &&
                      content_of_global(contents, unit->symbols[instr->number]))
            return true;
    }
    return false;
}
