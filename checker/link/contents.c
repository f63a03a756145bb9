// A flow-insensitive pass. Each variable, field, result and out-parameter is a holder, and each
// assignment or call makes one holder include another.
#include "link/contents.h"

#include "link/holders.h"
#include "support/map.h"
#include "support/strings.h"

#include <string.h>

typedef struct FunctionHolders {
    HolderId first;  // its result; then what its parameters point to, and its slots
    HolderId *reads; // by instruction
} FunctionHolders;

struct Contents {
    Holders holders;
    Map fields;
    HolderId first_global;
    VEC(FunctionHolders) functions;
};

// What a register is known to hold.
typedef struct Held {
    HolderId address_of, value_of;
    HolderId points_to; // what a load from `address_of` gives the address of
    bool write_only;    // `address_of` says what is stored there, but not what was there before
    bool constant;
    int64_t number;
} Held;

typedef struct Scan {
    Contents *contents;
    Holders *holders;
    const Function *function;
    Held *regs;
} Scan;

static HolderId result_holder(const Contents *contents, const Function *function)
{
    return contents->functions.items[function->index].first;
}

static HolderId pointee_holder(const Contents *contents, const Function *function, int64_t param)
{
    return result_holder(contents, function) + 1 + (HolderId)param;
}

static HolderId slot_holder(const Contents *contents, const Function *function, int64_t slot)
{
    return pointee_holder(contents, function, function->ir->param_count + slot);
}

static HolderId value_at(Held address)
{
    return address.write_only ? 0 : address.address_of;
}

static void assign(Scan *scan, HolderId to, Held value)
{
    if (value.value_of)
        holder_include(scan->holders, to, value.value_of);
    else if (!value.constant || value.number != 0)
        holder_mix(scan->holders, to);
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
            holder_mix(scan->holders, arg.address_of);
    }
    HolderId out = held_arg(scan, call, product.arg).address_of;
    if (product.kind == RESOURCE_UNKNOWN || !out)
        return (Held){0};
    Held flags = held_arg(scan, call, product.flags_arg);
    bool flagless = product.flags_arg < 0 || (uint32_t)product.flags_arg >= call->args.count;
    if (api_library(row) == LIBRARY_HOST)
        holder_mix(scan->holders, out);
    holder_give(scan->holders, out,
                &(Content){row, scan->function, call, .flags_known = flags.constant || flagless,
                           .flags = flags.number});
    return (Held){0};
}

static bool is_container(const Type *type)
{
    static const char *const NAMES[] = {"std::vector", "std::deque", "std::map",
                                        "std::unordered_map", NULL};
    return string_among(type->name, NAMES);
}

// A container is one holder, like an array, as long as nothing else gets at its elements.
static bool scan_container_call(Scan *scan, const IrInstr *call, const Symbol *callee, Held *result)
{
    static const char *const ACCESSORS[] = {"operator[]", "at", "front", "back", NULL};
    static const char *const BYSTANDERS[] = {"size",  "empty",   "count",    "contains", "erase",
                                             "clear", "reserve", "pop_back", NULL};
    const Type *owner = &callee->unit->types[callee->ir->owner];
    if (!(callee->ir->flags & IR_SYMBOL_METHOD) || !is_container(owner))
        return false;
    const char *method = strrchr(callee->name, ':') + 1;
    Held self = held_arg(scan, call, 0), element = held_arg(scan, call, 1);
    if (string_among(method, ACCESSORS)) {
        *result = (Held){.address_of = self.address_of, .write_only = self.write_only};
        return true;
    }
    if (strcmp(method, "push_back") == 0) {
        assign(scan, self.address_of, (Held){.value_of = value_at(element)});
        return true;
    }
    bool is_blank = (callee->ir->flags & IR_SYMBOL_CONSTRUCTOR) ? call->args.count == 1
                    : strcmp(method, "resize") == 0             ? call->args.count == 2
                                                                : false;
    return is_blank || string_among(method, BYSTANDERS);
}

