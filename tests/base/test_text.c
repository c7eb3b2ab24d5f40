#include "base/text.h"
#include "tests/support/check.h"

TEST(test_formatted_text_of_any_length_is_appended)
{
    cb_writer writer = {0};
    cb_writer_format(&writer, "%5000s", "a");
    cb_writer_format(&writer, "%s%d", "%n", 42);
    assert_int_equal(writer.size, 5004);
    assert_string_equal((char *)writer.data + 4999, "a%n42");
    cb_writer_free(&writer);
}

TEST(test_slips_get_a_suggestion_and_other_words_none)
{
    static const char *const words[] = {"radius", "height", "climb", "cell_size", "cell_height"};
    static const char *const slips[][2] = {{"raduis", "radius"},
                                           {"HEIGHT", "height"},
                                           {"clim", "climb"},
                                           {"cellSize", "cell_size"},
                                           {"radius_metres", "radius"}};
    for (size_t i = 0; i < CB_COUNT_OF(slips); i++) {
        const char *found = cb_nearest_word(slips[i][0], words, CB_COUNT_OF(words));
        assert_string_equal(found ? found : "", slips[i][1]);
    }
    char *long_word = cb_format("%0999d", 0);
    assert_null(cb_nearest_word(long_word, words, CB_COUNT_OF(words)));
    assert_null(cb_nearest_word("banana", words, CB_COUNT_OF(words)));
    assert_null(cb_nearest_word("", words, CB_COUNT_OF(words)));
    assert_null(cb_nearest_word("9", (const char *const[]){"1", "2"}, 2));
    free(long_word);
}

TEST(test_a_place_never_pushes_the_cause_out_of_a_message)
{
    cb_error error;
    cb_error_set(&error, "cause");
    cb_error_prefix(&error, "line %d", 3);
    cb_error_prefix(&error, "%*s", (int)sizeof error.message - 8, "file");
    assert_string_equal(error.message, "line 3: cause");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_formatted_text_of_any_length_is_appended),
        cmocka_unit_test(test_slips_get_a_suggestion_and_other_words_none),
        cmocka_unit_test(test_a_place_never_pushes_the_cause_out_of_a_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
