#include "base/file.h"
#include "base/random.h"
#include "base/text.h"
#include "citybake/spawns.h"
#include "tests/support/bake.h"
#include "tests/support/command.h"

// Four by four tiles of 16 m, so that much lies across a border.
static void write_city(const char *assets, const char *objects)
{
    char *text = cb_format(
        "{'version': 1, 'settings': {'tile_size': 16}, 'states': {'act': ['1', '2', '3'], 'gate': "
        "['open', 'shut']},"
        "'materials': {'lawn': {}},"
        "'crimes': {'duel': {'slots': [{'role': 'a', 'position': [-2, 0, 0]}, {'role': 'b', "
        "'position': [2, 0, 0]}]}%s},\n"
        "'objects': [{'type': 'box', 'size': [60, 1, 60], 'position': [0, -0.5, 0]},\n%s]}",
        assets, objects);
    write_scene("scene.json", text);
    free(text);
}

static const command_result *build(void)
{
    return citybake(0, "build", "scene.json", "-o", "world", "--only", "spawns", "--cache", "cache",
                    "--json");
}

static cb_spawn_info info_of(const cb_world *world, uint32_t site)
{
    cb_spawn_info info = {.struct_size = sizeof info};
    assert_int_equal(cb_spawn_get_info(world, site, &info), CB_OK);
    return info;
}

static bool is_on(const cb_world *world, const char *name)
{
    uint32_t site;
    return cb_spawns_find_name(world, name, &site) == CB_OK && info_of(world, site).is_on;
}

TEST(a_site_is_off_in_just_the_states_that_spoil_it)
{
    write_city("",
               "{'type': 'spawn', 'name': 'buried', 'asset': 'duel', 'position': [15, 0, 16]},\n"
               "{'type': 'box', 'name': 'hut', 'size': [2, 3, 2], 'position': [17, 1.5, 16], "
               "'when': {'act': ['3']}},\n"
               "{'type': 'spawn', 'name': 'parted', 'asset': 'duel', 'position': [-16, 0, 0]},"
               "{'type': 'box', 'size': [0.1, 3, 40], 'position': [-16, 1.5, 0], 'when': {'act': "
               "['2'], 'gate': ['shut']}},"
               "{'type': 'spawn', 'name': 'round', 'asset': 'duel', 'position': [0, 0, -16]},"
               "{'type': 'box', 'size': [0.5, 3, 4], 'position': [0, 1.5, -16]},"
               "{'type': 'spawn', 'name': 'ghosted', 'position': [8, 0, 0]},"
               "{'type': 'box', 'size': [2, 4, 2], 'position': [8, 1, 0], 'affects': "
               "['collision'], 'when': {'act': ['1']}},"
               "{'type': 'spawn', 'name': 'lost', 'position': [900, 0, 0]}");
    const cJSON *warnings = json_at(build()->json, "warnings");
    assert_int_equal(cJSON_GetArraySize(warnings), 4);
    assert_contains(json_text(warnings, "0"), "scene.json:3");
    assert_contains(json_text(warnings, "0"), "\"buried\" is off when act=3: slot 2 (\"b\")");
    assert_contains(json_text(warnings, "0"), "hut");
    assert_contains(json_text(warnings, "2"), "\"lost\" is off in every state");
    assert_contains(json_text(warnings, "3"), "act=2 and gate=shut");
    cb_world *world = open_world("world");
    for (int i = 0; i < 6; i++) {
        const int act = 1 + i % 3, shut = i / 3;
        switch_state(world, "act", (const char[]){(char)('0' + act), 0});
        switch_state(world, "gate", shut ? "shut" : "open");
        assert_int_equal(is_on(world, "buried"), act != 3);
        assert_int_equal(is_on(world, "parted"), !(act == 2 && shut));
        assert_int_equal(is_on(world, "ghosted"), act != 1);
        assert_true(is_on(world, "round"));
        assert_false(is_on(world, "lost"));
    }
    cb_world_close(world);
    const cJSON *off = citybake(0, "spawns", "world", "--at", "0,0,0", "--radius", "99", "--off",
                                "--state", "act=3", "--json")
                           ->json;
    assert_int_equal(cJSON_GetArraySize(json_at(off, "spawns")), 1);
    assert_string_equal(json_text(off, "spawns.0.name"), "buried");
}

