// The few functions of the C library that are watched, and the way to the real ones.
#pragma once

#define EXPORTED __attribute__((visibility("default")))

// clang-format off
#define WATCHED_FUNCTIONS(EACH)                                                                    \
    EACH(free) EACH(munmap) EACH(pthread_create) EACH(sigaction) EACH(signal)                      \
    EACH(read) EACH(pread) EACH(pread64) EACH(recv) EACH(fread)                                    \
    EACH(write) EACH(pwrite) EACH(pwrite64) EACH(writev) EACH(send) EACH(fwrite)                   \
    EACH(readv) EACH(preadv) EACH(preadv64) EACH(preadv2) EACH(preadv64v2) EACH(recvfrom)          \
    EACH(pwritev) EACH(pwritev64) EACH(pwritev2) EACH(pwritev64v2) EACH(sendto)                    \
    EACH(recvmsg) EACH(sendmsg) EACH(getrandom) EACH(fread_unlocked) EACH(fwrite_unlocked)         \
    EACH(__read_chk) EACH(__pread_chk) EACH(__pread64_chk) EACH(__recv_chk) EACH(__recvfrom_chk)   \
    EACH(__fread_chk) RETRIED_FUNCTIONS(EACH) EACH(pthread_sigmask) EACH(sigprocmask)              \
    EACH(execve) EACH(execvpe) EACH(fexecve) EACH(posix_spawn) EACH(posix_spawnp) EACH(system)     \
    EACH(popen)

// These take at most six words, and have done nothing if they fail with EFAULT.
#define RETRIED_FUNCTIONS(EACH)                                                                    \
    EACH(ioctl) EACH(stat) EACH(stat64) EACH(fstat) EACH(fstat64) EACH(lstat) EACH(lstat64)        \
    EACH(pipe) EACH(pipe2) EACH(uname) EACH(getrusage) EACH(getentropy) EACH(getsockopt)           \
    EACH(setsockopt) EACH(poll) EACH(epoll_wait) EACH(sendmmsg) EACH(readlink) EACH(vmsplice)      \
    EACH(process_vm_readv) EACH(process_vm_writev)
// clang-format on

#define WATCHED_INDEX(name) WATCHED_##name,
typedef enum Watched { WATCHED_FUNCTIONS(WATCHED_INDEX) WATCHED_COUNT } Watched;

void *libc_next(Watched function);
#define NEXT(name) ((__typeof__(&name))libc_next(WATCHED_##name))

// Finds the real functions, and starts to follow fork and exit. It must run without the lock.
void libc_start(void);
