// Where walkers stand in a fight, on the real navmesh.
#include "base/random.h"
#include "tests/runtime/ai/position/lot.h"

static void add_thugs(arena *a, cb_bot_id *ids, int count, cb_vec3 corner)
{
    for (int i = 0; i < count; i++) {
        const int row = i / 4;
        ids[i] = arena_add(a, "thug", cb_add(corner, (cb_vec3){i % 4, 0, row}), CB_BOT_PLAYER);
    }
}

static int count_within(const arena *a, const cb_bot_id *ids, int count, double near_m,
                        double far_m)
{
    int found = 0;
    for (int i = 0; i < count; i++) {
        found += lot_range_m(a, ids[i]) >= near_m && lot_range_m(a, ids[i]) <= far_m;
    }
    return found;
}

static void expect_calm(arena *a, double seconds)
{
    a->event_count = 0;
    arena_run(a, seconds);
    assert_int_equal(arena_count(a, CB_EVENT_REPOSITION, 0), 0);
}

TEST(test_a_crowd_forms_two_rings_and_a_late_heavy_gets_in)
{
    arena a;
    cb_bot_id ids[14];
    arena_open(&a, NULL);
    add_thugs(&a, ids, 14, (cb_vec3){-2, 0, -16});
    const int calls = a.game.calls;
    arena_run(&a, 16);
    assert_int_equal(a.game.calls, calls);
    assert_int_equal(count_within(&a, ids, 14, 2.2, 5.5), 6);
    assert_int_equal(count_within(&a, ids, 14, 5.5, 10.5), 8);
    for (int i = 0; i < 14; i++) {
        for (int j = 0; j < i; j++) {
            assert_true(cb_distance(lot_where(&a, ids[i]), lot_where(&a, ids[j])) > 1.2);
        }
    }
    expect_calm(&a, 3);
    const cb_bot_id heavy = arena_add(&a, "heavy", (cb_vec3){0, 0, -20}, CB_BOT_PLAYER);
    arena_run(&a, 12);
    assert_true(lot_range_m(&a, heavy) < 5.5);
    assert_int_equal(count_within(&a, ids, 14, 0, 5.5), 5);
    arena_close(&a);
}

// The player is on the terrace, which bots that wait by script have filled.
TEST(test_a_far_bot_waits_until_there_is_room)
{
    enum { SIDE = 4, COUNT = SIDE * SIDE };
    arena a;
    cb_bot_id ids[COUNT];
    char why[4096];
    arena_open(&a, NULL);
    a.tick.player.position = (cb_vec3){-20, 3, -20};
    for (int i = 0; i < COUNT; i++) {
        const int row = i / SIDE;
        const cb_vec3 at = {-22.7 + 1.8 * (i % SIDE), 3, -22.7 + 1.8 * row};
        ids[i] = arena_add(&a, "thug", at, CB_BOT_PLAYER);
        arena_command(&a, ids[i], (cb_bot_command){.kind = CB_COMMAND_WAIT, .seconds = 60});
    }
    const cb_bot_id late = arena_add(&a, "thug", (cb_vec3){-2, 0, -20}, CB_BOT_PLAYER);
    expect_calm(&a, 4);
    assert_int_equal(cb_bots_explain(a.bots, late, why, sizeof why, NULL), CB_OK);
    assert_contains(why, "no room");
    for (int i = 0; i < COUNT - 6; i++) { // The rest keep it out of the inner ring.
        assert_int_equal(cb_bots_remove(a.bots, ids[i], NULL), CB_OK);
    }
    const arena_event *set_off = arena_await(&a, CB_EVENT_REPOSITION, 4);
    assert_that(set_off && set_off->event.who == late, "it still waits");
    arena_close(&a);
}

