#include "tests/runtime/streamer/town.h"

#include "base/clock.h"
#include "base/file_system.h"
#include "base/status.h"
#include "builders/pipeline/build.h"

#include <time.h>

typedef union header {
    size_t size;
    max_align_t alignment;
} header;

typedef struct handle {
    void *file;
    town_fault fault;
} handle;

static void *allocate(void *user, size_t size)
{
    town *self = user;
    header *block = --self->allocations_left == 0 ? NULL : malloc(sizeof *block + size);
    if (!block) {
        return NULL;
    }
    block->size = size;
    const long long now = atomic_fetch_add(&self->bytes, (long long)size) + (long long)size;
    long long peak = self->peak_bytes;
    while (now > peak && !atomic_compare_exchange_weak(&self->peak_bytes, &peak, now)) {
    }
    return block + 1;
}

static void release(void *user, void *memory)
{
    header *block = (header *)memory - 1;
    ((town *)user)->bytes -= (long long)block->size;
    free(block);
}

static cb_status open_file(void *user, const char *path, void **file, uint64_t *size)
{
    town *self = user;
    const town_fault fault = self->faults_left-- > 0 ? (town_fault)self->fault : TOWN_SOUND;
    handle *opened = fault == TOWN_MISSING ? NULL : malloc(sizeof *opened);
    if (!opened || cb_file_system_default().open(NULL, path, &opened->file, size) != CB_OK) {
        free(opened);
        return CB_ERR_NO_FILE;
    }
    opened->fault = fault;
    *size -= fault == TOWN_TRUNCATED;
    *file = opened;
    self->open_files++;
    return CB_OK;
}

static cb_status read_file(void *user, void *file, uint64_t offset, void *buffer, size_t size)
{
    const handle *opened = file;
    while (opened->fault == TOWN_HANGS && ((town *)user)->fault == TOWN_HANGS) {
        town_nap();
    }
    CB_TRY(cb_file_system_default().read(NULL, opened->file, offset, buffer, size));
    if (opened->fault == TOWN_READ_IS_SHORT) {
        memset((char *)buffer + size / 2, 0xAA, size - size / 2);
    }
    ((uint8_t *)buffer)[size - 1] ^= opened->fault == TOWN_BIT_FLIPS;
    return opened->fault == TOWN_READ_FAILS ? CB_ERR_IO : CB_OK;
}

static void close_file(void *user, void *file)
{
    cb_file_system_default().close(NULL, ((handle *)file)->file);
    free(file);
    ((town *)user)->open_files--;
}

void town_bake(const char *products)
{
    write_scene("scene.json", "{'version': 1, 'settings': {'tile_size': 16, 'cell_size': 0.5},"
                              " 'states': {'act': ['1', '2']}, 'objects': ["
                              "{'type': 'box', 'position': [64, -0.5, 64], 'size': [126, 1, 126]},"
                              "{'type': 'box', 'position': [64, 3, 56], 'size': [126, 6, 4],"
                              " 'when': {'act': ['2']}}]}");
    cb_build_report report = {0};
    cb_error error;
    const cb_build_def def = {.input = "scene.json", .output = "world", .only = products};
    assert_ok(cb_build(&def, &report, &error), error);
    cb_build_report_free(&report);
}

void town_open(town *self)
{
    const cb_allocator allocator = {sizeof allocator, allocate, release, self};
    const cb_file_system files = {sizeof files, open_file, read_file, close_file, self};
    const cb_world_def def = {
        .struct_size = sizeof def, .path = "world", .allocator = &allocator, .files = &files};
    cb_error error;
    assert_ok(cb_world_open(&def, &self->world, &error), error);
}

void town_close(town *self)
{
    cb_world_close(self->world);
    assert_int_equal(self->bytes, 0);
    assert_int_equal(self->open_files, 0);
}

void town_nap(void)
{
#ifdef _WIN32 // It sleeps for whole milliseconds, rounded down.
    nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
#else
    nanosleep(&(struct timespec){.tv_nsec = 100000}, NULL);
#endif
}

void town_settle(cb_streamer *streamer)
{
    const double deadline_s = cb_clock_seconds() + 60;
    cb_streamer_stats stats = {.struct_size = sizeof stats};
    for (int calm = 0; calm < 2;) {
        assert_true(cb_clock_seconds() < deadline_s);
        const uint64_t changes = stats.arrivals + stats.departures;
        const cb_status status = cb_streamer_update(streamer, NULL);
        assert_int_equal(cb_streamer_get_stats(streamer, &stats), CB_OK);
        const bool still = status == CB_OK && stats.pending_zones == 0 &&
                           stats.arrivals + stats.departures == changes;
        calm = still ? calm + 1 : 0;
        town_nap();
    }
}
