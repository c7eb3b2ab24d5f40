#include "base/memory.h"
#include "base/random.h"
#include "runtime/life/spawns/tree.h"
#include "runtime/world.h"
#include "tests/support/bake.h"
#include "tests/support/command.h"
#include "tests/support/game.h"

#include <stdio.h>

enum { SITES = 900 };

static const char *const kinds[] = {"crime", "vignette", "pickup"};
static const char *const tags[] = {"alley", "dark"};

// What the scene says of a site. Those west of x = 24 lie in the district "docks".
static struct written {
    cb_vec3 at;
    uint32_t kind, tags, acts, times; // All but the kind have a bit for each.
} written[SITES];

static void write_site(FILE *file, int index, uint64_t *random)
{
    static const char *const tag_lists[] = {"\"plain\"", "\"alley\"", "\"dark\"",
                                            "\"dark\", \"alley\""};
    static const char *const values[] = {"", "\"1\"", "\"2\"", "\"1\", \"2\""};
    struct written *site = &written[index];
    site->at.x = 1.5 + cb_random_below(random, 46);
    site->at.z = 1.5 + cb_random_below(random, 46);
    site->at.y = 6.0 * cb_random_below(random, 2);
    site->kind = cb_random_below(random, 3);
    // Conditions go with place, so that whole nodes are off.
    site->tags = site->at.z < 16 ? 0 : cb_random_below(random, 4);
    site->acts = site->at.x < 16 ? 2 : 1 + cb_random_below(random, 3);
    site->times = site->at.z > 32 ? 1 : 1 + cb_random_below(random, 3);
    fprintf(file,
            ",{\"type\": \"spawn\", \"name\": \"%d\", \"kind\": \"%s\", \"position\": [%g, %g, %g],"
            "\"tags\": [%s], \"when\": {\"act\": [%s], \"time\": [%s]}}",
            index, kinds[site->kind], site->at.x, site->at.y, site->at.z, tag_lists[site->tags],
            values[site->acts], values[site->times]);
}

static int bake(void **state)
{
    scratch_enter(state);
    write_scene("scene.json",
                "{'version': 1, 'states': {'act': ['1', '2'], 'time': ['1', '2']},"
                "'crimes': {'theft': {'faction': 'gulls', 'weight': 3, 'cooldown': 5,"
                "  'slots': [{'role': 'thief', 'class': 'gull', 'position': [2, 0, 0], 'yaw': 10},"
                "            {'role': 'witness', 'position': [0, 0, 1], 'passer_by': true}],"
                "  'cutouts': [{'position': [1, 1, 0], 'size': [1, 2, 3]}]}},"
                "'objects': [{'type': 'box', 'size': [48, 1, 60], 'position': [25, -0.5, 30]},"
                "{'type': 'box', 'size': [50, 1, 50], 'position': [24, 5.5, 24]},"
                "{'type': 'box', 'size': [2, 1, 50], 'position': [0, -0.5, 24]},"
                "{'type': 'district', 'name': 'docks', 'size': [24, 40, 50],"
                " 'position': [12, 0, 25]},"
                "{'type': 'spawn', 'name': 'pier', 'asset': 'theft', 'weight': 2,"
                " 'position': [30, 0, 55], 'yaw': 90, 'when': {'act': ['2'], 'time': ['2']}}");
    FILE *file = fopen("scene.json", "a");
    assert_non_null(file);
    uint64_t random = 1;
    for (int i = 0; i < SITES; i++) {
        write_site(file, i, &random);
    }
    fputs("]}", file);
    fclose(file);
    bake_products("scene.json", "world", "spawns");
    return 0;
}

static bool passes(const struct written *site, const cb_spawn_filter *filter, uint32_t wanted_tags)
{
    const cb_vec3 offset = cb_sub(site->at, filter->centre);
    const double distance_m = cb_length(offset);
    return distance_m <= filter->radius_m && distance_m >= filter->inner_radius_m &&
           (!filter->kind || filter->kind == kinds[site->kind]) &&
           (!filter->district || site->at.x < 24) && (site->tags & wanted_tags) == wanted_tags;
}

