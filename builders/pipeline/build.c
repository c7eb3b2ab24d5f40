#include "builders/pipeline/build.h"

#include "base/clock.h"
#include "builders/origins/write.h"
#include "builders/package/folder.h"
#include "builders/pipeline/audit.h"
#include "builders/pipeline/explain.h"
#include "builders/pipeline/heap.h"
#include "builders/pipeline/key.h"
#include "builders/pipeline/link.h"
#include "builders/pipeline/survey.h"

#include <omp.h>
#include <string.h>

typedef struct build {
    const cb_build_def *def;
    cb_build_report *report;
    cb_crew crew;
    cb_bakery bakery;
    cb_builder_choice builders;
    cb_scene scene;
    cb_plan plan;
    cb_cache_ledger ledger;
    cb_linked linked;
} build;

typedef cb_status step_fn(build *self, cb_error *error);

static bool writes_world(const cb_build_def *def)
{
    return def->shard_count == 0 && !def->plan_only;
}

// Finds what can be found before hours of baking.
static cb_status check_request(build *self, cb_error *error)
{
    const cb_build_def *def = self->def;
    if (def->shard_count > 0 && (def->shard < 1 || def->shard > def->shard_count)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "there is no shard %u of %u; shards count from 1",
                       def->shard, def->shard_count);
    }
    if (def->shard_count > 0 && !def->cache) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "a shard only fills the cache, so it needs one");
    }
    CB_TRY(cb_builders_choose(def->builders ? def->builders : cb_builder_table, def->only,
                              &self->builders, error));
    if (def->cache) {
        CB_TRY(cb_folder_refuse_file(def->cache, error));
    }
    return def->shard_count == 0 ? cb_folder_check_writable(def->output, error) : CB_OK;
}

static bool needs_looks(const cb_builder_choice *builders)
{
    for (size_t i = 0; i < builders->count; i++) {
        if (builders->items[i]->sees_looks) {
            return true;
        }
    }
    return false;
}

static cb_status load(build *self, cb_error *error)
{
    cb_scene_options options = self->def->scene;
    options.threads = self->crew.threads;
    options.without_art = !needs_looks(&self->builders);
    const cb_status status = cb_scene_load(self->def->input, &options, &self->scene, error);
    self->report->warnings = self->scene.warnings;
    self->scene.warnings = (cb_strings){0};
    if (self->def->disk) {
        self->scene.settings.packaging.disk = (uint8_t)*self->def->disk;
    }
    for (size_t i = 0; i < self->scene.files.count; i++) {
        if (!cb_strings_add(&self->report->files, "%s", self->scene.files.items[i])) {
            return CB_FAIL_MEMORY(error);
        }
    }
    return status;
}

static uint64_t count_jobs(const cb_jobs *jobs, cb_job_state state)
{
    uint64_t count = 0;
    for (size_t i = 0; i < jobs->count; i++) {
        count += jobs->items[i].state == state;
    }
    return count;
}

static bool touches_city(const cb_plan *plan)
{
    for (size_t i = 0; i < plan->jobs.count; i++) {
        if (!plan->jobs.items[i].pass->builder->scene_of) {
            return true;
        }
    }
    return false;
}

static cb_status plan(build *self, cb_error *error)
{
    const cb_build_def *def = self->def;
    CB_TRY(cb_plan_open(&self->scene, &self->builders, &self->plan, error));
    CB_TRY(cb_surveys_run(&self->scene, def->area, &self->bakery, &self->plan, error));
    CB_TRY(cb_plan_fill(def->area, &self->crew, &self->plan, error));
    if (def->area && !touches_city(&self->plan)) {
        const cb_box box = self->scene.bounds;
        return CB_FAIL(error, CB_ERR_INPUT,
                       "%s: nothing lies in that area; the scene spans %.10g,%.10g,%.10g,%.10g",
                       def->input, box.min.x, box.min.z, box.max.x, box.max.z);
    }
    if (def->shard_count > 0) {
        CB_TRY(cb_plan_keep_shard(&self->plan, def->shard, def->shard_count, error));
    }
    if (def->cache) {
        CB_TRY(cb_keys_make(&self->scene, &self->crew, &self->plan, error));
        CB_TRY(cb_bakery_look_up(&self->bakery, &self->plan, error));
        cb_ledger_load(def->cache, def->input, &self->ledger);
    }
    self->report->units_missing =
        self->plan.jobs.count - count_jobs(&self->plan.jobs, CB_JOB_CACHED);
    self->report->assets_missing =
        self->plan.assets.count - count_jobs(&self->plan.assets, CB_JOB_CACHED);
    return def->explain ? cb_explain(&self->plan, &self->ledger, &self->crew, self->report, error)
                        : CB_OK;
}

