// The editor's open buffers, and the protocol's names for files and positions.
#pragma once

#include "report/sources.h"
#include "support/hash.h"

#include <jansson.h>

typedef struct Document {
    char *uri;
    const Source *source; // the buffer's text
    json_int_t version;
    json_t *result; // of its latest analysis: see results.h
    bool outdated;  // the text has changed since then
    int64_t due;    // when to analyse it, in milliseconds; 0: no need
    Hash settings;  // a stamp of the configuration that it was analysed with
} Document;

// Start with only `texts.root` set.
typedef struct Documents {
    VEC(Document *) open;
    Sources texts;
} Documents;

// Each takes the protocol's parameters. They return null for what is not an open file.
Document *documents_open(Documents *documents, const json_t *params);
Document *documents_find(const Documents *documents, const json_t *params);
void documents_change(Documents *documents, Document *document, const json_t *params);
void documents_close(Documents *documents, Document *document);
void documents_free(Documents *documents);

// A file's URI: as the editor spells it, if it is open.
json_t *documents_uri(const Documents *documents, const char *path);

// The resolved path of a `file:` URI, to be freed; or null.
char *uri_to_path(const char *uri);

size_t position_to_offset(const Source *source, const json_t *position);
Span range_to_span(const Source *source, const json_t *range);
json_t *span_to_range(const Source *source, Span span);