static Held scan_call(Scan *scan, const IrInstr *call)
{
    const Contents *contents = scan->contents;
    const Unit *unit = scan->function->unit;
    const ApiFunction *row = program_call_api(unit, call);
    if (row)
        return scan_api_call(scan, call, row);
    Held element = {0};
    if (call->number && scan_container_call(scan, call, unit->symbols[call->number], &element))
        return element;
    const Function *callee = call->flags & IR_VIRTUAL ? NULL : unit->symbols[call->number]->body;
    for (int i = 0; i < (int)call->args.count; i++) {
        Held arg = held_arg(scan, call, i);
        if (!callee || (uint32_t)i >= callee->ir->param_count) {
            holder_mix(scan->holders, arg.address_of);
            continue;
        }
        holder_include(scan->holders, arg.address_of, pointee_holder(contents, callee, i));
        assign(scan, slot_holder(contents, callee, i), arg);
    }
    return (Held){.value_of = callee ? result_holder(contents, callee) : 0};
}

static Held scan_slot(const Scan *scan, int64_t slot)
{
    const Function *function = scan->function;
    bool parameter = slot < function->ir->param_count;
    return (Held){.address_of = slot_holder(scan->contents, function, slot),
                  .points_to = parameter ? pointee_holder(scan->contents, function, slot) : 0};
}

// Any code that has the record's definition can fill a field.
static Held scan_field(Scan *scan, const IrInstr *instr)
{
    if (!instr->text)
        return (Held){0};
    const char *name = ir_string(scan->function->unit->ir, instr->text);
    uint64_t *id = map_slot_string(&scan->contents->fields, name);
    if (!*id) {
        *id = holders_add(scan->holders, 1);
        holder_open(scan->holders, (HolderId)*id);
        scan->holders->items[*id].field = name;
    }
    return (Held){.address_of = (HolderId)*id};
}

static Held scan_binary(Scan *scan, IrOperator operation, Held a, Held b)
{
    if (operation <= IR_REM)
        scan->holders->items[a.value_of].is_quantity =
            scan->holders->items[b.value_of].is_quantity = true;
    if (operation == IR_ADD || operation == IR_SUB) {
        Held base = a.address_of ? a : b;
        return (Held){.address_of = base.address_of, .write_only = base.write_only};
    }
    return (Held){.constant = a.constant && b.constant && operation == IR_OR,
                  .number = a.number | b.number};
}

static Held scan_instr(Scan *scan, const IrInstr *instr)
{
    Held a = scan->regs[instr->a], b = scan->regs[instr->b];
    switch (instr->op) {
    case IR_CONST:
        return (Held){.constant = true, .number = instr->number};
    case IR_BINARY:
        return scan_binary(scan, instr->operator_, a, b);
    case IR_CAST:
        return a;
    case IR_SLOT:
        return scan_slot(scan, instr->number);
    case IR_SYMBOL:
        return (Held){.address_of = scan->contents->first_global +
                                    scan->function->unit->symbols[instr->number]->index};
    case IR_FIELD:
        return scan_field(scan, instr);
    case IR_INDEX:
        return (Held){.address_of = a.address_of, .write_only = a.write_only};
    case IR_LOAD:
        return (Held){a.points_to, value_at(a), .write_only = true};
    case IR_STORE:
        assign(scan, a.address_of, b);
        holder_mix(scan->holders, b.address_of);
        return (Held){0};
    case IR_CALL:
        holder_mix(scan->holders, b.address_of); // a record is returned into it
        return scan_call(scan, instr);
    case IR_RETURN:
        assign(scan, result_holder(scan->contents, scan->function), a);
        holder_mix(scan->holders, a.address_of);
        return (Held){0};
    case IR_COPY:
    case IR_MOVE: // the arms of a conditional meet here
        holder_mix(scan->holders, a.address_of);
        return (Held){0};
    default:
        return (Held){0};
    }
}

