#include "base/random.h"
#include "tests/builders/svo/voxel_world.h"

#define SCENE(settings, objects)                                                                   \
    "{'version': 1, 'settings': {" settings "}, 'materials': {'sea': {'water': true}}, "           \
    "'objects': [" objects "]}"
#define BOX(type, position, size)                                                                  \
    "{'type': '" type "', 'position': [" position "], 'size': [" size "]}"
#define SHEET(position, scale, rest)                                                               \
    "{'type': 'mesh', 'file': 'sheet.obj', 'position': [" position "], 'scale': [" scale "]" rest  \
    "}"
#define OF_SEA ", 'material': 'sea'"

typedef enum medium { AIR, SURFACE, WATER, WALL } medium;

static medium medium_at(const voxel_world *world, double x, double y, double z)
{
    const bool wet = voxel_is(world, CB_OCTREE_WET, x, y, z);
    const bool submerged = voxel_is(world, CB_OCTREE_SUBMERGED, x, y, z);
    assert_true(wet || !submerged);
    if (voxel_is(world, CB_OCTREE_BLOCKED, x, y, z)) {
        return WALL;
    }
    return submerged ? WATER : wet ? SURFACE : AIR;
}

static const voxel_world *bake_with_sheets(const char *text)
{
    write_text("sheet.obj", "v -.5 0 -.5\nv -.5 0 .5\nv .5 0 .5\nv .5 0 -.5\nf 1 2 3 4\n");
    return bake_voxels(text);
}

TEST(a_volume_on_the_lattice_fills_just_its_own_voxels)
{
    const voxel_world *world = bake_voxels(SCENE("", BOX("water", "0, 0, 0", "20, 128, 8")));
    for (int i = -70; i < 70; i++) {
        assert_int_equal(medium_at(world, i, 3, 0), i >= -10 && i < 10 ? WATER : AIR);
        assert_int_equal(medium_at(world, 3, i, 0), i >= -64 && i < 64 ? WATER : AIR);
        assert_int_equal(medium_at(world, 0, 3, i), i >= -4 && i < 4 ? WATER : AIR);
    }
    assert_int_equal(world->cells.count, 8);
}

TEST(a_turned_volume_is_wet_at_its_sides_and_submerged_within)
{
    const voxel_world *world =
        bake_voxels(SCENE("", "{'type': 'water', 'size': [30, 12.6, 30], 'yaw': 45}"));
    const double reach = 15 * sqrt(2); // Of |x| + |z|.
    uint64_t seed = 1;
    for (int i = 0; i < 20000; i++) {
        const double x = cb_random_between(&seed, -25, 25), y = cb_random_between(&seed, -9, 9);
        const double z = cb_random_between(&seed, -25, 25);
        const double across = floor(fabs(x)) + floor(fabs(z)), up = floor(fabs(y));
        const medium wanted = across + 2 <= reach && up + 1 <= 6.3 ? WATER
                              : across < reach && up < 6.3         ? SURFACE
                                                                   : AIR;
        assert_int_equal(medium_at(world, x, y, z), wanted);
    }
}

TEST(volumes_that_abut_or_overlap_are_one_body)
{
    const voxel_world *world = bake_voxels(
        SCENE("", BOX("water", "5.15, 5.15, 5", "10.3, 10.3, 10") "," BOX(
                      "water", "15.3, 5.15, 5",
                      "10, 10.3, 10") "," BOX("water", "5, 15.3, 5",
                                              "10, 10, 10") "," BOX("water", "5, 5, 12.4",
                                                                    "10, 10, 10")));
    for (int i = 0; i < 17; i++) {
        assert_int_equal(medium_at(world, i, 5, 5), WATER);
        assert_int_equal(medium_at(world, 5, i, 5), WATER);
        assert_int_equal(medium_at(world, 5, 5, i), WATER);
    }
}

