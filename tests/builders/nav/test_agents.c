// Where each agent may walk, and what it costs.
#include "tests/builders/nav/site.h"
#include "tests/support/probe.h"

#include "builders/pipeline/table.h"

static const cb_vec3 west = {-20, 0, 0}, east = {20, 0, 0};

TEST(exact_headroom_is_enough)
{
    const double floors[] = {0, 0.3, -7.7, 1234.5};
    for (size_t i = 0; i < 2 * CB_COUNT_OF(floors); i++) {
        const double y = floors[i / 2], headroom = i % 2 ? 1.8 : 1.7;
        FILE *mesh = site_mesh_begin();
        site_mesh_box(mesh, (cb_box){{-25, y - 1, -5}, {25, y, 5}}, SIDES_ALL);
        site_mesh_box(mesh, (cb_box){{-5, y + headroom, -5}, {5, y + 4, 5}}, SIDES_ALL);
        site_mesh_end(mesh);
        site s = site_bake("", SITE_MESH);
        const double length = site_path_length(&s, (cb_vec3){-20, y, 0}, (cb_vec3){20, y, 0});
        assert_that((length < 41) == (i % 2 == 1), "%g m above %g: %g m", headroom, y, length);
        site_close(&s);
    }
}

TEST(each_agent_walks_slopes_up_to_its_own)
{
    const double slopes[] = {10, 20, 22, 44, 45, 47, 60, 62};
    const struct {
        const char *name;
        double slope;
    } agents[] = {{"cart", 20}, {"walker", 45}, {"goat", 60}};
    for (size_t i = 0; i < CB_COUNT_OF(slopes); i++) {
        double sine, cosine;
        cb_sin_cos_degrees(slopes[i], &sine, &cosine);
        const double top = 10 * sine / cosine;
        FILE *mesh = site_mesh_begin();
        site_mesh_box(mesh, (cb_box){{-25, 0, -4}, {-5, 0, 4}}, SIDE_TOP);
        site_mesh_quad(mesh, (cb_vec3){-5, 0, -4}, (cb_vec3){-5, 0, 4}, (cb_vec3){5, top, 4},
                       (cb_vec3){5, top, -4});
        site_mesh_box(mesh, (cb_box){{5, top, -4}, {25, top, 4}}, SIDE_TOP);
        site_mesh_end(mesh);
        site s = site_bake("'agents': {'cart': {'slope': 20, 'climb': 0}, 'walker': {},"
                           "'goat': {'slope': 60, 'climb': 0.2}},",
                           SITE_MESH);
        for (size_t k = 0; k < CB_COUNT_OF(agents); k++) {
            site_use_agent(&s, agents[k].name);
            const double length = site_path_length(&s, west, (cb_vec3){20, top, 0});
            assert_that((length < 100) == (slopes[i] <= agents[k].slope), "%s on %g degrees: %g m",
                        agents[k].name, slopes[i], length);
        }
        site_close(&s);
    }
}

// These doors run along the grid, so three cells to spare are always enough.
TEST(doors_admit_only_agents_that_fit)
{
    const struct {
        const char *name;
        double radius;
    } agents[] = {{"cat", 0.2}, {"person", 0.4}, {"truck", 1.2}};
    const double widths[] = {0.35, 0.71, 0.79, 1.11, 2.35, 2.71};
    for (size_t i = 0; i < 2 * CB_COUNT_OF(widths); i++) {
        const double width = widths[i / 2], jamb = i % 2 ? -0.33 : 1;
        FILE *mesh = site_mesh_begin();
        site_mesh_box(mesh, (cb_box){{-25, -1, -5}, {25, 0, 5}}, SIDES_ALL);
        site_mesh_box(mesh, (cb_box){{-1, 0, -5}, {1, 3, jamb}}, SIDES_ALL);
        site_mesh_box(mesh, (cb_box){{-1, 0, jamb + width}, {1, 3, 5}}, SIDES_ALL);
        site_mesh_end(mesh);
        site s = site_bake("'settings': {'cell_size': 0.1, 'tile_size': 16}, 'agents': {"
                           "'cat': {'radius': 0.2}, 'person': {'radius': 0.4},"
                           "'truck': {'radius': 1.2}},",
                           SITE_MESH);
        for (size_t k = 0; k < CB_COUNT_OF(agents); k++) {
            site_use_agent(&s, agents[k].name);
            const bool passes = site_path_length(&s, west, east) < 100;
            const double spare = width - 2 * agents[k].radius;
            assert_that(passes ? spare >= 0 : spare < 0.3, "%s in a door of %g m at %g: %d",
                        agents[k].name, width, jamb, passes);
        }
        site_close(&s);
    }
}

TEST(doors_at_any_angle_need_at_most_four_cells_to_spare)
{
    const double widths[] = {0.99, 2};
    for (int i = 0; i < 30; i++) {
        const double half = widths[i % 2] / 2, yaw = 3.1 * i;
        FILE *mesh = site_mesh_begin();
        site_mesh_box(mesh, (cb_box){{-6, -1, -3}, {6, 0, 3}}, SIDES_ALL);
        site_mesh_box(mesh, (cb_box){{-0.2, 0, -4}, {0.2, 3, -half}}, SIDES_ALL);
        site_mesh_box(mesh, (cb_box){{-0.2, 0, half}, {0.2, 3, 4}}, SIDES_ALL);
        site_mesh_end(mesh);
        char *objects = cb_format("{'type': 'mesh', 'file': 'site.obj', 'yaw': %g}", yaw);
        site s = site_bake("'settings': {'tile_size': 16},", objects);
        free(objects);
        double sine, cosine;
        cb_sin_cos_degrees(yaw, &sine, &cosine);
        const cb_vec3 end = {4 * cosine, 0, -4 * sine};
        const double length = site_path_length(&s, end, cb_scale(end, -1));
        assert_that((length < 9) == (i % 2 == 1), "%g m wide at %g degrees", 2 * half, yaw);
        site_close(&s);
    }
}

