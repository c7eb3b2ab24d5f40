// Generated links appear where the geometry and the agent's limits allow them, and nowhere else.
#include "builders/scene/scene.h"
#include "tests/builders/nav/made_links.h"

#define JUMPER "'settings': {'tile_size': 32}, 'agents': {'a': {" EVERY_JUMP "}},"

// Two roofs at a height of 10, with a gap of 2 m along x = 0, which is a seam.
#define ROOFS                                                                                      \
    "{'type': 'box', 'size': [6, 1, 6], 'position': [-4, 9.5, 0]},"                                \
    "{'type': 'box', 'size': [6, 1, 6], 'position': [4, 9.5, 0]},"

static const cb_vec3 WEST_ROOF = {-4, 10, 0}, EAST_ROOF = {4, 10, 0};

// Takes the objects over.
static site bake_made(const char *keys, char *objects)
{
    assert_that(objects, "out of memory");
    const site s = site_bake(keys, objects);
    free(objects);
    return s;
}

static bool leads(const site *s, cb_vec3 from, cb_vec3 to)
{
    return isfinite(site_path_length(s, from, to));
}

static site bake_block(const char *keys, double side, double height, double yaw)
{
    return bake_made(keys, cb_format(SITE_GROUND "{'type': 'box', 'size': [%g, %g, %g], "
                                                 "'position': [0, %g, 0], 'yaw': %g}",
                                     side, height, side, height / 2, yaw));
}

static size_t count_links(const char *keys, const char *objects)
{
    site s = site_bake(keys, objects);
    const size_t count = made_link_count(&s);
    site_close(&s);
    return count;
}

TEST(an_agent_that_asks_for_none_gets_none)
{
    assert_int_equal(count_links("", ROOFS), 0);
    assert_int_equal(count_links("'agents': {'a': {'links': {'spacing': 2}}},", ROOFS), 0);
}

TEST(drops_and_climbs_end_at_their_limits)
{
    const double heights[] = {0.6, 2.5, 2.6, 4, 4.1};
    for (size_t i = 0; i < CB_COUNT_OF(heights); i++) {
        site s = bake_block(JUMPER, 6, heights[i], 0);
        const cb_vec3 top = {0, heights[i], 0}, street = {10, 0, 0};
        assert_int_equal(leads(&s, top, street), heights[i] <= 4);
        assert_int_equal(leads(&s, street, top), heights[i] <= 2.5);
        assert_int_equal(made_links_of_kind(&s, "gap"), 0);
        site_close(&s);
    }
}

// Off the grid's axes, each lip gains up to a cell's diagonal.
TEST(a_gap_ends_at_its_limit_at_any_angle)
{
    for (int yaw = 0; yaw < 180; yaw += 13) {
        const double widths[] = {0.5, yaw ? 2.9 : 3, yaw ? 3.75 : 3.5};
        for (size_t i = 0; i < CB_COUNT_OF(widths); i++) {
            const double away = 3 + widths[i] / 2, angle = yaw * CB_PI / 180;
            const cb_vec3 a = {away * cos(angle), 10, -away * sin(angle)}, b = {-a.x, 10, -a.z};
            site s = bake_made(
                JUMPER,
                cb_format(
                    "{'type': 'box', 'size': [6, 1, 6], 'position': [%f, 9.5, %f], 'yaw': %d},"
                    "{'type': 'box', 'size': [6, 1, 6], 'position': [%f, 9.5, %f], 'yaw': %d}",
                    a.x, a.z, yaw, b.x, b.z, yaw));
            assert_that(leads(&s, a, b) == (i < 2) && leads(&s, b, a) == (i < 2),
                        "a gap of %g m at %d degrees", widths[i], yaw);
            assert_in_range(made_link_count(&s), 0, 2);
            site_close(&s);
        }
    }
}

