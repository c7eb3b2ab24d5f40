// A whole build: load, plan, bake, link, package.
#ifndef CB_BUILDERS_PIPELINE_BUILD_H
#define CB_BUILDERS_PIPELINE_BUILD_H

#include "builders/scene/scene.h"

// Called by one thread at a time. `total` is zero while a step's size is unknown.
typedef void cb_progress_fn(void *user, const char *step, uint64_t done, uint64_t total);

typedef struct cb_build_def {
    const char *input;  // A scene or a bare mesh.
    const char *output; // The world's folder.
    const char *only;   // Builders' names with commas, or NULL for all.
    const char *cache;  // The cache's folder, or NULL for none.
    cb_scene_options scene;
    int threads; // Zero means every core.
    cb_progress_fn *progress;
    void *progress_user;
} cb_build_def;

typedef struct cb_build_report {
    uint64_t units_run, units_cached;
    cb_strings warnings;
} cb_build_report;

// Fills a zeroed report, which the caller frees even after a failure. A failure leaves the world
// that was in `output` whole.
cb_status cb_build(const cb_build_def *def, cb_build_report *report, cb_error *error);
void cb_build_report_free(cb_build_report *report);

#endif
