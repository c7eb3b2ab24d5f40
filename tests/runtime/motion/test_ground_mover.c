// One mover, or two, against the world.
#include "tests/runtime/harbour.h"
#include "tests/runtime/motion/throng.h"
#include "tests/support/game.h"

static throng t;

static const cb_ground_mover_def plain = {0};
static const cb_box wall = {{5, 0, -30}, {5.1, 3, 30}};

TEST(it_arrives_in_good_time_within_its_limits_and_without_overshoot)
{
    const double ticks_s[] = {1.0 / 240, 1.0 / 30, 0.25};
    throng_open_yard(&t, NULL, 0);
    throng_add(&t, (cb_vec3){0},
               (cb_ground_mover_def){.speed_m_s = 5, .acceleration_m_s2 = 4, .turn_degrees_s = 90});
    for (int i = 0; i < 3; i++) {
        const double dt_s = ticks_s[i];
        t.bodies[0] = (cb_body){.position = {10, 0, 1}, .facing = {1, 0, 0}};
        throng_steer(&t, 0, CB_GROUND_TARGET, (cb_vec3){-10, 0, 1});
        int ticks = 0;
        do {
            const cb_body was = t.bodies[0], *is = &t.bodies[0];
            throng_tick(&t, dt_s);
            assert_true(cb_length(is->velocity) <= 5 + 1e-9 && is->position.x >= -10.001);
            assert_true(cb_distance(was.velocity, is->velocity) <= 4 * dt_s + 1e-9);
            assert_true(cb_dot(was.facing, is->facing) >= cos(dt_s * CB_PI / 2) - 1e-9);
            assert_near(is->position.x - was.position.x, is->velocity.x * dt_s, 0.001);
            assert_true(++ticks * dt_s < 20.0 / 5 + 5.0 / 4 + 0.25 + 2 * dt_s);
        } while (!throng_info(&t, 0).arrived);
        assert_near(t.bodies[0].position.x, -10, 0.02);
        assert_near(t.bodies[0].facing.x, -1, 1e-6);
    }
    throng_close(&t);
}

TEST(it_brakes_for_a_wall_and_slides_along_it_over_seams)
{
    throng_open_yard(&t, &wall, 1);
    throng_add(&t, (cb_vec3){0, 0, -20}, plain);
    throng_steer(&t, 0, CB_GROUND_VELOCITY, (cb_vec3){0.9, 0, 0.9});
    for (int tick = 0; tick < 1200; tick++) {
        const cb_vec3 velocity = t.bodies[0].velocity;
        throng_tick(&t, THRONG_TICK_S);
        assert_true(cb_distance(velocity, t.bodies[0].velocity) <= 8 * THRONG_TICK_S + 1e-9);
    }
    assert_near(t.bodies[0].position.x, 4.5, 0.3);
    assert_near(t.bodies[0].position.z, -20 + 0.9 * 40, 0.3);
    throng_close(&t);
}

TEST(it_climbs_a_ramp_and_ignores_the_storey_below)
{
    FILE *mesh = site_mesh_begin();
    site_mesh_quad(mesh, (cb_vec3){-12, 0, -2}, (cb_vec3){-12, 0, 2}, (cb_vec3){0, 3, 2},
                   (cb_vec3){0, 3, -2});
    site_mesh_end(mesh);
    throng_open(&t, site_bake("", SITE_GROUND SITE_MESH
                              "{'type': 'box', 'size': [20, 0.2, 4], 'position': [10, 2.9, 0]},"));
    throng_add(&t, (cb_vec3){-15, 0, 0}, plain);
    throng_add(&t, (cb_vec3){10, 0, 0}, plain);
    throng_steer(&t, 0, CB_GROUND_VELOCITY, (cb_vec3){1.4, 0, 0});
    for (int tick = 0; tick < 900; tick++) {
        throng_tick(&t, THRONG_TICK_S);
        const cb_vec3 at = t.bodies[0].position;
        assert_near(at.y, CB_CLAMP(3 + at.x / 4, 0, 3), 0.35);
        assert_near(at.z, 0, 1e-9);
    }
    assert_near(t.bodies[0].position.x, 19.5, 0.3);
    assert_near(cb_distance(t.bodies[1].position, (cb_vec3){10, t.bodies[1].position.y, 0}), 0, 0);
    assert_near(t.bodies[1].position.y, 0, 0.2);
    throng_close(&t);
}

