// A system call that is given a protected page fails with EFAULT rather than faulting, so the
// common ones are checked beforehand.
#undef _FORTIFY_SOURCE // it would define some of these functions inline
#include "runtime/base/lock.h"
#include "runtime/intercept/libc.h"
#include "runtime/verify/guards.h"

#include <stdio.h>
#include <sys/socket.h>
#include <sys/uio.h>
#include <unistd.h>

static void check(Address start, size_t size, bool writes, void *return_address)
{
    if (inside_library || !ledger_may_hold(start, size))
        return;
    library_enter();
    guards_system_access(start, size, writes, (uint64_t)return_address);
    library_leave();
}

#define WATCH(Result, name, start, size, writes, parameters, arguments)                            \
    EXPORTED Result name parameters                                                                \
    {                                                                                              \
        check((Address)(start), size, writes, __builtin_return_address(0));                        \
        return NEXT(name) arguments;                                                               \
    }

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
// clang-format off
WATCH(ssize_t, read, to, n, true, (int fd, void *to, size_t n), (fd, to, n))
WATCH(ssize_t, pread, to, n, true, (int fd, void *to, size_t n, off_t at), (fd, to, n, at))
WATCH(ssize_t, pread64, to, n, true, (int fd, void *to, size_t n, off64_t at), (fd, to, n, at))
WATCH(ssize_t, recv, to, n, true, (int fd, void *to, size_t n, int how), (fd, to, n, how))
WATCH(size_t, fread, to, size * n, true, (void *to, size_t size, size_t n, FILE *file),
      (to, size, n, file))
WATCH(ssize_t, write, from, n, false, (int fd, const void *from, size_t n), (fd, from, n))
WATCH(ssize_t, pwrite, from, n, false, (int fd, const void *from, size_t n, off_t at),
      (fd, from, n, at))
WATCH(ssize_t, pwrite64, from, n, false, (int fd, const void *from, size_t n, off64_t at),
      (fd, from, n, at))
WATCH(ssize_t, send, from, n, false, (int fd, const void *from, size_t n, int how),
      (fd, from, n, how))
WATCH(size_t, fwrite, from, size * n, false, (const void *from, size_t size, size_t n, FILE *file),
      (from, size, n, file))
// clang-format on

EXPORTED ssize_t writev(int fd, const struct iovec *parts, int count)
{
    for (int i = 0; i < count; i++)
        check((Address)(parts[i].iov_base), parts[i].iov_len, false, __builtin_return_address(0));
    return NEXT(writev)(fd, parts, count);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
