// The tracer against light that has a closed form.
#include "base/random.h"
#include "builders/light/trace.h"
#include "tests/support/check.h"

enum { PLUS_X, MINUS_X, UP, DOWN };

#define FAR 1e4
#define WHITE_SKY                                                                                  \
    {                                                                                              \
        .sky = {1, 1, 1}, .lamps = 1                                                               \
    }

typedef struct stage {
    cb_light_face faces[64];
    size_t count;
} stage;

static void add_quad(stage *s, cb_light_face look, cb_vec3 corner, cb_vec3 u, cb_vec3 v)
{
    const cb_vec3 points[] = {corner, cb_add(corner, u), cb_add(cb_add(corner, u), v),
                              cb_add(corner, v)};
    for (int half = 0; half < 2; half++) {
        for (int i = 0; i < 3; i++) {
            const cb_vec3 p = points[i ? i + half : 0];
            look.corners[i][0] = (float)p.x;
            look.corners[i][1] = (float)p.y;
            look.corners[i][2] = (float)p.z;
        }
        s->faces[s->count++] = look;
    }
}

static void add_plane(stage *s, cb_light_face look, double y)
{
    add_quad(s, look, (cb_vec3){-FAR, y, -FAR}, (cb_vec3){0, 0, 2 * FAR}, (cb_vec3){2 * FAR, 0, 0});
}

static void add_box(stage *s, cb_light_face look, cb_vec3 min, cb_vec3 max)
{
    const cb_vec3 sides[] = {{max.x - min.x, 0, 0}, {0, max.y - min.y, 0}, {0, 0, max.z - min.z}};
    for (int i = 0; i < 3; i++) {
        add_quad(s, look, min, sides[(i + 2) % 3], sides[(i + 1) % 3]);
        add_quad(s, look, cb_add(min, sides[i]), sides[(i + 1) % 3], sides[(i + 2) % 3]);
    }
}

static const cb_light_sky white_sky = WHITE_SKY, no_sky = {.lamps = 1};
static const cb_light_face black, solid = {.solidity.rank = 30};

static cb_light_input input_of(const stage *s, const cb_light_sky *skies, size_t sky_count)
{
    return (cb_light_input){.tile_size_m = 16,
                            .spacing_m = 4,
                            .reach_m = FAR,
                            .near = s->faces,
                            .near_count = s->count,
                            .skies = skies,
                            .sky_count = sky_count};
}

static cb_lattice trace(cb_light_input input)
{
    cb_lattice lattice = {0};
    cb_error error;
    cb_light_walls walls = {0};
    assert_ok(cb_light_walls_make(&input, &walls, &error), error);
    assert_ok(cb_light_trace(&input, &walls, &lattice, &error), error);
    cb_light_walls_free(&walls);
    return lattice;
}

static const cb_lattice_probe *probe_of(const cb_lattice *lattice, int x, int y, int z)
{
    for (size_t i = 0; i < lattice->probes.count; i++) {
        const cb_light_node node = lattice->probes.items[i].node;
        if (node.x == x && node.y == y && node.z == z) {
            return &lattice->probes.items[i];
        }
    }
    return NULL;
}

// One for each lighting.
static const cb_light_cube *cubes_of(const cb_lattice *lattice, int x, int y, int z)
{
    const cb_lattice_probe *probe = probe_of(lattice, x, y, z);
    assert_that(probe && !probe->dropped, "node (%d, %d, %d) has no probe", x, y, z);
    return &lattice->cubes[(size_t)(probe - lattice->probes.items) * lattice->lighting_count];
}

// Over the sixteen nodes at one height.
static double mean_of(const cb_lattice *lattice, int y, int face, int channel)
{
    double sum = 0;
    for (int i = 0; i < 16; i++) {
        sum += cubes_of(lattice, i % 4, y, i / 4)->faces[face][channel];
    }
    return sum / 16;
}