TEST(an_assets_own_props_and_cutouts_count_and_its_props_are_a_zone)
{
    write_city(
        ", 'crash': {'slots': [{'role': 'a', 'position': [-2, 0, 0]}, {'role': 'b', 'position': "
        "[2, 0, 0]}],"
        "'cutouts': [{'size': [1, 2, 5]}], 'objects': [{'type': 'box', 'size': [1, 2, 5], "
        "'position': [0, 1, 0]}]},"
        "'crushed': {'slots': [{'role': 'a'}], 'objects': [{'type': 'box', 'size': [1, 4, 1]}]}",
        "{'type': 'box', 'size': [40, 3, 1], 'position': [0, 1.5, 2.5]}, {'type': 'box', 'size': "
        "[40, 3, 1], 'position': [0, 1.5, -2.5]},"
        "{'type': 'spawn', 'name': 'across', 'asset': 'crash'}, {'type': 'spawn', 'name': 'free', "
        "'asset': 'duel'},"
        "{'type': 'spawn', 'name': 'open', 'asset': 'crash', 'position': [0, 0, 16], 'yaw': 30},"
        "{'type': 'spawn', 'name': 'under', 'asset': 'crushed', 'position': [0, 0, -16]}");
    bake_products("scene.json", "world", "spawns");
    cb_world *world = open_world("world");
    assert_true(is_on(world, "open") && is_on(world, "free"));
    assert_false(is_on(world, "across") || is_on(world, "under"));
    cb_error error;
    uint32_t zone, batches = 0;
    assert_ok(cb_world_find_zone(world, "spawn/crash", &zone, &error), error);
    cb_art_batch_count(world, zone, &batches);
    assert_int_equal(batches, 0);
    assert_ok(cb_world_load_zone(world, zone, &error), error);
    assert_ok(cb_world_update(world, &error), error);
    cb_art_batch_count(world, zone, &batches);
    assert_int_equal(batches, 1);
    cb_world_close(world);
}

#define RULE                                                                                       \
    "{'type': 'spawn_rule', 'name': 'r', 'asset': 'duel', 'spacing': 5, 'heights': [-1, 1]}"

TEST(a_rule_keeps_its_spacing_and_an_edit_moves_only_its_neighbours)
{
    write_city("", RULE);
    bake_products("scene.json", "before", "spawns");
    write_city(
        "", RULE
        ", {'type': 'box', 'size': [9, 3, 9], 'position': [-22, 1.5, -22]},"
        "{'type': 'box', 'size': [9, 3, 9], 'position': [16, 1.5, 16], 'when': {'act': ['2']}}");
    bake_products("scene.json", "after", "spawns");
    cb_world *before = open_world("before"), *after = open_world("after");
    const uint32_t count = cb_spawns_count(before);
    assert_in_range(count, 60, 170);
    uint32_t buried = 0, moved = 0, twin;
    for (uint32_t i = 0; i < count; i++) {
        const cb_spawn_info site = info_of(before, i);
        for (uint32_t k = 0; k < i; k++) {
            assert_true(cb_distance(site.at, info_of(before, k).at) >= 5);
        }
        assert_near(site.at.y, 0, 1e-9);
        switch_state(after, "act", "1");
        const bool stayed = cb_spawns_find_name(after, site.name, &twin) == CB_OK &&
                            info_of(after, twin).is_on &&
                            cb_distance(info_of(after, twin).at, site.at) == 0;
        assert_that(stayed || (site.at.x < 5 && site.at.z < 5), "%s moved", site.name);
        moved += !stayed;
        if (fabs(site.at.x - 16) < 4.5 && fabs(site.at.z - 16) < 4.5) {
            switch_state(after, "act", "2");
            assert_false(is_on(after, site.name));
            buried++;
        }
    }
    assert_true(moved > 0 && buried > 0);
    cb_world_close(before);
    cb_world_close(after);
}