static void assert_eased_out(void)
{
    throng_tick(&t, THRONG_TICK_S);
    assert_int_equal(throng_info(&t, 0).status, CB_PENDING);
    for (int tick = 0; throng_info(&t, 0).status != CB_OK; tick++) {
        const cb_vec3 was = t.bodies[0].position;
        throng_tick(&t, THRONG_TICK_S);
        assert_true(tick < 200 && cb_distance(was, t.bodies[0].position) < 1.41 * THRONG_TICK_S);
    }
}

TEST(a_cut_out_eases_it_out_on_its_own_side_of_a_wall)
{
    throng_open_yard(&t, &wall, 1);
    throng_add(&t, (cb_vec3){4.2, 0, 0}, plain);
    throng_run(&t, 0.1);
    const cb_cutout_def van = {sizeof van, .centre = {3, 1, 0}, .size_m = {4, 2, 12}};
    assert_int_equal(cb_cutout_add(t.site.world, &van, NULL, NULL), CB_OK);
    assert_eased_out(); // The nearest mesh is 1.5 m away, behind the wall.
    throng_steer(&t, 0, CB_GROUND_VELOCITY, (cb_vec3){1, 0, 0});
    throng_run(&t, 3);
    assert_near(t.bodies[0].position.x, 0.5, 0.1);
    throng_close(&t);
}

TEST(a_closed_region_is_a_wall_and_eases_out_those_within)
{
    throng_open(&t, site_bake("", SITE_GROUND "{'type': 'region', 'name': 'gate', "
                                              "'size': [6, 4, 70], 'position': [0, 1, 0]},"));
    throng_add(&t, (cb_vec3){-1, 0, 0}, plain);
    throng_run(&t, 0.1);
    cb_region_set_open(t.site.world, "gate", false);
    assert_eased_out();
    throng_steer(&t, 0, CB_GROUND_VELOCITY, (cb_vec3){1.4, 0, 0});
    throng_run(&t, 3);
    assert_near(t.bodies[0].position.x, -3.3, 0.35);
    cb_region_set_open(t.site.world, "gate", true);
    throng_run(&t, 6);
    assert_true(t.bodies[0].position.x > 4);
    throng_close(&t);
}

static void unload_east(double x)
{
    for (uint32_t i = 0; i < cb_world_zone_count(t.site.world); i++) {
        cb_zone_info zone = {.struct_size = sizeof zone};
        cb_world_get_zone_info(t.site.world, i, &zone);
        if ((zone.min.x + zone.max.x) / 2 > x) {
            cb_world_unload_zone(t.site.world, i, NULL);
        }
    }
}

TEST(it_waits_at_or_in_a_zone_that_is_not_resident)
{
    throng_open_yard(&t, NULL, 0);
    throng_add(&t, (cb_vec3){12, 0, 5}, plain);
    throng_add(&t, (cb_vec3){22, 0, 9}, plain);
    throng_run(&t, 0.1);
    unload_east(16);
    throng_steer(&t, 0, CB_GROUND_TARGET, (cb_vec3){20, 0, 5});
    throng_steer(&t, 1, CB_GROUND_TARGET, (cb_vec3){25, 0, 9});
    throng_run(&t, 5);
    assert_near(t.bodies[0].position.x, 16, 0.05);
    assert_near(t.bodies[1].position.x, 22, 0.001);
    assert_int_equal(throng_info(&t, 0).status, CB_NOT_LOADED);
    assert_int_equal(throng_info(&t, 1).status, CB_NOT_LOADED);
    assert_int_equal(cb_world_load_near(t.site.world, (cb_vec3){0}, INFINITY, NULL), CB_OK);
    throng_arrive(&t, 4, THRONG_TICK_S);
    throng_close(&t);
}

TEST(it_walks_about_a_platform_that_moves_and_turns)
{
    harbour h;
    harbour_open(&h, 0);
    const cb_platform_id ferry = harbour_add(&h, "ferry", pose_at(0, 0, 100));
    throng_open(&t, (site){h.world, h.query});
    throng_add(&t, (cb_vec3){-7, 0, 100}, plain);
    throng_add(&t, (cb_vec3){7, 0, 100}, plain);
    throng_send(&t, 0, (cb_vec3){7, 0, 100});
    throng_send(&t, 1, (cb_vec3){-7, 0, 100});
    for (int tick = 0; tick < 750; tick++) {
        const cb_pose pose = {{tick * 0.5, sin(tick * 0.1), 100},
                              {0.03, sin(tick * 0.01), 0, cos(tick * 0.01)}};
        cb_platform_set_pose(h.world, ferry, tick ? &pose : &(cb_pose){.position = {0, 0, 100}});
        throng_tick(&t, THRONG_TICK_S);
    }
    for (uint32_t i = 0; i < 2; i++) {
        cb_vec3 local;
        cb_platform_to_local(h.world, ferry, t.bodies[i].position, &local);
        assert_near(cb_distance(local, (cb_vec3){i ? -7 : 7, 0, 0}), 0, 0.2);
        assert_true(throng_info(&t, i).arrived && throng_info(&t, i).platform == ferry);
    }
    cb_platform_remove(h.world, ferry);
    throng_run(&t, 0.1);
    assert_true(throng_info(&t, 0).status == CB_OFF_MESH && !throng_info(&t, 0).platform);
    throng_close(&t);
}