TEST(a_plain_bounces_the_sky_and_each_sun)
{
    stage s = {0};
    add_plane(&s, (cb_light_face){.albedo = {0.8F, 0.5F, 0.6F}}, 0);
    const cb_light_sky skies[] = {WHITE_SKY,
                                  {{0.1F, 0.2F, 0.4F}, {0, -1, 0}, {3, 2, 1}, 0},
                                  {{0, 0, 0}, {0.8F, -0.6F, 0}, {5, 5, 5}, 0},
                                  {{0, 0, 0}, {0, 1, 0}, {5, 5, 5}, 0}};
    cb_lattice lattice = trace(input_of(&s, skies, 4));
    for (int l = 0; l < 4; l++) {
        const cb_light_cube *cube = &cubes_of(&lattice, 1, 0, 2)[l];
        for (int k = 0; k < 3; k++) {
            const double sky = skies[l].sky[k];
            const double sun = skies[l].sun_color[k] * CB_MAX(-skies[l].sun_direction[1], 0);
            const double ground = s.faces[0].albedo[k] * (sky + sun / CB_PI);
            assert_near(cube->faces[UP][k], sky, 1e-4);
            assert_near(cube->faces[DOWN][k], ground, 0.03);
            assert_near(cube->faces[PLUS_X][k], (sky + ground) / 2, 0.03);
        }
    }
    cb_lattice_free(&lattice);
}

TEST(a_far_wall_hides_the_sky_and_the_sun)
{
    stage s = {0}, far = {0};
    add_plane(&s, (cb_light_face){.albedo = {1, 1, 1}}, 0);
    add_box(&far, black, (cb_vec3){40, 0, -FAR}, (cb_vec3){50, 42, FAR});
    const cb_light_sky skies[] = {WHITE_SKY,
                                  {{0, 0, 0}, {-0.96F, -0.28F, 0}, {1, 1, 1}, 0},
                                  {{0, 0, 0}, {0.96F, -0.28F, 0}, {1, 1, 1}, 0}};
    cb_light_input input = input_of(&s, skies, 3);
    input.far = far.faces;
    input.far_count = far.count;
    input.is_final = true;
    cb_lattice lattice = trace(input);
    for (int x = 0; x < 4; x++) {
        const cb_light_cube *cubes = cubes_of(&lattice, x, 0, 1);
        const double away = 38 - 4 * x;
        assert_near(cubes[0].faces[UP][0], (1 + away / hypot(away, 40)) / 2, 0.02);
        assert_near(cubes[1].faces[DOWN][0], 0, 0.002);
        assert_near(cubes[2].faces[DOWN][0], 0.28 / CB_PI, 0.002);
    }
    cb_lattice_free(&lattice);
}

TEST(a_furnace_sums_every_bounce)
{
    stage s = {0};
    add_box(&s, (cb_light_face){.albedo = {0, 0.4F, 0.7F}, .emission = {1, 1, 1}},
            (cb_vec3){-1, 0, -1}, (cb_vec3){17, 4, 17});
    cb_lattice lattice = trace(input_of(&s, &no_sky, 1));
    for (int face = 0; face < 6; face++) {
        for (int k = 0; k < 3; k++) {
            assert_near(mean_of(&lattice, 0, face, k) * (1 - s.faces[0].albedo[k]), 1, 0.04);
        }
    }
    cb_lattice_free(&lattice);
}

TEST(each_bounce_takes_its_surfaces_colour)
{
    const cb_light_face floor = {.albedo = {0.9F, 0.2F, 0.5F}};
    const cb_light_face ceiling = {.albedo = {0.6F, 0.9F, 0.1F}, .emission = {1, 1, 1}};
    stage s = {0};
    add_plane(&s, floor, 0);
    add_plane(&s, ceiling, 4);
    cb_lattice lattice = trace(input_of(&s, &white_sky, 1));
    for (int k = 0; k < 3; k++) {
        const double above = 1 / (1 - floor.albedo[k] * ceiling.albedo[k]);
        assert_near(mean_of(&lattice, 0, UP, k) / above, 1, 0.05);
        assert_near(mean_of(&lattice, 0, DOWN, k) / (above * floor.albedo[k]), 1, 0.05);
    }
    cb_lattice_free(&lattice);
}

