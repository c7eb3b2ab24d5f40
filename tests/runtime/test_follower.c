#include "base/random.h"
#include "citybake/follower.h"
#include "tests/builders/nav/site.h"

#define STRIDE_M 0.3

// An agent that does just as its follower says.
typedef struct walker {
    site site;
    cb_follower *follower;
    cb_vec3 at;
    cb_follower_step step;
    int repairs, link_ticks;
    double walked_m;
} walker;

static walker walker_on(site s, const cb_follower_def *def, cb_vec3 from, cb_vec3 to)
{
    walker w = {.site = s, .at = from, .step = {.struct_size = sizeof w.step}};
    assert_int_equal(cb_follower_create(s.world, def, &w.follower, NULL), CB_OK);
    assert_int_equal(cb_follower_set_goal(w.follower, s.query, to), CB_OK);
    return w;
}

static void walker_end(walker *w)
{
    cb_follower_destroy(w->follower);
    site_close(&w->site);
}

static cb_status tick(walker *w)
{
    assert_int_equal(cb_world_update(w->site.world, NULL), CB_OK);
    const cb_status status = cb_follower_update(w->follower, w->site.query, w->at, &w->step);
    const double away_m = cb_distance(w->at, w->step.target);
    w->at = cb_lerp(w->at, w->step.target, away_m > STRIDE_M ? STRIDE_M / away_m : 1);
    w->walked_m += CB_MIN(away_m, STRIDE_M);
    w->repairs += w->step.repaired;
    w->link_ticks += w->step.link_kind != NULL;
    return status;
}

// Stops early on arrival, or at any status but CB_OK.
static cb_status walk(walker *w, int ticks)
{
    cb_status status = tick(w);
    while (--ticks > 0 && status == CB_OK && !w->step.arrived) {
        status = tick(w);
    }
    return status;
}

static void assert_arrives(walker *w, cb_vec3 goal)
{
    assert_int_equal(walk(w, 5000), CB_OK);
    assert_true(w->step.arrived);
    assert_near(cb_distance(w->at, goal), 0, 0.25);
}

static cb_cutout_id park(const walker *w, cb_vec3 centre, cb_vec3 size_m)
{
    cb_cutout_id id = 0;
    const cb_cutout_def def = {sizeof def, .centre = centre, .size_m = size_m};
    assert_int_equal(cb_cutout_add(w->site.world, &def, &id, NULL), CB_OK);
    return id;
}

static const cb_vec3 west = {-25, 0, 0}, east = {25, 0, 0};

TEST(only_a_cut_out_on_the_way_ahead_causes_a_repair)
{
    walker w = walker_on(site_bake("", SITE_GROUND), NULL, west, east);
    assert_int_equal(walk(&w, 50), CB_OK);
    park(&w, (cb_vec3){-20, 1, 0}, (cb_vec3){2, 2, 2});
    park(&w, (cb_vec3){10, 1, 9}, (cb_vec3){2, 2, 2});
    assert_int_equal(walk(&w, 1), CB_OK);
    assert_int_equal(w.repairs, 0);
    park(&w, (cb_vec3){10, 1, 0}, (cb_vec3){2, 2, 8});
    while (!w.step.arrived) {
        assert_int_equal(tick(&w), CB_OK);
        assert_true(fabs(w.at.x - 10) > 1 || fabs(w.at.z) > 4.2);
    }
    assert_int_equal(w.repairs, 1);
    w.at.z = 5;
    assert_arrives(&w, east);
    assert_int_equal(w.repairs, 2);
    walker_end(&w);
}

#define WALL(size, z, rest)                                                                        \
    "{'type': 'box', 'size': [1, 4, " #size "], 'position': [0, 2, " #z "]" rest "},"

TEST(a_closed_gate_and_a_new_state_are_noticed_and_a_dead_end_is_waited_out)
{
    // The wall has a gate in its middle, and a gap at one end until the second act.
    const site s = site_bake(
        "'states': {'act': ['1', '2']},",
        SITE_GROUND WALL(28, -17, "") WALL(20, 13, "")
            WALL(8, 27, ", 'when': {'act': ['2']}") "{'type': 'region', 'name': 'gate', 'size': "
                                                    "[1, 4, 8], 'position': [0, 1, 0]},");
    walker w = walker_on(s, NULL, west, east);
    assert_int_equal(walk(&w, 10), CB_OK);
    cb_region_set_open(s.world, "gate", false);
    assert_int_equal(walk(&w, 10), CB_OK);
    assert_true(w.repairs == 1 && w.step.target.z > 22);
    cb_world_set_state(s.world, "act", "2", NULL);
    const cb_vec3 stopped = w.at;
    assert_int_equal(tick(&w), CB_UNREACHABLE);
    assert_int_equal(tick(&w), CB_UNREACHABLE);
    assert_near(cb_distance(w.at, stopped), 0, 0);
    cb_region_set_open(s.world, "gate", true);
    assert_arrives(&w, east);
    assert_int_equal(w.repairs, 2);
    walker_end(&w);
}

