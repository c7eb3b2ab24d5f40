#include "inspect/stream/disk.h"

#include "base/file_system.h"
#include "base/hash.h"
#include "base/maths.h"

#include <string.h>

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

double cb_timed_disk_clock(void *user)
{
    return ((const cb_timed_disk *)user)->now_s;
}

void cb_timed_disk_submit(void *user, cb_stream_job *run, void *data)
{
    cb_timed_disk *disk = user;
    disk->lost_a_job |= !CB_PUSH(disk->jobs, (cb_disk_job){run, data});
}

static void run_first_job(cb_timed_disk *disk)
{
    const cb_disk_job first = disk->jobs.items[0];
    memmove(disk->jobs.items, disk->jobs.items + 1, --disk->jobs.count * sizeof first);
    first.run(first.data);
}

void cb_timed_disk_wait(cb_timed_disk *disk, double time_s)
{
    while (disk->jobs.count > 0 && disk->busy_until_s <= time_s) {
        disk->now_s = CB_MAX(disk->now_s, disk->busy_until_s);
        run_first_job(disk);
    }
    disk->now_s = time_s;
}

void cb_timed_disk_finish(cb_timed_disk *disk)
{
    while (disk->jobs.count > 0) {
        run_first_job(disk);
    }
    free(disk->jobs.items);
    disk->jobs.items = NULL;
    disk->jobs.capacity = 0;
}

bool cb_is_loading(const cb_streamer *streamer, cb_vec3 place)
{
    cb_streamer_stats stats = {.struct_size = sizeof stats};
    cb_streamer_get_stats(streamer, &stats);
    return cb_streamer_check_place(streamer, place) == CB_PENDING ||
           (stats.pending_zones > 0 && stats.failures == 0);
}
