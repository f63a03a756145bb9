// What only the text tells: where a macro's body holds a call, and which macro checks a status.
#include "lint/review.h"

#include "support/lexer.h"
#include "support/strings.h"

#include <ctype.h>
#include <string.h>

static const Source *source_at(Review *review, Location location, size_t *offset)
{
    const Source *source = sources_get(review->sources, location.file);
    *offset = source_offset(source, location.line, location.column);
    return source;
}

static size_t back_over_space(const char *text, size_t offset)
{
    while (offset && (isspace((unsigned char)text[offset - 1]) || text[offset - 1] == '\\'))
        offset--;
    return offset;
}

static size_t back_over_word(const char *text, size_t offset)
{
    while (offset && (isalnum((unsigned char)text[offset - 1]) || text[offset - 1] == '_'))
        offset--;
    return offset;
}

static char mark_before(const char *text, size_t offset)
{
    offset = back_over_space(text, offset);
    return (char)(offset ? text[offset - 1] : ';');
}

// Whether a statement ends after this place and before the definition does.
static bool semicolon_follows(const Source *source, size_t offset)
{
    Lexer lexer = {source->text, {offset, source->size}, .mid_line = true, .in_directive = true};
    for (Lexeme token = lexer_next_code(&lexer);
         token.kind && token.in_directive && !lexeme_is(source->text, token, "define");
         token = lexer_next_code(&lexer))
        if (lexeme_is(source->text, token, ";"))
            return true;
    return false;
}

bool macro_holds_call(Review *review, const Unit *unit, const IrInstr *call)
{
    Location body = program_location(unit, unit->ir->places.items[call->place].macro);
    if (!body.file)
        return false;
    size_t offset = 0;
    const Source *source = source_at(review, body, &offset);
    return strchr("{;=", mark_before(source->text, offset)) || semicolon_follows(source, offset);
}

bool macro_marks_unused(Review *review, const Unit *unit, const IrInstr *call)
{
    Location location = program_location(unit, call->place);
    if (!location.file)
        return false;
    size_t offset = 0;
    const Source *source = source_at(review, location, &offset);
    size_t begin = source_line(source, location.line).begin;
    char *before = xstrndup(source->text + begin, offset - begin);
    bool marked = strcasestr(before, "unused");
    free(before);
    return marked;
}

// The NAME of a statement `NAME(call);`, or an empty span.
static Span wrapper_around(const Source *source, Span call)
{
    static const char *const NOT_CHECKS[] = {"if", "while", "switch", "return", "assert", NULL};
    const char *text = source->text, *after = text + call.end;
    after += strspn(after, " \t\r\n");
    if (mark_before(text, call.begin) != '(' || *after != ')' ||
        after[1 + strspn(after + 1, " \t")] != ';')
        return (Span){0};
    size_t end = back_over_space(text, back_over_space(text, call.begin) - 1);
    Span name = {back_over_word(text, end), end};
    bool starts_line = back_over_space(text, name.begin) <=
                       source_line(source, source_line_at(source, name.begin)).begin;
    char before = mark_before(text, name.begin);
    char *word = xstrndup(text + name.begin, name.end - name.begin);
    bool checks = !string_among(word, NOT_CHECKS) && !api_find(word) &&
                  (strchr("{};)", before) || (starts_line && !strchr("=(,<&|?", before)));
    free(word);
    return checks ? name : (Span){0};
}

static bool is_of_macro(const Function *function, IrPlaceId place)
{
    return function->unit->ir->places.items[place].macro;
}

// A macro that returns, jumps to a label or sets the function's own variable fits only there.
static bool needs_its_function(const Function *function, int32_t call)
{
    const IrPlace *places = function->unit->ir->places.items;
    uint32_t last_line = places[function->instrs[call].place].end_line;
    int32_t end = call;
    while (end < flow_length(function) && places[function->instrs[end].place].line <= last_line)
        end++;
    for (int32_t at = call; at < end; at++) {
        const IrInstr *instr = &function->instrs[at];
        int32_t slot = instr->op == IR_STORE ? flow_slot(function, at) : NO_SLOT;
        if ((instr->op == IR_RETURN && !(instr->flags & IR_IMPLICIT)) ||
            (instr->op == IR_JUMP && instr->number > end && is_of_macro(function, instr->place)) ||
            (slot != NO_SLOT &&
             !is_of_macro(function, function_slot(function, (size_t)slot)->place)))
            return true;
        const Symbol *callee = direct_callee(function->unit, instr);
        if (at > call && callee && (callee->ir->flags & IR_SYMBOL_METHOD) &&
            !is_of_macro(function, instr->place))
            return true;
    }
    return false;
}

typedef struct Tally {
    const Source *source;
    Library library;
    Map uses; // by name
    uint64_t most;
    Span best;
    CallSite example; // of its use
} Tally;

static void tally_function(Tally *tally, const Function *function)
{
    for (int32_t at = 0; at < flow_length(function); at++) {
        const IrInstr *call = &function->instrs[at];
        if (!cuda_row(function->unit, call) ||
            status_library(function->unit, call->type) != tally->library)
            continue;
        Location location = program_location(function->unit, call->place);
        if (!location.file || strcmp(location.file, tally->source->path) != 0)
            continue;
        Span name = wrapper_around(tally->source, source_span(tally->source, location));
        if (name.begin == name.end || !flow_result_is_read(function, at) ||
            needs_its_function(function, at))
            continue;
        uint64_t uses =
            ++*map_slot(&tally->uses, tally->source->text + name.begin, name.end - name.begin);
        if (uses > tally->most) {
            tally->most = uses;
            tally->best = name;
            tally->example = (CallSite){function, at};
        }
    }
}

// A unit's functions are neighbours in the program.
static CheckMacro most_used(Review *review, const Function *function, const Source *source,
                            Library library)
{
    Function *const *all = review->program->functions.items;
    size_t at = function->index;
    while (at && all[at - 1]->unit == function->unit)
        at--;
    Tally tally = {.source = source, .library = library};
    for (; at < review->program->functions.count && all[at]->unit == function->unit; at++)
        tally_function(&tally, all[at]);
    map_free(&tally.uses);
    return (CheckMacro){arena_format(&review->arena, "%.*s",
                                     (int)(tally.best.end - tally.best.begin),
                                     source->text + tally.best.begin),
                        tally.most && check_may_throw(review, tally.example)};
}

// It is visible if the file has named it by then, or gets it from a header.
static bool is_visible(const Source *source, const char *name, size_t offset)
{
    const char *first = strstr(source->text, name);
    size_t at = (size_t)(first - source->text);
    return at < offset || (strchr("{};)", mark_before(source->text, at)) &&
                           !strstr(source->text + offset, "#include"));
}

const char *macro_for_checking(Review *review, const Function *function, Location place,
                               Library library)
{
    if (!place.file)
        return NULL;
    size_t offset = 0;
    const Source *source = source_at(review, place, &offset);
    char *key = xformat("%d %s", library, place.file);
    uint64_t *known = map_slot_string(&review->check_macros, key);
    free(key);
    if (!*known) {
        VEC_PUSH(review->macro_names, most_used(review, function, source, library));
        *known = review->macro_names.count;
    }
    CheckMacro macro = review->macro_names.items[*known - 1];
    if (macro.may_throw && throw_would_terminate(review, function))
        return NULL;
    const char *name = macro.name;
    bool own_body = strstr(function->symbol->name, name);
    return *name && !own_body && is_visible(source, name, offset) ? name : NULL;
}
