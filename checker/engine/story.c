#include "engine/story.h"

#include "engine/types.h"

enum { MAX_CALLERS = 8, MAX_NOTE_CALLERS = 2 };

typedef struct Story {
    const Analysis *analysis;
    const Context *context; // of the finding
    VEC(Step) steps;
    Arena text;
} Story;

static Location place_in(const Context *context, const IrInstr *instr)
{
    return context && instr ? program_location(context->function->unit, instr->place)
                            : (Location){0};
}

Location site_location(const Analysis *analysis, Site site)
{
    const SiteRecord *record = site_record(analysis, site);
    return place_in(record->context, record->instr);
}

static const Context *caller_of(const Context *context)
{
    do
        context = context->parent;
    while (context && !context->function);
    return context;
}

static bool is_ancestor(const Context *ancestor, const Context *context)
{
    while (context && context != ancestor)
        context = context->parent;
    return context != NULL;
}

static void add_step(Story *story, Location location, const char *message)
{
    if (location.file)
        VEC_PUSH(story->steps, (Step){location, message});
}

static const char *describe_call(Story *story, const Context *callee, const Context *caller)
{
    const Symbol *symbol = callee->function->symbol;
    const char *how = callee->call->op == IR_CALL ? "called here" : "run from here";
    return arena_format(&story->text, "in '%s', %s", symbol->name,
                        callee->parent == caller ? how : "on the thread started here");
}

// Stops at the calls that the finding's own trace shows, unless it is that trace.
static void add_callers(Story *story, const Context *context, bool own, int limit)
{
    for (; context && limit > 0 && (own || !is_ancestor(context, story->context)); limit--) {
        const Context *caller = caller_of(context);
        if (caller && context->call)
            add_step(story, place_in(caller, context->call), describe_call(story, context, caller));
        context = caller;
    }
}

static void add_event(Story *story, Site site, const char *message)
{
    add_step(story, site_location(story->analysis, site), message);
    add_callers(story, site_record(story->analysis, site)->context, false, MAX_NOTE_CALLERS);
}

static void add_assumptions(Story *story, const Candidate *candidate)
{
    const Witness *witness = &candidate->witness;
    bool told = candidate->violation.rule == RULE_STALE_LAST_ERROR;
    if (witness->assumed.site && !told)
        add_event(story, witness->assumed.site,
                  arena_format(&story->text, "when %s fails here", witness->assumed.function));
}

static void add_macro(Story *story, const SiteRecord *site)
{
    if (!site->instr)
        return;
    const Unit *unit = site->context->function->unit;
    IrPlaceId definition = unit->ir->places.items[site->instr->place].macro;
    Location location = program_location(unit, definition);
    // A macro that only renames the function, as the toolkit's do, tells nothing.
    const Symbol *callee = unit->symbols[site->instr->op == IR_CALL ? site->instr->number : 0];
    const char *header = program_location(callee->unit, callee->ir->place).file;
    if (location.file && (!callee->api || !header || strcmp(header, location.file) != 0))
        add_step(story, location, "written in this macro");
}

static Conditions conditions_of(const Analysis *analysis, const Candidate *candidate)
{
    const Witness *witness = &candidate->witness;
    int devices = witness->device_count.min > 1 ? (int)witness->device_count.min : 0;
    if (witness->device_count.max == 1)
        devices = 1;
    return (Conditions){
        .failing_call = site_location(analysis, witness->assumed.site),
        .failing_function = witness->assumed.function,
        .failing_status = witness->assumed.failure.status,
        .device_count = candidate->violation.device_count > devices
                            ? candidate->violation.device_count
                            : devices,
        .guessed = witness->guessed || witness->argument_count.min > 1 || !analysis->is_process,
    };
}

static Site origin_of(const Analysis *analysis, ResourceId subject)
{
    if (subject < FIRST_ATOM || subject >= analysis->atoms.count)
        return 0;
    const Atom *atom = atom_of(analysis, subject);
    return atom->kind == ATOM_RESOURCE || atom->kind == ATOM_HEAP ? atom->made : 0;
}

static Finding finding_of(const Analysis *analysis, const Candidate *candidate, const Story *story)
{
    const Violation *violation = &candidate->violation;
    const SiteRecord *site = site_record(analysis, candidate->site);
    const Function *function = site->instr ? site->context->function : NULL;
    Finding finding = {
        .rule = violation->rule,
        .level = violation->level,
        .also_on = violation->also_on,
        .location = site_location(analysis, candidate->site),
        .origin = site_location(analysis, origin_of(analysis, violation->subject)),
        .function = function ? function->symbol->name : "",
        .code = function ? ir_string(function->unit->ir, site->instr->text) : "",
        .message = violation->message,
        .help = *violation->help ? violation->help : NULL,
        .trace = story->steps.items,
        .trace_count = story->steps.count,
        .conditions = conditions_of(analysis, candidate),
        .static_only =
            violation->static_only || (rule_info(violation->rule)->traits & RULE_STATIC_ONLY),
    };
    if (violation->fix_to)
        finding.fix = (Fix){FIX_RENAME, violation->fix_from, violation->fix_to};
    // A global's library destructor runs at no line of the program.
    if (!finding.location.file && finding.trace_count)
        finding.location = finding.trace[0].location;
    return finding;
}

// What makes two violations one fault: their cause, a leak's allocation, or else their place.
static uint64_t *fault_slot(Analysis *analysis, const Candidate *candidate)
{
    const Violation *violation = &candidate->violation;
    Site site =
        violation->rule == RULE_LEAK ? origin_of(analysis, violation->subject) : violation->cause;
    const SiteRecord *record = site_record(analysis, site ? site : candidate->site);
    const uintptr_t key[] = {violation->rule, violation->level, (uintptr_t)record->instr,
                             site && record->context ? (uintptr_t)record->context->call : 0};
    return map_slot(&analysis->reported, key, sizeof key);
}

static int assumption_count(const Conditions *conditions)
{
    return 2 * (conditions->failing_call.file != NULL) + conditions->guessed;
}

void tell_story(Analysis *analysis, const Candidate *candidate)
{
    Findings *findings = &analysis->findings;
    uint64_t *told = fault_slot(analysis, candidate);
    Conditions conditions = conditions_of(analysis, candidate);
    if (*told && assumption_count(&findings->list.items[*told - 1].conditions) <=
                     assumption_count(&conditions))
        return;

    const SiteRecord *site = site_record(analysis, candidate->site);
    Story story = {.analysis = analysis, .context = site->context};
    for (size_t i = 0; i < candidate->violation.note_count; i++)
        add_event(&story, candidate->violation.notes[i].site, candidate->violation.notes[i].text);
    add_assumptions(&story, candidate);
    add_macro(&story, site);
    add_callers(&story, site->context, true, MAX_CALLERS);
    Finding finding = finding_of(analysis, candidate, &story);
    if (finding.location.file) {
        findings_add(findings, &finding);
        if (*told)
            findings->list.items[*told - 1] = findings->list.items[--findings->list.count];
        else
            *told = findings->list.count;
    }
    VEC_FREE(story.steps);
    arena_free(&story.text);
}
