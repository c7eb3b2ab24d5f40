#include "base/file.h"
#include "base/memory.h"
#include "base/random.h"
#include "base/status.h"
#include "base/text.h"
#include "runtime/world.h"
#include "tests/support/bake.h"
#include "tests/support/command.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

// A street of three tiles. The heist walls off its middle, and so does act 2 its east end.
static const char street[] =
    "{'version': 1, 'settings': {'tile_size': 16}, 'states': {'act': ['1', '2']},"
    " 'agents': {'walker': {}, 'bird': {'media': ['air']}},"
    " 'zones': {'heist': {'kind': 'mission', 'position': [24, 0, 8], 'radius': 5},"
    "           'vault': {'kind': 'interior'}, 'always': {'kind': 'global'}},"
    " 'files': [{'file': 'data.bin', 'zone': 'heist'}, {'file': 'data.bin', 'position': [8, 0, 8]},"
    "           {'file': 'empty', 'name': 'rules', 'zone': 'always'}],"
    " 'prefabs': {'wall': {'objects': [{'type': 'box', 'size': [1, 6, 12]}]}},"
    " 'objects': [{'type': 'box', 'position': [24, -0.5, 8], 'size': [44, 1, 10]},"
    "   {'type': 'prefab', 'prefab': 'wall', 'position': [24, 3, 8], 'zone': 'heist'},"
    "   {'type': 'prefab', 'prefab': 'wall', 'position': [43, 3, 8], 'when': {'act': ['2']}}]}";

static uint8_t data[70000];

static void build_street(const char *disk)
{
    uint64_t seed = 1;
    for (size_t i = 0; i < sizeof data; i++) {
        data[i] = (uint8_t)cb_scramble(seed++);
    }
    assert_int_equal(cb_file_write("data.bin", (cb_bytes){data, sizeof data}, false, NULL), CB_OK);
    write_scene("empty", "");
    write_scene("scene.json", street);
    citybake(0, "build", "scene.json", "-o", "world", "--only", "nav,svo,files", "--disk", disk);
}

static uint32_t zone_named(const cb_world *world, const char *name)
{
    uint32_t zone = 0;
    assert_int_equal(cb_world_find_zone(world, name, &zone, NULL), CB_OK);
    return zone;
}

static cb_status walk_the_street(const cb_world *world)
{
    cb_nav_query *query;
    assert_int_equal(cb_nav_query_create(world, NULL, &query, NULL), CB_OK);
    const cb_status status = cb_nav_can_reach(query, (cb_vec3){8, 0, 8}, (cb_vec3){38, 0, 8});
    cb_nav_query_destroy(query);
    return status;
}

TEST(a_missions_objects_exist_while_it_is_loaded)
{
    build_street("hdd");
    cb_world *world = open_world("world");
    const uint32_t heist = zone_named(world, "heist");
    cb_zone_info info = {.struct_size = sizeof info};
    assert_int_equal(cb_world_get_zone_info(world, heist, &info), CB_OK);
    assert_true(info.kind == CB_ZONE_KIND_MISSION && !info.resident);
    assert_true(info.point.x == 24 && info.radius_m == 5 && info.max.y == 6);
    assert_int_equal(cb_world_state_count(world), 1);
    assert_int_equal(walk_the_street(world), CB_OK);
    assert_int_equal(cb_world_load_zone(world, heist, NULL), CB_OK);
    assert_int_equal(walk_the_street(world), CB_OK);
    update_world(world);
    assert_int_equal(walk_the_street(world), CB_UNREACHABLE);
    assert_int_equal(cb_world_unload_zone(world, heist, NULL), CB_OK);
    update_world(world);
    assert_int_equal(walk_the_street(world), CB_OK);
    assert_int_equal(cb_world_load_zone(world, zone_named(world, "interior/vault"), NULL), CB_OK);
    cb_world_close(world);

#define PATH "path", "world", "--from", "8,0,8", "--to", "38,0,8", "--json"
    assert_string_equal(json_text(citybake(0, PATH)->json, "status"), "complete");
    assert_string_equal(json_text(citybake(1, PATH, "--zone", "heist")->json, "status"),
                        "unreachable");
    assert_contains(citybake(2, PATH, "--zone", "hest")->err, "mission/heist");
}

