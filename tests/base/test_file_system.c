#include "base/file_system.h"
#include "base/text.h"
#include "tests/support/bake.h"

#include <stdio.h>

static cb_status try_open(const char *path)
{
    const cb_file_system files = cb_file_system_default();
    void *file;
    uint64_t size;
    const cb_status status = files.open(NULL, path, &file, &size);
    if (status == CB_OK) {
        files.close(NULL, file);
    }
    return status;
}

TEST(only_regular_files_exist)
{
    write_text("folder/file", "text");
    assert_int_equal(try_open("folder/file"), CB_OK);
    static const char *const others[] = {"folder", "absent",    "absent/file", "folder/file/below",
                                         "",       "/dev/null", "NUL",         "\xFF\xFE"};
    for (size_t i = 0; i < CB_COUNT_OF(others); i++) {
        assert_that(try_open(others[i]) == CB_ERR_NO_FILE, "\"%s\" is there", others[i]);
    }
}

TEST(offsets_pass_32_bits_and_a_read_past_the_end_fails)
{
    const uint64_t far_away = (UINT64_C(1) << 32) + 5;
    FILE *sparse = fopen("sparse", "wb");
    assert_non_null(sparse);
    assert_true(fputs("0123456789", sparse) >= 0 &&
                fseeko(sparse, (off_t)far_away, SEEK_SET) == 0 && fputs("end", sparse) >= 0 &&
                fclose(sparse) == 0);

    const cb_file_system files = cb_file_system_default();
    void *file;
    uint64_t size;
    char text[5] = "";
    assert_int_equal(files.open(NULL, "sparse", &file, &size), CB_OK);
    assert_int_equal(size, far_away + 3);
    assert_int_equal(files.read(NULL, file, far_away, text, 3), CB_OK);
    assert_string_equal(text, "end");
    assert_int_equal(files.read(NULL, file, 2, text, 3), CB_OK);
    assert_string_equal(text, "234");
    assert_int_equal(files.read(NULL, file, far_away, text, 4), CB_ERR_IO);
    files.close(NULL, file);
}

TEST(an_open_file_can_be_removed_and_still_read)
{
    write_text("zone", "old");
    const cb_file_system files = cb_file_system_default();
    void *file;
    uint64_t size;
    char text[4] = "";
    assert_int_equal(files.open(NULL, "zone", &file, &size), CB_OK);
    assert_int_equal(remove("zone"), 0);
    assert_int_equal(files.read(NULL, file, 0, text, 3), CB_OK);
    assert_string_equal(text, "old");
    files.close(NULL, file);
}

TEST(a_world_opens_from_a_long_path_in_any_script)
{
    write_scene("scene.json", "{'version': 1, 'objects': [{'type': 'box', 'size': [8, 1, 8]}]}");
    char *folder = cb_format("Städte/%0150d/../%0150d/%0150d/世界🌆", 1, 1, 2);
    bake_file("scene.json", folder);
    cb_world_close(open_world(folder));
    free(folder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(only_regular_files_exist),
        scratch_test(offsets_pass_32_bits_and_a_read_past_the_end_fails),
        scratch_test(an_open_file_can_be_removed_and_still_read),
        scratch_test(a_world_opens_from_a_long_path_in_any_script),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
