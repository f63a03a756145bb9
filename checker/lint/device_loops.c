// missing-device-guard in loops. Each round of a loop over the devices should select its own,
// first:
//
//     for (int i = 0; i < devices; i++)
//         cudaMalloc(&shards[i], size);       // all on one device
//
// A bound counts devices if it comes from CUDA's count, or if other loops up to it select one.
#include "lint/deviations.h"

#include "lint/flow.h"
#include "rules/knowledge.h"

typedef struct Loop {
    const Function *function;
    const Summary *summary;
    uint32_t start, end;
} Loop;

// The innermost one around an instruction. It has no end if there is none.
static Loop loop_around(const Deviations *work, const Function *function, uint32_t at)
{
    int32_t end = flow_loop_end(function, (int32_t)at);
    return (Loop){function, summary_of(&work->beliefs->effects, function),
                  end == NO_INSTR ? 0 : (uint32_t)function->instrs[end].number,
                  end == NO_INSTR ? 0 : (uint32_t)end};
}

static const Effect *first_between(const Loop *loop, EffectKind kind, uint32_t from, uint32_t to)
{
    VEC_EACH(effect, loop->summary->effects)
        if (effect->kind == kind && effect->at >= from && effect->at < to)
            return effect;
    return NULL;
}

// What the loop's own condition compares its counter with, or null.
static const Effect *bound_of(const Loop *loop)
{
    uint32_t test = loop->start;
    while (test < loop->end && loop->function->instrs[test].op != IR_BRANCH)
        test++;
    return first_between(loop, EFFECT_BOUND, loop->start, test);
}

// Its selection of a device that differs from round to round, or null.
static const Effect *selection_in(const Loop *loop)
{
    const Effect *select = first_between(loop, EFFECT_SELECT, loop->start, loop->end);
    return select && !select->value.constant && !select->value.current_device ? select : NULL;
}

static bool makes_on_device(const Effect *effect)
{
    const ApiFunction *maker = effect->value.fresh.maker;
    return (effect->kind == EFFECT_STORE || effect->kind == EFFECT_MAKE) && maker &&
           effect->value.fresh.at == effect->at && api_device(maker).use == DEVICE_MAKES &&
           api_product(maker).kind != RESOURCE_MANAGED;
}

// A device that is selected ahead of the loop, for no other loop, is meant for all its rounds.
static bool is_selected_ahead(const Loop *loop)
{
    const Effect *last = NULL;
    VEC_EACH(effect, loop->summary->effects)
        last = effect->kind == EFFECT_SELECT && effect->at < loop->start ? effect : last;
    int32_t end = last ? flow_loop_end(loop->function, (int32_t)last->at) : NO_INSTR;
    return last && (end == NO_INSTR || (uint32_t)end > loop->start);
}

static void report(Deviations *work, EffectSite making, const char *reason)
{
    deviation_report(work, RULE_MISSING_DEVICE_GUARD, making,
                     WORDS(work, "the %s is made on whichever device is current, %s",
                           resource_noun(api_product(making.effect->value.fresh.maker).kind),
                           reason),
                     "select each round's device at the top of the loop");
}

// `examples` has, by holder, a selection in a loop that it bounds.
static void check_making(Deviations *work, EffectSite making, const EffectSite *examples)
{
    Loop loop = loop_around(work, making.function, making.effect->at);
    if (!loop.end || first_between(&loop, EFFECT_MAY_SELECT, loop.start, making.effect->at + 1) ||
        is_selected_ahead(&loop))
        return;
    const Effect *select = selection_in(&loop), *bound = bound_of(&loop);
    if (select) {
        if (first_between(&loop, EFFECT_SELECT, select->at + 1, loop.end) ||
            loop_around(work, loop.function, select->at).end != loop.end)
            return;
        deviation_step(work, making.function, select->at, "the device is selected only here");
        report(work, making, "before the loop selects this round's");
    } else if (bound && !first_between(&loop, EFFECT_MAY_SELECT, loop.start, loop.end)) {
        EffectSite example = examples[bound->value.holder];
        if (!example.function && !bound->value.device_count &&
            !work->ownership->holdings[bound->value.holder].counts_devices)
            return;
        if (example.function)
            deviation_step(work, example.function, example.effect->at,
                           "a loop with the same bound selects each device here");
        report(work, making, "though its loop goes over the devices");
    }
}

void check_device_loops(Deviations *work)
{
    const Effects *effects = &work->beliefs->effects;
    EffectSite *examples = xcalloc(effects->holders.count, sizeof *examples);
    VEC_EACH(function, work->beliefs->program->functions) {
        VEC_EACH(effect, summary_of(effects, *function)->effects) {
            Loop loop = effect->kind == EFFECT_SELECT ? loop_around(work, *function, effect->at)
                                                      : (Loop){0};
            const Effect *bound = loop.end && selection_in(&loop) ? bound_of(&loop) : NULL;
            if (bound && bound->value.holder)
                examples[bound->value.holder] = (EffectSite){*function, effect};
        }
    }
    VEC_EACH(function, work->beliefs->program->functions) {
        size_t before = work->findings->list.count;
        VEC_EACH(effect, summary_of(effects, *function)->effects)
            if (makes_on_device(effect) && work->findings->list.count == before)
                check_making(work, (EffectSite){*function, effect}, examples);
    }
    free(examples);
}
