#include "base/memory.h"
#include "base/random.h"
#include "svo/octree.h"
#include "tests/support/check.h"

enum { PLANES = 5 };

static cb_plane planes[PLANES];

// Boxes, in some planes noise, and in some nothing.
static cb_octree *random_tree(uint64_t seed)
{
    memset(planes, 0, sizeof planes);
    for (int i = 0; i < PLANES; i++) {
        for (uint32_t boxes = cb_random_below(&seed, 4); boxes > 0; boxes--) {
            double v[6];
            for (int k = 0; k < 6; k++) {
                v[k] = cb_random_between(&seed, 0, k < 3 ? 30 : 64);
            }
            const cb_transform box = {{v[0], 0, 0}, {0, v[1], 0}, {0, 0, v[2]}, {v[3], v[4], v[5]}};
            cb_plane_mark_box(&planes[i], &box, 0);
        }
        for (int row = cb_random_below(&seed, 8) == 0 ? 0 : 4096; row < 4096; row++) {
            planes[i].rows[row / 64][row % 64] = cb_random_next(&seed);
        }
    }
    cb_octree *tree = cb_octree_build(NULL, planes, PLANES);
    assert_that(tree, "out of memory");
    return tree;
}

static void expect_planes(const cb_octree *tree, cb_sieve sieve)
{
    static cb_plane closed;
    cb_octree_read_plane(tree, sieve, &closed);
    for (uint32_t y = 0; y < 64; y++) {
        for (uint32_t z = 0; z < 64; z++) {
            uint64_t row = planes[sieve.plane].rows[y][z];
            row |= sieve.water == CB_SIEVE_DRY ? planes[CB_OCTREE_WET].rows[y][z] : 0;
            row |= sieve.water == CB_SIEVE_SUBMERGED ? ~planes[CB_OCTREE_SUBMERGED].rows[y][z] : 0;
            const uint32_t x = (y * 7 + z) % 64;
            assert_int_equal(closed.rows[y][z], row);
            assert_int_equal(cb_octree_is_closed(tree, sieve, x, y, z), row >> x & 1);
        }
    }
}

TEST(a_tree_equals_its_planes_after_writing_and_reading)
{
    for (uint64_t seed = 0; seed < 20; seed++) {
        cb_octree *built = random_tree(seed);
        cb_writer writer = {0};
        cb_octree_write(built, &writer);
        cb_reader reader = cb_reader_of(cb_writer_bytes(&writer));
        cb_octree *read;
        assert_int_equal(cb_octree_read(&reader, NULL, PLANES, &read), CB_OK);
        assert_true(cb_reader_done(&reader));
        for (int i = 0; i < PLANES * 3; i++) {
            expect_planes(read, (cb_sieve){(uint8_t)(i / 3), (uint8_t)(i % 3)});
        }
        cb_writer_free(&writer);
        cb_release(NULL, built);
        cb_release(NULL, read);
    }
}

static void add_volume(void *user, cb_octree_cube cube)
{
    assert_true(cube.side == 4 || (cube.side > 4 && (cube.closed == 0 || ~cube.closed == 0)));
    *(int *)user += cube.side * cube.side * cube.side;
}

TEST(a_floor_is_pruned_and_damage_is_refused_or_harmless)
{
    memset(planes, 0, sizeof planes);
    memset(planes[CB_OCTREE_SOLID].rows[1], 0xFF, sizeof planes->rows[1]);
    cb_octree *floor = cb_octree_build(NULL, planes, PLANES);
    assert_int_equal(floor->node_count, 4);
    assert_int_equal(floor->leaf_count, 2);
    cb_writer writer = {0};
    cb_octree_write(floor, &writer);
    cb_release(NULL, floor);
    for (size_t i = 0; i < writer.size * 8; i++) {
        cb_octree *tree;
        cb_reader reader = cb_reader_of((cb_bytes){writer.data, i / 8});
        assert_int_equal(cb_octree_read(&reader, NULL, PLANES, &tree), CB_ERR_CORRUPT);
        writer.data[i / 8] ^= (uint8_t)(1 << i % 8);
        reader = cb_reader_of(cb_writer_bytes(&writer));
        if (cb_octree_read(&reader, NULL, PLANES, &tree) == CB_OK) {
            int volume = 0;
            cb_octree_walk(tree, (cb_sieve){CB_OCTREE_SOLID, CB_SIEVE_DRY}, add_volume, &volume);
            assert_int_equal(volume, 64 * 64 * 64);
            cb_release(NULL, tree);
        }
        writer.data[i / 8] ^= (uint8_t)(1 << i % 8);
    }
    cb_writer_free(&writer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tree_equals_its_planes_after_writing_and_reading),
        cmocka_unit_test(a_floor_is_pruned_and_damage_is_refused_or_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
