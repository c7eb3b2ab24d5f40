#include "tests/runtime/motion/sky.h"
#include "tests/support/bake.h"
#include "tests/support/game.h"
#include "tests/support/poses.h"

// A pool, a gate across the line x = 200, and a shaft 7 m wide inside, open at the top.
#define OBJECTS                                                                                    \
    "{'type': 'water', 'size': [120, 30, 60], 'position': [0, 15, -200]},"                         \
    "{'type': 'box', 'size': [40, 40, 2], 'position': [200, 50, 61], 'when': {'gate': ['shut']}}," \
    "{'type': 'box', 'size': [1, 60, 9], 'position': [-204, 30, 0]},"                              \
    "{'type': 'box', 'size': [1, 60, 9], 'position': [-196, 30, 0]},"                              \
    "{'type': 'box', 'size': [9, 60, 1], 'position': [-200, 30, -4]},"                             \
    "{'type': 'box', 'size': [9, 60, 1], 'position': [-200, 30, 4]}"

static cb_world *world;
static cb_air_query *query;

static int open_sky(void **state)
{
    const int failed = scratch_enter(state);
    world = sky_bake(OBJECTS);
    query = sky_query(world, "diver");
    return failed;
}

static int close_sky(void **state)
{
    cb_air_query_destroy(query);
    cb_world_close(world);
    return scratch_leave(state);
}

// It faces +Z, and moves that way.
static sky_pilot start(cb_air_mode mode, cb_vec3 at, double speed)
{
    const cb_body body = {at, {0, 0, speed}, {0, 0, 1}};
    return sky_pilot_create(world, query, sky_limits(), mode, body);
}

static void send_to(sky_pilot *pilot, cb_vec3 goal)
{
    sky_send(pilot, (const cb_vec3[]){pilot->body.position, goal}, 2);
}

static void fly_to_end(sky_pilot *pilot)
{
    while (!pilot->state.arrived) {
        sky_tick(pilot);
        assert_true(pilot->time_s < 100);
    }
}

static void set_gate(const char *value)
{
    switch_state(world, "gate", value);
}

TEST(hovering_speeds_up_evenly_and_stops_on_the_goal)
{
    for (int wet = 0; wet <= 1; wet++) {
        const cb_vec3 from = {-50, wet ? 15 : 50, -200}, goal = {50, from.y, -200};
        const double top = wet ? 6 : 12;
        sky_pilot pilot = start(CB_AIR_HOVER, from, 0);
        send_to(&pilot, goal);
        sky_fly_for(&pilot, 0.5);
        assert_near(pilot.body.velocity.x, 5, 1e-9);
        sky_fly_for(&pilot, 2);
        assert_near(pilot.body.velocity.x, top, 1e-9);
        assert_int_equal(pilot.state.in_water, wet);
        assert_near(pilot.state.remaining_m, goal.x - pilot.body.position.x, 0.25);
        while (pilot.time_s < 100 / top + top / 20 + top / 10 + 0.2) {
            sky_tick(&pilot);
            assert_true(pilot.body.position.x <= goal.x + 1e-9);
        }
        assert_true(pilot.state.arrived);
        assert_near(cb_distance(pilot.body.position, goal), 0, 1e-6);
        assert_near(cb_length(pilot.body.velocity), 0, 1e-6);
        cb_air_mover_destroy(pilot.mover);
    }
}

TEST(hovering_turns_on_the_spot_within_its_limits)
{
    sky_pilot pilot = start(CB_AIR_HOVER, (cb_vec3){0, 50, 0}, 0);
    const cb_vec3 way = {1, 0, -2}, target = cb_add(pilot.body.position, way);
    assert_int_equal(cb_air_mover_look_at(pilot.mover, &target), CB_OK);
    double rate = 0, turned = 0;
    while (pilot.time_s < 1.4) {
        sky_tick(&pilot);
        const double next = degrees_between(pilot.body.facing, pilot.before.facing) / pilot.tick_s;
        assert_true(next <= 180 + 1e-6 && fabs(next - rate) <= 720 * pilot.tick_s + 1e-6);
        rate = next;
        turned += rate * pilot.tick_s;
    }
    assert_near(degrees_between(pilot.body.facing, way), 0, 1e-6);
    assert_near(turned, degrees_between(way, (cb_vec3){0, 0, 1}), 1e-6);
    assert_near(cb_distance(pilot.body.position, (cb_vec3){0, 50, 0}), 0, 0);
    cb_air_mover_destroy(pilot.mover);
}

