// Which floors lie inside solids, and which only look as if they did.
#include "base/random.h"
#include "tests/builders/nav/site.h"

#define SMALL_TILES "'settings': {'tile_size': 8},"

static const cb_box house = {{-10, 0, -10}, {10, 8, 10}};

static void write_box(cb_box box, int sides)
{
    FILE *mesh = site_mesh_begin();
    site_mesh_box(mesh, box, sides);
    site_mesh_end(mesh);
}

static bool has_floor_at_zero(const char *objects)
{
    site s = site_bake("", objects);
    const bool found = site_has_floor(&s, 0, 0, 0);
    assert_true(site_has_floor(&s, 25, 0, 25));
    site_close(&s);
    return found;
}

// The ground less the house, and the roof, each less the agent's radius and a cell or so of edge.
static void assert_only_street_and_roof(void)
{
    const double area = site_measure().area_m2;
    assert_that(area > 58 * 58 - 22 * 22 + 18 * 18 && area < 59 * 59 - 20.5 * 20.5 + 19 * 19,
                "the navmesh covers %g m2", area);
}

TEST(a_building_over_many_tiles_has_only_a_roof)
{
    const int kinds[] = {SIDES_ALL, SIDES_SHELL};
    const double feet[] = {0, -0.3, -5};
    for (size_t i = 0; i < CB_COUNT_OF(kinds) * CB_COUNT_OF(feet); i++) {
        write_box((cb_box){{-10, feet[i / 2], -10}, house.max}, kinds[i % 2]);
        site s = site_bake(SMALL_TILES, SITE_GROUND SITE_MESH);
        assert_false(site_has_floor(&s, 4, 0, 4)); // This tile sees no wall.
        assert_true(site_has_floor(&s, 4, 8, 4));
        assert_only_street_and_roof();
        site_close(&s);
    }
}

TEST(a_shell_that_floats_a_little_has_no_floor)
{
    write_box((cb_box){{-10, 0.3, -10}, house.max}, SIDES_SHELL);
    assert_false(has_floor_at_zero(SITE_GROUND SITE_MESH));
}

TEST(a_shell_welded_to_the_ground_has_no_floor)
{
    FILE *mesh = site_mesh_begin();
    for (int x = -30; x < 30; x += 20) {
        for (int z = -30; z < 30; z += 20) {
            site_mesh_box(mesh, (cb_box){{x, 0, z}, {x + 20, 0, z + 20}}, SIDE_TOP);
        }
    }
    site_mesh_box(mesh, house, SIDES_SHELL);
    site_mesh_end(mesh);
    assert_false(has_floor_at_zero(SITE_MESH));
    assert_only_street_and_roof();
}

TEST(prisms_that_overlap_touch_or_repeat_have_no_floor)
{
    // Where the west prism ends and the east one begins.
    const double ends[][2] = {{4, -4}, {0, 0}, {10, -10}, {10, 2}};
    for (size_t i = 0; i < 2 * CB_COUNT_OF(ends); i++) {
        const int sides = i % 2 ? SIDES_ALL : SIDES_SHELL;
        FILE *mesh = site_mesh_begin();
        site_mesh_box(mesh, (cb_box){house.min, {ends[i / 2][0], 8, 10}}, sides);
        site_mesh_box(mesh, (cb_box){{ends[i / 2][1], 0, -10}, house.max}, sides);
        site_mesh_end(mesh);
        assert_false(has_floor_at_zero(SITE_GROUND SITE_MESH));
        assert_only_street_and_roof();
    }
}

TEST(stacked_prisms_keep_only_the_roofs_in_the_open)
{
    for (int i = 0; i < 4; i++) {
        const int sides = i % 2 ? SIDES_ALL : SIDES_SHELL;
        FILE *mesh = site_mesh_begin();
        site_mesh_box(mesh, house, sides);
        site_mesh_box(mesh, (cb_box){{-5, i < 2 ? 8 : 0, -5}, {5, 20, 5}}, sides);
        site_mesh_box(mesh, (cb_box){{-5, 20, -5}, {5, 30, 5}}, sides);
        site_mesh_end(mesh);
        site s = site_bake("", SITE_GROUND SITE_MESH);
        assert_false(site_has_floor(&s, 0, 0, 0));
        assert_false(site_has_floor(&s, 0, 8, 0));
        assert_false(site_has_floor(&s, 0, 20, 0));
        assert_true(site_has_floor(&s, 7.5, 8, 0));
        assert_true(site_has_floor(&s, 0, 30, 0));
        site_close(&s);
    }
}

