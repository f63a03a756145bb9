#include "engine/cuda/explain.h"

#include "engine/cuda/operands.h"
#include "engine/domain/erasure.h"
#include "engine/domain/objects.h"
#include "rules/knowledge.h"

#define REMARK(analysis, place, ...)                                                               \
    journal_remark(journal_of(analysis), (analysis)->entry->symbol->name, place, __VA_ARGS__)

static bool asks_here(const State *state)
{
    const Journal *journal = journal_of(state->analysis);
    return journal_has_question(journal) && journal_asks(journal, place_here(state));
}

void explain_arrival(const State *state, uint32_t count)
{
    const Journal *journal = journal_of(state->analysis);
    const Frame *frame = top(state);
    for (uint32_t i = 0; journal_has_question(journal) && i < count; i++)
        if (journal_asks(journal, instr_location(frame->context,
                                                 &frame->context->function->instrs[frame->pc + i])))
            REMARK(state->analysis, (Location){0}, "%s",
                   state->assumed.site ? "the line is reached after a call that is assumed to fail"
                                       : "the line is reached");
}

static void explain_erasure(const Analysis *analysis, const char *subject, const Erasure *erasure)
{
    REMARK(analysis, erasure->place, "%s is lost track of here%s%s%s: %s [%s]", subject,
           erasure->callee ? ", in '" : "", erasure->callee ? erasure->callee : "",
           erasure->callee ? "'" : "", silence_reason(erasure->silence),
           silence_id(erasure->silence));
}

static void explain_loaded(const Analysis *analysis, const char *name, const Unknown *unknown)
{
    const char *kind = unknown->name ? "the field " : "memory",
               *field = unknown->name ? unknown->name : "";
    REMARK(analysis, unknown->place, "%s is unknown: it is read from %s%.*s, which %s", name, kind,
           (int)strcspn(field, ">"), field,
           unknown->erasure ? "has been erased" : "this path has not set");
    if (unknown->doubt)
        REMARK(analysis, unknown->doubt->place, "%s has no kind by value flow: %s [%s]", name,
               silence_reason(unknown->doubt->silence), silence_id(unknown->doubt->silence));
    else if (unknown->name)
        REMARK(analysis, unknown->place, "no code in sight stores a CUDA resource in that field");
}

static void explain_unknown(const Analysis *analysis, Location place, const char *name, AtomId atom)
{
    const Unknown *unknown = unknown_of(analysis, atom);
    const Erasure *erasure = unknown ? unknown->erasure : erasure_of(analysis, atom);
    if (!unknown || unknown->kind == UNKNOWN_ERASED)
        REMARK(analysis, place, "%s is unknown", name);
    else if (unknown->kind == UNKNOWN_PARAMETER)
        REMARK(analysis, place, "%s is unknown: it comes from a caller that is not in sight", name);
    else if (unknown->kind == UNKNOWN_RESULT)
        REMARK(analysis, unknown->place,
               "%s is unknown: it is the result of %s, which is not followed", name,
               unknown->name ? unknown->name : "an indirect call");
    else
        explain_loaded(analysis, name, unknown);
    if (erasure)
        explain_erasure(analysis, name, erasure);
}

static void explain_operand(const State *state, Location place, const Operand *operand)
{
    Analysis *analysis = state->analysis;
    const char *name =
        operand->text ? arena_format(&analysis->arena, "'%s'", operand->text) : "an operand";
    char description[VIOLATION_TEXT];
    Site made = 0;
    if (operand->id &&
        model_describe(cuda_of(state), operand->id, description, sizeof description, &made)) {
        bool presumed = operand->kind == OPERAND_SYMBOLIC;
        REMARK(analysis, made ? site_location(analysis, made) : place, "%s is %s%s%s", name,
               presumed ? "taken to be " : "", description,
               !made      ? ""
               : presumed ? ", like what is made here; its state is unknown"
                          : ", made here");
    } else if (operand->kind == OPERAND_NUMBER || operand->kind == OPERAND_UNSET) {
        REMARK(analysis, place, "%s is %s", name,
               operand->kind == OPERAND_UNSET ? "never set"
               : operand->value               ? "a plain number"
                                              : "null");
    } else if (operand->storage != STORAGE_OTHER) {
        REMARK(analysis, place, "%s is %s", name,
               operand->storage <= STORAGE_VARIABLE ? "pageable host memory" : "a device variable");
    } else {
        explain_unknown(analysis, place, name, operand->id ? operand->id : ATOM_UNKNOWN);
    }
}

