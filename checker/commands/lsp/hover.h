// Hovering over a pointer or handle shows what it was at the nearest CUDA call in its function.
#pragma once

#include "commands/check/check.h"
#include "commands/lsp/documents.h"

// The engine's facts about one file, to be kept until a hover asks.
json_t *hover_facts(const Source *source, Sources *sources, const Analysis *analysis);

// The answer to textDocument/hover; null if nothing is known.
json_t *hover_answer(const Document *document, const json_t *params);
