// Each of these plants a fault, and sees that the check finds it, says where, and can show it.
#include "base/file.h"
#include "inspect/check/log.h"
#include "inspect/check/settings.h"
#include "tests/inspect/check/reproduce.h"
#include "tests/support/bake.h"
#include "tests/support/command.h"

#define HEAD                                                                                       \
    "{'version': 1, 'settings': {'tile_size': 16},\n"                                              \
    "'states': {'act': ['1', '2', '3'], 'tide': ['low', 'high'], 'war': ['no', 'yes']},\n"
#define STREET "{'type': 'box', 'size': [30, 1, 8], 'position': [0, -0.5, 6]}"
#define ALONG "'type': 'route', 'from': [-12, 0, 4], 'to': [12, 0, 4]"
#define WALL "'type': 'box', 'size': [1, 4, 10], 'position': [4, 2, 6]"
#define OWN_CHECKS "--only", "route,seam,link,spawn"

static void bake(const char *text, const char *products)
{
    write_scene("scene.json", text);
    bake_products("scene.json", "world", products);
}

// Checks the world, which must have so many findings. The caller deletes the result.
static cJSON *find(int count)
{
    cJSON *json =
        cJSON_Duplicate(citybake(count > 0, "check", "world", OWN_CHECKS, "--json")->json, true);
    assert_that(cJSON_GetArraySize(json_at(json, "findings")) == count, "%s", cJSON_Print(json));
    return json;
}

static void assert_states(const cJSON *finding, const char *wanted)
{
    char *states = cJSON_PrintUnformatted(json_at(finding, "states"));
    assert_string_equal(states, wanted);
    cJSON_free(states);
}

TEST(a_blocked_route_is_one_finding_with_its_state_place_and_line)
{
    bake(HEAD "'combinations': [{'act': ['2', '3'], 'war': ['yes']}], 'objects': [" STREET ",\n"
              "{" ALONG ", 'name': 'pier'},\n"
              "{" WALL ", 'when': {'act': ['3']}}]}",
         "nav");
    cJSON *json = find(1);
    const cJSON *finding = json_at(json, "findings.0");
    assert_string_equal(json_text(finding, "subject"), "Route \"pier\" is unreachable");
    assert_states(finding, "[\"act=3\"]");
    assert_near(json_point(finding, "at").x, 4, 1.5);
    assert_contains(json_text(finding, "message"), "(scene.json:4)");
    assert_string_equal(json_text(finding, "asset"), "box");
    assert_string_equal(json_text(finding, "source"), "scene.json:5");
    assert_reproduces(json_text(finding, "command"), 1, "act");
    assert_int_equal(cJSON_GetArraySize(json_at(json, "coverage.settings")), 1 + 4 + 2);
    assert_int_equal(json_number(json, "coverage.tiles"), 2);
    assert_int_equal(json_number(json, "coverage.variants"), 3);
    cJSON_Delete(json);

    citybake(0, "check", "world", OWN_CHECKS, "--state", "act=2");
    assert_contains(citybake(1, "check", "world", "--state", "act=3")->out, "only act=3");
    citybake(0, "check", "world", "--only", "seam");
    assert_contains(citybake(2, "check", "world", "--only", "routes")->err, "choose from route");
}

TEST(what_blocks_a_route_is_named)
{
    static const char *const cases[][2] = {
        {STREET ",\n{" WALL ", 'name': 'wall'}", "wall (box)"},
        {STREET ",\n{'type': 'region', 'name': 'gate', 'open': false, 'size': [2, 4, 30]}", NULL},
        {"{'type': 'box', 'size': [4, 1, 8], 'position': [-12, -0.5, 6]},"
         "{'type': 'box', 'size': [4, 1, 8], 'position': [12, -0.5, 6]},\n"
         "{'type': 'box', 'name': 'bridge', 'size': [22, 1, 3], 'position': [0, -0.5, 6],"
         "'when': {'war': ['no']}}",
         "bridge (box)"},
    };
    for (size_t i = 0; i < CB_COUNT_OF(cases); i++) {
        char *text = cb_format(HEAD "'objects': [{" ALONG "}, %s]}", cases[i][0]);
        bake(text, "nav");
        free(text);
        cJSON *json = find(1);
        assert_contains(json_text(json, "findings.0.message"), "(scene.json:3)");
        assert_string_equal(json_text(json, "findings.0.source"), "scene.json:4");
        if (cases[i][1]) {
            assert_string_equal(json_text(json, "findings.0.asset"), cases[i][1]);
        }
        cJSON_Delete(json);
    }
}

