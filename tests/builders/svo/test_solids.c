#include "base/random.h"
#include "tests/builders/svo/voxel_world.h"
#include "tests/svo/distance.h"

#define SCENE(rest) "{'version': 1, " rest "}"

enum { SOLID = CB_OCTREE_SOLID, BLOCKED = CB_OCTREE_BLOCKED };

// A cube from -0.5 to 0.5: its walls and roof, and then its floor.
#define SHELL                                                                                      \
    "v -.5 -.5 -.5\nv .5 -.5 -.5\nv .5 -.5 .5\nv -.5 -.5 .5\n"                                     \
    "v -.5 .5 -.5\nv .5 .5 -.5\nv .5 .5 .5\nv -.5 .5 .5\n"
#define OUTWARD "f 8 7 6 5\nf 5 6 2 1\nf 6 7 3 2\nf 7 8 4 3\nf 8 5 1 4\n"
#define INWARD "f 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\nf 4 3 2 1\n"

TEST(a_shell_without_a_floor_is_solid_across_cells_and_tiles)
{
    write_text("shell.obj", SHELL OUTWARD);
    const voxel_world *world = bake_voxels(
        SCENE("'objects': [{'type': 'mesh', 'file': 'shell.obj', 'position': [64, 150, 64], "
              "'scale': [300, 300, 300]}]"));
    for (int y = 0; y < 300; y++) {
        assert_true(voxel_is(world, SOLID, 70, y, 70) && voxel_is(world, BLOCKED, -80, y, 200));
    }
    assert_false(voxel_is(world, BLOCKED, 70, 301.5, 70));
    assert_false(voxel_is(world, BLOCKED, 70, -1.5, 70));
    assert_false(voxel_is(world, BLOCKED, 215.5, 100, 70));
}

TEST(hollows_and_the_space_under_decks_are_free)
{
    write_text("room.obj", SHELL INWARD);
    const voxel_world *world = bake_voxels(SCENE(
        "'objects': [{'type': 'box', 'position': [0, 20, 0], 'size': [40, 40, 40]},"
        "{'type': 'mesh', 'file': 'room.obj', 'position': [0, 20, 0], 'scale': [30, 20, 20]},"
        "{'type': 'box', 'position': [8, 20, 0], 'size': [6, 6, 6]},"
        "{'type': 'box', 'position': [80, 20, 0], 'size': [40, 6, 40]},"
        "{'type': 'box', 'position': [80, -1, 0], 'size': [40, 2, 40]},"
        "{'type': 'box', 'position': [-80, 20, 0], 'size': [20, 20, 20], 'solid': false},"
        "{'type': 'box', 'position': [0, 20, 80], 'size': [20, 20, 20], 'affects': ['nav']}]"));
    assert_true(voxel_is(world, SOLID, -8, 5, 0));
    assert_false(voxel_is(world, BLOCKED, -8, 20, 0));
    assert_true(voxel_is(world, SOLID, 8, 20, 0));
    assert_true(voxel_is(world, SOLID, 80, 20, 0));
    assert_false(voxel_is(world, BLOCKED, 80, 8, 0));
    assert_true(voxel_is(world, SOLID, -80, 29.5, 0));
    assert_false(voxel_is(world, BLOCKED, -80, 20, 0));
    assert_false(voxel_is(world, BLOCKED, 0, 29.5, 80));
}

static void check_near(const voxel_world *world, const cb_vec3 p[3], cb_vec3 at)
{
    const double size = cb_air_voxel_m(&world->settings);
    const cb_vec3 low = {floor(at.x / size), floor(at.y / size), floor(at.z / size)};
    const cb_box voxel = {cb_scale(low, size), cb_scale(cb_add(low, (cb_vec3){1, 1, 1}), size)};
    const double distance = exact_box_distance(p, voxel);
    for (int r = -1; r < (int)world->settings.radius_count; r++) {
        const double radius = r < 0 ? 0 : world->settings.radii_m[r];
        const bool marked = voxel_is(world, r < 0 ? SOLID : BLOCKED + r, at.x, at.y, at.z);
        assert_that(marked ? distance <= sqrt(3) * radius + size / 256
                           : distance > 0 && distance >= radius - 1e-6,
                    "radius %g: a voxel %g away is %d", radius, distance, marked);
    }
}

