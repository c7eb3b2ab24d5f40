// Drafts the unit as a page of art, and then takes the instances out of it and packs them.
#include "base/random.h"
#include "base/status.h"
#include "builders/art/draft.h"
#include "builders/hibernates/hibernate_builder.h"
#include "runtime/scenery/hibernates/format.h"

enum { CLUSTER_RECORDS = 96 }; // At most. A full cluster adds about half a byte to each.

typedef struct packer {
    const cb_art_draft *draft;
    cb_flock flock;
    cb_writer clusters, records;
} packer;

static uint64_t model_of(const cb_art_draft *draft, const cb_page_batch *batch,
                         const cb_instance *user)
{
    uint64_t model = cb_scramble(batch->mesh.low + batch->mirrored) ^ batch->mesh.high;
    size_t count;
    const uint32_t *materials = cb_art_materials_of(draft->unit->scene, user, &count);
    for (size_t i = 0; i < count; i++) {
        model = cb_scramble(model) ^ draft->unit->surfaces[materials[i]];
    }
    return model;
}

// Of what the runtime will decode, and rounded outwards.
static void include_record(cb_hibernate_cluster *cluster, const uint8_t *record, double tile_size_m)
{
    cb_art_instance instance;
    cb_record_unpack(record, (cb_vec3){0}, &instance);
    const cb_vec3 at = cb_record_centre(record, tile_size_m);
    const double centre[3] = {at.x, at.y, at.z};
    for (int axis = 0; axis < 3; axis++) {
        double reach_m = 0;
        for (int column = 0; column < 3; column++) {
            reach_m += fabs((double)instance.rows[axis][column]) * cluster->half_size[column];
        }
        const float low = nextafterf((float)(centre[axis] - reach_m), -INFINITY);
        const float high = nextafterf((float)(centre[axis] + reach_m), INFINITY);
        cluster->min[axis] = CB_MIN(cluster->min[axis], low);
        cluster->max[axis] = CB_MAX(cluster->max[axis], high);
    }
}

static void add_cluster(packer *self, cb_hibernate_cluster cluster)
{
    for (uint32_t i = cluster.first; i < cluster.end; i++) {
        uint8_t record[CB_RECORD_SIZE];
        cb_record_pack(&self->draft->instances.items[i], self->draft->tile_size_m, record);
        include_record(&cluster, record, self->draft->tile_size_m);
        cb_writer_put(&self->records, record, sizeof record);
    }
    cb_cluster_write(&cluster, &self->clusters);
    self->flock.cluster_count++;
}

static void add_batch(packer *self, uint32_t index)
{
    const cb_page_batch *batch = &self->draft->batches.items[index];
    const cb_instance *user = self->draft->users.items[index];
    const cb_box own = self->draft->unit->scene->meshes.items[user->mesh].mesh.bounds;
    const cb_vec3 half = cb_scale(cb_sub(own.max, own.min), 0.5);
    cb_hibernate_cluster cluster = {.model = model_of(self->draft, batch, user),
                                    .batch = index,
                                    .end = batch->first_instance,
                                    .half_size = {(float)half.x, (float)half.y, (float)half.z},
                                    .min = {INFINITY, INFINITY, INFINITY},
                                    .max = {-INFINITY, -INFINITY, -INFINITY}};
    const uint64_t total = batch->instance_count,
                   count = (total + CLUSTER_RECORDS - 1) / CLUSTER_RECORDS;
    for (uint64_t i = 1; i <= count; i++) {
        cluster.first = cluster.end;
        cluster.end = batch->first_instance + (uint32_t)(total * i / count);
        add_cluster(self, cluster);
    }
}

static void write_flock(const packer *self, cb_built_chunk *chunk)
{
    cb_flock_write_head(&self->flock, &chunk->content);
    cb_writer_put(&chunk->content, self->clusters.data, self->clusters.size);
    cb_chunk_cut(chunk);
    cb_writer_put(&chunk->content, self->records.data, self->records.size);
    chunk->content.failed |= self->clusters.failed || self->records.failed;
}

static cb_status write_chunks(cb_art_draft *draft, cb_output *output, cb_error *error)
{
    packer self = {
        .draft = draft,
        .flock = {.twin = draft->twin, .record_count = (uint32_t)draft->instances.count}};
    for (uint32_t i = 0; i < draft->batches.count; i++) {
        add_batch(&self, i);
        draft->batches.items[i].first_instance = draft->batches.items[i].instance_count = 0;
    }
    draft->instances.count = 0;
    cb_status status = cb_draft_write(draft, CB_TO_BACKGROUND, output, error);
    if (status == CB_OK && draft->batches.count > 0) {
        cb_built_chunk *chunk =
            cb_output_add_to(output, CB_TO_BACKGROUND, CB_CHUNK_FLOCK, CB_FLOCK_VERSION);
        if (chunk) {
            write_flock(&self, chunk);
        }
        status = chunk && !chunk->content.failed ? CB_OK : CB_FAIL_MEMORY(error);
    }
    cb_writer_free(&self.clusters);
    cb_writer_free(&self.records);
    return status;
}

cb_status cb_hibernate_bake(const cb_unit *unit, cb_output *output, cb_error *error)
{
    cb_art_draft draft = cb_draft_of(unit);
    const cb_status status = cb_draft_add_whole_objects(&draft)
                                 ? write_chunks(&draft, output, error)
                                 : CB_FAIL_MEMORY(error);
    cb_draft_free(&draft);
    return status;
}
