// The language server's framing, fed in pieces, and the edits that the messages make to buffers.
#include "commands/lsp/documents.h"
#include "commands/lsp/rpc.h"
#include "fuzz.h"

static void apply(Documents *documents, const json_t *params)
{
    Document *document = documents_open(documents, params);
    document = document ? document : documents_find(documents, params);
    if (document) {
        documents_change(documents, document, params);
        Span span = range_to_span(document->source, json_object_get(params, "range"));
        json_decref(span_to_range(document->source, span));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Documents documents = {.texts.root = xstrdup("/")};
    Bytes input = {0};
    FrameStatus status = FRAME_INCOMPLETE;
    for (size_t at = 0; at < size && status != FRAME_BROKEN;) {
        for (size_t piece = data[at] + 1U; piece && at < size; piece--)
            VEC_PUSH(input, (char)data[at++]);
        do {
            json_t *message = NULL;
            const char *cause;
            status = rpc_take(&input, &message, &cause);
            apply(&documents, json_object_get(message, "params"));
            json_decref(message);
        } while (status == FRAME_MESSAGE || status == FRAME_NOT_JSON);
    }
    VEC_FREE(input);
    documents_free(&documents);
    return 0;
}
