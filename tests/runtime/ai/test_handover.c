// A pedestrian becomes a bot and a pedestrian again, as docs/bots.md shows.
#include "tests/runtime/ai/arena.h"
#include "tests/support/scratch.h"

static const char bots[] = "{'version': 1, 'factions': {'reds': {}}, 'classes': {'thug': {"
                           "'faction': 'reds', 'combos': {'hit': {'moves': [{'damage': 7}]}}}}}";
static const char street[] =
    "{'type': 'road', 'points': [[-8, 0, -14], [-8, 0, 22]], 'sidewalks': 3},"
    "{'type': 'spawn_volume', 'density': 4},";

static void step_both(arena *a, cb_pedestrians *people)
{
    cb_error error;
    arena_step(a);
    assert_ok(cb_pedestrians_tick(people, &a->tick, &error), error);
}

// Of the pedestrian who is nearest to it.
static double distance_to_people_m(const cb_pedestrians *people, cb_vec3 at)
{
    cb_pedestrian_arrays all = {.struct_size = sizeof all};
    double least_m = INFINITY;
    assert_int_equal(cb_pedestrians_get_arrays(people, &all), CB_OK);
    for (uint32_t i = 0; i < all.count; i++) {
        if (all.ids[i]) {
            least_m = fmin(least_m, cb_distance(all.bodies[i].position, at));
        }
    }
    return least_m;
}

TEST(test_a_passer_by_ambushes_the_player_and_walks_on)
{
    arena a;
    cb_error error;
    cb_pedestrians *people;
    arena_bake(bots, street, "walks");
    arena_open(&a, NULL);
    a.has_camera = false;
    a.tick.player.position.x = 5;
    assert_ok(cb_pedestrians_create(a.world, NULL, &people, &error), error);
    while (a.time_s < 1) {
        step_both(&a, people);
    }

    cb_bot_id id;
    cb_bot_def def = {.struct_size = sizeof def, .class_name = "thug", .target = CB_BOT_PLAYER};
    assert_int_equal(cb_pedestrians_promote(people, a.tick.player.position, 30,
                                            CB_PROMOTE_TO_AMBUSH, &def.tag, &def.body),
                     CB_OK);
    assert_ok(cb_bots_add(a.bots, &def, &id, &error), error);
    cb_body body = def.body;
    while (a.time_s < 12 && arena_count(&a, CB_EVENT_ATTACK_HIT, id) == 0) {
        step_both(&a, people);
        const cb_bot_info info = arena_info(&a, id);
        assert_true(cb_distance(info.body.position, body.position) < 0.15); // It never jumps.
        body = info.body;
        assert_int_equal(cb_pedestrians_place(people, info.tag, &body), CB_OK);
    }
    assert_int_equal(arena_count(&a, CB_EVENT_ATTACK_HIT, id), 1);

    assert_int_equal(cb_bots_remove(a.bots, id, &body), CB_OK);
    assert_int_equal(cb_pedestrians_demote(people, def.tag, &body), CB_OK);
    assert_true(cb_distance(body.position, a.tick.player.position) < 2.5);
    step_both(&a, people);
    assert_near(distance_to_people_m(people, body.position), 0, 0.1);
    cb_pedestrians_destroy(people);
    arena_close(&a);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(test_a_passer_by_ambushes_the_player_and_walks_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
