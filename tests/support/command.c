#include "tests/support/command.h"

#include "base/memory.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

// Reads a temporary file from its start, and closes it.
static char *take_text(FILE *file)
{
    assert_int_equal(fseek(file, 0, SEEK_END), 0);
    const size_t size = (size_t)ftell(file);
    rewind(file);
    char *text = calloc(size + 1, 1);
    assert_that(text && fread(text, 1, size, file) == size, "cannot read the command's output");
    fclose(file);
    return text;
}

static int spawn_and_wait(const char *const *words, command_files files, FILE *out, FILE *err)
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

const command_result *run_command(const char *const *words, command_files files)
{
    static command_result result;
    FILE *out = tmpfile(), *err = tmpfile();
    assert_that(out && err, "cannot make a temporary file");
    result.exit_code = spawn_and_wait(words, files, out, err);

    // Freed only now, because the words may have come from the previous result.
    free((char *)result.out);
    free((char *)result.err);
    cJSON_Delete((cJSON *)result.json);
    result.out = take_text(out);
    result.err = take_text(err);
    result.json = cJSON_ParseWithOpts(result.out, NULL, true);
    return &result;
}

const command_result *expect_exit(int wanted, const command_result *result)
{
    assert_that(result->exit_code == wanted, "exit code %d, not %d\n%.400s%.600s",
                result->exit_code, wanted, result->out, result->err);
    return result;
}

const cJSON *json_at(const cJSON *json, const char *path)
{
    for (const char *at = path; json && *at;) {
        char key[64];
        const size_t length = strcspn(at, ".");
        snprintf(key, sizeof key, "%.*s", (int)length, at);
        json = cJSON_IsArray(json) ? cJSON_GetArrayItem(json, (int)strtol(key, NULL, 10))
                                   : cJSON_GetObjectItemCaseSensitive(json, key);
        at += length + (at[length] == '.');
    }
    assert_that(json, "the JSON has no %s", path);
    return json;
}

double json_number(const cJSON *json, const char *path)
{
    const cJSON *found = json_at(json, path);
    assert_that(cJSON_IsNumber(found), "%s is not a number", path);
    return found->valuedouble;
}

const char *json_text(const cJSON *json, const char *path)
{
    const cJSON *found = json_at(json, path);
    assert_that(cJSON_IsString(found), "%s is not text", path);
    return found->valuestring;
}

cb_vec3 json_point(const cJSON *json, const char *path)
{
    const cJSON *found = json_at(json, path);
    assert_that(cJSON_GetArraySize(found) == 3, "%s is not a point", path);
    return (cb_vec3){json_number(found, "0"), json_number(found, "1"), json_number(found, "2")};
}
