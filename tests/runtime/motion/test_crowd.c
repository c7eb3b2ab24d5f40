// Movers among each other. Every tick also checks for overlap, and for steps through walls.
#include "base/memory.h"
#include "base/random.h"
#include "tests/runtime/motion/throng.h"

enum { SEEDS = 2 };

static throng t;

static const cb_ground_mover_def plain = {0};

static cb_ground_mover_def draw_mover(uint64_t *seed)
{
    cb_ground_mover_def def = {.radius_m = cb_random_between(seed, 0.25, 0.5)};
    def.speed_m_s = cb_random_between(seed, 1.1, 1.9);
    def.priority = cb_random_below(seed, 6) == 0;
    return def;
}

static void add_walker(cb_vec3 from, cb_vec3 to, cb_ground_mover_def def)
{
    throng_send(&t, throng_add(&t, from, def), to);
}

TEST(two_pass_head_on_and_the_lower_priority_goes_round)
{
    for (uint32_t priority = 0; priority < 2; priority++) {
        throng_open_yard(&t, NULL, 0);
        add_walker((cb_vec3){-5, 0, 0}, (cb_vec3){5, 0, 0},
                   (cb_ground_mover_def){.priority = priority});
        add_walker((cb_vec3){5, 0, 0}, (cb_vec3){-5, 0, 0}, plain);
        double aside_m[2] = {0};
        for (int tick = 0; tick < 8.5 / THRONG_TICK_S; tick++) { // Alone, they would take 7.4 s.
            const cb_vec3 velocity = t.bodies[1].velocity;
            throng_tick(&t, THRONG_TICK_S);
            assert_true(cb_distance(velocity, t.bodies[1].velocity) <= 8 * THRONG_TICK_S + 1e-9);
            aside_m[0] = fmax(aside_m[0], fabs(t.bodies[0].position.z));
            aside_m[1] = fmax(aside_m[1], fabs(t.bodies[1].position.z));
        }
        assert_true(throng_info(&t, 0).arrived && throng_info(&t, 1).arrived);
        assert_true(priority ? aside_m[0] < aside_m[1] / 2 : fabs(aside_m[0] - aside_m[1]) < 0.01);
        throng_close(&t);
    }
}

TEST(a_circle_swaps_sides)
{
    for (uint64_t round = 0; round <= SEEDS; round++) {
        uint64_t seed = round;
        throng_open_yard(&t, NULL, 0);
        for (int i = 0; i < 48; i++) { // The first round is perfectly symmetric.
            const cb_vec3 at = {12 * cos(i * CB_PI / 24), 0, 12 * sin(i * CB_PI / 24)};
            add_walker(at, cb_scale(at, -1), round ? draw_mover(&seed) : plain);
        }
        throng_arrive(&t, 60, THRONG_TICK_S);
        throng_close(&t);
    }
}

// Two blocks of movers change places through a gap in a wall.
static void cross(double width_m, double length_m, int each_way, double limit_s)
{
    const cb_box walls[] = {{{-length_m / 2, 0, -30}, {length_m / 2, 3, -width_m / 2}},
                            {{-length_m / 2, 0, width_m / 2}, {length_m / 2, 3, 30}}};
    for (uint64_t round = 0; round <= SEEDS; round++) {
        uint64_t seed = round;
        throng_open_yard(&t, walls, 2);
        for (int i = 0; i < 2 * each_way; i++) {
            const int row = i / 10, column = i / 2 % 5;
            const double x = (length_m / 2 + 5 + row * 1.8) * (i % 2 ? 1 : -1);
            const double z = each_way > 1 ? (column - 2) * 1.8 : 0;
            add_walker((cb_vec3){x, 0, z}, (cb_vec3){-x, 0, z}, round ? draw_mover(&seed) : plain);
        }
        throng_arrive(&t, limit_s, round % 3 == 2 ? 0.1 : THRONG_TICK_S);
        throng_close(&t);
    }
}

TEST(a_corridor_flows_both_ways)
{
    cross(4, 16, 20, 90);
}

TEST(a_door_for_one_lets_two_crowds_through)
{
    cross(1.5, 0.5, 10, 120);
}

TEST(one_backs_out_of_a_passage_too_narrow_for_two)
{
    cross(1.5, 8, 1, 60);
}

TEST(one_who_stands_in_a_door_makes_room)
{
    const cb_box walls[] = {{{-1, 0, -30}, {1, 3, -0.75}}, {{-1, 0, 0.75}, {1, 3, 30}}};
    throng_open_yard(&t, walls, 2);
    add_walker((cb_vec3){0}, (cb_vec3){0}, plain);
    add_walker((cb_vec3){-5, 0, 0}, (cb_vec3){6, 0, 0}, plain);
    throng_arrive(&t, 25, THRONG_TICK_S);
    throng_close(&t);
}

TEST(many_with_one_goal_come_to_rest_around_it)
{
    throng_open_yard(&t, NULL, 0);
    for (int i = 0; i < 20; i++) {
        add_walker((cb_vec3){i - 10, 0, 8}, (cb_vec3){0}, plain);
    }
    throng_run(&t, 25);
    for (uint32_t i = 0; i < t.count; i++) {
        assert_true(throng_info(&t, i).arrived || throng_info(&t, i).crowded_out);
        assert_near(cb_length(t.bodies[i].velocity), 0, 0.05);
        assert_near(cb_length(t.bodies[i].position), 0, 4);
    }
    throng_close(&t);
}

TEST(those_put_on_one_spot_part)
{
    throng_open_yard(&t, NULL, 0);
    for (int i = 0; i < 20; i++) {
        throng_add(&t, (cb_vec3){3, 0, 3}, plain);
    }
    t.may_overlap = true;
    throng_run(&t, 8);
    t.may_overlap = false;
    throng_run(&t, 1);
    throng_close(&t);
}

