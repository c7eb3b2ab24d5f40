#include "base/memory.h"
#include "base/number.h"
#include "base/random.h"
#include "tests/support/check.h"

#include <stdio.h>

static void assert_reads(const char *text, double wanted, const char *rest)
{
    double value = NAN;
    const char *end = cb_number_read(text, &value);
    assert_that(end && value == wanted && signbit(value) == signbit(wanted),
                "\"%.60s\" reads as %.17g, not %.17g", text, value, wanted);
    assert_string_equal(end, rest);
}

TEST(test_usual_spellings_are_read_up_to_their_end)
{
    assert_reads("+1.", 1, "");
    assert_reads("-.5,2", -0.5, ",2");
    assert_reads("-0", -0.0, "");
    assert_reads("1.5D+02 ", 150, " ");
    assert_reads("\u22122.5e-1", -0.25, "");
    assert_reads("3e+", 3, "e+");
    assert_reads("0x10", 0, "x10");
    assert_reads("1e99999999999999999999999", INFINITY, "");
    assert_reads("1e-400", 0, "");
    double value;
    assert_string_equal(cb_number_read_marked("2,25.", ',', &value), ".");
    assert_near(value, 2.25, 0);
}

TEST(test_other_words_are_not_numbers)
{
    static const char *const words[] = {"", " 1", "-", ".", "+.e1", "e5", "nan", "inf", "--1"};
    for (size_t i = 0; i < CB_COUNT_OF(words); i++) {
        double value;
        assert_null(cb_number_read(words[i], &value));
    }
}

TEST(test_a_tie_is_broken_by_a_digit_however_far_out)
{
    char text[2048];
    snprintf(text, sizeof text, "9007199254740993.%01500d", 0);
    assert_reads(text, 9007199254740992.0, "");
    snprintf(text, sizeof text, "9007199254740993.%01500d", 1);
    assert_reads(text, 9007199254740994.0, "");
}

TEST(test_rounding_agrees_with_the_c_library)
{
    uint64_t seed = 1;
    for (int i = 0; i < 200000; i++) {
        const int range = i % 4 == 0 ? 1070 : 40;
        const double value = ldexp(cb_random_between(&seed, -1, 1),
                                   (int)cb_random_below(&seed, 2 * (uint32_t)range) - range);
        char text[400];
        snprintf(text, sizeof text, i % 2 ? "%.*f" : "%.*e", (int)cb_random_below(&seed, 24),
                 value);
        if (isfinite(value)) {
            assert_reads(text, strtod(text, NULL), "");
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_usual_spellings_are_read_up_to_their_end),
        cmocka_unit_test(test_other_words_are_not_numbers),
        cmocka_unit_test(test_a_tie_is_broken_by_a_digit_however_far_out),
        cmocka_unit_test(test_rounding_agrees_with_the_c_library),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
