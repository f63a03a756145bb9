// RUN: %fresh && grep -v '^ *// \(RUN\|CHECK\)' %s > ignore.c
// RUN: status 1 %check ignore.c | grep -v '^ ' | FileCheck %s --implicit-check-not='ignore.c:'
#include <cuda_runtime.h>

// clang-format off
void silenced(void *data)
{
    cudaMemset(data, 0, 1); // cudavet: ignore[unchecked-status] its own line
    // cudavet: ignore[leak, statuses] the next line,
    // past more comments
    cudaMemset(data, 0, 2);
    /* cudavet: ignore[unchecked-*] */ cudaMemset(data, 0, 3);
    cudaMemset(data, 0,
               4); // cudavet: ignore[unchecked-status] any line of the call
#if 0
    cudaMemset(data, 0, 5); // cudavet: ignore[unchecked-status] not compiled, so not judged
#endif
}

void reported(void *data, const char **text)
{
    *text = "// cudavet: ignore[unchecked-status]"; cudaMemset(data, 0, 6);
    // CHECK: ignore.c:20:53: warning:
    *text = 0; // cudavet: ignore[unchecked-status]
    // CHECK: ignore.c:21:16: note: this comment silences nothing: no such finding is on its line [unused-ignore]
    cudaMemset(data, 0, 7); // cudavet: ignore[unchecked-staus]
    // CHECK: ignore.c:22:5: warning:
    // CHECK: ignore.c:22:29: note: unknown rule 'unchecked-staus'; did you mean 'unchecked-status'?
    // cudavet: ignore
    // CHECK: ignore.c:23:5: note: this comment names no rule
}

#define DROP(call) call
void wrapped(void *data)
{
    // cudavet: ignore[unchecked-status] the call belongs to the next line
    DROP(
        cudaMemset(data, 0, 8));
}
// CHECK: not shown: 5 ignored by comments