// Returns how many it found.
static size_t compare_with_scan(const cb_world *world, uint32_t act, uint32_t time,
                                uint64_t *random)
{
    const uint32_t wanted_tags = cb_random_below(random, 4), kind = cb_random_below(random, 4);
    cb_spawn_filter filter = {sizeof filter, .kind = kind < 3 ? kinds[kind] : NULL,
                              .tags = tags + (wanted_tags == 2),
                              .tag_count = (wanted_tags + 1) / 2};
    filter.centre.x = cb_random_between(random, -10, 60);
    filter.centre.y = cb_random_between(random, -5, 10);
    filter.centre.z = cb_random_between(random, -10, 25);
    filter.radius_m = cb_random_between(random, 0, 29);
    filter.inner_radius_m = CB_MAX(cb_random_below(random, 20), 10) - 10;
    filter.district = cb_random_below(random, 3) ? NULL : "docks";
    uint32_t sites[SITES];
    size_t count;
    assert_int_equal(cb_spawns_find(world, &filter, sites, SITES, &count), CB_OK);
    int times_found[SITES] = {0};
    for (size_t i = 0; i < count; i++) {
        cb_spawn_info info = {.struct_size = sizeof info};
        assert_int_equal(cb_spawn_get_info(world, sites[i], &info), CB_OK);
        times_found[strtol(info.name, NULL, 10)]++;
    }
    for (int i = 0; i < SITES; i++) {
        const bool is_on = (written[i].acts >> act & 1) && (written[i].times >> time & 1);
        assert_int_equal(times_found[i], is_on && passes(&written[i], &filter, wanted_tags));
    }
    return count;
}

TEST(test_a_query_equals_a_scan_of_the_scene_and_allocates_nothing)
{
    game host = {.failing_call = -1};
    cb_world *world;
    assert_int_equal(game_open_world(&host, &world), CB_OK);
    uint64_t random = 2;
    size_t found = 0;
    for (uint32_t i = 0; i < 4; i++) {
        cb_world_set_state(world, "act", i % 2 ? "2" : "1", NULL);
        cb_world_set_state(world, "time", i / 2 ? "2" : "1", NULL);
        assert_int_equal(cb_world_update(world, NULL), CB_OK);
        const int calls = host.calls;
        for (int j = 0; j < 1000; j++) {
            found += compare_with_scan(world, i % 2, i / 2, &random);
        }
        assert_int_equal(host.calls, calls);
    }
    assert_true(found > 4000);
    cb_world_close(world);
    assert_int_equal(host.held, 0);
}

TEST(test_odd_filters_get_plain_answers)
{
    cb_world *world = open_world("world");
    size_t count, all;
    uint32_t sites[2] = {UINT32_MAX, UINT32_MAX};
    cb_spawn_filter filter = {sizeof filter, .radius_m = INFINITY};
    assert_int_equal(cb_spawns_find(world, &filter, NULL, 0, &all), CB_ERR_NO_ROOM);
    assert_int_equal(cb_spawns_find(world, &filter, sites, 1, &count), CB_ERR_NO_ROOM);
    assert_true(count == all && sites[0] < SITES + 1 && sites[1] == UINT32_MAX);
    filter.kind = "heist";
    assert_int_equal(cb_spawns_find(world, &filter, NULL, 0, &count), CB_OK);
    assert_int_equal(count, 0);
    filter.radius_m = NAN;
    assert_int_equal(cb_spawns_find(world, &filter, NULL, 0, &count), CB_ERR_ARGUMENT);
    cb_world_close(world);
}

