#include "link/contents.h"

#include "link/flows.h"

// A record that is copied from one of its kind describes both sides, as a host and a device matrix
// do.
static void mix_two_sided_holders(Contents *contents)
{
    Holders *holders = &contents->holders;
    VEC_EACH(copy, contents->crossings) {
        if (holders->items[copy->from].field && holder_includes(holders, copy->from, copy->to))
            holder_mix(holders, copy->from);
        if (holders->items[copy->to].field && holder_includes(holders, copy->to, copy->from))
            holder_mix(holders, copy->to);
    }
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
        HolderId first = holders_add(holders, 1 + 2 * ir->param_count + ir->slots.count);
        VEC_PUSH(contents->functions, (FunctionHolders){.first = first});
    }
    VEC_EACH(function, program->functions)
        add_flows(contents, *function, has_main);
    mix_two_sided_holders(contents);
    holders_spread(holders);
    return contents;
}

void contents_free(Contents *contents)
{
    holders_free(&contents->holders);
    map_free(&contents->fields);
    map_free(&contents->records);
    VEC_FREE(contents->crossings);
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
                     holder->field, holder->is_global};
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
