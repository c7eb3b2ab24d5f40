// The published schema for scenarios says what the reader does.
#include "inspect/simulate/scenario.h"
#include "tests/support/command.h"
#include "tests/support/schema.h"

static cJSON *read_schema(void)
{
    cJSON *root;
    cb_error error;
    assert_ok(cb_json_read(CB_TEST_SOURCE_DIR "/schema/scenario.schema.json", &root, &error),
              error);
    return root;
}

TEST(each_key_table_matches_its_definition)
{
    cJSON *schema = read_schema();
    size_t systems = 0;
    for (; cb_systems[systems]; systems++) {
        assert_definition_agrees(schema, cb_systems[systems]->name, &cb_systems[systems]->keys, 0);
        json_at(json_at(schema, "definitions.scenario.properties"), cb_systems[systems]->name);
    }
    assert_definition_agrees(schema, "scenario", &cb_scenario_keys, systems);
    assert_definition_agrees(schema, "player", &cb_player_keys, 0);
    assert_definition_agrees(schema, "camera", &cb_camera_rig_keys, 0);
    assert_definition_agrees(schema, "disk", &cb_disk_speed_keys, 0);
    assert_definition_agrees(schema, "cue", &cb_cue_keys, 0);
    assert_definition_agrees(schema, "pace", &cb_pace_keys, 0);
    cJSON_Delete(schema);
}

TEST(each_type_of_cue_takes_and_needs_the_same_keys)
{
    cJSON *schema = read_schema();
    for (int type = 0; type < CB_CUE_TYPE_COUNT; type++) {
        const cJSON *rule = cJSON_GetArrayItem(json_at(schema, "definitions.cue.allOf"), type);
        assert_string_equal(json_text(rule, "if.properties.type.const"), cb_cue_type_names[type]);
        assert_type_agrees(json_at(rule, "then"), &cb_cue_keys, (uint32_t)type);
    }
    cJSON_Delete(schema);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_key_table_matches_its_definition),
        cmocka_unit_test(each_type_of_cue_takes_and_needs_the_same_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
