#include "tests/support/bake.h"
#include "tests/support/command.h"

#include <stb_image.h>
#include <stdio.h>

#define OVER "--from", "20,5,0", "--to", "60,5,0"
#define INTO_THE_VAULT "--from", "20,5,0", "--to", "140,5,0"

// On a floor that spans six tiles: a wall 16 m high at x = 40, a pond at x = -40, and at x = 140 a
// vault whose lid goes only if both states change.
static void build_range(const char *only)
{
    write_scene(
        "scene.json",
        "{'version':1,'states':{'lid':['on','off'],'seal':['on','off']},"
        "'agents':{'bird':{'radius':1.5,'media':['air']},'walker':{},"
        "'fish':{'radius':0.5,'media':['water']},'duck':{'media':['ground','air','water']}},"
        "'objects':[{'type':'box','position':[50,-0.5,0],'size':[240,1,100]},"
        "{'type':'box','position':[40,8,0],'size':[3,16,100]},"
        "{'type':'water','position':[-40,6,0],'size':[30,12,30]},"
        "{'type':'box','position':[132,6,0],'size':[1,12,17]},"
        "{'type':'box','position':[148,6,0],'size':[1,12,17]},"
        "{'type':'box','position':[140,6,8],'size':[17,12,1]},"
        "{'type':'box','position':[140,6,-8],'size':[17,12,1]},"
        "{'type':'box','position':[140,12,0],'size':[17,1,17],'when':{'lid':['on']}},"
        "{'type':'box','position':[140,11,0],'size':[17,1,17],'when':{'seal':['on']}}]}");
    citybake(0, "build", "scene.json", "-o", "world", "--no-cache", "--only", only);
}

TEST(the_first_agent_flies_over_the_wall_with_or_without_a_navmesh)
{
    for (int i = 0; i < 2; i++) {
        build_range(i ? "nav,svo" : "svo");
        const cJSON *json = citybake(0, "path", "world", OVER, "--json")->json;
        // No shorter than a string over the wall's top, and not much longer for the bird's radius.
        assert_near(json_number(json, "length"), 2 * hypot(18.5, 11) + 3 + 2.5, 2.5);
        assert_string_equal(json_text(json, "legs.0.medium"), "air");
    }
    assert_contains(citybake(1, "path", "world", OVER, "--agent", "walker")->out, "navmesh");
}

TEST(a_heading_starts_the_curves)
{
    build_range("svo");
    const cJSON *json = citybake(0, "path", "world", OVER, "--heading", "0,0,2", "--json")->json;
    const cb_vec3 start = json_point(json, "smooth.curves.0.0");
    const cb_vec3 step = cb_sub(json_point(json, "smooth.curves.0.1"), start);
    assert_near(cb_distance(start, (cb_vec3){20, 5, 0}), 0, 0.01);
    assert_near(step.z / cb_length(step), 1, 0.001);
    const cJSON *curves = json_at(json, "smooth.curves");
    const cb_vec3 end = json_point(cJSON_GetArrayItem(curves, cJSON_GetArraySize(curves) - 1), "3");
    assert_near(cb_distance(end, (cb_vec3){60, 5, 0}), 0, 0.01);
}

TEST(an_agent_with_several_media_changes_between_them)
{
    build_range("nav,svo");
#define TO_THE_POND "--agent", "duck", "--from", "60,0,0", "--to", "-40,6,0"
    const cJSON *json = citybake(0, "path", "world", TO_THE_POND, "--smooth", "--json")->json;
    assert_string_equal(json_text(json, "legs.0.medium"), "ground");
    assert_string_equal(json_text(json, "transitions.0.kind"), "take_off");
    const cJSON *legs = json_at(json, "legs");
    assert_string_equal(json_text(cJSON_GetArrayItem(legs, cJSON_GetArraySize(legs) - 1), "medium"),
                        "water");
    assert_contains(citybake(0, "path", "world", TO_THE_POND)->out, "take_off, then air:");
    citybake(1, "path", "world", TO_THE_POND, "--medium", "air");
    citybake(0, "render", "world", "-o", "a.png", "--size", "256", TO_THE_POND);
    json = citybake(0, "nearest", "world", "--agent", "duck", "--at", "60,0,0", "--json")->json;
    assert_string_equal(json_text(json, "medium"), "ground");
}

TEST(a_batch_gives_one_line_to_each_query)
{
    build_range("svo");
    write_text("pairs", "0.5 30.5 0.5 100.5 30.5 0.5\n20 5 0 140 5 0\n20 5 0 20 900 0\n");
    assert_string_equal(citybake(0, "path", "world", "--batch", "pairs")->out,
                        "complete 100 0.5,30.5,0.5 100.5,30.5,0.5\nunreachable\noff_mesh\n");
}

