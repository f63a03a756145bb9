// The few functions of the C library that are watched, and the way to the real ones.
#pragma once

#define EXPORTED __attribute__((visibility("default")))

// clang-format off
#define WATCHED_FUNCTIONS(EACH)                                                                    \
    EACH(free) EACH(munmap) EACH(pthread_create) EACH(sigaction) EACH(signal)                      \
    EACH(read) EACH(pread) EACH(pread64) EACH(recv) EACH(fread)                                    \
    EACH(write) EACH(pwrite) EACH(pwrite64) EACH(writev) EACH(send) EACH(fwrite)
// clang-format on

#define WATCHED_INDEX(name) WATCHED_##name,
typedef enum Watched { WATCHED_FUNCTIONS(WATCHED_INDEX) WATCHED_COUNT } Watched;

void *libc_next(Watched function);
#define NEXT(name) ((__typeof__(&name))libc_next(WATCHED_##name))

// Finds the real functions, and starts to follow fork and exit. It must run without the lock.
void libc_start(void);
