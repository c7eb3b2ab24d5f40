#include "base/file.h"
#include "tests/inspect/diff/street.h"
#include "tests/support/command.h"

#include <dirent.h>
#include <stb_image.h>
#include <sys/stat.h>
#include <unistd.h>

#define ACTS "'act': ['1', '2', '3']"
#define PIER "{'type': 'route', 'name': 'pier\\u001b', 'from': [-30, 0, 0], 'to': [30, 0, 0]},"
#define WALL "{'type': 'box', 'size': [1, 4, 22], 'position': [0, 2, 0], 'when': {'act': ['3']}},"
#define SCREEN "{'type': 'box', 'size': [1, 4, 16], 'position': [0, 2, 0], 'when': {'act': ['2']}},"

static int count_at(const cJSON *json, const char *path)
{
    return cJSON_GetArraySize(json_at(json, path));
}

TEST(routes_break_lengthen_and_mend_in_their_states)
{
    bake_street("old", (street_plan){.objects = PIER, .states = ACTS});
    bake_street("new", (street_plan){.objects = PIER WALL SCREEN, .states = ACTS});
    assert_contains(citybake(0, "diff", "old", "old")->out, "the same");
    assert_contains(citybake(1, "diff", "old", "new")->out,
                    "broken     \"pier\\x1B\", in act=3: was 60.0 m, now unreachable");

    const cJSON *json = citybake(1, "diff", "old", "new", "--json")->json;
    assert_int_equal(count_at(json, "routes"), 2);
    assert_non_null(json_text(json, "routes.0.reason"));
    assert_string_equal(json_text(json, "routes.1.change"), "lengthened");
    assert_string_equal(json_text(json, "routes.1.states"), "act=2");
    assert_near(json_number(json, "routes.1.new.length"), 2 * hypot(29, 8.5) + 2, 0.4);

    json = citybake(1, "diff", "new", "old", "--json")->json;
    assert_string_equal(json_text(json, "routes.0.change"), "shortened");
    assert_string_equal(json_text(json, "routes.1.change"), "mended");

    json = citybake(1, "diff", "old", "new", "--json", "--state", "act=1")->json;
    assert_int_equal(count_at(json, "routes") + count_at(json, "places"), 0);
    assert_contains(citybake(2, "diff", "old", "new", "--state", "akt=1")->err, "\"act\"");
    assert_contains(citybake(2, "diff", "old", "new", "--agent", "dog")->err, "\"walker\"");
    assert_contains(citybake(2, "diff", "old", "nowhere")->err, "nowhere");
}

TEST(a_way_that_should_be_shut_breaks_when_it_opens)
{
#define VAULT                                                                                      \
    "{'type': 'route', 'name': 'vault', 'from': [-9, 0, 0], 'to': [9, 0, 0], "                     \
    "'expect': 'unreachable', 'when': {'act': ['3']}},"
    bake_street("old", (street_plan){.objects = VAULT WALL, .states = ACTS});
    bake_street("new", (street_plan){.objects = VAULT PIER, .states = ACTS});
    const cJSON *json = citybake(1, "diff", "old", "new", "--json")->json;
    assert_string_equal(json_text(json, "routes.0.name"), "vault");
    assert_string_equal(json_text(json, "routes.0.change"), "broken");
    assert_string_equal(json_text(json, "routes.1.change"), "added");
}

TEST(spawns_are_lost_gained_and_moved)
{
#define SPAWN(name, x) "{'type': 'spawn', 'name': '" name "', 'position': [" x ", 0, 0]},"
    bake_street(
        "old", (street_plan){.objects = SPAWN("buried", "0") SPAWN("still", "9") SPAWN("van", "20"),
                             .states = ACTS,
                             .only = "spawns"});
    bake_street("new",
                (street_plan){.objects = SPAWN("buried", "0") SPAWN("still", "9") SPAWN("van", "25")
                                  SPAWN("fresh", "-9") "{'type': 'box', 'size': [6, 9, 6], "
                                                       "'when': {'act': ['1', '3']}},",
                              .states = ACTS,
                              .only = "spawns"});
    const cJSON *json = citybake(1, "diff", "old", "new", "--json")->json;
    assert_int_equal(count_at(json, "spawns"), 3);
    assert_string_equal(json_text(json, "spawns.0.name"), "buried");
    assert_string_equal(json_text(json, "spawns.0.change"), "lost");
    assert_string_equal(json_text(json, "spawns.0.states"), "every state but act=2");
    assert_contains(json_text(json, "spawns.0.reason"), "slot 1");
    assert_string_equal(json_text(json, "spawns.1.change"), "gained");
    assert_near(json_point(json, "spawns.2.old_position").x, 20, 0.01);

    bake_street("bare", (street_plan){.states = ACTS});
    json = citybake(1, "diff", "old", "bare", "--json")->json;
    assert_int_equal(count_at(json, "spawns"), 0);
    assert_contains(json_text(json, "notes.0"), "sites are not compared");
}

