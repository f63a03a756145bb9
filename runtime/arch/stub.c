#include "runtime/arch/stub.h"

#include "runtime/arch/registers.h"

#include <string.h>

// movabs $hook, %r11; jmp *0(%rip), with the addresses to be filled in.
static const unsigned char ENTRY[STUB_ENTRY_SIZE] = {0x49, 0xbb, [10] = 0xff, 0x25};

void stub_write(unsigned char *at, const void *hook)
{
    Code *entry = hook_entry;
    memcpy(at, ENTRY, sizeof ENTRY);
    memcpy(at + 2, &hook, sizeof hook);
    memcpy(at + 16, &entry, sizeof entry);
}

bool stub_is_at(const unsigned char *at)
{
    return memcmp(at, ENTRY, 2) == 0 && memcmp(at + 10, ENTRY + 10, 6) == 0;
}
