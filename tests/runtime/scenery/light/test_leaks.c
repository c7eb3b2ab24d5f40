// What walls do to lookups, in seeded scenes under a white sky.
#include "base/random.h"
#include "base/text.h"
#include "tests/support/bake.h"

enum { ROOM_COUNT = 6, TRIES = 400 };

#define WALL_M 0.15
#define NEAR_M 0.02

typedef struct room {
    cb_vec3 at, size; // The middle of its floor, and its inside.
    double yaw;
} room;

static cb_vec3 place(const room *self, cb_vec3 local)
{
    double sine, cosine;
    cb_sin_cos_degrees(self->yaw, &sine, &cosine);
    return cb_add(self->at, (cb_vec3){cosine * local.x + sine * local.z, local.y,
                                      cosine * local.z - sine * local.x});
}

static void add_box(cb_writer *text, const room *frame, cb_vec3 centre, cb_vec3 size)
{
    const cb_vec3 at = place(frame, centre);
    cb_writer_format(text, ",{'type':'box','position':[%f,%f,%f],'size':[%f,%f,%f],'yaw':%f}", at.x,
                     at.y, at.z, size.x, size.y, size.z, frame->yaw);
}

static void add_slab(cb_writer *text, const room *self, double y)
{
    add_box(text, self, (cb_vec3){0, y, 0},
            (cb_vec3){self->size.x + 2 * WALL_M, WALL_M, self->size.z + 2 * WALL_M});
}

// Each wall is `planks` boxes, one on another.
static void add_walls(cb_writer *text, const room *self, int planks)
{
    const cb_vec3 size = self->size;
    const double high = size.y / planks;
    for (int i = 0; i < 2 * planks; i++) {
        const int plank = i / 2;
        const double side = i % 2 ? 0.5 : -0.5, y = (plank + 0.5) * high;
        add_box(text, self, (cb_vec3){side * (size.x + WALL_M), y, 0},
                (cb_vec3){WALL_M, high, size.z + 2 * WALL_M});
        add_box(text, self, (cb_vec3){0, y, side * (size.z + WALL_M)},
                (cb_vec3){size.x, high, WALL_M});
    }
}

static void add_room(cb_writer *text, const room *self, int planks)
{
    add_walls(text, self, planks);
    add_slab(text, self, -WALL_M / 2);
    add_slab(text, self, self->size.y + WALL_M / 2);
}

static cb_writer begin(const char *settings)
{
    cb_writer text = {0};
    cb_writer_format(&text,
                     "{'version':1,'settings':{%s},'objects':[{'type':'box','position':[0,-0.5,0],"
                     "'size':[60,1,60]}",
                     settings);
    return text;
}

static cb_world *finish(cb_writer *text)
{
    cb_writer_format(text, "]}");
    write_scene("scene.json", (const char *)text->data);
    cb_writer_free(text);
    bake_products("scene.json", "world", "light");
    return open_world("world");
}

static cb_light_cube sample(const cb_world *world, cb_vec3 at, const cb_vec3 *normal)
{
    cb_light_cube cube;
    assert_int_equal(cb_light_sample(world, at, normal, &cube), CB_OK);
    return cube;
}

// Anywhere inside, but often against a wall, an edge or a corner.
static cb_vec3 point_in(const room *self, uint64_t *seed)
{
    double local[3] = {self->size.x / 2, self->size.y / 2, self->size.z / 2};
    for (int i = 0; i < 3; i++) {
        const double part = cb_random_between(seed, -1.6, 1.6);
        local[i] = CB_CLAMP(part, -1, 1) * (local[i] - NEAR_M);
    }
    return place(self, (cb_vec3){local[0], local[1] + self->size.y / 2, local[2]});
}

static void expect_dark(const cb_world *world, const room *self, uint64_t *seed)
{
    for (int i = 0; i < TRIES; i++) {
        const cb_vec3 at = point_in(self, seed);
        const cb_light_cube cube = sample(world, at, NULL);
        for (int face = 0; face < 6; face++) {
            assert_that(cube.faces[face][0] < 0.002, "%g leaks to (%f, %f, %f)",
                        cube.faces[face][0], at.x, at.y, at.z);
        }
    }
}

