// The threads of Microsoft's C library, and the keywords that their users write.
#pragma once

#include <stdint.h>

#ifndef __stdcall
#define __stdcall
#define __cdecl
#endif
#ifndef __declspec
#define __declspec(what)
#endif

#ifdef __cplusplus
extern "C" {
#endif
uintptr_t _beginthread(void (*)(void *), unsigned, void *);
uintptr_t _beginthreadex(void *, unsigned, unsigned (*)(void *), void *, unsigned, unsigned *);
__attribute__((noreturn)) void _endthread(void), _endthreadex(unsigned);
int _getpid(void);
#ifdef __cplusplus
}
#endif
