// The scene's links, from their keys to the paths that cross them.
#include "base/random.h"
#include "tests/builders/nav/journey.h"
#include "tests/support/bake.h"

// Three islands in tiles of their own, the last 5 km away and 30 m up.
#define ISLANDS(more)                                                                              \
    "{'version': 1, 'settings': {'tile_size': 32}, 'states': {'act': ['1', '2']},"                 \
    "'agents': {'bird': {'media': ['air']}, 'walker': {}, 'dog': {'radius': 0.25}}, 'objects': ["  \
    "{'type': 'box', 'size': [20, 1, 20], 'position': [16, -0.5, 16]},"                            \
    "{'type': 'box', 'size': [20, 1, 20], 'position': [112, -0.5, 16]},"                           \
    "{'type': 'box', 'size': [20, 1, 20], 'position': [5008, 29.5, 16]}," more "]}"
#define ZIP "{'type': 'link', 'name': 'zip', 'from': [20, 0, 16], 'to': [5004, 30, 16]"
#define HOP "{'type': 'link', 'from': [20, 0, 16], 'to': [108, 0, 16]"

static const cb_vec3 home = {10, 0, 16}, next_door = {112, 0, 16}, far = {5010, 30, 16};

TEST(a_path_reports_a_long_link_with_its_kind_and_cost)
{
    cb_world *world =
        bake_scene(ISLANDS(ZIP ", 'kind': 'cable', 'cost': 0.5, 'both_ways': false}"));
    const journey *there = journey_in(world, NULL, home, far);
    const double span = hypot(4984, 30);
    assert_int_equal(there->status, CB_OK);
    assert_near(there->path.length_m, 10 + span + 6, 1e-3);
    assert_near(there->path.cost, 10 + span / 2 + 6, 1e-3);
    assert_int_equal(there->path.link_count, 1);
    assert_string_equal(there->links[0].kind, "cable");
    assert_string_equal(there->links[0].name, "zip");
    assert_near(there->links[0].cost, span / 2, 1e-3);
    assert_near(there->points[there->links[0].point].x, 20, 1e-3);
    assert_int_equal(journey_in(world, NULL, far, home)->status, CB_UNREACHABLE);
    cb_world_close(world);
}

TEST(the_cheapest_link_is_taken_unless_its_kind_is_masked)
{
    cb_world *world = bake_scene(ISLANDS(HOP "}," HOP ", 'kind': 'ferry', 'cost': 3}"));
    cb_nav_query *query = journey_query(world, NULL);
    assert_string_equal(journey_with(query, next_door, home)->links[0].kind, "link");
    assert_int_equal(cb_nav_set_link_cost(query, "link", INFINITY), CB_OK);
    assert_near(journey_with(query, next_door, home)->path.cost, 4 + 3 * 88 + 10, 1e-3);
    assert_int_equal(cb_nav_set_link_cost(query, "ferry", INFINITY), CB_OK);
    assert_int_equal(journey_with(query, next_door, home)->status, CB_UNREACHABLE);
    cb_nav_query_destroy(query);
    cb_world_close(world);
}

TEST(a_link_serves_only_its_agents)
{
    cb_world *world = bake_scene(ISLANDS(HOP ", 'agents': ['dog']}," ZIP "}"));
    assert_int_equal(journey_in(world, "dog", next_door, far)->path.link_count, 2);
    assert_int_equal(journey_in(world, "walker", home, far)->status, CB_OK);
    assert_int_equal(journey_in(world, "walker", home, next_door)->status, CB_UNREACHABLE);
    cb_world_close(world);
    assert_contains(journey_build(ISLANDS(HOP ", 'agents': ['walkr']}"))->error.message,
                    "did you mean \"walker\"");
    assert_contains(journey_build(ISLANDS(HOP ", 'agents': ['bird']}"))->error.message,
                    "unknown ground agent \"bird\"");
}

// In the second act a deck lies nearer to the link's goal than the ground does.
TEST(each_end_lands_on_the_nearest_ground_of_the_present_state)
{
    cb_world *world =
        bake_scene(ISLANDS("{'type': 'link', 'from': [20, 0, 16], 'to': [112, 1.5, 16]}," ZIP
                           ", 'when': {'act': ['2']}}, {'type': 'box', 'size': [6, 0.2, 6],"
                           "'position': [112, 2.4, 16], 'when': {'act': ['2']}}"));
    assert_int_equal(journey_in(world, NULL, home, next_door)->status, CB_OK);
    assert_int_equal(journey_in(world, NULL, home, far)->status, CB_UNREACHABLE);
    assert_int_equal(cb_world_set_state(world, "act", "2", NULL), CB_OK);
    update_world(world);
    assert_int_equal(journey_in(world, NULL, home, next_door)->status, CB_UNREACHABLE);
    assert_int_equal(journey_in(world, NULL, home, (cb_vec3){112, 2.5, 16})->status, CB_OK);
    assert_int_equal(journey_in(world, NULL, home, far)->status, CB_OK);
    cb_world_close(world);
}

