// A process's log, and the findings that are made of it.
#include "commands/run/findings.h"
#include "fuzz.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    RunResult result = {0};
    Findings findings = {0};
    Sources sources = {.root = xstrdup("/")};
    Symbols symbols = {.arena = &result.arena};
    ProcessLog log = {.symbols = &symbols};
    char *text = memcpy(xcalloc(size + 1, 1), data, size);
    for (size_t i = 0; i < size; i++) // keeps the modules that it names within the working folder
        text[i] = text[i] == '/' ? '_' : text[i];
    process_log_read(&log, text, size);
    VEC_EACH(violation, log.violations)
        VEC_PUSH(result.findings, finding_of_violation(&log, violation, &sources, &result.arena));
    run_collect_findings(&result, &findings);
    findings_free(&findings);
    process_log_free(&log);
    symbols_free(&symbols);
    sources_free(&sources);
    run_result_free(&result);
    free(text);
    return 0;
}
