// kernel-bad-access and uninitialized-read, from what an executed kernel did. They are reported at
// its launch.
#include "runtime/base/backend.h"
#include "runtime/ptx/registry/kernel.h"
#include "runtime/verify/ledger.h"
#include "runtime/verify/record.h"
#include "runtime/verify/state.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

__attribute__((format(printf, 2, 3))) static void append(char *text, const char *format, ...)
{
    va_list arguments;
    size_t length = strlen(text);
    va_start(arguments, format);
    vsnprintf(text + length, VIOLATION_TEXT - length, format, arguments);
    va_end(arguments);
}

static ViolationNote *new_note(Violation *violation, Site site)
{
    ViolationNote *note = &violation->notes[violation->note_count++];
    note->site = site;
    return note;
}

static void note_allocation(Violation *violation, const Entry *entry)
{
    char name[VIOLATION_TEXT];
    Site origin = 0;
    if (entry && model_tracks(model(), entry->id))
        model_describe(model(), entry->id, name, sizeof name, &origin);
    if (!origin)
        return;
    violation->subject = entry->id;
    append(new_note(violation, origin)->text, "the memory is allocated here");
}

static void note_thread(Violation *violation, Site site, const PtxAccess *access)
{
    char *text = new_note(violation, site)->text;
    append(text, "thread (%u,%u,%u) of block (%u,%u,%u) does so", access->thread[0],
           access->thread[1], access->thread[2], access->block[0], access->block[1],
           access->block[2]);
    if (access->file.length)
        append(text, " at %.*s:%u", TEXT_ARGS(access->file), access->line);
    else
        append(text, "; build with -lineinfo to see where");
}

static void describe_offset(Violation *violation, const KernelMistake *mistake)
{
    append(violation->message, " at offset %" PRId64 " of an allocation of %" PRIu64 " bytes",
           (int64_t)(mistake->access->address - mistake->start), mistake->size);
}

static void describe_stray(Violation *violation, const KernelMistake *mistake, const Entry *entry)
{
    enum { NULL_REACH = 1 << 20 };
    Address address = mistake->access->address;
    if (entry && entry->released) {
        append(violation->message, " of memory that has been freed");
    } else if (address - mistake->start < mistake->size &&
               address + mistake->access->size <= mistake->start + mistake->size) {
        append(violation->message, " of memory that its device has no access to");
    } else if (mistake->start) {
        describe_offset(violation, mistake);
        append(violation->help, "compare the allocation's size with the launch's grid and bounds");
    } else if (address < NULL_REACH) {
        append(violation->message, " through a null pointer");
    } else if (mistake->is_host_address) {
        append(violation->message, " at %#" PRIx64 ", which is not device or pinned memory",
               address);
        append(violation->help,
               "a pointer that is stored in device memory must be a device pointer too");
    } else {
        append(violation->message, " at %#" PRIx64 ", which is in no allocation", address);
    }
}

static void describe(Violation *violation, const KernelMistake *mistake, const Entry *entry)
{
    const PtxAccess *access = mistake->access;
    switch (mistake->kind) {
    case PTX_OUTSIDE_SHARED:
        append(violation->message,
               " at offset %" PRId64 " of its %" PRIu64 " bytes of shared memory",
               (int64_t)access->address, access->limit);
        append(violation->help,
               "the launch's third parameter is the size in bytes of its extern __shared__ array");
        break;
    case PTX_OUTSIDE_LOCAL:
        append(violation->message, " outside its local memory");
        break;
    case PTX_MISALIGNED:
        append(violation->message, " at an address that is not a multiple of %" PRIu64,
               access->limit);
        break;
    case PTX_READ_ONLY:
        append(violation->message, " of memory that it may only read");
        break;
    case PTX_UNINITIALIZED:
        describe_offset(violation, mistake);
        append(violation->message, ", where nothing has been written");
        append(violation->help, "fresh device memory is not zeroed; clear it or copy to it first");
        break;
    default:
        describe_stray(violation, mistake, entry);
    }
}

void verify_kernel_mistake(uint64_t ticket, const KernelMistake *mistake)
{
    SiteRecord *site = site_record((Site)ticket);
    const PtxAccess *access = mistake->access;
    bool is_unset = mistake->kind == PTX_UNINITIALIZED;
    if (site->has_finding)
        return; // a rule has explained it
    Violation violation = {.rule = is_unset ? RULE_UNINITIALIZED_READ : RULE_KERNEL_BAD_ACCESS,
                           .level = is_unset ? LEVEL_WARNING : LEVEL_ERROR};
    const Entry *entry = ledger_memory(access->address, 1);
    if (!entry && mistake->start)
        entry = ledger_memory(mistake->start, 1);
    append(violation.message, "the kernel '%s' %s %" PRIu64 " byte%s", mistake->kernel,
           access->writes && !is_unset ? "writes" : "reads", access->size,
           access->size == 1 ? "" : "s");
    describe(&violation, mistake, entry);
    note_allocation(&violation, entry);
    note_thread(&violation, site->id, access);
    record_violation(site, &violation);
    site->has_finding = !is_unset;
}
