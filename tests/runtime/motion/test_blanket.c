#include "citybake/chains.h"
#include "tests/support/bake.h"
#include "tests/support/check.h"
#include "tests/support/poses.h"

static const uint64_t all = (UINT64_C(1) << CB_BLANKET_JOINTS) - 1;

// The game's physics: a ball that can move, and perhaps a wall behind it, which faces +Z.
typedef struct scene {
    cb_pose ball;
    double radius_m, wall_z;
    bool has_wall, is_absent, hit_ball;
    int casts;
    cb_blanket *blanket;
    cb_blanket_state state;
} scene;

static cb_status cast(void *user, cb_vec3 from, cb_vec3 to, double radius_m, cb_collision_hit *hit)
{
    scene *s = user;
    const cb_vec3 way = cb_sub(to, from), out = cb_sub(from, s->ball.position);
    const double a = cb_dot(way, way), b = cb_dot(way, out), r = s->radius_m + radius_m;
    const double square = b * b - a * (cb_dot(out, out) - r * r);
    const double to_ball = r > 0 && square >= 0 ? (-b - sqrt(square)) / a : -1;
    const double to_wall = s->has_wall && way.z < 0 ? (s->wall_z - from.z) / way.z : -1;
    s->casts++;
    s->hit_ball = to_ball >= 0 && (to_wall < 0 || to_ball < to_wall);
    const double share = s->hit_ball ? to_ball : to_wall;
    hit->blocked = share >= 0 && share <= 1;
    hit->position = hit->blocked ? cb_lerp(from, to, share) : to;
    hit->normal =
        s->hit_ball ? cb_scale(cb_sub(hit->position, s->ball.position), 1 / r) : (cb_vec3){0, 0, 1};
    return s->is_absent ? CB_NOT_LOADED : CB_OK;
}

static uint64_t identify(void *user, const cb_collision_hit *hit)
{
    return hit->blocked && ((const scene *)user)->hit_ball ? 7 : 0;
}

static bool locate(void *user, uint64_t thing, cb_pose *pose)
{
    const scene *s = user;
    assert_int_equal(thing, 7);
    *pose = s->ball;
    return s->radius_m > 0;
}

// Two metres wide, at zero, facing +Z.
static void throw_blanket(scene *s, bool rides)
{
    cb_error error;
    const cb_blanket_def def = {.struct_size = sizeof def, .identify = identify, .locate = locate};
    assert_ok(cb_blanket_create(rides ? &def : NULL, &s->blanket, &error), error);
    assert_int_equal(cb_blanket_throw(s->blanket, &(cb_pose){0}), CB_OK);
    s->state.struct_size = sizeof s->state;
}

static void run(scene *s, int frames, double dt_s)
{
    cb_error error;
    const cb_tick tick = {.struct_size = sizeof tick, .dt_s = dt_s, .cast = cast, .user = s};
    for (int frame = 0; frame < frames; frame++) {
        assert_ok(cb_blanket_update(s->blanket, NULL, &tick, &s->state, &error), error);
    }
}

static cb_vec3 flat_place(int joint)
{
    const int row = joint / 6, column = joint % 6;
    return (cb_vec3){column * 0.4 - 1, row * 0.4 - 1, 0};
}

static void assert_on_ball(const scene *s)
{
    assert_int_equal(s->state.stuck, all);
    for (int i = 0; i < CB_BLANKET_JOINTS; i++) {
        const cb_vec3 out = cb_sub(s->state.joints[i].position, s->ball.position);
        assert_near(cb_length(out), s->radius_m, 1e-9);
        assert_near(degrees_between(matrix_of(s->state.joints[i]).z, out), 0, 1e-4);
    }
}

TEST(it_spreads_from_a_point_to_where_rays_through_the_lattice_hit)
{
    scene s = {.has_wall = true, .wall_z = -0.4};
    throw_blanket(&s, false);
    for (int frame = 0; frame <= 5; frame++) {
        run(&s, 1, frame ? 0.05 : 0);
        for (int i = 0; i < CB_BLANKET_JOINTS; i++) {
            const cb_vec3 place = cb_lerp((cb_vec3){0, 0, 2}, flat_place(i), 2.4 / 2);
            const cb_vec3 wanted = cb_scale(place, fmin(frame / 3.0, 1));
            assert_near(cb_distance(s.state.joints[i].position, wanted), 0, 1e-9);
        }
    }
    cb_blanket_destroy(s.blanket);
}

