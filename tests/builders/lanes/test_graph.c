#include "tests/support/bake.h"
#include "tests/support/command.h"

#include "base/text.h"

#define ROAD(points, more) "{'type':'road','points':[" points "]" more "}"
#define MAIN_ROAD ROAD("[-100,0,0],[100,0,0]", ",'lanes':1,'lane_width':3.5")

// Returns what the build printed to standard error.
static const char *build(const char *objects)
{
    char *text = cb_format("{'version':1,'objects':[%s]}", objects);
    write_scene("scene.json", text);
    free(text);
    return citybake(0, "build", "scene.json", "-o", "world", "--only", "lanes")->err;
}

TEST(junctions_are_where_roads_meet_on_one_level)
{
    // A dead end is a junction too, with one turn back.
    static const struct {
        const char *objects;
        int lanes, junctions, turns;
    } cases[] = {
        {MAIN_ROAD, 2, 2, 2},
        {MAIN_ROAD "," ROAD("[-50,0,-90],[50,0,90]", ",'lanes':1"), 8, 5, 16 + 4},
        {MAIN_ROAD "," ROAD("[0,6,-90],[0,6,90]", ",'lanes':1"), 4, 4, 4},
        {MAIN_ROAD "," ROAD("[0,0,4],[0,0,90]", ",'lanes':1"), 6, 4, 9 + 3},
        {MAIN_ROAD "," ROAD("[0,0,-90],[0,0,90]", ",'lanes':0,'sidewalks':2"), 2, 2, 2},
        {ROAD("[0,0,0],[90,0,0],[90,0,90],[0,0,90],[0,0,0]", ",'lanes':[1,0]"), 4, 4, 4},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_null(strstr(build(cases[i].objects), "road at"));
        const cJSON *info = citybake(0, "info", "world", "--json")->json;
        assert_near(json_number(info, "lanes.count"), cases[i].lanes, 0);
        assert_near(json_number(info, "lanes.junctions"), cases[i].junctions, 0);
        assert_near(json_number(info, "lanes.turns"), cases[i].turns, 0);
    }
    citybake(0, "verify", "world");
    citybake(0, "render", "world", "-o", "lanes.png", "--layer", "lanes", "--size", "256");
}

TEST(roads_that_make_no_sense_are_warned_of)
{
    assert_contains(build(ROAD("[0,0,0],[9,0,0]", "")), "no room for a lane");
    assert_contains(build(MAIN_ROAD "," MAIN_ROAD), "runs along another");
    assert_contains(build(ROAD("[0,0,0],[90,0,0]", ",'lanes':1,'lane_width':2")), "is left out");
    assert_contains(build(ROAD("[-90,0,0],[0,0,0]", ",'lanes':[1,0]") "," ROAD("[90,0,0],[0,0,0]",
                                                                               ",'lanes':[1,0]")),
                    "cannot leave");
    assert_contains(build(MAIN_ROAD ",{'type':'checkpoint','position':[0,0,50],'size':[4,4,4]}"),
                    "meets no lane");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(junctions_are_where_roads_meet_on_one_level),
        scratch_test(roads_that_make_no_sense_are_warned_of),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
