// libclang's diagnostics, as far as they bear on what was lowered.
#include "frontend/lower/problems.h"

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

static void note_error(Lowering *l, CXDiagnostic diagnostic)
{
    const char *message = keep_clang(l, clang_getDiagnosticSpelling(diagnostic));
    CXSourceLocation location = clang_getDiagnosticLocation(diagnostic);
    Spot spot = written_at(l, location);
    note_missing_header(l, message, location);
    l->has_errors = true;
    if (spot.file && !spot.file->origin)
        VEC_PUSH(l->errors,
                 (ParseError){spot.file->path, intern(l, message), spot.offset, location});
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
        if (known->place == place && known->function == function)
            return;
    VEC_PUSH(l->unit->problems, (IrProblem){IR_PROBLEM_LOST_CODE, place, function, reason});
}
