#include "runtime/life/traffic/lanes.h"
#include "runtime/world.h"
#include "tests/runtime/life/traffic/streets.h"
#include "tests/support/game.h"

#define EAST_WEST                                                                                  \
    "{'type':'road','points':[[-150,0,0],[150,0,0]],'lanes':1,'lane_width':3.5,'speed':14"
#define NORTH_SOUTH "{'type':'road','points':[[0,0,-150],[0,0,150]],'lanes':1,'lane_width':3.5"
#define CROSSROADS EAST_WEST ",'signals':true}," NORTH_SOUTH "}"

static streets s;

TEST(cars_keep_right_within_the_limit_and_brake_gently)
{
    streets_bake(CROSSROADS);
    streets_open(&s, 20, 1);
    assert_near(s.count, 20 * 1.1, 2);
    while (s.time_s < 200) {
        streets_tick(&s);
        for (uint32_t i = 0; i < s.count; i++) {
            const cb_car *car = &s.cars[i];
            const double change = (car->speed_m_s - s.before[i].speed_m_s) / s.tick.dt_s;
            assert_that(change < 2.3 && change > -8.01, "it changes speed by %g at %g,%g", change,
                        car->position.x, car->position.z);
            if (fabs(fabs(car->position.x) - 80) < 50) {
                assert_near(car->position.z, car->facing.x * 1.75, 1e-3);
                assert_true(car->speed_m_s <= 14);
            }
        }
    }
    streets_close(&s);
}

TEST(no_car_enters_on_red_and_the_roads_take_turns)
{
    streets_bake(CROSSROADS);
    streets_open(&s, 20, 2);
    int entries = 0;
    double red_s = 0;
    while (s.time_s < 300) {
        streets_tick(&s);
        const cb_traffic_light east = cb_traffic_get_light(s.traffic, (cb_vec3){8, 0, 0});
        assert_int_equal(east, cb_traffic_get_light(s.traffic, (cb_vec3){-8, 0, 0}));
        assert_true(east == CB_TRAFFIC_RED ||
                    cb_traffic_get_light(s.traffic, (cb_vec3){0, 0, 8}) == CB_TRAFFIC_RED);
        assert_true(east == CB_TRAFFIC_RED ||
                    cb_signal_walk_s(cb_signal_at(s.world, (cb_vec3){8, 0, 0}), s.time_s + 1e-3) ==
                        0);
        red_s = east == CB_TRAFFIC_RED ? red_s + s.tick.dt_s : 0;
        for (uint32_t i = 0; i < s.count; i++) {
            if (fabs(s.before[i].position.x) > 5.5 && fabs(s.cars[i].position.x) <= 5.5) {
                assert_that(red_s < 4, "a car enters %.1f s into red", red_s);
                entries++;
            }
        }
    }
    assert_true(entries > 30 && s.stops[CB_CAR_AT_LIGHT] > 5);
    assert_int_equal(cb_traffic_get_light(s.traffic, (cb_vec3){80, 0, 0}), CB_TRAFFIC_NO_LIGHT);
    streets_close(&s);
}

static double nearest_m(cb_vec3 at)
{
    double least = INFINITY;
    for (uint32_t i = 0; i < s.count; i++) {
        least = fmin(least, cb_distance(s.cars[i].position, at) - s.cars[i].length_m / 2);
    }
    return least;
}

TEST(cars_wait_for_the_player_and_for_obstacles_on_their_own_level)
{
    streets_bake(EAST_WEST "}");
    streets_open(&s, 2, 1);
    assert_int_equal(s.count, 1);
    const cb_traffic_obstacle beside[] = {{{0, 0, 5}, 1, 1}, {{0, 6, 1.75}, 1, 2}};
    assert_int_equal(cb_traffic_set_obstacles(s.traffic, beside, 2, NULL), CB_OK);
    streets_expect_progress(&s, 80, 1);

    s.tick.player.position = (cb_vec3){0, 0, 1.75};
    streets_run(&s, 90);
    assert_int_equal(s.stops[CB_CAR_AT_PLAYER], 1);
    assert_string_equal(s.last_stop.name, "player");
    assert_near(nearest_m(s.tick.player.position), 1.75, 1);

    const cb_traffic_obstacle wreck = {{100, 0, 2.5}, 2, 77};
    assert_int_equal(cb_traffic_set_obstacles(s.traffic, &wreck, 1, NULL), CB_OK);
    s.tick.player.position.y = 50;
    streets_run(&s, 40);
    assert_int_equal(s.last_stop.other, 77);
    assert_near(nearest_m(wreck.position), 3.25, 1);
    streets_close(&s);
}

