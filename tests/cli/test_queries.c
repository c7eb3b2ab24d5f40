#include "tests/cli/yard.h"

// An edge of the navmesh may lie a cell or two inside the agent's radius.
#define EDGE_M 0.5

TEST(nearest_measures_in_three_dimensions)
{
    build_yard();
    const cJSON *json = citybake(0, "nearest", "world", "--at", "-8,1.5,-3", "--json")->json;
    assert_string_equal(json_text(json, "status"), "found");
    assert_near(cb_distance(json_point(json, "point"), (cb_vec3){-8, 0, -3}), 0, 0.11);
    assert_near(json_number(json, "distance"), 1.5, 0.11);

    json = citybake(1, "nearest", "world", "--at", "-8,2.5,-3", "--json")->json;
    assert_string_equal(json_text(json, "status"), "off_mesh");
    assert_true(cJSON_IsNull(json_at(json, "point")));
    assert_contains(citybake(0, "nearest", "world", "--at=-8,2.5,-3", "--within", "3")->out,
                    "found");
}

TEST(nearest_keeps_the_agent_its_radius_from_an_edge)
{
    build_yard();
    const cJSON *json = citybake(0, "nearest", "world", "--at", "-20,0,0", "--json")->json;
    assert_near(json_point(json, "point").x, -19.5, EDGE_M);
    json = citybake(0, "nearest", "world", "--at", "-20,0,0", "--within", "5", "--agent", "cart",
                    "--json")
               ->json;
    assert_near(json_point(json, "point").x, -18, EDGE_M);
}

TEST(a_path_bends_round_the_wall)
{
    build_yard();
    const cJSON *json =
        citybake(0, "path", "world", "--from", "-10,0,-6", "--to", "10,0,-6", "--json")->json;
    assert_string_equal(json_text(json, "status"), "complete");
    // No shorter than a string round the wall's end, and no longer than one held a metre off it.
    const double length = json_number(json, "length");
    assert_true(length > 2 * hypot(9.5, 11) + 1 && length < 2 * hypot(8.5, 12) + 3);

    cb_vec3 last = {-10, 0, -6};
    double sum = 0;
    for (const cJSON *item = json_at(json, "points")->child; item; item = item->next) {
        const cb_vec3 point = {json_number(item, "0"), json_number(item, "1"),
                               json_number(item, "2")};
        sum += cb_distance(last, point);
        last = point;
    }
    assert_near(sum, length, 0.11);
    assert_near(cb_distance(last, (cb_vec3){10, 0, -6}), 0, 0.11);
}

TEST(no_path_exits_with_one_and_says_why)
{
    build_yard();
    const cJSON *json =
        citybake(1, "path", "world", "--from", "5,0,0", "--to", "40,0,-10", "--json")->json;
    assert_string_equal(json_text(json, "status"), "unreachable");
    assert_int_equal(cJSON_GetArraySize(json_at(json, "points")), 0);
    const char *out = citybake(1, "path", "world", "--from", "5,0,0", "--to", "5,9,0")->out;
    assert_contains(out, "off_mesh: the goal");
    assert_null(strstr(out, "start"));
}

TEST(costs_come_from_the_scene_unless_given)
{
    build_yard();
    const cJSON *json =
        citybake(0, "path", "world", "--from", "-2,0,17", "--to", "2,0,17", "--json")->json;
    assert_near(json_number(json, "cost"), 8, 0.1);
    json = citybake(0, "path", "world", "--from", "-2,0,17", "--to", "2,0,17", "--cost", "road=3",
                    "--json")
               ->json;
    assert_near(json_number(json, "cost"), 12, 0.1);
    citybake(1, "nearest", "world", "--at", "2,0,17", "--cost", "road=inf");
    assert_contains(citybake(2, "nearest", "world", "--at", "2,0,17", "--cost", "raod=1")->err,
                    "did you mean \"road\"");
}

TEST(following_the_ground_climbs_a_ridge)
{
    write_text("ridge.obj", "v -20 0 -5\nv -20 0 5\nv 0 5 5\nv 0 5 -5\nv 20 0 5\nv 20 0 -5\n"
                            "f 1 2 3 4\nf 4 3 5 6\n");
    bake_file("ridge.obj", "world");
    const cJSON *json =
        citybake(0, "path", "world", "--from", "-16,1,1", "--to", "16,1,1", "--json")->json;
    assert_int_equal(cJSON_GetArraySize(json_at(json, "points")), 2);
    assert_near(json_number(json, "length"), 32, 0.1);
    json = citybake(0, "path", "world", "--from", "-16,1,1", "--to", "16,1,1", "--follow-ground",
                    "--json")
               ->json;
    assert_near(json_number(json, "length"), 2 * hypot(16, 4), 0.25);
}

TEST(a_ray_stops_at_the_wall)
{
    build_yard();
    const cJSON *json =
        citybake(1, "raycast", "world", "--from", "-10,0,-6", "--to", "10,0,-6", "--json")->json;
    assert_string_equal(json_text(json, "status"), "blocked");
    assert_near(json_point(json, "point").x, -1, EDGE_M);
    assert_near(json_number(json, "fraction"), 0.45, EDGE_M / 20);
    assert_near(json_point(json, "normal").x, -1, 0.01);

    json = citybake(0, "raycast", "world", "--from", "-10,0,8", "--to", "10,50,8", "--json")->json;
    assert_string_equal(json_text(json, "status"), "clear");
    assert_near(cb_distance(json_point(json, "point"), (cb_vec3){10, 0, 8}), 0, 0.11);
    assert_contains(citybake(1, "raycast", "world", "--from", "0,50,8", "--to", "1,0,8")->out,
                    "off_mesh");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(nearest_measures_in_three_dimensions),
        scratch_test(nearest_keeps_the_agent_its_radius_from_an_edge),
        scratch_test(a_path_bends_round_the_wall),
        scratch_test(no_path_exits_with_one_and_says_why),
        scratch_test(costs_come_from_the_scene_unless_given),
        scratch_test(following_the_ground_climbs_a_ridge),
        scratch_test(a_ray_stops_at_the_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