TEST(hovering_strafes_past_what_it_faces)
{
    sky_pilot pilot = start(CB_AIR_HOVER, (cb_vec3){-30, 50, 0}, 0);
    const cb_vec3 target = {0, 40, 30};
    assert_int_equal(cb_air_mover_look_at(pilot.mover, &target), CB_OK);
    send_to(&pilot, (cb_vec3){30, 50, 0});
    sky_fly_for(&pilot, 1);
    while (!pilot.state.arrived && pilot.time_s < 20) {
        sky_tick(&pilot);
        assert_true(degrees_between(pilot.body.facing, cb_sub(target, pilot.body.position)) < 2);
        assert_near(pilot.body.position.z, 0, 1e-9);
        assert_near(pilot.state.bank_degrees, 0, 0);
    }
    assert_true(pilot.state.arrived);
    cb_air_mover_destroy(pilot.mover);
}

TEST(a_glider_with_nowhere_to_go_circles_and_banks)
{
    for (int speed = 0; speed <= 12; speed += 12) {
        sky_pilot pilot = start(CB_AIR_GLIDE, (cb_vec3){0, 50, 0}, speed);
        sky_fly_for(&pilot, 10);
        while (pilot.time_s < 60) {
            sky_tick(&pilot);
            assert_true(pilot.state.circling && pilot.state.mode == CB_AIR_GLIDE);
            assert_true(cb_distance(pilot.body.position, (cb_vec3){0, 50, 0}) < 25);

            // The right wing points along facing x up, and dips towards the centre.
            const cb_vec3 right = cb_cross(pilot.body.facing, (cb_vec3){0, 1, 0});
            const double pull = cb_dot(cb_sub(pilot.body.velocity, pilot.before.velocity), right);
            assert_near(pilot.state.bank_degrees, atan(pull / pilot.tick_s / 9.81) * 180 / CB_PI,
                        0.1);
            assert_true(fabs(pilot.state.bank_degrees) > 20);
        }
        assert_int_equal(cb_air_mover_set_mode(pilot.mover, CB_AIR_HOVER), CB_OK);
        sky_fly_for(&pilot, 1);
        assert_near(cb_length(pilot.body.velocity), 0, 0);
        assert_false(pilot.state.circling || pilot.state.must_hover);
        cb_air_mover_destroy(pilot.mover);
    }
}

TEST(a_glider_in_the_open_never_stops)
{
    for (int i = 0; i < 32; i++) {
        const double angle = i * CB_PI / 4, distance = i % 16 < 8 ? 90 : 25;
        const cb_vec3 goal = {distance * sin(angle), 58, distance * cos(angle)};
        sky_pilot pilot = start(CB_AIR_GLIDE, (cb_vec3){0, 50, 0}, 12);
        pilot.tick_s = i % 2 ? 0.1 : 1.0 / 60;
        const cb_vec3 ends[] = {pilot.body.position, goal};
        if (i < 16) {
            sky_send(&pilot, ends, 2);
        } else {
            const sky_path line = sky_smooth(query, (cb_air_smooth_def){0}, ends, 2);
            assert_int_equal(cb_air_mover_set_path(pilot.mover, line.curves, 1), CB_OK);
        }
        while (pilot.time_s < 20) {
            sky_tick(&pilot);
            assert_that(!pilot.state.must_hover, "case %d hovers at %.2f s", i, pilot.time_s);
        }
        assert_true(pilot.state.arrived && pilot.state.circling);
        assert_true(cb_distance(pilot.body.position, goal) < 20);
        cb_air_mover_destroy(pilot.mover);
    }
}