TEST(a_variant_that_needs_two_states_is_checked_unasked)
{
    bake(HEAD "'objects': [" STREET ", {" ALONG "},"
              "{" WALL ", 'when': {'tide': ['high'], 'war': ['yes']}}]}",
         "nav");
    cJSON *json = find(1);
    assert_states(json_at(json, "findings.0"), "[\"tide=high war=yes\"]");
    assert_reproduces(json_text(json, "findings.0.command"), 1, "would be a way");
    cJSON_Delete(json);
}

// Each wall shuts one of two streets, in a tile of its own, so no variant needs both.
#define TWO_WAYS                                                                                   \
    "'objects': [{'type': 'box', 'size': [8, 1, 30], 'position': [0, -0.5, 0]},"                   \
    "{'type': 'box', 'size': [1, 4, 22], 'position': [0, 2, 0]},"                                  \
    "{'type': 'box', 'size': [1, 4, 6], 'position': [0, 2, 13], 'when': {'war': ['yes']}},"        \
    "{'type': 'box', 'size': [1, 4, 6], 'position': [0, 2, -13], 'when': {'tide': ['high']}},"     \
    "{'type': 'route', 'from': [-2, 0, 0], 'to': [2, 0, 0]}]}"

TEST(a_fault_of_two_tiles_shows_in_a_listed_combination)
{
    bake(HEAD TWO_WAYS, "nav");
    cJSON_Delete(find(0));
    bake(HEAD "'combinations': [{'war': ['yes'], 'tide': ['low', 'high']}], " TWO_WAYS, "nav");
    cJSON *json = find(1);
    assert_states(json_at(json, "findings.0"), "[\"tide=high war=yes\"]");
    cJSON_Delete(json);
}

TEST(routes_keep_to_their_length_status_agents_and_states)
{
    bake(HEAD "'agents': {'bird': {'media': ['air']}, 'man': {}, 'big van': {'radius': 1.5}},"
              "'objects': [" STREET ","
              "{'type': 'box', 'size': [1, 4, 6], 'position': [4, 2, 5], 'when': {'act': ['1']}},"
              "{" ALONG ", 'name': 'short', 'max_length': 24.5},"
              "{" ALONG ", 'name': 'wide', 'agents': ['man', 'big van']},"
              "{" ALONG ", 'name': 'later', 'max_length': 24.5, 'when': {'act': ['2']}},"
              "{" ALONG ", 'name': 'shut', 'expect': 'unreachable', 'when': {'act': ['3']}},"
              "{'type': 'route', 'name': 'shut', 'from': [0, 0, 4], 'to': [0, 9, 4]},"
              "{'type': 'route', 'from': [0, 0, 4], 'to': [0, 9, 4], 'expect': 'off_mesh'}]}",
         "nav");
    static const struct {
        const char *subject, *states, *shown;
        int exit_code;
    } wanted[] = {
        {"Route \"short\" is too long", "[\"act=1\"]", "complete: 25.", 0},
        {"Route \"wide\" is unreachable for agent \"big van\"", "[\"act=1\"]", "act", 1},
        {"Route \"shut\" has a path", "[\"act=3\"]", "24", 0},
        {"Route \"shut (2)\" has an end off the navmesh", "[]", "navmesh", 1},
    };
    cJSON *json = find(CB_COUNT_OF(wanted));
    for (size_t i = 0; i < CB_COUNT_OF(wanted); i++) {
        const cJSON *finding = cJSON_GetArrayItem(json_at(json, "findings"), (int)i);
        assert_string_equal(json_text(finding, "subject"), wanted[i].subject);
        assert_states(finding, wanted[i].states);
        assert_reproduces(json_text(finding, "command"), wanted[i].exit_code, wanted[i].shown);
    }
    assert_near(json_point(json, "findings.3.at").y, 9, 0);
    cJSON_Delete(json);
}

