// Bots that fly, in the real octree.
#include "base/random.h"
#include "tests/runtime/ai/position/lot.h"

static void send(arena *a, cb_bot_id id, cb_vec3 point)
{
    arena_command(a, id,
                  (cb_bot_command){.kind = CB_COMMAND_GO_TO, .point = point, .speed_m_s = 5});
}

static void expect_clear_of_solids(const arena *a, cb_vec3 at)
{
    cb_collision_hit hit = {.struct_size = sizeof hit};
    assert_int_equal(cb_collision_cast_sphere(a->world, at, at, 0.4, &hit), CB_OK);
    assert_that(!hit.blocked, "it touches something at %g, %g, %g", at.x, at.y, at.z);
}

TEST(test_it_takes_off_flies_over_a_fence_and_lands)
{
    arena a;
    arena_open(&a, NULL);
    assert_int_equal(cb_world_set_state(a.world, "gate", "shut", NULL), CB_OK);
    const cb_bot_id drone = arena_add(&a, "drone", (cb_vec3){0, 0, 7}, 0);
    arena_run(&a, 1);
    assert_near(lot_where(&a, drone).y, 0, 0);
    send(&a, drone, (cb_vec3){0, 0, 17});
    const int calls = a.game.calls;
    while (!arena_count(&a, CB_EVENT_COMMAND_DONE, drone)) {
        const cb_vec3 was = lot_where(&a, drone);
        arena_step(&a);
        const cb_vec3 at = lot_where(&a, drone);
        assert_true(a.time_s < 9 && fabs(at.x) < 2 && cb_distance(was, at) < 5.1 / ARENA_HZ);
        assert_true(fabs(at.z - 12) > 0.7 || at.y > 2.4);
    }
    arena_run(&a, 1);
    assert_near(cb_distance(lot_where(&a, drone), (cb_vec3){0, 0, 17}), 0, 0.25);
    assert_int_equal(a.game.calls, calls);
    send(&a, drone, (cb_vec3){0, -30, 0});
    assert_non_null(arena_await(&a, CB_EVENT_COMMAND_FAILED, 2));
    arena_close(&a);
}

TEST(test_it_hovers_above_its_target_and_comes_down_to_see_under_a_roof)
{
    arena a;
    arena_open(&a, NULL);
    const cb_bot_id trooper = arena_add(&a, "trooper", (cb_vec3){16, 0, 0}, CB_BOT_PLAYER);
    arena_run(&a, 10);
    assert_near(lot_where(&a, trooper).y, 6, 2.3);
    assert_near(lot_range_m(&a, trooper), 7.5, 1);
    assert_true(arena_info(&a, trooper).body.facing.x * lot_where(&a, trooper).x < 0);
    a.tick.player.position = (cb_vec3){-14, 0, 14};
    arena_run(&a, 14);
    assert_true(lot_sees_player(&a, lot_where(&a, trooper)));
    assert_true(lot_range_m(&a, trooper) < 10);
    a.event_count = 0;
    arena_run(&a, 5);
    assert_int_equal(arena_count(&a, CB_EVENT_REPOSITION, 0), 0);
    arena_close(&a);
}

TEST(test_two_that_meet_head_on_pass_each_other)
{
    arena a;
    arena_open(&a, NULL);
    const cb_vec3 west = {-8, 5, 0}, east = {8, 5, 0};
    const cb_bot_id first = arena_add(&a, "drone", west, 0),
                    second = arena_add(&a, "drone", east, 0);
    send(&a, first, east);
    send(&a, second, west);
    while (arena_count(&a, CB_EVENT_COMMAND_DONE, 0) < 2) {
        arena_step(&a);
        assert_true(a.time_s < 6);
        assert_true(cb_distance(lot_where(&a, first), lot_where(&a, second)) > 0.8);
    }
    arena_close(&a);
}