TEST(why_names_the_end_or_the_states)
{
    build_range("svo");
    const cJSON *json = citybake(1, "path", "world", INTO_THE_VAULT, "--why", "--json")->json;
    assert_string_equal(json_text(json, "why.causes.0.kind"), "apart");
    assert_contains(json_text(json, "why.text"),
                    "if state \"lid\" were \"off\" and state \"seal\" were \"off\"");
    citybake(0, "path", "world", INTO_THE_VAULT, "--state", "lid=off", "--state", "seal=off");

    write_text("pairs", "20 5 0 140 5 0\n20 5 0 140 5 0\n");
    const char *lines = citybake(0, "path", "world", "--batch", "pairs", "--why")->out;
    assert_contains(lines, "\nunreachable "); // The trials left the states as they were.

    json = citybake(1, "path", "world", "--from", "-40,5,0", "--to", "0,900,0", "--why", "--json")
               ->json;
    assert_string_equal(json_text(json, "why.causes.0.kind"), "medium");
    assert_string_equal(json_text(json, "why.causes.1.kind"), "bounds");
    assert_string_equal(json_text(json, "why.causes.1.end"), "goal");
    assert_contains(citybake(1, "path", "world", "--from", "40,5,0", "--to", "0,9,0")->out,
                    "the start, 40,5,0, is inside a solid");
}

TEST(points_and_casts_keep_their_radius)
{
    build_range("svo");
    const cJSON *json = citybake(0, "nearest", "world", "--at", "120,6,0", "--within", "500",
                                 "--agent", "fish", "--json")
                            ->json;
    assert_near(json_point(json, "point").x, -25.5, 0.6);
    assert_string_equal(json_text(json, "medium"), "water");
    citybake(1, "nearest", "world", "--at", "120,6,0", "--agent", "fish");

    // The wall's face is at x = 38.5, and a voxel adds up to 1 m.
    assert_near(json_point(citybake(1, "raycast", "world", OVER, "--json")->json, "point").x, 36.5,
                0.51);
    json = citybake(1, "raycast", "world", OVER, "--radius", "0", "--json")->json;
    assert_near(json_point(json, "point").x, 38, 0.51);
    assert_near(json_point(json, "normal").x, -1, 0.001);
    json = citybake(1, "raycast", "world", OVER, "--radius", "3", "--json")->json;
    assert_near(json_point(json, "point").x, 35, 0.51);
    citybake(0, "raycast", "world", "--from", "-60,30,0", "--to", "160,30,0");
}

TEST(what_does_not_fit_the_agent_or_the_world_is_refused)
{
    build_range("svo");
    assert_contains(citybake(2, "path", "world", OVER, "--agent", "walker")->err,
                    "add nav to --only");
    assert_contains(citybake(2, "path", "world", OVER, "--agent", "brid")->err, "\"bird\"?");
    assert_contains(citybake(2, "path", "world", OVER, "--follow-ground")->err,
                    "applies to the ground");
    assert_contains(citybake(2, "path", "world", OVER, "--medium", "water")->err,
                    "among its media");
    assert_contains(citybake(2, "path", "world", OVER, "--heading", "0,0,0")->err, "direction");
    build_range("nav");
    assert_contains(citybake(2, "path", "world", OVER, "--agent", "bird")->err,
                    "add svo to --only");
    assert_contains(citybake(2, "path", "world", OVER, "--smooth")->err, "this agent walks");
    assert_contains(citybake(2, "raycast", "world", OVER, "--radius", "1")->err,
                    "this agent walks");
    assert_contains(citybake(2, "render", "world", "-o", "a.png", "--slice", "1")->err, "svo");
    assert_contains(citybake(2, "export", "world", "-o", "a.obj", "--slice", "1")->err,
                    "--what svo");
}

// Of the closed surface in one object of an OBJ file. Positive if its faces point outwards.
static double volume_of(const char *path, const char *object)
{
    enum { MOST = 4096 };
    static cb_vec3 points[MOST];
    FILE *file = fopen(path, "r");
    assert_that(file, "no %s", path);
    char line[200];
    double volume = 0;
    bool inside = false;
    for (size_t count = 0; count < MOST && fgets(line, sizeof line, file);) {
        char *at = line + 1;
        double n[3];
        for (int i = 0; i < 3; i++) {
            n[i] = strtod(at, &at);
        }
        inside = line[0] == 'o' ? strncmp(line + 2, object, strlen(object)) == 0 : inside;
        if (line[0] == 'v') {
            points[count++] = (cb_vec3){n[0], n[1], n[2]};
        } else if (line[0] == 'f' && inside) {
            volume += cb_dot(points[(int)n[0] - 1],
                             cb_cross(points[(int)n[1] - 1], points[(int)n[2] - 1])) /
                      6;
        }
    }
    fclose(file);
    return volume;
}