static void assert_data_is(const cb_world *world, bool resident)
{
    const void *bytes;
    size_t size;
    assert_int_equal(cb_world_find_file(world, "data.bin", &bytes, &size),
                     resident ? CB_OK : CB_NOT_FOUND);
    assert_true(!resident || (size == sizeof data && memcmp(bytes, data, size) == 0));
}

static int count_changes(const cb_world *world, cb_change_kind kind)
{
    int count = 0;
    cb_world_change change = {.struct_size = sizeof change};
    for (uint32_t i = 0; cb_world_get_change(world, i, &change); i++) {
        count += change.kind == kind;
    }
    return count;
}

TEST(a_file_is_held_once_and_until_its_last_zone_leaves)
{
    const char *const disks[] = {"hdd", "ssd"};
    for (int i = 0; i < 2; i++) {
        build_street(disks[i]);
        cb_world *world = open_world("world");
        const uint32_t heist = zone_named(world, "heist");
        assert_string_equal(cb_world_file_name(world, zone_named(world, "always"), 0), "rules");
        assert_data_is(world, true);
        const uint64_t before = cb_world_zone_bytes(world);
        assert_int_equal(cb_world_load_zone(world, heist, NULL), CB_OK);
        update_world(world);
        assert_in_range(cb_world_zone_bytes(world), sizeof data, before + sizeof data - 1);
        assert_int_equal(count_changes(world, CB_CHANGE_ASSET_ARRIVED), 0);
        assert_int_equal(count_changes(world, CB_CHANGE_ZONE_ARRIVED), 1);
        assert_int_equal(cb_world_unload_zone(world, zone_named(world, "gameplay/0,0"), NULL),
                         CB_OK);
        update_world(world);
        assert_data_is(world, true);
        assert_int_equal(cb_world_unload_zone(world, heist, NULL), CB_OK);
        update_world(world);
        assert_data_is(world, false);
        assert_int_equal(count_changes(world, CB_CHANGE_ASSET_LEFT), 1);
        cb_world_close(world);
    }
}

static atomic_size_t live_bytes;

static void *allocate(void *user, size_t size)
{
    (void)user;
    size_t *block = malloc(size + 2 * sizeof *block);
    live_bytes += *block = size;
    return block + 2;
}

static void release(void *user, void *memory)
{
    (void)user;
    size_t *block = (size_t *)memory - 2;
    live_bytes -= *block;
    free(block);
}

static cb_world *open_counted(void)
{
    const cb_allocator allocator = {sizeof allocator, allocate, release, NULL};
    const cb_world_def def = {.struct_size = sizeof def, .path = "world", .allocator = &allocator};
    cb_world *world = NULL;
    assert_int_equal(cb_world_open(&def, &world, NULL), CB_OK);
    return world;
}

static cb_status prepare(const cb_zones *zones, cb_zone_order order, cb_zone_parts **parts)
{
    CB_TRY(cb_store_read_zone_bytes(zones->store, order.zone, &order.file, NULL));
    const cb_status status = cb_zone_prepare(zones, &order, parts, NULL);
    cb_release(&zones->store->allocator, (void *)order.file.data);
    return status;
}

TEST(preparing_counts_every_byte_and_keeps_within_the_tables_figure)
{
    build_street("hdd");
    cb_world *world = open_counted();
    const cb_zones *zones = cb_world_zones(world);
    const size_t before = live_bytes;
    for (uint32_t zone = 0; zone < cb_world_zone_count(world); zone++) {
        cb_zone_order order = {.zone = zone,
                               .values = zones->wanted_values,
                               .limit_bytes = zones->store->table.zones[zone].memory_bytes};
        cb_zone_parts *parts = NULL;
        assert_that(prepare(zones, order, &parts) == CB_OK && parts, "zone %u failed", zone);
        assert_int_equal(parts->bytes, live_bytes - before);
        order.limit_bytes = parts->bytes - 1;
        cb_zone_parts_free(zones, parts);
        assert_int_equal(prepare(zones, order, &parts), CB_ERR_NO_ROOM);
        assert_int_equal(live_bytes, before);
    }
    cb_world_close(world);
}

