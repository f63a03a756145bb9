// Fixes as a unified diff.
#include "check/fixes.h"
#include "report/color.h"
#include "report/unicode.h"

#include <string.h>

enum { CONTEXT_LINES = 3 };

typedef struct Patch {
    FILE *out;
    bool for_terminal, color;
    const FileFix *fix;
} Patch;

static bool is_odd(char byte)
{
    return (unsigned char)byte < ' ' || (unsigned char)byte > '~' || byte == '"' || byte == '\\';
}

// A name with odd bytes is quoted as git does it; one with a space is ended by a tab.
static void print_name(FILE *out, const char *opening, const char *prefix, const char *name)
{
    bool quoted = false;
    for (const char *c = name; *c; c++)
        quoted |= is_odd(*c);
    fprintf(out, "%s %s%s", opening, quoted ? "\"" : "", name[0] == '/' ? "" : prefix);
    for (const char *c = name; *c; c++) {
        if (is_odd(*c))
            fprintf(out, "\\%03o", (unsigned char)*c);
        else
            fputc(*c, out);
    }
    fputs(quoted ? "\"\n" : strchr(name, ' ') ? "\t\n" : "\n", out);
}

static void show_line(FILE *out, const char *text, size_t size)
{
    for (size_t at = 0; at < size;) {
        uint32_t code;
        at += unicode_decode(text + at, size - at, &code);
        if (code == '\t')
            fputc('\t', out);
        else if (code != '\r')
            unicode_show(out, code);
    }
}

// Prints each line of the text behind a sign, and returns how many there are.
static uint32_t print_lines(const Patch *patch, char sign, const char *text, size_t size)
{
    uint32_t count = 0;
    for (const char *end = text + size; text < end; count++) {
        const char *newline = memchr(text, '\n', (size_t)(end - text));
        size_t length = (size_t)((newline ? newline : end) - text);
        color_set(patch->out, patch->color && sign != ' ', sign == '+' ? COLOR_GREEN : COLOR_RED);
        fputc(sign, patch->out);
        if (patch->for_terminal)
            show_line(patch->out, text, length);
        else
            fwrite(text, 1, length, patch->out);
        color_set(patch->out, patch->color && sign != ' ', COLOR_PLAIN);
        fputs(newline ? "\n" : "\n\\ No newline at end of file\n", patch->out);
        text += length + (newline != NULL);
    }
    return count;
}

// Returns how many lines it becomes.
static uint32_t print_change(const Patch *patch, uint32_t line)
{
    const Source *source = patch->fix->source;
    const size_t *starts = source->line_starts.items;
    size_t begin = starts[line - 1],
           end = line < source->line_starts.count ? starts[line] : source->size;
    size_t text_end = source_line(source, line).end, size;
    char *text = file_fix_text(patch->fix, (Span){begin, text_end}, &size);
    text = xrealloc(text, size + end - text_end + 1);
    memcpy(text + size, source->text + text_end, end - text_end);
    size += end - text_end;

    // What an edit adds after a whole line leaves that line as it was.
    size_t old_size = end - begin;
    bool same = (size == old_size || (size > old_size && end > text_end)) &&
                memcmp(text, source->text + begin, old_size) == 0;
    size_t kept = same ? old_size : 0;
    print_lines(patch, same ? ' ' : '-', source->text + begin, old_size);
    uint32_t count = same + print_lines(patch, '+', text + kept, size - kept);
    free(text);
    return count;
}

// Returns how many lines it adds.
static uint32_t print_hunk(const Patch *patch, uint32_t first, uint32_t last, uint32_t shift)
{
    char *body;
    size_t size;
    Patch inner = *patch;
    inner.out = open_memstream(&body, &size);
    uint32_t old_count = last - first + 1, new_count = 0;
    for (uint32_t line = first; line <= last; line++)
        new_count += print_change(&inner, line);
    fclose(inner.out);
    fprintf(patch->out, "@@ -%u,%u +%u,%u @@\n", first, old_count, first + shift, new_count);
    fwrite(body, 1, size, patch->out);
    free(body);
    return new_count - old_count;
}

static uint32_t line_of(const FileFix *fix, size_t edit)
{
    return source_line_at(fix->source, fix->edits.items[edit].span.begin);
}

static void print_file(const Patch *patch)
{
    const FileFix *fix = patch->fix;
    print_name(patch->out, "---", "a/", fix->source->shown);
    print_name(patch->out, "+++", "b/", fix->source->shown);
    uint32_t shift = 0, line_count = source_line_at(fix->source, fix->source->size - 1);
    for (size_t i = 0; i < fix->edits.count;) {
        uint32_t first = line_of(fix, i), last = first;
        for (; i < fix->edits.count && line_of(fix, i) <= last + 2 * CONTEXT_LINES; i++)
            last = line_of(fix, i);
        shift += print_hunk(patch, first > CONTEXT_LINES ? first - CONTEXT_LINES : 1,
                            last + CONTEXT_LINES < line_count ? last + CONTEXT_LINES : line_count,
                            shift);
    }
}

void fixes_print_patch(FILE *out, const Fixes *fixes, bool for_terminal, bool color)
{
    VEC_EACH(fix, *fixes)
        print_file(&(Patch){out, for_terminal, color, fix});
}