TEST(a_gap_leads_up_by_a_step_and_down_by_a_drop)
{
    const double falls[] = {0.5, 0.6, 4, 4.1};
    for (size_t i = 0; i < CB_COUNT_OF(falls); i++) {
        site s = bake_made(JUMPER,
                           cb_format("{'type': 'box', 'size': [6, 1, 6], 'position': [-4, 9.5, 0]},"
                                     "{'type': 'box', 'size': [6, 1, 6], 'position': [4, %g, 0]}",
                                     9.5 - falls[i]));
        const cb_vec3 low = {4, 10 - falls[i], 0};
        assert_int_equal(leads(&s, WEST_ROOF, low), falls[i] <= 4);
        assert_int_equal(leads(&s, low, WEST_ROOF), falls[i] <= 0.5);
        assert_int_equal(made_links_of_kind(&s, "gap"), made_link_count(&s));
        site_close(&s);
    }
}

TEST(each_agent_has_its_own_limits)
{
    site s = site_bake("'agents': {'still': {}, 'short': {'links': {'gap': 1.75}},"
                       "'long': {'links': {'gap': 2}}},",
                       ROOFS);
    assert_false(leads(&s, WEST_ROOF, EAST_ROOF));
    site_use_agent(&s, "short");
    assert_false(leads(&s, WEST_ROOF, EAST_ROOF));
    site_use_agent(&s, "long");
    assert_true(leads(&s, WEST_ROOF, EAST_ROOF));
    site_close(&s);
}

// In a wall that stands in the gap, from `sill` above the roofs.
static bool passes_window(double width, double sill, double height)
{
    site s = bake_made(
        JUMPER, cb_format(ROOFS "{'type': 'box', 'size': [0.1, 30, 10], 'position': [0, 10, %g]},"
                                "{'type': 'box', 'size': [0.1, 30, 10], 'position': [0, 10, %g]},"
                                "{'type': 'box', 'size': [0.1, 10, 10], 'position': [0, %g, 0]},"
                                "{'type': 'box', 'size': [0.1, 10, 10], 'position': [0, %g, 0]}",
                          5 + width / 2, -5 - width / 2, 5 + sill, 15 + sill + height));
    const bool passes = leads(&s, WEST_ROOF, EAST_ROOF);
    site_close(&s);
    return passes;
}

TEST(a_window_must_admit_the_body)
{
    assert_true(passes_window(1.5, 0, 1.8));
    assert_false(passes_window(0.9, 0, 3));
    assert_false(passes_window(3, 0, 1.7));
    assert_true(passes_window(3, 0.5, 1.8));
    assert_false(passes_window(3, 0.5, 1.7));
    assert_false(passes_window(3, 0.6, 3));
}

TEST(a_fence_or_an_awning_stops_a_drop)
{
#define TERRACE                                                                                    \
    "{'type': 'box', 'size': [6, 3, 6], 'position': [-3, 1.5, 0]},"                                \
    "{'type': 'box', 'size': [6, 1, 6], 'position': [3, -0.5, 0]},"
    const char *keys = JUMPER "'materials': {'canvas': {'walkable': false}},";
    assert_true(count_links(keys, TERRACE) > 0);
    assert_int_equal(
        count_links(keys, TERRACE "{'type': 'box', 'size': [0.02, 1, 9], 'position': [0, 3.5, 0]}"),
        0);
    assert_int_equal(count_links(keys,
                                 TERRACE "{'type': 'box', 'size': [5, 0.02, 9], 'position': [2.5, "
                                         "2.2, 0], 'material': 'canvas'}"),
                     0);
    assert_int_equal(
        count_links(keys, TERRACE "{'type': 'water', 'size': [6, 1, 6], 'position': [3, 0.5, 0]}"),
        0);
}

