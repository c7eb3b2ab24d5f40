// Swarms in the designers' data, and the one that the generator ships.
#include "tests/builders/ai/loading.h"
#include "tests/support/command.h"

#define TASK(keys) "{'swarms': {'a': {'tasks': {'t': {" keys "}}}}}"

TEST(a_swarm_inherits_down_to_its_targets_and_differs_by_difficulty)
{
    const cb_ai_data *data = load_bots(
        "", "{'swarms': {'old': {'extends': 'kraken', 'tasks': {'jab': null,"
            "  'eat': {'targets': {'rat': {'cooldown_s': 9}}}}},"
            " 'kraken': {'arms': {'hard': 20}, 'tasks': {'jab': {'targets': {'player': {}}},"
            "  'eat': {'type': 'seize', 'targets': {'rat': {'weight': 3}}}}}}}");
    const cb_ai_swarm *hard = data->difficulties.items[2].swarms.items;
    assert_int_equal(data->difficulties.items[0].swarms.items[1].arms, 12);
    assert_string_equal(hard[1].name, "old");
    assert_int_equal(hard[1].arms, 20);
    assert_int_equal(hard[1].tasks.count, 1);
    const cb_ai_task_target *rat = hard[1].tasks.items[0].targets.items;
    assert_true(rat->weight == 3 && rat->cooldown_s == 9);
    assert_true(hard[0].tasks.items[1].targets.items[0].cooldown_s == 0);
    unload();
}

TEST(a_swarm_that_could_not_work_is_refused)
{
    static const char *const cases[][2] = {
        {TASK(""), "swarms.a: its task \"t\" has no \"targets\""},
        {TASK("'type': 'seize', 'targets': {'player': {}}"), "cannot seize the player"},
        {TASK("'targets': {'': {}}"), "1 to 64 bytes"},
        {TASK("'formations': 'flanks'"), "did you mean \"flank\""},
        {"{'swarms': {'a': {'arms': {'easy': 1}, 'tasks': {'t': {'arms': 2, 'targets': {'x': "
         "{}}}}}}}",
         "takes 2 arms, and its pool has 1"},
        {"{'swarms': {'a': {'arm': {'height_m': 0.2}}}}", "scrape the floor"},
        {"{'swarms': {'a': {'extends': 'a'}}}", "cycle"}};
    for (size_t i = 0; i < CB_COUNT_OF(cases); i++) {
        assert_int_equal(try_bots("", cases[i][0]), CB_ERR_INPUT);
        assert_contains(loaded.error.message, cases[i][1]);
    }
    unload();
}

TEST(a_tip_that_the_baked_areas_do_not_suit_is_a_warning)
{
    write_scene("scene.json", "{'version': 1, 'bots': ['bots.json'], 'objects': [{'type': "
                              "'swarm_area', 'position': [0, 0, 0], 'size': [8, 4, 8]}]}");
    write_scene("bots.json", "{'swarms': {'small': {'arm': {'radius_m': 0.2}}, 'plain': {},"
                             " 'long': {'arm': {'reach_m': {'hard': 6}}}}}");
    const char *said =
        citybake(0, "build", "scene.json", "-o", "world", "--only", "ai", "--no-cache")->err;
    assert_contains(said, "the swarm \"long\" cannot use the swarm areas");
    assert_contains(said, "swarm_reach 6,");
    assert_null(strstr(said, "\"small\""));
    assert_null(strstr(said, "\"plain\""));
}

TEST(info_shows_the_shipped_swarm)
{
    citybake(0, "generate", "-o", "city", "--tiles", "2x2");
    bake_products("city/city.json", "world", "ai");
    const cJSON *shown =
        citybake(0, "info", "world", "--swarm", "undertow", "--difficulty", "hard", "--json")->json;
    assert_near(json_number(shown, "swarm.arms"), 18, 0);
    assert_contains(citybake(2, "info", "world", "--swarm", "undertwo")->err,
                    "did you mean \"undertow\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_swarm_inherits_down_to_its_targets_and_differs_by_difficulty),
        scratch_test(a_swarm_that_could_not_work_is_refused),
        scratch_test(a_tip_that_the_baked_areas_do_not_suit_is_a_warning),
        scratch_test(info_shows_the_shipped_swarm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
