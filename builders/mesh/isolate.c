#include "builders/mesh/isolate.h"

#include "builders/mesh/reply.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    BASE_SECONDS = 5,
    SECONDS_PER_MB = 4,
    BASE_MB = 1024,
    MEMORY_PER_BYTE = 200,
    STALL_SECONDS = 3,
    ATTEMPTS = 4
};

typedef struct job {
    cb_model_reading *reading;
    cb_isolated_work *work;
    const void *context;
    size_t input_bytes;
} job;

typedef struct outcome {
    cb_writer reply;
    bool whole, stalled;
    int ending; // As waitpid gives it.
} outcome;

static void lower_limit(int resource, rlim_t value)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) == 0 && value < limit.rlim_cur) {
        limit.rlim_cur = value;
        setrlimit(resource, &limit);
    }
}

// The child starts with all its parent's address space, so the allowance comes on top of that.
static void limit_memory(rlim_t allowance)
{
    char text[64] = {0};
    const int file = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return;
    }
    if (read(file, text, sizeof text - 1) > 0) {
        lower_limit(RLIMIT_AS,
                    strtoull(text, NULL, 10) * (rlim_t)sysconf(_SC_PAGESIZE) + allowance);
    }
    close(file);
}

static void confine(size_t input_bytes)
{
    static const int fatal[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGXCPU, SIGINT, SIGTERM};
    sigset_t all;
    sigfillset(&all);
    for (size_t i = 0; i < CB_COUNT_OF(fatal); i++) {
        signal(fatal[i], SIG_DFL);
    }
    sigprocmask(SIG_UNBLOCK, &all, NULL);
    lower_limit(RLIMIT_CORE, 0);
    lower_limit(RLIMIT_CPU, BASE_SECONDS + ((rlim_t)input_bytes * SECONDS_PER_MB >> 20));
    limit_memory(((rlim_t)BASE_MB << 20) + (rlim_t)input_bytes * MEMORY_PER_BYTE);
}

static bool send_all(int channel, const void *data, size_t size)
{
    for (size_t done = 0; done < size;) {
        const ssize_t sent = write(channel, (const uint8_t *)data + done, size - done);
        if (sent < 0 && errno != EINTR) {
            return false;
        }
        done += sent > 0 ? (size_t)sent : 0;
    }
    return true;
}

// The reply goes with its length: another thread's child may hold the pipe open past its end.
static _Noreturn void serve(const job *j, int pipe_end)
{
    const int channel = fcntl(pipe_end, F_DUPFD, STDERR_FILENO + 1);
    const int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
    confine(j->input_bytes);

    cb_model model = {0};
    cb_strings warnings = {0};
    cb_error error = {{0}};
    cb_model_reading reading = *j->reading;
    reading.model = &model;
    reading.warnings = &warnings;
    reading.error = &error;
    cb_writer reply = {0};
    cb_reply_write(&reply, j->work(&reading, j->context), &reading);
    const bool sent = !reply.failed && send_all(channel, &reply.size, sizeof reply.size) &&
                      send_all(channel, reply.data, reply.size);
    _exit(sent ? EXIT_SUCCESS : EXIT_FAILURE);
}

static int64_t cpu_nanoseconds(pid_t child)
{
    clockid_t clock;
    struct timespec used;
    return clock_getcpuclockid(child, &clock) == 0 && clock_gettime(clock, &used) == 0
               ? (int64_t)used.tv_sec * 1000000000 + used.tv_nsec
               : -1;
}

// A child that uses no time at all is waiting for a lock that another thread held at the fork.
// glibc's allocator guards against that, but not every replacement for it does.
static bool await(int channel, pid_t child)
{
    int64_t before = -1;
    for (int idle = 0; idle < STALL_SECONDS;) {
        const int ready = poll(&(struct pollfd){.fd = channel, .events = POLLIN}, 1, 1000);
        if (ready > 0 || (ready < 0 && errno != EINTR)) {
            return true;
        }
        const int64_t now = cpu_nanoseconds(child);
        idle = now == before && now >= 0 ? idle + (ready == 0) : 0;
        before = now;
    }
    return false;
}

static bool receive(int channel, pid_t child, void *data, size_t size, outcome *result)
{
    for (size_t done = 0; done < size;) {
        result->stalled = !await(channel, child);
        const ssize_t got =
            result->stalled ? 0 : read(channel, (uint8_t *)data + done, size - done);
        if (got == 0 || (got < 0 && errno != EINTR)) {
            return false;
        }
        done += got > 0 ? (size_t)got : 0;
    }
    return true;
}

static cb_status cannot_start(const job *j, int code)
{
    return CB_FAIL(j->reading->error, code == ENOMEM ? CB_ERR_MEMORY : CB_ERR_IO,
                   "%s: cannot start a process to read it: %s", j->reading->path, strerror(code));
}

static cb_status attempt(const job *j, outcome *result)
{
    int ends[2];
    if (pipe(ends) != 0) {
        return cannot_start(j, errno);
    }
    const pid_t child = fork();
    const int cause = errno;
    if (child == 0) {
        close(ends[0]);
        serve(j, ends[1]);
    }
    close(ends[1]);
    if (child < 0) {
        close(ends[0]);
        return cannot_start(j, cause);
    }
    size_t size = 0;
    result->whole = receive(ends[0], child, &size, sizeof size, result) &&
                    cb_writer_extend(&result->reply, size) &&
                    receive(ends[0], child, result->reply.data, size, result);
    if (result->stalled || result->reply.failed) {
        kill(child, SIGKILL);
    }
    close(ends[0]);
    while (waitpid(child, &result->ending, 0) < 0 && errno == EINTR) {
    }
    return CB_OK;
}

static cb_status explain(cb_model_reading *reading, const outcome *result)
{
    const int cause = WIFSIGNALED(result->ending) ? WTERMSIG(result->ending) : 0;
    if (result->stalled || cause == SIGINT || cause == SIGTERM) {
        return CB_FAIL(reading->error, CB_ERR_IO,
                       "%s: the process reading it was stopped; try again", reading->path);
    }
    if (result->reply.failed || cause == SIGKILL) {
        return CB_FAIL(reading->error, CB_ERR_MEMORY, "%s: out of memory", reading->path);
    }
    return CB_REFUSE(reading, "the file is damaged, and Assimp %s; export it again, or as OBJ",
                     cause == SIGXCPU ? "could not finish reading it" : "crashed on it");
}

cb_status cb_isolate(cb_model_reading *reading, cb_isolated_work *work, const void *context,
                     size_t input_bytes)
{
    const job j = {reading, work, context, input_bytes};
    outcome result = {.stalled = true};
    cb_status status = CB_OK;
    for (int i = 0; i < ATTEMPTS && result.stalled && status == CB_OK; i++) {
        cb_writer_free(&result.reply);
        result = (outcome){0};
        status = attempt(&j, &result);
    }
    if (status == CB_OK) {
        status = result.whole ? cb_reply_read(cb_writer_bytes(&result.reply), reading)
                              : explain(reading, &result);
    }
    cb_writer_free(&result.reply);
    return status;
}
