#include "base/memory.h"
#include "base/random.h"
#include "svo/slabs.h"
#include "tests/support/check.h"
#include "tests/svo/distance.h"

enum { SIDE = CB_CELL_VOXELS, VOXELS = SIDE * SIDE * SIDE };

#define HALF_DIAGONAL 0.8661

static cb_plane plane, other;

static const double margins[] = {0, 1e-3, 0.25, 0.5, 0.7, 1, 2.5, 6};

static cb_vec3 random_point(uint64_t *seed, double low, double high)
{
    const double x = cb_random_between(seed, low, high), y = cb_random_between(seed, low, high);
    return (cb_vec3){x, y, cb_random_between(seed, low, high)};
}

// Small and large, level and upright, on the lattice, slivers, and of no area.
static void random_triangle(uint64_t *seed, cb_vec3 p[3])
{
    static const double sizes[] = {0.01, 1, 4, 4, 12, 12, 60, 1e5};
    const double size = sizes[cb_random_below(seed, CB_COUNT_OF(sizes))];
    const cb_vec3 middle = random_point(seed, -2, SIDE + 2);
    const cb_vec3 u = random_point(seed, -size, size), v = random_point(seed, -size, size);
    p[0] = cb_add(middle, u);
    p[1] = cb_add(middle, v);
    p[2] = cb_sub(middle, cb_add(u, v));
    const uint32_t kind = cb_random_below(seed, 8);
    for (int i = 0; i < 3; i++) {
        p[i].x = kind == 0 ? middle.x + 1e-7 * i : kind == 1 ? rint(middle.x) : p[i].x;
        p[i].y = kind == 2 ? rint(middle.y) : p[i].y;
        p[i] = kind == 3 ? (cb_vec3){rint(p[i].x), rint(p[i].y), rint(p[i].z)} : p[i];
    }
    p[2] = kind == 4 ? p[1] : p[2];
}

static cb_transform random_box(uint64_t *seed)
{
    const cb_vec3 axis = random_point(seed, -1, 1), sides = random_point(seed, 0.01, 6);
    const double turn = cb_random_below(seed, 3) > 0;
    const double rotation[4] = {axis.x * turn, axis.y, axis.z * turn, 0.5};
    return cb_transform_from_parts(sides, rotation, random_point(seed, 0, SIDE));
}

static cb_box voxel_at(int i)
{
    const int x = i % SIDE, y = i / SIDE / SIDE, z = i / SIDE % SIDE;
    return (cb_box){{x, y, z}, {x + 1, y + 1, z + 1}};
}

static bool is_marked(const cb_plane *bits, int i)
{
    return cb_plane_has(bits, i % SIDE, i / SIDE / SIDE, i / SIDE % SIDE);
}

static int count_marked(const cb_plane *bits)
{
    int count = 0;
    for (int i = 0; i < VOXELS; i++) {
        count += is_marked(bits, i);
    }
    return count;
}

typedef struct tally {
    double needed, marked;
} tally;

static void check_voxel(const cb_vec3 p[3], double margin, int i, tally *sum)
{
    const cb_box voxel = voxel_at(i);
    const bool marked = is_marked(&plane, i);
    const double middle = exact_point_distance(p, cb_lerp(voxel.min, voxel.max, 0.5));
    if (!marked && middle > margin + HALF_DIAGONAL) {
        return;
    }
    const double distance = middle < margin ? 0 : exact_box_distance(p, voxel);
    const bool needed = distance == 0 || distance < margin - 1e-9;
    assert_that(marked || !needed, "missed a voxel %g away, with a margin of %g", distance, margin);
    assert_that(!marked || distance <= sqrt(3) * margin + 1.0 / 256,
                "marked a voxel %g away, with a margin of %g", distance, margin);
    sum->needed += needed;
    sum->marked += marked;
}

// Skips the blocks of 4 x 4 x 4 voxels that are unmarked and far away.
static void check_plane(const cb_vec3 p[3], double margin, tally *sum)
{
    for (int block = 0; block < VOXELS / 64; block++) {
        const int x = block % 16 * 4, y = block / 256 * 4, z = block / 16 % 16 * 4;
        const bool is_near =
            exact_point_distance(p, (cb_vec3){x + 2, y + 2, z + 2}) < margin + 4 * HALF_DIAGONAL;
        for (int row = 0; row < 16; row++) {
            const bool any = is_near || (plane.rows[y + row / 4][z + row % 4] >> x & 15);
            for (int k = 0; any && k < 4; k++) {
                check_voxel(p, margin, ((y + row / 4) * SIDE + z + row % 4) * SIDE + x + k, sum);
            }
        }
    }
}