TEST(it_wraps_round_what_is_smaller_than_itself)
{
    scene s = {.ball.position.z = -0.4, .radius_m = 0.4};
    throw_blanket(&s, false);
    run(&s, 1, 1);
    assert_on_ball(&s);

    // A thread from a corner's flat place would first touch the ball this far round it.
    const double wanted = 2 * atan(sqrt(2) / 0.4) * 180 / CB_PI;
    const cb_vec3 out = cb_sub(s.state.joints[0].position, s.ball.position);
    assert_near(degrees_between(out, (cb_vec3){0, 0, 1}), wanted, 20);
    cb_blanket_destroy(s.blanket);
}

TEST(every_joint_finds_a_ball_that_the_centre_line_meets)
{
    uint64_t seed = 1;
    for (int round = 0; round < 100; round++) {
        scene s = {.radius_m = cb_random_between(&seed, 0.05, 0.9)};
        s.ball.position = draw_vector(&seed, s.radius_m / 2);
        s.ball.position.z = cb_random_between(&seed, -1, 1);
        throw_blanket(&s, true);
        run(&s, 1, 1);
        assert_on_ball(&s);
        cb_blanket_destroy(s.blanket);
    }
}

TEST(with_nothing_in_reach_it_stays_flat)
{
    scene s = {.has_wall = true, .wall_z = -2.1};
    throw_blanket(&s, false);
    run(&s, 1, 1);
    assert_int_equal(s.state.stuck, 0);
    assert_near(cb_distance(s.state.joints[8].position, flat_place(8)), 0, 1e-9);
    cb_blanket_destroy(s.blanket);
}

TEST(it_follows_a_settling_body_and_then_locks)
{
    static const int rates_hz[] = {4, 30, 1000};
    for (int i = 0; i < 3; i++) {
        scene s = {.radius_m = 0.8};
        throw_blanket(&s, false);
        run(&s, rates_hz[i] / 4, 1.0 / rates_hz[i]);
        assert_int_equal(s.state.locked, 0);
        s.ball.position = (cb_vec3){0.1, -0.2, -0.3};
        run(&s, rates_hz[i] / 2, 1.0 / rates_hz[i]);
        assert_int_equal(s.state.locked, all);
        assert_on_ball(&s);
        const cb_blanket_state before = s.state;
        s.ball.position.z = s.casts = 0;
        run(&s, 10, 0.1);
        assert_int_equal(s.casts, 0);
        assert_memory_equal(before.joints, s.state.joints, sizeof before.joints);
        cb_blanket_destroy(s.blanket);
    }
}

TEST(it_rides_on_a_thing_until_that_is_torn_away_or_gone)
{
    for (int is_gone = 0; is_gone < 2; is_gone++) {
        scene s = {.radius_m = 0.5, .has_wall = true};
        throw_blanket(&s, true);
        run(&s, 1, 1);
        const cb_blanket_state before = s.state;
        s.ball = yawed((cb_vec3){0.3, 0, 0.2}, 40);
        run(&s, 1, 0.01);
        const cb_vec3 carried = placed(s.ball, before.joints[14].position);
        assert_near(cb_distance(s.state.joints[14].position, carried), 0, 1e-9);
        assert_memory_equal(&s.state.joints[0], &before.joints[0], sizeof(cb_pose));
        s.radius_m = is_gone ? 0 : s.radius_m;
        for (int frame = 0; frame < 90; frame++) {
            s.ball.position.x += is_gone ? 0 : 0.2;
            run(&s, 1, 1.0 / 60);
            assert_true(cb_length(s.state.joints[14].position) <= 3);
        }
        assert_int_equal(s.state.locked, all);
        assert_near(cb_distance(s.state.joints[14].position, flat_place(14)), 0, 1e-9);
        cb_blanket_destroy(s.blanket);
    }
}

TEST(it_waits_for_an_absent_zone)
{
    scene s = {.radius_m = 0.8, .is_absent = true};
    throw_blanket(&s, false);
    run(&s, 3, 1);
    assert_int_equal(s.state.locked | s.state.stuck, 0);
    s.is_absent = false;
    run(&s, 1, 1);
    assert_int_equal(s.state.locked, all);
    assert_on_ball(&s);
    cb_blanket_destroy(s.blanket);
}

