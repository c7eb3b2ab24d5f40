// `render --camera`, against where geometry puts things and how bright they must be.
#include "inspect/camera/shade.h"
#include "tests/support/bake.h"
#include "tests/support/command.h"

#include <stb_image.h>

enum { SIZE = 256 };

// A floor of 40 m, a red tower on its middle, a green lamp post, and a wall that the story adds.
// The sun's light travels east and down at 45 degrees, and the sky is black, so as to light
// nothing.
static const char yard[] =
    "{'version': 1, 'states': {'time': ['day', 'night'], 'wall': ['no', 'yes']},"
    " 'settings': {'light_spacing': 4},"
    " 'materials': {'bulb': {'emission': [0, 2, 0], 'lamp': true}},"
    " 'lighting': [{'when': {'time': ['day']}, 'sky': [0, 0, 0], 'lamps': 0,"
    "               'sun': {'direction': [1, -1, 0], 'color': [4, 4, 4]}},"
    "              {'when': {'time': ['night']}, 'sky': [0.25, 0.25, 0.25], 'lamps': 1}],"
    " 'objects': ["
    "  {'type': 'box', 'size': [40, 1, 40], 'position': [64, -0.5, 64], 'color': [0.5, 0.5, 0.5]},"
    "  {'type': 'box', 'size': [8, 10, 8], 'position': [64, 5, 64], 'color': [0.5, 0, 0]},"
    "  {'type': 'box', 'size': [2, 4, 2], 'position': [54, 2, 54], 'color': [0, 0, 0],"
    "   'material': 'bulb'},"
    "  {'type': 'box', 'size': [8, 3, 2], 'position': [64, 1.5, 78], 'color': [0, 0, 0.5],"
    "   'when': {'wall': ['yes']}}]}";

static uint8_t picture[SIZE][SIZE][3];

static int bake_worlds(void **state)
{
    if (scratch_enter(state) != 0) {
        return -1;
    }
    write_scene("yard.json", yard);
    bake_products("yard.json", "world", "art,impostors,light");
    bake_products("yard.json", "unlit", "art");
    bake_products("yard.json", "bare", "collision");
    return 0;
}

static const cJSON *read_picture(const command_result *result)
{
    int width, height;
    uint8_t *rgb = stbi_load("view.png", &width, &height, NULL, 3);
    assert_that(rgb && width == SIZE && height == SIZE, "view.png is not %d pixels square", SIZE);
    memcpy(picture, rgb, sizeof picture);
    stbi_image_free(rgb);
    return result->json;
}

#define shoot(world, ...)                                                                          \
    read_picture(citybake(0, "render", world, "-o", "view.png", "--size", "256", "--height",       \
                          "256", "--samples", "1", "--fov", "90", "--json", __VA_ARGS__))

// Straight down from 32 m, so that the floor has four pixels to the metre.
#define OVERHEAD "--camera", "64,32,64", "--at", "64,0,64"

static const uint8_t *from_overhead(double x, double y, double z)
{
    const double pixels_per_m = SIZE / 2.0 / (32 - y);
    return picture[(int)(SIZE / 2.0 + (z - 64) * pixels_per_m)]
                  [(int)(SIZE / 2.0 + (x - 64) * pixels_per_m)];
}

static double code_of(double light)
{
    return 255 * (1.055 * pow(cb_tone_map(light), 1 / 2.4) - 0.055);
}

static bool is_only(const uint8_t rgb[3], int channel)
{
    return rgb[channel] > 80 && rgb[(channel + 1) % 3] < 25 && rgb[(channel + 2) % 3] < 25;
}

static int count_of(int channel)
{
    int count = 0;
    for (int i = 0; i < SIZE * SIZE; i++) {
        count += is_only(picture[i / SIZE][i % SIZE], channel);
    }
    return count;
}

TEST(test_things_lie_where_perspective_puts_them)
{
    const cJSON *json = shoot("world", OVERHEAD);
    assert_near(json_number(json, "coverage"), 40.0 * 40 / (64 * 64), 1e-3);
    assert_near(sqrt(count_of(0)), 8 * SIZE / 2.0 / 22, 1);
    assert_int_equal(count_of(2), 0);
    shoot("world", OVERHEAD, "--state", "wall=yes");
    assert_true(is_only(from_overhead(64, 3, 78), 2));

    // Facing north, the tower in the east is on the right, and stands on the ground below the
    // middle.
    shoot("world", "--camera", "54,2,74", "--at", "54,2,0", "--state", "time=night");
    assert_true(is_only(picture[SIZE / 2][SIZE / 2], 1));
    assert_true(is_only(picture[SIZE / 4][SIZE - 40], 0));
    assert_false(is_only(picture[3 * SIZE / 4][SIZE - 40], 0));
}

