// Runs the built citybake command, without a shell, in the current folder.
#ifndef CB_TESTS_SUPPORT_COMMAND_H
#define CB_TESTS_SUPPORT_COMMAND_H

#include "tests/support/check.h"

#include <cjson/cJSON.h>

typedef struct command_result {
    int exit_code; // 128 plus the signal, if one ended it.
    const char *out, *err;
    const cJSON *json; // Standard output, if all of it is one JSON value; otherwise NULL.
} command_result;

typedef struct command_files {
    const char *input;  // The file for standard input. Default: an empty one.
    const char *output; // The file for standard output, which is then not captured.
} command_files;

// `words` ends with NULL. The result lasts until the next run, and needs no freeing.
const command_result *run_command(const char *const *words, command_files files);

// Fails the test, showing what was printed, unless the exit code is `wanted`. Returns `result`.
const command_result *expect_exit(int wanted, const command_result *result);

// For example: citybake(0, "info", "world", "--json")->json.
#define citybake(exit_code, ...) citybake_with((command_files){0}, exit_code, __VA_ARGS__)
#define citybake_with(files, exit_code, ...)                                                       \
    expect_exit(exit_code, run_command((const char *const[]){__VA_ARGS__, NULL}, files))

// Each follows a path such as "units.run" or "points.0", and fails the test if nothing of the
// right type is there.
const cJSON *json_at(const cJSON *json, const char *path);
double json_number(const cJSON *json, const char *path);
const char *json_text(const cJSON *json, const char *path);
cb_vec3 json_point(const cJSON *json, const char *path);

#endif
