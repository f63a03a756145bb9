#include "report/fingerprint.h"

#include "support/lexer.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <xxhash.h>

static uint64_t mix_text(uint64_t hash, const char *text)
{
    return XXH3_64bits_withSeed(text ? text : "", text ? strlen(text) : 0, hash);
}

static uint64_t mix_tokens(uint64_t hash, const char *text, Span span)
{
    Lexer lexer = {.text = text, .rest = span};
    for (Lexeme token = lexer_next_code(&lexer); token.kind; token = lexer_next_code(&lexer))
        hash =
            XXH3_64bits_withSeed(text + token.span.begin, token.span.end - token.span.begin, hash);
    return hash;
}

static Fingerprint spell(uint64_t hash)
{
    Fingerprint fingerprint;
    snprintf(fingerprint.text, sizeof fingerprint.text, "%016" PRIx64, hash);
    return fingerprint;
}

// The source is preferred to the finding's own copy, which may have been shortened.
static uint64_t mix_call(uint64_t hash, Sources *sources, const Finding *finding)
{
    Location location = finding->location;
    const Source *source = location.file ? sources_get(sources, location.file) : NULL;
    if (source && source->size && (location.end_line || !finding->code)) {
        location.column = location.end_line ? location.column : 0;
        return mix_tokens(hash, source->text, source_span(source, location));
    }
    return finding->code ? mix_tokens(hash, finding->code, (Span){0, strlen(finding->code)}) : hash;
}

Fingerprint fingerprint_of(Sources *sources, const Finding *finding)
{
    uint64_t hash = mix_text(0, rule_info(finding->rule)->id);
    hash = mix_text(hash, sources_name(sources, finding->location.file));
    hash = mix_text(hash, finding->function);
    return spell(mix_call(hash, sources, finding));
}

Fingerprint fingerprint_distinct(Sources *sources, const Finding *finding, Map *seen)
{
    Fingerprint fingerprint = fingerprint_of(sources, finding);
    uint64_t copy = ++*map_slot_string(seen, fingerprint.text);
    size_t length = strlen(fingerprint.text);
    if (copy > 1)
        snprintf(fingerprint.text + length, sizeof fingerprint.text - length, ":%u",
                 (unsigned)copy);
    return fingerprint;
}

// Mixes in the nearest line that holds code, looking from `line` in the direction of `step`.
static uint64_t mix_neighbour(uint64_t hash, const Source *source, int64_t line, int step)
{
    for (; line >= 1 && line <= (int64_t)source->line_starts.count; line += step) {
        uint64_t mixed = mix_tokens(hash, source->text, source_line(source, (uint32_t)line));
        if (mixed != hash)
            return mixed;
    }
    return hash;
}

Fingerprint fingerprint_of_surroundings(Sources *sources, const Finding *finding)
{
    Location at = finding->location;
    if (!at.file)
        return spell(0);
    const Source *source = sources_get(sources, at.file);
    int64_t first = at.line, last = at.end_line ? at.end_line : at.line;
    uint64_t before = mix_neighbour(0, source, first - 1, -1);
    uint64_t after = mix_neighbour(0, source, last + 1, 1);
    return spell(before << 32 | (after & UINT32_MAX));
}
