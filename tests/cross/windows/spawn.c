// Wine starts a Linux program but cannot wait for it, so a shell leaves the results in files.
#include "tests/support/spawn.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/text.h"
#include "tests/support/scratch.h"

#include <windows.h>

#define SCRIPT ".host.sh"
#define OUTPUT ".host.out"
#define ERRORS ".host.err"
#define EXIT_CODE ".host.exit"

enum { PATIENCE_S = 600, NAP_MS = 10 };

static void add_word(cb_writer *script, const char *before, const char *word)
{
    cb_writer_format(script, "%s'", before);
    for (; *word; word++) {
        cb_writer_format(script, *word == '\'' ? "'\\%c'" : "%c", *word);
    }
    cb_writer_format(script, "'");
}

static void write_script(const char *const *words, command_files files)
{
    cb_writer script = {0};
    add_word(&script, ": >" OUTPUT "\nCITYBAKE_CACHE=$PWD/default-cache ", CB_TEST_COMMAND);
    for (; *words; words++) {
        add_word(&script, " ", *words);
    }
    add_word(&script, " <", files.input ? files.input : "/dev/null");
    add_word(&script, " >", files.output ? files.output : OUTPUT);
    cb_writer_format(&script, " 2>" ERRORS "\necho $? >.host.part\nmv .host.part " EXIT_CODE "\n");
    assert_false(script.failed);
    write_bytes(SCRIPT, script.data, script.size);
    cb_writer_free(&script);
}

static cb_writer take_file(const char *path)
{
    cb_writer content = {0};
    cb_error error;
    assert_ok(cb_file_read(path, INT32_MAX, &content, &error), error);
    assert_int_equal(remove(path), 0);
    return content;
}

static void move_into(FILE *to, const char *path)
{
    cb_writer content = take_file(path);
    assert_int_equal(fwrite(content.data, 1, content.size, to), content.size);
    cb_writer_free(&content);
}

int spawn_and_wait(const char *const *words, command_files files, FILE *out, FILE *err)
{
    write_script(words, files);
    char line[] = "sh " SCRIPT;
    STARTUPINFOA start = {.cb = sizeof start};
    PROCESS_INFORMATION child;
    assert_that(
        CreateProcessA("Z:\\bin\\sh", line, NULL, NULL, FALSE, 0, NULL, NULL, &start, &child),
        "cannot run the host's shell: error %lu", GetLastError());
    const double deadline_s = cb_clock_seconds() + PATIENCE_S;
    while (GetFileAttributesA(EXIT_CODE) == INVALID_FILE_ATTRIBUTES) {
        assert_that(cb_clock_seconds() < deadline_s, "%s did not end", CB_TEST_COMMAND);
        Sleep(NAP_MS);
    }
    move_into(out, OUTPUT);
    move_into(err, ERRORS);
    remove(SCRIPT);
    cb_writer text = take_file(EXIT_CODE);
    const int exit_code = (int)strtol((const char *)text.data, NULL, 10);
    cb_writer_free(&text);
    return exit_code;
}