// Whether every call of it is a plain one that the scan meets.
static bool callers_are_seen(const Function *function, bool has_main)
{
    const Symbol *symbol = function->symbol;
    const char *file = program_location(symbol->unit, symbol->ir->place).file;
    bool is_private = (symbol->ir->flags & (IR_SYMBOL_INTERNAL | IR_SYMBOL_INLINE)) && file &&
                      strcmp(file, ir_string(symbol->unit->ir, symbol->unit->ir->source)) == 0;
    return (has_main || is_private) && function->callers.count && !symbol->address_taken &&
           !symbol->ir->selector && !function->run_by_library && !strstr(symbol->name, "operator");
}

// A parameter may come with a flag that tells its kind, for callers that do not exist yet.
static void doubt_own_holders(Scan *scan, bool has_main)
{
    const Function *function = scan->function;
    bool seen = callers_are_seen(function, has_main);
    for (uint32_t i = 0; i < function->ir->param_count; i++)
        (seen ? holder_open : holder_mix)(scan->holders, slot_holder(scan->contents, function, i));
    HolderId end = slot_holder(scan->contents, function, function->ir->slots.count);
    for (HolderId id = result_holder(scan->contents, function); function->has_gap && id < end; id++)
        holder_open(scan->holders, id);
}

static void scan_function(Contents *contents, const Function *function, bool has_main)
{
    Scan scan = {contents, &contents->holders, function,
                 xcalloc(function->ir->reg_count + 1, sizeof(Held))};
    HolderId *reads = xcalloc(function->ir->instrs.count + 1, sizeof *reads);
    contents->functions.items[function->index].reads = reads;
    doubt_own_holders(&scan, has_main);
    for (size_t i = 0; i < function->ir->instrs.count; i++) {
        const IrInstr *instr = &function->instrs[i];
        Held result = scan_instr(&scan, instr);
        reads[i] = instr->op == IR_LOAD ? result.value_of : 0;
        if (instr->dst)
            scan.regs[instr->dst] = result;
    }
    free(scan.regs);
}

Contents *contents_find(const Program *program, bool has_main)
{
    Contents *contents = xcalloc(1, sizeof *contents);
    Holders *holders = &contents->holders;
    holders_add(holders, 1);
    contents->first_global = holders_add(holders, program->symbols.count);
    for (HolderId id = contents->first_global; id < holders->count; id++)
        holders->items[id] = (Holder){.is_global = true, .content.open = !has_main};
    VEC_EACH(function, program->functions) {
        const IrFunction *ir = (*function)->ir;
        HolderId first = holders_add(holders, 1 + ir->param_count + ir->slots.count);
        VEC_PUSH(contents->functions, (FunctionHolders){.first = first});
    }
    VEC_EACH(function, program->functions)
        scan_function(contents, *function, has_main);
    holders_spread(holders);
    return contents;
}

void contents_free(Contents *contents)
{
    holders_free(&contents->holders);
    map_free(&contents->fields);
    VEC_EACH(function, contents->functions)
        free(function->reads);
    VEC_FREE(contents->functions);
    free(contents);
}

Holding holding_at(const Contents *contents, const Function *function, const IrInstr *instr)
{
    HolderId id = contents->functions.items[function->index].reads[instr - function->instrs];
    const Holder *holder = &contents->holders.items[id];
    if (!id)
        return (Holding){0};
    return (Holding){holder->content.maker && !holder->mixed ? &holder->content : NULL,
                     holder->field, holder->is_global, holder->is_quantity};
}

bool names_a_holder(const Contents *contents, const Function *function)
{
    for (size_t i = 0; i < function->ir->instrs.count; i++) {
        Holding holding = holding_at(contents, function, &function->instrs[i]);
        if (holding.content && (holding.field || holding.is_global))
            return true;
    }
    return false;
}
