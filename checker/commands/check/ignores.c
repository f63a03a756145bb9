#include "commands/check/ignores.h"

#include "config/patterns.h"
#include "support/lexer.h"
#include "support/strings.h"

#include <ctype.h>
#include <string.h>

static const char MARKER[] = "cudavet:";

typedef struct Ignore {
    Span comment;
    uint32_t line; // the one it covers
    Strings patterns;
    bool alone;       // no code comes before it on its line
    bool conditional; // within an #if
    bool used;
} Ignore;

typedef struct FileIgnores {
    VEC(Ignore) list;
} FileIgnores;

static const char *skip_spaces(const char *text)
{
    return text + strspn(text, " \t");
}

// False if the comment is not addressed to us. One with no list of rules gets no patterns.
static bool parse_comment(const char *comment, Strings *patterns)
{
    const char *marker = strstr(comment, MARKER);
    if (!marker || (marker[-1] == '`' || marker[-1] == '"'))
        return false;
    const char *list = string_after(skip_spaces(marker + strlen(MARKER)), "ignore");
    if (!list)
        return false;
    list = string_after(skip_spaces(list), "[");
    const char *end = list ? strchr(list, ']') : NULL;
    while (end && (list += strspn(list, ", \t")) < end) {
        size_t length = strcspn(list, ", \t]");
        VEC_PUSH(*patterns, xstrndup(list, length));
        list += length;
    }
    return true;
}

typedef struct Scan {
    const Source *source;
    FileIgnores *file;
    Lexeme previous_code;
    int open_conditions;
} Scan;

static uint32_t last_line(const Source *source, Span span)
{
    return source_line_at(source, span.end - 1);
}

// A comment that stands alone covers the code after it, past any further lines of comments.
static void pass_on(Scan *scan, Lexeme next)
{
    uint32_t line = source_line_at(scan->source, next.span.begin);
    for (size_t i = scan->file->list.count; i-- > 0;) {
        Ignore *ignore = &scan->file->list.items[i];
        if (!ignore->alone || ignore->comment.begin < scan->previous_code.span.end ||
            line > ignore->line + 1)
            return;
        ignore->line = next.kind == LEXEME_COMMENT ? last_line(scan->source, next.span) : line;
    }
}

static void scan_comment(Scan *scan, Lexeme comment)
{
    const Source *source = scan->source;
    Ignore ignore = {.comment = comment.span, .conditional = scan->open_conditions > 0};
    char *text = xstrndup(source->text + comment.span.begin, comment.span.end - comment.span.begin);
    if (parse_comment(text, &ignore.patterns)) {
        uint32_t first = source_line_at(source, comment.span.begin);
        ignore.alone =
            !scan->previous_code.kind || last_line(source, scan->previous_code.span) < first;
        ignore.line = ignore.alone ? last_line(source, comment.span) : first;
        VEC_PUSH(scan->file->list, ignore);
    }
    free(text);
}

static void scan_code(Scan *scan, Lexeme token)
{
    const char *text = scan->source->text;
    if (token.in_directive && lexeme_is(text, scan->previous_code, "#")) {
        scan->open_conditions += string_after(text + token.span.begin, "if") != NULL;
        scan->open_conditions -= lexeme_is(text, token, "endif");
    }
    scan->previous_code = token;
}

static FileIgnores *scan_file(const Source *source)
{
    Scan scan = {.source = source, .file = xcalloc(1, sizeof(FileIgnores))};
    if (!memmem(source->text, source->size, MARKER, strlen(MARKER)))
        return scan.file;
    Lexer lexer = {.text = source->text, .rest = {0, source->size}};
    for (Lexeme token = lexer_next(&lexer); token.kind; token = lexer_next(&lexer)) {
        pass_on(&scan, token);
        if (token.kind == LEXEME_COMMENT)
            scan_comment(&scan, token);
        else
            scan_code(&scan, token);
    }
    return scan.file;
}

static FileIgnores *ignores_in(Ignores *ignores, const Source *source)
{
    uint64_t *number = map_slot_string(&ignores->numbers, source->shown);
    if (!*number) {
        VEC_PUSH(ignores->files, scan_file(source));
        *number = ignores->files.count;
    }
    return ignores->files.items[*number - 1];
}

