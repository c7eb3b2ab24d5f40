// Threads, and a lock that they can sleep on, for POSIX and Win32.
#ifndef CB_BASE_THREAD_H
#define CB_BASE_THREAD_H

#include <stdbool.h>

// Neither struct may move while it is in use.
#ifdef _WIN32
typedef struct cb_monitor {
    void *lock, *changed; // An SRWLOCK and a CONDITION_VARIABLE, without windows.h.
} cb_monitor;
typedef void *cb_thread_handle;
#else
#include <pthread.h>
typedef struct cb_monitor {
    pthread_mutex_t lock;
    pthread_cond_t changed;
} cb_monitor;
typedef pthread_t cb_thread_handle;
#endif

typedef struct cb_thread {
    cb_thread_handle handle;
    void (*run)(void *data);
    void *data;
} cb_thread;

bool cb_monitor_create(cb_monitor *monitor);
void cb_monitor_destroy(cb_monitor *monitor);
void cb_monitor_lock(cb_monitor *monitor);
void cb_monitor_unlock(cb_monitor *monitor);

// Gives up the lock while it sleeps. It may wake for no reason.
void cb_monitor_wait(cb_monitor *monitor);
void cb_monitor_wake_all(cb_monitor *monitor);

bool cb_thread_start(cb_thread *thread, void (*run)(void *data), void *data);
void cb_thread_join(cb_thread *thread);

#endif