TEST(a_hurdle_clears_parapets_that_have_headroom_above_them)
{
#define PARAPETS                                                                                   \
    "{'type': 'box', 'size': [0.25, 0.8, 9], 'position': [-1.125, 10.4, 0]},"                      \
    "{'type': 'box', 'size': [0.25, 0.8, 9], 'position': [1.125, 10.4, 0]},"
    const char *keys = "'agents': {'a': {'links': {'gap': 2, 'hurdle': 0.8}}},";
    assert_int_equal(count_links(keys, ROOFS PARAPETS), 1);
    assert_int_equal(
        count_links("'agents': {'a': {'links': {'gap': 2, 'hurdle': 0.7}}},", ROOFS PARAPETS), 0);
    assert_int_equal(count_links(keys, ROOFS PARAPETS
                                 "{'type': 'box', 'size': [1, 1, 9], 'position': [0, 13, 0]}"),
                     0);
}

TEST(a_gap_of_too_many_cells_is_refused)
{
    write_scene("scene.json", "{'version': 1, 'objects': [], 'settings': {'cell_size': 0.1}, "
                              "'agents': {'a': {'links': {'gap': 41}}}}");
    cb_scene scene = {0};
    cb_error error;
    assert_int_equal(cb_scene_load("scene.json", NULL, &scene, &error), CB_ERR_INPUT);
    assert_contains(error.message, "links.gap of \"a\" is over the limit of 400 cells");
    cb_scene_free(&scene);
}

TEST(a_ditch_of_water_is_a_gap)
{
    site s =
        site_bake(JUMPER, ROOFS "{'type': 'box', 'size': [2, 1, 6], 'position': [0, 9.3, 0]},"
                                "{'type': 'water', 'size': [2, 0.1, 6], 'position': [0, 9.85, 0]}");
    assert_true(leads(&s, WEST_ROOF, EAST_ROOF));
    site_close(&s);
}

#define BRIDGE "{'type': 'box', 'size': [2, 1, 2.5], 'position': [0, 9.5, 0]},"

TEST(no_link_stands_beside_a_short_walk_unless_a_region_may_close_it)
{
    assert_int_equal(count_links(JUMPER, ROOFS BRIDGE), 0);
    site s = site_bake(JUMPER, ROOFS BRIDGE "{'type': 'region', 'name': 'gate', 'open': false,"
                                            "'size': [0.5, 3, 3], 'position': [0, 11, 0]}");
    assert_true(leads(&s, WEST_ROOF, EAST_ROOF));
    site_close(&s);
}

TEST(links_are_spaced_along_ledges_at_any_angle)
{
    for (int yaw = 0; yaw < 90; yaw += 11) {
        site s = bake_block(JUMPER, 34, 3, yaw);
        // The rim is 130 m long. The lattice comes near it every 5.7 to 11.3 m.
        assert_in_range(made_link_count(&s), 11, 23);
        assert_int_equal(made_links_of_kind(&s, "gap"), 0);
        site_close(&s);
    }
    site s = bake_block("'agents': {'a': {'links': {'jump_down': 3, 'spacing': 2}}},", 34, 3, 0);
    assert_in_range(made_link_count(&s), 60, 70);
    site_close(&s);
}

TEST(a_row_of_small_pillars_can_be_crossed)
{
    site s = site_bake(JUMPER, "{'type': 'box', 'size': [4, 1, 4], 'position': [1, 0, 1]},"
                               "{'type': 'box', 'size': [4, 1, 4], 'position': [6, 0, 1]},"
                               "{'type': 'box', 'size': [4, 1, 4], 'position': [11, 0, 1]},"
                               "{'type': 'box', 'size': [4, 1, 4], 'position': [11, 0, 6]}");
    assert_true(leads(&s, (cb_vec3){1, 0.5, 1}, (cb_vec3){11, 0.5, 6}));
    assert_true(leads(&s, (cb_vec3){11, 0.5, 6}, (cb_vec3){1, 0.5, 1}));
    site_close(&s);
}