// For a room without a roof. `least` is about what its deepest corner sees.
static void expect_sky_above(const cb_world *world, const room *self, double least, uint64_t *seed)
{
    for (int i = 0; i < TRIES; i++) {
        const cb_vec3 at = point_in(self, seed);
        const double found = sample(world, at, NULL).faces[2][0];
        assert_that(found > least, "only %g at (%f, %f, %f)", found, at.x, at.y, at.z);
    }
}

// A wall on the ground faces half the sky, less what its neighbours hide, and a roof nearly all.
static void expect_bright_outside(const cb_world *world, const room *self, uint64_t *seed)
{
    const room turned = {.yaw = self->yaw};
    for (int i = 0; i < TRIES; i++) {
        const double side = i % 2 ? 1 : -1, along = cb_random_between(seed, -0.5, 0.5),
                     up = cb_random_between(seed, 0, 1);
        const cb_vec3 size = self->size;
        const bool on_roof = i % 3 == 0;
        const cb_vec3 local =
            on_roof ? (cb_vec3){(up - 0.5) * size.x, size.y + WALL_M, along * size.z}
                    : (cb_vec3){side * (size.x / 2 + WALL_M), up * size.y, along * size.z};
        const cb_vec3 normal = place(&turned, on_roof ? (cb_vec3){0, 1, 0} : (cb_vec3){side, 0, 0});
        const cb_vec3 at = place(self, local);
        const cb_light_cube cube = sample(world, at, &normal);
        float color[3];
        cb_light_cube_shade(&cube, normal, color);
        assert_that(color[0] > (on_roof ? 0.75 : 0.45), "only %g at (%f, %f, %f)", color[0], at.x,
                    at.y, at.z);
    }
}

// The rooms shrink to less than a cell, and every other one is made of thin planks.
TEST(test_sealed_rooms_are_dark_inside_and_bright_outside)
{
    static const char *const settings[] = {"'tile_size':32", "'tile_size':32,'light_spacing':3.3"};
    uint64_t seed = 1;
    for (size_t k = 0; k < CB_COUNT_OF(settings); k++) {
        cb_writer text = begin(settings[k]);
        room rooms[ROOM_COUNT];
        for (int i = 0; i < ROOM_COUNT; i++) {
            const int column = i % 3, row = i / 3;
            const double most = 8 - 1.4 * i;
            rooms[i].at.x = 18 * (column - 1) + cb_random_between(&seed, -2, 2);
            rooms[i].at.y = cb_random_between(&seed, 0.2, 1);
            rooms[i].at.z = 20 * row + cb_random_between(&seed, -2, 2);
            rooms[i].size = (cb_vec3){most, cb_random_between(&seed, 1, 4), 0.8 * most};
            rooms[i].yaw = i < 2 ? 0 : cb_random_between(&seed, 0, 360);
            add_room(&text, &rooms[i], i % 2 ? 10 : 1);
        }
        cb_world *world = finish(&text);
        for (int i = 0; i < ROOM_COUNT; i++) {
            expect_dark(world, &rooms[i], &seed);
            expect_bright_outside(world, &rooms[i], &seed);
        }
        cb_world_close(world);
    }
}

// The nodes stand at 2, 6 and 10 m, so the middle storey has none. Only the top one is open.
TEST(test_floors_part_storeys)
{
    cb_writer text = begin("");
    const room storeys[] = {{{1, 0.3, 2}, {9, 2.4, 9}, 20},
                            {{1, 2.85, 2}, {9, 2.4, 9}, 20},
                            {{1, 5.4, 2}, {9, 1.2, 9}, 20}};
    add_room(&text, &storeys[0], 1);
    add_room(&text, &storeys[1], 1);
    add_walls(&text, &storeys[2], 1);
    cb_world *world = finish(&text);
    uint64_t seed = 2;
    expect_dark(world, &storeys[0], &seed);
    expect_dark(world, &storeys[1], &seed);
    expect_sky_above(world, &storeys[2], 0.25, &seed);
    cb_world_close(world);
}

