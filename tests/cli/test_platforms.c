#include "tests/runtime/harbour.h"
#include "tests/support/command.h"

#define CROSS "path", "world", "--from", "-25,0,0", "--to", "25,0,0"

TEST(info_lists_the_platforms)
{
    harbour_bake();
    const cJSON *json = citybake(0, "info", "world", "--json")->json;
    assert_string_equal(json_text(json, "platforms.1.name"), "ferry");
    assert_near(json_point(json, "platforms.1.bounds.1").x, 9, HARBOUR_SLACK_M);
    assert_near(json_point(json, "platforms.1.docks.1.position").x, -10, 0);
    assert_contains(citybake(0, "info", "world")->out, "dock stern");
    citybake(0, "verify", "world");
}

TEST(a_placed_ferry_docks_where_it_meets_the_ground)
{
    harbour_bake();
    citybake(1, CROSS);
    const cJSON *json = citybake(0, CROSS, "--platform", "ferry=0,0,0", "--json")->json;
    assert_string_equal(json_text(json, "links.0.kind"), "dock");
    assert_string_equal(json_text(json, "links.0.name"), "stern");
    json = citybake(0, CROSS, "--platform", "ferry=0,0,0,180", "--json")->json;
    assert_string_equal(json_text(json, "links.0.name"), "bow");
    citybake(1, CROSS, "--platform", "ferry=0,0,0,90");
    citybake(1, CROSS, "--platform", "ferry=0,0,0", "--link-cost", "dock=inf");
    citybake(1, CROSS, "--platform", "ferry=0,0,0", "--state", "cargo=deck");
}

// A yaw of 30 degrees takes +X towards -Z, as in a scene.
TEST(nearest_and_raycast_see_a_turned_platform)
{
    harbour_bake();
    const cb_vec3 way = {sqrt(0.75), 0, -0.5}, berth = {200, 7, 0};
    const cJSON *json = citybake(0, "nearest", "world", "--at", "208.66,7,-5", "--platform",
                                 "ferry=200,7,0,30", "--json")
                            ->json;
    assert_near(cb_distance(json_point(json, "point"), cb_add(berth, cb_scale(way, 9))), 0,
                HARBOUR_SLACK_M);
    json = citybake(1, "raycast", "world", "--from", "206.93,7,-4", "--to", "200,7,0", "--platform",
                    "ferry=200,7,0,30", "--json")
               ->json;
    assert_near(cb_distance(json_point(json, "point"), cb_add(berth, cb_scale(way, 2.5))), 0,
                HARBOUR_SLACK_M);
}

TEST(a_wrong_placing_is_refused)
{
    harbour_bake();
    assert_contains(citybake(2, CROSS, "--platform", "fery=0,0,0")->err, "did you mean \"ferry\"");
    static const char *const wrong[] = {"ferry", "ferry=1,2", "ferry=1,2,3,4,5", "ferry=1e99,0,0"};
    for (size_t i = 0; i < sizeof wrong / sizeof wrong[0]; i++) {
        assert_contains(citybake(2, CROSS, "--platform", wrong[i])->err, "truck=40,0,8,90");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(info_lists_the_platforms),
        scratch_test(a_placed_ferry_docks_where_it_meets_the_ground),
        scratch_test(nearest_and_raycast_see_a_turned_platform),
        scratch_test(a_wrong_placing_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
