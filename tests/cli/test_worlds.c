// The commands that read a whole world: info, verify, render and export.
#include "builders/mesh/mesh.h"
#include "tests/cli/yard.h"

#include <glob.h>
#include <stdio.h>

// The floor and the island, less a border, and less the wall with the same border round it.
static double yard_area(double border_m)
{
    return pow(40 - 2 * border_m, 2) + pow(10 - 2 * border_m, 2) - (1 + 2 * border_m) * 25;
}

static void assert_area_fits(double area_m2, double radius_m)
{
    assert_that(area_m2 > yard_area(radius_m + 0.5) && area_m2 < yard_area(radius_m - 0.1),
                "%g m2 for a radius of %g m", area_m2, radius_m);
}

TEST(info_describes_the_scene_and_each_agents_navmesh)
{
    build_yard();
    const cJSON *json = citybake(0, "info", "world", "--json")->json;
    assert_near(json_number(json, "source.triangles"), 4 * 12, 0);
    assert_near(cb_distance(json_point(json, "source.bounds.1"), (cb_vec3){45, 3, 20}), 0, 1e-6);
    assert_area_fits(json_number(json, "nav.area"), 0.5);
    assert_string_equal(json_text(json, "nav.areas.1.name"), "road");
    assert_near(json_number(json, "nav.areas.1.area"), 39 * 9.5, 35);
    json = citybake(0, "info", "world", "--agent", "cart", "--json")->json;
    assert_area_fits(json_number(json, "nav.area"), 2);
    assert_contains(citybake(0, "info", "world")->out, "cart: radius 2 m");
}

static void flip_last_byte(const char *path)
{
    FILE *file = fopen(path, "r+b");
    assert_that(file, "cannot open %s", path);
    assert_int_equal(fseek(file, -1, SEEK_END), 0);
    const int byte = fgetc(file);
    assert_int_equal(fseek(file, -1, SEEK_END), 0);
    fputc(byte ^ 1, file);
    assert_int_equal(fclose(file), 0);
}

TEST(verify_names_any_file_that_is_damaged_or_missing)
{
    build_yard();
    glob_t files;
    assert_int_equal(glob("world/*.cb*", 0, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        const char *path = files.gl_pathv[i];
        flip_last_byte(path);
        const cJSON *json = citybake(1, "verify", "world", "--json")->json;
        assert_string_equal(json_text(json, "status"), "damaged");
        assert_contains(json_text(json, "problems.0"), strchr(path, '/') + 1);
        flip_last_byte(path);

        assert_int_equal(rename(path, "aside"), 0);
        assert_contains(citybake(1, "verify", "world")->out, strchr(path, '/') + 1);
        assert_int_equal(rename("aside", path), 0);
    }
    globfree(&files);
    assert_string_equal(json_text(citybake(0, "verify", "world", "--json")->json, "status"),
                        "whole");
}

TEST(a_damaged_world_answers_nothing_until_built_again)
{
    build_yard();
    glob_t files;
    assert_int_equal(glob("world/*.cbzone", 0, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        flip_last_byte(files.gl_pathv[i]);
    }
    globfree(&files);
    assert_string_equal(citybake(2, "path", "world", "--from", "2,0,2", "--to", "5,0,6")->out, "");
    citybake(2, "info", "world");
    citybake(2, "export", "world", "-o", "nav.obj");
    citybake(2, "render", "world", "-o", "map.png", "--size", "256");
    build_yard();
    citybake(0, "verify", "world");
}

TEST(a_scene_that_ends_at_the_sides_of_a_tile_fills_its_picture)
{
    write_scene("scene.json", "{'version': 1, 'settings': {'tile_size': 16}, 'objects': ["
                              "{'type': 'box', 'position': [8, -0.5, 8], 'size': [16, 1, 16]}]}");
    citybake(0, "build", "scene.json", "-o", "world", "--no-cache", "--only", "nav,collision");
    const cJSON *json =
        citybake(0, "render", "world", "-o", "map.png", "--size", "256", "--json")->json;
    assert_near(json_number(json, "view.pixel_size") * 256, 17, 1);
}

typedef struct measures {
    double triangles, area_m2, road_m2; // Faces that look down count against the areas.
    cb_box bounds;
} measures;

static void measure_node(const cb_mesh *mesh, const cb_transform *transform, measures *sum)
{
    for (size_t i = 0; i < cb_mesh_visible_count(mesh); i++) {
        const cb_triangle *triangle = &mesh->triangles.items[i];
        cb_vec3 at[3];
        for (int k = 0; k < 3; k++) {
            at[k] = cb_transform_point(transform, mesh->vertices.items[triangle->corners[k]]);
            sum->bounds = cb_box_union(sum->bounds, (cb_box){at[k], at[k]});
        }
        const double area_m2 = cb_cross(cb_sub(at[1], at[0]), cb_sub(at[2], at[0])).y / 2;
        sum->triangles++;
        sum->area_m2 += area_m2;
        sum->road_m2 +=
            strcmp(mesh->materials.items[triangle->material].name, "road") == 0 ? area_m2 : 0;
    }
}

static void check_export(const char *path)
{
    build_yard();
    const cJSON *json = citybake(0, "export", "world", "--what", "nav", "-o", path, "--json")->json;
    cb_model model = {0};
    cb_strings warnings = {0};
    cb_error error = {""};
    assert_ok(cb_model_read(path, &model, &warnings, &error), error);
    assert_int_equal(warnings.count, 0);
    measures sum = {.bounds = cb_box_empty()};
    for (size_t i = 0; i < model.nodes.count; i++) {
        const cb_model_node *node = &model.nodes.items[i];
        measure_node(&model.meshes.items[node->mesh], &node->transform, &sum);
    }
    cb_model_free(&model);
    assert_near(sum.triangles, json_number(json, "triangles"), 0);
    assert_area_fits(sum.area_m2, 0.5);
    assert_near(cb_distance(sum.bounds.min, (cb_vec3){-19.5, 0, -19.5}), 0, 0.5);
    assert_near(cb_distance(sum.bounds.max, (cb_vec3){44.5, 0, 19.5}), 0, 0.5);
    json = citybake(0, "info", "world", "--json")->json;
    assert_near(sum.area_m2, json_number(json, "nav.area"), 0.01);
    assert_near(sum.road_m2, json_number(json, "nav.areas.1.area"), 0.01);
}

TEST(an_exported_obj_lies_over_the_scene)
{
    check_export("nav.obj");
}

TEST(an_exported_glb_lies_over_the_scene)
{
    check_export("nav.glb");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(info_describes_the_scene_and_each_agents_navmesh),
        scratch_test(verify_names_any_file_that_is_damaged_or_missing),
        scratch_test(a_damaged_world_answers_nothing_until_built_again),
        scratch_test(a_scene_that_ends_at_the_sides_of_a_tile_fills_its_picture),
        scratch_test(an_exported_obj_lies_over_the_scene),
        scratch_test(an_exported_glb_lies_over_the_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
