#include "engine/callers/invent.h"

enum { MAX_OPENERS = 3, MAX_CLOSERS = 2, MAX_USERS = 8 }; // that are tried for one subject

// A class, a record or a file's globals, with the functions that outside code calls on it.
typedef struct Subject {
    ScenarioKind kind;
    const Type *type;
    HolderIds holders; // that its functions fill
    Functions constructors, openers, closers, users;
} Subject;

typedef struct Inventor {
    const Beliefs *beliefs;
    const Ownership *ownership;
    const bool *wanted;
    VEC(Subject) subjects;
    Map numbers; // by a record's key, or a file's name; counted from 1
    Scenarios scenarios;
} Inventor;

static bool has_flag(const Function *function, uint32_t flags)
{
    return function->symbol->ir->flags & flags;
}

// The record that a function works on: its class, or what its result or first such parameter
// points to.
static const Type *record_of(const Function *function, size_t param)
{
    const Type *type = param ? slot_type(function, param - 1) : symbol_type(function->symbol);
    bool is_record = !is_aggregate(type) && type_is(type->element, IR_TYPE_RECORD) &&
                     !type_has(type->element, IR_TYPE_LIBRARY | IR_TYPE_OPAQUE);
    return is_record && *type->element->key ? type->element : NULL;
}

// Two programs may each have a class of one name, so a file with a main has subjects of its own.
// `user` may be null.
static Subject *subject_named(Inventor *inventor, const Function *user, ScenarioKind kind,
                              const char *name, bool adds)
{
    bool is_programs = user && inventor->beliefs->beside_main[user->index];
    char *key = xformat("%d %s %s", kind, name, is_programs ? function_file(user) : "");
    uint64_t number = map_get_string(&inventor->numbers, key);
    if (!number && adds) {
        VEC_PUSH(inventor->subjects, (Subject){.kind = kind});
        number = *map_slot_string(&inventor->numbers, key) = inventor->subjects.count;
    }
    free(key);
    return number ? &inventor->subjects.items[number - 1] : NULL;
}

static void add_holder(Inventor *inventor, EffectSite making)
{
    const Function *function = making.function;
    Term target = making.effect->target;
    const Holder *holder = holder_of(&inventor->beliefs->effects, target.holder);
    const Type *record = holder->global ? NULL : record_of(function, target.param);
    ScenarioKind kind = holder->global ? SCENARIO_MODULE
                        : has_flag(function, IR_SYMBOL_METHOD) && target.param == 1
                            ? SCENARIO_OBJECT
                            : SCENARIO_HANDLE;
    if (holder->global ? inventor->beliefs->from_main[function->index] : !record)
        return;
    Subject *subject =
        subject_named(inventor, function, kind, record ? record->key : holder->group, true);
    subject->type = record;
    if (!subject->holders.count || VEC_LAST(subject->holders) != target.holder)
        VEC_PUSH(subject->holders, target.holder);
}

static size_t count_filled(const Inventor *inventor, const Function *function,
                           const Subject *subject)
{
    size_t count = 0;
    VEC_EACH(holder, subject->holders)
        count += leaves_filled(inventor->ownership, function, *holder);
    return count;
}

static bool reads_holder(const Inventor *inventor, const Function *function, const Subject *subject)
{
    const Effects *effects = &inventor->beliefs->effects;
    for (size_t i = 0; i < function->ir->instrs.count; i++) {
        const IrInstr *instr = &function->instrs[i];
        HolderId named = instr->op == IR_FIELD
                             ? effects_field(effects, ir_string(function->unit->ir, instr->text))
                         : instr->op == IR_SYMBOL
                             ? effects_global(effects, function->unit->symbols[instr->number])
                             : 0;
        for (size_t j = 0; named && j < subject->holders.count; j++)
            if (subject->holders.items[j] == named)
                return true;
    }
    return false;
}

