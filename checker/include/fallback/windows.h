// Enough of Windows to check its programs elsewhere: basic types, threads, waits, clocks, and pipes.
#pragma once

#include "process.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#define WINAPI
#ifndef APIENTRY
#define APIENTRY
#endif
#define CALLBACK
#define VOID void
#define CONST const
#ifndef TRUE
#define TRUE 1
#define FALSE 0
#endif
#define INFINITE 0xffffffff
#define MAX_PATH 260
#define CREATE_SUSPENDED 4
#define WAIT_OBJECT_0 0
#define WAIT_TIMEOUT 258
#define WAIT_FAILED 0xffffffff
#define MAXIMUM_WAIT_OBJECTS 64
#define STILL_ACTIVE 259
#define ERROR_SUCCESS 0
#define ERROR_BROKEN_PIPE 109
#define ERROR_NO_DATA 232
#define ERROR_PIPE_NOT_CONNECTED 233
#define INVALID_HANDLE_VALUE ((HANDLE)-1)
#define TEXT(literal) literal
#define ZeroMemory(memory, size) memset(memory, 0, size)
#define CopyMemory memcpy

typedef void *HANDLE, *HINSTANCE, *HMODULE, *HWND, *LPVOID, *PVOID;
typedef const void *LPCVOID;
typedef char CHAR, TCHAR, *LPSTR, *LPTSTR;
typedef const char *LPCSTR, *LPCTSTR;
typedef unsigned char BYTE, UCHAR;
typedef unsigned short WORD, USHORT;
typedef int BOOL, INT;
typedef unsigned UINT;
typedef long LONG, HRESULT;
typedef unsigned long DWORD, ULONG, *LPDWORD;
typedef long long LONGLONG, INT64;
typedef unsigned long long ULONGLONG, UINT64, DWORD64;
typedef float FLOAT;
typedef size_t SIZE_T;
typedef intptr_t INT_PTR, LONG_PTR;
typedef uintptr_t UINT_PTR, ULONG_PTR, DWORD_PTR;
typedef union { struct { unsigned LowPart; int HighPart; }; LONGLONG QuadPart; } LARGE_INTEGER;
typedef union { struct { unsigned LowPart, HighPart; }; ULONGLONG QuadPart; } ULARGE_INTEGER;
typedef struct { unsigned dwLowDateTime, dwHighDateTime; } FILETIME;
typedef struct {
    WORD wYear, wMonth, wDayOfWeek, wDay, wHour, wMinute, wSecond, wMilliseconds;
} SYSTEMTIME;
typedef struct {
    DWORD nLength;
    LPVOID lpSecurityDescriptor;
    BOOL bInheritHandle;
} SECURITY_ATTRIBUTES, *LPSECURITY_ATTRIBUTES;
typedef struct { void *opaque[5]; } CRITICAL_SECTION, *LPCRITICAL_SECTION;
typedef DWORD (*LPTHREAD_START_ROUTINE)(LPVOID);

#ifdef __cplusplus
extern "C" {
#endif
HANDLE CreateThread(LPSECURITY_ATTRIBUTES, SIZE_T, LPTHREAD_START_ROUTINE, LPVOID, DWORD, LPDWORD);
__attribute__((noreturn)) void ExitThread(DWORD), ExitProcess(UINT);
HANDLE GetCurrentThread(void), GetCurrentProcess(void);
DWORD GetCurrentThreadId(void), GetCurrentProcessId(void), ResumeThread(HANDLE), GetLastError(void);
BOOL GetExitCodeThread(HANDLE, LPDWORD), TerminateThread(HANDLE, DWORD),
    SetThreadPriority(HANDLE, int), CloseHandle(HANDLE);

DWORD WaitForSingleObject(HANDLE, DWORD), WaitForMultipleObjects(DWORD, const HANDLE *, BOOL, DWORD);
HANDLE CreateEvent(LPSECURITY_ATTRIBUTES, BOOL, BOOL, LPCSTR),
    CreateMutex(LPSECURITY_ATTRIBUTES, BOOL, LPCSTR),
    CreateSemaphore(LPSECURITY_ATTRIBUTES, LONG, LONG, LPCSTR);
BOOL SetEvent(HANDLE), ResetEvent(HANDLE), ReleaseMutex(HANDLE), ReleaseSemaphore(HANDLE, LONG, LONG *);
void InitializeCriticalSection(LPCRITICAL_SECTION), DeleteCriticalSection(LPCRITICAL_SECTION),
    EnterCriticalSection(LPCRITICAL_SECTION), LeaveCriticalSection(LPCRITICAL_SECTION);
LONG InterlockedIncrement(volatile LONG *), InterlockedDecrement(volatile LONG *),
    InterlockedExchange(volatile LONG *, LONG);

BOOL CreatePipe(HANDLE *, HANDLE *, LPSECURITY_ATTRIBUTES, DWORD),
    PeekNamedPipe(HANDLE, LPVOID, DWORD, LPDWORD, LPDWORD, LPDWORD),
    ReadFile(HANDLE, LPVOID, DWORD, LPDWORD, LPVOID), WriteFile(HANDLE, LPCVOID, DWORD, LPDWORD, LPVOID),
    TerminateProcess(HANDLE, UINT);

void GetSystemTimeAsFileTime(FILETIME *), GetSystemTime(SYSTEMTIME *), GetLocalTime(SYSTEMTIME *);
void Sleep(DWORD), OutputDebugString(LPCSTR);
DWORD GetTickCount(void);
BOOL QueryPerformanceCounter(LARGE_INTEGER *), QueryPerformanceFrequency(LARGE_INTEGER *);
HMODULE LoadLibrary(LPCSTR);
void *GetProcAddress(HMODULE, LPCSTR);
BOOL FreeLibrary(HMODULE);
#ifdef __cplusplus
}
#endif
