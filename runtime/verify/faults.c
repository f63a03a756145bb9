// The launches that are not known to have finished are the suspects. A mark behind a launch
// clears it if the device got that far. Marks cost as much as launches, so a site's are limited.
#include "runtime/verify/faults.h"

#include "runtime/abi/backend.h"
#include "runtime/abi/statuses.h"
#include "runtime/kernels/registry.h"
#include "runtime/verify/record.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SUSPECTS = 256, MARKS_PER_SITE = 64 };

typedef struct Suspect {
    Site site;
    uint32_t mark;
    Handle stream, kernel;
} Suspect;

static Suspect suspects[MAX_SUSPECTS];
static size_t count;
static bool reported;

static Handle stream_of(const Invocation *invocation)
{
    Handle stream;
    invocation_stream(invocation, &stream);
    return stream ? stream : invocation->function->per_thread ? STREAM_PER_THREAD : STREAM_LEGACY;
}

// Clears the first `end` suspects that are in a stream.
static void clear_stream(Handle stream, size_t end)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (i >= end || suspects[i].stream != stream)
            suspects[kept++] = suspects[i];
    count = kept;
}

static void clear_passed(void)
{
    for (size_t i = count; i-- > 0;)
        if (i < count && suspects[i].mark && backend_passed(suspects[i].mark))
            clear_stream(suspects[i].stream, i + 1);
}

static bool launches_block(void)
{
    static int blocks = -1;
    if (blocks < 0) {
        const char *setting = getenv("CUDA_LAUNCH_BLOCKING");
        blocks = setting && strcmp(setting, "1") == 0 && !BACKEND_EMULATES;
    }
    return blocks;
}

static void suspect(const Invocation *invocation, const SiteRecord *site, uint32_t mark)
{
    Suspect newest = {site->id, mark, stream_of(invocation), invocation_value(invocation, 'k')};
    for (size_t i = count; !mark && i-- > 0 && !suspects[i].mark;)
        if (suspects[i].site == newest.site && suspects[i].stream == newest.stream)
            return;
    if (count == MAX_SUSPECTS)
        clear_passed();
    if (count == MAX_SUSPECTS)
        memmove(suspects, suspects + 1, --count * sizeof *suspects);
    suspects[count++] = newest;
}

static bool starts_kernels(const Described *described)
{
    return described->invocation->function->traits & (LAUNCHES_KERNEL | LAUNCHES_GRAPH);
}

void faults_observe(const Described *described, SiteRecord *site)
{
    const Invocation *invocation = described->invocation;
    if (starts_kernels(described) && !launches_block()) {
        bool marks = site->marks < MARKS_PER_SITE;
        site->marks += marks;
        suspect(invocation, site, marks ? backend_mark(stream_of(invocation)) : 0);
    } else if (invocation->function->traits & AWAITS_STREAM) {
        clear_stream(stream_of(invocation), count);
    } else if (invocation->function->traits & AWAITS_CONTEXT) {
        count = 0;
    }
    reported = reported && !starts_kernels(described);
}

// Nothing behind an unreached mark can have started, and one site is named once.
static bool is_ruled_out(size_t at)
{
    for (size_t i = 0; i < at; i++)
        if (suspects[i].site == suspects[at].site ||
            (suspects[i].mark && suspects[i].stream == suspects[at].stream))
            return true;
    return false;
}

static void add_note(Violation *violation, Site site, const char *format, const char *name)
{
    ViolationNote *note = &violation->notes[violation->note_count++];
    note->site = site;
    snprintf(note->text, sizeof note->text, format, name);
}

void faults_report(const Described *described, SiteRecord *site, int status)
{
    const Function *function = described->invocation->function;
    Violation violation = {.rule = RULE_FAILED_CALL, .level = LEVEL_ERROR};
    size_t candidates = 0;
    char kernel_name[96] = "";
    if (reported)
        return;
    reported = true;
    clear_passed();
    if (count == 0 && starts_kernels(described))
        suspect(described->invocation, site, 0);
    for (size_t i = 0; i < count; i++) {
        if (is_ruled_out(i))
            continue;
        if (site_record(suspects[i].site)->accused)
            return;
        if (candidates++ && violation.note_count < VIOLATION_NOTES - 1)
            add_note(&violation, suspects[i].site, "%s", "or the one launched here");
    }
    const Kernel *kernel = count ? registry_kernel(suspects[0].kernel) : NULL;
    if (kernel)
        kernel_short_name(kernel, kernel_name, sizeof kernel_name);
    snprintf(violation.message, sizeof violation.message, "%s%s%s%s %s with %s",
             count ? "the kernel" : "earlier work on the device", kernel ? " '" : "", kernel_name,
             kernel ? "'" : "", candidates > 1 ? "or another unfinished one fails" : "fails",
             status_name(function->library, status));
    snprintf(violation.help, sizeof violation.help, "%s",
             candidates > 1 ? "set CUDA_LAUNCH_BLOCKING=1 and run again to tell which"
                            : "compute-sanitizer can find the line within the kernel");
    add_note(&violation, site->id, "%s is the first call to return the failure", function->name);
    record_violation(count ? site_record(suspects[0].site) : site, &violation);
    count = 0;
}