// A helper of the subject's other functions is not for outside code to call.
static bool is_helper(const Function *function, const Subject *subject)
{
    if (has_flag(function, IR_SYMBOL_PRIVATE) ||
        (has_flag(function, IR_SYMBOL_INTERNAL) && !function->symbol->address_taken))
        return true;
    if (function->callers.count == 1 && is_destructor(function->callers.items[0]))
        return true;
    VEC_EACH(caller, function->callers)
        if (subject->kind != SCENARIO_OBJECT
                ? (*caller)->unit == function->unit && has_flag(*caller, IR_SYMBOL_FUNCTION) &&
                      !function->symbol->address_taken
                : same_type(owner_type((*caller)->symbol), subject->type) &&
                      !is_destructor(*caller) && !has_flag(function, IR_SYMBOL_CONSTRUCTOR))
            return true;
    return false;
}

static bool copies_own_type(const Function *function, const Subject *subject)
{
    return function->ir->param_count == 2 && subject->type &&
           same_type(without_reference(slot_type(function, 1)), subject->type);
}

static void add_function(Inventor *inventor, Function *function, Subject *subject)
{
    if (!subject || is_destructor(function) || is_main(function) ||
        copies_own_type(function, subject) || is_helper(function, subject))
        return;
    if (has_flag(function, IR_SYMBOL_CONSTRUCTOR))
        VEC_PUSH(subject->constructors, function);
    else if (count_filled(inventor, function, subject))
        VEC_PUSH(subject->openers, function);
    else if (cleans_up(inventor->ownership, function, &subject->holders))
        VEC_PUSH(subject->closers, function);
    else if (function->reaches_cuda && reads_holder(inventor, function, subject))
        VEC_PUSH(subject->users, function);
}

static void sort_function(Inventor *inventor, Function *function)
{
    if (has_flag(function, IR_SYMBOL_METHOD)) {
        add_function(inventor, function,
                     subject_named(inventor, function, SCENARIO_OBJECT,
                                   owner_type(function->symbol)->key, false));
        return;
    }
    if (!function->reaches_cuda || !has_flag(function, IR_SYMBOL_FUNCTION))
        return;
    const Type *record = NULL;
    for (size_t param = 0; param <= function->ir->param_count && !record; param++) {
        record = record_of(function, param);
        record = record && subject_named(inventor, function, SCENARIO_HANDLE, record->key, false)
                     ? record
                     : NULL;
    }
    add_function(inventor, function,
                 record ? subject_named(inventor, function, SCENARIO_HANDLE, record->key, false)
                        : subject_named(inventor, function, SCENARIO_MODULE,
                                        function_file(function), false));
}

static Scenario followed_by(Scenario scenario, const Function *function)
{
    scenario.calls[scenario.call_count++] = function;
    return scenario;
}

static void add_scenario(Inventor *inventor, Scenario scenario)
{
    const Symbol *destructor =
        scenario.type ? special_member(scenario.type, IR_MEMBER_DESTRUCTOR) : NULL;
    bool wanted = destructor && destructor->body && inventor->wanted[destructor->body->index];
    for (size_t i = 0; i < scenario.call_count; i++)
        wanted = wanted || inventor->wanted[scenario.calls[i]->index];
    if (wanted && scenario.call_count)
        VEC_PUSH(inventor->scenarios, scenario);
}

// It releases what it is about to replace, so it expects to be called again.
static bool reopens(const Inventor *inventor, const Function *function)
{
    VEC_EACH(effect, summary_of(&inventor->beliefs->effects, function)->effects)
        if (releases_resource(effect) &&
            leaves_filled(inventor->ownership, function, effect->value.holder) &&
            effect->value.param)
            return true;
    return false;
}

