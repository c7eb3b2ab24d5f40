// What the streamer loads, and when.
#include "base/memory.h"
#include "base/random.h"
#include "tests/runtime/streamer/model.h"

static const double EIGHTH_TURN = 0.78539816339744831;

static model *start_at(int x, int z, cb_streamer_def def)
{
    model *city = model_create();
    model_start(city, def);
    model_stand(city, x, z, 20);
    return city;
}

// Legs of 2 to 12 s, with a sudden turn between them: up to a right angle, or more at the edge.
static int late_frames_of_tour(uint64_t seed, double speed, int legs)
{
    model *city = start_at(12, 12, (cb_streamer_def){.max_tiles = 20});
    int late = 0, heading = 0;
    for (int leg = 0; leg < legs;) {
        const int next = heading + (int)cb_random_below(&seed, 5) - 2;
        const double seconds = cb_random_between(&seed, 2, 12);
        const double x = speed * cos(next * EIGHTH_TURN), z = speed * sin(next * EIGHTH_TURN);
        const cb_vec3 middle = model_centre(12, 12);
        const double from_middle = fmax(fabs(city->position.x + x * seconds - middle.x),
                                        fabs(city->position.z + z * seconds - middle.z));
        heading = next;
        if (from_middle < 9 * MODEL_TILE_M) {
            late += model_move(city, x, z, seconds);
            leg++;
        }
    }
    model_destroy(city);
    return late;
}

TEST(no_tile_is_late_at_32_m_per_s_on_a_slow_disk)
{
    for (uint64_t seed = 1; seed <= 24; seed++) {
        assert_int_equal(late_frames_of_tour(seed, 32, 25), 0);
    }
    // Three tiles take 2.07 s to read, and at this speed a tile is crossed in 1.83 s.
    assert_true(late_frames_of_tour(1, 70, 10) > 0);
}

TEST(a_long_diagonal_keeps_up_from_any_offset)
{
    for (int offset = 0; offset < 128; offset += 32) {
        model *city = start_at(3, 3, (cb_streamer_def){.max_tiles = 20});
        assert_int_equal(model_move(city, 32, 0, offset / 32.0), 0);
        assert_int_equal(model_move(city, 32 / sqrt(2), 32 / sqrt(2), 90), 0);
        model_destroy(city);
    }
}

TEST(pacing_over_a_border_loads_nothing_twice)
{
    for (uint32_t max_tiles = 0; max_tiles <= 20; max_tiles += 20) {
        model *city = start_at(8, 8, (cb_streamer_def){.max_tiles = max_tiles});
        model_move(city, 4, 0, 15);
        uint64_t settled = 0;
        for (int i = 0; i < 20; i++) {
            model_move(city, i % 2 ? -4 : 4, 0, 2);
            settled = i == 9 ? model_stats(city).bytes_read : settled;
        }
        assert_int_equal(model_stats(city).bytes_read, settled);
        model_destroy(city);
    }
}

TEST(detail_waits_for_a_slow_viewer_and_for_the_base)
{
    model *city = model_create();
    for (int i = 0; i < MODEL_TILES; i++) {
        model_add_to_tile(city, CB_ROLE_DETAIL, i % MODEL_SIDE, i / MODEL_SIDE, 20 * MODEL_MB);
    }
    const uint32_t mips = model_add(city, CB_ROLE_ASSET, MODEL_MB);
    model_start(city, (cb_streamer_def){.max_tiles = 20});
    assert_int_equal(cb_streamer_request(city->streamer, mips), CB_OK);
    city->position = model_centre(3, 8);
    model_move(city, 16, 0, 40);
    for (uint32_t i = MODEL_TILES; i < city->zone_count; i++) {
        assert_int_equal(city->zones[i].bytes_read, 0);
    }
    model_stand(city, 18, 18, 13); // Too short for twenty base zones.
    assert_int_equal(city->zones[MODEL_TILES + model_tile(18, 18)].bytes_read, 0);
    model_stand(city, 18, 18, 12);
    assert_true(city->zones[MODEL_TILES + model_tile(18, 18)].resident &&
                city->zones[mips].resident);
    model_move(city, -32, 0, 2);
    assert_true(city->zones[MODEL_TILES + model_tile(18, 18)].resident &&
                city->zones[mips].resident);
    model_destroy(city);
}