TEST(a_checkpoint_closes_its_lanes_and_a_road_vanishes_in_their_state_only)
{
    streets_bake(EAST_WEST
                 "}," NORTH_SOUTH ",'when':{'act':['1']}},"
                 "{'type':'checkpoint','position':[80,0,0],'size':[2,4,20],'when':{'act':['2']}},"
                 "{'type':'checkpoint','position':[-80,0,0],'size':[20,4,20],'speed':3}");
    streets_open(&s, 15, 3);
    for (int round = 0; round < 3; round++) {
        streets_set_act(&s, round == 1 ? "2" : "1");
        streets_run(&s, 5);
        int passed = 0, off_the_road = 0;
        for (int tick = 0; tick < 1500; tick++) {
            streets_tick(&s);
            for (uint32_t i = 0; i < s.count; i++) {
                const cb_vec3 at = s.cars[i].position;
                passed += (at.x > 80) != (s.before[i].position.x > 80);
                off_the_road += fabs(at.z) > 5;
                assert_true(fabs(at.x + 80) > 9 || s.cars[i].speed_m_s < 3.01);
            }
        }
        assert_int_equal(passed > 0, round != 1);
        assert_int_equal(off_the_road > 0, round != 1);
    }
    streets_close(&s);
}

// The game's physics: from x = 30 to 34 there is a wall, while `user` says so.
static cb_status cast_at_wall(void *user, cb_vec3 from, cb_vec3 to, double radius_m,
                              cb_collision_hit *hit)
{
    const double gap_m = fmax(fabs(from.x - 32) - 2 - radius_m, 0);
    const double nearer_m = from.x < 32 ? to.x - from.x : from.x - to.x;
    hit->blocked = *(bool *)user && radius_m > 0 && (gap_m == 0 || nearer_m > gap_m);
    hit->distance_m = hit->blocked && gap_m > 0 ? cb_distance(from, to) * gap_m / nearer_m : 0;
    return CB_OK;
}

TEST(no_car_is_in_the_wall_of_a_checkpoint_that_closes_on_it)
{
    streets_bake(
        CROSSROADS
        ",{'type':'checkpoint','position':[32,0,0],'size':[40,4,20],'when':{'act':['2']}}");
    int caught = 0;
    for (uint64_t seed = 0; seed < 12; seed++) {
        bool has_wall = false;
        streets_open(&s, 30, seed);
        s.tick.cast = cast_at_wall;
        s.tick.user = &has_wall;
        streets_run(&s, 10 + 3 * (double)seed);
        streets_set_act(&s, "2");
        has_wall = true;
        for (int tick = 0; tick < 150; tick++) {
            streets_tick(&s);
            for (const cb_car *car = s.cars; car < s.cars + s.count; car++) {
                const double away_m = fabs(car->position.x - 32);
                assert_that(away_m > 2 + car->length_m / 2, "a car is at x = %g", car->position.x);
                caught += tick == 149 && away_m < 6;
            }
        }
        streets_close(&s);
    }
    assert_true(caught > 0);
}

// The roads meet at 20 degrees, so their lanes stop far short of the middle.
TEST(a_crosswalk_deep_in_a_junction_has_its_lights)
{
    streets_bake("{'type':'road','points':[[-200,0,0],[200,0,0]],'lanes':2,'signals':true},"
                 "{'type':'road','points':[[-188,0,-68],[188,0,68]],'lanes':2}");
    streets_open(&s, 1, 1);
    for (int x = -40; x <= 40; x += 4) {
        assert_int_not_equal(cb_traffic_get_light(s.traffic, (cb_vec3){x, 0, 0}),
                             CB_TRAFFIC_NO_LIGHT);
    }
    assert_int_equal(cb_traffic_get_light(s.traffic, (cb_vec3){0, 0, 40}), CB_TRAFFIC_NO_LIGHT);
    streets_close(&s);
}

