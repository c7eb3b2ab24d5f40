#include "base/random.h"
#include "navgen/floors.h"
#include "tests/support/check.h"
#include "tests/svo/reference.h"

// Heights are even and the walker's is odd: versions of Recast differ on a gap that just fits.
enum { SIDE = 48, COLUMNS = SIDE * SIDE, SLABS = 24, HEIGHT = 9, CLIMB = 4, LEVELS = 32 };

typedef struct field {
    uint8_t cells[COLUMNS][LEVELS + 1]; // Zero if open, and else the area plus one.
    uint32_t starts[COLUMNS + 1];
    uint64_t changes[SIDE];
    cb_span spans[COLUMNS * LEVELS / 2];
    reference_span wanted[COLUMNS * LEVELS / 2];
} field;

// Steps, walls, decks, low roofs and pits.
static void add_slab(field *f, uint64_t *seed)
{
    const uint32_t x0 = cb_random_below(seed, SIDE), x1 = x0 + 1 + cb_random_below(seed, 20);
    const uint32_t z0 = cb_random_below(seed, SIDE), z1 = z0 + 1 + cb_random_below(seed, 20);
    const uint32_t low = cb_random_below(seed, cb_random_below(seed, 2) ? 4 : 24);
    const uint32_t levels = 1 + cb_random_below(seed, 3), fill = cb_random_below(seed, 5);
    for (uint32_t z = z0; z < CB_MIN(z1, SIDE); z++) {
        for (uint32_t x = x0; x < CB_MIN(x1, SIDE); x++) {
            memset(&f->cells[z * SIDE + x][low], (int)fill, levels);
        }
    }
}

static cb_columns random_columns(field *f, uint64_t seed)
{
    memset(f->cells, 0, sizeof f->cells);
    for (int i = 0; i < COLUMNS; i++) {
        f->cells[i][0] = CB_AREA_GROUND + 1;
    }
    for (int i = 0; i < SLABS; i++) {
        add_slab(f, &seed);
    }
    uint32_t count = 0;
    for (int i = 0; i < COLUMNS; i++) {
        for (int level = 0, low = 0; level < LEVELS; level++) {
            if (!f->cells[i][level]) {
                low = 2 * level + 2;
            } else if (!f->cells[i][level + 1]) {
                const uint8_t area = (uint8_t)(f->cells[i][level] - 1);
                f->wanted[count] = (reference_span){i % SIDE, i / SIDE, low, 2 * level + 2, area};
                f->spans[count++] = (cb_span){low, 2 * level + 2, cb_floor_tag(area, 0)};
            }
        }
        f->starts[i + 1] = count;
        if (i % SIDE == 0) {
            f->changes[i / SIDE] = 1 | UINT64_C(1) << SIDE;
        } else if (memcmp(f->cells[i], f->cells[i - 1], sizeof f->cells[i]) != 0) {
            f->changes[i / SIDE] |= UINT64_C(1) << i % SIDE;
        }
    }
    return (cb_columns){SIDE, SIDE, f->starts, {f->spans, count, count}, f->changes};
}

static void compare_with_recast(int32_t radius)
{
    static field f;
    int kept = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        const cb_columns columns = random_columns(&f, seed);
        assert_true(reference_floors(f.wanted, columns.spans.count, SIDE, HEIGHT, CLIMB, radius));
        cb_floors floors;
        assert_true(cb_floors_find(&columns, (cb_cell_agent){radius, HEIGHT, CLIMB}, &floors));
        assert_true(cb_floors_erode(&floors, radius));
        for (size_t i = 0; i < columns.spans.count; i++) {
            const reference_span *span = &f.wanted[i];
            assert_that(floors.areas[i] == span->area, "seed %d: area %d, not %d, at %d,%d,%d",
                        (int)seed, floors.areas[i], span->area, span->x, span->high, span->z);
            kept += span->area != CB_AREA_NONE;
        }
        cb_floors_free(&floors);
    }
    assert_true(kept > 10000);
}

TEST(test_filters_keep_exactly_the_floors_that_recast_keeps)
{
    compare_with_recast(0);
}

TEST(test_erosion_keeps_the_floors_that_recast_keeps)
{
    for (int32_t radius = 1; radius <= 5; radius++) {
        compare_with_recast(radius);
    }
}

enum { WIDE = 130, DEEP = 12 };

// Level and sloping sheets, over a grid that is more than two words wide.
static cb_columns random_sheets(uint64_t seed)
{
    cb_voxelizer voxelizer = {WIDE, DEEP, .tag_reach = CLIMB};
    for (uint32_t i = 0; i < SLABS; i++) {
        const double x = cb_random_between(&seed, -30, WIDE), y = cb_random_below(&seed, 30);
        const double length = cb_random_between(&seed, 5, 100), rise = i % 3 ? 0 : 7;
        const cb_voxel_face face = {
            {{x, y, -1}, {x, y, cb_random_between(&seed, 2, 3 * DEEP)}, {x + length, y + rise, -1}},
            cb_floor_tag((uint8_t)(i % 4), 0),
            .blocks = true};
        assert_true(cb_voxelizer_add(&voxelizer, &face));
    }
    cb_columns columns;
    assert_true(cb_voxelizer_run(&voxelizer, &columns));
    cb_voxelizer_free(&voxelizer);
    return columns;
}

// With a climb above its height, a walker may have two floors of one column in reach.
TEST(test_runs_of_equal_columns_get_the_floors_and_two_way_links_of_single_ones)
{
    int linked = 0;
    for (uint64_t seed = 0; seed < 40; seed++) {
        const cb_cell_agent walker = {1, 3, seed % 2 ? 12 : 2};
        cb_columns columns = random_sheets(seed);
        cb_floors runs, singles;
        assert_true(cb_floors_find(&columns, walker, &runs));
        memset(columns.changes, 0xFF, DEEP * cb_change_words(WIDE) * sizeof *columns.changes);
        assert_true(cb_floors_find(&columns, walker, &singles));
        assert_memory_equal(runs.areas, singles.areas, runs.nowhere);
        for (uint32_t i = 0; i < runs.nowhere; i++) {
            for (int k = 0; k < 4 && runs.areas[i]; k++) {
                const uint32_t other = runs.links[i].to[k];
                assert_int_equal(other, singles.links[i].to[k]);
                assert_true(!runs.areas[other] || runs.links[other].to[k ^ 2] == i);
                linked += runs.areas[other] != CB_AREA_NONE;
            }
        }
        cb_floors_free(&runs);
        cb_floors_free(&singles);
        cb_columns_free(&columns);
    }
    assert_true(linked > 10000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_filters_keep_exactly_the_floors_that_recast_keeps),
        cmocka_unit_test(test_erosion_keeps_the_floors_that_recast_keeps),
        cmocka_unit_test(
            test_runs_of_equal_columns_get_the_floors_and_two_way_links_of_single_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