// About the corner of four tiles, at zero and far from it, with tiles of one, two and five cells.
TEST(each_radius_keeps_its_distance_over_every_border)
{
    static const double tiles_m[] = {128, 50, 300}, tiles_away[] = {0, 1.9e6, -3e5};
    uint64_t seed = 1;
    for (int round = 0; round < 9; round++) {
        const double tile_m = tiles_m[round % 3], away = tile_m * tiles_away[round % 3];
        cb_vec3 p[3];
        for (int i = 0; i < 3; i++) {
            p[i].x = away + cb_random_between(&seed, -90, 90);
            p[i].y = cb_random_between(&seed, -70, 70);
            p[i].z = round < 3 ? away : away + cb_random_between(&seed, -90, 90);
        }
        char *mesh =
            cb_format("v %.17g %.17g %.17g\nv %.17g %.17g %.17g\nv %.17g %.17g %.17g\n"
                      "f 1 2 3\n",
                      p[0].x, p[0].y, p[0].z, p[1].x, p[1].y, p[1].z, p[2].x, p[2].y, p[2].z);
        char *scene = cb_format(
            SCENE("'settings': {'tile_size': %g}, 'agents': {'ship': {'radius': 3, 'media': "
                  "['air']}, 'gnat': {'radius': 0.2, 'media': ['water']}}, "
                  "'objects': [{'type': 'mesh', 'file': 'wall.obj'}]"),
            tile_m);
        write_text("wall.obj", mesh);
        const voxel_world *world = bake_voxels(scene);
        for (int i = 0; i < 3000; i++) {
            const cb_vec3 on_edge = cb_lerp(p[0], p[1], cb_random_between(&seed, -0.05, 1.05));
            cb_vec3 at = cb_lerp(on_edge, p[2], cb_random_between(&seed, -0.05, 1.05));
            at.x += cb_random_between(&seed, -4, 4);
            at.z += cb_random_between(&seed, -4, 4);
            check_near(world, p, at);
        }
        free(mesh);
        free(scene);
    }
}

TEST(only_cells_near_geometry_are_baked)
{
    const voxel_world *world = bake_voxels(
        SCENE("'objects': [{'type': 'box', 'position': [32, -90000, 32], 'size': [20, 1, 20]},"
              "{'type': 'box', 'position': [32, 90000, 32], 'size': [20, 1, 20]}]"));
    assert_int_equal(world->cells.count, 2);
    assert_true(voxel_is(world, SOLID, 32, -90000, 32) && voxel_is(world, SOLID, 32, 90000, 32));
    assert_near(world->settings.bounds.min.y, -90000.5, 0);
    assert_near(world->settings.bounds.max.y, 90064.5, 0);
}

TEST(agents_of_one_radius_share_a_plane)
{
    const cb_air_settings *settings =
        &bake_voxels(
             SCENE("'settings': {'voxel_size': 0.9, 'flight_bounds': [[1, 2, 3], [4, 5, 6]]},"
                   "'agents': {'a': {'radius': 2, 'media': ['air']}, 'b': {'radius': 0.1},"
                   "'c': {'radius': 1, 'media': ['ground', 'water']},"
                   "'d': {'radius': 2, 'media': ['air', 'water']}}, 'objects': []"))
             ->settings;
    assert_int_equal(settings->tile_cells, 3);
    assert_int_equal(settings->radius_count, 2);
    assert_int_equal(settings->agent_count, 3);
    assert_near(settings->radii_m[settings->agents[1].radius], 1, 0);
    assert_near(settings->radii_m[settings->agents[2].radius], 2, 0);
    assert_true(settings->agents[1].walks && settings->agents[1].swims);
    assert_false(settings->agents[1].flies);
    assert_near(settings->bounds.max.y, 5, 0);
}

