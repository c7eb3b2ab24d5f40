#include "base/random.h"
#include "inspect/check/settings.h"
#include "tests/support/bake.h"
#include "tests/support/command.h"

#define SCENE(combinations)                                                                        \
    "{'version': 1, 'states': {'a': ['0', '1', '1 b'], 'b': ['0', '1'], 'a=1': ['x', 'y', 'z']},"  \
    "'combinations': [" combinations "], 'objects': [{'type': 'box', 'size': [4, 1, 4]},"          \
    "{'type': 'route', 'from': [0, 0, 0], 'to': [1, 0, 0], 'when': {'b': ['1']}},"                 \
    "{'type': 'link', 'from': [0, 0, 0], 'to': [1, 9, 0]}]}"
#define EVERY "{'a': ['0', '1', '1 b'], 'b': ['0', '1'], 'a=1': ['x', 'y', 'z']}"

static void open_scene(const char *text, cb_store *store, cb_expected *expected)
{
    cb_error error;
    write_scene("scene.json", text);
    bake_file("scene.json", "world");
    assert_ok(cb_store_open_path("world", store, &error), error);
    assert_ok(cb_expected_open(store, expected, &error), error);
}

TEST(spelled_states_hold_in_exactly_the_settings_of_the_finding)
{
    cb_store store;
    cb_expected expected;
    cb_setting_list settings = {0};
    cb_error error;
    open_scene(SCENE(EVERY), &store, &expected);
    assert_ok(cb_settings_list(&expected, NULL, &settings, &error), error);
    assert_int_equal(settings.count, 3 * 2 * 3);
    uint64_t random = 1;
    for (int round = 0; round < 500; round++) {
        uint8_t holds[18];
        for (size_t i = 0; i < settings.count; i++) {
            holds[i] = cb_random_between(&random, 0, 500) < round || (int)i == round % 18;
        }
        cb_strings conditions = {0};
        assert_true(cb_settings_describe(&store.table.states, &settings, holds, &conditions));
        for (size_t i = 0; i < settings.count; i++) {
            bool told = conditions.count == 0;
            for (size_t k = 0; k < conditions.count; k++) {
                told |= cb_condition_text_holds(&store.table.states, conditions.items[k],
                                                settings.items[i].values);
            }
            assert_that(told == holds[i], "round %d, setting \"%s\"", round,
                        settings.items[i].name);
        }
        cb_strings_free(&conditions);
    }
    cb_settings_free(&settings);
    cb_expected_close(&expected);
    cb_store_close(&store);
}

TEST(a_cut_list_of_expectations_is_damaged)
{
    cb_store store;
    cb_expected expected;
    open_scene(SCENE("{'a': ['1'], 'b': ['1']}"), &store, &expected);
    assert_int_equal(expected.list.loose_ends.count, 1);
    for (cb_chunk cut = expected.chunk; cut.content.size-- > 0;) {
        cb_expectations list = {0};
        assert_int_equal(cb_expectations_read(&cut, &store.table.states, 1, &list, NULL),
                         CB_ERR_CORRUPT);
        cb_expectations_free(&list);
    }
    cb_expected_close(&expected);
    cb_store_close(&store);
}

TEST(bad_combinations_are_refused_with_their_line)
{
    write_scene("scene.json", SCENE("\n{'a': ['7']}"));
    assert_contains(citybake(2, "build", "scene.json", "-o", "world")->err, "scene.json:2");
    cb_writer text = {0};
    for (int part = 0; part < 2; part++) {
        cb_writer_format(&text, "%s",
                         part == 0 ? "{'version': 1, 'states': {" : "}, 'combinations': [{");
        for (int i = 0; i < 40; i++) {
            cb_writer_format(&text, "'s%d': ['0', '1'],", i);
        }
    }
    cb_writer_format(&text, "}], 'objects': []}");
    write_scene("scene.json", (const char *)text.data);
    cb_writer_free(&text);
    assert_contains(citybake(2, "build", "scene.json", "-o", "world")->err, "limit of 4096");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(spelled_states_hold_in_exactly_the_settings_of_the_finding),
        scratch_test(a_cut_list_of_expectations_is_damaged),
        scratch_test(bad_combinations_are_refused_with_their_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
