// A system call that is given a protected page fails with EFAULT rather than faulting, so the
// common ones are checked beforehand.
#undef _FORTIFY_SOURCE // it would define some of these functions inline
#include "runtime/base/lock.h"
#include "runtime/intercept/libc.h"
#include "runtime/verify/guards.h"

#include <limits.h>
#include <stdio.h>
#include <sys/random.h>
#include <sys/socket.h>
#include <sys/uio.h>
#include <unistd.h>

#undef fread_unlocked
#undef fwrite_unlocked

static void check(Address start, size_t size, bool writes, void *return_address)
{
    if (inside_library || !ledger_may_hold(start, size))
        return;
    library_enter();
    guards_system_access(start, size, writes, (uint64_t)return_address);
    library_leave();
}

static void check_parts(const struct iovec *parts, size_t count, bool writes, void *return_address)
{
    for (size_t i = 0; parts && count <= IOV_MAX && i < count; i++)
        check((Address)parts[i].iov_base, parts[i].iov_len, writes, return_address);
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
WATCH(ssize_t, recvfrom, to, n, true,
      (int fd, void *to, size_t n, int how, __SOCKADDR_ARG peer, socklen_t *length),
      (fd, to, n, how, peer, length))
WATCH(ssize_t, sendto, from, n, false,
      (int fd, const void *from, size_t n, int how, __CONST_SOCKADDR_ARG peer, socklen_t length),
      (fd, from, n, how, peer, length))
WATCH(ssize_t, getrandom, to, n, true, (void *to, size_t n, unsigned how), (to, n, how))
WATCH(size_t, fread_unlocked, to, size * n, true, (void *to, size_t size, size_t n, FILE *file),
      (to, size, n, file))
WATCH(size_t, fwrite_unlocked, from, size * n, false,
      (const void *from, size_t size, size_t n, FILE *file), (from, size, n, file))

// What _FORTIFY_SOURCE turns some of them into.
#define WATCH_FORTIFIED(Result, name, size, parameters, arguments)                                 \
    Result name parameters;                                                                        \
    WATCH(Result, name, to, size, true, parameters, arguments)
WATCH_FORTIFIED(ssize_t, __read_chk, n, (int fd, void *to, size_t n, size_t room), (fd, to, n, room))
WATCH_FORTIFIED(ssize_t, __pread_chk, n, (int fd, void *to, size_t n, off_t at, size_t room),
                (fd, to, n, at, room))
WATCH_FORTIFIED(ssize_t, __pread64_chk, n, (int fd, void *to, size_t n, off64_t at, size_t room),
                (fd, to, n, at, room))
WATCH_FORTIFIED(ssize_t, __recv_chk, n, (int fd, void *to, size_t n, size_t room, int how),
                (fd, to, n, room, how))
WATCH_FORTIFIED(ssize_t, __recvfrom_chk, n,
                (int fd, void *to, size_t n, size_t room, int how, void *peer, socklen_t *length),
                (fd, to, n, room, how, peer, length))
WATCH_FORTIFIED(size_t, __fread_chk, size * n,
                (void *to, size_t room, size_t size, size_t n, FILE *file), (to, room, size, n, file))

#define WATCH_PARTS(name, parts, count, writes, parameters, arguments)                             \
    EXPORTED ssize_t name parameters                                                               \
    {                                                                                              \
        check_parts(parts, (size_t)(count), writes, __builtin_return_address(0));                  \
        return NEXT(name) arguments;                                                               \
    }
#define WATCH_VECTOR(name, writes)                                                                 \
    WATCH_PARTS(name, v, n, writes, (int fd, const struct iovec *v, int n), (fd, v, n))
#define WATCH_VECTOR_AT(name, writes)                                                              \
    WATCH_PARTS(name, v, n, writes, (int fd, const struct iovec *v, int n, off_t at), (fd, v, n, at))
#define WATCH_VECTOR_AT_2(name, writes)                                                            \
    WATCH_PARTS(name, v, n, writes, (int fd, const struct iovec *v, int n, off_t at, int how),     \
                (fd, v, n, at, how))
WATCH_VECTOR(readv, true)           WATCH_VECTOR(writev, false)
WATCH_VECTOR_AT(preadv, true)       WATCH_VECTOR_AT(pwritev, false)
WATCH_VECTOR_AT(preadv64, true)     WATCH_VECTOR_AT(pwritev64, false)
WATCH_VECTOR_AT_2(preadv2, true)    WATCH_VECTOR_AT_2(pwritev2, false)
WATCH_VECTOR_AT_2(preadv64v2, true) WATCH_VECTOR_AT_2(pwritev64v2, false)
WATCH_PARTS(recvmsg, m ? m->msg_iov : NULL, m ? m->msg_iovlen : 0, true,
            (int fd, struct msghdr *m, int how), (fd, m, how))
WATCH_PARTS(sendmsg, m ? m->msg_iov : NULL, m ? m->msg_iovlen : 0, false,
            (int fd, const struct msghdr *m, int how), (fd, m, how))
    // clang-format on
    // NOLINTEND(readability-inconsistent-declaration-parameter-name)
