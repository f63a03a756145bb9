// Checks one document, as a task: its unsaved text is parsed and joined with the units around it.
#pragma once

#include "commands/lsp/documents.h"
#include "commands/lsp/workspace.h"

typedef struct Assignment {
    const Setup *setup;
    const Documents *documents;
    const Document *document;
    const Workspace *workspace; // empty if the document has none
} Assignment;

// Writes the result that results.h describes. It frees nothing, since its process then ends.
void document_check_work(FILE *out, void *assignment);