TEST(terraced_houses_without_party_walls_have_no_floor)
{
    FILE *mesh = site_mesh_begin();
    site_mesh_box(mesh, (cb_box){{-15, 0, -8}, {-5, 9, 8}}, SIDES_SHELL & ~SIDE_EAST);
    site_mesh_box(mesh, (cb_box){{-5, 0, -8}, {5, 9, 8}}, SIDES_SHELL & ~SIDE_EAST & ~SIDE_WEST);
    site_mesh_box(mesh, (cb_box){{5, 0, -8}, {15, 9, 8}}, SIDES_SHELL & ~SIDE_WEST);
    site_mesh_end(mesh);
    assert_false(has_floor_at_zero(SITE_GROUND SITE_MESH));
}

TEST(a_house_open_towards_a_larger_neighbour_has_no_floor)
{
    FILE *mesh = site_mesh_begin();
    site_mesh_box(mesh, (cb_box){{-5, 0, -4}, {5, 9, 4}}, SIDES_ALL & ~SIDE_EAST);
    site_mesh_box(mesh, (cb_box){{5, 0, -8}, {15, 12, 8}}, SIDES_ALL);
    site_mesh_end(mesh);
    assert_false(has_floor_at_zero(SITE_GROUND SITE_MESH));
}

TEST(t_junctions_and_small_holes_are_no_way_in)
{
    for (int i = 0; i < 2; i++) {
        FILE *mesh = site_mesh_begin();
        site_mesh_box(mesh, house, (i ? SIDES_ALL : SIDES_SHELL) & ~SIDE_SOUTH);
        site_mesh_box(mesh, (cb_box){{-10, 0, 10}, {0, 8, 10}}, SIDE_SOUTH);
        site_mesh_box(mesh, (cb_box){{0, 0, 10}, {0.4, 1, 10}}, SIDE_SOUTH);
        site_mesh_box(mesh, (cb_box){{0, 1.4, 10}, {0.4, 8, 10}}, SIDE_SOUTH);
        site_mesh_box(mesh, (cb_box){{0.4, 0, 10}, {10, 8, 10}}, SIDE_SOUTH);
        site_mesh_end(mesh);
        assert_false(has_floor_at_zero(SITE_GROUND SITE_MESH));
    }
}

TEST(ground_stays_under_decks_canopies_and_tunnels)
{
    const int kinds[] = {SIDE_TOP, SIDE_TOP | SIDE_BOTTOM, SIDE_TOP | SIDE_WEST | SIDE_EAST,
                         SIDES_SHELL & ~SIDE_SOUTH, SIDES_ALL & ~SIDE_SOUTH};
    for (size_t i = 0; i < CB_COUNT_OF(kinds); i++) {
        write_box(house, kinds[i]);
        site s = site_bake(SMALL_TILES, SITE_GROUND SITE_MESH);
        assert_near(site_path_length(&s, (cb_vec3){0, 0, 25}, (cb_vec3){0, 0, 0}), 25, 0.01);
        assert_true(site_has_floor(&s, 0, 8, 0));
        site_close(&s);
    }
    write_box((cb_box){{-10, 4, -10}, house.max}, SIDES_SHELL);
    assert_true(has_floor_at_zero(SITE_GROUND SITE_MESH));
}

TEST(a_room_with_a_door_keeps_its_floor)
{
    for (int i = 0; i < 2; i++) {
        FILE *mesh = site_mesh_begin();
        site_mesh_box(mesh, house, (i ? SIDES_ALL : SIDES_SHELL) & ~SIDE_SOUTH);
        site_mesh_box(mesh, (cb_box){{-10, 0, 10}, {-1, 8, 10}}, SIDE_SOUTH);
        site_mesh_box(mesh, (cb_box){{-1, 2.2, 10}, {1, 8, 10}}, SIDE_SOUTH);
        site_mesh_box(mesh, (cb_box){{1, 0, 10}, {10, 8, 10}}, SIDE_SOUTH);
        site_mesh_end(mesh);
        site s = site_bake(SMALL_TILES, SITE_GROUND SITE_MESH);
        assert_near(site_path_length(&s, (cb_vec3){0, 0, 25}, (cb_vec3){0, 0, -5}), 30, 0.01);
        site_close(&s);
    }
}

