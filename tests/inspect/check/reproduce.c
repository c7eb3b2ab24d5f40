#include "tests/inspect/check/reproduce.h"

#include "base/file.h"
#include "base/text.h"
#include "tests/support/check.h"

#include <spawn.h>
#include <sys/wait.h>

extern char **environ;

void assert_reproduces(const char *line, int exit_code, const char *part)
{
    char *script = cb_format("citybake() { \"$0\" \"$@\"; }; %s > reproduced.txt 2>&1", line);
    const char *const words[] = {"sh", "-c", script, CB_TEST_COMMAND, NULL};
    pid_t child;
    int status;
    assert_that(posix_spawn(&child, "/bin/sh", NULL, NULL, (char *const *)words, environ) == 0 &&
                    waitpid(child, &status, 0) == child,
                "cannot run a shell");
    cb_writer output = {0};
    cb_error error;
    assert_ok(cb_file_read("reproduced.txt", 1 << 20, &output, &error), error);
    assert_that(WIFEXITED(status) && WEXITSTATUS(status) == exit_code, "%s did not exit %d: %s",
                line, exit_code, (const char *)output.data);
    assert_contains((const char *)output.data, part);
    cb_writer_free(&output);
    free(script);
}
