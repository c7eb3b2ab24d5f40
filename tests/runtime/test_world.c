#include "builders/nav/nav_builder.h"
#include "tests/support/game.h"
#include "tests/support/probe.h"

#include <stdio.h>

// Three tiles in a row, each with a zone.
static const char street[] = "{'version': 1, 'settings': {'tile_size': 16}, 'objects': ["
                             "{'type': 'box', 'position': [24, -0.5, 8], 'size': [44, 1, 10]}]}";
static const cb_vec3 west = {8, 0, 8}, middle = {24, 0, 8}, east = {40, 0, 8};

static cb_world *open_street(void)
{
    write_scene("scene.json", street);
    bake_file("scene.json", "world");
    cb_world *world = NULL;
    cb_error error;
    const cb_world_def def = {.struct_size = sizeof def, .path = "world/"};
    assert_ok(cb_world_open(&def, &world, &error), error);
    return world;
}

static cb_status look_at(const cb_world *world, cb_vec3 at)
{
    cb_nav_query *query = NULL;
    const cb_nav_query_def def = {.struct_size = sizeof def, .max_nodes = 1024};
    CB_TRY(cb_nav_query_create(world, &def, &query, NULL));
    cb_vec3 point;
    const cb_status status = cb_nav_find_nearest(query, at, 1, &point);
    cb_nav_query_destroy(query);
    return status;
}

static cb_zone_info info_of(const cb_world *world, uint32_t zone)
{
    cb_zone_info info = {.struct_size = sizeof info};
    assert_int_equal(cb_world_get_zone_info(world, zone, &info), CB_OK);
    return info;
}

TEST(changes_wait_for_the_update)
{
    cb_world *world = open_street();
    cb_error error;
    assert_int_equal(cb_world_zone_count(world), 3);
    assert_string_equal(info_of(world, 1).name, "gameplay/1,0");

    assert_ok(cb_world_load_near(world, (cb_vec3){24, 900, 8}, 4, &error), error);
    assert_int_equal(look_at(world, middle), CB_NOT_LOADED);
    assert_ok(cb_world_update(world, &error), error);
    assert_int_equal(look_at(world, middle), CB_OK);
    assert_int_equal(look_at(world, east), CB_NOT_LOADED);

    assert_int_equal(cb_world_unload_zone(world, 1, NULL), CB_OK);
    assert_int_equal(look_at(world, middle), CB_OK);
    assert_ok(cb_world_update(world, &error), error);
    assert_int_equal(look_at(world, middle), CB_NOT_LOADED);
    cb_world_close(world);
}

TEST(the_last_request_before_an_update_wins)
{
    cb_world *world = open_street();
    const cb_vec3 places[] = {west, middle, east};
    bool wanted[3] = {0};
    cb_error error;
    for (uint32_t step = 0; step < 300; step++) {
        const uint64_t dice = cb_hash64(&step, sizeof step);
        const uint32_t zone = (uint32_t)(dice % 3);
        wanted[zone] = dice & 8;
        assert_int_equal(wanted[zone] ? cb_world_load_zone(world, zone, NULL)
                                      : cb_world_unload_zone(world, zone, NULL),
                         CB_OK);
        if (step % 5 == 3) {
            assert_ok(cb_world_update(world, &error), error);
            assert_int_equal(info_of(world, zone).resident, wanted[zone]);
            assert_int_equal(look_at(world, places[zone]), wanted[zone] ? CB_OK : CB_NOT_LOADED);
        }
    }
    cb_world_close(world);
}

TEST(a_zone_under_anothers_name_is_refused_and_the_rest_load)
{
    cb_world *world = open_street();
    cb_strings zones = {0};
    cb_error error;
    find_files("world", CB_ZONE_EXTENSION, &zones);
    assert_int_equal(rename(zones.items[0], zones.items[1]), 0);
    assert_int_equal(cb_world_load_near(world, middle, INFINITY, &error), CB_ERR_CORRUPT);
    assert_contains(error.message, CB_ZONE_EXTENSION " (zone gameplay/");
    assert_ok(cb_world_update(world, &error), error);
    assert_int_equal(
        info_of(world, 0).resident + info_of(world, 1).resident + info_of(world, 2).resident, 1);
    cb_strings_free(&zones);
    cb_world_close(world);
}

