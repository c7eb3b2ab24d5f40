#include "tests/support/spawn.h"

#include "base/memory.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

int spawn_and_wait(const char *const *words, command_files files, FILE *out, FILE *err)
{
    const char *line[64] = {CB_TEST_COMMAND};
    for (size_t i = 0; words[i]; i++) {
        assert_that(i + 2 < CB_COUNT_OF(line), "too many words");
        line[i + 1] = words[i];
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, 0, files.input ? files.input : "/dev/null", O_RDONLY,
                                     0);
    if (files.output) {
        posix_spawn_file_actions_addopen(&actions, 1, files.output, O_WRONLY | O_CREAT | O_TRUNC,
                                         0666);
    } else {
        posix_spawn_file_actions_adddup2(&actions, fileno(out), 1);
    }
    posix_spawn_file_actions_adddup2(&actions, fileno(err), 2);
    pid_t child;
    int status;
    const int failure = posix_spawn(&child, line[0], &actions, NULL, (char *const *)line, environ);
    posix_spawn_file_actions_destroy(&actions);
    assert_that(failure == 0 && waitpid(child, &status, 0) == child, "cannot run %s", line[0]);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
