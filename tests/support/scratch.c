#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier): for nftw.

#include "tests/support/scratch.h"

#include "base/file.h"
#include "base/text.h"

#include <ftw.h>
#include <stdio.h>
#include <unistd.h>

int scratch_enter(void **state)
{
    const char *root = getenv("TMPDIR");
    char *folder = cb_format("%s/citybake-test-XXXXXX", root && *root ? root : "/tmp");
    *state = folder;
    if (!folder || !mkdtemp(folder) || chdir(folder) != 0) {
        return -1;
    }
    // No test may read or fill the user's own cache.
    char *cache = cb_format("%s/default-cache", folder);
    const int result = cache ? setenv("CITYBAKE_CACHE", cache, 1) : -1;
    free(cache);
    return result;
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *walk)
{
    (void)facts, (void)kind, (void)walk;
    return remove(path);
}

int scratch_leave(void **state)
{
    const int result = chdir("/") == 0 ? nftw(*state, remove_entry, 16, FTW_DEPTH | FTW_PHYS) : -1;
    free(*state);
    return result;
}

void write_bytes(const char *path, const void *data, size_t size)
{
    cb_error error;
    char *folder = cb_path_beside(path, ".");
    assert_ok(cb_folder_make(folder, &error), error);
    free(folder);
    assert_ok(cb_file_write(path, (cb_bytes){data, size}, false, &error), error);
}

void write_text(const char *path, const char *text)
{
    write_bytes(path, text, strlen(text));
}
