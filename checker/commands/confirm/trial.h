// The state that the runs of one confirmation share, and the step that each of them takes.
#pragma once

#include "commands/confirm/confirm.h"
#include "commands/confirm/knowledge.h"

typedef struct Trial {
    Report *report;
    const ConfirmOptions *options;
    Knowledge knowledge;
    RunOptions run; // what every run starts from
    int run_count, max_runs;
    bool out_of_runs; // one more was wanted
    Findings news;    // what only a run saw
} Trial;

// Runs the program, and confirms every finding that the run shows. Returns false, with nothing to
// free, if no more runs are allowed.
bool trial_run(Trial *trial, const RunOptions *options, RunResult *run);

// Notes the run's findings that the analysis missed.
void trial_collect_news(Trial *trial, const RunOptions *options, const RunResult *run);

void trial_confirm(Trial *trial, Finding *finding, const RunOptions *options);

// Whether the run surely took the finding's path without fault, given that its conditions held.
bool trial_ran_well(Trial *trial, const Finding *finding, const RunResult *run);

// Whether a further run could change its verdict.
bool finding_is_open(const Finding *finding);

// Whether the finding says that a failure would go unnoticed.
bool finding_is_unchecked(const Finding *finding);
