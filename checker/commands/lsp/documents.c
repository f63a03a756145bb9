#include "commands/lsp/documents.h"

#include "report/unicode.h"
#include "support/path.h"
#include "support/strings.h"

#include <ctype.h>
#include <string.h>

char *uri_to_path(const char *uri)
{
    const char *rest = uri ? string_after(uri, "file:") : NULL;
    if (rest && string_after(rest, "//"))
        rest = strchr(rest + strlen("//"), '/');
    if (!rest || *rest != '/')
        return NULL;
    char *spelled = xcalloc(strlen(rest) + 1, 1);
    for (char *end = spelled; *rest; end++) {
        bool escaped =
            rest[0] == '%' && isxdigit((unsigned char)rest[1]) && isxdigit((unsigned char)rest[2]);
        *end = escaped ? (char)strtol((char[]){rest[1], rest[2], '\0'}, NULL, 16) : *rest;
        rest += escaped ? strlen("%00") : 1;
    }
    char *path = path_resolve(NULL, spelled);
    free(spelled);
    return path;
}

json_t *documents_uri(const Documents *documents, const char *path)
{
    VEC_EACH(document, documents->open)
        if (strcmp((*document)->source->path, path) == 0)
            return json_string((*document)->uri);
    char *encoded = unicode_uri_path(path);
    json_t *uri = json_sprintf("file://%s", encoded);
    free(encoded);
    return uri;
}

static uint32_t coordinate(const json_t *position, const char *key)
{
    json_int_t number = json_integer_value(json_object_get(position, key));
    return number < 0 ? 0 : number > INT32_MAX ? INT32_MAX : (uint32_t)number;
}

size_t position_to_offset(const Source *source, const json_t *position)
{
    return source_utf16_offset(source, coordinate(position, "line"),
                               coordinate(position, "character"));
}

Span range_to_span(const Source *source, const json_t *range)
{
    size_t begin = position_to_offset(source, json_object_get(range, "start"));
    size_t end = position_to_offset(source, json_object_get(range, "end"));
    return (Span){begin, end < begin ? begin : end};
}

static json_t *offset_to_position(const Source *source, size_t offset)
{
    return json_pack("{si si}", "line", (int)source_line_at(source, offset) - 1, "character",
                     (int)source_utf16_column(source, offset));
}

json_t *span_to_range(const Source *source, Span span)
{
    return json_pack("{so so}", "start", offset_to_position(source, span.begin), "end",
                     offset_to_position(source, span.end));
}

static const json_t *field(const json_t *params, const char *key)
{
    return json_object_get(json_object_get(params, "textDocument"), key);
}

Document *documents_find(const Documents *documents, const json_t *params)
{
    const char *uri = json_string_value(field(params, "uri"));
    VEC_EACH(document, documents->open)
        if (uri && strcmp((*document)->uri, uri) == 0)
            return *document;
    return NULL;
}

Document *documents_open(Documents *documents, const json_t *params)
{
    const char *uri = json_string_value(field(params, "uri"));
    const json_t *text = field(params, "text");
    char *path = json_is_string(text) ? uri_to_path(uri) : NULL;
    if (!path)
        return NULL;
    Document *document = documents_find(documents, params);
    if (!document) {
        document = xcalloc(1, sizeof *document);
        document->uri = xstrdup(uri);
        VEC_PUSH(documents->open, document);
    }
    document->source =
        sources_set(&documents->texts, path, json_string_value(text), json_string_length(text));
    document->version = json_integer_value(field(params, "version"));
    free(path);
    return document;
}

static void apply_change(Documents *documents, const Source *source, const json_t *change)
{
    const json_t *range = json_object_get(change, "range"), *text = json_object_get(change, "text");
    if (!json_is_string(text))
        return;
    Span span = json_is_object(range) ? range_to_span(source, range) : (Span){0, source->size};
    size_t added = json_string_length(text), tail = source->size - span.end;
    char *changed = xcalloc(span.begin + added + tail + 1, 1);
    memcpy(changed, source->text, span.begin);
    memcpy(changed + span.begin, json_string_value(text), added);
    memcpy(changed + span.begin + added, source->text + span.end, tail);
    sources_set(&documents->texts, source->path, changed, span.begin + added + tail);
    free(changed);
}

void documents_change(Documents *documents, Document *document, const json_t *params)
{
    const json_t *changes = json_object_get(params, "contentChanges");
    for (size_t i = 0; i < json_array_size(changes); i++)
        apply_change(documents, document->source, json_array_get(changes, i));
    document->version = json_integer_value(field(params, "version"));
}

void documents_close(Documents *documents, Document *document)
{
    for (size_t i = 0; i < documents->open.count; i++)
        if (documents->open.items[i] == document)
            documents->open.items[i] = documents->open.items[--documents->open.count];
    json_decref(document->result);
    free(document->uri);
    free(document);
}

void documents_free(Documents *documents)
{
    while (documents->open.count)
        documents_close(documents, documents->open.items[0]);
    VEC_FREE(documents->open);
    sources_free(&documents->texts);
}