TEST(a_glider_hovers_out_of_a_shaft_and_glides_on)
{
    sky_pilot pilot = start(CB_AIR_GLIDE, (cb_vec3){-200, 10, 0}, 0);
    sky_fly_for(&pilot, 2);
    assert_true(pilot.state.must_hover && !pilot.state.circling);
    sky_send(&pilot, (const cb_vec3[]){pilot.body.position, {-200, 90, 0}, {-100, 90, 0}}, 3);
    while (pilot.body.position.x < -150 && pilot.time_s < 30) {
        sky_tick(&pilot);
        assert_true(pilot.state.must_hover || pilot.body.position.y > 60);
    }
    assert_int_equal(pilot.state.mode, CB_AIR_GLIDE);
    cb_air_mover_destroy(pilot.mover);
}

TEST(it_slows_for_a_sharp_corner)
{
    sky_pilot pilot = start(CB_AIR_HOVER, (cb_vec3){0, 50, 0}, 12);
    const cb_vec3 corners[] = {{0, 50, 0}, {0, 50, 60}, {60, 50, 60}};
    const cb_curve legs[] = {sky_smooth(query, (cb_air_smooth_def){0}, corners, 2).curves[0],
                             sky_smooth(query, (cb_air_smooth_def){0}, corners + 1, 2).curves[0]};
    assert_int_equal(cb_air_mover_set_path(pilot.mover, legs, 2), CB_OK);
    while (!pilot.state.arrived && pilot.time_s < 30) {
        sky_tick(&pilot);
        const cb_vec3 at = pilot.body.position;
        assert_true(fmin(fabs(at.x), fabs(at.z - 60)) < 0.5); // At full speed it would be 7 m.
    }
    assert_true(pilot.state.arrived);
    cb_air_mover_destroy(pilot.mover);
}

TEST(it_comes_back_briskly_to_a_tight_bend_that_it_overshot)
{
    sky_pilot pilot = start(CB_AIR_HOVER, (cb_vec3){0, 50, 0}, 12);
    const cb_vec3 ends[] = {{0, 50, 0}, {0, 50, -10}};
    const cb_air_smooth_def def = {.heading = {0, 0, 1}, .turn_radius_m = 0.1};
    const sky_path path = sky_smooth(query, def, ends, 2);
    assert_int_equal(cb_air_mover_set_path(pilot.mover, path.curves, path.result.curve_count),
                     CB_OK);
    fly_to_end(&pilot);
    assert_true(pilot.time_s < 8); // At the bend's own speed, the 7 m back alone take 9 s.
    cb_air_mover_destroy(pilot.mover);
}

TEST(it_stops_short_of_a_gate_and_goes_on_when_that_opens)
{
    for (int mode = CB_AIR_HOVER; mode <= CB_AIR_GLIDE; mode++) {
        sky_pilot pilot = start((cb_air_mode)mode, (cb_vec3){200, 50, 0}, 12);
        send_to(&pilot, (cb_vec3){200, 50, 120});
        sky_fly_for(&pilot, 1);
        assert_int_equal(pilot.state.status, CB_OK);
        set_gate("shut");
        sky_tick(&pilot);
        assert_int_equal(pilot.state.status, CB_UNREACHABLE);
        sky_fly_for(&pilot, 8);
        assert_near(pilot.body.position.z, 58, 0.01);
        assert_false(pilot.state.arrived);
        assert_int_equal(pilot.state.must_hover, mode == CB_AIR_GLIDE);
        set_gate("open");
        fly_to_end(&pilot);
        assert_int_equal(pilot.state.status, CB_OK);
        assert_int_equal(pilot.state.mode, mode);
        cb_air_mover_destroy(pilot.mover);
    }
}

