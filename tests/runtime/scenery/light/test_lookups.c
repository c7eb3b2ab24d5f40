// The light's calls and command, and its chunk.
#include "builders/light/write.h"
#include "runtime/scenery/light/blend.h"
#include "tests/runtime/republish.h"
#include "tests/support/command.h"

// A black floor over four tiles, so that the light from above is the sky's alone.
static void bake_plain(void)
{
    write_scene("scene.json",
                "{'version':1,'settings':{'tile_size':32},'states':{'time':['day','night']},"
                "'lighting':[{'when':{'time':['day']},'sky':[9000,6000,3000],"
                "'sun':{'direction':[0,-2,0],'color':[3,2,1]}},"
                "{'when':{'time':['night']},'sky':[0.0001,0.0002,0.0004]}],'objects':["
                "{'type':'box','position':[0,-0.5,0],'size':[40,1,40],'color':[0,0,0]}]}");
    bake_products("scene.json", "world", "light");
}

static void load(cb_world *world, const char *name)
{
    uint32_t zone;
    cb_error error;
    assert_ok(cb_world_find_zone(world, name, &zone, &error), error);
    assert_ok(cb_world_load_zone(world, zone, &error), error);
    assert_ok(cb_world_update(world, &error), error);
}

TEST(test_lookups_follow_zones_and_states)
{
    bake_plain();
    cb_world *world;
    cb_error error;
    const cb_world_def def = {.struct_size = sizeof def, .path = "world"};
    assert_ok(cb_world_open(&def, &world, &error), error);
    const cb_vec3 points[] = {{1, 2, 8}, {8, 2, 8}, {NAN, 0, 0}};
    cb_light_cube cubes[3];
    cb_status statuses[3];
    assert_int_equal(cb_light_sample(world, points[1], NULL, cubes), CB_NOT_LOADED);
    assert_near(cubes[0].faces[3][0], 9000, 1);

    load(world, "art/0,0");
    assert_int_equal(cb_light_sample_many(world, points, NULL, 3, cubes, statuses),
                     CB_ERR_ARGUMENT);
    assert_int_equal(statuses[0], CB_NOT_LOADED);
    assert_int_equal(statuses[1], CB_OK);
    assert_near(cubes[1].faces[2][1], 6000, 100);
    assert_true(cubes[0].faces[3][0] < 900);
    assert_int_equal(cb_light_sample_many(world, points, NULL, 2, cubes, NULL), CB_NOT_LOADED);
    cb_sky sky = {.struct_size = sizeof sky};
    assert_int_equal(cb_light_get_sky(world, &sky), CB_OK);
    assert_near(sky.sun_direction.y, -1, 1e-9);
    assert_near(sky.sun_color[1], 2, 0);

    load(world, "art/-1,0");
    assert_ok(cb_world_set_state(world, "time", "night", &error), error);
    assert_ok(cb_world_update(world, &error), error);
    assert_int_equal(cb_light_sample_many(world, points, NULL, 2, cubes, NULL), CB_OK);
    assert_near(cubes[0].faces[2][2], 0.0004, 0.00001);
    assert_int_equal(cb_light_get_sky(world, &sky), CB_OK);
    assert_near(sky.sun_color[1], 0, 0);
    cb_world_close(world);
}

TEST(test_the_commands_know_light)
{
    bake_plain();
    const cJSON *json = citybake(0, "light", "world", "--at", "0,0,0", "--normal", "0,3,0",
                                 "--state", "time=night", "--json")
                            ->json;
    assert_near(json_number(json, "cube.2.1"), 0.0002, 0.00001);
    assert_near(json_number(json, "surface.1"), 0.0002, 0.00001);
    assert_contains(citybake(0, "light", "world", "--at", "900,0,0")->out, "9000");
    assert_contains(citybake(2, "light", "world", "--at", "9e8,0,0")->err, "within 1e8");
    assert_near(json_number(citybake(0, "info", "world", "--json")->json, "light.tiles"), 4, 0);
    assert_contains(citybake(0, "sizes", "world")->out, "LGRD");
    citybake(0, "verify", "world");
    bake_file("scene.json", "bare");
    assert_contains(citybake(2, "light", "bare", "--at", "0,0,0")->err, "has no light");
}

