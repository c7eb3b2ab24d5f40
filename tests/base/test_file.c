#include "base/file.h"
#include "base/text.h"
#include "tests/support/scratch.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static const cb_bytes NEW = {(const uint8_t *)"new", 3};

static void assert_holds(const char *path, const char *text)
{
    cb_writer content = {0};
    cb_error error;
    assert_ok(cb_file_read(path, strlen(text), &content, &error), error);
    assert_string_equal((char *)content.data, text);
    cb_writer_free(&content);
}

TEST(test_failures_name_the_file_and_the_cause)
{
    write_text("folder/file", "12345");
    cb_writer content = {0};
    cb_error error;
    assert_int_equal(cb_file_read("absent", 9, &content, &error), CB_ERR_NO_FILE);
    assert_contains(error.message, "absent: cannot open");
    assert_int_equal(cb_file_read("folder", 9, &content, &error), CB_ERR_INPUT);
    assert_int_equal(cb_file_read("folder/file", 4, &content, &error), CB_ERR_INPUT);
    assert_contains(error.message, "folder/file: larger");
    assert_int_equal(cb_folder_make("folder/file/below", &error), CB_ERR_INPUT);
    assert_contains(error.message, "folder/file: cannot make");
    assert_int_equal(cb_file_write("folder", NEW, false, &error), CB_ERR_INPUT);
    cb_writer_free(&content);
}

TEST(test_a_write_replaces_the_file_and_leaves_nothing_else)
{
    cb_error error;
    assert_ok(cb_folder_make("a/b//c/", &error), error);
    write_text("a/b/c/file", "old text");
    assert_int_equal(link("a/b/c/file", "held"), 0);
    assert_ok(cb_file_write("a/b/c/file", NEW, true, &error), error);
    assert_holds("a/b/c/file", "new");
    assert_holds("held", "old text");
    assert_true(unlink("a/b/c/file") == 0 && rmdir("a/b/c") == 0);
}

TEST(test_a_write_follows_a_link_unless_it_is_durable)
{
    write_text("store/file", "old");
    assert_int_equal(symlink("store/file", "link"), 0);
    cb_error error;
    assert_ok(cb_file_write("link", NEW, false, &error), error);
    assert_holds("store/file", "new");
    write_text("store/file", "old");
    assert_ok(cb_file_write("link", NEW, true, &error), error);
    assert_holds("link", "new");
    assert_holds("store/file", "old");
}

TEST(test_a_pipe_is_written_in_place)
{
    assert_int_equal(mkfifo("pipe", 0600), 0);
    const int end = open("pipe", O_RDONLY | O_NONBLOCK);
    assert_that(end >= 0, "the pipe did not open");
    cb_error error;
    assert_ok(cb_file_write("pipe", NEW, true, &error), error);
    char text[8] = "";
    assert_int_equal(read(end, text, sizeof text - 1), 3);
    assert_string_equal(text, "new");
    close(end);
}

TEST(test_names_resolve_beside_their_file)
{
    static const char *const cases[][3] = {{"a/scene.json", "m\\x.obj", "a/m/x.obj"},
                                           {"scene.json", "../x.obj", "../x.obj"},
                                           {"a\\b/scene.json", "x.obj", "a\\b/x.obj"},
                                           {"a/scene.json", "/x.obj", "/x.obj"}};
    for (size_t i = 0; i < CB_COUNT_OF(cases); i++) {
        char *path = cb_path_beside(cases[i][0], cases[i][1]);
        assert_string_equal(path, cases[i][2]);
        free(path);
    }
    assert_true(cb_path_has_extension("a/X.OBJ", ".obj"));
    assert_false(cb_path_has_extension("obj", ".obj"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(test_failures_name_the_file_and_the_cause),
        scratch_test(test_a_write_replaces_the_file_and_leaves_nothing_else),
        scratch_test(test_a_write_follows_a_link_unless_it_is_durable),
        scratch_test(test_a_pipe_is_written_in_place),
        cmocka_unit_test(test_names_resolve_beside_their_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