TEST(a_triangle_marks_all_that_is_near_and_little_more)
{
    uint64_t seed = 1;
    for (size_t m = 0; m < CB_COUNT_OF(margins); m++) {
        tally sum = {0};
        for (int round = 0; round < 40; round++) {
            cb_vec3 p[3];
            random_triangle(&seed, p);
            memset(&plane, 0, sizeof plane);
            cb_plane_mark_triangle(&plane, p, margins[m]);
            check_plane(p, margins[m], &sum);
        }
        assert_true(sum.needed > 1000);
    }
}

TEST(a_wide_margin_is_round)
{
    uint64_t seed = 2;
    tally sum = {0};
    for (int round = 0; round < 12; round++) {
        const cb_vec3 p[3] = {random_point(&seed, 28, 36), random_point(&seed, 28, 36),
                              random_point(&seed, 28, 36)};
        memset(&plane, 0, sizeof plane);
        cb_plane_mark_triangle(&plane, p, 10);
        check_plane(p, 10, &sum);
    }
    // A cube has 1.9 times the volume of its ball.
    assert_that(sum.marked < 1.1 * sum.needed, "%g times too many", sum.marked / sum.needed);
}

static void mark_wall_at(double x, double margin)
{
    const cb_vec3 p[3] = {{x, -500, -500}, {x, 500, -500}, {x, 0, 500}};
    memset(&plane, 0, sizeof plane);
    cb_plane_mark_triangle(&plane, p, margin);
}

TEST(a_wall_on_a_border_marks_both_sides)
{
    mark_wall_at(10, 0);
    assert_int_equal(plane.rows[5][7], cb_row_bits(9, 10));
    mark_wall_at(0, 0);
    assert_int_equal(plane.rows[5][7], cb_row_bits(0, 0));
    mark_wall_at(SIDE + 1e-9, 0);
    assert_int_equal(plane.rows[5][7], cb_row_bits(63, 63));
    assert_int_equal(count_marked(&plane), SIDE * SIDE);
}

TEST(a_voxel_that_is_just_a_margin_away_is_free)
{
    mark_wall_at(10.5, 0.5);
    assert_int_equal(plane.rows[63][63], cb_row_bits(10, 10));
    mark_wall_at(10, 2);
    assert_int_equal(plane.rows[63][63], cb_row_bits(8, 11));
    mark_wall_at(10.5, 0.5001);
    assert_int_equal(plane.rows[63][63], cb_row_bits(9, 11));
    mark_wall_at(-2, 2);
    assert_true(cb_plane_is_empty(&plane));
}

// No two unmarked voxels that share so much as a corner lie on opposite sides.
static void check_sealed(cb_vec3 on, cb_vec3 normal)
{
    memset(&other, 0, sizeof other);
    for (int i = 0; i < VOXELS; i++) {
        const cb_box voxel = voxel_at(i);
        const bool in_front = cb_dot(cb_sub(cb_lerp(voxel.min, voxel.max, 0.5), on), normal) > 0;
        other.rows[i / SIDE / SIDE][i / SIDE % SIDE] |= (uint64_t)in_front << i % SIDE;
    }
    for (int row = 0; row < SIDE * SIDE; row++) {
        const int y = row / SIDE, z = row % SIDE;
        const uint64_t front = other.rows[y][z] & ~plane.rows[y][z];
        for (int step = 0; step < 9; step++) {
            const int ny = CB_CLAMP(y + step / 3 - 1, 0, 63);
            const int nz = CB_CLAMP(z + step % 3 - 1, 0, 63);
            const uint64_t back = ~other.rows[ny][nz] & ~plane.rows[ny][nz];
            assert_int_equal((front | front << 1 | front >> 1) & back, 0);
        }
    }
}

TEST(a_wall_of_no_thickness_has_no_leak)
{
    static const cb_vec3 lattice[][2] = {{{1, 1, 0}, {0, 0, 1}},
                                         {{1, 0, 1}, {0, 1, 0}},
                                         {{1, -1, 0}, {0, 1, -1}},
                                         {{1, 0, 0}, {0, 1, 0}}};
    uint64_t seed = 3;
    for (size_t round = 0; round < 24; round++) {
        const bool is_even = round < CB_COUNT_OF(lattice);
        const double size = round % 2 ? 1e4 : 1e8;
        const cb_vec3 on = is_even ? (cb_vec3){32, 32, 32} : random_point(&seed, 20, 44);
        const cb_vec3 u = cb_scale(is_even ? lattice[round][0] : random_point(&seed, -1, 1), size);
        const cb_vec3 v = cb_scale(is_even ? lattice[round][1] : random_point(&seed, -1, 1), size);
        memset(&plane, 0, sizeof plane);
        cb_plane_mark_triangle(&plane, (cb_vec3[]){cb_sub(on, u), cb_add(on, u), cb_add(on, v)}, 0);
        cb_plane_mark_triangle(&plane, (cb_vec3[]){cb_add(on, u), cb_sub(on, u), cb_sub(on, v)}, 0);
        check_sealed(on, cb_cross(u, v));
        assert_true(count_marked(&plane) <= 4 * SIDE * SIDE);
    }
}