TEST(a_link_is_handed_to_the_game_and_given_up_if_its_end_is_blocked)
{
    const site s = site_bake(
        "", SITE_GROUND "{'type': 'box', 'size': [60, 1, 60], 'position': [0, 5.5, 0]},"
                        "{'type': 'link', 'from': [0, 0, 0], 'to': [0, 6, 0], 'kind': 'lift'},"
                        "{'type': 'link', 'from': [0, 0, 20], 'to': [0, 6, 20], 'kind': 'lift'},");
    const cb_vec3 upstairs = {25, 6, 0};
    walker w = walker_on(s, NULL, west, upstairs);
    assert_int_equal(tick(&w), CB_OK);
    park(&w, (cb_vec3){20, 1, -20}, (cb_vec3){2, 2, 2});
    assert_int_equal(tick(&w), CB_OK);
    assert_true(w.repairs == 0 && fabs(w.step.target.z) < 0.1);
    park(&w, (cb_vec3){0, 7, 0}, (cb_vec3){2, 2, 2});
    assert_arrives(&w, upstairs);
    assert_int_equal(w.repairs, 1);
    assert_near(w.link_ticks * STRIDE_M, 6, 2 * STRIDE_M);
    assert_near(w.walked_m, 2 * hypot(25, 20) + 6, 1);
    walker_end(&w);
}

// A corridor in the shape of a U, whose ends are 8 m apart. With zones missing from its bend, only
// the route graph knows the way. A short U is searched directly.
TEST(a_near_goal_is_reached_by_a_way_through_zones_that_are_absent)
{
    const site s = site_bake("'settings': {'tile_size': 32},",
                             "{'type': 'box', 'size': [120, 1, 16], 'position': [62, -0.5, 16]},"
                             "{'type': 'box', 'size': [112, 4, 1], 'position': [56, 2, 16]},");
    const cb_vec3 from = {10, 0, 12}, to = {10, 0, 20};
    const cb_vec3 near_from = {100, 0, 12}, near_to = {100, 0, 20};
    walker w = walker_on(s, NULL, near_from, near_to);
    assert_arrives(&w, near_to);
    assert_near(w.walked_m, 2 * hypot(12.4, 3.1) + 1.8, 1);

    for (uint32_t zone = 0; zone < cb_world_zone_count(s.world); zone++) {
        cb_world_unload_zone(s.world, zone, NULL);
    }
    cb_world_update(s.world, NULL);
    cb_world_load_near(s.world, from, 10, NULL);
    w.at = from;
    w.walked_m = 0;
    assert_int_equal(cb_follower_set_goal(w.follower, s.query, to), CB_OK);
    assert_int_equal(walk(&w, 1000), CB_NOT_LOADED);
    assert_near(w.at.x, 32, 1);
    cb_world_load_near(s.world, from, INFINITY, NULL);
    assert_arrives(&w, to);
    assert_near(w.walked_m, 2 * 102.4 + 1.8, 3);
    walker_end(&w);
}

TEST(a_way_is_extended_as_zones_arrive)
{
    const site s = site_bake("'settings': {'tile_size': 32},",
                             "{'type': 'box', 'size': [300, 1, 8], 'position': [160, -0.5, 16]},");
    const cb_vec3 from = {15, 0, 16}, to = {300, 0, 16};
    for (uint32_t zone = 0; zone < cb_world_zone_count(s.world); zone++) {
        cb_world_unload_zone(s.world, zone, NULL);
    }
    cb_world_update(s.world, NULL);
    cb_world_load_near(s.world, from, 40, NULL);
    walker w = walker_on(s, NULL, from, to);
    assert_int_equal(walk(&w, 1000), CB_NOT_LOADED);
    assert_near(w.at.x, 64, 1);
    while (!w.step.arrived) {
        cb_world_load_near(s.world, w.at, 40, NULL);
        assert_int_equal(tick(&w), CB_OK);
    }
    assert_near(w.walked_m, 285, 3);
    walker_end(&w);
}