TEST(test_a_bot_lets_a_small_step_pass_until_it_has_stood_a_while)
{
    arena a;
    arena_open(&a, NULL);
    const cb_bot_id thug = arena_add(&a, "thug", (cb_vec3){-10, 0, 0}, CB_BOT_PLAYER);
    const arena_event *first = arena_await(&a, CB_EVENT_REPOSITION, 1);
    assert_that(first && first->event.who == thug && first->event.other == CB_BOT_PLAYER, "none");
    assert_near(cb_level_distance(first->event.at, (cb_vec3){-3.5, 0, 0}), 0, 0.01);
    assert_near(first->event.value, 6.5, 0.01);
    arena_run(&a, 2);
    a.tick.player.position.x = 1.2;
    expect_calm(&a, 1.5);
    assert_non_null(arena_await(&a, CB_EVENT_REPOSITION, 2.5));
    arena_run(&a, 2);
    a.tick.player.position.x += 0.4;
    expect_calm(&a, 8);
    arena_close(&a);
}

TEST(test_a_bot_on_its_way_changes_course_only_for_a_large_move)
{
    arena a;
    arena_open(&a, NULL);
    arena_add(&a, "thug", (cb_vec3){-22, 0, 0}, CB_BOT_PLAYER);
    assert_non_null(arena_await(&a, CB_EVENT_REPOSITION, 1));
    a.tick.player.position.z = 1;
    expect_calm(&a, 1);
    a.tick.player.position.z = -6;
    const arena_event *turn = arena_await(&a, CB_EVENT_REPOSITION, 1.1);
    assert_that(turn, "it kept its course");
    assert_string_equal(turn->name, "redirected");
    arena_close(&a);
}

TEST(test_seeded_places_are_on_the_targets_floor_and_side_of_the_wall)
{
    static const cb_vec3 stands[] = {{10.5, 0, 0}, {-15, 0, -19}, {-19, 3, -19}, {-10, 0, 10}};
    for (uint64_t seed = 0; seed < 8; seed++) {
        arena a;
        uint64_t random = seed;
        arena_open(&a, &(cb_bots_def){.struct_size = sizeof(cb_bots_def), .seed = seed});
        a.tick.dt_s = 0.05;
        a.tick.player.position = stands[seed % 4];
        cb_bot_id ids[4];
        add_thugs(&a, ids, 4, (cb_vec3){14, 0, cb_random_between(&random, -8, 8)});
        arena_run(&a, 18);
        assert_true(arena_count(&a, CB_EVENT_REPOSITION, 0) >= 4);
        for (const arena_event *e = a.events; e < a.events + a.event_count; e++) {
            if (e->event.kind == CB_EVENT_REPOSITION) {
                assert_near(e->event.at.y, a.tick.player.position.y, 0.3);
                assert_true(lot_sees_player(&a, cb_add(e->event.at, (cb_vec3){0, 1.3, 0})));
            }
        }
        assert_int_equal(count_within(&a, ids, 4, 2, 6), 4);
        arena_close(&a);
    }
}

TEST(test_a_shooter_keeps_a_roof_from_which_it_sees)
{
    arena a;
    arena_open(&a, NULL);
    a.tick.player.position = (cb_vec3){-5, 0, -17.5};
    arena_add(&a, "shooter", (cb_vec3){-17, 3, -17.5}, CB_BOT_PLAYER);
    expect_calm(&a, 6);
    arena_close(&a);
}

TEST(test_a_target_out_of_reach_is_waited_for_at_the_edge_and_a_jump_moves_nobody)
{
    arena a;
    arena_open(&a, NULL);
    a.tick.player.position = (cb_vec3){32, 0, 0};
    const cb_bot_id thug = arena_add(&a, "thug", (cb_vec3){15, 0, 0}, CB_BOT_PLAYER);
    arena_run(&a, 4);
    assert_near(lot_where(&a, thug).x, 23.3, 0.5);
    expect_calm(&a, 5);
    a.tick.player.position = (cb_vec3){20, 0, 0};
    arena_run(&a, 5);
    a.tick.player.position.y = 6;
    expect_calm(&a, 3);
    arena_close(&a);
}

