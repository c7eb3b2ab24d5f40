#include "tests/builders/farm/mock_slurm.h"

#include "base/file.h"

int mock_slurm_enter(void **state)
{
    const char *path = getenv("PATH");
    setenv("REAL_PATH", path ? path : "/usr/bin:/bin", 0);
    setenv("PATH", CB_TEST_SOURCE_DIR "/tests/builders/farm/mock", 1);
    return scratch_enter(state);
}

const char *recorded(const char *path)
{
    static cb_writer text;
    cb_writer_free(&text);
    return cb_file_read(path, 1 << 20, &text, NULL) == CB_OK ? (const char *)text.data : "";
}

size_t count_of(const char *text, const char *part)
{
    size_t count = 0;
    for (const char *at = strstr(text, part); at; at = strstr(at + 1, part)) {
        count++;
    }
    return count;
}