TEST(it_drapes_over_baked_collision)
{
    write_scene("floor.obj", "v -9 1 -9\nv -9 1 9\nv 9 1 9\nv 9 1 -9\nf 1 2 3 4\n");
    bake_products("floor.obj", "world", "collision");
    cb_world *world = open_world("world");
    scene s = {0};
    cb_error error;
    throw_blanket(&s, true);
    cb_blanket_throw(s.blanket, &(cb_pose){{3, 1.2, 3}, {-1, 0, 0, 1}});
    const cb_tick tick = {.struct_size = sizeof tick, .dt_s = 1};
    assert_int_equal(cb_blanket_update(s.blanket, NULL, &tick, &s.state, &error), CB_ERR_ARGUMENT);
    assert_ok(cb_blanket_update(s.blanket, world, &tick, &s.state, &error), error);
    assert_int_equal(s.state.stuck, all);
    assert_near(cb_distance(s.state.joints[0].position, (cb_vec3){1.9, 1, 4.1}), 0, 1e-3);
    cb_blanket_destroy(s.blanket);
    cb_world_close(world);
}

TEST(it_lets_go_of_a_wall_that_a_state_removes)
{
    write_scene("scene.json", "{'version': 1, 'states': {'wall': ['up', 'down']}, 'objects': ["
                              "{'type': 'box', 'size': [20, 1, 20], 'position': [0, -9, 0]},"
                              "{'type': 'box', 'size': [8, 8, 1], 'position': [0, 0, -0.7],"
                              " 'when': {'wall': ['up']}}]}");
    bake_products("scene.json", "world", "collision");
    cb_world *world = open_world("world");
    scene s = {0};
    cb_error error;
    throw_blanket(&s, false);
    const cb_tick tick = {.struct_size = sizeof tick, .dt_s = 1};
    for (int round = 0; round < 3; round++) {
        assert_ok(cb_world_set_state(world, "wall", round == 1 ? "down" : "up", &error), error);
        assert_ok(cb_world_update(world, &error), error);
        assert_ok(cb_blanket_update(s.blanket, world, &tick, &s.state, &error), error);
        assert_int_equal(s.state.stuck, round == 1 ? 0 : all);
        assert_int_equal(s.state.locked, all);
        assert_near(s.state.joints[0].position.z, round == 1 ? 0 : -0.2, 0.01);
    }
    cb_blanket_destroy(s.blanket);
    cb_world_close(world);
}

TEST(wrong_input_is_refused)
{
    cb_error error;
    cb_blanket *blanket;
    cb_blanket_def def = {.struct_size = sizeof def, .locate = locate};
    assert_int_equal(cb_blanket_create(&def, &blanket, &error), CB_ERR_ARGUMENT);
    def = (cb_blanket_def){.struct_size = sizeof def, .tether_m = 1};
    assert_int_equal(cb_blanket_create(&def, &blanket, &error), CB_ERR_ARGUMENT);
    assert_ok(cb_blanket_create(NULL, &blanket, &error), error);
    assert_int_equal(cb_blanket_throw(blanket, &(cb_pose){.position.x = NAN}), CB_ERR_ARGUMENT);
    assert_int_equal(cb_blanket_update(blanket, NULL, NULL, NULL, &error), CB_ERR_ARGUMENT);
    assert_contains(error.message, "not been thrown");
    cb_blanket_destroy(blanket);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_spreads_from_a_point_to_where_rays_through_the_lattice_hit),
        cmocka_unit_test(it_wraps_round_what_is_smaller_than_itself),
        cmocka_unit_test(every_joint_finds_a_ball_that_the_centre_line_meets),
        cmocka_unit_test(with_nothing_in_reach_it_stays_flat),
        cmocka_unit_test(it_follows_a_settling_body_and_then_locks),
        cmocka_unit_test(it_rides_on_a_thing_until_that_is_torn_away_or_gone),
        cmocka_unit_test(it_waits_for_an_absent_zone),
        scratch_test(it_drapes_over_baked_collision),
        scratch_test(it_lets_go_of_a_wall_that_a_state_removes),
        cmocka_unit_test(wrong_input_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
