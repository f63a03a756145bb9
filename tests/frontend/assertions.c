// `assert` is known however it is reached, and unevaluated operands are not run.
// RUN: not %cudavet check --cuda-path=none %s | FileCheck %s --implicit-check-not=warning: --implicit-check-not=error:
// RUN: not %cudavet check --cuda-path=none %s -- -x c++ | FileCheck %s --implicit-check-not=warning: --implicit-check-not=error:
#include <assert.h>
#include <cuda_runtime.h>
#include <stdlib.h>

#define ASSERT(x) assert(x)
#define MUST(call) ASSERT((call) == cudaSuccess)
#define QUIETLY(call) (void)(MUST(call))
#define SAME(statement) statement
#define CLEAR(p) MUST(cudaMemset(p, 0, 1))
#define REQUIRE(e) do { (void)__builtin_constant_p(e); if (!(e)) abort(); } while (0)

void forms(void *p)
{
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: {{.*}}[call-in-assert]
    MUST(cudaMemset(p, 0, 2));
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: {{.*}}[call-in-assert]
    QUIETLY(cudaMemset(p, 0, 3));
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: {{.*}}[call-in-assert]
    p ? SAME(MUST(cudaMemset(p, 0, 4))) : (void)0;
    // CHECK-DAG: warning: {{.*}}[call-in-assert]
    CLEAR(p);
    REQUIRE(cudaFree(p) == cudaSuccess);
}
