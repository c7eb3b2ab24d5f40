#include "base/bytes.h"
#include "tests/support/check.h"

static const int64_t VARINTS[] = {0, -1, 63, -64, 64, 1 << 20, INT64_MAX, INT64_MIN};

static cb_writer sample(void)
{
    cb_writer writer = {0};
    cb_writer_u32(&writer, 0x04030201);
    cb_writer_i32(&writer, -7);
    cb_writer_vec3(&writer, (cb_vec3){1.5, -2, 4511000.001});
    cb_writer_text(&writer, "pier");
    for (size_t i = 0; i < sizeof VARINTS / sizeof *VARINTS; i++) {
        cb_writer_varint(&writer, VARINTS[i]);
    }
    return writer;
}

static bool reads_as_sample(cb_reader *reader)
{
    bool same = cb_reader_u32(reader) == 0x04030201;
    same &= cb_reader_i32(reader) == -7;
    same &= cb_reader_vec3(reader).z == 4511000.001;
    same &= strcmp(cb_reader_text(reader), "pier") == 0;
    for (size_t i = 0; i < sizeof VARINTS / sizeof *VARINTS; i++) {
        same &= cb_reader_varint(reader) == VARINTS[i];
    }
    return same;
}

TEST(values_come_back_and_are_little_endian)
{
    cb_writer writer = sample();
    cb_reader reader = cb_reader_of(cb_writer_bytes(&writer));
    assert_memory_equal(writer.data, "\1\2\3\4", 4);
    assert_true(reads_as_sample(&reader));
    assert_true(cb_reader_done(&reader));
    cb_writer_free(&writer);
}

TEST(data_cut_at_any_length_fails)
{
    cb_writer writer = sample();
    for (size_t size = 0; size < writer.size; size++) {
        cb_reader reader = cb_reader_of((cb_bytes){writer.data, size});
        assert_false(reads_as_sample(&reader));
        assert_true(reader.failed);
    }
    cb_writer_free(&writer);
}

TEST(a_count_that_would_wrap_fails)
{
    const uint8_t bytes[] = {0xFF, 0xFF, 0xFF, 0xFF, 0, 0, 0, 0};
    cb_reader reader = cb_reader_of((cb_bytes){bytes, sizeof bytes});
    assert_null(cb_reader_take(&reader, SIZE_MAX / 2 + 2, 2));
    reader = cb_reader_of((cb_bytes){bytes, sizeof bytes});
    assert_int_equal(cb_reader_count(&reader, 1), 0);
    assert_true(reader.failed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_come_back_and_are_little_endian),
        cmocka_unit_test(data_cut_at_any_length_fails),
        cmocka_unit_test(a_count_that_would_wrap_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
