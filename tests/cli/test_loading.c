// A query reads only the zones that it needs, so it does not miss the files of the others.
#include "streaming/store.h"
#include "tests/support/bake.h"
#include "tests/support/command.h"

#include <fnmatch.h>
#include <stdio.h>

// Two roads 640 m long and 20 m wide, along X at z = 16 and z = 336, joined at their west ends.
static const char scene[] =
    "{'version': 1, 'settings': {'tile_size': 32, 'cell_size': 0.5}, 'objects': ["
    "{'type': 'box', 'size': [640, 1, 20], 'position': [320, -0.5, 16]},"
    "{'type': 'box', 'size': [640, 1, 20], 'position': [320, -0.5, 336]},"
    "{'type': 'box', 'size': [20, 1, 320], 'position': [16, -0.5, 176]},"
    "{'type': 'box', 'size': [20, 1, 20], 'position': [624, -0.5, 176]}]}";

static void remove_zones(const char *pattern)
{
    cb_store store;
    assert_int_equal(cb_store_open_path("world", &store, NULL), CB_OK);
    int removed = 0;
    for (uint32_t i = 0; i < store.table.zone_count; i++) {
        const cb_zone_entry *zone = &store.table.zones[i];
        char path[128];
        snprintf(path, sizeof path, "world/%s", cb_zone_file_name_of(zone->digest).text);
        removed += fnmatch(pattern, zone->name, 0) == 0 && remove(path) == 0;
    }
    assert_true(removed > 0);
    cb_store_close(&store);
}

static double length_of(const char *from, const char *to)
{
    return json_number(citybake(0, "path", "world", "--from", from, "--to", to, "--json")->json,
                       "length");
}

TEST(a_path_reads_only_the_zones_along_its_route)
{
    write_scene("scene.json", scene);
    citybake(0, "build", "scene.json", "-o", "world", "--only", "nav", "--no-cache");
    const double round_m = length_of("600,0,16", "600,0,336");
    assert_true(round_m > 1400);

    remove_zones("gameplay/19,5"); // The island on the straight line between those.
    assert_near(length_of("600,0,16", "600,0,336"), round_m, 0);

    remove_zones("gameplay/*,10");
    assert_near(length_of("20,0,16", "620,0,16"), 600, 0.01);

    remove_zones("gameplay/10,0");
    assert_near(length_of("20,0,16", "120,0,16"), 100, 0.01);
    assert_contains(citybake(2, "path", "world", "--from", "20,0,16", "--to", "620,0,16")->err,
                    ".cbzone");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_path_reads_only_the_zones_along_its_route),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
