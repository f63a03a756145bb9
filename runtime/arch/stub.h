// Stubs: the few instructions that hand a hook to hook_entry.
#pragma once

#include <stdbool.h>

enum { STUB_ENTRY_SIZE = 24 };

void stub_write(unsigned char *at, const void *hook);
bool stub_is_at(const unsigned char *at);

// The same in assembly, for a hook at a label.
#define STUB_ASSEMBLY(label) "leaq " label "(%rip), %r11\n jmp hook_entry\n"