TEST(test_a_reload_brings_new_light_and_walls)
{
    republish("light", "'lighting':[{'sky':[1,1,1]}],", THREE_SLABS);
    game host = {.failing_call = -1};
    cb_world *world = republished_open(&host);
    cb_error error;
    assert_ok(cb_world_load_near(world, (cb_vec3){0}, INFINITY, &error), error);
    assert_ok(cb_world_update(world, &error), error);
    const cb_vec3 points[] = {{4, 1, 8}, {40, 1, 8}};
    cb_light_cube cubes[2];
    assert_int_equal(cb_light_sample_many(world, points, NULL, 2, cubes, NULL), CB_OK);
    assert_near(cubes[1].faces[2][0], 1, 0.02);

    republish("light", "'lighting':[{'sky':[3,3,3]}],",
              THREE_SLABS "{'type':'box','size':[7,4,7],'position':[40,2,8]},");
    assert_ok(cb_world_reload(world, &error), error);
    assert_int_equal(cb_light_sample_many(world, points, NULL, 2, cubes, NULL), CB_OK);
    assert_near(cubes[0].faces[2][0], 3, 0.06);
    assert_near(cubes[1].faces[2][0], 0, 0);
    cb_sky sky = {.struct_size = sizeof sky};
    assert_int_equal(cb_light_get_sky(world, &sky), CB_OK);
    assert_near(sky.color[0], 3, 0);
    cb_world_close(world);
    assert_int_equal(host.held, 0);
}

// Two probes in one column, eight nodes apart, and a wall beside them.
static cb_output write_column(void)
{
    const cb_light_face face = {.corners = {{3, 0, 0}, {3, 40, 0}, {3, 0, 9}}};
    const cb_light_input input = {
        .tile_size_m = 32, .spacing_m = 4, .near = &face, .near_count = 1};
    cb_lattice_probe probes[] = {{{0, 7, 0}, {2, 30, 2}, false}, {{0, -1, 0}, {2, -2, 2}, false}};
    cb_light_cube cubes[2] = {{{{8, 1, 0}}}, {{{4, 1, 0}}}};
    const cb_lattice lattice = {
        .spacing_m = 4, .probes = {probes, 2, 2}, .lighting_count = 1, .cubes = cubes};
    cb_light_walls walls;
    cb_output output = {0};
    cb_error error;
    assert_ok(cb_light_walls_make(&input, &walls, &error), error);
    assert_ok(cb_light_grid_write(&lattice, &walls, NULL, &output, &error), error);
    cb_light_walls_free(&walls);
    return output;
}

// Returns the red that faces +X at a height in the column, or -1 if the chunk is refused.
static double read_column(const uint8_t *data, size_t size, double y)
{
    uint8_t *copy = malloc(size + (size == 0));
    assert_that(copy, "out of memory");
    const cb_chunk chunk = {.version = 1, .content = {memcpy(copy, data, size), size}};
    cb_light_cube cube = {{{-1}}};
    cb_light_grid *grid;
    if (cb_light_grid_read(&chunk, 4, NULL, &grid, NULL) == CB_OK) {
        const cb_vec3 at = {2, y, 2};
        cb_light_blend blend = {at, cb_light_cell_at(at, 4), 4, 32, .sky = &(cb_sky){0}};
        cb_light_blend_add(&blend, grid, 1);
        cb_light_blend_finish(&blend, &cube);
        free(grid);
    }
    free(copy);
    return cube.faces[0][0];
}

TEST(test_open_air_takes_the_light_of_its_column)
{
    cb_output output = write_column();
    const cb_writer *content = &output.chunks.items[0].content;
    assert_near(read_column(content->data, content->size, 6), 5, 0.03);
    assert_near(read_column(content->data, content->size, 23), 7.125, 0.03);
    assert_near(read_column(content->data, content->size, 38), 4, 0.03);
    assert_near(read_column(content->data, content->size, 50), 0, 0);
    cb_output_free(&output);
}

TEST(test_a_damaged_grid_is_refused_or_stays_finite)
{
    cb_output output = write_column();
    const cb_writer *content = &output.chunks.items[0].content;
    for (size_t i = 0; i < content->size; i++) {
        assert_near(read_column(content->data, i, 0), -1, 0);
        for (int bit = 0; bit < 8; bit++) {
            content->data[i] ^= (uint8_t)(1 << bit);
            assert_true(isfinite(read_column(content->data, content->size, 4.0 * bit)));
            content->data[i] ^= (uint8_t)(1 << bit);
        }
    }
    cb_output_free(&output);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(test_lookups_follow_zones_and_states),
        scratch_test(test_the_commands_know_light),
        scratch_test(test_a_reload_brings_new_light_and_walls),
        cmocka_unit_test(test_open_air_takes_the_light_of_its_column),
        cmocka_unit_test(test_a_damaged_grid_is_refused_or_stays_finite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