TEST(a_scrap_of_floor_gets_no_link_even_on_a_seam)
{
    site s = bake_block(JUMPER, 3, 2, 0);
    assert_true(site_has_floor(&s, 0, 2, 0));
    assert_int_equal(made_link_count(&s), 0);
    site_close(&s);
}

TEST(a_gap_may_cross_the_corner_of_four_tiles)
{
    site s = site_bake(JUMPER, "{'type': 'box', 'size': [4, 1, 4], 'position': [-2.5, 0, -2.5]},"
                               "{'type': 'box', 'size': [4, 1, 4], 'position': [2.5, 0, 2.5]}");
    assert_true(leads(&s, (cb_vec3){-2.5, 0.5, -2.5}, (cb_vec3){2.5, 0.5, 2.5}));
    site_close(&s);
}

TEST(a_path_reports_kind_and_cost_and_a_query_masks_them)
{
    site s = bake_block("'agents': {'a': {'links': {'jump_down': 4, 'climb': 2, 'gap': 1,"
                        "'climb_cost': 7}}},",
                        6, 2, 0);
    const cb_vec3 top = {0, 2, 0}, street = {10, 0, 0};
    cb_vec3 points[16];
    cb_nav_path_link link;
    cb_nav_path path = {sizeof path, CB_COUNT_OF(points), points, .links = &link,
                        .link_capacity = 1};
    assert_int_equal(cb_nav_find_path(s.query, street, top, &path), CB_OK);
    assert_string_equal(link.kind, "climb");
    assert_near(link.cost, 7 * cb_distance(points[link.point], points[link.point + 1]), 1e-6);

    assert_int_equal(cb_nav_set_link_cost(s.query, "gap", INFINITY), CB_OK);
    assert_int_equal(cb_nav_set_link_cost(s.query, "climb", INFINITY), CB_OK);
    assert_false(leads(&s, street, top));
    assert_true(leads(&s, top, street));
    assert_int_equal(cb_nav_set_link_cost(s.query, "jump_down", INFINITY), CB_OK);
    assert_false(leads(&s, top, street));
    site_close(&s);
}

TEST(links_follow_states)
{
    site s = site_bake(JUMPER "'states': {'wall': ['down', 'up']},",
                       ROOFS "{'type': 'box', 'size': [0.1, 9, 9], 'position': [0.5, 10, 0],"
                             "'when': {'wall': ['up']}}");
    assert_true(leads(&s, WEST_ROOF, EAST_ROOF));
    cb_error error;
    assert_ok(cb_world_set_state(s.world, "wall", "up", &error), error);
    assert_ok(cb_world_update(s.world, &error), error);
    assert_false(leads(&s, WEST_ROOF, EAST_ROOF));
    site_close(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(an_agent_that_asks_for_none_gets_none),
        scratch_test(drops_and_climbs_end_at_their_limits),
        scratch_test(a_gap_ends_at_its_limit_at_any_angle),
        scratch_test(a_gap_leads_up_by_a_step_and_down_by_a_drop),
        scratch_test(each_agent_has_its_own_limits),
        scratch_test(a_window_must_admit_the_body),
        scratch_test(a_fence_or_an_awning_stops_a_drop),
        scratch_test(a_hurdle_clears_parapets_that_have_headroom_above_them),
        scratch_test(a_gap_of_too_many_cells_is_refused),
        scratch_test(a_ditch_of_water_is_a_gap),
        scratch_test(no_link_stands_beside_a_short_walk_unless_a_region_may_close_it),
        scratch_test(links_are_spaced_along_ledges_at_any_angle),
        scratch_test(a_row_of_small_pillars_can_be_crossed),
        scratch_test(a_scrap_of_floor_gets_no_link_even_on_a_seam),
        scratch_test(a_gap_may_cross_the_corner_of_four_tiles),
        scratch_test(a_path_reports_kind_and_cost_and_a_query_masks_them),
        scratch_test(links_follow_states),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