TEST(test_a_truck_that_moves_and_turns_moves_nobody_on_it)
{
    arena a;
    cb_bot_id ids[4];
    cb_vec3 settled[4];
    arena_open(&a, NULL);
    const cb_platform_id truck = lot_add_truck(&a);
    add_thugs(&a, ids, 4, cb_add(a.tick.player.position, (cb_vec3){4, 0, 1}));
    while (a.time_s < 12) {
        lot_drive(&a, truck, 0.1);
    }
    assert_in_range(arena_count(&a, CB_EVENT_REPOSITION, 0), 2, 12);
    assert_int_equal(count_within(&a, ids, 4, 2.2, 5.5), 4);
    for (int i = 0; i < 4; i++) {
        settled[i] = lot_aboard(&a, truck, ids[i]);
    }
    for (a.event_count = 0; a.time_s < 20;) {
        lot_drive(&a, truck, 0.1);
    }
    assert_int_equal(arena_count(&a, CB_EVENT_REPOSITION, 0), 0);
    for (int i = 0; i < 4; i++) {
        assert_near(cb_distance(lot_aboard(&a, truck, ids[i]), settled[i]), 0, 0.05);
    }
    arena_close(&a);
}

TEST(test_a_fence_that_rises_between_or_under_bots_sends_them_round)
{
    arena a;
    arena_open(&a, NULL);
    a.tick.player.position = (cb_vec3){2, 0, 9.5};
    const cb_bot_id behind = arena_add(&a, "thug", (cb_vec3){2, 0, 13}, CB_BOT_PLAYER);
    const cb_bot_id under = arena_add(&a, "thug", (cb_vec3){-0.5, 0, 12}, CB_BOT_PLAYER);
    expect_calm(&a, 2);
    assert_int_equal(cb_world_set_state(a.world, "gate", "shut", NULL), CB_OK);
    arena_run(&a, 10);
    assert_true(lot_where(&a, behind).z < 11.5 && lot_where(&a, under).z < 11.5);
    assert_int_equal(count_within(&a, (cb_bot_id[]){behind, under}, 2, 2.2, 5), 2);
    arena_close(&a);
}

TEST(test_a_place_that_is_cut_out_is_given_up_on_the_way)
{
    arena a;
    arena_open(&a, NULL);
    const cb_bot_id thug = arena_add(&a, "thug", (cb_vec3){-20, 0, 0}, CB_BOT_PLAYER);
    assert_non_null(arena_await(&a, CB_EVENT_REPOSITION, 1));
    const cb_cutout_def car = {
        .struct_size = sizeof car, .centre = {-3.5, 1, 0}, .size_m = {2, 2, 2}};
    assert_int_equal(cb_cutout_add(a.world, &car, NULL, NULL), CB_OK);
    const arena_event *change = arena_await(&a, CB_EVENT_REPOSITION, 1.1);
    assert_that(change, "it kept its place");
    assert_string_equal(change->name, "lost");
    arena_run(&a, 8);
    assert_near(lot_range_m(&a, thug), 3.5, 0.6);
    arena_close(&a);
}

TEST(test_bots_whose_ground_is_cut_out_or_taken_away_get_back_to_the_fight)
{
    arena a;
    arena_open(&a, NULL);
    const cb_bot_id thug = arena_add(&a, "thug", (cb_vec3){0, 0, -12}, CB_BOT_PLAYER);
    const cb_cutout_def site = {
        .struct_size = sizeof site, .centre = {0, 1, -12}, .size_m = {10, 2, 10}};
    const cb_bot_id staged = arena_add(&a, "thug", (cb_vec3){19, 3, -19}, CB_BOT_PLAYER);
    arena_step(&a);
    assert_int_equal(cb_cutout_add(a.world, &site, NULL, NULL), CB_OK);
    assert_int_equal(cb_world_set_state(a.world, "gate", "shut", NULL), CB_OK);
    while (a.time_s < 14) {
        const cb_vec3 was = lot_where(&a, staged);
        arena_step(&a);
        // The crowd takes the last half of its height in one step.
        assert_true(cb_distance(was, lot_where(&a, staged)) < (was.y > 1 ? 0.2 : 1));
    }
    assert_int_equal(count_within(&a, (cb_bot_id[]){thug, staged}, 2, 2.9, 4.1), 2);
    assert_near(lot_where(&a, staged).y, 0, 0.3);
    arena_close(&a);
}