// `opened` constructs the subject and sets it up.
static void add_lives(Inventor *inventor, const Subject *subject, Scenario opened)
{
    const Symbol *destructor =
        subject->type ? special_member(subject->type, IR_MEMBER_DESTRUCTOR) : NULL;
    bool is_object = subject->kind == SCENARIO_OBJECT,
         cleans = is_object && destructor && destructor->body;
    opened.is_whole_life = cleans && !subject->closers.count &&
                           cleans_up(inventor->ownership, destructor->body, &subject->holders);
    if (is_object)
        add_scenario(inventor, opened);
    const Function *last = opened.calls[opened.call_count - 1];
    if (!has_flag(last, IR_SYMBOL_CONSTRUCTOR) && reopens(inventor, last))
        add_scenario(inventor, followed_by(opened, last));
    for (size_t i = 0; i < subject->users.count && i < MAX_USERS; i++)
        add_scenario(inventor, followed_by(opened, subject->users.items[i]));
    if (cleans && special_member(subject->type, IR_MEMBER_MOVE_CONSTRUCTOR)) {
        Scenario moved = opened;
        moved.kind = SCENARIO_MOVE;
        add_scenario(inventor, moved);
    }
    opened.is_whole_life = subject->closers.count == 1 && subject->kind != SCENARIO_MODULE;
    for (size_t i = 0; i < subject->closers.count && i < MAX_CLOSERS; i++)
        add_scenario(inventor, followed_by(opened, subject->closers.items[i]));
}

// The constructor that makes most; of equals, the one that asks for least. Null if there is none.
static const Function *best_constructor(const Inventor *inventor, const Subject *subject)
{
    const Function *best = NULL;
    VEC_EACH(each, subject->constructors) {
        size_t own = count_filled(inventor, *each, subject),
               most = best ? count_filled(inventor, best, subject) : 0;
        if (!best || own > most ||
            (own == most && (*each)->ir->param_count < best->ir->param_count))
            best = *each;
    }
    return best;
}

static bool refills(const Inventor *inventor, const Subject *subject, const Function *first,
                    const Function *second)
{
    VEC_EACH(holder, subject->holders)
        if (leaves_filled(inventor->ownership, first, *holder) &&
            leaves_filled(inventor->ownership, second, *holder))
            return !reopens(inventor, second);
    return false;
}

static bool holds_several_kinds(const Inventor *inventor, const Subject *subject)
{
    VEC_EACH(holder, subject->holders) {
        const Holding *holding = &inventor->ownership->holdings[*holder];
        if (holding->given_others || holding->passed || (holding->kinds & (holding->kinds - 1)))
            return true;
    }
    return false;
}

static void add_subject(Inventor *inventor, const Subject *subject)
{
    Scenario blank = {subject->kind, subject->type,
                      .is_mixed = holds_several_kinds(inventor, subject)};
    const Function *constructor = best_constructor(inventor, subject);
    if (!constructor && subject->kind == SCENARIO_OBJECT &&
        special_member(subject->type, IR_MEMBER_CONSTRUCTOR))
        return;
    if (constructor)
        blank = followed_by(blank, constructor);
    if (constructor && count_filled(inventor, constructor, subject))
        add_lives(inventor, subject, blank);
    for (size_t i = 0; i < subject->openers.count && i < MAX_OPENERS; i++)
        if (!constructor || !refills(inventor, subject, constructor, subject->openers.items[i]))
            add_lives(inventor, subject, followed_by(blank, subject->openers.items[i]));
}

static const Subject *object_subject(Inventor *inventor, const Symbol *variable)
{
    const Type *type = symbol_type(variable);
    while (type_is(type, IR_TYPE_ARRAY))
        type = type->element;
    bool lasts = (variable->ir->flags & IR_SYMBOL_DEFINED) &&
                 !(variable->ir->flags & (IR_SYMBOL_FUNCTION | IR_SYMBOL_THREAD_LOCAL));
    const Symbol *destructor = lasts ? special_member(type, IR_MEMBER_DESTRUCTOR) : NULL;
    return destructor && destructor->body && destructor->body->reaches_cuda
               ? subject_named(inventor, NULL, SCENARIO_OBJECT, type->key, false)
               : NULL;
}