// The probes are beyond their reach as lamps, and so hold all their light.
static const cb_vec3 bulbs[] = {{3, 14, 4}, {13, 12.5, 11}, {30, 12, -5}};

// Irradiance over pi from beneath them, when area times radiance is 100 for each.
static double under_bulbs(cb_vec3 at)
{
    double sum = 0;
    for (size_t i = 0; i < CB_COUNT_OF(bulbs); i++) {
        sum += 100 * pow(bulbs[i].y - at.y, 2) / pow(cb_distance(bulbs[i], at), 4) / CB_PI;
    }
    return sum;
}

// What a white ground sends up to a point from them.
static double over_lit_ground(cb_vec3 at)
{
    double sum = 0;
    for (int ring = 0; ring < 64; ring++) {
        const double share = (ring + 0.5) / 64, radius = at.y * sqrt(share / (1 - share));
        for (int i = 0; i < 16; i++) {
            const double angle = i * CB_PI / 8;
            sum +=
                under_bulbs((cb_vec3){at.x + radius * cos(angle), 0, at.z + radius * sin(angle)});
        }
    }
    return sum / (64 * 16);
}

static size_t count_probes(const cb_lattice *lattice, cb_light_node node)
{
    size_t count = 0;
    for (size_t i = 0; i < lattice->probes.count; i++) {
        const cb_light_node at = lattice->probes.items[i].node;
        count += at.x == node.x && at.y == node.y && at.z == node.z;
    }
    return count;
}

TEST(probes_thin_out_up_a_plain_wall)
{
    stage s = {0};
    add_plane(&s, black, 0);
    add_quad(&s, black, (cb_vec3){4.5, 0, -FAR}, (cb_vec3){0, 60, 0}, (cb_vec3){0, 0, 2 * FAR});
    cb_lattice lattice = trace(input_of(&s, &white_sky, 1));
    for (int y = 0; y < 12; y++) {
        assert_int_equal(count_probes(&lattice, (cb_light_node){1, y, 1}), y == 0 || y % 4 == 1);
    }
    cb_lattice_free(&lattice);
}

// The panel is too wide to be a lamp.
TEST(probes_gather_around_a_low_glow)
{
    stage s = {0};
    add_plane(&s, black, 0);
    add_quad(&s, (cb_light_face){.lamp = {1, 0, 0}}, (cb_vec3){3.5, 3.3, 3.5}, (cb_vec3){5, 0, 0},
             (cb_vec3){0, 0, 5});
    cb_light_input input = input_of(&s, &no_sky, 1);
    input.tile_size_m = 20;
    input.is_final = true;
    cb_lattice lattice = trace(input);
    assert_int_equal(lattice.lamps.count, 0);
    assert_int_equal(count_probes(&lattice, (cb_light_node){1, 0, 1}), 5);
    assert_int_equal(count_probes(&lattice, (cb_light_node){3, 0, 3}), 1);
    cb_lattice_free(&lattice);
}

TEST(tiny_bright_lamps_light_every_probe_and_make_no_fireflies)
{
    stage s = {0};
    add_plane(&s, (cb_light_face){.albedo = {1, 1, 1}}, 0);
    for (size_t i = 0; i < CB_COUNT_OF(bulbs); i++) {
        add_quad(&s, (cb_light_face){.lamp = {1e4F, 0, 0}},
                 cb_sub(bulbs[i], (cb_vec3){0.05, 0, 0.05}), (cb_vec3){0.1, 0, 0},
                 (cb_vec3){0, 0, 0.1});
    }
    const cb_light_sky skies[] = {no_sky, {.lamps = 0}};
    cb_light_input input = input_of(&s, skies, 2);
    input.is_final = true;
    cb_lattice lattice = trace(input);
    for (int i = 0; i < 16; i++) {
        const cb_vec3 at = probe_of(&lattice, i % 4, 0, i / 4)->at;
        const cb_light_cube *cubes = cubes_of(&lattice, i % 4, 0, i / 4);
        assert_near(cubes[0].faces[UP][0] / under_bulbs(at), 1, 0.08);
        assert_near(cubes[0].faces[DOWN][0] / over_lit_ground(at), 1, 0.08);
        assert_true(cubes[0].faces[UP][1] == 0 && cubes[1].faces[UP][0] == 0);
    }
    cb_lattice_free(&lattice);
}