TEST(test_the_sun_lights_by_its_angle_and_casts_shadows)
{
    shoot("world", OVERHEAD);
    const double gain = cb_sky_gain(&(cb_sky){.sun_color = {4, 4, 4}});
    const double lit = 0.5 * 4 * sqrt(0.5) / CB_PI * gain;
    assert_near(from_overhead(60, 0, 80)[2], code_of(lit), 2);
    // The tower's east wall is at 68 and 10 m high.
    assert_true(from_overhead(77.5, 0, 64)[2] < 25);
    assert_near(from_overhead(78.5, 0, 64)[2], code_of(lit), 2);
    shoot("world", OVERHEAD, "--exposure", "-1");
    assert_near(from_overhead(60, 0, 80)[2], code_of(lit / 2), 2);
}

TEST(test_the_time_of_day_chooses_the_sky_and_the_lamps)
{
    shoot("world", OVERHEAD);
    assert_int_equal(count_of(1), 0);
    shoot("world", OVERHEAD, "--state", "time=night");
    assert_true(is_only(from_overhead(54, 4, 54), 1));
    const double open_sky = 0.25 * cb_sky_gain(&(cb_sky){.color = {0.25F, 0.25F, 0.25F}});
    assert_near(from_overhead(64, 10, 64)[0], code_of(0.5 * open_sky), 3);
    shoot("world", OVERHEAD, "--state", "time=night", "--what", "light");
    assert_near(from_overhead(64, 10, 64)[2], code_of(open_sky), 3);
    assert_true(from_overhead(70.5, 0, 64)[2] < code_of(0.9 * open_sky));
}

TEST(test_impostors_and_hibernates_stand_where_their_art_does)
{
    shoot("world", OVERHEAD, "--state", "time=night");
    const int tower = count_of(0), post = count_of(1);
    const cJSON *json = shoot("world", OVERHEAD, "--state", "time=night", "--what", "impostors");
    assert_true(json_number(json, "instances") == 0 && json_number(json, "hibernates") == 1);
    assert_near(count_of(0), tower, 0.1 * tower);
    assert_near(count_of(1), post, 0.1 * post);

    json = shoot("world", OVERHEAD, "--what", "both");
    assert_true(json_number(json, "impostors") == 0 && json_number(json, "hibernates") == 0);
    json = shoot("world", "--camera", "64,50,900", "--what", "both");
    assert_true(json_number(json, "instances") == 0 && json_number(json, "hibernates") == 1);
    assert_true(json_number(json, "impostors") > 0);
}

TEST(test_threads_change_no_pixel)
{
    static uint8_t alone[sizeof picture];
    setenv("OMP_NUM_THREADS", "1", 1);
    shoot("world", "--camera", "90,20,90");
    memcpy(alone, picture, sizeof picture);
    setenv("OMP_NUM_THREADS", "3", 1);
    shoot("world", "--camera", "90,20,90");
    unsetenv("OMP_NUM_THREADS");
    assert_memory_equal(alone, picture, sizeof picture);
}

#define refusal(world, ...) citybake(2, "render", world, "-o", "no.png", __VA_ARGS__)->err

TEST(test_what_is_missing_or_mistaken_is_named)
{
    assert_contains(refusal("bare", OVERHEAD), "add art");
    assert_contains(refusal("unlit", OVERHEAD, "--what", "impostors"), "add impostors");
    assert_contains(refusal("unlit", OVERHEAD, "--what", "light"), "add light");
    assert_contains(refusal("world", "--camera", "900,9,0", "--radius", "5"), "--radius");
    assert_contains(refusal("world", OVERHEAD, "--what", "nav"), "not \"nav\"");
    assert_contains(refusal("world", OVERHEAD, "--below", "3"), "--below applies to the view");
    assert_contains(refusal("world", "--fov", "40"), "add --camera");
    assert_contains(refusal("world", "--camera", "1,2,3", "--at", "1,2,3"), "looks at");
    assert_null(fopen("no.png", "rb"));

    const char *warnings = citybake(0, "render", "unlit", "-o", "view.png", "--size", "256",
                                    "--camera", "0,50,0", "--at", "0,60,0")
                               ->err;
    assert_contains(warnings, "no baked light");
    assert_contains(warnings, "only sky");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_things_lie_where_perspective_puts_them),
        cmocka_unit_test(test_the_sun_lights_by_its_angle_and_casts_shadows),
        cmocka_unit_test(test_the_time_of_day_chooses_the_sky_and_the_lamps),
        cmocka_unit_test(test_impostors_and_hibernates_stand_where_their_art_does),
        cmocka_unit_test(test_threads_change_no_pixel),
        cmocka_unit_test(test_what_is_missing_or_mistaken_is_named),
    };
    return cmocka_run_group_tests(tests, bake_worlds, scratch_leave);
}
