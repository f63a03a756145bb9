// A fault is reported only if no guess decides it.
// RUN: %expect %s
#include "check.h"

#include <cuda.h>
#include <cuda_runtime.h>

int unseen_choice(void);
int unseen_is_device(const void *pointer);
void unseen_keep(void *pointer);
void unseen_fill(void **pointer);

static void right_two_guesses_may_agree(void)
{
    void *p;
    if (unseen_choice())
        CHECK(cudaMallocHost(&p, 64));
    else
        p = malloc(64);
    if (unseen_choice())
        CHECK(cudaFreeHost(p));
    else
        free(p);
}

static void wrong_one_value_tested_twice(void)
{
    int pinned = unseen_choice();
    void *p;
    if (pinned)
        CHECK(cudaMallocHost(&p, 64));
    else
        p = malloc(64);
    if (pinned)
        free(p); // error: mismatched-free
    else
        free(p);
}

static void wrong_whatever_is_guessed(void)
{
    void *p;
    int noise = 0;
    CHECK(cudaMalloc(&p, 64));
    if (unseen_choice())
        noise++;
    if (unseen_choice())
        CHECK(cudaMemset(p, noise, 64));
    CHECK(cudaFree(p));
    CHECK(cudaFree(p)); // error: double-free
}

static void right_conditions_are_remembered(void)
{
    int mode = unseen_choice();
    void *p;
    CHECK(cudaMalloc(&p, 64));
    if (mode > 2)
        CHECK(cudaFree(p));
    if (mode <= 2)
        CHECK(cudaFree(p));
}

static void right_kind_asked_of_unseen_code(void)
{
    void *p;
    CHECK(cudaMalloc(&p, 64));
    if (unseen_is_device(p))
        CHECK(cudaFree(p));
    else
        free(p);
}

static void right_escaped_is_no_leak(void)
{
    void *p;
    CHECK(cudaMalloc(&p, 64));
    unseen_keep(p);
}

static void right_unseen_code_may_replace(void)
{
    void *p;
    CHECK(cudaMalloc(&p, 64));
    CHECK(cudaFree(p));
    unseen_fill(&p);
    CHECK(cudaFree(p));
}

static void wrong_on_the_error_path(void)
{
    void *a = NULL, *b = NULL;
    if (cudaMalloc(&a, 64) != cudaSuccess)
        return;
    if (cudaMalloc(&b, 64) != cudaSuccess) {
        (void)cudaFree(a);
        goto done;
    }
    (void)cudaFree(b);
done:
    (void)cudaFree(a); // error: double-free
}

#define BRANCH(n)                                                                                  \
    if (rand() % 2)                                                                                \
        CHECK(cudaMemset(p, n, 64));
#define TEN(n) BRANCH(n) BRANCH(n) BRANCH(n) BRANCH(n) BRANCH(n) BRANCH(n) BRANCH(n) BRANCH(n) BRANCH(n) BRANCH(n)

static void wrong_after_many_branches(void)
{
    void *p;
    CHECK(cudaMalloc(&p, 64));
    TEN(1) TEN(2) TEN(3) TEN(4) TEN(5) TEN(6) TEN(7) TEN(8) TEN(9) TEN(10)
    CHECK(cudaFreeHost(p)); // error: mismatched-free
}

static void wrong_among_optional_buffers(void)
{
    void *p, *extra[6] = {0};
    CHECK(cudaMalloc(&p, 64));
    for (int i = 0; i < 6; i++)
        if (rand() % 2)
            CHECK(cudaMalloc(&extra[i], 64));
    for (int i = 0; i < 6; i++)
        CHECK(cudaFree(extra[i]));
    free(p); // error: mismatched-free
}

void unseen_log(const char *format, ...);
void unseen_set_up(void);
void glFlush(void);

static void wrong_logging_binds_no_context(void)
{
    CHECK(cuInit(0));
    unseen_log("device %d\n", 0);
    glFlush();
    CHECK(cuCtxSynchronize()); // error: no-current-context
}

static void right_unseen_code_may_bind_one(void)
{
    unseen_set_up();
    CHECK(cuCtxSynchronize());
}
