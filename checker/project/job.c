#include "project/job.h"

#include "support/path.h"
#include "support/strings.h"

#include <string.h>

void job_free(Job *job)
{
    free(job->source);
    free(job->directory);
    free(job->output);
    free(job->toolkit);
    free(job->epilogue);
    strings_free(&job->flags);
    strings_free(&job->private_macros);
}

void job_define_private(Job *job, const char *name, const char *value)
{
    char *definition = xformat("%s=%s", name, value);
    VEC_EACH(old, job->private_macros) {
        if (strncmp(*old, definition, strlen(name) + 1) == 0) {
            free(*old);
            *old = definition;
            return;
        }
    }
    VEC_PUSH(job->private_macros, definition);
}

bool job_is_for_nvcc(const Job *job)
{
    return strings_contain(&job->private_macros, "__NVCC__=1");
}

const char *job_bundled_folder(void)
{
    static char *bundled;
    if (!bundled)
        bundled = path_installed("share/cudavet/include");
    return bundled;
}

Strings job_cuda_folders(const Job *job)
{
    Strings folders = {0};
    VEC_PUSH(folders, path_join(job_bundled_folder(), job->toolkit ? "compat" : "cuda"));
    if (!job->toolkit)
        return folders;
    // Naming /usr/include would move it ahead of the C++ library, and break #include_next.
    if (strcmp(job->toolkit, "/usr") != 0)
        VEC_PUSH(folders, path_join(job->toolkit, "include"));
    VEC_PUSH(folders, path_join(job->toolkit, "include/cccl"));
    return folders;
}