TEST(a_level_carved_in_rock_keeps_its_floor_but_not_inside_its_crates)
{
    FILE *mesh = site_mesh_begin();
    site_mesh_box(mesh, (cb_box){{-20, -10, -20}, {20, 20, 20}}, SIDES_ALL);
    site_mesh_box(mesh, house, SIDES_ALL | SIDES_INWARD);
    site_mesh_box(mesh, (cb_box){{2, 0, 2}, {8, 4, 8}}, SIDES_SHELL);
    site_mesh_end(mesh);
    site s = site_bake(SMALL_TILES, SITE_MESH);
    assert_near(site_path_length(&s, (cb_vec3){-8, 0, -5}, (cb_vec3){8, 0, -5}), 16, 0.01);
    assert_false(site_has_floor(&s, 5, 0, 5));
    assert_true(site_has_floor(&s, 5, 4, 5));
    assert_true(site_has_floor(&s, 0, 20, 0));
    site_close(&s);
}

TEST(a_level_of_inward_faces_keeps_its_floor_alone_or_in_another_object)
{
    write_box(house, SIDES_ALL | SIDES_INWARD);
    const char *scenes[] = {SITE_MESH, SITE_MESH "{'type': 'box', 'size': [50, 50, 50]}"};
    for (size_t i = 0; i < CB_COUNT_OF(scenes); i++) {
        site s = site_bake("", scenes[i]);
        assert_true(site_has_floor(&s, 0, 0, 0));
        site_close(&s);
    }
}

TEST(the_solid_key_overrides_the_guess)
{
    const char *forced = SITE_GROUND "{'type': 'mesh', 'file': 'site.obj', 'solid': true}";
    write_box(house, SIDES_SHELL);
    assert_true(
        has_floor_at_zero(SITE_GROUND "{'type': 'mesh', 'file': 'site.obj', 'solid': false}"));
    assert_true(
        has_floor_at_zero(SITE_GROUND "{'type': 'box', 'size': [9, 9, 9], 'solid': false}"));
    const int kinds[] = {SIDES_SHELL & ~SIDE_SOUTH, SIDES_ALL & ~SIDE_SOUTH,
                         SIDES_ALL | SIDES_INWARD};
    for (size_t i = 0; i < CB_COUNT_OF(kinds); i++) {
        write_box(house, kinds[i]);
        assert_true(has_floor_at_zero(SITE_GROUND SITE_MESH));
        assert_that(!has_floor_at_zero(forced), "sides %d keep a floor", kinds[i]);
    }
}

// Walls without a top or a bottom, and one closed slab that is no part of them.
static void write_sleeve(int walls, cb_box slab, double unit)
{
    FILE *mesh = site_mesh_begin();
    site_mesh_box(mesh, (cb_box){cb_scale(house.min, unit), cb_scale(house.max, unit)}, walls);
    site_mesh_box(mesh, (cb_box){cb_scale(slab.min, unit), cb_scale(slab.max, unit)}, SIDES_ALL);
    site_mesh_end(mesh);
}

TEST(walls_under_a_separate_slab_have_no_floor)
{
    const int walls = SIDES_SHELL & ~SIDE_TOP;
    const cb_box roof = {{-10.5, 8, -10.5}, {10.5, 8.4, 10.5}};
    write_sleeve(walls, roof, 1);
    assert_false(has_floor_at_zero(SITE_GROUND SITE_MESH));
    write_sleeve(walls, roof, 0.01);
    assert_false(has_floor_at_zero(
        SITE_GROUND "{'type': 'mesh', 'file': 'site.obj', 'scale': [-100, 100, 100]}"));

    // A yard under a canopy, a bridge or half a roof is in the open.
    const cb_box others[] = {{{-11, 10, -11}, {11, 11, 11}},
                             {{-11, 8, -6}, {11, 9, 6}},
                             {{-11, 8, -11}, {11, 9, 7}},
                             {{-11, -1, -11}, {11, 0, 11}}};
    for (size_t i = 0; i < CB_COUNT_OF(others); i++) {
        write_sleeve(walls, others[i], 1);
        assert_that(has_floor_at_zero(SITE_GROUND SITE_MESH), "slab %zu takes the floor", i);
        assert_false(
            has_floor_at_zero(SITE_GROUND "{'type': 'mesh', 'file': 'site.obj', 'solid': true}"));
    }
    write_sleeve(walls & ~SIDE_SOUTH, roof, 1);
    assert_true(has_floor_at_zero(SITE_GROUND SITE_MESH));
}