TEST(a_teleport_cancels_reads_and_says_when_it_is_ready)
{
    model *city = model_create();
    model_start(city, (cb_streamer_def){.max_tiles = 20});
    model_stand(city, 3, 3, 0.25);
    const uint64_t begun = city->zones[model_tile(3, 3)].bytes_read;
    assert_int_equal(cb_streamer_check_place(city->streamer, model_centre(15, 15)), CB_NOT_LOADED);
    model_stand(city, 15, 15, 6); // Nine tiles take 6.2 s.
    assert_int_equal(cb_streamer_check_place(city->streamer, model_centre(15, 15)), CB_PENDING);
    model_stand(city, 15, 15, 0.4);
    assert_int_equal(cb_streamer_check_place(city->streamer, model_centre(15, 15)), CB_OK);
    assert_true(begun > 0 && city->zones[model_tile(3, 3)].bytes_read == begun);
    assert_int_equal(model_stats(city).cancellations, 1);
    model_destroy(city);
}

TEST(a_read_gives_way_to_an_urgent_one_and_then_goes_on)
{
    model *city = model_create();
    const uint32_t detail = model_add_to_tile(city, CB_ROLE_DETAIL, 8, 8, 300 * MODEL_MB);
    const uint32_t mission = model_add(city, CB_ROLE_SCRIPT, 3 * MODEL_MB);
    model_start(city, (cb_streamer_def){.max_tiles = 9});
    model_stand(city, 8, 8, 8);
    assert_true(city->zones[detail].bytes_read > 0);
    assert_int_equal(cb_streamer_request(city->streamer, mission), CB_OK);
    model_stand(city, 8, 8, 0.2);
    assert_int_equal(cb_streamer_check_zone(city->streamer, mission), CB_OK);
    model_stand(city, 8, 8, 10);
    assert_true(city->zones[detail].resident);
    assert_int_equal(city->zones[detail].bytes_read, 300 * MODEL_MB);
    model_destroy(city);
}

TEST(viewers_share_the_room_and_each_has_its_neighbours)
{
    model *city = start_at(4, 4, (cb_streamer_def){.max_tiles = 20});
    cb_streamer_set_viewer(city->streamer, 7, model_centre(18, 18), (cb_vec3){0});
    assert_int_equal(model_move(city, 0, 0, 8), 0);
    assert_int_equal(cb_streamer_check_place(city->streamer, model_centre(18, 18)), CB_OK);
    cb_streamer_remove_viewer(city->streamer, 7);
    model_stand(city, 4, 4, 1);
    assert_false(city->zones[model_tile(18, 18)].resident);
    model_destroy(city);
}

TEST(a_budget_keeps_the_nearest_and_reports_the_rest_once)
{
    // Six zones, and the buffer that the last is read into.
    model *city = start_at(8, 8, (cb_streamer_def){.budget_bytes = 140 * MODEL_MB});
    assert_int_equal(model_stats(city).resident_zones, 6);
    assert_int_equal(model_stats(city).bytes_read, 120 * MODEL_MB);
    assert_int_equal(model_stats(city).peak_bytes, 140 * MODEL_MB);
    assert_true(city->zones[model_tile(8, 8)].resident && city->zones[model_tile(9, 8)].resident);
    assert_int_equal(city->events[CB_STREAM_NO_ROOM], 3);
    assert_int_equal(cb_streamer_check_place(city->streamer, city->position), CB_NOT_LOADED);
    model_destroy(city);
}