// What copying "new" over "old" would write.
static double bytes_to_copy(void)
{
    double bytes = 0;
    DIR *folder = opendir("new");
    assert_that(folder, "there is no new world");
    for (const struct dirent *entry; (entry = readdir(folder));) {
        char *before = cb_format("old/%s", entry->d_name);
        char *after = cb_format("new/%s", entry->d_name);
        struct stat facts;
        if (cb_path_has_extension(after, ".cbworld") ||
            (cb_path_has_extension(after, ".cbzone") && access(before, F_OK) != 0)) {
            assert_int_equal(stat(after, &facts), 0);
            bytes += (double)facts.st_size;
        }
        free(before);
        free(after);
    }
    closedir(folder);
    return bytes;
}

TEST(a_change_of_art_alone_names_its_zone_its_asset_and_its_patch)
{
    cb_writer mesh = {0};
    for (int i = 0; i < 3000; i++) {
        cb_writer_format(&mesh, "v %f %f 0\nv %f 9 1\nv 1 %f %f\nf -3 -2 -1\n", sin(i), cos(i),
                         sin(i * 3), cos(i * 5), sin(i * 7));
    }
    write_text("statue.obj", (const char *)mesh.data);
    cb_writer_free(&mesh);
#define STATUE(x)                                                                                  \
    "{'type': 'mesh', 'file': 'statue.obj', 'position': [" x ", 0, 5], 'affects': ['art'], "       \
    "'lod': 'base'},"
    bake_street("old", (street_plan){.only = "nav,art"});
    bake_street("new", (street_plan){.objects = STATUE("10") STATUE("20"), .only = "nav,art"});
    const cJSON *json = citybake(1, "diff", "old", "new", "--json")->json;
    assert_int_equal(count_at(json, "places"), 0);
    assert_string_equal(json_text(json, "zones.0.name"), "art/0,0");
    assert_contains(json_text(json, "zones.0.parts.0.name"), "statue.obj");
    assert_string_equal(json_text(json, "zones.0.objects.0"), "added statue.obj at street.json:2");
    assert_near(json_number(json, "patch.bytes"), bytes_to_copy(), 0);
    assert_contains(citybake(1, "diff", "old", "new")->out, "The worlds differ");
}

TEST(the_picture_shows_a_loss_and_the_route_that_it_broke)
{
    bake_street("old", (street_plan){.objects = PIER, .states = ACTS});
    bake_street("new", (street_plan){.objects = PIER WALL, .states = ACTS});
    citybake(1, "diff", "old", "new", "-o", "diff.png", "--size", "512");
    int width, height, channels;
    uint8_t *rgb = stbi_load("diff.png", &width, &height, &channels, 3);
    assert_that(rgb, "it is no picture");
    int orange = 0, pink = 0;
    for (int y = 0; y < height - 47; y++) { // The legend lies below.
        for (int x = 0; x < width; x++) {
            const uint8_t *at = rgb + 3 * (y * width + x);
            const bool is_orange = at[0] > 200 && at[1] > 100 && at[1] < 140 && at[2] < 60;
            assert_true(!is_orange || abs(x - width / 2) < 24);
            orange += is_orange;
            pink += at[0] > 240 && at[1] < 60;
        }
    }
    stbi_image_free(rgb);
    assert_true(orange > 500 && pink > 500);
    citybake(0, "diff", "old", "old", "-o", "same.png", "--size", "256");
    assert_contains(citybake(2, "diff", "old", "new", "-o", "diff.jpg")->err, ".png");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(routes_break_lengthen_and_mend_in_their_states),
        scratch_test(a_way_that_should_be_shut_breaks_when_it_opens),
        scratch_test(spawns_are_lost_gained_and_moved),
        scratch_test(a_change_of_art_alone_names_its_zone_its_asset_and_its_patch),
        scratch_test(the_picture_shows_a_loss_and_the_route_that_it_broke),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