TEST(it_waits_for_a_zone_that_is_not_resident)
{
    const cb_world_def def = {.struct_size = sizeof def, .path = "world"};
    cb_world *own = NULL;
    cb_error error;
    assert_ok(cb_world_open(&def, &own, &error), error);
    const cb_body body = {{200, 50, -100}, {0, 0, 12}, {0, 0, 1}};
    const cb_vec3 ends[] = {body.position, {200, 50, 120}};
    const sky_path path = sky_smooth(query, (cb_air_smooth_def){0}, ends, 2);
    sky_pilot pilot =
        sky_pilot_create(own, sky_query(own, "bird"), sky_limits(), CB_AIR_HOVER, body);
    assert_int_equal(cb_air_mover_set_path(pilot.mover, path.curves, 1), CB_OK);
    sky_fly_for(&pilot, 15);
    assert_int_equal(pilot.state.status, CB_NOT_LOADED);
    assert_near(pilot.body.position.z, -1, 0.01); // The gate's tile begins at zero.
    assert_ok(cb_world_load_near(own, (cb_vec3){0}, INFINITY, &error), error);
    assert_ok(cb_world_update(own, &error), error);
    fly_to_end(&pilot);
    cb_air_mover_destroy(pilot.mover);
    cb_air_query_destroy(pilot.query);
    cb_world_close(own);
}

TEST(it_says_when_it_is_put_out_of_sight_of_its_path)
{
    sky_pilot pilot = start(CB_AIR_HOVER, (cb_vec3){-180, 10, 0}, 0);
    send_to(&pilot, (cb_vec3){-100, 10, 0});
    sky_tick(&pilot);
    pilot.body.position.x = -200;
    sky_fly_for(&pilot, 1);
    assert_int_equal(pilot.state.status, CB_UNREACHABLE);
    assert_near(cb_length(pilot.body.velocity), 0, 0);
    cb_air_mover_destroy(pilot.mover);
}

TEST(the_clamp_stops_what_braking_cannot_until_it_is_released)
{
    // Thrown at the pool, whose surface is as closed as a wall, even to a diver.
    sky_pilot pilot = start(CB_AIR_HOVER, (cb_vec3){0, 35, -200}, 0);
    pilot.body.velocity.y = -500;
    assert_int_equal(cb_air_movers_update(query, &pilot.mover, &pilot.body, 1, 5), CB_OK);
    assert_int_equal(cb_air_mover_get_info(pilot.mover, &pilot.state), CB_OK);
    assert_true(pilot.state.stopped_by_clamp);
    assert_near(pilot.body.position.y, 30.5, 0.51);
    const cb_vec3 dive = {0, -10, 0};
    assert_int_equal(cb_air_mover_displace(pilot.mover, query, &pilot.body, dive), CB_UNREACHABLE);
    assert_true(pilot.body.position.y > 30);

    assert_int_equal(cb_air_mover_set_clamped(pilot.mover, false), CB_OK);
    assert_int_equal(cb_air_mover_displace(pilot.mover, query, &pilot.body, dive), CB_OK);
    assert_int_equal(cb_air_mover_set_clamped(pilot.mover, true), CB_OK);
    sky_tick(&pilot);
    assert_true(pilot.state.in_water && pilot.state.status == CB_OK);

    pilot.body.position = (cb_vec3){-204, 30, 0};
    sky_tick(&pilot);
    assert_int_equal(pilot.state.status, CB_OFF_MESH);
    cb_air_mover_destroy(pilot.mover);
}

TEST(batches_and_long_ticks_give_the_same_bits)
{
    sky_pilot pilots[4];
    for (int i = 0; i < 4; i++) {
        pilots[i] = start((cb_air_mode)(i % 2), (cb_vec3){0, 50, 0}, 8);
        send_to(&pilots[i], (cb_vec3){40, 60, -30});
    }
    cb_air_mover *const movers[] = {pilots[2].mover, pilots[3].mover};
    cb_body bodies[] = {pilots[2].body, pilots[3].body};
    for (int round = 0; round < 3; round++) {
        assert_int_equal(cb_air_movers_update(query, movers, bodies, 2, 3.2), CB_OK);
        for (int i = 0; i < 2; i++) {
            pilots[i].tick_s = 0.1;
            sky_fly_for(&pilots[i], 3.2);
            assert_memory_equal(&pilots[i].body, &bodies[i], sizeof(cb_body));
        }
    }
    for (int i = 0; i < 4; i++) {
        cb_air_mover_destroy(pilots[i].mover);
    }
}

