#include "base/random.h"
#include "base/sets.h"
#include "tests/support/check.h"

enum { COUNT = 60 };

TEST(test_sets_agree_with_relabelling_and_are_numbered_by_lowest_member)
{
    for (uint64_t joins = 0, seed = 1; joins < 100; joins++) {
        uint32_t parents[COUNT], labels[COUNT];
        cb_sets_reset(parents, COUNT);
        cb_sets_reset(labels, COUNT);
        for (uint64_t join = 0; join < joins; join++) {
            const uint32_t a = cb_random_below(&seed, COUNT), b = cb_random_below(&seed, COUNT);
            const uint32_t low = CB_MIN(labels[a], labels[b]), high = CB_MAX(labels[a], labels[b]);
            for (int i = 0; i < COUNT; i++) {
                labels[i] = labels[i] == high ? low : labels[i];
            }
            assert_int_equal(cb_sets_join(parents, a, b), low);
        }
        const uint32_t set_count = cb_sets_number(parents, COUNT);
        uint32_t next = 0;
        for (uint32_t i = 0; i < COUNT; i++) {
            const uint32_t wanted = labels[i] == i ? next++ : parents[labels[i]];
            assert_int_equal(parents[i], wanted);
        }
        assert_int_equal(set_count, next);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_sets_agree_with_relabelling_and_are_numbered_by_lowest_member),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
