#include "commands/confirm/confirm.h"

#include "commands/confirm/steer.h"
#include "runtime/base/protocol.h"

#include <time.h>

enum { DEFAULT_MAX_RUNS = 20, DEFAULT_TIMEOUT = 60 };

// A failure may send a program into an endless retry, so later runs get only so much more time.
enum { RERUN_FACTOR = 5, RERUN_EXTRA_SECONDS = 5 };

static double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void set_first_verdicts(Report *report)
{
    VEC_EACH(finding, report->findings.list) {
        bool unobservable =
            finding->static_only || rule_info(finding->rule)->traits & RULE_STATIC_ONLY;
        finding->verdict = unobservable ? VERDICT_STATIC_ONLY : VERDICT_NOT_REACHED;
    }
}

static void judge_plain_run(Trial *trial, const RunOptions *options, const RunResult *run)
{
    trial_collect_news(trial, options, run);
    VEC_EACH(finding, trial->report->findings.list)
        if (finding_is_open(finding) && !finding_is_unchecked(finding) &&
            !finding->conditions.failing_call.file && steer_has_devices(options, finding) &&
            trial_ran_well(trial, finding, run))
            finding->verdict = VERDICT_NOT_REPRODUCED;
}

static void try_other_devices(Trial *trial)
{
    bool tried[RUN_MAX_DEVICES + 1] = {false};
    VEC_EACH(finding, trial->report->findings.list) {
        RunOptions options = trial->run;
        options.devices = finding->conditions.device_count;
        if (!finding_is_open(finding) || steer_has_devices(&trial->run, finding) ||
            options.devices < 0 || options.devices > RUN_MAX_DEVICES || tried[options.devices])
            continue;
        tried[options.devices] = true;
        RunResult run;
        if (!trial_run(trial, &options, &run))
            return;
        judge_plain_run(trial, &options, &run);
        steer_error_paths(trial, &options, &run);
        run_result_free(&run);
    }
}

static bool has_any_line(const RunResult *run)
{
    VEC_EACH(call, run->calls)
        for (size_t i = 0; i < call->moment.stack.count; i++)
            if (!call->moment.stack.frames[i].system && call->moment.stack.frames[i].location.file)
                return true;
    return false;
}

// Returns whether the run can be matched with the sources at all.
static bool describe_plain_run(Trial *trial, const RunResult *run)
{
    Report *report = trial->report;
    bool usable = has_any_line(run);
    run_add_notices(&trial->run, run, report);
    if (!usable && run->without_lines.count)
        report_notice(report, NOTICE_FAILURE, NULL,
                      "nothing could be confirmed without a line table: build the program with -g");
    return usable;
}

static void describe_trial(Trial *trial)
{
    Report *report = trial->report;
    if (trial->run_count > 1)
        report_notice(report, NOTICE_REMARK, NULL, "the program was run %d times",
                      trial->run_count);
    if (trial->out_of_runs)
        report_notice(report, NOTICE_REMARK, NULL,
                      "some findings were left untried after %d run%s; --max-runs allows more",
                      trial->run_count, plural((size_t)trial->run_count));
}

static void hold_trial(Trial *trial)
{
    RunResult plain;
    double start = seconds_now();
    if (!trial_run(trial, &trial->run, &plain))
        return;
    double enough = (seconds_now() - start) * RERUN_FACTOR + RERUN_EXTRA_SECONDS;
    if (describe_plain_run(trial, &plain)) {
        trial->run.timeout = enough < trial->run.timeout ? enough : trial->run.timeout;
        judge_plain_run(trial, &trial->run, &plain);
        steer_error_paths(trial, &trial->run, &plain);
        if (trial->run.backend == BACKEND_EMULATED)
            try_other_devices(trial);
        steer_unchecked(trial, &trial->run, &plain);
    }
    run_result_free(&plain);
}

void confirm_report(Report *report, const Program *program, const ConfirmOptions *options)
{
    Trial trial = {.report = report,
                   .options = options,
                   .knowledge = knowledge_of(program),
                   .max_runs = options->max_runs ? options->max_runs : DEFAULT_MAX_RUNS};
    trial.run = (RunOptions){.argv = options->argv,
                             .backend = options->backend,
                             .target = report->target,
                             .devices = options->devices,
                             .timeout = options->timeout > 0 ? options->timeout : DEFAULT_TIMEOUT,
                             .quiet = true,
                             .kernels = trial.knowledge.kernels.items,
                             .kernel_count = trial.knowledge.kernels.count};
    set_first_verdicts(report);
    if (options->argv)
        hold_trial(&trial);
    describe_trial(&trial);
    VEC_EACH(finding, trial.news.list)
        findings_add(&report->findings, finding);
    findings_free(&trial.news);
    knowledge_free(&trial.knowledge);
}
