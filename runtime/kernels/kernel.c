#include "runtime/kernels/kernel.h"

#include "rules/call.h"
#include "runtime/base/alloc.h"
#include "runtime/base/loaded.h"
#include "runtime/base/protocol.h"
#include "runtime/base/settings.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

static Bytes packed_params(void *const *extra)
{
    enum { BUFFER_POINTER = 1, BUFFER_SIZE = 2 };
    Bytes packed = {0};
    for (; extra && extra[0]; extra += 2) {
        if ((uintptr_t)extra[0] == BUFFER_POINTER)
            packed.data = extra[1];
        else if ((uintptr_t)extra[0] == BUFFER_SIZE && extra[1])
            packed.size = *(const size_t *)extra[1];
    }
    return packed;
}

bool kernel_slot_value(const Kernel *kernel, const Slot *slot, void *const *params,
                       void *const *extra, Address *value)
{
    const Param *param = &kernel->params.items[slot->param];
    if (params)
        return bytes_read((Bytes){params[slot->param], param->size}, slot->offset, value, 8);
    return bytes_read(packed_params(extra), param->offset + slot->offset, value, 8);
}

// A mangled name is _Z, perhaps N or L, and identifiers that each follow their length.
void kernel_short_name(const Kernel *kernel, char *name, size_t size)
{
    const char *last = kernel->name;
    size_t length = strlen(last);
    if (strncmp(last, "_Z", 2) == 0) {
        bool nested = last[2] == 'N';
        char *at = kernel->name + 2 + strspn(last + 2, "NL");
        while (isdigit((unsigned char)*at)) {
            length = strtoul(at, &at, 10);
            last = at;
            at += length = strnlen(last, length);
            at += *at == 'L';
            if (!nested)
                break;
        }
    }
    snprintf(name, size, "%.*s", (int)length, last);
}

static const char *summaries(void)
{
    static char *text;
    char path[PATH_MAX];
    if (!text) {
        Bytes file = settings_path(RUN_KERNELS, path, sizeof path) ? file_map(path) : (Bytes){0};
        text = duplicate_text(file.data ? (const char *)file.data : "", file.size);
        file_unmap(file);
    }
    return text;
}

// Adds in a line's numbers, if there is one for each parameter. Overloads that disagree leave
// only what they share certain.
static bool merge_summary(const char *numbers, unsigned *access, size_t count, bool first)
{
    size_t found = 0;
    for (const char *c = numbers; *c && *c != '\n'; c++)
        found += *c == ' ';
    for (size_t i = 0; found == count && i < count; i++) {
        char *end = NULL;
        unsigned bits = (unsigned)strtoul(numbers, &end, 10);
        access[i] = first || access[i] == bits ? bits : ACCESS_UNKNOWN;
        numbers = end;
    }
    return found == count;
}

static bool is_word(const char *text, size_t length, const char *word)
{
    return strlen(word) == length && memcmp(text, word, length) == 0;
}

void kernel_apply_summary(Kernel *kernel)
{
    char name[256];
    bool found = false;
    unsigned *access = allocate(kernel->params.count * sizeof *access);
    kernel_short_name(kernel, name, sizeof name);
    for (const char *line = summaries(); *line; line += strspn(line, "\n")) {
        size_t length = strcspn(line, " \n");
        if (is_word(line, length, name) || is_word(line, length, kernel->name))
            found |= merge_summary(line + length, access, kernel->params.count, !found);
        line += strcspn(line, "\n");
    }
    for (size_t i = 0; found && i < kernel->slots.count; i++) {
        Slot *slot = &kernel->slots.items[i];
        if (kernel->params.items[slot->param].size != sizeof(Address))
            continue;
        if (slot->access & ACCESS_UNKNOWN)
            slot->access = access[slot->param];
        else if (slot->access)
            slot->access |= access[slot->param] & ACCESS_DELIBERATE;
    }
    free(access);
}
