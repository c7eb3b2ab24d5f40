// Long and sliced paths that begin on, end on or cross platforms.
#include "tests/runtime/harbour.h"

// Two banks, each 400 by 100 m, with a river 20 m wide between them and a bridge at z = 90.
static const char river[] =
    "{'version': 1, 'settings': {'tile_size': 64, 'cell_size': 0.5},"
    "'platforms': {'ferry': {"
    "  'docks': {'bow': {'position': [10, 0, 0]}, 'stern': {'position': [-10, 0, 0]}},"
    "  'objects': [{'type': 'box', 'position': [0, -0.5, 0], 'size': [19, 1, 6]}]},"
    " 'raft': {"
    "  'docks': {'bow': {'position': [5, 0, 0]}, 'stern': {'position': [-5, 0, 0]}},"
    "  'objects': [{'type': 'box', 'position': [0, -0.5, 0], 'size': [9, 1, 6]}]}},"
    "'objects': [{'type': 'box', 'position': [-210, -0.5, 50], 'size': [400, 1, 100]},"
    " {'type': 'box', 'position': [210, -0.5, 50], 'size': [400, 1, 100]},"
    " {'type': 'box', 'position': [0, -0.5, 95], 'size': [22, 1, 10]}]}";

static const cb_vec3 west = {-300, 0, 10}, east = {300, 0, 10}, midstream = {0, 0, 10};

static void open_river(harbour *h)
{
    *h = (harbour){.world = bake_scene(river)};
    assert_int_equal(cb_nav_query_create(h->world, NULL, &h->query, NULL), CB_OK);
}

static void assert_way(harbour *h, cb_vec3 from, cb_vec3 to, uint32_t docks, double length_m)
{
    for (int back = 0; back < 2; back++) {
        assert_int_equal(harbour_path(h, back ? to : from, back ? from : to), CB_OK);
        assert_int_equal(h->path.link_count, docks);
        assert_near(h->path.length_m, length_m, 2);
    }
}

TEST(a_long_path_takes_a_ferry_that_saves_a_walk_to_the_bridge)
{
    harbour h;
    open_river(&h);
    const double to_bridge_m = hypot(289.5, 80.5) + 21;
    const cb_platform_id ferry = harbour_add(&h, "ferry", (cb_pose){.position = midstream});
    assert_way(&h, west, east, 0, to_bridge_m + hypot(289.5, 80.5));
    harbour_dock(&h, ferry, NULL, true);
    assert_way(&h, west, east, 2, 600);
    assert_way(&h, west, midstream, 1, 300);
    harbour_dock(&h, ferry, "stern", false);
    assert_way(&h, east, midstream, 1, 300);
    assert_way(&h, west, midstream, 1, to_bridge_m + 80.5 + 10.5);
    harbour_close(&h);
}

TEST(a_long_path_crosses_a_chain_of_rafts)
{
    harbour h;
    open_river(&h);
    harbour_dock(&h, harbour_add(&h, "raft", pose_at(-5, 0, 10)), NULL, true);
    harbour_dock(&h, harbour_add(&h, "raft", pose_at(5, 0, 10)), "bow", true);
    assert_way(&h, west, east, 3, 600);
    harbour_close(&h);
}

TEST(a_route_lists_the_zones_on_both_sides_of_a_ferry)
{
    harbour h;
    open_river(&h);
    harbour_dock(&h, harbour_add(&h, "ferry", (cb_pose){.position = midstream}), NULL, true);
    cb_nav_route route = {.struct_size = sizeof route};
    assert_int_equal(cb_nav_find_route(h.query, west, east, &route, NULL), CB_OK);
    assert_true(route.arrives);
    assert_near(route.cost, 600, 2);
    assert_int_equal(route.zone_count, 10);
    harbour_close(&h);
}

// Returns how many frames it took, with the platform moving on by `step` in each.
static int slice(harbour *h, cb_platform_id platform, cb_vec3 from, cb_vec3 to, cb_vec3 step)
{
    cb_pose pose = {0};
    assert_int_equal(cb_platform_to_world(h->world, platform, pose.position, &pose.position),
                     CB_OK);
    assert_int_equal(cb_nav_begin_path(h->query, from, to), CB_OK);
    h->path = (cb_nav_path){.struct_size = sizeof h->path, .capacity = 64, .points = h->points};
    cb_status status = CB_PENDING;
    int frames = 0;
    for (; status == CB_PENDING; frames++) {
        pose.position = cb_add(pose.position, step);
        harbour_move(h, platform, pose);
        status = cb_nav_continue_path(h->query, 2, &h->path);
    }
    assert_int_equal(status, CB_OK);
    return frames;
}

TEST(a_sliced_path_rides_along_with_its_platform)
{
    harbour h;
    harbour_open(&h, 0);
    const cb_platform_id ferry = harbour_add(&h, "ferry", pose_at(0, 50, 0));
    const int frames =
        slice(&h, ferry, (cb_vec3){-8, 50, 0}, (cb_vec3){8, 50, 0}, (cb_vec3){0, 0, 9});
    assert_true(frames > 1);
    assert_near(h.path.length_m, 2 * hypot(5.5, 1.5) + 5, HARBOUR_SLACK_M);
    for (uint32_t i = 0; i < h.path.count; i++) {
        assert_near(h.points[i].z, 9 * frames, 2);
    }
    harbour_close(&h);
}

TEST(a_sliced_path_elsewhere_is_not_set_back_by_a_pose)
{
    harbour h;
    open_river(&h);
    const cb_platform_id ferry = harbour_add(&h, "ferry", pose_at(0, 50, 0));
    const int frames = slice(&h, ferry, west, east, (cb_vec3){1, 0, 0});
    assert_true(frames > 5);
    assert_int_equal(cb_nav_begin_path(h.query, west, east), CB_OK);
    int undisturbed = 1;
    while (cb_nav_continue_path(h.query, 2, &h.path) == CB_PENDING) {
        undisturbed++;
    }
    assert_int_equal(frames, undisturbed);
    harbour_close(&h);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_long_path_takes_a_ferry_that_saves_a_walk_to_the_bridge),
        scratch_test(a_long_path_crosses_a_chain_of_rafts),
        scratch_test(a_route_lists_the_zones_on_both_sides_of_a_ferry),
        scratch_test(a_sliced_path_rides_along_with_its_platform),
        scratch_test(a_sliced_path_elsewhere_is_not_set_back_by_a_pose),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