TEST(a_surface_reaches_its_bed_and_runs_under_hulls_and_reefs)
{
    const voxel_world *world = bake_with_sheets(SCENE(
        "",
        SHEET("60, 0.4, 60", "100, 1, 100", OF_SEA) "," SHEET(
            "60, -100, 60", "110, 1, 110",
            "") "," BOX("box", "40, 0, 40",
                        "20, 8, 20") "," BOX("box", "80, -50, 80",
                                             "20, 8, 20") "," BOX("box", "60, 20, 60",
                                                                  "110, 2, 110") "," SHEET("60, "
                                                                                           "-120, "
                                                                                           "60",
                                                                                           "110, "
                                                                                           "1, 110",
                                                                                           "")));
    assert_int_equal(medium_at(world, 60, 1.5, 60), AIR);
    assert_int_equal(medium_at(world, 60, 0.5, 60), SURFACE);
    for (int y = -99; y < 0; y++) {
        assert_int_equal(medium_at(world, 60, y, 60), WATER);
        assert_int_equal(medium_at(world, 40, y, 40), y >= -5 ? WALL : WATER);
        assert_int_equal(medium_at(world, 80, y, 80), y >= -55 && y < -45 ? WALL : WATER);
    }
    assert_int_equal(medium_at(world, 60, -110, 60), AIR);
    assert_int_equal(medium_at(world, 7, -50, 60), AIR);
}

TEST(a_sealed_tunnel_and_the_room_under_a_pool_stay_dry)
{
    const voxel_world *world = bake_with_sheets(
        SCENE("", SHEET("60, 30, 60", "40, 1, 40", OF_SEA) "," BOX(
                      "box", "60, 9, 60",
                      "50, 2, 50") ","
                                   "{'type': 'box', 'position': [60, 20, 60], 'size': [80, 8, 8], "
                                   "'solid': false}," BOX("box", "60, -9, 60", "50, 2, 50")));
    assert_int_equal(medium_at(world, 60, 27, 60), WATER);
    assert_int_equal(medium_at(world, 60, 20, 60), AIR);
    assert_int_equal(medium_at(world, 60, 13, 60), WATER);
    assert_int_equal(medium_at(world, 60, 0, 60), AIR);
}

TEST(a_surface_without_a_bed_reaches_the_floor_of_flight)
{
    const voxel_world *world = bake_with_sheets(SCENE(
        "'flight_bounds': [[0, -300, 0], [64, 50, 64]]", SHEET("30, 0, 30", "40, 1, 40", OF_SEA)));
    for (int y = -300; y < 10; y++) {
        assert_int_equal(medium_at(world, 30, y, 30), y < 0 ? WATER : AIR);
    }
    assert_int_equal(world->cells.count, 5);
}

TEST(a_closed_mesh_of_water_is_a_volume_and_no_solid)
{
    write_text("drop.obj", "v 0 0 0\nv 60 0 0\nv 0 60 0\nv 0 0 60\n"
                           "f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
    const voxel_world *world = bake_voxels(SCENE("", "{'type': 'mesh', 'file': 'drop.obj'" OF_SEA
                                                     "}," BOX("box", "0, -40, 0", "90, 2, 90")));
    assert_int_equal(medium_at(world, 10, 10, 10), WATER);
    assert_int_equal(medium_at(world, 19, 19, 20), SURFACE);
    assert_int_equal(medium_at(world, 22, 22, 22), AIR);
    assert_int_equal(medium_at(world, 10, -10, 10), AIR);
}

#define LOWERED(y)                                                                                 \
    SCENE("", SHEET("30, 0, 30", "40, 1, 40", OF_SEA) "," BOX(                                     \
                  "box", "200, 0, 30", "9, 9, 9") "," BOX("box", "330, " y ", 30", "9, 9, 9"))

TEST(a_lower_floor_of_flight_bakes_no_dry_tile_again)
{
    bake_with_sheets(LOWERED("0"));
    assert_int_equal(try_voxels((cb_build_def){.cache = "cache"})->report.units_run, 3);
    write_scene("scene.json", LOWERED("-200"));
    assert_int_equal(try_voxels((cb_build_def){.cache = "cache"})->report.units_run, 2);
    assert_int_equal(medium_at(read_voxels(NULL, NULL), 30, -190, 30), WATER);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_volume_on_the_lattice_fills_just_its_own_voxels),
        scratch_test(a_turned_volume_is_wet_at_its_sides_and_submerged_within),
        scratch_test(volumes_that_abut_or_overlap_are_one_body),
        scratch_test(a_surface_reaches_its_bed_and_runs_under_hulls_and_reefs),
        scratch_test(a_sealed_tunnel_and_the_room_under_a_pool_stay_dry),
        scratch_test(a_surface_without_a_bed_reaches_the_floor_of_flight),
        scratch_test(a_closed_mesh_of_water_is_a_volume_and_no_solid),
        scratch_test(a_lower_floor_of_flight_bakes_no_dry_tile_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
