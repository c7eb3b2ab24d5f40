#include "tests/support/command.h"
#include "tests/support/probe.h"

// Ten tiles of 32 m from west to east, and three from north to south.
static void build_street(void)
{
    write_scene("scene.json",
                "{'version': 1, 'settings': {'tile_size': 32}, 'objects': ["
                "{'type': 'box', 'size': [316, 1, 92], 'position': [160, -0.5, 48]}]}");
    citybake(0, "build", "scene.json", "-o", "world", "--only", "nav", "--no-cache");
}

#define DOWN_THE_STREET "--via", "16,0,48", "--via", "304,0,48"

TEST(a_good_disk_keeps_up_and_reads_each_tile_once)
{
    build_street();
    const cJSON *tour = citybake(0, "stream", "world", DOWN_THE_STREET, "--strict", "--json")->json;
    assert_near(json_number(tour, "tiles_entered"), 10, 0);
    assert_near(json_number(tour, "late_tiles"), 0, 0);
    assert_near(json_number(tour, "seconds"), 288.0 / 32, 1e-9);
    assert_near(json_number(tour, "seeks"), 30, 0);
}

TEST(a_disk_that_seeks_for_a_minute_loads_nothing_after_the_first_place)
{
    build_street();
    const cJSON *tour = citybake(1, "stream", "world", DOWN_THE_STREET, "--seek", "60000",
                                 "--max-tiles", "9", "--strict", "--json")
                            ->json;
    assert_near(json_number(tour, "loading_seconds"), 9 * 60, 1);
    assert_near(json_number(tour, "late_tiles"), 30 - 9, 0);
    assert_near(json_number(tour, "late.0.x"), 3, 0);
    assert_near(json_number(tour, "late.0.seconds"), 1.5, 0.02);
}

TEST(the_default_tour_is_drawn_and_a_damaged_zone_is_named)
{
    build_street();
    const cJSON *tour = citybake(0, "stream", "world", "--plot", "tour.png", "--json")->json;
    assert_true(json_number(tour, "tiles_entered") > 20 && json_number(tour, "late_tiles") == 0);
    assert_true(path_exists("tour.png"));
    cb_strings zones = {0};
    find_files("world", ".cbzone", &zones);
    flip_byte(zones.items[0], 60);
    tour = citybake(0, "stream", "world", DOWN_THE_STREET, "--speed", "8", "--json")->json;
    assert_near(json_number(tour, "late_tiles"), 1, 0);
    assert_contains(json_text(tour, "failures.0"), zones.items[0]);
    cb_strings_free(&zones);
}

TEST(the_real_disk_reads_the_same_tiles)
{
    build_street();
    const cJSON *tour =
        citybake(0, "stream", "world", "--via", "30,0,48", "--via", "34,0,48", "--real", "--json")
            ->json;
    assert_near(json_number(tour, "tiles_entered"), 2, 0);
    assert_true(json_number(tour, "seeks") >= 6);
}

TEST(a_route_that_makes_no_sense_is_refused)
{
    build_street();
    assert_contains(citybake(2, "stream", "world", "--via", "1,2,3")->err, "twice");
    assert_contains(citybake(2, "stream", "world", "--via", "1,2", "--via", "1,2,3")->err,
                    "\"1,2\"");
    assert_contains(citybake(2, "stream", "world", "--real", "--seek", "3")->err, "--real");
    assert_contains(citybake(2, "stream", "world", "--via", "0,0,0", "--via", "1e8,0,0")->err,
                    "hours");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_good_disk_keeps_up_and_reads_each_tile_once),
        scratch_test(a_disk_that_seeks_for_a_minute_loads_nothing_after_the_first_place),
        scratch_test(the_default_tour_is_drawn_and_a_damaged_zone_is_named),
        scratch_test(the_real_disk_reads_the_same_tiles),
        scratch_test(a_route_that_makes_no_sense_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
