#include "base/def.h"
#include "tests/support/check.h"

// Defs are arrays here: struct_size, then fields. The library's own has two fields.
enum { OLDER = 8, OURS = 12, NEWER = 16 };

TEST(test_an_older_or_missing_def_gets_defaults)
{
    uint32_t ours[3] = {9, 9, 9};
    assert_int_equal(cb_def_read(ours, OURS, (uint32_t[]){OLDER, 5, 6}, "def", NULL), CB_OK);
    assert_true(ours[1] == 5 && ours[2] == 0);
    assert_int_equal(cb_def_read(ours, OURS, NULL, "def", NULL), CB_OK);
    assert_int_equal(ours[1], 0);
}

TEST(test_a_newer_def_is_refused_only_if_it_uses_a_new_field)
{
    uint32_t ours[3], theirs[4] = {NEWER, 5, 6, 0};
    cb_error error;
    assert_ok(cb_def_read(ours, OURS, theirs, "cb_thing_def", &error), error);
    assert_int_equal(ours[2], 6);
    theirs[3] = 1U << 31;
    assert_int_equal(cb_def_read(ours, OURS, theirs, "cb_thing_def", &error), CB_ERR_ARGUMENT);
    assert_contains(error.message, "cb_thing_def sets a field");
}

TEST(test_an_unset_size_is_refused)
{
    uint32_t ours[3] = {0}, zeroed[3] = {0}, garbage[3] = {0xCDCDCDCD};
    cb_error error;
    assert_int_equal(cb_def_read(ours, OURS, zeroed, "cb_thing_def", &error), CB_ERR_ARGUMENT);
    assert_contains(error.message, "sizeof(cb_thing_def)");
    assert_int_equal(cb_def_read(ours, OURS, garbage, "cb_thing_def", NULL), CB_ERR_ARGUMENT);
    assert_int_equal(cb_def_write(garbage, ours, OURS), CB_ERR_ARGUMENT);
    assert_int_equal(cb_def_write(NULL, ours, OURS), CB_ERR_ARGUMENT);
}

TEST(test_a_result_stops_at_the_end_of_an_older_struct)
{
    uint32_t theirs[3] = {OLDER, 9, 9};
    assert_int_equal(cb_def_write(theirs, (uint32_t[]){OURS, 5, 6}, OURS), CB_OK);
    assert_true(theirs[0] == OLDER && theirs[1] == 5 && theirs[2] == 9);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_an_older_or_missing_def_gets_defaults),
        cmocka_unit_test(test_a_newer_def_is_refused_only_if_it_uses_a_new_field),
        cmocka_unit_test(test_an_unset_size_is_refused),
        cmocka_unit_test(test_a_result_stops_at_the_end_of_an_older_struct),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
