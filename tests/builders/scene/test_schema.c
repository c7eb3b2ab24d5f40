// The published schema says what the loader does.
#include "base/file.h"
#include "builders/scene/assets.h"
#include "builders/scene/lighting.h"
#include "builders/scene/platforms.h"
#include "builders/scene/sections.h"
#include "builders/scene/vertex_animations.h"
#include "builders/scene/zones.h"
#include "tests/builders/scene/loading.h"
#include "tests/support/schema.h"

#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#define SCHEMA CB_TEST_SOURCE_DIR "/schema/scene.schema.json"
#define HERE CB_TEST_SOURCE_DIR "/tests/builders/scene/"
#define PYTHON "/usr/bin/python3"

static cJSON *read_json(const char *path)
{
    cJSON *root;
    cb_error error;
    assert_ok(cb_json_read(path, &root, &error), error);
    return root;
}

TEST(each_key_table_matches_its_definition)
{
    const struct {
        const char *name;
        const cb_keys *keys;
    } tables[] = {{"file", &cb_document_keys},
                  {"settings", &cb_settings_keys},
                  {"agent", &cb_agent_keys},
                  {"material", &cb_material_keys},
                  {"lighting", &cb_lighting_keys},
                  {"sun", &cb_sun_keys},
                  {"prefab", &cb_prefab_keys},
                  {"edit", &cb_edit_keys},
                  {"platform", &cb_platform_keys},
                  {"dock", &cb_dock_keys},
                  {"spawn_asset", &cb_spawn_asset_keys},
                  {"slot", &cb_slot_keys},
                  {"cutout", &cb_cutout_keys},
                  {"zone", &cb_zone_keys},
                  {"game_file", &cb_game_file_keys},
                  {"vertex_animation", &cb_vertex_animation_keys},
                  {"agent_links", &cb_agent_link_keys},
                  {"keys", &cb_object_keys}};
    cJSON *schema = read_json(SCHEMA);
    for (size_t t = 0; t < CB_COUNT_OF(tables); t++) {
        assert_definition_agrees(schema, tables[t].name, tables[t].keys, 0);
    }
    cJSON_Delete(schema);
}

TEST(each_type_takes_and_needs_the_same_keys)
{
    cJSON *schema = read_json(SCHEMA);
    for (uint32_t type = 0; type < CB_OBJECT_TYPE_COUNT; type++) {
        char name[32];
        snprintf(name, sizeof name, "%s_keys", cb_object_type_names[type]);
        assert_type_agrees(schema_member(schema_member(schema, "definitions"), name),
                           &cb_object_keys, type);
    }
    cJSON_Delete(schema);
}

// Scenes, one a line, and the loader's verdict on each: '1', '0', or '?' for a fault that lies
// between two values or in another file, where a schema cannot see it.
typedef struct corpus {
    cJSON *root;
    cb_writer scenes, verdicts;
} corpus;

static void judge(corpus *made)
{
    static const char *const between_values[] = {
        "unknown prefab", "unknown ground agent", "unknown material",
        "unknown state",  ": state \"",           "cannot open",
        "cells",          "the lesser",           "it reaches",
        "use \"type\"",   "not a mesh format",    "unknown asset"};
    char *text = cJSON_PrintUnformatted(made->root);
    remove("scene.json");
    write_text("scene.json", text);
    cb_scene scene = {0};
    cb_error error = {""};
    char verdict = cb_scene_load("scene.json", NULL, &scene, &error) == CB_OK ? '1' : '0';
    for (size_t i = 0; i < CB_COUNT_OF(between_values); i++) {
        if (strstr(error.message, between_values[i])) {
            verdict = '?';
        }
    }
    cb_writer_format(&made->scenes, "%s\n", text);
    cb_writer_format(&made->verdicts, "%c", verdict);
    cb_scene_free(&scene);
    cJSON_free(text);
}