static void explain_context(const State *state, Location place, const Knowledge *knowledge)
{
    const Analysis *analysis = state->analysis;
    const Erasure *erasure = erasure_of(analysis, ATOM_NONE);
    REMARK(analysis, place, "the current context is %s", knowledge->context);
    if (knowledge->context_lost && erasure)
        explain_erasure(analysis, "the current context", erasure);
}

static void explain_callers(const Analysis *analysis, const CallContext *context)
{
    for (const CallContext *caller; context && (caller = caller_of(context)); context = caller)
        REMARK(analysis, instr_location(caller, context->call), "in '%s', called here",
               context->function->symbol->name);
}

void explain_call(State *state, const Call *call)
{
    Analysis *analysis = state->analysis;
    if (!journal_of(analysis) || api_library(call->function) == LIBRARY_HOST)
        return;
    Knowledge knowledge = model_knowledge(cuda_of(state), call);
    Location place = site_location(analysis, call->site);
    journal_call(journal_of(analysis), place,
                 CALL_REACHED | (knowledge.operands_known ? CALL_KNOWS_OPERANDS : 0) |
                     (knowledge.context_known ? CALL_KNOWS_CONTEXT : 0));
    if (state->assumed.site || !site_is_asked(analysis, call->site) ||
        api_has(call->function, API_NAMES_STATUS))
        return;
    REMARK(analysis, place, "%s is reached%s", call->name,
           knowledge.described
               ? ""
               : "; cudavet has no description of it, so it is taken to make and release nothing");
    if (asks_here(state))
        explain_callers(analysis, site_record(analysis, call->site)->context);
    for (size_t i = 0; i < knowledge.operand_count; i++)
        explain_operand(state, place, &knowledge.operands[i]);
    explain_context(state, place, &knowledge);
}

void explain_callee(const State *state, const Invocation *call)
{
    const Symbol *callee = call->callee;
    if (!asks_here(state) || program_call_api(top(state)->context->function->unit, call->instr))
        return;
    if (!callee)
        REMARK(state->analysis, place_here(state),
               "the target of this %s call is not known, so it counts as unseen code",
               call->instr->number ? "virtual" : "indirect");
    else if (!callee->body && !callee->api && !symbol_is_harmless(callee))
        REMARK(state->analysis, place_here(state),
               "'%s' has no body in the files that were checked", callee->name);
}

void explain_access(State *state, Value pointer, const char *text)
{
    if (!asks_here(state) || state->assumed.site)
        return;
    Operand operand = operand_of(state, pointer, text);
    explain_operand(state, place_here(state), &operand);
}

static bool asks_about_making(const State *state, AtomId resource)
{
    const Atom *atom = atom_of(state->analysis, resource);
    return atom->kind == ATOM_RESOURCE && site_is_asked(state->analysis, atom->made);
}

void explain_escape(const State *state, AtomId resource)
{
    const Erasure *erasure = erasure_of(state->analysis, resource);
    if (erasure && asks_about_making(state, resource))
        explain_erasure(state->analysis, "what is made on this line", erasure);
}

void note_leaks_at_exit(const State *state)
{
    const Analysis *analysis = state->analysis;
    for (size_t i = 0; journal_of(analysis) && i < state->memory.count; i++) {
        AtomId id = state->memory.items[i].atom;
        const Atom *atom = atom_of(analysis, id);
        if (atom->kind != ATOM_RESOURCE || !model_is_owned(cuda_of(state), atom->model_id))
            continue;
        Location made = site_location(analysis, atom->made);
        journal_silence(journal_of(analysis), SILENCE_LEAK_AT_EXIT, made);
        if (asks_about_making(state, id))
            REMARK(analysis, made, "leak (this is still live at exit) is held back: %s [%s]",
                   silence_reason(SILENCE_LEAK_AT_EXIT), silence_id(SILENCE_LEAK_AT_EXIT));
    }
}

void explain_survivors(const State *state)
{
    const Analysis *analysis = state->analysis;
    for (size_t i = 0; journal_has_question(journal_of(analysis)) && i < state->memory.count; i++) {
        AtomId id = state->memory.items[i].atom;
        if (!asks_about_making(state, id))
            continue;
        if (model_is_owned(cuda_of(state), atom_of(analysis, id)->model_id))
            REMARK(analysis, site_location(analysis, atom_of(analysis, id)->made),
                   "what is made here outlives the entry point, and no caller in sight shows what "
                   "becomes of it");
        else
            explain_escape(state, id);
    }
}
