// libclang's diagnostics, as far as they bear on what was lowered.
#include "frontend/lower/problems.h"

#include "support/scan.h"
#include "support/strings.h"

#include <string.h>

static void note_missing_header(Lowering *l, const char *message, CXSourceLocation location)
{
    const char *end = strstr(message, "' file not found");
    // With a suggestion after it, the header was found another way.
    if (*message != '\'' || !end || strchr(end, ';'))
        return;
    IrString name =
        intern(l, arena_format(&l->nodes, "%.*s", (int)(end - message - 1), message + 1));
    IrPlaceId place = place_of_token(l, location);
    VEC_PUSH(l->unit->problems, (IrProblem){IR_PROBLEM_MISSING_HEADER, place, 0, name});
}

// The file was read otherwise than meant, or not to its end, or its author says that this is no
// way to compile it.
static bool hides_text(Lowering *l, CXDiagnostic diagnostic, const char *message)
{
    static const char *const OPENINGS[] = {"unterminated",
                                           "#include nested too deeply",
                                           "cannot open file",
                                           "error opening file",
                                           "UTF-16",
                                           "UTF-32",
                                           "#endif without",
                                           "#else without",
                                           "#else after",
                                           "expected \"FILENAME\"",
                                           "version control conflict",
                                           NULL};
    return string_starts_with_any(message, OPENINGS) ||
           strcmp(keep_clang(l, clang_getDiagnosticCategoryText(diagnostic)),
                  "User-Defined Issue") == 0;
}

// Such an error drops the whole body of that instantiation, and says nothing of the others.
static bool is_in_instantiation(Lowering *l, CXDiagnostic diagnostic)
{
    CXDiagnosticSet notes = clang_getChildDiagnostics(diagnostic);
    for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(notes); i++)
        if (string_after(
                keep_clang(l, clang_getDiagnosticSpelling(clang_getDiagnosticInSet(notes, i))),
                "in instantiation of"))
            return true;
    return false;
}

static void note_error(Lowering *l, CXDiagnostic diagnostic)
{
    const char *message = keep_clang(l, clang_getDiagnosticSpelling(diagnostic));
    CXSourceLocation location = clang_getDiagnosticLocation(diagnostic);
    Spot spot = written_at(l, location);
    note_missing_header(l, message, location);
    l->has_errors = true;
    if (!spot.file || spot.file->origin || (l->job->epilogue && is_in_instantiation(l, diagnostic)))
        return;
    IrString text = intern(l, message);
    VEC_PUSH(l->errors, (ParseError){spot.file->path, text, spot.offset, location});
    if (hides_text(l, diagnostic, message))
        add_lost_code(l, place_of_token(l, location), 0, text);
}

void collect_errors(Lowering *l)
{
    for (unsigned i = 0, count = clang_getNumDiagnostics(l->tu); i < count; i++) {
        CXDiagnostic diagnostic = clang_getDiagnostic(l->tu, i);
        if (clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error)
            note_error(l, diagnostic);
        clang_disposeDiagnostic(diagnostic);
    }
}

const ParseError *first_error_between(const Lowering *l, Spot from, Spot to)
{
    if (from.file && from.file == to.file)
        VEC_EACH(error, l->errors)
            if (error->file == from.file->path && error->offset >= from.offset &&
                error->offset < to.offset)
                return error;
    return NULL;
}

const ParseError *first_error_in(Lowering *l, CXCursor cursor)
{
    if (!l->errors.count)
        return NULL;
    return first_error_between(l, written_at(l, start_of(cursor)), written_at(l, end_of(cursor)));
}

void add_lost_code(Lowering *l, IrPlaceId place, IrString function, IrString reason)
{
    VEC_EACH(known, l->unit->problems) // a template's instantiations fail alike
        if (known->kind == IR_PROBLEM_LOST_CODE && known->place == place &&
            known->function == function)
            return;
    VEC_PUSH(l->unit->problems, (IrProblem){IR_PROBLEM_LOST_CODE, place, function, reason});
}

// If a function's heading goes on at `text`, gives its name and body.
static const char *find_body(const char *text, const char **name)
{
    for (const char *word = NULL; *text && !strchr(";={}#)", *text); text = next_item(text)) {
        if (*text == '(' && !*name)
            *name = word;
        word = word_length(text) ? text : NULL;
        if (after_word(text, "__device__") || after_word(text, "__global__"))
            return NULL;
    }
    return *text == '{' && *name ? text : NULL;
}

static bool is_covered(Lowering *l, const Cursors *definitions, Spot spot)
{
    VEC_EACH(definition, *definitions) {
        Spot start = written_at(l, start_of(*definition));
        if (start.file == spot.file && start.offset <= spot.offset &&
            spot.offset < written_at(l, end_of(*definition)).offset)
            return true;
    }
    return false;
}

static void note_lost_definition(Lowering *l, const Cursors *definitions, const ParseError *error)
{
    Spot spot = written_at(l, error->location);
    if (!*text_at(l, spot))
        return;
    const char *line = skip_blanks(start_of_line(spot.file->text, text_at(l, spot)));
    const char *name = NULL;
    const char *body = find_body(line, &name);
    if (!body || is_covered(l, definitions, (Spot){spot.file, (unsigned)(body - spot.file->text)}))
        return;
    IrString function = intern(l, arena_format(&l->nodes, "%.*s", (int)word_length(name), name));
    add_lost_code(l, place_of_token(l, error->location), function, error->message);
}

void note_lost_definitions(Lowering *l, const Cursors *definitions)
{
    VEC_EACH(error, l->errors)
        note_lost_definition(l, definitions, error);
}
