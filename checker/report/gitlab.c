// GitLab's Code Quality report, which annotates a merge request. Notes are left out.
#include "report/fingerprint.h"
#include "report/formats.h"
#include "report/plain_text.h"
#include "report/unicode.h"
#include "support/hash.h"

typedef struct Issue {
    const char *check, *severity, *fingerprint;
    Location location;
    char *text; // taken
} Issue;

static void add_issue(json_t *issues, Sources *sources, Issue issue)
{
    Location at = issue.location;
    json_t *location = json_pack("{so s{si}}", "path",
                                 unicode_json(at.file ? sources_name(sources, at.file) : "."),
                                 "lines", "begin", at.line ? (int)at.line : 1);
    json_array_append_new(issues,
                          json_pack("{so ss ss ss so}", "description", unicode_json(issue.text),
                                    "check_name", issue.check, "fingerprint", issue.fingerprint,
                                    "severity", issue.severity, "location", location));
    free(issue.text);
}

// The format has no place for what went wrong, and an empty list would look clean.
static void add_failure(json_t *issues, Sources *sources, const Notice *notice)
{
    Hash hash = {0};
    hash_add_string(&hash, sources_name(sources, notice->file));
    hash_add_string(&hash, notice->message);
    HashText fingerprint = hash_text(hash);
    add_issue(issues, sources,
              (Issue){"cudavet-failure",
                      "blocker",
                      fingerprint.digits,
                      {.file = notice->file},
                      plain_text_of_notice(notice)});
}

void gitlab_write_report(FILE *out, Report *report)
{
    Sources *sources = &report->sources;
    json_t *issues = json_array();
    Map seen = {0};
    VEC_EACH(finding, report->findings.list) {
        Fingerprint fingerprint = fingerprint_distinct(sources, finding, &seen);
        const char *severity = finding->level == LEVEL_ERROR ? "critical" : "major";
        if (finding->level > LEVEL_NOTE)
            add_issue(issues, sources,
                      (Issue){rule_info(finding->rule)->id, severity, fingerprint.text,
                              finding->location, plain_text_of_finding(finding, sources)});
    }
    VEC_EACH(notice, report->notices)
        if (notice->kind == NOTICE_FAILURE)
            add_failure(issues, sources, notice);
    map_free(&seen);
    json_write_document(out, issues);
}
