// What check, run and confirm share: the configuration, the report, its printing and the status.
//
//     Session session;
//     if (session_open(&session, options))
//         ... findings_add(&session.report.findings, ...), report_notice(&session.report, ...)
//     return session_close(&session, stderr);
#pragma once

#include "cli/commands.h"
#include "report/report.h"

typedef struct Session {
    const Options *options;
    Report report; // its `target` is the one to judge by
} Session;

// Reads the configuration. If that fails, the report says why. Close the session either way.
bool session_open(Session *session, const Options *options);

// Orders the findings, and drops duplicates and those that are turned off or ignored. Closing
// does this too, so it is only needed to see the findings that will be shown.
void session_triage(Session *session);

// Prints the report on `stream` or to the files asked for, and frees the session. The status is
// EXIT_TROUBLE if the report holds a NOTICE_FAILURE, and else follows --fail-on.
ExitStatus session_close(Session *session, FILE *stream);
