#include "tests/support/bake.h"
#include "tests/support/command.h"

#define ACROSS "--from", "4,0,8", "--to", "36,0,8"

// A floor with a gate at x = 20, and from x = 44 on, another that is 2 m higher.
static void bake_yard(void)
{
    write_scene("scene.json",
                "{'version':1,'objects':[{'type':'box','position':[20,-0.5,8],'size':[40,1,10]},"
                "{'type':'box','position':[54,1.5,8],'size':[20,1,10]},"
                "{'type':'region','name':'gate','position':[20,1,8],'size':[2,4,12]}]}");
    bake_file("scene.json", "world");
}

TEST(path_says_why_in_words_and_in_json)
{
    bake_yard();
    assert_contains(citybake(1, "path", "world", ACROSS, "--close", "gate", "--why")->out,
                    "why: there would be a way if region \"gate\" were open\n");
    const cJSON *json =
        citybake(1, "path", "world", ACROSS, "--obstacle", "10,1,8,1,2,14", "--why", "--json")
            ->json;
    assert_string_equal(json_text(json, "why.causes.0.kind"), "obstacle");
    assert_near(json_point(json, "why.causes.0.at").x, 10, 0.001);
    json =
        citybake(1, "path", "world", "--from", "4,0,8", "--to", "54,2,8", "--why", "--json")->json;
    assert_near(json_number(json, "why.causes.0.width"), 5, 0.6);
    assert_near(json_number(json, "why.causes.0.height"), 2, 0.15);
    json = citybake(0, "path", "world", ACROSS, "--why", "--json")->json;
    assert_true(cJSON_IsNull(cJSON_GetObjectItem(json, "why")));
}

TEST(a_batch_keeps_one_line_to_an_answer)
{
    bake_yard();
    write_text("pairs", "4 0 8 36 0 8\n4 0 8 6 0 8\n");
    assert_contains(
        citybake(0, "path", "world", "--batch", "pairs", "--close", "gate", "--why")->out,
        "unreachable there would be a way if region \"gate\" were open\ncomplete ");
}

TEST(render_says_why_too)
{
    bake_yard();
    const cJSON *json = citybake(1, "render", "world", "-o", "a.png", "--size", "256", ACROSS,
                                 "--close", "gate", "--why", "--json")
                            ->json;
    assert_string_equal(json_text(json, "path.why.causes.0.name"), "gate");
    assert_contains(citybake(2, "render", "world", "-o", "a.png", "--why")->err, "--from");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(path_says_why_in_words_and_in_json),
        scratch_test(a_batch_keeps_one_line_to_an_answer),
        scratch_test(render_says_why_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
