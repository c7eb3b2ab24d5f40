// Labels that are repaired change by change, against a flood of the voxels.
#include "base/memory.h"
#include "base/random.h"
#include "base/sets.h"
#include "runtime/air/ways/search.h"
#include "tests/support/check.h"

// A cell is made of 2 x 2 x 2 parts, each free or closed.
enum { CELLS = 7, LAYERS = 2, SIDE = 2 * CELLS, PARTS = SIDE * SIDE * 2 * LAYERS, PART = 32 };
enum { ALL_FREE = 255, ABSENT = 256 };

typedef struct model {
    cb_ways ways;
    cb_cell_graph *graphs[ALL_FREE];         // By pattern.
    uint32_t patterns[LAYERS][CELLS][CELLS]; // A bit for each free part, or ABSENT.
} model;

static bool has_part(uint32_t pattern, int x, int y, int z)
{
    return pattern >> (x % 2 + z % 2 * 2 + y % 2 * 4) & 1;
}

static cb_cell_graph *graph_of(uint32_t pattern)
{
    static cb_plane open;
    for (int y = 0; y < CB_CELL_VOXELS; y++) {
        for (int z = 0; z < CB_CELL_VOXELS; z++) {
            open.rows[y][z] = (uint64_t)UINT32_MAX * has_part(pattern, 0, y / PART, z / PART) |
                              (uint64_t)UINT32_MAX * has_part(pattern, 1, y / PART, z / PART)
                                  << PART;
        }
    }
    return cb_cell_graph_build(NULL, &open);
}

static void set_cell(model *m, int x, int y, int z, uint32_t pattern)
{
    const cb_block_kind kind = pattern == ABSENT     ? CB_BLOCK_ABSENT
                               : pattern == ALL_FREE ? CB_BLOCK_OPEN
                               : pattern             ? CB_BLOCK_CELL
                                                     : CB_BLOCK_CLOSED;
    m->patterns[y][z][x] = pattern;
    assert_true(cb_ways_set(&m->ways, (cb_cell_range){{x, y, z}, {x + 1, y + 1, z + 1}}, kind,
                            kind == CB_BLOCK_CELL ? m->graphs[pattern] : NULL));
}

static bool is_free(const model *m, int part, cb_outlook outlook)
{
    const int x = part % SIDE, z = part / SIDE % SIDE, y = part / SIDE / SIDE;
    const uint32_t pattern = m->patterns[y / 2][z / 2][x / 2];
    return pattern == ABSENT ? outlook == CB_PERHAPS : has_part(pattern, x, y, z);
}

static const cb_room *room_of(const model *m, int part)
{
    const int x = part % SIDE, z = part / SIDE % SIDE, y = part / SIDE / SIDE;
    cb_way_end end;
    assert_true(
        cb_ways_locate(&m->ways, cb_scale((cb_vec3){x + 0.5, y + 0.5, z + 0.5}, PART), &end));
    return cb_way_end_room(&end);
}

static void flood_parts(const model *m, cb_outlook outlook, uint32_t sets[PARTS])
{
    cb_sets_reset(sets, PARTS);
    for (int i = 0; i < PARTS; i++) {
        for (int step = 1; step < PARTS && is_free(m, i, outlook); step *= SIDE) {
            if (i / step % SIDE > 0 && is_free(m, i - step, outlook)) {
                cb_sets_join(sets, (uint32_t)i, (uint32_t)(i - step));
            }
        }
    }
    cb_sets_number(sets, PARTS);
}

// Connected parts have one label. With CB_SURELY, no others have it.
static void check(const model *m, cb_outlook outlook)
{
    uint32_t sets[PARTS];
    uint64_t labels[PARTS] = {0};
    flood_parts(m, outlook, sets);
    for (int i = 0; i < PARTS; i++) {
        if (!is_free(m, i, outlook)) {
            continue;
        }
        const uint64_t label = room_of(m, i)->labels[outlook];
        assert_true(label != 0);
        if (!labels[sets[i]]) {
            for (int k = 0; outlook == CB_SURELY && k < PARTS; k++) {
                assert_true(labels[k] != label);
            }
            labels[sets[i]] = label;
        }
        assert_int_equal(label, labels[sets[i]]);
    }
}

TEST(labels_stay_true_through_any_changes)
{
    static model m;
    for (uint32_t pattern = 1; pattern < ALL_FREE; pattern++) {
        m.graphs[pattern] = graph_of(pattern);
    }
    cb_ways_init(&m.ways, NULL, (cb_cell_range){{0, 0, 0}, {CELLS, LAYERS, CELLS}});
    uint64_t seed = 1;
    for (int round = 0; round < 3000; round++) {
        // Some rounds change so much that all is labelled afresh.
        for (int i = round % 100 ? 1 : 80; i > 0; i--) {
            const uint32_t kinds[] = {0, ALL_FREE, ABSENT}, kind = cb_random_below(&seed, 24);
            const int at = (int)cb_random_below(&seed, LAYERS * CELLS * CELLS);
            set_cell(&m, at % CELLS, at / CELLS / CELLS, at / CELLS % CELLS,
                     kind < 3 ? kinds[kind] : cb_random_below(&seed, ALL_FREE));
        }
        cb_ways_settle(&m.ways);
        check(&m, CB_SURELY);
        check(&m, CB_PERHAPS);
    }
    cb_ways_free(&m.ways);
    for (uint32_t pattern = 1; pattern < ALL_FREE; pattern++) {
        cb_release(NULL, m.graphs[pattern]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(labels_stay_true_through_any_changes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
