#include "base/clock.h"

#ifdef _WIN32

#include <windows.h>

static double seconds_of(FILETIME time)
{
    return 1e-7 * (4294967296.0 * time.dwHighDateTime + time.dwLowDateTime);
}

double cb_clock_seconds(void)
{
    LARGE_INTEGER now, per_second;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&per_second);
    return (double)now.QuadPart / (double)per_second.QuadPart;
}

double cb_clock_cpu_seconds(void)
{
    FILETIME began, ended, kernel = {0}, user = {0};
    GetProcessTimes(GetCurrentProcess(), &began, &ended, &kernel, &user);
    return seconds_of(kernel) + seconds_of(user);
}

double cb_clock_thread_seconds(void)
{
    FILETIME began, ended, kernel = {0}, user = {0};
    GetThreadTimes(GetCurrentThread(), &began, &ended, &kernel, &user);
    return seconds_of(kernel) + seconds_of(user);
}

#else

#include <time.h>

static double read_clock(clockid_t clock)
{
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

double cb_clock_seconds(void)
{
    return read_clock(CLOCK_MONOTONIC);
}

double cb_clock_cpu_seconds(void)
{
    return read_clock(CLOCK_PROCESS_CPUTIME_ID);
}

double cb_clock_thread_seconds(void)
{
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

#endif