TEST(only_creation_allocates)
{
    game counted = {.failing_call = -1};
    cb_world *own = NULL;
    cb_error error;
    assert_int_equal(game_open_world(&counted, &own), CB_OK);
    assert_ok(cb_world_load_near(own, (cb_vec3){0}, INFINITY, &error), error);
    assert_ok(cb_world_update(own, &error), error);
    cb_air_query *own_query = sky_query(own, "bird");
    for (int i = 0; i < 2; i++) {
        cb_air_mover *mover = NULL;
        counted.failing_call = counted.calls + i;
        assert_int_equal(cb_air_mover_create(own, NULL, &mover, NULL), CB_ERR_MEMORY);
    }
    const cb_body body = {{0, 50, 0}, {0, 0, 8}, {0, 0, 1}};
    sky_pilot pilot = sky_pilot_create(own, own_query, sky_limits(), CB_AIR_GLIDE, body);
    const int calls = counted.calls;
    send_to(&pilot, (cb_vec3){40, 60, -30});
    sky_fly_for(&pilot, 20);
    assert_int_equal(counted.calls, calls);
    cb_air_mover_destroy(pilot.mover);
    cb_air_query_destroy(own_query);
    cb_world_close(own);
    assert_int_equal(counted.held, 0);
}

TEST(wrong_arguments_change_nothing)
{
    cb_air_mover_def def = sky_limits();
    cb_air_mover *mover = NULL;
    cb_error error;
    def.least_glide_speed_m_s = 13;
    assert_int_equal(cb_air_mover_create(world, &def, &mover, &error), CB_ERR_ARGUMENT);
    assert_contains(error.message, "least_glide_speed_m_s must be from 0.001 to 12");

    sky_pilot pilot = start(CB_AIR_HOVER, (cb_vec3){0, 50, 0}, 5);
    send_to(&pilot, (cb_vec3){0, 50, 30});
    static cb_curve curves[SKY_CURVES + 1];
    assert_int_equal(cb_air_mover_set_path(pilot.mover, curves, SKY_CURVES + 1), CB_ERR_NO_ROOM);
    curves[1].points[0].x = 1;
    assert_int_equal(cb_air_mover_set_path(pilot.mover, curves, 2), CB_ERR_ARGUMENT);
    cb_air_mover *const movers[] = {pilot.mover, pilot.mover};
    cb_body bodies[] = {pilot.body, {.velocity.x = NAN}};
    assert_int_equal(cb_air_movers_update(query, movers, bodies, 2, 0.1), CB_ERR_ARGUMENT);
    assert_int_equal(cb_air_movers_update(query, movers, bodies, 1, -1), CB_ERR_ARGUMENT);
    assert_int_equal(cb_air_movers_update(query, movers, bodies, 1, 0), CB_OK);
    assert_memory_equal(&bodies[0], &pilot.body, sizeof(cb_body));
    fly_to_end(&pilot);
    cb_air_mover_destroy(pilot.mover);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hovering_speeds_up_evenly_and_stops_on_the_goal),
        cmocka_unit_test(hovering_turns_on_the_spot_within_its_limits),
        cmocka_unit_test(hovering_strafes_past_what_it_faces),
        cmocka_unit_test(a_glider_with_nowhere_to_go_circles_and_banks),
        cmocka_unit_test(a_glider_in_the_open_never_stops),
        cmocka_unit_test(a_glider_hovers_out_of_a_shaft_and_glides_on),
        cmocka_unit_test(it_slows_for_a_sharp_corner),
        cmocka_unit_test(it_comes_back_briskly_to_a_tight_bend_that_it_overshot),
        cmocka_unit_test(it_stops_short_of_a_gate_and_goes_on_when_that_opens),
        cmocka_unit_test(it_waits_for_a_zone_that_is_not_resident),
        cmocka_unit_test(it_says_when_it_is_put_out_of_sight_of_its_path),
        cmocka_unit_test(the_clamp_stops_what_braking_cannot_until_it_is_released),
        cmocka_unit_test(batches_and_long_ticks_give_the_same_bits),
        cmocka_unit_test(only_creation_allocates),
        cmocka_unit_test(wrong_arguments_change_nothing),
    };
    return cmocka_run_group_tests(tests, open_sky, close_sky);
}
