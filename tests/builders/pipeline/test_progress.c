// What a build says about how far it has come.
#include "builders/pipeline/build.h"
#include "tests/support/bake.h"

typedef struct shares {
    double after[8];
    uint64_t total;
} shares;

static void note_share(void *user, const char *step, uint64_t done, uint64_t total, double share)
{
    shares *seen = user;
    if (strcmp(step, "bake") == 0 && done < CB_COUNT_OF(seen->after)) {
        seen->after[done] = share;
        seen->total = total;
    }
}

TEST(a_full_tile_counts_for_more_than_three_that_hold_a_crate)
{
    write_scene("scene.json", "{'version': 1, 'objects': ["
                              "{'type': 'box', 'size': [120, 1, 120], 'position': [64, 0, 64]},"
                              "{'type': 'box', 'size': [2, 1, 2], 'position': [192, 0, 64]},"
                              "{'type': 'box', 'size': [2, 1, 2], 'position': [64, 0, 192]},"
                              "{'type': 'box', 'size': [2, 1, 2], 'position': [192, 0, 192]}]}");
    shares seen = {0};
    cb_build_report report = {0};
    cb_error error;
    const cb_build_def def = {.input = "scene.json",
                              .output = "world",
                              .only = "nav",
                              .threads = 1,
                              .progress = note_share,
                              .progress_user = &seen};
    assert_ok(cb_build(&def, &report, &error), error);
    cb_build_report_free(&report);
    assert_int_equal(seen.total, 4);
    assert_true(seen.after[0] == 0 && seen.after[1] > 0.5 && seen.after[4] == 1);
    assert_true(seen.after[1] < seen.after[2] && seen.after[2] < seen.after[3] &&
                seen.after[3] < 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_full_tile_counts_for_more_than_three_that_hold_a_crate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
