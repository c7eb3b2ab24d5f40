#include "base/encoding.h"
#include "base/memory.h"
#include "tests/support/scratch.h"

#define BYTES(literal) ((cb_bytes){(const uint8_t *)(literal), sizeof(literal) - 1})

static void assert_cleans(cb_bytes saved, const char *wanted)
{
    cb_writer text = {0};
    cb_error error;
    write_bytes("saved.txt", saved.data, saved.size);
    assert_ok(cb_text_read("saved.txt", 1000, &text, &error), error);
    assert_string_equal(text.data, wanted);
    assert_int_equal(text.size, strlen(wanted));
    cb_writer_free(&text);
}

static void assert_named(cb_bytes saved, const char *cause)
{
    cb_writer text = {0};
    cb_error error;
    write_bytes("saved.txt", saved.data, saved.size);
    assert_int_equal(cb_text_read("saved.txt", 1000, &text, &error), CB_ERR_INPUT);
    assert_contains(error.message, "saved.txt");
    assert_contains(error.message, cause);
    cb_writer_free(&text);
}

TEST(test_wide_text_in_either_order_with_or_without_a_mark)
{
    static const uint16_t utf16[] = u"\uFEFFo caf\u00E9 \U0001F3D9\r\nv 1\r\n";
    static const uint32_t utf32[] = U"\uFEFFo caf\u00E9 \U0001F3D9\r\nv 1\r\n";
    for (size_t form = 0; form < 8; form++) {
        const size_t width = form & 1 ? 4 : 2;
        const size_t count = (width == 4 ? CB_COUNT_OF(utf32) : CB_COUNT_OF(utf16)) - 1;
        cb_writer saved = {0};
        for (size_t i = form & 2 ? 1 : 0; i < count; i++) {
            const uint32_t unit = width == 4 ? utf32[i] : utf16[i];
            for (size_t k = 0; k < width; k++) {
                cb_writer_u8(&saved, (uint8_t)(unit >> 8 * (form & 4 ? width - 1 - k : k)));
            }
        }
        assert_cleans(cb_writer_bytes(&saved), "o caf\u00E9 \U0001F3D9\nv 1\n");
        cb_writer_free(&saved);
    }
}

TEST(test_bytes_that_are_not_utf8_are_windows_1252)
{
    assert_cleans(BYTES("caf\xE9 \x80 \x93x\x94"), "caf\u00E9 \u20AC \u201Cx\u201D");
    assert_cleans(BYTES("\u00E9 and \xE9"), "\u00E9 and \u00E9");
    assert_cleans(BYTES("\xC0\xAF \xED\xA0\xA1"), "\u00C0\u00AF \u00ED\u00A0\u00A1");
}

TEST(test_marks_go_and_lines_keep_their_numbers)
{
    assert_cleans(BYTES(""), "");
    assert_cleans(BYTES("\uFEFF"), "");
    assert_cleans(BYTES("\uFEFFx\r\n\r\ny\r\rz\r\r\n\x1A"), "x\n\ny\n\nz\n");
    assert_cleans(BYTES("x\r"), "x\n");
}

TEST(test_what_is_not_text_is_named)
{
    assert_named(BYTES("version https://git-lfs.github.com/spec/v1\n"), "git lfs pull");
    assert_named(BYTES("\x1F\x8B\x08\0\0"), "gzip");
    assert_named(BYTES("PK\3\4\24\0"), "zip");
    assert_named(BYTES("\x89PNG\r\n\x1A\n\0\0\0\rIHDR"), "binary");
    assert_named(BYTES("v 1 2 3\nv 4 5 6\n\0\0\0\0"), "damaged");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(test_wide_text_in_either_order_with_or_without_a_mark),
        scratch_test(test_bytes_that_are_not_utf8_are_windows_1252),
        scratch_test(test_marks_go_and_lines_keep_their_numbers),
        scratch_test(test_what_is_not_text_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
