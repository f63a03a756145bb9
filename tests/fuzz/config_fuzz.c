// .cudavet.yaml, and matching with the patterns in it.
#include "config/config.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Config config = {.folder = "/project"};
    free(config_parse(&config, (const char *)data, size).message);
    Finding finding = {.rule = RULE_LEAK, .location.file = "/project/src/old/a.cu"};
    config_excludes(&config, finding.location.file);
    config_level(&config, &finding);
    config_free(&config);
    return 0;
}
