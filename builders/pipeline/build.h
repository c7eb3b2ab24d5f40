// A whole build: load, plan, bake, link, package.
#ifndef CB_BUILDERS_PIPELINE_BUILD_H
#define CB_BUILDERS_PIPELINE_BUILD_H

#include "builders/package/sizes.h"
#include "builders/pipeline/builder.h"
#include "builders/pipeline/crew.h"

// A rectangle of the scene, seen from above.
typedef struct cb_area {
    double min_x, min_z, max_x, max_z;
} cb_area;

typedef struct cb_build_def {
    const char *input;   // A scene or a bare mesh.
    const char *output;  // The world's folder.
    const char *only;    // Builders' names with commas, or NULL for all.
    const char *cache;   // The cache's folder, or NULL for none.
    const char *trace;   // A file for the build's timeline, or NULL.
    const cb_area *area; // Only the tiles that overlap it are built. NULL for all.
    // With a count, bakes only that share of the units (from 1) into the cache, and writes no
    // world.
    uint32_t shard, shard_count;
    bool plan_only;      // Counts the units that are cached and missing, and stops.
    bool explain;        // Fills the report's `reasons`.
    const cb_disk *disk; // In place of the scene's, or NULL.
    cb_scene_options scene;
    int threads; // Zero means every core.
    cb_progress_fn *progress;
    void *progress_user;
    const cb_builder *const *builders; // Ends with NULL. Default: cb_builder_table.
} cb_build_def;

// Why one unit ran.
typedef struct cb_reason {
    const char *builder;
    int32_t tile_x, tile_z;
    uint32_t layer;
    char *asset; // Its name, if the unit is an asset's and so has no tile.
    char *text;
    char *state; // One in which its variant exists, or NULL if the tile is the same in all.
} cb_reason;

typedef struct cb_build_report {
    uint64_t units_run, units_cached;
    uint64_t units_missing; // That the cache lacked when the build began.
    uint64_t assets_run, assets_cached, assets_missing; // The units above are the tiles' alone.
    uint64_t zones_written, zones_kept; // Kept ones were in the folder already, and whole.
    uint64_t world_bytes;
    cb_sizes sizes;
    CB_ARRAY(cb_reason) reasons;
    cb_strings warnings;
    cb_strings files; // Every input file that was read, or looked for and missed.
} cb_build_report;

// Fills a zeroed report, which the caller frees even after a failure. A failure leaves the world
// that was in `output` whole.
cb_status cb_build(const cb_build_def *def, cb_build_report *report, cb_error *error);
void cb_build_report_free(cb_build_report *report);

#endif
