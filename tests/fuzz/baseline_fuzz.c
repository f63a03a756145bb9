// A baseline that can be read can be written, and reads back with the same entries.
#include "commands/check/baseline.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Baseline baseline = {0}, again = {0};
    char *error = baseline_parse(&baseline, (const char *)data, size);
    if (!error) {
        char *text = baseline_print(&baseline, &size);
        if (baseline_parse(&again, text, size) || again.entries.count != baseline.entries.count)
            abort();
        free(text);
    }
    free(error);
    baseline_free(&baseline);
    baseline_free(&again);
    return 0;
}
