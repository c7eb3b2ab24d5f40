#include "base/file_system.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

static cb_status open_failure(void)
{
    return errno == ENOENT || errno == ENOTDIR ? CB_ERR_NO_FILE : CB_ERR_IO;
}

static cb_status open_file(void *user, const char *path, void **file, uint64_t *size)
{
    (void)user;
    struct stat facts;
    if (stat(path, &facts) != 0) {
        return open_failure();
    }
    if (!S_ISREG(facts.st_mode)) {
        return CB_ERR_NO_FILE; // Opening a pipe would wait for ever.
    }
    FILE *stream = fopen(path, "rb");
    if (!stream) {
        return open_failure();
    }
    // A build may have renamed a new file into place since the first look.
    if (fstat(fileno(stream), &facts) != 0) {
        fclose(stream);
        return CB_ERR_IO;
    }
    setvbuf(stream, NULL, _IONBF, 0);
    *file = stream;
    *size = (uint64_t)facts.st_size;
    return CB_OK;
}

static cb_status read_file(void *user, void *file, uint64_t offset, void *buffer, size_t size)
{
    (void)user;
    const bool whole =
        fseeko(file, (off_t)offset, SEEK_SET) == 0 && fread(buffer, 1, size, file) == size;
    return whole ? CB_OK : CB_ERR_IO;
}

static void close_file(void *user, void *file)
{
    (void)user;
    fclose(file);
}

cb_file_system cb_file_system_default(void)
{
    return (cb_file_system){sizeof(cb_file_system), open_file, read_file, close_file, NULL};
}