static bool names_rule(const Ignore *ignore, RuleId rule)
{
    VEC_EACH(pattern, ignore->patterns)
        if (rule_match(*pattern, rule))
            return true;
    return false;
}

// A call that a formatter has moved below its check macro's name begins, for its reader, there.
static uint32_t first_line(const Source *source, Location at)
{
    size_t offset = source_span(source, at).begin;
    while (offset && isspace((unsigned char)source->text[offset - 1]))
        offset--;
    return offset && source->text[offset - 1] == '(' ? source_line_at(source, offset - 1) : at.line;
}

static bool covers_place(Ignores *ignores, Sources *sources, const Finding *finding, Location at)
{
    if (!at.file)
        return false;
    bool covered = false;
    uint32_t last = at.end_line > at.line ? at.end_line : at.line;
    const Source *source = sources_get(sources, at.file);
    uint32_t first = first_line(source, at);
    FileIgnores *file = ignores_in(ignores, source);
    VEC_EACH(ignore, file->list)
        if (ignore->line >= first && ignore->line <= last && names_rule(ignore, finding->rule))
            covered = ignore->used = true;
    return covered;
}

// A comment inside a wrapper speaks for all its callers.
bool ignores_cover(Ignores *ignores, Sources *sources, const Finding *finding)
{
    bool in_wrapper = covers_place(ignores, sources, finding, finding->wrapped.location);
    return covers_place(ignores, sources, finding, finding->location) || in_wrapper;
}

static bool line_was_compiled(const Program *program, const char *file, uint32_t line)
{
    for (size_t i = 0; program && i < program->unit_count; i++) {
        const IrUnit *unit = program->units[i].ir;
        VEC_EACH(instr, unit->instrs) {
            const IrPlace *place = &unit->places.items[instr->place];
            if (place->line == line && strcmp(ir_string(unit, place->file), file) == 0)
                return true;
        }
    }
    return false;
}

// A check cannot judge a comment for a run's rule, nor one in code that the preprocessor skipped.
static bool can_judge(const Ignore *ignore, const Program *program, const char *file)
{
    VEC_EACH(pattern, ignore->patterns) {
        RuleId rule;
        if (rule_named(*pattern, &rule) && (rule_info(rule)->traits & RULE_RUN_ONLY))
            return false;
    }
    return !ignore->conditional || line_was_compiled(program, file, ignore->line);
}

// What is wrong with a comment, to be freed; or null.
static char *complaint(const Ignore *ignore, const Program *program, const char *file)
{
    if (ignore->patterns.count == 0)
        return xstrdup("this comment names no rule: write 'cudavet: ignore[RULE] reason'");
    VEC_EACH(pattern, ignore->patterns) {
        char *error = rule_pattern_error(*pattern);
        if (error)
            return error;
    }
    if (ignore->used || !can_judge(ignore, program, file))
        return NULL;
    return xformat("this comment silences nothing: no such finding is on %s",
                   ignore->alone ? "the next line" : "its line");
}

void ignores_report_unused(Ignores *ignores, Report *report, const char *file,
                           const Program *program)
{
    const Source *source = sources_get(&report->sources, file);
    FileIgnores *comments = ignores_in(ignores, source);
    VEC_EACH(ignore, comments->list) {
        char *message = complaint(ignore, program, file);
        if (message)
            findings_add(&report->findings,
                         &(Finding){.rule = RULE_UNUSED_IGNORE,
                                    .level = LEVEL_NOTE,
                                    .location = source_location(source, ignore->comment),
                                    .message = message,
                                    .static_only = true});
        free(message);
    }
}

void ignores_free(Ignores *ignores)
{
    VEC_EACH(file, ignores->files) {
        VEC_EACH(ignore, (*file)->list)
            strings_free(&ignore->patterns);
        VEC_FREE((*file)->list);
        free(*file);
    }
    VEC_FREE(ignores->files);
    map_free(&ignores->numbers);
}
