#include "tests/support/command.h"

#include "tests/support/spawn.h"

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