TEST(chunks_of_unknown_types_are_passed_over)
{
    cb_builder stranger = probe_builder;
    stranger.zone = CB_ZONE_GAMEPLAY;
    write_scene("scene.json", street);
    probe_build((cb_build_def){
        .builders = (const cb_builder *[]){&stranger, &cb_nav_builder, &probe_builder, NULL}});
    cb_world *world = open_world("world");
    assert_int_equal(cb_world_zone_count(world), 6);
    assert_int_equal(look_at(world, east), CB_OK);
    cb_world_close(world);
}

TEST(a_world_without_a_navmesh_opens)
{
    write_scene("scene.json", street);
    probe_build((cb_build_def){0});
    cb_world *world = open_world("world");
    assert_true(info_of(world, 2).resident);
    assert_int_equal(look_at(world, west), CB_NOT_FOUND);
    cb_world_close(world);
}

static cb_status play(game *self, cb_world **world)
{
    if (!*world) {
        CB_TRY(game_open_world(self, world));
    }
    CB_TRY(cb_world_load_near(*world, middle, INFINITY, NULL));
    CB_TRY(cb_world_update(*world, NULL));
    return look_at(*world, east);
}

TEST(any_one_failed_allocation_or_read_can_be_retried_and_leaks_nothing)
{
    cb_world_close(open_street());
    int failing_call = 0;
    for (bool failed = true; failed; failing_call++) {
        game self = {.failing_call = failing_call};
        cb_world *world = NULL;
        const cb_status status = play(&self, &world);
        failed = self.calls > failing_call;
        assert_true(failed ? status == CB_ERR_MEMORY || status == CB_ERR_IO : status == CB_OK);
        self.failing_call = -1;
        assert_int_equal(play(&self, &world), CB_OK);
        cb_world_close(world);
        assert_int_equal(self.held, 0);
    }
    assert_true(failing_call > 20);
}

TEST(wrong_calls_are_refused)
{
    cb_world *world = open_street(), *other = NULL;
    cb_error error;
    assert_int_equal(cb_world_load_zone(world, 3, &error), CB_ERR_ARGUMENT);
    assert_int_equal(cb_world_unload_zone(world, 3, NULL), CB_ERR_ARGUMENT);
    assert_int_equal(cb_world_get_zone_info(world, 0, &(cb_zone_info){0}), CB_ERR_ARGUMENT);
    assert_int_equal(cb_world_load_near(world, west, NAN, &error), CB_ERR_ARGUMENT);
    assert_int_equal(cb_world_open(NULL, &other, &error), CB_ERR_ARGUMENT);

    const cb_allocator half = {.struct_size = sizeof half, .allocate = game_allocate};
    cb_world_def def = {.struct_size = sizeof def, .path = "world", .allocator = &half};
    assert_int_equal(cb_world_open(&def, &other, &error), CB_ERR_ARGUMENT);
    def = (cb_world_def){.struct_size = sizeof def, .path = "scene.json"};
    assert_int_equal(cb_world_open(&def, &other, &error), CB_ERR_NO_FILE);
    assert_contains(error.message, "scene.json: not a world");
    cb_world_close(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(changes_wait_for_the_update),
        scratch_test(the_last_request_before_an_update_wins),
        scratch_test(a_zone_under_anothers_name_is_refused_and_the_rest_load),
        scratch_test(chunks_of_unknown_types_are_passed_over),
        scratch_test(a_world_without_a_navmesh_opens),
        scratch_test(any_one_failed_allocation_or_read_can_be_retried_and_leaks_nothing),
        scratch_test(wrong_calls_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