// An object with static storage that gets its resources after its construction outlives CUDA.
static void add_exit(Inventor *inventor, const Function *function, const IrInstr *naming)
{
    const Symbol *variable = function->unit->symbols[naming->number];
    const Subject *subject = object_subject(inventor, variable);
    bool is_local = variable->ir->flags & IR_SYMBOL_LOCAL_STATIC;
    if (!subject || is_local != (naming->op == IR_STATIC) || function->symbol == variable ||
        !count_filled(inventor, function, subject))
        return;
    VEC_EACH(known, inventor->scenarios)
        if (known->kind == SCENARIO_EXIT && !is_local && known->global == variable)
            return;
    add_scenario(inventor, (Scenario){SCENARIO_EXIT, .global = is_local ? NULL : variable,
                                      .calls = {function}, .call_count = 1});
}

static void add_exits(Inventor *inventor)
{
    const Program *program = inventor->beliefs->program;
    const bool *from_main = inventor->beliefs->from_main;
    VEC_EACH(symbol, program->symbols) {
        const Subject *subject = object_subject(inventor, *symbol);
        const Function *opener =
            subject && subject->openers.count ? subject->openers.items[0] : NULL;
        if (opener && !from_main[opener->index] && !((*symbol)->ir->flags & IR_SYMBOL_LOCAL_STATIC))
            add_scenario(
                inventor,
                (Scenario){SCENARIO_EXIT, subject->type, *symbol, {opener}, .call_count = 1});
    }
    VEC_EACH(function, program->functions) {
        bool is_candidate = (*function)->reaches_cuda && !from_main[(*function)->index];
        for (size_t i = 0; is_candidate && i < (*function)->ir->instrs.count; i++) {
            const IrInstr *instr = &(*function)->instrs[i];
            if (instr->op == IR_STATIC || instr->op == IR_SYMBOL)
                add_exit(inventor, *function, instr);
        }
    }
}

// It releases what it makes for its own use, and has several ways out.
static bool may_leak_on_failure(const Inventor *inventor, const Function *function)
{
    size_t exits = 0;
    uint32_t first = NEVER, last = 0;
    VEC_EACH(effect, summary_of(&inventor->beliefs->effects, function)->effects) {
        first = effect->kind == EFFECT_MAKE && effect->at < first ? effect->at : first;
        last = releases_resource(effect) && effect->value.fresh.maker ? effect->at : last;
    }
    for (uint32_t at = first; at < last; at++)
        exits += function->instrs[at].op == IR_RETURN;
    return exits > 0;
}

// The callers in sight may exit on a failure, or use up the steps. A function outside main's file
// has others too.
static void add_lone_calls(Inventor *inventor)
{
    VEC_EACH(function, inventor->beliefs->program->functions)
        if ((*function)->callers.count && !inventor->beliefs->beside_main[(*function)->index] &&
            may_leak_on_failure(inventor, *function))
            add_scenario(inventor,
                         (Scenario){SCENARIO_ALONE, .calls = {*function}, .call_count = 1});
}

Scenarios invent_callers(const Beliefs *beliefs, const bool *wanted)
{
    Inventor inventor = {beliefs, &beliefs->ownership, .wanted = wanted};
    for (HolderId holder = 1; holder < beliefs->effects.holders.count; holder++)
        VEC_EACH(making, beliefs->ownership.holdings[holder].makes)
            add_holder(&inventor, *making);
    for (size_t i = 0; inventor.subjects.count && i < beliefs->program->functions.count; i++)
        sort_function(&inventor, beliefs->program->functions.items[i]);
    VEC_EACH(subject, inventor.subjects)
        add_subject(&inventor, subject);
    add_exits(&inventor);
    add_lone_calls(&inventor);
    VEC_EACH(subject, inventor.subjects) {
        VEC_FREE(subject->holders);
        VEC_FREE(subject->constructors);
        VEC_FREE(subject->openers);
        VEC_FREE(subject->closers);
        VEC_FREE(subject->users);
    }
    VEC_FREE(inventor.subjects);
    map_free(&inventor.numbers);
    return inventor.scenarios;
}
