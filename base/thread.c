#include "base/thread.h"

#ifdef _WIN32

#include <process.h>
#include <windows.h>

bool cb_monitor_create(cb_monitor *monitor)
{
    InitializeSRWLock((SRWLOCK *)&monitor->lock);
    InitializeConditionVariable((CONDITION_VARIABLE *)&monitor->changed);
    return true;
}

void cb_monitor_destroy(cb_monitor *monitor)
{
    (void)monitor;
}

void cb_monitor_lock(cb_monitor *monitor)
{
    AcquireSRWLockExclusive((SRWLOCK *)&monitor->lock);
}

void cb_monitor_unlock(cb_monitor *monitor)
{
    ReleaseSRWLockExclusive((SRWLOCK *)&monitor->lock);
}

void cb_monitor_wait(cb_monitor *monitor)
{
    SleepConditionVariableSRW((CONDITION_VARIABLE *)&monitor->changed, (SRWLOCK *)&monitor->lock,
                              INFINITE, 0);
}

void cb_monitor_wake_all(cb_monitor *monitor)
{
    WakeAllConditionVariable((CONDITION_VARIABLE *)&monitor->changed);
}

static unsigned __stdcall enter(void *data)
{
    const cb_thread *thread = data;
    thread->run(thread->data);
    return 0;
}

bool cb_thread_start(cb_thread *thread, void (*run)(void *data), void *data)
{
    *thread = (cb_thread){.run = run, .data = data};
    thread->handle = (HANDLE)_beginthreadex(NULL, 0, enter, thread, 0, NULL);
    return thread->handle != NULL;
}

void cb_thread_join(cb_thread *thread)
{
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

#else

bool cb_monitor_create(cb_monitor *monitor)
{
    if (pthread_mutex_init(&monitor->lock, NULL) != 0) {
        return false;
    }
    if (pthread_cond_init(&monitor->changed, NULL) != 0) {
        pthread_mutex_destroy(&monitor->lock);
        return false;
    }
    return true;
}

void cb_monitor_destroy(cb_monitor *monitor)
{
    pthread_cond_destroy(&monitor->changed);
    pthread_mutex_destroy(&monitor->lock);
}

void cb_monitor_lock(cb_monitor *monitor)
{
    pthread_mutex_lock(&monitor->lock);
}

void cb_monitor_unlock(cb_monitor *monitor)
{
    pthread_mutex_unlock(&monitor->lock);
}

void cb_monitor_wait(cb_monitor *monitor)
{
    pthread_cond_wait(&monitor->changed, &monitor->lock);
}

void cb_monitor_wake_all(cb_monitor *monitor)
{
    pthread_cond_broadcast(&monitor->changed);
}

static void *enter(void *data)
{
    const cb_thread *thread = data;
    thread->run(thread->data);
    return NULL;
}

bool cb_thread_start(cb_thread *thread, void (*run)(void *data), void *data)
{
    *thread = (cb_thread){.run = run, .data = data};
    return pthread_create(&thread->handle, NULL, enter, thread) == 0;
}

void cb_thread_join(cb_thread *thread)
{
    pthread_join(thread->handle, NULL);
}

#endif
