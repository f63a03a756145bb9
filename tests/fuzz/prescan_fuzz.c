// A source file, through all that reads one ahead of libclang.
#include "frontend/launches.h"
#include "frontend/modules.h"
#include "frontend/prefix.h"
#include "fuzz.h"
#include "project/relevance.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char kernel[] = "/absent/a.cu", host[] = "/absent/b.c";
    Overlay overlays[] = {{kernel, (const char *)data, size},
                          {host, (const char *)data + size / 2, size - size / 2},
                          {"/absent/a.h", (const char *)data, size / 2}};
    FileTable files = {.overlays = overlays, .overlay_count = COUNT_OF(overlays)};
    Job jobs[] = {{.source = kernel, .language = LANGUAGE_CUDA}, {.source = host}};
    IncludeGraph includes = include_graph_of(&files, &jobs[0]);
    Prefix prefix = prefix_plan(&jobs[0], &includes);
    free(relevance_find_unrelated(jobs, COUNT_OF(jobs), &files));
    char *text = xstrndup((const char *)data, size);
    launches_respell(text);
    modules_respell(text);
    free(text);
    prefix_free(&prefix);
    include_graph_free(&includes);
    file_table_free(&files);
    return 0;
}
