// Gives each static finding a verdict by running the program, in as few runs as it can: once as it
// is, then with the devices and the failures that the remaining findings need.
#pragma once

#include "commands/run/run.h"
#include "link/program.h"
#include "report/report.h"

typedef struct ConfirmOptions {
    char *const *argv; // the program and its arguments, ending with null; null if there is none
    Backend backend;
    int devices; // 0: the run's default
    bool skips_kernels;
    double timeout; // for one run, in seconds; 0: a default
    int max_runs;   // 0: a default
    FILE *log;      // told before the program is run again; may be null
    // The findings before any were silenced, so that the run does not bring those back as news.
    const Findings *untriaged;
} ConfirmOptions;

// Judges the report's findings, and adds those that only the run saw and notices about the runs.
void confirm_report(Report *report, const Program *program, const ConfirmOptions *options);