TEST(rules_follow_tags_materials_clearance_and_room)
{
    write_city(
        "",
        "{'type': 'box', 'size': [50, 9, 4], 'position': [0, 4.5, 14]}, {'type': 'box', 'size': "
        "[50, 9, 4], 'position': [0, 4.5, 22]},"
        "{'type': 'box', 'size': [50, 0.1, 6], 'position': [0, 0.05, -10], 'material': 'lawn'},"
        "{'type': 'volume', 'tags': ['yard'], 'size': [50, 2, 4], 'position': [0, 1, 0]},"
        "{'type': 'spawn_rule', 'name': 'yard', 'asset': 'duel', 'spacing': 8, 'tags': ['yard']},"
        "{'type': 'spawn_rule', 'name': 'lawn', 'asset': 'duel', 'spacing': 8, 'materials': "
        "['lawn']},"
        "{'type': 'spawn_rule', 'name': 'alley', 'asset': 'duel', 'spacing': 8, 'clearance': [1.5, "
        "2.5], 'size': [30, 2, 20], 'position': [0, 0, 16]},"
        "{'type': 'spawn_rule', 'name': 'packed', 'asset': 'duel', 'room': 80, 'size': [30, 2, 4], "
        "'position': [0, 0, 18]}");
    bake_products("scene.json", "world", "spawns");
    cb_world *world = open_world("world");
    int counts[3] = {0};
    for (uint32_t i = 0; i < cb_spawns_count(world); i++) {
        const cb_spawn_info site = info_of(world, i);
        const int rule = site.name[0] == 'y' ? 0 : site.name[0] == 'l' ? 1 : 2;
        const double z = site.at.z, wall_m = fmin(fmin(fabs(z - 12), fabs(z - 16)),
                                                  fmin(fabs(z - 20), fabs(z - 24)));
        assert_true(site.name[0] != 'p');
        assert_that(rule == 0   ? fabs(z) <= 2
                    : rule == 1 ? fabs(z + 10) <= 3
                                : wall_m > 1.2 && wall_m < 2.8,
                    "%s is at z = %g", site.name, z);
        counts[rule]++;
    }
    assert_true(counts[0] >= 3 && counts[1] >= 3 && counts[2] >= 3);
    cb_world_close(world);
}

#define WALL(x, z, long_x, long_z)                                                                 \
    "{'type': 'box', 'size': [" #long_x ", 9, " #long_z "], 'position': [" #x ", 4.5, " #z "]},"

// Three passages run along X, over the seams of tiles: an alley at z = 18, a street at z = 6, and a
// yard at z = -8 that is closed in act 2. Posts stand in the street.
TEST(rules_find_alleys_by_width_and_keep_out_of_closed_yards)
{
    write_scene("scene.json",
                "{'version': 1, 'settings': {'tile_size': 16}, 'states': {'act': ['1', '2']},"
                "'crimes': {'lurk': {'slots': [{'role': 'thug'}]}}, 'objects': [" WALL(0, 21, 30, 2)
                    WALL(0, 15, 30, 2) WALL(0, -5, 30, 2) WALL(0, -11, 30, 2) WALL(-14, -8, 2, 4)
                        WALL(-6, 10, 0.5, 0.5) WALL(
                            6, 10, 0.5,
                            0.5) "{'type': 'box', 'size': [2, 9, 4], 'position': [14, 4.5, -8], "
                                 "'when': {'act': ['2']}},"
                                 "{'type': 'box', 'size': [90, 1, 60], 'position': [0, -0.5, 5]},"
                                 "{'type': 'spawn_rule', 'name': 'alley', 'asset': 'lurk', "
                                 "'spacing': 4, 'width': [3, 5], 'way_out': 35}]}");
    bake_products("scene.json", "world", "spawns");
    cb_world *world = open_world("world");
    for (int act = 1; act <= 2; act++) {
        assert_int_equal(cb_world_set_state(world, "act", act == 1 ? "1" : "2", NULL), CB_OK);
        assert_int_equal(cb_world_update(world, NULL), CB_OK);
        uint32_t sites[64];
        size_t count, in_yard = 0;
        const cb_spawn_filter all = {sizeof all, .radius_m = 100};
        assert_int_equal(cb_spawns_find(world, &all, sites, 64, &count), CB_OK);
        for (size_t i = 0; i < count; i++) {
            const cb_vec3 at = info_of(world, sites[i]).at;
            assert_that(at.y < 1 && fabs(at.x) < 15 && fmin(fabs(at.z - 18), fabs(at.z + 8)) < 2,
                        "a site is at %g, %g, %g", at.x, at.y, at.z);
            in_yard += at.z < 0;
        }
        assert_true(count - in_yard >= 3 && (act == 1 ? in_yard >= 3 : in_yard == 0));
    }
    cb_world_close(world);
}

