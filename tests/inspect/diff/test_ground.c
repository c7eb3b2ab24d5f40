#include "base/random.h"
#include "inspect/totals/summary.h"
#include "tests/inspect/diff/street.h"

// It stands across the corner of four tiles, and is 6 by 4 m. The walker keeps 0.5 m from its
// walls, and a cell of 0.25 m more from the edge of a roof.
#define HUT "{'type': 'box', 'name': 'hut', 'size': [6, 3, 4], 'position': [0, 1.5, 0]"
#define ACTS "'act': ['1', '2', '3']"
#define HUT_LOST_M2 (7.0 * 5)
#define HUT_ROOF_M2 (4.5 * 2.5)

TEST(a_hut_takes_its_footprint_and_gives_its_roof)
{
    bake_street("old", (street_plan){0});
    bake_street("new", (street_plan){.objects = HUT "},"});
    cb_diff diff = diff_folders("old", "new");
    assert_int_equal(diff.ground.count, 2);
    const cb_ground_change *lost = &diff.ground.items[0], *gained = &diff.ground.items[1];
    assert_true(!lost->is_gain && gained->is_gain);
    assert_near(lost->area_m2, HUT_LOST_M2, 2);
    assert_near(lost->at.y, 0, 0.2);
    assert_near(lost->bounds.max.x, 3.5, 0.3);
    assert_near(gained->area_m2, HUT_ROOF_M2, 1);
    assert_near(gained->at.y, 3, 0.2);
    assert_near(diff_total(&diff, "").lost_m2, lost->area_m2, 1e-9);
    assert_int_equal(lost->objects.count, 1);
    assert_string_equal(lost->objects.items[0], "added hut (box) at street.json:2");
    cb_diff_free(&diff);
}

TEST(a_floor_is_another_a_storey_higher_but_not_a_step_lower)
{
#define DECK "{'type': 'box', 'size': [11.5, 0.2, 11.5], 'position': [16, "
    bake_street("old", (street_plan){.objects = DECK "4, 0]},"});
    bake_street("high", (street_plan){.objects = DECK "8, 0]},"});
    bake_street("low", (street_plan){.objects = DECK "3.8, 0]},"});
    cb_diff high = diff_folders("old", "high"), low = diff_folders("old", "low");
    assert_near(diff_total(&high, "").lost_m2, 100, 1);
    assert_near(diff_total(&high, "").gained_m2, 100, 1);
    assert_string_equal(high.ground.items[0].objects.items[0], "changed box at street.json:2");
    assert_true(low.differs);
    assert_int_equal(low.ground.count, 0);
    assert_string_equal(low.zones.items[0].objects.items[0], "changed box at street.json:2");
    cb_diff_free(&high);
    cb_diff_free(&low);
}

TEST(the_same_bytes_in_another_act_are_a_change)
{
    bake_street("old", (street_plan){.objects = HUT ", 'when': {'act': ['2']}},", .states = ACTS});
    bake_street("new", (street_plan){.objects = HUT ", 'when': {'act': ['3']}},", .states = ACTS});
    cb_diff diff = diff_folders("old", "new");
    assert_near(diff_total(&diff, "").lost_m2, 0, 1e-9);
    assert_near(diff_total(&diff, "act=2").gained_m2, HUT_LOST_M2, 2);
    assert_near(diff_total(&diff, "act=3").lost_m2, HUT_LOST_M2, 2);
    assert_int_equal(diff.patch_files, 1);
    assert_true(diff.zones.count >= 4);
    cb_diff_free(&diff);
}

TEST(a_change_that_needs_three_states_at_once_is_found)
{
    bake_street("old", (street_plan){.states = ACTS});
    bake_street("new",
                (street_plan){.objects = HUT ", 'when': {'act': ['3'], 'a': ['on'], 'b': ['on']}},",
                              .states = ACTS ", 'a': ['off', 'on'], 'b': ['off', 'on']"});
    cb_diff diff = diff_folders("old", "new");
    assert_int_equal(diff.ground.count, 2);
    const char *states = diff.ground.items[0].scope.text;
    assert_contains(states, "act=3");
    assert_contains(states, "a=on b=on");
    assert_near(diff_total(&diff, states).lost_m2, HUT_LOST_M2, 2);
    assert_string_equal(diff.notes.items[0], "Only the new world has the state \"a\".");
    cb_diff_free(&diff);
}

