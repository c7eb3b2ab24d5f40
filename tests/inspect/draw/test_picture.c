#include "tests/cli/yard.h"

#include <stb_image.h>

// A picture that `render --json` wrote to "map.png", and where it says that the scene lies in it.
typedef struct map {
    uint8_t *rgb;
    int width, height, rows;
    double left_m, top_m, pixel_m;
} map;

static map read_map(const command_result *result)
{
    const cJSON *json = result->json;
    map read = {.rows = (int)json_number(json, "view.rows"),
                .left_m = json_number(json, "view.x"),
                .top_m = json_number(json, "view.z"),
                .pixel_m = json_number(json, "view.pixel_size")};
    read.rgb = stbi_load("map.png", &read.width, &read.height, NULL, 3);
    assert_that(read.rgb, "map.png is not a picture");
    assert_near(read.width, json_number(json, "width"), 0);
    assert_near(read.height, json_number(json, "height"), 0);
    return read;
}

#define render(exit_code, ...)                                                                     \
    read_map(citybake(exit_code, "render", "world", "-o", "map.png", "--size", "512", "--json",    \
                      __VA_ARGS__))

static const char *color_of(const map *picture, int x, int y)
{
    assert_that(x >= 0 && x < picture->width && y >= 0 && y < picture->height,
                "pixel %d, %d is outside", x, y);
    const uint8_t *rgb = picture->rgb + 3 * ((size_t)y * (size_t)picture->width + (size_t)x);
    const int red = rgb[0], green = rgb[1], blue = rgb[2];
    if (abs(red - green) < 20 && abs(green - blue) < 20) {
        return green < 50 ? "dark" : (green > 235 ? "white" : "grey");
    }
    if (red > green && red > blue) {
        return red > 2 * green ? "red" : "amber";
    }
    return green > blue ? "green" : "blue";
}

static const char *color_at(const map *picture, double x, double z)
{
    return color_of(picture, (int)floor((x - picture->left_m) / picture->pixel_m),
                    (int)floor((z - picture->top_m) / picture->pixel_m));
}

TEST(things_are_drawn_where_the_scene_has_them)
{
    build_yard();
    const map picture = render(0, "--agent", "cart");
    assert_string_equal(color_at(&picture, -10, -5), "green");
    assert_string_equal(color_at(&picture, -10, 15), "blue"); // The road.
    assert_string_equal(color_at(&picture, 0, -10), "red");   // The wall.
    assert_string_equal(color_at(&picture, 0, 8.7), "green");
    assert_string_equal(color_at(&picture, -19, 3), "grey");  // Too near the edge for the cart.
    assert_string_equal(color_at(&picture, 40, -9), "amber"); // The island.
    assert_string_equal(color_at(&picture, 40, 10), "dark");
    stbi_image_free(picture.rgb);
}

TEST(a_path_joins_its_ends)
{
    build_yard();
    const map picture = render(0, "--from", "-15,0,-15", "--to", "-5,0,5");
    for (int i = 2; i <= 8; i++) {
        assert_string_equal(color_at(&picture, -15 + i, -15 + 2 * i), "red");
        assert_string_equal(color_at(&picture, -17 + i, -15 + 2 * i), "green");
    }
    stbi_image_free(picture.rgb);
}

TEST(without_a_path_the_picture_shows_what_the_start_reaches)
{
    build_yard();
    const map picture = render(1, "--from", "38,0,-12", "--to", "-5,0,5");
    assert_string_equal(color_at(&picture, 42, -8), "green");
    assert_string_equal(color_at(&picture, -10, -5), "amber");
    stbi_image_free(picture.rgb);
}

TEST(a_slice_leaves_out_what_is_lower)
{
    build_yard();
    const map picture = render(0, "--above", "1");
    assert_string_equal(color_at(&picture, 0, -10), "red");
    assert_string_not_equal(color_at(&picture, -10, -5), "green");
    stbi_image_free(picture.rgb);
}

// The bar's lower edge is the last white in the legend's left half, and is unbroken.
static int scale_bar_pixels(const map *picture)
{
    const int inside_bar = 20;
    for (int y = picture->height - 1; y >= picture->rows; y--) {
        if (strcmp(color_of(picture, inside_bar, y), "white") != 0) {
            continue;
        }
        int left = inside_bar, right = inside_bar;
        while (strcmp(color_of(picture, left - 1, y), "white") == 0) {
            left--;
        }
        while (strcmp(color_of(picture, right, y), "white") == 0) {
            right++;
        }
        return right - left;
    }
    return 0;
}

TEST(the_scale_bar_is_a_round_length)
{
    static const struct {
        const char *radius;
        double view_m, bar_m;
    } cases[] = {{"4", 8, 1}, {"30", 60, 10}, {"64", 128, 20}, {"1500", 3000, 500}};
    build_yard();
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const map picture = render(0, "--at", "5,0,-3", "--radius", cases[i].radius);
        assert_near(picture.left_m, 5 - cases[i].view_m / 2, 0.001);
        assert_near(picture.top_m, -3 - cases[i].view_m / 2, 0.001);
        assert_near(scale_bar_pixels(&picture), 512 * cases[i].bar_m / cases[i].view_m, 0.5);
        stbi_image_free(picture.rgb);
    }
}

TEST(solids_that_end_on_a_tiles_edge_have_no_map_beyond_it)
{
    write_scene("scene.json", "{'version': 1, 'settings': {'tile_size': 16}, 'objects': ["
                              "{'type': 'box', 'size': [16, 1, 16], 'position': [8, 0, 8]},"
                              "{'type': 'water', 'size': [16, 4, 16], 'position': [-40, 0, -8]}]}");
    citybake(0, "build", "scene.json", "-o", "world", "--no-cache");
    const cJSON *json = citybake(0, "info", "world", "--json")->json;
    double maps = 0;
    for (const cJSON *kind = json_at(json, "zones.kinds")->child; kind; kind = kind->next) {
        maps += strcmp(json_text(kind, "name"), "map") == 0 ? json_number(kind, "count") : 0;
    }
    assert_near(maps, 2, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(things_are_drawn_where_the_scene_has_them),
        scratch_test(a_path_joins_its_ends),
        scratch_test(without_a_path_the_picture_shows_what_the_start_reaches),
        scratch_test(a_slice_leaves_out_what_is_lower),
        scratch_test(the_scale_bar_is_a_round_length),
        scratch_test(solids_that_end_on_a_tiles_edge_have_no_map_beyond_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
