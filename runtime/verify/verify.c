#include "runtime/verify/verify.h"

#include "runtime/base/backend.h"
#include "runtime/base/hash.h"
#include "runtime/base/log.h"
#include "runtime/ptx/registry/registry.h"
#include "runtime/verify/callbacks.h"
#include "runtime/verify/faults.h"
#include "runtime/verify/guards.h"
#include "runtime/verify/inject.h"
#include "runtime/verify/races.h"
#include "runtime/verify/state.h"
#include "runtime/verify/statuses.h"

#include <string.h>

static uint64_t size_made(const Described *described, Address start)
{
    const Invocation *invocation = described->invocation;
    bool counts_bytes =
        described->makes.size_arg >= 0 && invocation->function->library != LIBRARY_CUBLAS;
    uint64_t size = counts_bytes ? invocation->values[described->makes.size_arg]
                                 : backend_allocation_size(start);
    return size ? size : 1;
}

static void enter_made(const Described *described, uint64_t value)
{
    ResourceKind kind = described->makes.kind;
    Entry *entry = kind == RESOURCE_IPC ? ledger_memory(value, 1) : NULL;
    if (entry && entry->kind == kind && model_is_owned(model(), entry->id)) {
        entry->reopened++;
        model_forget(model_to_change(), described->call.fresh);
        return;
    }
    entry = ledger_add(kind, described->call.fresh, ledger_key(kind, value),
                       kind <= RESOURCE_IPC ? size_made(described, value) : 1);
    bool writable =
        kind == RESOURCE_MANAGED || kind == RESOURCE_PINNED ||
        (kind == RESOURCE_REGISTERED &&
         !(described->invocation->values[described->makes.flags_arg] & REGISTER_READ_ONLY));
    if (writable && BACKEND_EMULATES)
        guards_adopt(entry);
}

// The model says which id each result stands for, and the program's variable says its value.
static void enter_outputs(const Described *described, const Answer *answer)
{
    const uint64_t *values = described->invocation->values;
    for (size_t i = 0; i < answer->output_count; i++) {
        const Output *output = &answer->outputs[i];
        uint64_t value = 0;
        if (output->value.kind == OPERAND_OBJECT && output->size == sizeof value)
            memcpy(&value, (const char *)values[output->arg] + output->offset, sizeof value);
        if (value && output->value.id == described->call.fresh)
            enter_made(described, value);
        else if (value && output->value.id >= FIRST_MODEL_ID)
            ledger_add(RESOURCE_CONTEXT, output->value.id, value, 1);
    }
    if (described->makes.kind == RESOURCE_REGISTERED &&
        described->args[0].id == described->call.fresh)
        enter_made(described, values[0]);
}

static void enter_release(const Described *described)
{
    int arg = api_released_arg(described->call.function);
    if (arg < 0 || (size_t)arg >= described->call.arg_count)
        return;
    Entry *entry = ledger_entry(
        ledger_key(api_released_kind(described->call.function), described->invocation->values[arg]),
        described->args[arg].id);
    if (entry && !model_tracks(model(), entry->id))
        ledger_remove(entry);
    else if (entry)
        ledger_retire(entry);
}

static void tell_model(const Described *described, SiteRecord *site)
{
    const Invocation *invocation = described->invocation;
    int status = invocation_status(invocation);
    bool launches = api_has(described->call.function, API_LAUNCHES);
    Answer answer;
    bool steady =
        status == SUCCESS && (launches || api_has(described->call.function, API_READS_ERROR));
    model_step(steady ? model_for_launches() : model_to_change(), &described->call, status,
               &answer);
    if (status != SUCCESS)
        return;
    if (!launches) {
        enter_outputs(described, &answer);
        enter_release(described);
        if (invocation->function->traits & MAY_GIVE_HANDLE)
            ledger_doubt_handles();
        registry_observe(invocation);
        if (model_tracks(model(), PAGEABLE_ID))
            model_forget(model_to_change(), PAGEABLE_ID);
    }
    faults_observe(described, site);
    guards_review(!launches && !(invocation->function->traits & IS_ASYNC));
    for (size_t i = 0; i < described->touched_count; i++)
        guards_use(described->touched[i]);
    if (invocation->function->traits & LAUNCHES_GRAPH)
        guards_use_recent();
}

// The calls that nvcc writes around a launch and at start-up are no business of the rules.
static void pass_on(Invocation *invocation)
{
    backend_call(invocation);
    if (invocation_status(invocation) == SUCCESS)
        registry_observe(invocation);
}

static bool expects_any(const Call *call, int status)
{
    (void)call;
    (void)status;
    return true;
}

// A launch that repeats its site's last one, in the same state, would only be judged the same.
// A failure that the program may expect is left to statuses_judge, which sees what it does next.
static void check(Described *described, Findings *findings)
{
    Reporter reporter = findings_reporter(findings);
    uint64_t digest = 0;
    if (described->invocation->function->traits & LAUNCHES_KERNEL)
        digest = mix(operands_digest(described), model_version());
    if (digest && digest == findings->site->checked)
        return;
    described->call.expects_unloading = true;
    described->call.expects =
        api_has(described->call.function, API_PROBES_CONTEXT) ? expects_any : NULL;
    model_check(model(), &described->call, &reporter);
    described->call.expects_unloading = false;
    described->call.expects = NULL;
    findings->site->checked = findings->worst < LEVEL_WARNING ? digest : 0;
}

void verify_call(Invocation *invocation)
{
    const uint64_t *slot = invocation->registers->stack;
    if (invocation->function->generated && !(invocation->function->traits & LAUNCHES_KERNEL)) {
        pass_on(invocation);
        return;
    }
    LogHeader before = *log_counters();
    Findings findings = {.site = calling_thread_site(*slot, slot)};
    Described described;
    operands_describe(&described, invocation, findings.site->id);
    check(&described, &findings);
    int injection = inject_failure(invocation, &described, findings.site);
    log_counters()->calls++;
    if (injection < 0) {
        races_begin_call(findings.site->id);
        callbacks_call(invocation, &described);
        described.call.ticket = races_end_call();
        inject_into_last_error(invocation, &described);
    }
    record_call(findings.site, invocation->function, invocation_status(invocation), injection,
                before);
    statuses_judge(&described, &findings, injection >= 0);
    tell_model(&described, findings.site);
    races_report(invocation->function->traits & LAUNCHES_GRAPH ? findings.site->id : 0);
}
