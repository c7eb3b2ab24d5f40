#include "builders/farm/process.h"

#include "base/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

// A signal may land on any thread, so waits are cut into slices and look at the flag.
enum { SLICE_MS = 20 };
static const double grace_s = 15; // Longer than Slurm waits for its controller.

static const int stop_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
static struct sigaction saved_actions[CB_COUNT_OF(stop_signals)], saved_child_action;
static atomic_int first_signal;

static void note_signal(int number)
{
    int none = 0;
    atomic_compare_exchange_strong(&first_signal, &none, number);
}

void cb_signals_defer(void)
{
    first_signal = 0;
    const struct sigaction note = {.sa_handler = note_signal, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < CB_COUNT_OF(stop_signals); i++) {
        sigaction(stop_signals[i], NULL, &saved_actions[i]);
        if (saved_actions[i].sa_handler != SIG_IGN) {
            sigaction(stop_signals[i], &note, NULL);
        }
    }
    // If our parent left SIGCHLD ignored, children's exit codes would be thrown away.
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL}, &saved_child_action);
}

void cb_signals_restore(void)
{
    for (size_t i = 0; i < CB_COUNT_OF(stop_signals); i++) {
        sigaction(stop_signals[i], &saved_actions[i], NULL);
    }
    sigaction(SIGCHLD, &saved_child_action, NULL);
}

int cb_stop_signal(void)
{
    return first_signal;
}

void cb_pause(double seconds)
{
    const double end_s = cb_clock_seconds() + seconds;
    while (!cb_stop_signal() && cb_clock_seconds() < end_s) {
        poll(NULL, 0, SLICE_MS);
    }
}

// Returns a list to free(), or NULL if memory ran out.
static char **make_environment(const char *const *hidden, const char *added)
{
    size_t count = 0;
    while (environ[count]) {
        count++;
    }
    char **kept = calloc(count + 2, sizeof *kept);
    if (kept) {
        kept[0] = (char *)added;
    }
    for (size_t i = 0, size = added != NULL; kept && i < count; i++) {
        const char *const *prefix = hidden;
        while (*prefix && strncmp(environ[i], *prefix, strlen(*prefix)) != 0) {
            prefix++;
        }
        if (!*prefix) {
            kept[size++] = environ[i];
        }
    }
    return kept;
}

// Returns zero or an errno.
static int spawn(const char *const *words, char **environment, int out, int err, pid_t *child)
{
    posix_spawn_file_actions_t files;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&files);
    posix_spawnattr_init(&attributes);
    // A group of its own, or Ctrl-C could end scancel before it has cancelled anything.
    const bool ready = environment &&
                       posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP) == 0 &&
                       posix_spawn_file_actions_adddup2(&files, out, STDOUT_FILENO) == 0 &&
                       posix_spawn_file_actions_adddup2(&files, err, STDERR_FILENO) == 0 &&
                       posix_spawn_file_actions_addopen(&files, 0, "/dev/null", O_RDONLY, 0) == 0;
    const int code = ready ? posix_spawnp(child, words[0], &files, &attributes,
                                          (char *const *)words, environment)
                           : ENOMEM;
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return code;
}

// Reads both pipes to their ends, and returns the child's wait status.
static int collect(pid_t child, int out, int err, cb_writer *output, cb_writer *complaint)
{
    struct pollfd pipes[2] = {{.fd = out, .events = POLLIN}, {.fd = err, .events = POLLIN}};
    cb_writer *const texts[2] = {output, complaint};
    double calm_s = cb_clock_seconds();
    while (pipes[0].fd >= 0 || pipes[1].fd >= 0) {
        if (!cb_stop_signal()) {
            calm_s = cb_clock_seconds();
        } else if (cb_clock_seconds() - calm_s > grace_s) {
            kill(-child, SIGKILL);
            break;
        }
        const bool any = poll(pipes, 2, SLICE_MS) > 0;
        for (int i = 0; any && i < 2; i++) {
            char block[4096];
            const ssize_t got = pipes[i].revents ? read(pipes[i].fd, block, sizeof block) : 0;
            if (got > 0) {
                cb_writer_format(texts[i], "%.*s", (int)got, block);
            } else if (pipes[i].revents) {
                pipes[i].fd = -1;
            }
        }
    }
    int ending = 0;
    while (waitpid(child, &ending, 0) < 0 && errno == EINTR) {
    }
    return ending;
}

static cb_status describe_failure(const char *program, int ending, cb_writer *complaint,
                                  cb_error *error)
{
    char *text = (char *)complaint->data;
    size_t size = complaint->failed ? 0 : complaint->size;
    while (size > 0 && text[size - 1] == '\n') {
        size--;
    }
    for (size_t i = 0; i < size; i++) {
        if (text[i] == '\n') {
            text[i] = ' ';
        }
    }
    if (size > 0) {
        return CB_FAIL(error, CB_ERR_IO, "%s failed: %.*s", program, (int)size, text);
    }
    if (WIFSIGNALED(ending)) {
        return CB_FAIL(error, CB_ERR_IO, "%s was ended by signal %d", program, WTERMSIG(ending));
    }
    return CB_FAIL(error, CB_ERR_IO, "%s failed with exit code %d", program, WEXITSTATUS(ending));
}

cb_status cb_process_run(const char *const *words, const char *const *hidden, const char *added,
                         cb_writer *output, cb_error *error)
{
    int out[2] = {-1, -1}, err[2] = {-1, -1};
    pid_t child = 0;
    char **environment = make_environment(hidden, added);
    const int code = pipe(out) == 0 && pipe(err) == 0
                         ? spawn(words, environment, out[1], err[1], &child)
                         : errno;
    free(environment);
    close(out[1]);
    close(err[1]);

    cb_status status = CB_OK;
    cb_writer complaint = {0};
    cb_writer_format(output, "%s", "");
    if (code != 0) {
        status = CB_FAIL(error, code == ENOENT ? CB_ERR_NO_FILE : CB_ERR_IO, "cannot run %s: %s",
                         words[0], strerror(code));
    } else {
        const int ending = collect(child, out[0], err[0], output, &complaint);
        if (ending != 0) {
            status = describe_failure(words[0], ending, &complaint, error);
        } else if (output->failed) {
            status = CB_FAIL_MEMORY(error);
        }
    }
    close(out[0]);
    close(err[0]);
    cb_writer_free(&complaint);
    return status;
}