// Returns NULL if all went well.
static void *prepare_everything(void *user)
{
    const cb_zones *zones = user;
    for (uint32_t i = 0; i < 60; i++) {
        const uint8_t values[3] = {i & 1, 0, i >> 1 & 1};
        const cb_zone_order order = {.zone = i % zones->store->table.zone_count, .values = values};
        cb_zone_parts *parts;
        if (prepare(zones, order, &parts) != CB_OK) {
            return user;
        }
        cb_zone_parts_free(zones, parts);
    }
    return NULL;
}

TEST(any_order_of_changes_beside_a_preparing_thread_ends_with_nothing_held)
{
    build_street("ssd");
    cb_world *world = open_counted();
    pthread_t thread;
    assert_int_equal(
        pthread_create(&thread, NULL, prepare_everything, cb_world_change_zones(world)), 0);
    for (uint64_t step = 0; step < 400; step++) {
        const uint64_t dice = cb_scramble(step + 1);
        const uint32_t zone = (uint32_t)(dice >> 8) % cb_world_zone_count(world);
        if (dice % 8 == 0) {
            assert_int_equal(cb_world_set_state(world, "act", dice & 8 ? "1" : "2", NULL), CB_OK);
        } else if (dice % 8 < 3) {
            update_world(world);
        } else {
            assert_int_equal(dice & 8 ? cb_world_load_zone(world, zone, NULL)
                                      : cb_world_unload_zone(world, zone, NULL),
                             CB_OK);
        }
    }
    void *failure;
    pthread_join(thread, &failure);
    assert_null(failure);
    for (uint32_t zone = 0; zone < cb_world_zone_count(world); zone++) {
        assert_int_equal(cb_world_unload_zone(world, zone, NULL), CB_OK);
    }
    update_world(world);
    assert_int_equal(cb_world_zone_bytes(world), 0);
    cb_world_close(world);
    assert_int_equal(live_bytes, 0);
}

TEST(mistakes_in_zones_and_files_are_named)
{
    const char *const cases[][2] = {
        {"'zones': {'a/b': {'kind': 'mission'}}", "no \"/\""},
        {"'zones': {'a': {'kind': 'mission', 'radius': 3}}", "both or neither"},
        {"'states': {'mission/a': ['x']}", "belong to zones"},
        {"'zones': {'bank': {'kind': 'interior'}}, 'files': [{'file': 'a', 'zone': 'bnak'}]",
         "\"bank\""},
        {"'files': [{'file': 'a'}]", "files[0]: give either"},
        {"'files': [{'file': 'lost.lua', 'position': [0, 0, 0]}]", "lost.lua"},
        {"'files': [{'file': 'a', 'position': [0, 0, 0]},"
         " {'file': 'scene.json', 'name': 'a', 'position': [0, 0, 0]}]",
         "given to another file"}};
    write_scene("a", "text");
    for (size_t i = 0; i < CB_COUNT_OF(cases); i++) {
        char *text = cb_format("{'version': 1, 'objects': [], %s}", cases[i][0]);
        write_scene("scene.json", text);
        free(text);
        assert_contains(citybake(2, "build", "scene.json", "-o", "world")->err, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_missions_objects_exist_while_it_is_loaded),
        scratch_test(a_file_is_held_once_and_until_its_last_zone_leaves),
        scratch_test(preparing_counts_every_byte_and_keeps_within_the_tables_figure),
        scratch_test(any_order_of_changes_beside_a_preparing_thread_ends_with_nothing_held),
        scratch_test(mistakes_in_zones_and_files_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