TEST(cars_come_and_go_only_out_of_sight)
{
    streets_bake(CROSSROADS);
    streets_open(&s, 30, 4);
    const uint32_t full = s.count;
    assert_int_equal(cb_traffic_set_density(s.traffic, 0, NULL), CB_OK);
    streets_run(&s, 5);
    assert_int_equal(s.count, full);

    // It looks east from x = -20, so all of the road beyond that is in view.
    s.tick.eye = (cb_vec3){-20, 2, 0};
    s.tick.forward = (cb_vec3){1, 0, 0};
    int made = 0;
    while (s.time_s < 120) {
        assert_int_equal(cb_traffic_set_density(s.traffic, s.time_s < 100 ? 0 : 30, NULL), CB_OK);
        streets_tick(&s);
        uint32_t seen = 0, seen_before = 0;
        for (uint32_t i = 0; i < s.count; i++) {
            const cb_car *was = streets_before(&s, i);
            made += !was;
            seen += was && was->position.x > -20 && fabs(was->position.z) < 10;
            assert_true(was || s.cars[i].position.x < -20 || fabs(s.cars[i].position.z) > 20);
        }
        for (uint32_t i = 0; i < s.before_count; i++) {
            seen_before += s.before[i].position.x > -20 && fabs(s.before[i].position.z) < 10;
        }
        assert_int_equal(seen, seen_before);
    }
    assert_true(made > 20);
    assert_int_equal(s.count, full);
    streets_close(&s);
}

TEST(cars_in_view_drive_out_of_a_chase_and_stay_out)
{
    streets_bake(CROSSROADS);
    streets_open(&s, 20, 5);
    const cb_vec3 line[] = {{-150, 0, 0}, {150, 0, 0}};
    assert_int_equal(cb_traffic_set_chase(s.traffic, line, 2, 5, NULL), CB_OK);
    streets_run(&s, 90);
    while (s.time_s < 150) {
        streets_tick(&s);
        for (uint32_t i = 0; i < s.count; i++) {
            assert_true(fabs(s.cars[i].position.z) > 5);
        }
    }
    assert_int_equal(cb_traffic_set_chase(s.traffic, NULL, 0, 0, NULL), CB_OK);
    streets_expect_progress(&s, 150, 100);
    streets_close(&s);
}

TEST(a_reload_keeps_the_cars_unless_the_roads_change)
{
    cb_error error;
    streets_bake(CROSSROADS);
    streets_open(&s, 20, 6);
    streets_run(&s, 20);
    const uint64_t first = s.cars[0].id;
    streets_bake(CROSSROADS ",{'type':'box','size':[9,9,9]}");
    assert_ok(cb_world_reload(s.world, &error), error);
    assert_int_equal(cb_world_reload_count(s.world), 1);
    streets_expect_progress(&s, 100, 90);
    assert_int_equal(s.cars[0].id, first);

    s.tick.forward.y = 1;
    const char *const scenes[] = {EAST_WEST "}", "{'type':'box','size':[9,9,9]}", CROSSROADS};
    for (int i = 0; i < 3; i++) {
        streets_bake(scenes[i]);
        assert_ok(cb_world_reload(s.world, &error), error);
        streets_run(&s, 10);
        assert_true(i == 1 ? s.count == 0 : s.count > 0 && s.cars[0].id != first);
    }
    streets_close(&s);
}

TEST(a_run_depends_on_its_seed_and_a_tick_allocates_nothing)
{
    streets_bake(CROSSROADS);
    cb_car ends[3];
    for (int run = 0, failing = 1; run < 3; failing++) {
        game g = {.failing_call = -1};
        cb_world *world;
        assert_int_equal(game_open_world(&g, &world), CB_OK);
        g.failing_call = g.calls + failing;
        cb_traffic *traffic;
        const cb_traffic_def def = {sizeof def, .seed = run == 2};
        const cb_status status = cb_traffic_create(world, &def, &traffic, NULL);
        if (status == CB_OK) {
            const int calls = g.calls;
            for (int i = 0; i < 100; i++) {
                assert_int_equal(
                    cb_traffic_tick(traffic, &(cb_tick){sizeof(cb_tick), .dt_s = 0.5}, NULL),
                    CB_OK);
            }
            assert_int_equal(g.calls, calls);
            ends[run].struct_size = sizeof(cb_car);
            assert_true(cb_traffic_get_car(traffic, 0, &ends[run++]));
        }
        assert_true(status == CB_OK || status == CB_ERR_MEMORY);
        cb_traffic_destroy(traffic);
        cb_world_close(world);
        assert_int_equal(g.held, 0);
    }
    assert_memory_equal(&ends[0], &ends[1], sizeof(cb_car));
    assert_memory_not_equal(&ends[0], &ends[2], sizeof(cb_car));
}

