// The launches that are not known to have finished are open. A mark behind a launch
// clears it if the device got that far. Marks cost as much as launches, so a site's are limited.
#include "runtime/verify/faults.h"

#include "rules/api/statuses.h"
#include "runtime/base/backend.h"
#include "runtime/ptx/registry/registry.h"
#include "runtime/verify/record.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_LAUNCHES = 256, MARKS_PER_SITE = 64 };

typedef struct OpenLaunch {
    Site site;
    uint32_t mark;
    Handle stream, kernel;
} OpenLaunch;

static OpenLaunch launches[MAX_LAUNCHES];
static size_t count;
static bool reported;

static Handle stream_of(const Invocation *invocation)
{
    Handle stream;
    invocation_stream(invocation, &stream);
    return stream ? stream : invocation->function->per_thread ? STREAM_PER_THREAD : STREAM_LEGACY;
}

// Clears the first `end` launches that are in a stream.
static void clear_stream(Handle stream, size_t end)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (i >= end || launches[i].stream != stream)
            launches[kept++] = launches[i];
    count = kept;
}

static void clear_passed(void)
{
    for (size_t i = count; i-- > 0;)
        if (i < count && launches[i].mark && backend_passed(launches[i].mark))
            clear_stream(launches[i].stream, i + 1);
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

static void add_launch(const Invocation *invocation, const SiteRecord *site, uint32_t mark)
{
    OpenLaunch newest = {site->id, mark, stream_of(invocation), invocation_value(invocation, 'k')};
    for (size_t i = count; !mark && i-- > 0 && !launches[i].mark;)
        if (launches[i].site == newest.site && launches[i].stream == newest.stream)
            return;
    if (count == MAX_LAUNCHES)
        clear_passed();
    if (count == MAX_LAUNCHES)
        memmove(launches, launches + 1, --count * sizeof *launches);
    launches[count++] = newest;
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
        add_launch(invocation, site, marks ? backend_mark(stream_of(invocation)) : 0);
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
        if (launches[i].site == launches[at].site ||
            (launches[i].mark && launches[i].stream == launches[at].stream))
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
        add_launch(described->invocation, site, 0);
    for (size_t i = 0; i < count; i++) {
        if (is_ruled_out(i))
            continue;
        if (site_record(launches[i].site)->has_finding)
            return;
        if (candidates++ && violation.note_count < VIOLATION_NOTES - 1)
            add_note(&violation, launches[i].site, "%s", "or the one launched here");
    }
    const Kernel *kernel = count ? registry_kernel(launches[0].kernel) : NULL;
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
    record_violation(count ? site_record(launches[0].site) : site, &violation);
    count = 0;
}