// Judges the scene with `node` holding each of some other values in turn.
static void vary_value(corpus *made, cJSON *node)
{
    static const char *const values[] = {"null",  "true", "0",  "-1",       "\"\"",
                                         "\"x\"", "[]",   "{}", "[0, 0, 0]"};
    const cJSON kept = *node;
    for (size_t i = 0; i < CB_COUNT_OF(values); i++) {
        cJSON *other = cJSON_Parse(values[i]);
        assert_that(other, "out of memory");
        *node = *other;
        node->next = kept.next, node->prev = kept.prev, node->string = kept.string;
        judge(made);
        cJSON_Delete(other);
    }
    *node = kept;
}

static void vary_children(corpus *made, cJSON *parent)
{
    for (cJSON **link = &parent->child; *link; link = &(*link)->next) {
        cJSON *node = *link;
        *link = node->next;
        judge(made);
        *link = node;
        // The numbers of one vector are all read alike.
        if (!cJSON_IsNumber(node) || node->string || link == &parent->child) {
            vary_value(made, node);
        }
        vary_children(made, node);
    }
    static const char *const additions[] = {"extras", "yaw", "name", "stranger"};
    for (size_t i = 0; cJSON_IsObject(parent) && i < CB_COUNT_OF(additions); i++) {
        if (!schema_member(parent, additions[i])) {
            cJSON_AddNumberToObject(parent, additions[i], 1);
            judge(made);
            cJSON_DeleteItemFromObjectCaseSensitive(parent, additions[i]);
        }
    }
}

// Leaves the validator's verdicts in verdicts.txt. False if it is not installed.
static bool run_validator(void)
{
    enum { ABSENT = 77 };
    const pid_t child = fork();
    if (child == 0) {
        if (freopen("verdicts.txt", "w", stdout)) {
            execl(PYTHON, PYTHON, HERE "judge.py", SCHEMA, "scenes.txt", (char *)NULL);
        }
        _exit(ABSENT);
    }
    int outcome = 0;
    assert_that(child > 0 && waitpid(child, &outcome, 0) == child && WIFEXITED(outcome),
                "the validator did not finish");
    assert_true(WEXITSTATUS(outcome) == 0 || WEXITSTATUS(outcome) == ABSENT);
    return WEXITSTATUS(outcome) == 0;
}

static void assert_same_verdicts(const corpus *made)
{
    cb_writer theirs = {0};
    cb_error error;
    assert_ok(cb_file_read("verdicts.txt", SIZE_MAX / 2, &theirs, &error), error);
    assert_int_equal(theirs.size, made->verdicts.size + 1);
    const char *scene = (const char *)made->scenes.data;
    size_t good = 0, bad = 0;
    for (size_t i = 0; i < made->verdicts.size; i++) {
        const int length = (int)strcspn(scene, "\n");
        const uint8_t ours = made->verdicts.data[i];
        assert_that(ours == '?' || ours == theirs.data[i], "only the %s accepts %.*s",
                    ours == '1' ? "loader" : "schema", length, scene);
        good += ours == '1';
        bad += ours == '0';
        scene += length + 1;
    }
    assert_true(good > 100 && bad > 500);
    cb_writer_free(&theirs);
}

static void vary_file(corpus *made, const char *path)
{
    made->root = read_json(path);
    const size_t first = made->verdicts.size;
    judge(made);
    assert_int_equal(made->verdicts.data[first], '1');
    vary_children(made, made->root);
    cJSON_Delete(made->root);
}

TEST(a_validator_and_the_loader_agree_on_every_small_change_to_a_scene)
{
    write_text("plate.obj", PLATE_OBJ);
    write_text("part.json", "{}");
    corpus made = {0};
    vary_file(&made, HERE "every_key.json");
    vary_file(&made, HERE "every_life_key.json");
    write_bytes("scenes.txt", made.scenes.data, made.scenes.size);
    const bool installed = run_validator();
    if (installed) {
        assert_same_verdicts(&made);
    }
    cb_writer_free(&made.scenes);
    cb_writer_free(&made.verdicts);
    if (!installed) {
        skip();
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(each_key_table_matches_its_definition),
        scratch_test(each_type_takes_and_needs_the_same_keys),
        scratch_test(a_validator_and_the_loader_agree_on_every_small_change_to_a_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