TEST(lightings_with_one_sun_share_every_ray)
{
    stage s = {0};
    add_plane(&s, (cb_light_face){.albedo = {1, 1, 1}}, 0);
    const cb_light_sky skies[] = {
        {{1, 1, 1}, {0, -1, 0}, {3, 3, 3}, 0}, {{0, 0, 1}, {0, -1, 0}, {1, 0, 0}, 0}, WHITE_SKY};
    cb_lattice one = trace(input_of(&s, skies, 1)), all = trace(input_of(&s, skies, 3));
    assert_true(one.ray_count > 0 && all.ray_count == one.ray_count);
    assert_memory_equal(cubes_of(&one, 3, 0, 3), cubes_of(&all, 3, 0, 3), sizeof(cb_light_cube));
    cb_lattice_free(&one);
    cb_lattice_free(&all);
}

TEST(probes_leave_solids_or_are_dropped)
{
    stage s = {0};
    add_plane(&s, black, 0);
    add_box(&s, solid, (cb_vec3){2.3, 0, -50}, (cb_vec3){50, 40, 50});
    cb_lattice lattice = trace(input_of(&s, &white_sky, 1));
    const cb_lattice_probe *moved = probe_of(&lattice, 0, 5, 1);
    assert_true(moved && !moved->dropped && moved->at.x < 2 && moved->at.x >= 0);
    assert_near(cubes_of(&lattice, 0, 5, 1)->faces[MINUS_X][0], 0.5, 0.01);
    assert_true(probe_of(&lattice, 1, 5, 1)->dropped);
    assert_true(probe_of(&lattice, 0, -1, 1)->at.y > 0); // From under the ground.
    assert_null(probe_of(&lattice, 2, 5, 1));            // Deep inside.
    assert_near(cubes_of(&lattice, 2, 10, 1)->faces[UP][0], 1, 1e-4);
    assert_null(probe_of(&lattice, 2, 11, 1)); // In the open sky.
    cb_lattice_free(&lattice);
}

TEST(no_probe_stands_in_a_heap_of_solids)
{
    uint64_t random = 7;
    for (int round = 0; round < 8; round++) {
        stage s = {0};
        cb_box boxes[5];
        add_plane(&s, black, 0);
        for (size_t i = 0; i < CB_COUNT_OF(boxes); i++) {
            boxes[i] = cb_box_empty();
            for (int k = 0; k < 3; k++) {
                const double x = cb_random_between(&random, -2, 18);
                const double y = cb_random_between(&random, -2, 10);
                const double z = cb_random_between(&random, -2, 18);
                boxes[i] = cb_box_include(boxes[i], (cb_vec3){x, y, z});
            }
            add_box(&s, solid, boxes[i].min, boxes[i].max);
        }
        cb_lattice lattice = trace(input_of(&s, &white_sky, 1));
        assert_true(lattice.ray_count > 0);
        for (size_t p = 0; p < lattice.probes.count; p++) {
            const cb_lattice_probe *probe = &lattice.probes.items[p];
            for (size_t i = 0; i < CB_COUNT_OF(boxes) && !probe->dropped; i++) {
                assert_true(probe->at.y > 0 && cb_box_distance(boxes[i], probe->at) > 0);
            }
        }
        cb_lattice_free(&lattice);
    }
}

TEST(a_sealed_room_is_black)
{
    const cb_light_face white = {.albedo = {0.9F, 0.9F, 0.9F}};
    const cb_light_sky sunny = {{1, 1, 1}, {0.6F, -0.8F, 0}, {9, 9, 9}, 0};
    stage s = {0};
    add_plane(&s, white, 0);
    add_box(&s, white, (cb_vec3){4.3, -1, 4.3}, (cb_vec3){7.6, 3.4, 7.6});
    cb_lattice lattice = trace(input_of(&s, &sunny, 1));
    assert_memory_equal(cubes_of(&lattice, 1, 0, 1), &(cb_light_cube){0}, sizeof(cb_light_cube));
    cb_lattice_free(&lattice);
}

