#include "inspect/stream/disk.h"

#include "base/file_system.h"
#include "base/hash.h"
#include "base/maths.h"

#include <stdlib.h>

typedef struct open_file {
    void *real;
    uint64_t name;
} open_file;

static cb_status disk_open(void *user, const char *path, void **file, uint64_t *size)
{
    (void)user;
    open_file *opened = malloc(sizeof *opened);
    if (!opened) {
        return CB_ERR_IO;
    }
    const cb_file_system real = cb_file_system_default();
    const cb_status status = real.open(real.user, path, &opened->real, size);
    if (status != CB_OK) {
        free(opened);
        return status;
    }
    opened->name = cb_hash_text(path);
    *file = opened;
    return CB_OK;
}

static cb_status disk_read(void *user, void *file, uint64_t offset, void *buffer, size_t size)
{
    cb_timed_disk *disk = user;
    const open_file *opened = file;
    const bool seeks = disk->head_file != opened->name || disk->head_offset != offset;
    disk->seeks += seeks;
    disk->head_file = opened->name;
    disk->head_offset = offset + size;
    disk->busy_until_s = CB_MAX(disk->busy_until_s, disk->now_s) + (seeks ? disk->seek_s : 0) +
                         (double)size / disk->bytes_per_s;
    const cb_file_system real = cb_file_system_default();
    return real.read(real.user, opened->real, offset, buffer, size);
}

static void disk_close(void *user, void *file)
{
    (void)user;
    const cb_file_system real = cb_file_system_default();
    real.close(real.user, ((open_file *)file)->real);
    free(file);
}

cb_file_system cb_timed_disk_files(cb_timed_disk *disk)
{
    return (cb_file_system){sizeof(cb_file_system), disk_open, disk_read, disk_close, disk};
}
