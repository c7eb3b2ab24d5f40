// Platforms joined to the city, and to each other.
#include "base/random.h"
#include "tests/runtime/harbour.h"

static const cb_vec3 west = {-25, 0, 0}, east = {25, 0, 0}, aboard = {-6, 0, 0};

// Straight, but for the way round the cabin.
#define CROSSING_M (2 * (16 + hypot(6.5, 1.5)) + 5)

static cb_platform_id open_with_ferry(harbour *h)
{
    harbour_open(h, 0);
    const cb_platform_id ferry = harbour_add(h, "ferry", pose_at(0, 0, 0));
    harbour_dock(h, ferry, NULL, true);
    return ferry;
}

static void assert_crosses_by_ferry(harbour *h)
{
    assert_int_equal(harbour_path(h, west, east), CB_OK);
    assert_int_equal(h->path.link_count, 2);
    assert_near(h->path.length_m, CROSSING_M, 2 * HARBOUR_SLACK_M);
}

static cb_status find_bow(harbour *h, cb_platform_id ferry, cb_vec3 *ashore)
{
    return cb_nav_find_dock(h->query, ferry, "bow", ashore);
}

TEST(a_ferry_docked_at_both_ends_is_a_bridge)
{
    harbour h;
    const cb_platform_id ferry = open_with_ferry(&h);
    assert_crosses_by_ferry(&h);
    assert_string_equal(h.links[0].kind, CB_DOCK_KIND);
    assert_string_equal(h.links[0].name, "stern");
    assert_string_equal(h.links[1].name, "bow");
    assert_near(h.points[h.links[0].point].x, -10.5, HARBOUR_SLACK_M);
    assert_near(h.points[h.links[0].point + 1].x, -9, HARBOUR_SLACK_M);
    assert_near(h.path.cost, h.path.length_m, 0.01);
    assert_int_equal(harbour_path(&h, east, west), CB_OK);

    assert_int_equal(cb_nav_set_link_cost(h.query, CB_DOCK_KIND, INFINITY), CB_OK);
    assert_int_equal(harbour_path(&h, west, east), CB_UNREACHABLE);
    assert_int_equal(cb_nav_set_link_cost(h.query, CB_DOCK_KIND, 1), CB_OK);

    harbour_dock(&h, ferry, "bow", false);
    assert_int_equal(harbour_path(&h, west, east), CB_UNREACHABLE);
    assert_int_equal(harbour_path(&h, aboard, east), CB_UNREACHABLE);
    assert_int_equal(harbour_path(&h, west, aboard), CB_OK);

    harbour_dock(&h, ferry, "bow", true);
    assert_crosses_by_ferry(&h);
    assert_int_equal(cb_platform_remove(h.world, ferry), CB_OK);
    harbour_update(&h);
    assert_int_equal(harbour_path(&h, west, east), CB_UNREACHABLE);
    harbour_close(&h);
}

TEST(a_ferry_is_taken_when_it_is_the_shorter_way)
{
    harbour h;
    const cb_platform_id ferry = open_with_ferry(&h);
    harbour_set(&h, "tide", "low");
    assert_crosses_by_ferry(&h);
    harbour_dock(&h, ferry, "stern", false);
    assert_int_equal(harbour_path(&h, west, aboard), CB_OK);
    assert_int_equal(h.path.link_count, 1);
    assert_true(h.path.length_m > 38 + 48 + 28 + 16);
    harbour_close(&h);
}

TEST(a_dock_is_joined_for_each_agent)
{
    harbour h;
    open_with_ferry(&h);
    cb_nav_query_destroy(h.query);
    const cb_nav_query_def def = {.struct_size = sizeof def, .max_nodes = 4096, .agent = "giant"};
    assert_int_equal(cb_nav_query_create(h.world, &def, &h.query, NULL), CB_OK);
    assert_int_equal(harbour_path(&h, west, aboard), CB_OK);
    assert_near(h.points[h.links[0].point].x, -11.25, HARBOUR_SLACK_M);
    assert_int_equal(harbour_path(&h, west, east), CB_UNREACHABLE); // The cabin is in its way.
    harbour_close(&h);
}