TEST(test_seeded_squads_keep_clear_of_solids_and_each_other)
{
    for (uint64_t seed = 0; seed < 3; seed++) {
        arena a;
        cb_bot_id ids[6];
        uint64_t random = seed;
        arena_open(&a, &(cb_bots_def){.struct_size = sizeof(cb_bots_def), .seed = seed});
        a.tick.dt_s = 1.0 / 30;
        for (int i = 0; i < 6; i++) {
            ids[i] = arena_add(&a, "trooper", (cb_vec3){16, 2, 2 * i - 5}, CB_BOT_PLAYER);
        }
        for (int step = 0; step < 900; step++) {
            if (step % 150 == 0 && step < 600) {
                a.tick.player.position.x = cb_random_between(&random, -14, 10);
                a.tick.player.position.z = cb_random_between(&random, -14, 14);
            }
            arena_step(&a);
            for (int i = 0; i < 6; i++) {
                expect_clear_of_solids(&a, lot_where(&a, ids[i]));
                for (int j = 0; j < i; j++) {
                    assert_true(cb_distance(lot_where(&a, ids[i]), lot_where(&a, ids[j])) > 0.8);
                }
            }
        }
        for (int i = 0; i < 6; i++) {
            assert_true(lot_sees_player(&a, lot_where(&a, ids[i])));
        }
        arena_close(&a);
    }
}

TEST(test_it_leaves_a_fence_that_is_built_round_it)
{
    arena a;
    arena_open(&a, NULL);
    const cb_bot_id drone = arena_add(&a, "drone", (cb_vec3){0, 1.6, 12}, 0);
    arena_run(&a, 0.5);
    assert_int_equal(cb_world_set_state(a.world, "gate", "shut", NULL), CB_OK);
    arena_run(&a, 2);
    expect_clear_of_solids(&a, lot_where(&a, drone));
    arena_close(&a);
}

TEST(test_the_dead_fall_to_the_ground_or_to_a_deck_that_then_carries_them)
{
    arena a;
    arena_open(&a, NULL);
    const cb_platform_id truck = lot_add_truck(&a);
    const cb_bot_id over_wall = arena_add(&a, "drone", (cb_vec3){12, 8.9, 0}, 0);
    const cb_bot_id over_deck = arena_add(&a, "drone", (cb_vec3){3, 8.6, 16}, 0);
    arena_hit(&a, over_wall, NULL, 1000);
    arena_hit(&a, over_deck, NULL, 1000);
    arena_run(&a, 0.5);
    assert_near(lot_where(&a, over_wall).y, 8.9 - 9.81 / 8, 0.15);
    while (a.time_s < 5) {
        lot_drive(&a, truck, 2);
    }
    assert_near(lot_where(&a, over_wall).y, 4, 0.25);
    assert_near(cb_distance(lot_aboard(&a, truck, over_deck), (cb_vec3){3, 0, 0}), 0, 0.25);
    arena_close(&a);
}

TEST(test_it_keeps_station_over_a_truck_that_is_faster_than_it_flies)
{
    arena a;
    arena_open(&a, NULL);
    const cb_platform_id truck = lot_add_truck(&a);
    const cb_bot_id trooper = arena_add(&a, "trooper", (cb_vec3){3, 9, 12}, CB_BOT_PLAYER);
    while (a.time_s < 8) {
        lot_drive(&a, truck, 6);
    }
    const cb_vec3 station = lot_aboard(&a, truck, trooper);
    for (a.event_count = 0; a.time_s < 16;) {
        lot_drive(&a, truck, 6);
    }
    assert_int_equal(arena_count(&a, CB_EVENT_REPOSITION, 0), 0);
    assert_near(cb_distance(lot_aboard(&a, truck, trooper), station), 0, 0.3);
    assert_near(lot_range_m(&a, trooper), 7.5, 1);
    arena_close(&a);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_it_takes_off_flies_over_a_fence_and_lands),
        cmocka_unit_test(test_it_hovers_above_its_target_and_comes_down_to_see_under_a_roof),
        cmocka_unit_test(test_two_that_meet_head_on_pass_each_other),
        cmocka_unit_test(test_seeded_squads_keep_clear_of_solids_and_each_other),
        cmocka_unit_test(test_it_leaves_a_fence_that_is_built_round_it),
        cmocka_unit_test(test_the_dead_fall_to_the_ground_or_to_a_deck_that_then_carries_them),
        cmocka_unit_test(test_it_keeps_station_over_a_truck_that_is_faster_than_it_flies),
    };
    return cmocka_run_group_tests(tests, lot_bake, scratch_leave);
}