TEST(mirrored_instances_stay_solid)
{
    const char *scales[] = {"-1, 1, 1", "1, 1, -1", "-1, 1, -1", "1, -1, 1", "-1, -1, -1"};
    for (size_t i = 0; i < CB_COUNT_OF(scales); i++) {
        const bool upside_down = i >= 3;
        write_box(upside_down ? (cb_box){{-10, -8, -10}, {10, 0, 10}} : house,
                  upside_down ? SIDES_ALL & ~SIDE_TOP : SIDES_SHELL);
        char *objects =
            cb_format(SITE_GROUND "{'type': 'mesh', 'file': 'site.obj', 'scale': [%s]}", scales[i]);
        assert_false(has_floor_at_zero(objects));
        assert_only_street_and_roof();
        free(objects);
    }
}

static bool is_inside_any(const cb_box *boxes, size_t count, cb_vec3 at)
{
    for (const cb_box *b = boxes; b < boxes + count; b++) {
        if (at.x > b->min.x && at.x < b->max.x && at.z > b->min.z && at.z < b->max.z) {
            return true;
        }
    }
    return false;
}

// Corners lie on a coarse grid, so that prisms often share edges, walls and roofs.
static cb_box random_prism(uint64_t *random)
{
    const double x = 5.0 * cb_random_below(random, 6) - 20,
                 z = 5.0 * cb_random_below(random, 6) - 20;
    cb_box box = {{x, 0, z}, {x + 5, 5, z + 5}};
    box.max.x += 5.0 * cb_random_below(random, 3);
    box.max.y += 5.0 * cb_random_below(random, 3);
    box.max.z += 5.0 * cb_random_below(random, 3);
    return box;
}

TEST(random_blocks_have_floor_outside_their_prisms_only)
{
    for (unsigned seed = 1; seed <= 40; seed++) {
        uint64_t random = seed;
        cb_box boxes[8];
        FILE *mesh = site_mesh_begin();
        for (size_t i = 0; i < CB_COUNT_OF(boxes); i++) {
            boxes[i] = random_prism(&random);
            site_mesh_box(mesh, boxes[i], cb_random_below(&random, 2) ? SIDES_ALL : SIDES_SHELL);
        }
        site_mesh_end(mesh);
        site s = site_bake("'settings': {'tile_size': 32},", SITE_GROUND SITE_MESH);
        for (int i = 0; i < 100; i++) {
            const int column = i % 10, row = i / 10;
            const cb_vec3 at = {5 * column - 22.5, 0, 5 * row - 22.5};
            const bool inside = is_inside_any(boxes, CB_COUNT_OF(boxes), at);
            assert_that(site_has_floor(&s, at.x, 0, at.z) != inside, "seed %u is wrong at %g,%g",
                        seed, at.x, at.z);
        }
        site_close(&s);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_building_over_many_tiles_has_only_a_roof),
        scratch_test(a_shell_that_floats_a_little_has_no_floor),
        scratch_test(a_shell_welded_to_the_ground_has_no_floor),
        scratch_test(prisms_that_overlap_touch_or_repeat_have_no_floor),
        scratch_test(stacked_prisms_keep_only_the_roofs_in_the_open),
        scratch_test(terraced_houses_without_party_walls_have_no_floor),
        scratch_test(a_house_open_towards_a_larger_neighbour_has_no_floor),
        scratch_test(t_junctions_and_small_holes_are_no_way_in),
        scratch_test(ground_stays_under_decks_canopies_and_tunnels),
        scratch_test(a_room_with_a_door_keeps_its_floor),
        scratch_test(a_level_carved_in_rock_keeps_its_floor_but_not_inside_its_crates),
        scratch_test(a_level_of_inward_faces_keeps_its_floor_alone_or_in_another_object),
        scratch_test(the_solid_key_overrides_the_guess),
        scratch_test(walls_under_a_separate_slab_have_no_floor),
        scratch_test(mirrored_instances_stay_solid),
        scratch_test(random_blocks_have_floor_outside_their_prisms_only),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