TEST(states_values_and_agents_are_matched_by_name)
{
#define WALKER "'walker': {'radius': 0.5}"
#define TRUCK "'truck': {'radius': 1.5}"
#define LATE_HUT HUT ", 'when': {'act': ['2', '3']}},"
    bake_street("old",
                (street_plan){.objects = LATE_HUT, .states = ACTS, .agents = WALKER "," TRUCK});
    bake_street("swapped", (street_plan){.objects = LATE_HUT,
                                         .states = "'act': ['3', '1', '2']",
                                         .agents = TRUCK "," WALKER});
    bake_street("always", (street_plan){.objects = HUT "},", .states = ACTS});
    cb_diff swapped = diff_folders("old", "swapped"), always = diff_folders("always", "swapped");
    assert_int_equal(swapped.agents.count, 2);
    assert_int_equal(swapped.ground.count, 0);
    assert_contains(swapped.notes.items[0], "begins at \"3\"");
    assert_int_equal(always.agents.count, 1);
    assert_string_equal(always.ground.items[0].scope.text, "act=1");
    cb_diff_free(&swapped);
    cb_diff_free(&always);
}

static double area_of(const char *folder, const char *act)
{
    cb_store store;
    cb_nav_source source;
    cb_summary summary;
    cb_error error;
    assert_ok(cb_store_open_path(folder, &store, &error), error);
    assert_ok(cb_store_set_state(&store, "act", act, &error), error);
    assert_ok(cb_nav_source_open(&store, NULL, &source, &error), error);
    assert_ok(cb_summary_make(&source, &summary, &error), error);
    const double area_m2 = summary.nav_m2;
    cb_summary_free(&summary);
    cb_nav_source_close(&source);
    cb_store_close(&store);
    return area_m2;
}

// Crates, ramps and decks, of which some are in one act.
static void write_clutter(uint64_t *random, int count, cb_writer *objects)
{
    for (int i = 0; i < count; i++) {
        double draws[8];
        for (size_t k = 0; k < CB_COUNT_OF(draws); k++) {
            draws[k] = cb_random_between(random, 0, 1);
        }
        const double tilt = i % 2 ? draws[7] * 0.25 : 0;
        cb_writer_format(objects,
                         "{'type': 'box', 'size': [%f, %f, %f], 'position': [%f, %f, %f], "
                         "'rotation': [%f, %f, 0, 1]%s},",
                         2 + 12 * draws[0], 0.2 + draws[1], 2 + 8 * draws[2], 70 * draws[3] - 35,
                         5 * draws[4] * draws[4], 16 * draws[5] - 8, tilt, draws[6],
                         i % 3 == 0 ? ", 'when': {'act': ['2']}" : "");
    }
}

static void check_sums(const cb_diff *there, const cb_diff *back, const char *setting,
                       const char *act)
{
    const cb_ground_total total = diff_total(there, setting), undone = diff_total(back, setting);
    assert_true(total.lost_m2 > 1 && total.gained_m2 > 1);
    assert_near(total.gained_m2 - total.lost_m2, area_of("new", act) - area_of("old", act), 0.01);
    assert_near(undone.lost_m2, total.gained_m2, 1e-3);
    assert_near(undone.gained_m2, total.lost_m2, 1e-3);
}

TEST(gains_less_losses_are_the_change_of_area_and_swap_with_the_worlds)
{
    static const char *const grids[] = {"'tile_size': 32", "'tile_size': 20",
                                        "'tile_size': 48, 'cell_size': 0.4, 'cell_height': 0.2"};
    for (uint64_t seed = 0; seed < 6; seed++) {
        uint64_t random = seed;
        cb_writer before = {0}, after = {0};
        write_clutter(&random, 6, &before);
        cb_writer_format(&after, "%s", (const char *)before.data);
        write_clutter(&random, 3, &before);
        write_clutter(&random, 3, &after);
        bake_street("old", (street_plan){.objects = (const char *)before.data, .states = ACTS});
        bake_street("new", (street_plan){.objects = (const char *)after.data,
                                         .states = ACTS,
                                         .settings = grids[seed % 3]});
        cb_diff there = diff_folders("old", "new"), back = diff_folders("new", "old");
        check_sums(&there, &back, "", "1");
        check_sums(&there, &back, "act=2", "2");
        cb_diff_free(&there);
        cb_diff_free(&back);
        cb_writer_free(&before);
        cb_writer_free(&after);
    }
}

TEST(other_tiles_over_the_same_ground_change_none_of_it)
{
    bake_street("old", (street_plan){0});
    bake_street("new", (street_plan){.settings = "'tile_size': 25"});
    cb_diff diff = diff_folders("old", "new");
    assert_true(diff.differs);
    assert_string_equal(diff.notes.items[0], "The tile size went from 32 to 25.");
    assert_int_equal(diff.ground.count, 0);
    cb_diff_free(&diff);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_hut_takes_its_footprint_and_gives_its_roof),
        scratch_test(a_floor_is_another_a_storey_higher_but_not_a_step_lower),
        scratch_test(the_same_bytes_in_another_act_are_a_change),
        scratch_test(a_change_that_needs_three_states_at_once_is_found),
        scratch_test(states_values_and_agents_are_matched_by_name),
        scratch_test(gains_less_losses_are_the_change_of_area_and_swap_with_the_worlds),
        scratch_test(other_tiles_over_the_same_ground_change_none_of_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