#define CRATE "{'type': 'box', 'position': [30, 5, 30], 'size': [10, 10, 10]}"
#define GATE                                                                                       \
    "{'type': 'box', 'position': [60, 5, 30], 'size': [9, 9, 9], 'when': {'gate': ['shut']}}"
#define TOWER "{'type': 'box', 'position': [128, 5, 30], 'size': [9, 200, 9], 'yaw': 20}"
#define POND "{'type': 'water', 'position': [40, 0, 40], 'size': [300, 9, 70], 'yaw': 10}"
#define GATED(objects) SCENE("'states': {'gate': ['open', 'shut']}, 'objects': [" objects "]")

TEST(walkers_alone_get_no_octree)
{
    write_scene("scene.json", SCENE("'agents': {'walker': {}}, 'objects': [" CRATE "]"));
    const build_result *result = try_voxels((cb_build_def){0});
    assert_ok(result->status, result->error);
    assert_int_equal(result->report.units_run, 0);
}

TEST(a_cell_follows_the_states)
{
    assert_false(voxel_is(bake_voxels(GATED(CRATE "," GATE)), BLOCKED, 60, 5, 30));
    const voxel_world *world = read_voxels("gate", "shut");
    assert_true(voxel_is(world, SOLID, 60, 5, 30) && voxel_is(world, SOLID, 30, 5, 30));
}

TEST(neither_threads_nor_order_change_a_byte)
{
    write_scene("scene.json", GATED(CRATE "," GATE "," TOWER "," POND));
    assert_int_equal(try_voxels((cb_build_def){.output = "one", .threads = 1})->status, CB_OK);
    write_scene("scene.json", GATED(POND "," TOWER "," GATE "," CRATE));
    assert_int_equal(try_voxels((cb_build_def){.output = "four", .threads = 4})->status, CB_OK);
    assert_int_equal(game_digest("one"), game_digest("four"));
}

TEST(limits_are_named_and_spare_the_navmesh)
{
    static const char *const refusals[][2] = {
        {SCENE("'agents': {'whale': {'radius': 65, 'media': ['water']}}, 'objects': [" CRATE "]"),
         "the radius of \"whale\" is over the limit of 64 voxels"},
        {SCENE("'settings': {'voxel_size': 0.01}, 'objects': [" CRATE "]"),
         "8192 voxels across; raise voxel_size to 0.015625"},
        {SCENE("'settings': {'voxel_size': 0.0625}, 'objects': [{'type': 'box', 'position': "
               "[9e7, 0, 0], 'size': [1, 1, 1]}]"),
         "must lie within"}};
    for (size_t i = 0; i < CB_COUNT_OF(refusals); i++) {
        write_scene("scene.json", refusals[i][0]);
        const build_result *result = try_voxels((cb_build_def){0});
        assert_int_equal(result->status, CB_ERR_INPUT);
        assert_contains(result->error.message, refusals[i][1]);
        assert_int_equal(try_voxels((cb_build_def){.only = "nav"})->status, CB_OK);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_shell_without_a_floor_is_solid_across_cells_and_tiles),
        scratch_test(hollows_and_the_space_under_decks_are_free),
        scratch_test(each_radius_keeps_its_distance_over_every_border),
        scratch_test(only_cells_near_geometry_are_baked),
        scratch_test(agents_of_one_radius_share_a_plane),
        scratch_test(walkers_alone_get_no_octree),
        scratch_test(a_cell_follows_the_states),
        scratch_test(neither_threads_nor_order_change_a_byte),
        scratch_test(limits_are_named_and_spare_the_navmesh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