TEST(the_airlock_swaps_city_for_interior_within_the_budget)
{
    model *city = model_create();
    const uint32_t traffic = model_add(city, CB_ROLE_ALWAYS, MODEL_MB);
    const uint32_t tower = model_add(city, CB_ROLE_SCRIPT, 140 * MODEL_MB);
    city->zones[tower].facts.state = MODEL_MISSION;
    model_start(city, (cb_streamer_def){.budget_bytes = 300 * MODEL_MB});
    model_stand(city, 8, 8, 15);
    assert_int_equal(cb_streamer_enter_interior(city->streamer, tower), CB_OK);
    model_stand(city, 8, 8, 5);
    assert_true(city->zones[tower].resident && city->zones[traffic].resident);
    assert_int_equal(model_stats(city).resident_tiles, 0);
    assert_int_equal(cb_streamer_leave_interior(city->streamer), CB_OK);
    model_stand(city, 8, 8, 6.5);
    assert_false(city->zones[tower].resident);
    assert_int_equal(cb_streamer_check_place(city->streamer, city->position), CB_OK);
    model_destroy(city);
}

TEST(a_shared_asset_is_read_once_and_leaves_with_its_last_user)
{
    model *city = model_create();
    const uint32_t asset = model_add(city, CB_ROLE_ASSET, 5 * MODEL_MB);
    for (int x = 4; x < 9; x++) {
        city->zones[model_tile(x, 8)].facts.needs = &asset;
        city->zones[model_tile(x, 8)].facts.need_count = 1;
    }
    model_start(city, (cb_streamer_def){.max_tiles = 20});
    model_stand(city, 4, 8, 15);
    assert_int_equal(model_move(city, 32, 0, 40), 0);
    assert_int_equal(city->zones[asset].bytes_read, 5 * MODEL_MB);
    assert_false(city->zones[asset].resident);
    model_destroy(city);
}

TEST(zones_come_and_go_within_the_time_budget)
{
    model *city = model_create();
    for (int i = 0; i < MODEL_TILES; i++) {
        city->zones[i].facts.stored_bytes = city->zones[i].facts.memory_bytes = 1000;
    }
    city->change_cost_s = 0.0003;
    model_start(city, (cb_streamer_def){.update_budget_s = 0.001});
    model_stand(city, 4, 4, 1);
    model_stand(city, 18, 18, 1);
    assert_int_equal(city->most_changes, 3);
    assert_false(city->zones[model_tile(4, 4)].resident);
    model_destroy(city);
}

TEST(pausing_drains_the_jobs_and_resuming_keeps_requests)
{
    model *city = model_create();
    const uint32_t first = model_add(city, CB_ROLE_SCRIPT, 90 * MODEL_MB);
    const uint32_t second = model_add(city, CB_ROLE_SCRIPT, MODEL_MB);
    model_start(city, (cb_streamer_def){.max_tiles = 9});
    cb_streamer_request(city->streamer, first);
    model_stand(city, 8, 8, 7);
    assert_false(cb_streamer_pause(city->streamer));
    model_stand(city, 8, 8, 0.1);
    assert_true(cb_streamer_pause(city->streamer));
    uint32_t numbers[MODEL_MAX_ZONES];
    for (uint32_t i = 0; i < CB_COUNT_OF(numbers); i++) {
        numbers[i] = i == first ? second : i;
    }
    assert_int_equal(cb_streamer_resume(city->streamer, numbers, NULL), CB_OK);
    assert_int_equal(model_move(city, 0, 0, 1), 0);
    assert_true(city->zones[second].resident && !city->zones[first].resident);
    model_destroy(city);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_tile_is_late_at_32_m_per_s_on_a_slow_disk),
        cmocka_unit_test(a_long_diagonal_keeps_up_from_any_offset),
        cmocka_unit_test(pacing_over_a_border_loads_nothing_twice),
        cmocka_unit_test(detail_waits_for_a_slow_viewer_and_for_the_base),
        cmocka_unit_test(a_teleport_cancels_reads_and_says_when_it_is_ready),
        cmocka_unit_test(a_read_gives_way_to_an_urgent_one_and_then_goes_on),
        cmocka_unit_test(viewers_share_the_room_and_each_has_its_neighbours),
        cmocka_unit_test(a_budget_keeps_the_nearest_and_reports_the_rest_once),
        cmocka_unit_test(the_airlock_swaps_city_for_interior_within_the_budget),
        cmocka_unit_test(a_shared_asset_is_read_once_and_leaves_with_its_last_user),
        cmocka_unit_test(zones_come_and_go_within_the_time_budget),
        cmocka_unit_test(pausing_drains_the_jobs_and_resuming_keeps_requests),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
