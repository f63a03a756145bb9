#include "commands/lsp/hover.h"

#include "report/unicode.h"

#include <ctype.h>
#include <string.h>

typedef struct Lines {
    uint32_t first, last;
} Lines;

typedef VEC(Lines) Extents;

static Extents function_extents(const Program *program, const char *file)
{
    Extents extents = {0};
    VEC_EACH(each, program->functions) {
        const Function *function = *each;
        const IrUnit *unit = function->unit->ir;
        const IrPlace *name = &unit->places.items[unit->symbols.items[function->ir->symbol].place];
        if (strcmp(ir_string(unit, name->file), file) != 0)
            continue;
        Lines lines = {name->line, name->line};
        for (uint32_t i = 0; i < function->ir->instrs.count; i++) {
            const IrPlace *place = &unit->places.items[function->instrs[i].place];
            if (place->file == name->file && place->line > lines.last)
                lines.last = place->line;
        }
        VEC_PUSH(extents, lines);
    }
    return extents;
}

// The outermost function around a line, since a lambda shares its names.
static Lines scope_of(const Extents *extents, uint32_t line)
{
    Lines scope = {line, line};
    VEC_EACH(lines, *extents)
        if (lines->first <= scope.first && scope.last <= lines->last)
            scope = *lines;
    return scope;
}

static json_t *describe(Sources *sources, const PointerFact *fact)
{
    char *text = fact->made.file ? xformat("%s; made at %s:%u", fact->description,
                                           sources_name(sources, fact->made.file), fact->made.line)
                                 : xstrdup(fact->description);
    json_t *string = unicode_json(text);
    free(text);
    return string;
}

json_t *hover_facts(const Source *source, Sources *sources, const Analysis *analysis)
{
    json_t *facts = json_array();
    if (!analysis->program)
        return facts;
    Extents extents = function_extents(analysis->program, source->path);
    VEC_EACH(fact, analysis->engine.facts) {
        const char *name = fact->text ? fact->text + strspn(fact->text, "&") : "";
        if (!*name || !fact->call.file || strcmp(fact->call.file, source->path) != 0)
            continue;
        Location call = fact->call;
        Lines scope = scope_of(&extents, call.line);
        json_array_append_new(facts,
                              json_pack("{so so s[ii] s[ii]}", "name", unicode_json(name), "says",
                                        describe(sources, fact), "call", (int)call.line,
                                        (int)(call.end_line ? call.end_line : call.line), "scope",
                                        (int)scope.first, (int)scope.last));
    }
    VEC_FREE(extents);
    return facts;
}

typedef struct Fact {
    const char *name, *says;
    int call_first, call_last, scope_first, scope_last;
} Fact;

static bool is_name_byte(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_';
}

// Where the whole of `name`, and not some other object's member, stands around an offset.
static Span name_around(const Source *source, size_t offset, const char *name)
{
    size_t length = strlen(name);
    const char *text = source->text;
    for (size_t begin = offset >= length ? offset - length + 1 : 0; begin <= offset; begin++) {
        if (strncmp(text + begin, name, length) != 0 || is_name_byte(text[begin + length]))
            continue;
        bool member =
            begin >= 2 && (text[begin - 1] == '.' || strncmp(text + begin - 2, "->", 2) == 0);
        if (begin == 0 || (!is_name_byte(text[begin - 1]) && !member))
            return (Span){begin, begin + length};
    }
    return (Span){0};
}

// In lines. A tie goes to the earlier call.
static int distance(const Fact *fact, int line)
{
    return line < fact->call_first  ? 2 * (fact->call_first - line) + 1
           : line > fact->call_last ? 2 * (line - fact->call_last)
                                    : 0;
}

static bool unpack(const json_t *facts, size_t index, Fact *fact)
{
    return json_unpack(json_array_get(facts, index), "{ss ss s[ii] s[ii]}", "name", &fact->name,
                       "says", &fact->says, "call", &fact->call_first, &fact->call_last, "scope",
                       &fact->scope_first, &fact->scope_last) == 0;
}

// Different paths may have reached the call with different things.
static json_t *contents_for(const json_t *facts, const Fact *chosen)
{
    char *text = xformat("%s, at line %d:", chosen->name, chosen->call_first);
    Fact fact;
    for (size_t i = 0; unpack(facts, i, &fact); i++) {
        if (fact.call_first != chosen->call_first || strcmp(fact.name, chosen->name) != 0 ||
            strstr(text, fact.says))
            continue;
        char *longer = xformat("%s\n%s", text, fact.says);
        free(text);
        text = longer;
    }
    json_t *contents = json_pack("{ss ss}", "kind", "plaintext", "value", text);
    free(text);
    return contents;
}

json_t *hover_answer(const Document *document, const json_t *params)
{
    const Source *source = document->source;
    const json_t *facts = json_object_get(document->result, "facts");
    size_t offset = position_to_offset(source, json_object_get(params, "position"));
    int line = (int)source_line_at(source, offset);
    Fact best = {0}, fact;
    for (size_t i = 0; unpack(facts, i, &fact); i++)
        if (fact.scope_first <= line && line <= fact.scope_last &&
            name_around(source, offset, fact.name).end &&
            (!best.name || distance(&fact, line) < distance(&best, line)))
            best = fact;
    if (!best.name)
        return NULL;
    return json_pack("{so so}", "contents", contents_for(facts, &best), "range",
                     span_to_range(source, name_around(source, offset, best.name)));
}
