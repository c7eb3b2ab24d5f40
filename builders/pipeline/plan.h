// A build's work, cut into units.
#ifndef CB_BUILDERS_PIPELINE_PLAN_H
#define CB_BUILDERS_PIPELINE_PLAN_H

#include "builders/pipeline/bins.h"
#include "builders/pipeline/product.h"
#include "builders/pipeline/table.h"

// One layer of one builder, over the whole city.
typedef struct cb_pass {
    const cb_builder *builder;
    uint32_t layer;
    const cb_scene *scene; // The city, or what the builder's scene_of gives.
    cb_scene *view;        // With pins, a survey or a reading: `scene`, and the pass's to free.
    void *common;
    cb_writer settings;
    uint64_t *surfaces;
    cb_sites sites;
    cb_markers markers;
    cb_assets assets;
    cb_bins bins;

    // Set by cb_keys_make.
    cb_digest digest;         // Of the versions and the settings.
    const cb_digest *shapes;  // Two for each mesh: of its geometry, and of its looks.
    cb_digest *mesh_surfaces; // For each mesh, of its own materials' tags.
} cb_pass;

typedef enum cb_job_state {
    CB_JOB_MISSING,
    CB_JOB_DAMAGED,
    CB_JOB_CACHED,
    CB_JOB_BAKED
} cb_job_state;

typedef CB_ARRAY(struct cb_job *) cb_job_list;

// A unit, and what becomes of it. An asset's has no bin, variant or `unit`.
typedef struct cb_job {
    const cb_pass *pass;
    cb_bin *bin;
    const cb_variant *variant; // NULL if the bin has none.
    cb_unit unit;
    cb_uses uses;
    const cb_asset *asset; // NULL for a tile's.
    uint64_t cost;         // An estimate, in triangles' worth of time.
    cb_job_list sources;   // For a reader, by place.
    uint32_t shard;        // Zero if any will do.
    cb_digest key;
    bool is_sealed; // A reader's key has taken in its sources' output.
    cb_job_state state;
    cb_product product;
} cb_job;

typedef CB_ARRAY(cb_job) cb_jobs;

typedef struct cb_plan {
    CB_ARRAY(cb_pass) passes; // In the table's order, then by layer.
    cb_jobs jobs;   // Dearest first, so that no thread is left with a long one at the end.
    cb_jobs assets; // Sorted by id.
    cb_digest *shapes;
    bool is_partial;
    cb_box area; // If it is.
} cb_plan;

// Lists the passes of a zeroed plan, which the caller frees even after a failure.
cb_status cb_plan_open(const cb_scene *scene, const cb_builder_choice *builders, cb_plan *plan,
                       cb_error *error);

// Cuts the passes into jobs. `area` may be NULL.
cb_status cb_plan_fill(const cb_area *area, const cb_crew *crew, cb_plan *plan, cb_error *error);
void cb_plan_free(cb_plan *plan);

// For a walk over the assets' jobs and then the tiles'.
static inline size_t cb_plan_job_count(const cb_plan *plan)
{
    return plan->assets.count + plan->jobs.count;
}

static inline cb_job *cb_plan_job(const cb_plan *plan, size_t index)
{
    return index < plan->assets.count ? &plan->assets.items[index]
                                      : &plan->jobs.items[index - plan->assets.count];
}

// Drops the jobs of the other shards. The split depends on the scene alone, so that shards agree on
// it whenever and wherever they run. `shard` counts from 1.
cb_status cb_plan_keep_shard(cb_plan *plan, uint32_t shard, uint32_t shard_count, cb_error *error);

// By z, then x, then pass, then variant.
int cb_job_compare_places(const cb_job *a, const cb_job *b);

#endif