TEST(a_link_needs_ground_only_while_it_exists)
{
    bake(HEAD
         "'objects': [" STREET ",\n"
         "{'type': 'box', 'size': [4, 1, 4], 'position': [8, 5, 6], 'when': {'act': ['1', '2']}},\n"
         "{'type': 'link', 'name': 'ladder', 'from': [4, 0, 6], 'to': [8, 5.5, 6]},\n"
         "{'type': 'link', 'from': [3, 0, 6], 'to': [8, 5.5, 6], 'when': {'act': ['2']}},\n"
         "{'type': 'link', 'kind': 'zip', 'from': [0, 30, 90], 'to': [0, 0, 6]}]}",
         "nav");
    cJSON *json = find(2);
    assert_string_equal(json_text(json, "findings.0.subject"),
                        "Link \"ladder\" has no ground at \"to\"");
    assert_states(json_at(json, "findings.0"), "[\"act=3\"]");
    assert_string_equal(json_text(json, "findings.0.source"), "scene.json:5");
    assert_string_equal(json_text(json, "findings.1.subject"),
                        "Link \"zip\" has no ground at \"from\"");
    assert_states(json_at(json, "findings.1"), "[]");
    assert_reproduces(json_text(json, "findings.0.command"), 1, "");
    assert_reproduces(json_text(json, "findings.1.command"), 1, "");
    cJSON_Delete(json);
}

TEST(a_buried_spawn_is_found)
{
    bake(HEAD "'objects': [" STREET ",\n"
              "{'type': 'spawn', 'name': 'clear', 'position': [-8, 0, 6]},\n"
              "{'type': 'spawn', 'name': 'alley-7', 'position': [4, 0, 6]},\n"
              "{" WALL ", 'when': {'act': ['2', '3']}}]}",
         "spawns");
    cJSON *json = find(1);
    assert_contains(json_text(json, "findings.0.subject"), "alley-7");
    assert_states(json_at(json, "findings.0"), "[\"act=2\",\"act=3\"]");
    assert_string_equal(json_text(json, "findings.0.source"), "scene.json:6");
    assert_contains(json_text(json, "findings.0.message"), "(scene.json:5)");
    assert_reproduces(json_text(json, "findings.0.command"), 0, "alley-7");
    cJSON_Delete(json);
}

TEST(a_missing_tile_leaves_a_seam_open)
{
    write_scene("scene.json", HEAD "'objects': [" STREET "]}");
    citybake(0, "build", "scene.json", "-o", "world", "--only", "nav", "--no-cache", "--area",
             "1,1,9,9");
    cJSON *json = find(1);
    assert_string_equal(json_text(json, "findings.0.kind"), "seam");
    assert_near(cb_distance(json_point(json, "findings.0.at"), (cb_vec3){0, 0, 6}), 0, 0.3);
    assert_reproduces(json_text(json, "findings.0.command"), 1, "tile (-1, 0)");
    cJSON_Delete(json);
}

static size_t count_open_seams(cb_store *store, const cb_expected *expected)
{
    extern const cb_check cb_seam_check;
    cb_check_results results = {0};
    cb_finding_log log = {"world", "seam", &results, .index = {.key = {0}}};
    cb_writer covered = {0};
    cb_error error;
    assert_ok(cb_settings_list(expected, NULL, &results.settings, &error), error);
    cb_checker checker = {.store = store,
                          .settings = results.settings.items,
                          .setting_count = results.settings.count,
                          .log = &log,
                          .expected = expected};
    assert_ok(cb_seam_check.run(&checker, &covered, &error), error);
    const size_t count = results.findings.count;
    cb_writer_free(&covered);
    cb_identity_index_free(&log.index);
    cb_check_results_free(&results);
    return count;
}

