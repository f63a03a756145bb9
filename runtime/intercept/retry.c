// System calls whose buffers are not worth decoding. If one fails on a fence, all fences are lifted
// and it is made again. The functions are named by their symbols, so that one signature serves.
#include "runtime/arch/system_call.h"
#include "runtime/base/fences.h"
#include "runtime/base/lock.h"
#include "runtime/intercept/libc.h"

#include <errno.h>

typedef long Generic(long, long, long, long, long, long);

static bool lifted_fences(void)
{
    if (errno != EFAULT || inside_library || !fences_exist())
        return false;
    library_enter();
    fences_remove(0, UINT64_MAX);
    library_leave();
    return true;
}

// Many return an int, which leaves the upper half of the register undefined.
static long call(Watched function, const long *word)
{
    Generic *next = (Generic *)libc_next(function);
    int saved_errno = errno;
    long result = next(word[0], word[1], word[2], word[3], word[4], word[5]);
    if ((int)result != -1 || !lifted_fences())
        return result;
    errno = saved_errno;
    return next(word[0], word[1], word[2], word[3], word[4], word[5]);
}

#define RETRY(name)                                                                                \
    EXPORTED Generic retried_##name __asm__(#name);                                                \
    long retried_##name(long a, long b, long c, long d, long e, long f)                            \
    {                                                                                              \
        return call(WATCHED_##name, (const long[]){a, b, c, d, e, f});                             \
    }
RETRIED_FUNCTIONS(RETRY)

// Allocators call this before dlsym can work, so it does not go through the C library's.
EXPORTED long retried_syscall(long number, long a, long b, long c, long d, long e,
                              long f) __asm__("syscall");
UNINSTRUMENTED long retried_syscall(long number, long a, long b, long c, long d, long e, long f)
{
    enum { LAST_ERRNO = 4095 };
    for (;;) {
        long result = system_call(number, (const long[]){a, b, c, d, e, f});
        if (result >= 0 || result < -LAST_ERRNO)
            return result;
        errno = (int)-result;
        if (!lifted_fences())
            return -1;
    }
}
