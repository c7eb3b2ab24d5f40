// Every class that the generator ships can fight.
#include "runtime/ai/data/data.h"
#include "tests/runtime/ai/arena.h"
#include "tests/support/command.h"

static const char scene[] =
    "{'version': 1, 'states': {'act': ['1', '2', '3']},"
    "'agents': {'walker': {'radius': 0.5, 'height': 2.2}, 'flyer': {'media': ['air'], 'radius': "
    "0.5}},"
    "'bots': ['city/bots/moves.json', 'city/bots/archetypes.json', 'city/bots/timings.json',"
    " 'city/bots/dockers.json', 'city/bots/syndicate.json', 'city/bots/wardens.json'],"
    "'objects': [{'type': 'box', 'position': [0, -0.5, 0], 'size': [48, 1, 48]},"
    " {'type': 'box', 'position': [-23, 7, -23], 'size': [1, 14, 1]}]}";

static void assert_fights_and_falls(const char *class_name, bool flies)
{
    arena a;
    arena_open(&a, NULL);
    const cb_bot_id bot = arena_add(&a, class_name, (cb_vec3){10, flies ? 5 : 0, 0}, CB_BOT_PLAYER);
    assert_that(arena_await(&a, CB_EVENT_ATTACK_HIT, 30), "%s never hits", class_name);
    arena_hit(&a, bot, "blast", 1e4);
    arena_run(&a, 2);
    const cb_bot_info info = arena_info(&a, bot);
    assert_that(*info.animation && info.body.position.y < 2, "%s does not fall", class_name);
    arena_close(&a);
}

TEST(test_each_class_hits_a_player_who_stands_still_and_has_a_death)
{
    citybake(0, "generate", "-o", "city", "--tiles", "2x2");
    write_scene("scene.json", scene);
    bake_products("scene.json", "world", "nav,collision,svo,ai");
    arena all;
    arena_open(&all, NULL);
    const cb_ai_data *data = cb_world_ai_data(all.world);
    assert_true(cb_ai_class_count(data) >= 26);
    for (uint32_t i = 0; i < cb_ai_class_count(data); i++) {
        const cb_ai_class *type = cb_ai_class_at(data, 0, i);
        assert_fights_and_falls(type->name, type->body.flies);
    }
    arena_close(&all);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(test_each_class_hits_a_player_who_stands_still_and_has_a_death),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