TEST(test_slots_and_cutouts_turn_with_their_site)
{
    cb_world *world = open_world("world");
    uint32_t site;
    assert_int_equal(cb_spawns_find_name(world, "piers", &site), CB_NOT_FOUND);
    assert_int_equal(cb_spawns_find_name(world, "pier", &site), CB_OK);
    cb_spawn_info info = {.struct_size = sizeof info};
    assert_int_equal(cb_spawn_get_info(world, site, &info), CB_OK);
    assert_true(!info.is_on && info.weight == 6 && info.cooldown_s == 5 && info.slot_count == 2);
    assert_string_equal(info.faction, "gulls");
    cb_spawn_slot slot = {.struct_size = sizeof slot};
    assert_int_equal(cb_spawn_get_slot(world, site, 0, &slot), CB_OK);
    assert_near(cb_distance(slot.at, (cb_vec3){30, 0, 53}), 0, 0.1);
    assert_near(slot.yaw_degrees, 100, 1e-6);
    assert_string_equal(slot.class_name, "gull");
    assert_int_equal(cb_spawn_get_slot(world, site, 2, &slot), CB_ERR_ARGUMENT);
    cb_cutout_def cutout = {.struct_size = sizeof cutout};
    assert_int_equal(cb_spawn_get_cutout(world, site, 0, &cutout), CB_OK);
    assert_near(cb_distance(cutout.centre, (cb_vec3){30, 1, 54}), 0, 0.1);
    assert_near(cutout.yaw_degrees, 90, 1e-6);
    cb_world_close(world);
}

TEST(test_the_commands_show_them)
{
    const cJSON *json = citybake(0, "spawns", "world", "--at", "30,0,58", "--radius", "4", "--json",
                                 "--state", "act=2", "--state", "time=2")
                            ->json;
    assert_string_equal(json_text(json, "spawns.0.name"), "pier");
    assert_string_equal(json_text(json, "spawns.0.slots.1.role"), "witness");
    assert_near(json_number(json, "spawns.0.distance"), 3, 0.01);
    assert_contains(
        citybake(0, "spawns", "world", "--at", "0,0,0", "--radius", "99", "--tag", "ally")->err,
        "no tag \"ally\"");
    citybake(2, "spawns", "world", "--at", "0,0,0", "--radius", "-1");
    assert_near(json_number(citybake(0, "info", "world", "--json")->json, "spawns.sites"),
                SITES + 1, 0);
}

static cb_status read_copy(const cb_store *store, cb_chunk chunk, size_t size, size_t flipped)
{
    uint8_t *copy = cb_allocate_raw(NULL, size, 1);
    assert_non_null(copy);
    memcpy(copy, chunk.content.data, size);
    if (flipped < size) {
        copy[flipped] ^= 0x41;
    }
    chunk.content = (cb_bytes){copy, size};
    cb_spawn_tree *tree;
    const cb_status status = cb_spawn_tree_read(store, chunk, &tree, NULL);
    cb_spawn_tree_destroy(NULL, tree);
    return status;
}

TEST(test_a_damaged_tree_is_refused)
{
    cb_world *world = open_world("world");
    const cb_store *store = cb_world_store(world);
    const cb_spawn_tree *tree = cb_world_spawns(world);
    const size_t size = tree->chunk.content.size, first_node = size - 4 * (size_t)tree->node_count;
    assert_int_equal(read_copy(store, tree->chunk, size, size), CB_OK);
    for (size_t i = 0; i < size; i += i < first_node ? 211 : 1) {
        assert_int_equal(read_copy(store, tree->chunk, i, size), CB_ERR_CORRUPT);
        const cb_status status = read_copy(store, tree->chunk, size, i);
        assert_true(status == CB_ERR_CORRUPT || (status == CB_OK && i < first_node));
    }
    cb_world_close(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_query_equals_a_scan_of_the_scene_and_allocates_nothing),
        cmocka_unit_test(test_odd_filters_get_plain_answers),
        cmocka_unit_test(test_slots_and_cutouts_turn_with_their_site),
        cmocka_unit_test(test_the_commands_show_them),
        cmocka_unit_test(test_a_damaged_tree_is_refused),
    };
    return cmocka_run_group_tests(tests, bake, scratch_leave);
}