TEST(a_goal_on_a_truck_is_reached_while_it_is_docked_and_then_moves_with_it)
{
    const site s =
        site_bake("'platforms': {'truck': {'docks': {'ramp': {'position': [0, 0, -9], 'reach': 4}},"
                  "'objects': [{'type': 'box', 'size': [6, 1, 20], 'position': [0, -0.5, 0]}]}},",
                  SITE_GROUND);
    cb_pose pose = {.position = {0, 1, 40}};
    cb_platform_id truck = 0;
    assert_int_equal(cb_platform_add(s.world, "truck", &pose, &truck, NULL), CB_OK);
    cb_platform_set_dock(s.world, truck, NULL, true);
    cb_world_update(s.world, NULL);
    walker w = walker_on(s, NULL, west, (cb_vec3){0, 1, 48});
    assert_int_equal(walk(&w, 10), CB_OK);
    cb_platform_set_dock(s.world, truck, NULL, false);
    assert_int_equal(tick(&w), CB_UNREACHABLE);
    cb_platform_set_dock(s.world, truck, NULL, true);
    while (w.at.z < 33) {
        assert_int_equal(tick(&w), CB_OK);
    }
    assert_true(w.link_ticks > 0);
    cb_platform_set_dock(s.world, truck, NULL, false);
    const int repairs = w.repairs;
    for (int i = 0; i < 80; i++) {
        pose.position.x += 1;
        w.at.x += 1;
        cb_platform_set_pose(s.world, truck, &pose);
        assert_int_equal(tick(&w), CB_OK);
    }
    assert_arrives(&w, (cb_vec3){80, 1, 48});
    assert_int_equal(w.repairs, repairs);
    cb_platform_remove(s.world, truck);
    assert_int_equal(tick(&w), CB_NOT_FOUND);
    walker_end(&w);
}

// With room for few points, and with the world changing far away on every tick.
TEST(among_random_cars_a_follower_walks_the_shortest_way_and_repairs_nothing)
{
    const site s = site_bake("'settings': {'tile_size': 16},", SITE_GROUND);
    uint64_t seed = 4;
    walker w =
        walker_on(s, &(cb_follower_def){sizeof(cb_follower_def), 4, .reach_m = 0.01}, west, east);
    for (int i = 0; i < 40; i++) {
        const double x = cb_random_between(&seed, -20, 20), z = cb_random_between(&seed, -25, 25);
        const cb_cutout_def def = {sizeof def, .centre = {x, 1, z}, .size_m = {2, 2, 4.5},
                                   .yaw_degrees = cb_random_between(&seed, 0, 180)};
        assert_int_equal(cb_cutout_add(s.world, &def, NULL, NULL), CB_OK);
    }
    const cb_cutout_id restless = park(&w, (cb_vec3){29, 1, 29}, (cb_vec3){1, 2, 1});
    for (int round = 0; round < 6; round++) {
        const cb_vec3 goal = {round % 2 ? -25 : 25, 0, cb_random_between(&seed, -25, 25)};
        cb_world_update(s.world, NULL);
        const double shortest_m = site_path_length(&s, w.at, goal);
        cb_follower_set_goal(w.follower, s.query, goal);
        w.walked_m = 0;
        do {
            cb_cutout_move(s.world, restless, (cb_vec3){29, 1, 29}, w.walked_m);
            assert_int_equal(tick(&w), CB_OK);
        } while (!w.step.arrived && w.walked_m < 200);
        assert_near(w.walked_m, shortest_m, 0.1);
    }
    assert_int_equal(w.repairs, 0);
    walker_end(&w);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(only_a_cut_out_on_the_way_ahead_causes_a_repair),
        scratch_test(a_closed_gate_and_a_new_state_are_noticed_and_a_dead_end_is_waited_out),
        scratch_test(a_link_is_handed_to_the_game_and_given_up_if_its_end_is_blocked),
        scratch_test(a_near_goal_is_reached_by_a_way_through_zones_that_are_absent),
        scratch_test(a_way_is_extended_as_zones_arrive),
        scratch_test(a_goal_on_a_truck_is_reached_while_it_is_docked_and_then_moves_with_it),
        scratch_test(among_random_cars_a_follower_walks_the_shortest_way_and_repairs_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
