#include "runtime/verify/races.h"

#include "runtime/base/alloc.h"
#include "runtime/base/backend.h"
#include "runtime/verify/guards.h"
#include "runtime/verify/record.h"
#include "runtime/verify/state.h"

static THREAD_LOCAL struct {
    Site site;
    uint64_t ticket;
} current;

void races_begin_call(Site site)
{
    current.site = site;
    current.ticket = 0;
}

uint64_t races_end_call(void)
{
    return current.ticket;
}

uint64_t verify_ticket(void)
{
    static uint32_t serial;
    if (!current.ticket)
        current.ticket = (uint64_t)++serial << 32 | current.site;
    return current.ticket;
}

void races_report(Site graph_launch)
{
    Violation violation;
    Site site;
    while (model_take_race(model_for_launches(), &violation, graph_launch, &site))
        record_violation(site_record(site), &violation);
}

void verify_kernel_ran(uint64_t ticket, const Touched *ranges, size_t count)
{
    Footprint *footprints = ranges ? allocate((count + 1) * sizeof *footprints) : NULL;
    size_t kept = 0;
    for (size_t i = 0; ranges && i < count; i++) {
        const Entry *entry = ledger_memory(ranges[i].start, 1);
        if (entry && !entry->released)
            footprints[kept++] =
                (Footprint){entry->id, (int64_t)(ranges[i].start - entry->range.start),
                            (int64_t)ranges[i].size, ranges[i].access};
    }
    model_kernel_ran(model_for_launches(), ticket, (Site)ticket, footprints, kept);
    races_report(0);
    const Entry *last = NULL;
    for (size_t i = 0; ranges && i < count; i++) {
        const Entry *entry = ledger_memory(ranges[i].start, 1);
        if (entry && entry != last && entry->guardable)
            guards_use(entry->range.start);
        last = entry;
    }
    free(footprints);
}