TEST(a_dock_rides_out_small_motions_and_follows_large_ones)
{
    harbour h;
    const cb_platform_id ferry = open_with_ferry(&h);
    const uint64_t epoch = harbour_epoch(&h);
    for (int frame = 0; frame < 50; frame++) {
        const double heave_m = 0.3 * sin(frame);
        harbour_move(&h, ferry, (cb_pose){{0, heave_m, 0}, {0.02 * cos(frame), 0, 0, 1}});
        assert_crosses_by_ferry(&h);
        assert_near(h.points[h.links[0].point + 1].y, heave_m, 0.11);
    }
    assert_int_equal(harbour_epoch(&h), epoch);

    cb_vec3 ashore;
    harbour_move(&h, ferry, pose_at(0, 0, 5));
    assert_int_equal(find_bow(&h, ferry, &ashore), CB_OK);
    assert_near(ashore.z, 5, 0.01);
    harbour_move(&h, ferry, pose_at(0, 0, -15));
    assert_int_equal(find_bow(&h, ferry, &ashore), CB_UNREACHABLE);
    assert_int_equal(harbour_path(&h, west, east), CB_UNREACHABLE);

    harbour_move(&h, ferry, (cb_pose){.rotation = {0, 1, 0, 0}});
    assert_crosses_by_ferry(&h);
    assert_string_equal(h.links[0].name, "bow");
    harbour_close(&h);
}

TEST(a_train_of_platforms_stays_joined_as_it_moves)
{
    harbour h;
    harbour_open(&h, 0);
    cb_platform_id cars[3];
    for (int i = 0; i < 3; i++) {
        cars[i] = harbour_add(&h, "ferry", pose_at(20 * i, 30, 0));
        harbour_dock(&h, cars[i], "bow", true);
    }
    const uint64_t epoch = harbour_epoch(&h);
    for (int x = 0; x < 200; x += 7) {
        for (int i = 0; i < 3; i++) {
            const cb_pose pose = pose_at(x + 20 * i, 30, 0);
            assert_int_equal(cb_platform_set_pose(h.world, cars[i], &pose), CB_OK);
        }
        harbour_update(&h);
        assert_int_equal(harbour_path(&h, (cb_vec3){x + 46, 30, 0}, (cb_vec3){x - 6, 30, 0}),
                         CB_OK);
        assert_int_equal(h.path.link_count, 2);
        assert_near(h.path.cost, h.path.length_m, 0.01);
    }
    assert_int_equal(harbour_epoch(&h), epoch);

    assert_int_equal(cb_platform_remove(h.world, cars[1]), CB_OK);
    harbour_update(&h);
    cb_vec3 ashore;
    assert_int_equal(find_bow(&h, cars[0], &ashore), CB_UNREACHABLE);
    harbour_close(&h);
}

TEST(a_dock_outlasts_its_zone)
{
    harbour h;
    const cb_platform_id ferry = open_with_ferry(&h);
    for (uint32_t zone = 0; zone < cb_world_zone_count(h.world); zone++) {
        cb_zone_info info = {.struct_size = sizeof info};
        assert_int_equal(cb_world_get_zone_info(h.world, zone, &info), CB_OK);
        if (info.min.x >= 0 && info.max.x <= 16) {
            cb_world_unload_zone(h.world, zone, NULL);
        }
    }
    harbour_update(&h);
    cb_vec3 ashore;
    assert_int_equal(find_bow(&h, ferry, &ashore), CB_NOT_LOADED);
    assert_int_equal(harbour_path(&h, west, east), CB_NOT_LOADED);
    assert_int_equal(harbour_path(&h, east, west), CB_NOT_LOADED);
    assert_int_equal(harbour_path(&h, west, aboard), CB_OK);
    assert_int_equal(cb_world_load_near(h.world, east, INFINITY, NULL), CB_OK);
    harbour_update(&h);
    assert_crosses_by_ferry(&h);
    harbour_close(&h);
}

TEST(a_dock_outlasts_a_change_of_state_at_either_end)
{
    harbour h;
    open_with_ferry(&h);
    harbour_set(&h, "cargo", "quay");
    assert_crosses_by_ferry(&h);
    harbour_set(&h, "cargo", "deck");
    assert_int_equal(harbour_path(&h, west, east), CB_UNREACHABLE);
    assert_int_equal(harbour_path(&h, east, (cb_vec3){8, 0, 0}), CB_OK);
    harbour_set(&h, "cargo", "none");
    assert_crosses_by_ferry(&h);
    harbour_close(&h);
}

