#include "cli/session.h"

#include "report/formats.h"

#include <unistd.h>

bool session_open(Session *session, const Options *options)
{
    *session = (Session){.options = options};
    session->report.sources.root = getcwd(NULL, 0);
    if (options->target != OPTION_UNSET)
        session->report.target = (Target)options->target;
    return true;
}

void session_triage(Session *session)
{
    report_order(&session->report);
}

ExitStatus session_close(Session *session, FILE *stream)
{
    Report *report = &session->report;
    session_triage(session);
    if (session->options->format == FORMAT_JSON) {
        json_write_report(stream, report);
    } else {
        text_write_findings(stream, report, (TextStyle){0});
        text_write_summary(stream, report, (TextStyle){0});
    }
    ExitStatus status = report_failed(report)         ? EXIT_TROUBLE
                        : report->findings.list.count ? EXIT_FINDINGS
                                                      : EXIT_CLEAN;
    report_free(report);
    return status;
}