TEST(bad_arguments_are_refused)
{
    streets_bake(EAST_WEST "}");
    streets_open(&s, 5, 1);
    static const cb_vec3 many[257];
    cb_traffic *other;
    assert_int_equal(cb_traffic_create(s.world,
                                       &(cb_traffic_def){sizeof(cb_traffic_def), .radius_m = NAN},
                                       &other, NULL),
                     CB_ERR_ARGUMENT);
    assert_int_equal(cb_traffic_set_density(s.traffic, -1, NULL), CB_ERR_ARGUMENT);
    assert_int_equal(cb_traffic_set_chase(s.traffic, many, 257, 5, NULL), CB_ERR_NO_ROOM);
    assert_int_equal(cb_traffic_set_chase(s.traffic, &(cb_vec3){NAN, 0, 0}, 1, 5, NULL),
                     CB_ERR_ARGUMENT);
    assert_int_equal(
        cb_traffic_set_obstacles(s.traffic, &(cb_traffic_obstacle){.radius_m = 7}, 1, NULL),
        CB_ERR_ARGUMENT);
    streets_close(&s);
}

TEST(a_cut_graph_is_refused_and_a_changed_one_is_safe_to_walk)
{
    streets_bake(EAST_WEST "},{'type':'checkpoint','size':[2,4,20]}");
    cb_world *world = open_world("world");
    const cb_store *store = cb_world_store(world);
    cb_chunk chunk;
    assert_int_equal(cb_store_unpack(store, CB_CHUNK_LANES, &chunk, NULL), CB_OK);
    uint8_t *bytes = malloc(chunk.content.size);
    assert_non_null(bytes);
    for (size_t i = 0; i < chunk.content.size; i++) {
        memcpy(bytes, chunk.content.data, chunk.content.size);
        cb_chunk bad = {.version = chunk.version, .content = {bytes, i}};
        cb_lanes *lanes;
        assert_int_equal(cb_lanes_read(store, &bad, &lanes, NULL), CB_ERR_CORRUPT);
        bytes[i] ^= 0xC3;
        bad.content.size = chunk.content.size;
        cb_lanes_read(store, &bad, &lanes, NULL);
        for (uint32_t way = 0; lanes && way < cb_way_count(lanes); way++) {
            const cb_lane_course course = cb_course_of(lanes, way);
            assert_true(cb_is_finite(cb_course_pose(&course, 3).facing));
        }
        cb_lanes_destroy(&store->allocator, lanes);
    }
    free(bytes);
    cb_chunk_free(&store->allocator, &chunk);
    cb_world_close(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(cars_keep_right_within_the_limit_and_brake_gently),
        scratch_test(no_car_enters_on_red_and_the_roads_take_turns),
        scratch_test(cars_wait_for_the_player_and_for_obstacles_on_their_own_level),
        scratch_test(a_checkpoint_closes_its_lanes_and_a_road_vanishes_in_their_state_only),
        scratch_test(no_car_is_in_the_wall_of_a_checkpoint_that_closes_on_it),
        scratch_test(a_crosswalk_deep_in_a_junction_has_its_lights),
        scratch_test(cars_come_and_go_only_out_of_sight),
        scratch_test(cars_in_view_drive_out_of_a_chase_and_stay_out),
        scratch_test(a_reload_keeps_the_cars_unless_the_roads_change),
        scratch_test(a_run_depends_on_its_seed_and_a_tick_allocates_nothing),
        scratch_test(bad_arguments_are_refused),
        scratch_test(a_cut_graph_is_refused_and_a_changed_one_is_safe_to_walk),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