TEST(a_dock_steps_round_a_cut_out_and_returns)
{
    harbour h;
    const cb_platform_id ferry = open_with_ferry(&h);
    cb_vec3 before, ashore;
    assert_int_equal(find_bow(&h, ferry, &before), CB_OK);
    cb_cutout_def def = {.struct_size = sizeof def, .centre = {10.5, 0, 0}, .size_m = {1, 2, 1}};
    cb_cutout_id small, large;
    assert_int_equal(cb_cutout_add(h.world, &def, &small, NULL), CB_OK);
    harbour_update(&h);
    assert_int_equal(find_bow(&h, ferry, &ashore), CB_OK);
    assert_true(cb_distance(ashore, before) > 0.5);
    assert_int_equal(harbour_path(&h, west, east), CB_OK);

    def.size_m = (cb_vec3){6, 2, 6};
    assert_int_equal(cb_cutout_add(h.world, &def, &large, NULL), CB_OK);
    harbour_update(&h);
    assert_int_equal(find_bow(&h, ferry, &ashore), CB_UNREACHABLE);
    assert_int_equal(harbour_path(&h, west, east), CB_UNREACHABLE);
    assert_int_equal(harbour_path(&h, west, (cb_vec3){8.5, 0, 0}), CB_OK); // The ferry is not cut.
    assert_near(h.points[h.path.count - 1].x, 8.5, 1e-6);

    assert_int_equal(cb_cutout_remove(h.world, small), CB_OK);
    assert_int_equal(cb_cutout_remove(h.world, large), CB_OK);
    harbour_update(&h);
    assert_int_equal(find_bow(&h, ferry, &ashore), CB_OK);
    assert_memory_equal(&ashore, &before, sizeof before);
    assert_crosses_by_ferry(&h);
    harbour_close(&h);
}

typedef struct plot {
    cb_platform_id ferry;
    bool open[2], away, low_tide;
    uint32_t cargo;
} plot;

static void change_something(harbour *h, plot *p, uint64_t *seed)
{
    static const char *const docks[] = {"bow", "stern"}, *const cargoes[] = {"none", "quay",
                                                                             "deck"};
    const uint32_t change = cb_random_below(seed, 7);
    if (change < 2) {
        p->open[change] = cb_random_below(seed, 4) > 0;
    } else if (change == 2) {
        p->away = cb_random_below(seed, 4) == 0;
    } else if (change == 3) {
        p->low_tide = cb_random_below(seed, 4) == 0;
        cb_world_set_state(h->world, "tide", p->low_tide ? "low" : "high", NULL);
    } else if (change == 4) {
        p->cargo = cb_random_below(seed, 3);
        cb_world_set_state(h->world, "cargo", cargoes[p->cargo], NULL);
    } else if (change == 5) {
        cb_world_unload_zone(h->world, cb_random_below(seed, cb_world_zone_count(h->world)), NULL);
    } else {
        const cb_pose pose = pose_at(0, 0, 0);
        assert_int_equal(cb_platform_remove(h->world, p->ferry), CB_OK);
        assert_int_equal(cb_platform_add(h->world, "ferry", &pose, &p->ferry, NULL), CB_OK);
    }
    const cb_pose pose = pose_at(0, 0, p->away ? -20 : cb_random_between(seed, -4, 4));
    assert_int_equal(cb_platform_set_pose(h->world, p->ferry, &pose), CB_OK);
    for (int i = 0; i < 2; i++) {
        assert_int_equal(cb_platform_set_dock(h->world, p->ferry, docks[i], p->open[i]), CB_OK);
    }
}

TEST(the_way_across_depends_on_how_things_stand_and_not_on_how_they_came_to)
{
    harbour h;
    plot p = {.ferry = open_with_ferry(&h), .open = {true, true}};
    uint64_t seed = 7;
    int crossings = 0;
    for (int round = 0; round < 300; round++) {
        for (int i = 0; i < 4; i++) {
            change_something(&h, &p, &seed);
            if (cb_random_below(&seed, 2)) {
                harbour_update(&h);
            }
        }
        assert_int_equal(cb_world_load_near(h.world, east, INFINITY, NULL), CB_OK);
        harbour_update(&h);
        const bool bridged = p.open[0] && p.open[1] && !p.away && p.cargo != 2;
        assert_int_equal(harbour_path(&h, west, east),
                         bridged || p.low_tide ? CB_OK : CB_UNREACHABLE);
        assert_int_equal(h.path.link_count, bridged ? 2 : 0);
        crossings += bridged;
    }
    assert_in_range(crossings, 30, 270);
    harbour_close(&h);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_ferry_docked_at_both_ends_is_a_bridge),
        scratch_test(a_ferry_is_taken_when_it_is_the_shorter_way),
        scratch_test(a_dock_is_joined_for_each_agent),
        scratch_test(a_dock_rides_out_small_motions_and_follows_large_ones),
        scratch_test(a_train_of_platforms_stays_joined_as_it_moves),
        scratch_test(a_dock_outlasts_its_zone),
        scratch_test(a_dock_outlasts_a_change_of_state_at_either_end),
        scratch_test(a_dock_steps_round_a_cut_out_and_returns),
        scratch_test(the_way_across_depends_on_how_things_stand_and_not_on_how_they_came_to),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
