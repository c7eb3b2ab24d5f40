#include "base/memory.h"
#include "base/random.h"
#include "base/sort.h"
#include "tests/support/check.h"

#include <string.h>

enum { MOST = 2000, WIDEST = 19 };

static size_t width;

static int compare_bytes(const void *a, const void *b)
{
    return memcmp(a, b, width);
}

TEST(test_items_of_any_size_end_as_qsort_leaves_them)
{
    static uint8_t ours[MOST * WIDEST], theirs[MOST * WIDEST];
    cb_sort_in_place(NULL, 0, 1, compare_bytes);
    for (uint64_t round = 0, seed = 1; round < 400; round++) {
        width = 1 + cb_random_below(&seed, WIDEST);
        const size_t count = cb_random_below(&seed, round % 10 ? 60 : MOST);
        const uint32_t values = 1U << cb_random_below(&seed, 9);
        for (size_t i = 0; i < count * width; i++) {
            ours[i] = theirs[i] = (uint8_t)cb_random_below(&seed, values);
        }
        cb_sort_in_place(ours, count, width, compare_bytes);
        qsort(theirs, count, width, compare_bytes);
        assert_int_equal(memcmp(ours, theirs, count * width), 0);
    }
}

// Gives each item its value as late as it can, so that every pivot turns out to be a small one.
static struct {
    uint32_t values[MOST]; // MOST while undecided.
    uint32_t next, suspect, comparisons;
} rival;

static int compare_lazily(const void *left, const void *right)
{
    const uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    rival.comparisons++;
    if (rival.values[a] == MOST && rival.values[b] == MOST) {
        rival.values[a == rival.suspect ? a : b] = rival.next++;
    }
    if (rival.values[a] == MOST || rival.values[b] == MOST) {
        rival.suspect = rival.values[a] == MOST ? a : b;
    }
    return CB_COMPARE(rival.values[a], rival.values[b]);
}

TEST(test_bad_pivots_do_not_make_it_quadratic)
{
    static uint32_t items[MOST];
    for (uint32_t i = 0; i < MOST; i++) {
        items[i] = i;
        rival.values[i] = MOST;
    }
    cb_sort_in_place(items, MOST, sizeof *items, compare_lazily);
    for (uint32_t i = 1; i < MOST; i++) {
        assert_true(rival.values[items[i - 1]] < rival.values[items[i]]);
    }
    const uint32_t log_of_most = 11;
    assert_in_range(rival.comparisons, MOST, 5 * MOST * log_of_most);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_items_of_any_size_end_as_qsort_leaves_them),
        cmocka_unit_test(test_bad_pivots_do_not_make_it_quadratic),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