static cb_status bake(build *self, cb_error *error)
{
    CB_TRY(cb_bakery_bake(&self->bakery, &self->plan, error));
    if (self->def->cache && writes_world(self->def)) {
        // Only --explain reads the ledger, and a cache that takes no writes gets its own warning.
        cb_ledger_save(&self->ledger, &self->plan, NULL);
    }
    const char *refusal = self->bakery.store_failure.message;
    const bool told =
        !*refusal || cb_strings_add(&self->report->warnings,
                                    "some units were not cached, and will run again: %s", refusal);
    return told ? CB_OK : CB_FAIL_MEMORY(error);
}

static cb_status link(build *self, cb_error *error)
{
    return cb_link_world(&self->scene, &self->builders, &self->plan, &self->bakery, &self->linked,
                         &self->report->warnings, error);
}

static cb_status audit(build *self, cb_error *error)
{
    cb_writer content = {0};
    cb_layout_audit(&self->linked.layout, &self->scene.settings.packaging, &content);
    cb_status status = cb_chunk_list_add(&self->linked.contents.city_chunks, CB_CHUNK_SIZES,
                                         CB_SIZES_VERSION, &content, CB_PACK_SMALL, error);
    if (status == CB_OK) {
        status = cb_sizes_read(cb_writer_bytes(&content), &self->report->sizes, error);
    }
    cb_writer_free(&content);
    return status;
}

static cb_status package(build *self, cb_error *error)
{
    cb_package_report packaged = {0};
    CB_TRY(audit(self, error));
    CB_TRY(cb_origins_make(&self->scene, &self->linked.layout, &self->crew,
                           &self->linked.contents.origins, error));
    CB_TRY(cb_package(&self->linked.contents, self->def->output, &self->crew, &packaged, error));
    self->report->zones_written = packaged.zones_written;
    self->report->zones_kept = self->linked.contents.zone_count - packaged.zones_written;
    self->report->world_bytes = packaged.bytes;
    // The world is published by now, so a lost warning is no failure.
    cb_sizes_warn(&self->report->sizes, packaged.bytes, &self->report->warnings);
    return CB_OK;
}

static cb_status step(build *self, const char *name, step_fn *work, cb_error *error)
{
    const double began_s = cb_clock_seconds();
    cb_crew_announce(&self->crew, name);
    const cb_status status = work(self, error);
    cb_trace_span(self->crew.trace, began_s, "step", name);
    return status;
}

static cb_status run_steps(build *self, cb_error *error)
{
    CB_TRY(step(self, "load", load, error));
    CB_TRY(step(self, "plan", plan, error));
    if (!self->def->plan_only) {
        CB_TRY(step(self, "bake", bake, error));
    }
    if (writes_world(self->def)) {
        CB_TRY(step(self, "link", link, error));
        CB_TRY(step(self, "package", package, error));
    }
    return CB_OK;
}

// A failed build's timeline is worth as much as any. A timeline that cannot be written is only a
// warning, since the world may have been published by now.
static void write_trace(const build *self)
{
    cb_error error;
    if (self->crew.trace && cb_trace_write(self->crew.trace, self->def->trace, &error) != CB_OK) {
        cb_strings_add(&self->report->warnings, "no trace was written: %s", error.message);
    }
}

cb_status cb_build(const cb_build_def *def, cb_build_report *report, cb_error *error)
{
    cb_build_trace trace = {.began_s = cb_clock_seconds()};
    build self = {.def = def,
                  .report = report,
                  .crew = {def->threads > 0 ? def->threads : omp_get_max_threads(), def->progress,
                           def->progress_user, def->trace ? &trace : NULL},
                  .bakery = {&self.crew, def->cache, .must_store = def->shard_count > 0}};
    CB_TRY(check_request(&self, error));
    cb_heap_keep_freed_memory();
    const cb_status status = run_steps(&self, error);
    report->units_run = count_jobs(&self.plan.jobs, CB_JOB_BAKED);
    report->units_cached = count_jobs(&self.plan.jobs, CB_JOB_CACHED);
    report->assets_run = count_jobs(&self.plan.assets, CB_JOB_BAKED);
    report->assets_cached = count_jobs(&self.plan.assets, CB_JOB_CACHED);
    write_trace(&self);

    cb_writer_free(&trace.events);
    cb_linked_free(&self.linked);
    free(self.ledger.lines.items);
    cb_plan_free(&self.plan);
    cb_scene_free(&self.scene);
    return status;
}

void cb_build_report_free(cb_build_report *report)
{
    for (size_t i = 0; i < report->reasons.count; i++) {
        free(report->reasons.items[i].asset);
        free(report->reasons.items[i].text);
        free(report->reasons.items[i].state);
    }
    free(report->reasons.items);
    cb_sizes_free(&report->sizes);
    cb_strings_free(&report->warnings);
    cb_strings_free(&report->files);
    *report = (cb_build_report){0};
}
