#include "runtime/scenery/hibernates/format.h"

#include "base/status.h"

enum { CLUSTER_SIZE = 40 };

void cb_flock_write_head(const cb_flock *flock, cb_writer *writer)
{
    cb_writer_u64(writer, flock->twin);
    cb_writer_u32(writer, flock->cluster_count);
    cb_writer_u32(writer, flock->record_count);
}

// The high half of a float, rounded towards `side`, which is 1 or -1.
static uint16_t shorten(float value, float side)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return (uint16_t)((bits + (value * side > 0 ? 0xFFFF : 0)) >> 16);
}

void cb_cluster_write(const cb_hibernate_cluster *cluster, cb_writer *writer)
{
    cb_writer_u32(writer, cluster->end);
    cb_writer_u32(writer, cluster->batch);
    cb_writer_u64(writer, cluster->model);
    for (int axis = 0; axis < 3; axis++) {
        cb_writer_f32(writer, cluster->half_size[axis]);
        cb_writer_u16(writer, shorten(cluster->min[axis], -1));
        cb_writer_u16(writer, shorten(cluster->max[axis], 1));
    }
}

static float float_of(uint32_t bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

// Culling reads thousands in a frame, so this does without a cb_reader.
cb_hibernate_cluster cb_flock_cluster(const cb_flock *flock, uint32_t cluster)
{
    const uint8_t *bytes = flock->clusters + (size_t)cluster * CLUSTER_SIZE;
    cb_hibernate_cluster result = {
        .first = cluster > 0 ? cb_record_word(bytes - CLUSTER_SIZE, 0) : 0,
        .end = cb_record_word(bytes, 0),
        .batch = cb_record_word(bytes, 1),
        .model = cb_record_word(bytes, 2) | (uint64_t)cb_record_word(bytes, 3) << 32};
    for (size_t axis = 0; axis < 3; axis++) {
        const uint32_t ends = cb_record_word(bytes, 5 + 2 * axis);
        result.half_size[axis] = float_of(cb_record_word(bytes, 4 + 2 * axis));
        result.min[axis] = float_of(ends << 16);
        result.max[axis] = float_of(ends & 0xFFFF0000);
    }
    return result;
}

bool cb_flock_open(cb_bytes bytes, cb_flock *flock)
{
    cb_reader reader = cb_reader_of(bytes);
    flock->twin = cb_reader_u64(&reader);
    flock->cluster_count = cb_reader_u32(&reader);
    flock->record_count = cb_reader_u32(&reader);
    flock->clusters = cb_reader_take(&reader, flock->cluster_count, CLUSTER_SIZE);
    flock->records = cb_reader_take(&reader, flock->record_count, CB_RECORD_SIZE);
    return cb_reader_done(&reader) && flock->cluster_count > 0 && flock->twin != 0;
}

static bool has_sound_sizes(const cb_hibernate_cluster *cluster)
{
    bool sound = true;
    for (int axis = 0; axis < 3; axis++) {
        sound &= isfinite(cluster->half_size[axis]) && cluster->half_size[axis] >= 0 &&
                 isfinite(cluster->min[axis]) && isfinite(cluster->max[axis]) &&
                 cluster->min[axis] <= cluster->max[axis];
    }
    return sound;
}

cb_status cb_flock_check(const cb_chunk *chunk, cb_flock *flock, cb_error *error)
{
    CB_TRY(cb_chunk_check_version(chunk, CB_FLOCK_VERSION, "its hibernates", error));
    bool sound = cb_flock_open(chunk->content, flock);
    cb_hibernate_cluster last = {0};
    for (uint32_t i = 0; sound && i < flock->cluster_count; i++) {
        const cb_hibernate_cluster cluster = cb_flock_cluster(flock, i);
        sound = cluster.first < cluster.end && has_sound_sizes(&cluster) &&
                (cluster.batch == last.batch || (i > 0 && cluster.batch == last.batch + 1));
        last = cluster;
    }
    return sound && last.end == flock->record_count
               ? CB_OK
               : CB_FAIL(error, CB_ERR_CORRUPT, "its hibernates are damaged");
}

static cb_status check_part(const cb_zones *zones, uint32_t zone, const cb_allocator *allocator,
                            cb_zone_part *part, cb_error *error)
{
    (void)zones;
    (void)zone;
    (void)allocator;
    cb_flock flock;
    return cb_flock_check(&part->chunk, &flock, error);
}

const cb_zone_product cb_flock_product = {
    .type = CB_CHUNK_FLOCK, .keeps_content = true, .decode = check_part};