TEST(test_a_place_is_reserved_from_the_moment_that_a_bot_sets_off)
{
    arena a;
    cb_vec3 places[2];
    arena_open(&a, NULL);
    for (int i = 0; i < 2; i++) {
        const cb_bot_id thug = arena_add(&a, "thug", (cb_vec3){-18 - 3 * i, 0, 0}, CB_BOT_PLAYER);
        const arena_event *start = arena_await(&a, CB_EVENT_REPOSITION, 1);
        assert_that(start && start->event.who == thug, "it did not set off");
        places[i] = start->event.at;
    }
    assert_true(cb_distance(places[0], places[1]) >= 2 * 0.9);
    arena_close(&a);
}

TEST(test_a_place_on_a_truck_moves_with_it)
{
    arena a;
    arena_open(&a, NULL);
    const cb_platform_id truck = lot_add_truck(&a);
    const cb_vec3 tail = cb_add(a.tick.player.position, (cb_vec3){-7, 0, 0});
    const cb_bot_id thug = arena_add(&a, "thug", tail, CB_BOT_PLAYER);
    while (a.time_s < 4) {
        lot_drive(&a, truck, 0.1);
    }
    assert_int_equal(arena_count(&a, CB_EVENT_REPOSITION, 0), 1);
    assert_near(cb_distance(lot_aboard(&a, truck, thug), (cb_vec3){-3.5, 0, 0}), 0, 0.2);
    arena_close(&a);
}

static void count_circle(void *user, cb_vec3 centre, double radius_m, uint32_t colour)
{
    (void)centre;
    (void)radius_m;
    (void)colour;
    ++*(int *)user;
}

TEST(test_the_dump_and_the_drawing_show_the_climbs)
{
    arena a;
    char text[2048];
    int circles = 0;
    arena_open(&a, NULL);
    const cb_bot_id thug = arena_add(&a, "thug", (cb_vec3){-10, 0, 0}, CB_BOT_PLAYER);
    assert_non_null(arena_await(&a, CB_EVENT_REPOSITION, 1));
    assert_int_equal(cb_bots_explain(a.bots, thug, text, sizeof text, NULL), CB_OK);
    assert_contains(text, "ring: inner, 10.0 m from its target, ideally 3.5 m");
    assert_contains(text, "from front: 0 steps, score 1.");
    const cb_bot_drawer drawer = {.struct_size = sizeof drawer,
                                  .layers = CB_DRAW_BOT_POSITIONS,
                                  .circle = count_circle,
                                  .user = &circles};
    assert_int_equal(cb_bots_draw(a.bots, thug, &drawer), CB_OK);
    assert_int_equal(circles, 1 + 5);
    arena_close(&a);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_crowd_forms_two_rings_and_a_late_heavy_gets_in),
        cmocka_unit_test(test_a_far_bot_waits_until_there_is_room),
        cmocka_unit_test(test_a_bot_lets_a_small_step_pass_until_it_has_stood_a_while),
        cmocka_unit_test(test_a_bot_on_its_way_changes_course_only_for_a_large_move),
        cmocka_unit_test(test_seeded_places_are_on_the_targets_floor_and_side_of_the_wall),
        cmocka_unit_test(test_a_shooter_keeps_a_roof_from_which_it_sees),
        cmocka_unit_test(
            test_a_target_out_of_reach_is_waited_for_at_the_edge_and_a_jump_moves_nobody),
        cmocka_unit_test(test_a_truck_that_moves_and_turns_moves_nobody_on_it),
        cmocka_unit_test(test_a_fence_that_rises_between_or_under_bots_sends_them_round),
        cmocka_unit_test(test_a_place_that_is_cut_out_is_given_up_on_the_way),
        cmocka_unit_test(test_bots_whose_ground_is_cut_out_or_taken_away_get_back_to_the_fight),
        cmocka_unit_test(test_a_place_is_reserved_from_the_moment_that_a_bot_sets_off),
        cmocka_unit_test(test_a_place_on_a_truck_moves_with_it),
        cmocka_unit_test(test_the_dump_and_the_drawing_show_the_climbs),
    };
    return cmocka_run_group_tests(tests, lot_bake, scratch_leave);
}