TEST(test_a_hall_is_dark_far_from_its_walls)
{
    cb_writer text = begin("");
    const room hall = {{0, 0.3, 0}, {30, 30, 30}, 10};
    add_room(&text, &hall, 1);
    cb_world *world = finish(&text);
    expect_dark(world, &hall, &(uint64_t){3});
    cb_world_close(world);
}

// Walls are stored in cubes of 160 m, and this shaft passes through three of them.
TEST(test_a_tall_shaft_is_dark_all_the_way_up)
{
    cb_writer text = begin("");
    const room shaft = {{10, 0.3, 10}, {3, 330, 3}, 25};
    add_room(&text, &shaft, 1);
    cb_world *world = finish(&text);
    uint64_t seed = 6;
    expect_dark(world, &shaft, &seed);
    expect_dark(world, &(room){{10, 158.9, 10}, {3, 0.2, 3}, 25}, &seed);
    expect_bright_outside(world, &shaft, &seed);
    cb_world_close(world);
}

// It lies between two rows of nodes. From its middle, a long slot 2 m wide whose rim is 1.5 m up
// shows 1 / sqrt(1 + 1.5^2), or 0.55, of the sky.
TEST(test_an_alley_between_nodes_has_light_of_its_own)
{
    cb_writer text = begin("");
    const room alley = {{0, 0, 0}, {2, 3, 40}, 0};
    add_walls(&text, &alley, 1);
    cb_world *world = finish(&text);
    expect_sky_above(world, &alley, 0.15, &(uint64_t){4});
    assert_near(sample(world, (cb_vec3){0, 1.5, 1}, NULL).faces[2][0], 0.65, 0.2);
    cb_world_close(world);
}

// Returns the largest change in a centimetre.
static double roughness(const cb_world *world, cb_vec3 from, cb_vec3 to)
{
    const int steps = (int)(cb_distance(from, to) * 100);
    cb_light_cube last = sample(world, from, NULL);
    double most = 0;
    for (int i = 1; i <= steps; i++) {
        const cb_light_cube cube = sample(world, cb_lerp(from, to, (double)i / steps), NULL);
        for (int face = 0; face < 6; face++) {
            most = fmax(most, fabsf(cube.faces[face][0] - last.faces[face][0]));
        }
        last = cube;
    }
    return most;
}

// The walks cross tiles' borders, pass the corners of a tower, and climb into the sky.
TEST(test_light_has_no_steps_in_open_air)
{
    cb_writer text = begin("'tile_size':32,'light_spacing':3.3");
    add_box(&text, &(room){.yaw = 30}, (cb_vec3){0, 10, 6}, (cb_vec3){6, 20, 6});
    cb_world *world = finish(&text);
    uint64_t seed = 5;
    for (int i = 0; i < 8; i++) {
        const double y = cb_random_between(&seed, 0.5, 22), aside = cb_random_between(&seed, -4, 1);
        assert_near(roughness(world, (cb_vec3){-10, y, aside}, (cb_vec3){10, y, aside}), 0, 0.01);
        assert_near(roughness(world, (cb_vec3){aside - 6, y, -8}, (cb_vec3){aside - 6, y, 12}), 0,
                    0.01);
    }
    assert_near(roughness(world, (cb_vec3){9, 0.1, 1}, (cb_vec3){9, 70, 1}), 0, 0.01);
    assert_near(sample(world, (cb_vec3){9, 200, 1}, NULL).faces[3][0], 1, 1e-5);
    cb_world_close(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(test_sealed_rooms_are_dark_inside_and_bright_outside),
        scratch_test(test_floors_part_storeys),
        scratch_test(test_a_hall_is_dark_far_from_its_walls),
        scratch_test(test_a_tall_shaft_is_dark_all_the_way_up),
        scratch_test(test_an_alley_between_nodes_has_light_of_its_own),
        scratch_test(test_light_has_no_steps_in_open_air),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