static double distance_to_box(const cb_transform *box, cb_box voxel)
{
    const cb_vec3 sides[3] = {box->x, box->y, box->z};
    double nearest = INFINITY;
    bool inside = true;
    for (int face = 0; face < 6; face++) {
        const cb_vec3 out = cb_scale(sides[face / 2], face % 2 ? -1 : 1);
        const cb_vec3 u = sides[(face / 2 + 1) % 3], v = sides[(face / 2 + 2) % 3];
        const cb_vec3 middle = cb_add(box->origin, out), along = cb_add(u, v), over = cb_sub(u, v);
        inside = inside && cb_dot(cb_sub(voxel.min, middle), out) < 0;
        for (int half = -1; half <= 1; half += 2) {
            const cb_vec3 p[3] = {cb_add(middle, along), cb_sub(middle, along),
                                  cb_add(middle, cb_scale(over, half))};
            nearest = fmin(nearest, exact_box_distance(p, voxel));
        }
    }
    return inside ? 0 : nearest;
}

TEST(a_box_is_filled_and_has_its_margin)
{
    uint64_t seed = 4;
    for (size_t round = 0; round < 7; round++) {
        const cb_transform box = random_box(&seed);
        const cb_box bounds = cb_transform_box(&box, (cb_box){{-1, -1, -1}, {1, 1, 1}});
        const double margin = margins[round];
        memset(&plane, 0, sizeof plane);
        cb_plane_mark_box(&plane, &box, margin);
        for (int i = 0; i < VOXELS; i++) {
            const bool is_far = cb_box_distance(bounds, voxel_at(i).min) > 2 * margin + 2;
            const double distance = is_far ? HUGE_VAL : distance_to_box(&box, voxel_at(i));
            assert_true(is_marked(&plane, i) ? distance <= sqrt(3) * margin + 1.0 / 256
                                             : distance > 0 && distance >= margin - 1e-9);
        }
    }
}

TEST(avx2_gives_the_portable_bits)
{
    const cb_slab_kernel *avx2 = cb_slabs_avx2();
    if (!avx2) {
        skip();
    }
    uint64_t seed = 5;
    for (size_t round = 0; round < 4000; round++) {
        const double margin = margins[round % CB_COUNT_OF(margins)];
        cb_vec3 p[3];
        random_triangle(&seed, p);
        const cb_transform box = random_box(&seed);
        memset(&plane, 0, sizeof plane);
        memset(&other, 0, sizeof other);
        cb_slabs_mark_triangle(cb_slabs_portable(), &plane, p, margin);
        cb_slabs_mark_triangle(avx2, &other, p, margin);
        cb_slabs_mark_box(cb_slabs_portable(), &plane, &box, margin);
        cb_slabs_mark_box(avx2, &other, &box, margin);
        assert_true(memcmp(&plane, &other, sizeof plane) == 0);
    }
}

TEST(many_triangles_mark_the_union_of_what_each_does)
{
    static cb_plane alone;
    uint64_t seed = 6;
    memset(&plane, 0, sizeof plane);
    memset(&other, 0, sizeof other);
    for (int i = 0; i < 1500; i++) {
        const cb_vec3 at = random_point(&seed, 0, 30);
        const cb_vec3 p[3] = {at, cb_add(at, random_point(&seed, -1, 1)),
                              cb_add(at, random_point(&seed, -1, 1))};
        cb_plane_mark_triangle(&plane, p, 0.5);
        memset(&alone, 0, sizeof alone);
        cb_plane_mark_triangle(&alone, p, 0.5);
        cb_plane_include(&other, &alone);
    }
    assert_false(cb_plane_is_empty(&plane));
    assert_memory_equal(&plane, &other, sizeof plane);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_triangle_marks_all_that_is_near_and_little_more),
        cmocka_unit_test(a_wide_margin_is_round),
        cmocka_unit_test(a_wall_on_a_border_marks_both_sides),
        cmocka_unit_test(a_voxel_that_is_just_a_margin_away_is_free),
        cmocka_unit_test(a_wall_of_no_thickness_has_no_leak),
        cmocka_unit_test(a_box_is_filled_and_has_its_margin),
        cmocka_unit_test(avx2_gives_the_portable_bits),
        cmocka_unit_test(many_triangles_mark_the_union_of_what_each_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