// Boxes and thin walls, one to a square of 8 m, so that every gap between them can be passed.
static void open_maze(uint64_t *seed)
{
    cb_box boxes[25];
    for (int i = 0; i < 25; i++) {
        const int row = i / 5;
        const cb_vec3 centre = {i % 5 * 8 - 16, 0, row * 8 - 16};
        const double x = i % 3 == 0 ? 0.05 : cb_random_between(seed, 0.2, 3);
        const double z = i % 3 == 1 ? 0.05 : cb_random_between(seed, 0.2, 3);
        boxes[i] = (cb_box){cb_sub(centre, (cb_vec3){x, 0, z}), cb_add(centre, (cb_vec3){x, 3, z})};
    }
    throng_open_yard(&t, boxes, 25);
}

static cb_vec3 crossing(int i)
{
    const int row = i / 6;
    return (cb_vec3){i % 6 * 8 - 20, 0, row * 8 - 20};
}

TEST(everyone_finds_the_way_through_a_maze)
{
    for (uint64_t round = 1; round <= SEEDS; round++) {
        uint64_t seed = round;
        open_maze(&seed);
        int goals[36] = {0};
        for (int i = 0; i < 36; i++) {
            const uint32_t other = cb_random_below(&seed, (uint32_t)i + 1);
            goals[i] = goals[other];
            goals[other] = i;
        }
        for (int i = 0; i < 36; i++) {
            cb_ground_mover_def def = draw_mover(&seed);
            def.speed_m_s *= i % 4 ? 1 : 4;
            add_walker(crossing(i), crossing(goals[i]), def);
        }
        throng_arrive(&t, 90, round % 2 ? THRONG_TICK_S : 0.1);
        throng_close(&t);
    }
}

TEST(no_tick_however_long_leaves_the_mesh_or_makes_an_overlap)
{
    for (uint64_t round = 1; round <= SEEDS; round++) {
        uint64_t seed = round;
        open_maze(&seed);
        for (int i = 0; i < 108; i++) {
            const int place = i / 36 - 1;
            cb_ground_mover_def def = draw_mover(&seed);
            def.speed_m_s = i % 2 ? 30 : 2;
            def.acceleration_m_s2 = i % 3 ? 200 : 2;
            throng_add(&t, cb_add(crossing(i % 36), (cb_vec3){place * 1.1, 0, 0}), def);
        }
        for (int tick = 0; tick < 400; tick++) {
            for (uint32_t i = (uint32_t)tick % 9; i < t.count; i += 9) {
                const double x = cb_random_between(&seed, -40, 40);
                const cb_vec3 vector = {x, 0, cb_random_between(&seed, -40, 40)};
                throng_steer(&t, i, i % 4 ? CB_GROUND_VELOCITY : CB_GROUND_TARGET, vector);
            }
            throng_tick(&t, pow(10, cb_random_between(&seed, -3, 0)));
            for (uint32_t i = 0; i < t.count; i++) {
                cb_vec3 on;
                assert_int_equal(cb_nav_find_nearest(t.site.query, t.bodies[i].position, 1e-6, &on),
                                 CB_OK);
            }
        }
        throng_close(&t);
    }
}

static void move_in_batches(cb_nav_query *const queries[2], uint32_t size)
{
    const int batches = (int)((t.count + size - 1) / size);
    assert_int_equal(cb_crowd_begin(t.crowd, t.bodies, t.count, THRONG_TICK_S), CB_OK);
    for (int batch = batches - 1; batch >= 0; batch--) {
        const uint32_t first = (uint32_t)batch * size, count = CB_MIN(size, t.count - first);
        assert_int_equal(cb_crowd_move(t.crowd, queries[batch % 2], first, count), CB_OK);
    }
}

TEST(any_split_into_batches_gives_the_same_bits)
{
    static cb_body whole[THRONG_MOST];
    const uint32_t sizes[] = {THRONG_MOST, 1, 7};
    for (size_t split = 0; split < CB_COUNT_OF(sizes); split++) {
        uint64_t seed = 5;
        open_maze(&seed);
        cb_nav_query *queries[2] = {t.site.query};
        assert_int_equal(cb_nav_query_create(t.site.world, NULL, &queries[1], NULL), CB_OK);
        for (int i = 0; i < 36; i++) {
            throng_add(&t, crossing(i), draw_mover(&seed));
            throng_steer(&t, (uint32_t)i, CB_GROUND_TARGET, crossing(14 + i % 2));
        }
        for (int tick = 0; tick < 600; tick++) {
            move_in_batches(queries, sizes[split]);
        }
        if (split == 0) {
            memcpy(whole, t.bodies, sizeof whole);
        }
        assert_memory_equal(whole, t.bodies, sizeof whole);
        assert_true(cb_distance(t.bodies[0].position, crossing(0)) > 5);
        cb_nav_query_destroy(queries[1]);
        throng_close(&t);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(two_pass_head_on_and_the_lower_priority_goes_round),
        scratch_test(a_circle_swaps_sides),
        scratch_test(a_corridor_flows_both_ways),
        scratch_test(a_door_for_one_lets_two_crowds_through),
        scratch_test(one_backs_out_of_a_passage_too_narrow_for_two),
        scratch_test(one_who_stands_in_a_door_makes_room),
        scratch_test(many_with_one_goal_come_to_rest_around_it),
        scratch_test(those_put_on_one_spot_part),
        scratch_test(everyone_finds_the_way_through_a_maze),
        scratch_test(no_tick_however_long_leaves_the_mesh_or_makes_an_overlap),
        scratch_test(any_split_into_batches_gives_the_same_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