static void assert_same_worlds(const char *a, const char *b)
{
    cb_writer tables[2] = {{0}, {0}};
    assert_int_equal(cb_file_read(a, SIZE_MAX, &tables[0], NULL), CB_OK);
    assert_int_equal(cb_file_read(b, SIZE_MAX, &tables[1], NULL), CB_OK);
    assert_int_equal(tables[0].size, tables[1].size);
    assert_memory_equal(tables[0].data, tables[1].data, tables[0].size);
    cb_writer_free(&tables[0]);
    cb_writer_free(&tables[1]);
}

TEST(shards_and_edits_give_the_cold_world)
{
    write_city(
        "", RULE
        ", {'type': 'box', 'size': [4, 3, 4], 'position': [24, 1.5, 24], 'when': {'act': ['2']}}");
    static const char *const shards[] = {"2/3", "1/3", "3/3"};
    double ran = 0;
    for (size_t i = 0; i < CB_COUNT_OF(shards); i++) {
        ran += json_number(citybake(0, "build", "scene.json", "-o", "world", "--only", "spawns",
                                    "--cache", "cache", "--shard", shards[i], "--json")
                               ->json,
                           "units.run");
    }
    const cJSON *merged = build()->json;
    assert_near(json_number(merged, "units.run"), 0, 0);
    assert_near(json_number(merged, "units.cached"), ran, 0);

    // Only the condition changes, so no navmesh runs, and only the sites around it do.
    write_city("", RULE ", {'type': 'box', 'size': [4, 3, 4], 'position': [24, 1.5, 24], 'when': "
                        "{'gate': ['shut']}}");
    assert_in_range(json_number(build()->json, "units.run"), 1, 9);
    bake_products("scene.json", "cold", "spawns");
    assert_same_worlds("world/world.cbworld", "cold/world.cbworld");
}

TEST(an_asset_without_slots_needs_ground_too)
{
    write_city(", 'litter': {}",
               "{'type': 'spawn', 'name': 'here', 'asset': 'litter'},"
               "{'type': 'spawn', 'name': 'aloft', 'asset': 'litter', 'position': [0, 9, 0]},"
               "{'type': 'spawn', 'name': 'far', 'asset': 'litter', 'position': [900, 0, 0]}");
    assert_int_equal(cJSON_GetArraySize(json_at(build()->json, "warnings")), 2);
    cb_world *world = open_world("world");
    assert_true(is_on(world, "here") && cb_spawns_count(world) == 1);
    cb_world_close(world);
    citybake(0, "render", "world", "-o", "map.png", "--size", "256", "--layer", "sites");
    assert_contains(citybake(2, "render", "world", "-o", "map.png", "--layer", "site")->err,
                    "choose from");
}

TEST(thousands_of_faults_take_a_screenful)
{
    cb_writer objects = {0};
    uint64_t random = 8;
    for (int i = 0; i < 2000; i++) {
        cb_writer_format(&objects, "%s{'type': 'spawn', 'position': [%f, 9, 0]}", i ? "," : "",
                         cb_random_between(&random, -29, 29));
    }
    write_city("", (const char *)objects.data);
    cb_writer_free(&objects);
    const cJSON *warnings = json_at(build()->json, "warnings");
    assert_int_equal(cJSON_GetArraySize(warnings), 21);
    assert_contains(json_text(warnings, "20"), "1980 more");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_site_is_off_in_just_the_states_that_spoil_it),
        scratch_test(an_assets_own_props_and_cutouts_count_and_its_props_are_a_zone),
        scratch_test(a_rule_keeps_its_spacing_and_an_edit_moves_only_its_neighbours),
        scratch_test(rules_find_alleys_by_width_and_keep_out_of_closed_yards),
        scratch_test(rules_follow_tags_materials_clearance_and_room),
        scratch_test(shards_and_edits_give_the_cold_world),
        scratch_test(an_asset_without_slots_needs_ground_too),
        scratch_test(thousands_of_faults_take_a_screenful),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