TEST(exported_voxels_enclose_their_volume)
{
    // It touches 11 by 5 by 7 voxels, in four cells.
    write_scene("scene.json", "{'version':1,'objects':[{'type':'box','position':[64.5,20.5,0.5],'"
                              "size':[10.5,4.5,6.5]}]}");
    citybake(0, "build", "scene.json", "-o", "world", "--no-cache");
    const cJSON *json = citybake(0, "info", "world", "--json")->json;
    assert_near(json_number(json, "svo.cells"), 4, 0);
    assert_string_equal(json_text(json, "svo.agents.0.media.0"), "air");
    citybake(0, "export", "world", "--what", "svo", "-o", "a.obj");
    assert_near(volume_of("a.obj", "solid"), 11 * 5 * 7, 1e-6);
    citybake(0, "export", "world", "--what", "svo", "-o", "a.obj", "--slice", "20");
    assert_near(volume_of("a.obj", "solid"), 11 * 7, 1e-6);
    citybake(0, "export", "world", "--what", "svo", "-o", "a.obj", "--at", "64,0,0", "--radius",
             "2");
    assert_near(volume_of("a.obj", "solid"), 4 * 5 * 4, 1e-6);

    const double triangles =
        json_number(citybake(0, "export", "world", "--what", "svo", "-o", "a.glb", "--json")->json,
                    "triangles");
    citybake(0, "build", "a.glb", "-o", "again", "--no-cache", "--only", "svo");
    assert_near(json_number(citybake(0, "info", "again", "--json")->json, "source.triangles"),
                triangles, 0);
}

TEST(an_export_names_the_parts_of_the_search)
{
    build_range("svo");
    citybake(0, "export", "world", "--what", "svo", "-o", "a.obj", "--slice", "5", OVER);
    FILE *file = fopen("a.obj", "r");
    assert_that(file, "no file");
    char line[200], names[400] = "";
    for (size_t size = 0; size < 200 && fgets(line, sizeof line, file);) {
        size += line[0] == 'o' ? (size_t)snprintf(names + size, sizeof names - size, "%s", line + 2)
                               : 0;
    }
    fclose(file);
    assert_string_equal(
        names,
        "solid\nblocked\nwater\nfree_leaves\nexpanded_nodes\nraw_path\npulled_path\nsmooth_path\n");
}

static const char *color_at(const cJSON *json, double x, double z)
{
    int width, height;
    uint8_t *rgb = stbi_load("a.png", &width, &height, NULL, 3);
    assert_that(rgb, "a.png is not a picture");
    const double pixel_m = json_number(json, "view.pixel_size");
    const int column = (int)((x - json_number(json, "view.x")) / pixel_m);
    const int row = (int)((z - json_number(json, "view.z")) / pixel_m);
    const uint8_t *at = rgb + 3 * ((size_t)row * (size_t)width + (size_t)column);
    const int red = at[0], green = at[1], blue = at[2];
    stbi_image_free(rgb);
    return red > 2 * green  ? "path"
           : blue > 2 * red ? "water"
           : green < 60     ? "outside"
           : green < 110    ? "solid"
           : red > green    ? "blocked"
                            : "free";
}

TEST(a_slice_shows_things_where_they_are)
{
    build_range("svo");
    const cJSON *json =
        citybake(0, "render", "world", "-o", "a.png", "--size", "700", "--json")->json;
    assert_string_equal(color_at(json, 40.5, 30.5), "solid");
    assert_string_equal(color_at(json, 37.5, 30.5), "blocked");
    assert_string_equal(color_at(json, 35.5, 30.5), "free");
    assert_string_equal(color_at(json, -37.5, 5.5), "water");
    assert_string_equal(color_at(json, 100.5, 55.5), "outside");
    json = citybake(0, "render", "world", "-o", "a.png", "--size", "700", "--json", "--slice", "30",
                    "--from", "-50,30,20", "--to", "150,30,20")
               ->json;
    assert_string_equal(color_at(json, 40.5, 30.5), "free");
    assert_string_equal(color_at(json, 40.5, 20), "path");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(the_first_agent_flies_over_the_wall_with_or_without_a_navmesh),
        scratch_test(a_heading_starts_the_curves),
        scratch_test(an_agent_with_several_media_changes_between_them),
        scratch_test(a_batch_gives_one_line_to_each_query),
        scratch_test(why_names_the_end_or_the_states),
        scratch_test(points_and_casts_keep_their_radius),
        scratch_test(what_does_not_fit_the_agent_or_the_world_is_refused),
        scratch_test(exported_voxels_enclose_their_volume),
        scratch_test(an_export_names_the_parts_of_the_search),
        scratch_test(a_slice_shows_things_where_they_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
