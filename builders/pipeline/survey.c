#include "builders/pipeline/survey.h"

#include "builders/pipeline/key.h"
#include "builders/pipeline/pins.h"

#include <stdio.h>
#include <string.h>

// What one variant of a tile gave.
typedef struct finding {
    const cb_job *job;
    cb_markers markers;
} finding;

static bool has_marker(const finding *found, const cb_marker *marker)
{
    for (size_t i = 0; i < found->markers.count; i++) {
        const cb_writer *content = &found->markers.items[i].content;
        if (content->size == marker->content.size &&
            memcmp(content->data, marker->content.data, content->size) == 0) {
            return true;
        }
    }
    return false;
}

static bool copy_marker(cb_pass *pass, const cb_job *job, const cb_marker *marker,
                        uint32_t condition)
{
    cb_writer *content = cb_markers_add(&pass->markers, marker->bounds, condition, 0);
    if (!content) {
        return false;
    }
    cb_writer_put(content, marker->content.data, marker->content.size);
    cb_marker *copy = &pass->markers.items[pass->markers.count - 1];
    snprintf(copy->name, sizeof copy->name, "the %s of tile (%d, %d)", job->pass->builder->name,
             job->unit.tile_x, job->unit.tile_z);
    return !marker->content.failed;
}

// The terms of a variant exclude each other, so at most one of the copies exists in any state.
static bool copy_for_each_term(cb_pass *pass, const cb_job *job, const cb_marker *marker)
{
    const cb_state_tests *when = &job->variant->when;
    bool kept = true;
    for (size_t first = 0, last = 0; kept && last < when->count; last++) {
        if (when->items[last].ends_term) {
            uint32_t condition;
            kept =
                cb_pinned_add_term(pass->view, &when->items[first], last + 1 - first, &condition) &&
                copy_marker(pass, job, marker, condition);
            first = last + 1;
        }
    }
    return kept;
}

// A marker that all of a tile's variants give has no condition, so it splits none of the tiles
// that it reaches.
static bool relay_tile(cb_pass *pass, const finding *findings, size_t count)
{
    const size_t variant_count = CB_MAX(findings->job->bin->variants.count, 1);
    bool kept = true;
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; kept && k < findings[i].markers.count; k++) {
            const cb_marker *marker = &findings[i].markers.items[k];
            size_t givers = 0;
            for (size_t other = 0; other < count; other++) {
                givers += other == i || has_marker(&findings[other], marker);
            }
            kept = givers < variant_count ? copy_for_each_term(pass, findings[i].job, marker)
                                          : i > 0 || copy_marker(pass, findings[i].job, marker, 0);
        }
    }
    return kept;
}

static int compare_findings(const void *a, const void *b)
{
    return cb_job_compare_places(((const finding *)a)->job, ((const finding *)b)->job);
}

static bool relay(const cb_plan *wave, cb_pass *pass)
{
    const size_t count = wave->jobs.count;
    finding *findings = cb_allocate(NULL, count, sizeof *findings);
    if (!findings) {
        return false;
    }
    bool kept = true;
    for (size_t i = 0; kept && i < count; i++) {
        const cb_job *job = findings[i].job = &wave->jobs.items[i];
        kept = pass->builder->survey->mark(pass->scene, cb_writer_bytes(&job->product.summary),
                                           &findings[i].markers);
    }
    if (kept) {
        cb_sort(findings, count, sizeof *findings, compare_findings);
    }
    for (size_t first = 0, end = 0; kept && first < count; first = end) {
        while (end < count && findings[end].job->bin == findings[first].job->bin) {
            end++;
        }
        kept = relay_tile(pass, &findings[first], end - first);
    }
    for (size_t i = 0; i < count; i++) {
        cb_markers_free(&findings[i].markers);
    }
    free(findings);
    return kept;
}

// All that can reach a unit of the pass. Tiles beyond it would give markers that reach none, so the
// world's bounds save work here and change no key.
static cb_area area_in_sight(const cb_scene *scene, const cb_area *area, const cb_pass *pass)
{
    const cb_box box = scene->bounds;
    const cb_area built = area ? *area : (cb_area){box.min.x, box.min.z, box.max.x, box.max.z};
    const double margin_m = pass->builder->survey->range_m(scene) +
                            2 * pass->builder->reach_m(scene, pass->layer) +
                            2 * scene->settings.tile_size_m;
    return (cb_area){built.min_x - margin_m, built.min_z - margin_m, built.max_x + margin_m,
                     built.max_z + margin_m};
}

static void report_as_survey(void *user, const char *step, uint64_t done, uint64_t total,
                             double share)
{
    (void)step;
    const cb_crew *crew = user;
    crew->progress(crew->progress_user, "survey", done, total, share);
}

static cb_status bake_wave(const cb_scene *scene, const cb_area *area, const cb_builder *builder,
                           cb_bakery bakery, cb_plan *wave, cb_error *error)
{
    cb_crew outer = *bakery.crew;
    const cb_crew crew = {outer.threads, outer.progress ? report_as_survey : NULL, &outer, NULL};
    bakery.crew = &crew;
    CB_TRY(cb_plan_open(scene, &(cb_builder_choice){.items = {builder}, .count = 1}, wave, error));
    CB_TRY(cb_plan_fill(area, &crew, wave, error));
    if (bakery.cache) {
        CB_TRY(cb_keys_make(scene, &crew, wave, error));
        CB_TRY(cb_bakery_look_up(&bakery, wave, error));
    }
    return cb_bakery_bake(&bakery, wave, error);
}

cb_status cb_surveys_run(const cb_scene *scene, const cb_area *area, const cb_bakery *bakery,
                         cb_plan *plan, cb_error *error)
{
    for (size_t i = 0; i < plan->passes.count && !cb_box_is_empty(scene->bounds); i++) {
        cb_pass *pass = &plan->passes.items[i];
        if (pass->builder->survey) {
            const cb_area sight = area_in_sight(scene, area, pass);
            cb_plan wave = {0};
            cb_status status =
                bake_wave(scene, &sight, pass->builder->survey->builder, *bakery, &wave, error);
            if (status == CB_OK && !relay(&wave, pass)) {
                status = CB_FAIL_MEMORY(error);
            }
            cb_plan_free(&wave);
            CB_TRY(status);
        }
    }
    return CB_OK;
}