// Four tiles meet at the middle of each island, and all of them offer a site.
TEST(an_end_near_a_seam_lands_right_under_itself_whatever_the_order_of_loading)
{
    uint64_t seed = 5;
    for (int round = 0; round < 10; round++) {
        const cb_vec3 at = {round * cb_random_between(&seed, -0.2, 0.2), 0,
                            round * cb_random_between(&seed, -0.2, 0.2)};
        const build_result *built =
            journey_build("{'version': 1, 'settings': {'tile_size': 16}, 'objects': ["
                          "{'type': 'box', 'size': [12, 1, 12], 'position': [0, -0.5, 0]},"
                          "{'type': 'box', 'size': [12, 1, 12], 'position': [64, -0.5, 0]},"
                          "{'type': 'link', 'from': [%f, 1, %f], 'to': [%f, -1, %f]}]}",
                          at.x, at.z, at.x + 64, at.z);
        assert_ok(built->status, built->error);
        cb_world *world = NULL;
        const cb_world_def def = {.struct_size = sizeof def, .path = "world"};
        assert_int_equal(cb_world_open(&def, &world, NULL), CB_OK);
        const uint32_t zones = cb_world_zone_count(world);
        for (uint32_t i = 0; i < 3 * zones; i++) {
            const uint32_t zone = i < 2 * zones ? cb_random_below(&seed, zones) : i % zones;
            assert_int_equal(i < 2 * zones && i % 3 == 2 ? cb_world_unload_zone(world, zone, NULL)
                                                         : cb_world_load_zone(world, zone, NULL),
                             CB_OK);
            update_world(world);
        }
        const journey *way = journey_in(world, NULL, (cb_vec3){-4, 0, 4}, (cb_vec3){68, 0, 4});
        assert_int_equal(way->path.count, 4);
        assert_near(cb_distance(way->points[1], at), 0, 1e-3);
        assert_near(cb_distance(way->points[2], (cb_vec3){at.x + 64, 0, at.z}), 0, 1e-3);
        cb_world_close(world);
    }
}

TEST(a_closed_region_over_an_end_shuts_the_link)
{
    cb_world *world = bake_scene(ISLANDS(
        HOP "}, {'type': 'region', 'name': 'pier', 'size': [1, 1, 1], 'position': [108, 0, 16]}"));
    assert_int_equal(journey_in(world, NULL, home, next_door)->status, CB_OK);
    assert_int_equal(cb_region_set_open(world, "pier", false), CB_OK);
    update_world(world);
    assert_int_equal(journey_in(world, NULL, home, next_door)->status, CB_UNREACHABLE);
    assert_int_equal(journey_in(world, NULL, next_door, home)->status, CB_UNREACHABLE);
    cb_world_close(world);
}

TEST(an_end_off_the_mesh_is_a_warning_with_its_place)
{
    const build_result *built = journey_build(
        ISLANDS("{'type': 'link', 'name': 'rope', 'from': [20, 1.9, 16], 'to': [108, 2.1, 16],"
                "'agents': ['walker']}"));
    assert_int_equal(built->report.warnings.count, 1);
    assert_contains(built->report.warnings.items[0], "\"rope\"");
    assert_contains(built->report.warnings.items[0], "\"to\" at 108.00,2.10,16.00");
    cb_world *world = open_world("world");
    assert_int_equal(journey_in(world, NULL, home, next_door)->status, CB_UNREACHABLE);
    cb_world_close(world);
}

TEST(a_partial_build_does_not_warn_of_what_it_left_out)
{
    write_scene("scene.json", ISLANDS(HOP "}, {'type': 'region', 'name': 'pier', 'size': [1, 1, 1],"
                                          "'position': [108, 0, 16]}"));
    cb_build_report report = {0};
    cb_error error;
    const cb_build_def def = {"scene.json", "world", "nav", .area = &(cb_area){0, 0, 32, 32}};
    assert_ok(cb_build(&def, &report, &error), error);
    assert_int_equal(report.warnings.count, 0);
    cb_build_report_free(&report);
    cb_world *world = open_world("world");
    assert_int_equal(journey_in(world, NULL, home, next_door)->status, CB_OFF_MESH);
    cb_world_close(world);
}

TEST(editing_a_link_bakes_only_the_tiles_at_its_ends)
{
    assert_int_equal(journey_build(ISLANDS(HOP "}," ZIP "}"))->report.units_run, 3 * 2);
    assert_int_equal(journey_build(ISLANDS(ZIP "}," HOP "}"))->report.units_run, 0);
    assert_int_equal(journey_build(ISLANDS(HOP "}," ZIP ", 'cost': 2}"))->report.units_run, 2 * 2);
}

TEST(an_edit_in_one_file_sets_the_keys_of_a_link_in_another)
{
    write_scene("part.json", "{'version': 1, 'objects': [" ZIP ", 'kind': 'old'}]}");
    cb_world *world =
        bake_scene(ISLANDS("{'type': 'include', 'file': 'part.json'}], 'edits': ["
                           "{'target': 'zip', 'set': {'kind': 'new', 'agents': ['dog']}}"));
    assert_string_equal(journey_in(world, "dog", home, far)->links[0].kind, "new");
    assert_int_equal(journey_in(world, "walker", home, far)->status, CB_UNREACHABLE);
    cb_world_close(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_path_reports_a_long_link_with_its_kind_and_cost),
        scratch_test(the_cheapest_link_is_taken_unless_its_kind_is_masked),
        scratch_test(a_link_serves_only_its_agents),
        scratch_test(each_end_lands_on_the_nearest_ground_of_the_present_state),
        scratch_test(an_end_near_a_seam_lands_right_under_itself_whatever_the_order_of_loading),
        scratch_test(a_closed_region_over_an_end_shuts_the_link),
        scratch_test(an_end_off_the_mesh_is_a_warning_with_its_place),
        scratch_test(a_partial_build_does_not_warn_of_what_it_left_out),
        scratch_test(editing_a_link_bakes_only_the_tiles_at_its_ends),
        scratch_test(an_edit_in_one_file_sets_the_keys_of_a_link_in_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