TEST(a_deep_street_has_a_few_probes_up_its_middle)
{
    stage s = {0};
    add_plane(&s, black, 0);
    add_box(&s, solid, (cb_vec3){-30, 0, -FAR}, (cb_vec3){-4, 60, FAR});
    add_box(&s, solid, (cb_vec3){16, 0, -FAR}, (cb_vec3){40, 60, FAR});
    cb_light_input input = input_of(&s, &white_sky, 1);
    cb_lattice lattice = trace(input);
    assert_near(cubes_of(&lattice, 1, 12, 1)->faces[UP][0], sqrt(0.5), 0.1);
    assert_null(probe_of(&lattice, 1, 11, 1));
    assert_null(probe_of(&lattice, 1, 16, 1));
    cb_lattice_free(&lattice);
}

TEST(the_sky_shines_into_water)
{
    stage s = {0};
    add_plane(&s, black, 0);
    add_plane(&s, (cb_light_face){.albedo = {0.5F, 0.5F, 0.5F}, .is_water = true}, 4);
    cb_lattice lattice = trace(input_of(&s, &white_sky, 1));
    assert_near(mean_of(&lattice, 0, UP, 0), 1, 1e-4);
    assert_near(mean_of(&lattice, 1, DOWN, 0), 0.5, 0.01);
    cb_lattice_free(&lattice);
}

TEST(a_probe_is_the_same_whichever_tile_owns_it)
{
    stage s = {0};
    add_plane(&s, (cb_light_face){.albedo = {0.3F, 0.4F, 0.2F}}, 0);
    add_box(&s, (cb_light_face){.albedo = {0.7F, 0.1F, 0.1F}}, (cb_vec3){5.3, 0, 3.1},
            (cb_vec3){9.9, 7, 11.2});
    cb_lattice whole = trace(input_of(&s, &white_sky, 1));
    for (size_t i = 0; i < s.count * 3; i++) {
        s.faces[i / 3].corners[i % 3][0] -= 8;
    }
    cb_light_input input = input_of(&s, &white_sky, 1);
    input.tile_size_m = 8;
    input.tile_x = 1;
    cb_lattice part = trace(input);
    for (int i = 0; i < 4; i++) {
        const cb_light_cube *a = cubes_of(&whole, 2 + i % 2, 0, i / 2);
        const cb_light_cube *b = cubes_of(&part, 2 + i % 2, 0, i / 2);
        for (int k = 0; k < 18; k++) {
            assert_near(a->faces[k / 3][k % 3], b->faces[k / 3][k % 3], 1e-4);
        }
    }
    cb_lattice_free(&whole);
    cb_lattice_free(&part);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plain_bounces_the_sky_and_each_sun),
        cmocka_unit_test(a_far_wall_hides_the_sky_and_the_sun),
        cmocka_unit_test(a_furnace_sums_every_bounce),
        cmocka_unit_test(each_bounce_takes_its_surfaces_colour),
        cmocka_unit_test(probes_thin_out_up_a_plain_wall),
        cmocka_unit_test(probes_gather_around_a_low_glow),
        cmocka_unit_test(tiny_bright_lamps_light_every_probe_and_make_no_fireflies),
        cmocka_unit_test(lightings_with_one_sun_share_every_ray),
        cmocka_unit_test(probes_leave_solids_or_are_dropped),
        cmocka_unit_test(no_probe_stands_in_a_heap_of_solids),
        cmocka_unit_test(a_sealed_room_is_black),
        cmocka_unit_test(a_deep_street_has_a_few_probes_up_its_middle),
        cmocka_unit_test(the_sky_shines_into_water),
        cmocka_unit_test(a_probe_is_the_same_whichever_tile_owns_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
