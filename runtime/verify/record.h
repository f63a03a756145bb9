// Writes what the verifier finds to the log, once for each site.
#pragma once

#include "rules/violation.h"
#include "runtime/base/functions.h"
#include "runtime/verify/sites.h"

// A Reporter's engine.
typedef struct Findings {
    SiteRecord *site;
    Level worst; // of the violations so far
    RuleId rule; // the worst one's
} Findings;

Reporter findings_reporter(Findings *findings);

void record_violation(SiteRecord *site, const Violation *violation);

// The site's violation may change its level later, by what the program does next.
void record_provisional(SiteRecord *site, const Violation *violation);
void record_correction(SiteRecord *site, Level level);

// `injection` is an index, or -1.
void record_call(SiteRecord *site, const Function *function, int status, int injection,
                 LogHeader before);

// Every site's next call is recorded again.
void record_new_epoch(void);
