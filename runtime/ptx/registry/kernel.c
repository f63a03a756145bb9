#include "runtime/ptx/registry/kernel.h"

#include "rules/call.h"
#include "runtime/base/alloc.h"
#include "runtime/base/loaded.h"
#include "runtime/base/protocol.h"
#include "runtime/base/settings.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

Bytes kernel_packed_params(void *const *extra)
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
    return bytes_read(kernel_packed_params(extra), param->offset + slot->offset, value, 8);
}

// A mangled name is _Z, perhaps N or L, and identifiers that each follow their length.
void kernel_short_name(const Kernel *kernel, char *name, size_t size)
{
    const char *last = kernel->name;
    size_t length = strlen(last);
    // Separate compilation puts the file's name before that of a static kernel.
    char *mangled = strncmp(last, "__nv_static_", 12) == 0 ? strstr(last, "__Z") : NULL;
    mangled = mangled ? mangled + 1 : kernel->name;
    if (strncmp(mangled, "_Z", 2) == 0) {
        bool nested = mangled[2] == 'N';
        char *at = mangled + 2 + strspn(mangled + 2, "NL");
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

static bool is_word(const char *text, size_t length, const char *word)
{
    return strlen(word) == length && memcmp(text, word, length) == 0;
}

// The numbers on the kernel's line of the summaries, or null.
static const char *summary_of(const Kernel *kernel)
{
    char name[256];
    kernel_short_name(kernel, name, sizeof name);
    for (const char *line = summaries(); *line; line += strspn(line, "\n")) {
        size_t length = strcspn(line, " \n");
        if (is_word(line, length, name) || is_word(line, length, kernel->name))
            return line + length;
        line += strcspn(line, "\n");
    }
    return NULL;
}

// With no device code, the summary is all that is known: not even where packed parameters lie.
static void adopt_param(Kernel *kernel, uint32_t param, unsigned access)
{
    APPEND(kernel->params, ((Param){.offset = INT32_MAX, .size = access ? sizeof(Address) : 0}));
    if (access)
        APPEND(kernel->slots, ((Slot){.param = param, .access = access}));
}

static void sharpen_param(Kernel *kernel, uint32_t param, unsigned access)
{
    for (size_t i = 0; i < kernel->slots.count; i++) {
        Slot *slot = &kernel->slots.items[i];
        if (slot->param != param || kernel->params.items[param].size != sizeof(Address))
            continue;
        if (slot->access & ACCESS_UNKNOWN)
            slot->access = access;
        else if (slot->access)
            slot->access |= access & ACCESS_DELIBERATE;
    }
}

void kernel_apply_summary(Kernel *kernel)
{
    bool unseen = kernel->params.count == 0;
    const char *numbers = summary_of(kernel);
    for (uint32_t param = 0; numbers && *numbers == ' '; param++) {
        char *end = NULL;
        unsigned access = (unsigned)strtoul(numbers, &end, 10);
        (unseen ? adopt_param : sharpen_param)(kernel, param, access);
        numbers = end;
    }
}
