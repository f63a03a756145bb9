// A copy whose direction is picked once, and used many branches later, where the engine's paths
// have merged:
//
//     char *staged = device_block(size);
//     const cudaMemcpyKind kind = on_host ? cudaMemcpyHostToDevice : cudaMemcpyDeviceToDevice;
//     for (...) cudaMemcpy(out + i, staged + i, 1, kind);
#include "lint/deviations.h"

#include "lint/flow.h"

// The only store to a variable that nothing else can reach, or NO_INSTR.
static int32_t only_store(const Function *function, int32_t slot)
{
    int32_t found = NO_INSTR;
    if (slot < (int32_t)function->ir->param_count || !flow_slot_is_private(function, slot))
        return NO_INSTR;
    for (int32_t at = 0; at < flow_length(function); at++) {
        if (function->instrs[at].op != IR_STORE || flow_slot(function, at) != slot)
            continue;
        if (found != NO_INSTR)
            return NO_INSTR;
        found = at;
    }
    return found;
}

// Of the conditional that a store stores, the arm that says that the source is on the host.
static int32_t arm_from_host(const Function *function, int32_t store)
{
    for (int32_t at = store; at--;) {
        const IrInstr *move = &function->instrs[at];
        int32_t arm = move->op == IR_MOVE && move->dst == function->instrs[store].b
                          ? flow_producer(function, at, move->a)
                          : NO_INSTR;
        if (arm != NO_INSTR && function->instrs[arm].op == IR_CONST &&
            api_direction_reads_host(function->instrs[arm].number))
            return arm;
        if (move->op == IR_STORE)
            break;
    }
    return NO_INSTR;
}

void check_direction(Deviations *work, EffectSite copy)
{
    const Function *function = copy.function;
    const IrInstr *call = &function->instrs[copy.effect->at];
    Term source = copy.effect->value;
    int arg = api_copy(copy.effect->row).direction;
    if (!program_call_api(function->unit, call) || arg < 0 || (uint32_t)arg >= call->args.count ||
        !source.fresh.maker || api_product(source.fresh.maker).kind != RESOURCE_DEVICE ||
        !source.slot || only_store(function, (int32_t)source.slot - 1) == NO_INSTR)
        return;
    const Function *maker = program_call_body(function->unit, &function->instrs[source.fresh.at]);
    if (maker && summary_of(&work->beliefs->effects, maker)->chooses &&
        !work->beliefs->allocators[maker->index].role)
        return;
    int32_t load = flow_producer(function, (int32_t)copy.effect->at,
                                 instr_arg(function->unit, call, (size_t)arg)->reg);
    int32_t store = load != NO_INSTR && function->instrs[load].op == IR_LOAD
                        ? only_store(function, flow_slot(function, load))
                        : NO_INSTR;
    int32_t arm = store == NO_INSTR ? NO_INSTR : arm_from_host(function, store);
    if (arm == NO_INSTR)
        return;
    deviation_step(work, function, source.fresh.at, "allocated here");
    deviation_step(work, function, (uint32_t)arm,
                   "this direction says that the source is on the host");
    deviation_report(
        work, RULE_COPY_DIRECTION, copy,
        "the source is device memory, which contradicts one of the directions that the copy may be "
        "given",
        "the destination comes first; correct the direction, or use cudaMemcpyDefault");
}
