#include "commands/confirm/confirmation.h"

#include "commands/confirm/evidence.h"
#include "commands/confirm/reproducer.h"

bool finding_is_open(const Finding *finding)
{
    return finding->verdict == VERDICT_NOT_REACHED || finding->verdict == VERDICT_NOT_REPRODUCED;
}

bool finding_is_unchecked(const Finding *finding)
{
    return finding->rule == RULE_UNCHECKED_STATUS || finding->rule == RULE_UNCHECKED_RELEASE ||
           finding->rule == RULE_UNCHECKED_LAUNCH;
}

void confirmation_confirm(Confirmation *confirmation, Finding *finding, const RunOptions *options)
{
    finding->verdict = VERDICT_CONFIRMED;
    finding->reproducer = reproducer_command(options, &confirmation->report->findings.arena);
}

bool confirmation_ran_well(Confirmation *confirmation, const Finding *finding, const RunResult *run)
{
    return !finding->conditions.guessed && evidence_is_complete(run) &&
           evidence_path_ran_well(&confirmation->report->sources, &confirmation->summary, finding,
                                  run);
}

static Likeness best_likeness(Confirmation *confirmation, const RunFinding *seen)
{
    Likeness best = LIKENESS_NONE;
    VEC_EACH(finding, confirmation->options->untriaged->list) {
        Likeness likeness = evidence_likeness(&confirmation->report->sources, finding, seen);
        best = likeness > best ? likeness : best;
    }
    return best;
}

static bool has_failure_at(Lines lines, const RunResult *run)
{
    VEC_EACH(call, run->calls)
        if (call->status && lines_hit(lines, call->moment.stack))
            return true;
    return false;
}

// A fault that follows an injected failure proves only a finding that is about that failure. And
// any early end leaves memory allocated, so a leak is proved only on its own path.
static bool took_its_path(Confirmation *confirmation, const Finding *finding,
                          const RunOptions *options, const RunResult *run)
{
    bool is_leak = finding->rule == RULE_LEAK;
    if (is_leak && (run->signal || run->timed_out))
        return false;
    Lines failing = lines_around(&confirmation->report->sources, finding->conditions.failing_call);
    return has_failure_at(failing, run) ||
           (!options->injection_count && !(is_leak && failing.file));
}

// A run's finding confirms only those that are most like it.
static void confirm_alike(Confirmation *confirmation, const RunOptions *options,
                          const RunResult *run, const RunFinding *seen)
{
    Report *report = confirmation->report;
    Likeness best = best_likeness(confirmation, seen);
    if (best == LIKENESS_NONE)
        return;
    VEC_EACH(finding, report->findings.list)
        if (finding->verdict != VERDICT_CONFIRMED &&
            evidence_likeness(&report->sources, finding, seen) == best &&
            took_its_path(confirmation, finding, options, run))
            confirmation_confirm(confirmation, finding, options);
}

bool confirmation_run(Confirmation *confirmation, const RunOptions *options, RunResult *run)
{
    if (confirmation->run_count == confirmation->max_runs) {
        confirmation->out_of_runs = true;
        return false;
    }
    if (++confirmation->run_count == 2 && confirmation->options->log)
        fprintf(confirmation->options->log,
                "cudavet: running the program again, with the failures and devices that the "
                "findings need (at most %d runs)\n",
                confirmation->max_runs);
    *run = (RunResult){0};
    run_program(options, run);
    VEC_EACH(seen, run->findings)
        confirm_alike(confirmation, options, run, seen);
    return true;
}

// Memory still held at exit is no finding by itself. Without a line, nothing can be told apart.
static bool is_news(Confirmation *confirmation, const RunFinding *seen)
{
    return seen->finding.rule != RULE_LEAK && seen->finding.location.file &&
           seen->finding.level != LEVEL_OFF && best_likeness(confirmation, seen) == LIKENESS_NONE;
}

void confirmation_collect_news(Confirmation *confirmation, const RunOptions *options,
                               const RunResult *run)
{
    VEC_EACH(seen, run->findings) {
        if (!is_news(confirmation, seen))
            continue;
        Finding finding = seen->finding;
        finding.verdict = VERDICT_DYNAMIC_ONLY;
        finding.reproducer = reproducer_command(options, &confirmation->news.arena);
        findings_add(&confirmation->news, &finding);
    }
}
