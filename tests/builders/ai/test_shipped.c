// The generator's bots, as a user meets them.
#include "citybake/world.h"
#include "tests/builders/ai/loading.h"
#include "tests/support/command.h"

static void build_city(void)
{
    citybake(0, "generate", "-o", "city", "--tiles", "2x2");
    const cJSON *built = citybake(0, "build", "city/city.json", "-o", "world", "--only", "ai",
                                  "--no-cache", "--json")
                             ->json;
    assert_int_equal(cJSON_GetArraySize(json_at(built, "warnings")), 0);
}

static void assert_archetypes(const cb_ai_data *data, const char *faction)
{
    static const char *const archetypes[] = {"melee", "shield", "baton",  "pistol",
                                             "rifle", "sniper", "rocket", "heavy"};
    for (size_t i = 0; i < CB_COUNT_OF(archetypes); i++) {
        char *name = cb_format("%s_%s", faction, archetypes[i]);
        const uint32_t index = cb_ai_find_class(data, name);
        assert_that(index != CB_AI_NOT_FOUND, "no %s", name);
        free(name);
        const cb_ai_class *one = cb_ai_class_at(data, 0, index);
        assert_string_equal(one->archetype, archetypes[i]);
        assert_int_equal(one->faction, cb_ai_find_faction(data, faction));
        assert_true(one->combos.count > 0 && one->reactions.count > 0);
    }
}

TEST(the_city_has_every_archetype_and_its_act_follows_the_world)
{
    build_city();
    cb_world *world = open_world("world");
    const cb_ai_data *data = cb_world_ai_data(world);
    assert_archetypes(data, "dockers");
    assert_archetypes(data, "syndicate");
    assert_archetypes(data, "wardens");
    assert_true(cb_ai_class_at(data, 0, cb_ai_find_class(data, "wardens_trooper"))->body.flies);
    assert_true(cb_ai_class_at(data, 0, cb_ai_find_class(data, "syndicate_boss"))->boss);
    cb_error error;
    assert_ok(cb_world_set_state(world, "act", "3", &error), error);
    assert_int_equal(cb_world_ai_act(world), 0);
    assert_ok(cb_world_update(world, &error), error);
    assert_int_equal(cb_world_ai_act(world), 2);
    cb_world_close(world);
    assert_string_equal(json_text(citybake(0, "info", "world", "--json")->json, "bots.factions.1"),
                        "dockers");
    assert_contains(citybake(2, "info", "world", "--class", "docker_heavy")->err,
                    "did you mean \"dockers_heavy\"");
}

TEST(a_class_that_info_prints_can_be_pasted_into_a_file)
{
    build_city();
    const cJSON *shown =
        citybake(0, "info", "world", "--class", "syndicate_boss", "--difficulty", "hard", "--json")
            ->json;
    cJSON *first = cJSON_Duplicate(json_at(shown, "class"), true);
    char *text = cJSON_Print(first);
    char *file =
        cb_format("{\"factions\": {\"syndicate\": {}}, \"classes\": {\"copy\": %s}}", text);
    write_text("bots.json", file);
    write_scene("scene.json", "{'version': 1, 'bots': ['bots.json'], 'objects': []}");
    bake_products("scene.json", "other", "ai");
    shown = citybake(0, "info", "other", "--class", "copy")->json;
    assert_true(cJSON_Compare(first, json_at(shown, "class"), true));
    free(file);
    cJSON_free(text);
    cJSON_Delete(first);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(the_city_has_every_archetype_and_its_act_follows_the_world),
        scratch_test(a_class_that_info_prints_can_be_pasted_into_a_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