TEST(a_link_is_handed_to_the_game_and_back)
{
    throng_open(&t, site_bake("", SITE_GROUND
                              "{'type': 'box', 'size': [8, 5, 8], 'position': [8, 2.5, 0]},"
                              "{'type': 'link', 'from': [3, 0, 0], 'to': [5, 5, 0]},"));
    throng_add(&t, (cb_vec3){-5, 0, 6}, (cb_ground_mover_def){.speed_m_s = 6});
    throng_send(&t, 0, (cb_vec3){10, 5, 2});
    int carried = 0;
    for (int tick = 0; !throng_info(&t, 0).arrived; tick++) {
        assert_true(tick < 300);
        throng_tick(&t, THRONG_TICK_S);
        assert_int_equal(throng_info(&t, 0).clamped, !t.steps[0].link_kind);
        if (t.steps[0].link_kind) {
            const cb_vec3 at = t.bodies[0].position, to = t.steps[0].target;
            t.bodies[0] =
                (cb_body){.position = cb_lerp(at, to, fmin(1, 0.1 / cb_distance(at, to)))};
            carried++;
        }
    }
    assert_in_range(carried, 48, 56);
    assert_near(cb_distance(t.bodies[0].position, (cb_vec3){10, 5, 2}), 0, 0.2);
    throng_close(&t);
}

static void play(cb_vec3 motion, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        throng_steer(&t, 0, CB_GROUND_ROOT_MOTION, motion);
        throng_tick(&t, THRONG_TICK_S);
    }
}

TEST(root_motion_is_clamped_until_it_is_released)
{
    throng_open_yard(&t, NULL, 0);
    throng_add(&t, (cb_vec3){25, 0, 0}, plain);
    play((cb_vec3){0.1, 0.1, 0}, 10);
    throng_run(&t, 0.2); // A displacement is used once.
    const double floor_y = t.bodies[0].position.y;
    assert_near(t.bodies[0].position.x, 26, 0.001);
    assert_near(floor_y, 0, 0.2);
    play((cb_vec3){0.5, 0, 0.1}, 20);
    const double edge_x = t.bodies[0].position.x;
    assert_near(edge_x, 29.4, 0.3);
    assert_near(t.bodies[0].position.z, 2, 0.01);
    cb_crowd_set_clamped(t.crowd, 0, false);
    play((cb_vec3){0.1, 0.5, 0}, 10);
    assert_near(cb_distance(t.bodies[0].position, (cb_vec3){edge_x + 1, floor_y + 5, 2}), 0, 0.01);
    cb_crowd_set_clamped(t.crowd, 0, true);
    throng_run(&t, 0.1);
    assert_int_equal(throng_info(&t, 0).status, CB_OFF_MESH);
    t.bodies[0].position.y = floor_y + 0.3;
    assert_eased_out();
    assert_near(cb_distance(t.bodies[0].position, (cb_vec3){edge_x, floor_y, 2}), 0, 0.02);
    throng_close(&t);
}

TEST(a_batch_moves_only_its_query_s_agent_and_only_once)
{
    throng_open(&t, site_bake("'agents': {'man': {}, 'ogre': {'radius': 1.5}},", SITE_GROUND));
    for (uint32_t i = 0; i < 2; i++) {
        throng_add(&t, (cb_vec3){0, 0, 9.0 * i},
                   (cb_ground_mover_def){.agent = i ? "ogre" : "man"});
        throng_steer(&t, i, CB_GROUND_VELOCITY, (cb_vec3){1, 0, 0});
    }
    site_use_agent(&t.site, "ogre");
    throng_tick(&t, 1);
    assert_int_equal(cb_crowd_move(t.crowd, t.site.query, 0, 2), CB_OK);
    assert_near(t.bodies[0].position.x, 0, 0);
    assert_near(t.bodies[1].position.x, 1, 0.001);
    throng_close(&t);
}