TEST(paths_go_round_costly_ground_unless_the_query_says_otherwise)
{
    site s = site_bake("'materials': {'mud': {'cost': 10}, 'road': {'cost': 1}},",
                       SITE_GROUND "{'type': 'box', 'size': [10, 0.2, 20], 'material': 'mud'},"
                                   "{'type': 'box', 'size': [4, 0.2, 20], 'material': 'road',"
                                   " 'position': [7, 0, 0]}");
    assert_near(site_path_length(&s, west, east), 10 + 2 * hypot(15, 10), 1);
    assert_int_equal(cb_nav_set_area_cost(s.query, "mud", 1), CB_OK);
    assert_near(site_path_length(&s, west, east), 40, 0.01);

    // Areas that touch stay apart.
    assert_int_equal(cb_nav_set_area_cost(s.query, "mud", INFINITY), CB_OK);
    assert_false(site_has_floor(&s, 4.5, 0.1, 0));
    assert_true(site_has_floor(&s, 5.5, 0.1, 0));
    site_close(&s);
}

TEST(nobody_walks_on_water_or_under_it_but_bridges_cross_it)
{
    FILE *mesh = site_mesh_begin();
    site_mesh_box(mesh, (cb_box){{-5, -1, -30}, {5, -1, 30}}, SIDE_TOP);
    site_mesh_end(mesh);
    const char *rivers[] = {
        "{'type': 'water', 'size': [10, 4, 60], 'position': [0, -3, 0]}",
        "{'type': 'box', 'material': 'river', 'size': [10, 4, 60], 'position': [0, -3, 0]}",
        "{'type': 'mesh', 'material': 'river', 'file': 'site.obj'}"};
    for (size_t i = 0; i < CB_COUNT_OF(rivers); i++) {
        char *objects =
            cb_format("{'type': 'box', 'size': [20, 6, 60], 'position': [-15, -3, 0]},"
                      "{'type': 'box', 'size': [20, 6, 60], 'position': [15, -3, 0]},"
                      "{'type': 'box', 'size': [10, 1, 60], 'position': [0, -5.5, 0]},"
                      "{'type': 'box', 'size': [10, 0.4, 4], 'position': [0, -0.2, 20]},"
                      "%s",
                      rivers[i]);
        site s = site_bake("'materials': {'river': {'water': true}},", objects);
        free(objects);
        assert_false(site_has_floor(&s, 0, -1, 0));
        assert_false(site_has_floor(&s, 0, -5, 0));
        assert_false(site_has_floor(&s, 0, -5, 20));
        assert_near(site_path_length(&s, west, east), 10 + 2 * hypot(15, 18.5), 1.5);
        site_close(&s);
    }
}

TEST(unwalkable_materials_are_not_stepped_onto)
{
    site s = site_bake("'materials': {'lawn': {'walkable': false}},",
                       SITE_GROUND "{'type': 'box', 'size': [10, 0.2, 60], 'material': 'lawn'}");
    assert_true(isinf(site_path_length(&s, west, east)));
    site_close(&s);
}

// `cause` is NULL if there should be no warning.
static void assert_warning(const char *keys, const char *objects, const char *cause)
{
    char *text = cb_format("{'version': 1, %s 'objects': [%s]}", keys, objects);
    write_scene("scene.json", text);
    free(text);
    const cb_build_report *report =
        probe_build((cb_build_def){.builders = cb_builder_table, .only = "nav"});
    assert_int_equal(report->warnings.count, cause ? 1 : 0);
    if (cause) {
        assert_contains(report->warnings.items[0], "nothing is walkable");
        assert_contains(report->warnings.items[0], cause);
    }
}

TEST(an_empty_navmesh_builds_with_its_likely_cause)
{
    assert_warning("", SITE_GROUND, NULL);
    assert_warning("", "{'type': 'box', 'size': [9, 1, 9], 'affects': ['art']}", "no triangles");
    assert_warning("", "{'type': 'box', 'size': [0.5, 0.1, 0.5]}", "--scale");
    assert_warning("'materials': {'ice': {'walkable': false}},",
                   "{'type': 'box', 'size': [9, 1, 9], 'material': 'ice'}", "not walkable");
    assert_warning("'agents': {'person': {}, 'truck': {'radius': 2}},",
                   "{'type': 'box', 'size': [60, 1, 3]}", "\"truck\": its floors are too narrow");
    const struct {
        int side;
        const char *cause;
    } sheets[] = {{SIDE_SOUTH, "Z-up; try"}, {SIDE_BOTTOM, "point down"}, {SIDE_EAST, "steeper"}};
    for (size_t i = 0; i < CB_COUNT_OF(sheets); i++) {
        FILE *mesh = site_mesh_begin();
        site_mesh_box(mesh, (cb_box){{0, 0, 0}, {20, 20, 20}}, sheets[i].side);
        site_mesh_end(mesh);
        assert_warning("", SITE_MESH, sheets[i].cause);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(exact_headroom_is_enough),
        scratch_test(each_agent_walks_slopes_up_to_its_own),
        scratch_test(doors_admit_only_agents_that_fit),
        scratch_test(doors_at_any_angle_need_at_most_four_cells_to_spare),
        scratch_test(paths_go_round_costly_ground_unless_the_query_says_otherwise),
        scratch_test(nobody_walks_on_water_or_under_it_but_bridges_cross_it),
        scratch_test(unwalkable_materials_are_not_stepped_onto),
        scratch_test(an_empty_navmesh_builds_with_its_likely_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
