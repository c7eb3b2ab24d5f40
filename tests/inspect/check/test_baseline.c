#include "base/text.h"
#include "tests/support/bake.h"
#include "tests/support/command.h"

#define OWN_CHECKS "--only", "route,link"

// A street whose route a wall blocks in some acts, and a link that ends in the air.
static void bake_night(const char *padding, const char *acts, double link_x)
{
    char *text = cb_format(
        "{'version': 1, 'states': {'act': ['1', '2', '3', '4']}, 'objects': [%s"
        "{'type': 'box', 'size': [12, 1, 4], 'position': [8, -0.5, 6]},"
        "{'type': 'route', 'name': 'pier', 'from': [4, 0, 6], 'to': [12, 0, 6]},"
        "{'type': 'box', 'size': [1, 4, 6], 'position': [8, 2, 6], 'when': {'act': [%s]}},"
        "{'type': 'link', 'from': [4, 0, 6], 'to': [%g, 20, 6]}]}",
        padding, acts, link_x);
    write_scene("scene.json", text);
    bake_file("scene.json", "world");
    free(text);
}

static void assert_night(int errors, int accepted, int gone)
{
    const cJSON *json =
        citybake(errors > 0, "check", "world", OWN_CHECKS, "--baseline", "known.json", "--json")
            ->json;
    assert_int_equal(json_number(json, "errors"), errors);
    assert_int_equal(json_number(json, "accepted"), accepted);
    assert_int_equal(cJSON_GetArraySize(json_at(json, "gone")), gone);
}

TEST(only_new_findings_fail)
{
    bake_night("", "'2', '3'", 3.9);
    citybake(1, "check", "world");
    citybake(0, "check", "world", "--write-baseline", "known.json");
    assert_night(0, 2, 0);
    bake_night("\n\n\n", "'2', '3'", 5.2); // Lines shift, and a place moves a little.
    assert_night(0, 2, 0);
    bake_night("", "'3'", 3.9); // Partly mended.
    assert_night(0, 2, 0);
    bake_night("", "'3', '4'", 3.9); // Broken in one more state.
    assert_night(1, 1, 0);
    bake_night("", "'3'", 9); // Another place is another finding.
    assert_night(1, 1, 1);
}

TEST(what_was_not_checked_is_not_gone)
{
    bake_night("", "'3'", 4);
    citybake(0, "check", "world", "--write-baseline", "known.json");
    assert_null(
        strstr(citybake(0, "check", "world", "--baseline", "known.json", "--state", "act=2")->out,
               "gone"));
    assert_null(strstr(
        citybake(0, "check", "world", "--baseline", "known.json", "--only", "seam")->out, "gone"));
    assert_contains(
        citybake(2, "check", "world", "--write-baseline", "known.json", OWN_CHECKS)->err,
        "whole check");
}

TEST(an_accepted_warning_does_not_accept_an_error)
{
    bake_night("", "'3'", 4);
    write_scene("known.json", "{'version': 1, 'accepted': [{'kind': 'route', 'severity': 'warning',"
                              "'subject': 'Route \\'pier\\' is unreachable'}]}");
    assert_night(2, 0, 0);
}

TEST(a_bad_baseline_is_refused_with_its_place)
{
    static const char *const cases[][2] = {
        {"{'version': 1,\n'accepted': [\n<<<<<<< HEAD", "known.json:3"},
        {"[]", "not a baseline"},
        {"{'version': 2, 'accepted': []}", "not a baseline"},
        {"{'version': 1, 'accepted': [7]}", "accepted[0]: it needs"},
        {"{'version': 1, 'accepted': [{'kind': 'a', 'subject': 'b', 'at': [1]}]}", "[x, y, z]"},
        {"{'version': 1, 'accepted': [{'kind': 'a', 'subject': 'b', 'states': 'c'}]}", "a list"},
    };
    bake_night("", "'3'", 4);
    citybake(2, "check", "world", "--baseline", "known.json");
    for (size_t i = 0; i < CB_COUNT_OF(cases); i++) {
        write_scene("known.json", cases[i][0]);
        assert_contains(citybake(2, "check", "world", "--baseline", "known.json")->err,
                        cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(only_new_findings_fail),
        scratch_test(what_was_not_checked_is_not_gone),
        scratch_test(an_accepted_warning_does_not_accept_an_error),
        scratch_test(a_bad_baseline_is_refused_with_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
