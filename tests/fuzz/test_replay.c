// Replays the inputs of found/TARGET/, each of which does harm once some check is missing, and
// keeps the targets' seeds alive.
#include "base/text.h"
#include "builders/package/folder.h"
#include "tests/fuzz/targets.h"
#include "tests/support/scratch.h"

// Returns how many inputs there were.
static size_t replay(const fuzz_target *target, const char *folder, bool must_accept)
{
    cb_strings names = {0};
    cb_folder_list(folder, &names, NULL);
    for (size_t i = 0; i < names.count; i++) {
        cb_writer input = fuzz_read(folder, names.items[i]);
        const cb_status status = target->run(cb_writer_bytes(&input));
        assert_that(must_accept ? status == CB_OK : status != CB_ERR_MEMORY, "%s/%s: %s", folder,
                    names.items[i], cb_status_name(status));
        cb_writer_free(&input);
    }
    const size_t count = names.count;
    cb_strings_free(&names);
    return count;
}

// A target that turned its own seeds away would fuzz nothing but its first check.
TEST(each_target_accepts_its_seeds)
{
    fuzz_furnish();
    for (const fuzz_target *target = fuzz_targets; target->name; target++) {
        char *folder = cb_format("seeds/%s", target->name);
        target->write_seeds(folder);
        assert_true(replay(target, folder, true) > 0);
        free(folder);
    }
}

TEST(what_was_found_does_no_harm)
{
    fuzz_furnish();
    size_t count = 0;
    for (const fuzz_target *target = fuzz_targets; target->name; target++) {
        char *folder = cb_format(CB_TEST_SOURCE_DIR "/tests/fuzz/found/%s", target->name);
        count += replay(target, folder, false);
        free(folder);
    }
    assert_true(count > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(each_target_accepts_its_seeds),
        scratch_test(what_was_found_does_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