// No scene bakes to such seams, so the decoded charts are bent.
TEST(a_seam_is_open_where_its_sides_differ_in_width_or_height)
{
    bake(HEAD "'objects': [" STREET "]}", "nav");
    cb_store store;
    cb_expected expected;
    cb_error error;
    assert_ok(cb_store_open_path("world", &store, &error), error);
    assert_ok(cb_expected_open(&store, &expected, &error), error);
    assert_int_equal(count_open_seams(&store, &expected), 0);
    cb_chart *chart = &expected.charts.charts[0].chart;
    const uint32_t third = (chart->gates[0].to - chart->gates[0].from) / 3;
    chart->gates[0].from += third;
    chart->gates[0].to -= third;
    assert_int_equal(count_open_seams(&store, &expected), 2);
    chart->gates[0].from -= third;
    chart->gates[0].to += third;
    for (uint32_t i = 0; i < chart->knot_count; i++) {
        chart->knots[i].y += 30;
    }
    assert_int_equal(count_open_seams(&store, &expected), 2);
    cb_expected_close(&expected);
    cb_store_close(&store);
}

TEST(names_stay_text_in_commands_and_in_xml)
{
    write_text("scene.json",
               "{\"version\": 1, \"states\": {\"it's $act\": [\"a\", \"`b` \\\"c\\\"; d\"]},"
               "\"objects\": [{\"type\": \"box\", \"size\": [9, 1, 9], \"when\": {\"it's $act\": "
               "[\"a\"]}},"
               "{\"type\": \"route\", \"name\": \"<a href='x'>&\\u0001\\uffff]]>\\n\\u00e9\","
               "\"from\": [-2, 0, 0], \"to\": [2, 0, 0]}]}");
    bake_file("scene.json", "-my world");
    const command_result *result =
        citybake(1, "check", "./-my world", OWN_CHECKS, "--json", "--junit", "night.xml");
    assert_reproduces(json_text(result->json, "findings.0.command"), 1, "it's $act");
    cb_writer xml = {0};
    cb_error error;
    assert_ok(cb_file_read("night.xml", 1 << 20, &xml, &error), error);
    assert_contains(
        (const char *)xml.data,
        "&#60;a href=&#39;x&#39;&#62;&#38;\xEF\xBF\xBD\xEF\xBF\xBD]]&#62;&#10;\xC3\xA9");
    assert_contains((const char *)xml.data, "name=\"route\" tests=\"2\" failures=\"1\"");
    cb_writer_free(&xml);
    citybake(0, "check", "./-my world", "--write-baseline", "known.json");
    citybake(0, "check", "./-my world", "--baseline", "known.json");
}

TEST(the_generated_city_checks_clean)
{
    citybake(0, "generate", "-o", "city", "--tiles", "1x1");
    bake_products("city/city.json", "world", "spawns");
    assert_contains(citybake(0, "check", "world", "--strict")->out, " routes, in ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_blocked_route_is_one_finding_with_its_state_place_and_line),
        scratch_test(what_blocks_a_route_is_named),
        scratch_test(a_variant_that_needs_two_states_is_checked_unasked),
        scratch_test(a_fault_of_two_tiles_shows_in_a_listed_combination),
        scratch_test(routes_keep_to_their_length_status_agents_and_states),
        scratch_test(a_link_needs_ground_only_while_it_exists),
        scratch_test(a_buried_spawn_is_found),
        scratch_test(a_missing_tile_leaves_a_seam_open),
        scratch_test(a_seam_is_open_where_its_sides_differ_in_width_or_height),
        scratch_test(names_stay_text_in_commands_and_in_xml),
        scratch_test(the_generated_city_checks_clean),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