TEST(bad_calls_are_refused)
{
    cb_error error;
    throng_open_yard(&t, NULL, 0);
    throng_add(&t, (cb_vec3){0}, plain);
    cb_ground_mover_def def = {.struct_size = sizeof def, .speed_m_s = NAN};
    assert_int_equal(cb_crowd_add(t.crowd, 1, &def, &error), CB_ERR_ARGUMENT);
    assert_contains(error.message, "speed_m_s");
    def = (cb_ground_mover_def){.struct_size = sizeof def, .agent = "ghost"};
    assert_int_equal(cb_crowd_add(t.crowd, 1, &def, &error), CB_NOT_FOUND);
    assert_int_equal(cb_crowd_add(t.crowd, THRONG_MOST, NULL, NULL), CB_ERR_ARGUMENT);
    assert_int_equal(cb_crowd_steer(t.crowd, 1, NULL), CB_NOT_FOUND);
    const cb_ground_intent intent = {sizeof intent, CB_GROUND_TARGET, .vector = {INFINITY, 0, 0}};
    assert_int_equal(cb_crowd_steer(t.crowd, 0, &intent), CB_ERR_ARGUMENT);
    assert_int_equal(cb_crowd_begin(t.crowd, t.bodies, 1, -1), CB_ERR_ARGUMENT);
    throng_tick(&t, 0);
    assert_int_equal(cb_crowd_move(t.crowd, t.site.query, 1, UINT32_MAX), CB_ERR_ARGUMENT);
    unload_east(0);
    cb_world_update(t.site.world, NULL);
    assert_int_equal(cb_crowd_move(t.crowd, t.site.query, 0, 1), CB_ERR_ARGUMENT);
    t.bodies[0].velocity.z = NAN;
    assert_int_equal(cb_crowd_begin(t.crowd, t.bodies, 1, 0.1), CB_ERR_ARGUMENT);
    assert_int_equal(cb_crowd_remove(t.crowd, 0), CB_OK);
    assert_int_equal(cb_crowd_begin(t.crowd, t.bodies, 1, 0.1), CB_OK);
    throng_close(&t);
}

TEST(only_creation_allocates_and_it_may_fail)
{
    throng_open_yard(&t, &(cb_box){{2, 0, -1}, {3, 3, 1}}, 1);
    throng_close(&t);
    game g = {.failing_call = -1};
    site s;
    assert_int_equal(game_open_world(&g, &s.world), CB_OK);
    assert_int_equal(cb_world_load_near(s.world, (cb_vec3){0}, INFINITY, NULL), CB_OK);
    assert_int_equal(cb_world_update(s.world, NULL), CB_OK);
    assert_int_equal(cb_nav_query_create(s.world, NULL, &s.query, NULL), CB_OK);
    for (int call = 1; call < 5; call++) {
        cb_crowd *crowd;
        g.failing_call = g.calls + call;
        assert_int_equal(cb_crowd_create(s.world, NULL, &crowd, NULL), CB_ERR_MEMORY);
    }
    throng_open(&t, s);
    const int calls = g.calls;
    throng_add(&t, (cb_vec3){0}, plain);
    throng_steer(&t, 0, CB_GROUND_TARGET, (cb_vec3){6, 0, 0}); // It is behind the box.
    throng_arrive(&t, 9, THRONG_TICK_S);
    assert_int_equal(g.calls, calls);
    throng_close(&t);
    assert_int_equal(g.held, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(it_arrives_in_good_time_within_its_limits_and_without_overshoot),
        scratch_test(it_brakes_for_a_wall_and_slides_along_it_over_seams),
        scratch_test(it_climbs_a_ramp_and_ignores_the_storey_below),
        scratch_test(a_cut_out_eases_it_out_on_its_own_side_of_a_wall),
        scratch_test(a_closed_region_is_a_wall_and_eases_out_those_within),
        scratch_test(it_waits_at_or_in_a_zone_that_is_not_resident),
        scratch_test(it_walks_about_a_platform_that_moves_and_turns),
        scratch_test(a_link_is_handed_to_the_game_and_back),
        scratch_test(root_motion_is_clamped_until_it_is_released),
        scratch_test(a_batch_moves_only_its_query_s_agent_and_only_once),
        scratch_test(bad_calls_are_refused),
        scratch_test(only_creation_allocates_and_it_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
