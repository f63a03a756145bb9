// A hash of everything that can be reached from one function: its code, the symbols and types
// that it names, theirs in turn, and what linking found out about each. Two functions with equal
// digests, in this program or another, behave alike under analysis.
#pragma once

#include "beliefs/beliefs.h"
#include "support/hash.h"

typedef struct Digests Digests;

Digests *digests_new(const Beliefs *beliefs);
void digests_free(Digests *digests);

// Appends the functions reached, in an order that the digest determines. A process also reaches
// the globals of the files that it uses. `scratch` is the calling thread's own: a zero for each
// node.
Hash digest_of(const Digests *digests, const Symbol *entry, bool is_process, uint32_t *scratch,
               Functions *reached);
size_t digests_node_count(const Digests *digests);
