#include "builders/pipeline/link.h"

#include "builders/pipeline/asset_jobs.h"

static int compare_jobs(const void *a, const void *b)
{
    return cb_job_compare_places(*(cb_job *const *)a, *(cb_job *const *)b);
}

// Returns the builder's units, to free(), or NULL if memory ran out.
static cb_unit_summary *list_units(const cb_builder *builder, cb_linked *linked, size_t job_count,
                                   size_t *unit_count)
{
    cb_job **jobs = cb_allocate(NULL, job_count, sizeof *jobs);
    size_t count = 0;
    for (size_t i = 0; jobs && i < job_count; i++) {
        if (linked->jobs[i]->pass->builder == builder) {
            jobs[count++] = linked->jobs[i];
        }
    }
    cb_results results = {0};
    cb_unit_summary *units = NULL;
    if (jobs &&
        cb_results_merge(jobs, count, CB_SAME_CHUNKS_AND_SUMMARY, &linked->whens, &results)) {
        units = cb_allocate(NULL, results.count, sizeof *units);
    }
    for (size_t i = 0; units && i < results.count; i++) {
        const cb_job *job = results.items[i].job;
        units[i] = (cb_unit_summary){job->unit.tile_x, job->unit.tile_z, job->pass->layer,
                                     cb_writer_bytes(&job->product.summary), results.items[i].when};
    }
    *unit_count = results.count;
    free(results.items);
    free(jobs);
    return units;
}

static cb_status link_builder(const cb_scene *scene, const cb_builder *builder, cb_linked *linked,
                              const cb_plan *plan, cb_strings *warnings, cb_error *error)
{
    size_t unit_count;
    cb_unit_summary *units = list_units(builder, linked, plan->jobs.count, &unit_count);
    if (!units) {
        return CB_FAIL_MEMORY(error);
    }
    const cb_link_input input = {scene, units, unit_count, &linked->whens,
                                 plan->is_partial ? &plan->area : NULL};
    cb_output output = {.bounds = cb_box_empty()};
    cb_status status = builder->link(&input, &output, warnings, error);
    if (status == CB_OK) {
        status = cb_chunk_list_add_output(&linked->contents.city_chunks, &output, error);
    }
    cb_output_free(&output);
    free(units);
    return status;
}

static bool draft_zones(cb_linked *linked)
{
    cb_contents *contents = &linked->contents;
    contents->zone_count = linked->layout.zones.count;
    contents->zones = cb_allocate(NULL, contents->zone_count, sizeof *contents->zones);
    for (size_t i = 0; contents->zones && i < contents->zone_count; i++) {
        const cb_laid_zone *zone = &linked->layout.zones.items[i];
        contents->zones[i] = (cb_zone_draft){zone->entry, zone->chunks.items, zone->chunks.count};
    }
    return contents->zones != NULL;
}

static cb_status fetch_zone(void *user, size_t zone, cb_writer *bytes, cb_error *error)
{
    const cb_linked *linked = user;
    return cb_layout_fetch(&linked->layout, zone, linked->bakery, bytes, error);
}

static cb_source_facts facts_of(const cb_scene *scene)
{
    const cb_box nothing = {{0, 0, 0}, {0, 0, 0}};
    return (cb_source_facts){.triangle_count = scene->triangle_count,
                             .instance_count = scene->instances.count,
                             .bounds = cb_box_is_empty(scene->bounds) ? nothing : scene->bounds,
                             .tile_size_m = scene->settings.tile_size_m};
}

cb_status cb_link_world(const cb_scene *scene, const cb_builder_choice *builders, cb_plan *plan,
                        cb_bakery *bakery, cb_linked *linked, cb_strings *warnings, cb_error *error)
{
    const size_t job_count = plan->jobs.count;
    linked->bakery = bakery;
    linked->contents =
        (cb_contents){.source = facts_of(scene), .fetch = fetch_zone, .user = linked};
    linked->jobs = cb_allocate(NULL, job_count, sizeof *linked->jobs);
    if (!linked->jobs) {
        return CB_FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < job_count; i++) {
        linked->jobs[i] = &plan->jobs.items[i];
    }
    cb_sort(linked->jobs, job_count, sizeof *linked->jobs, compare_jobs);
    for (size_t i = 0; i < builders->count; i++) {
        if (builders->items[i]->link) {
            CB_TRY(link_builder(scene, builders->items[i], linked, plan, warnings, error));
        }
    }
    if (!cb_portions_list(scene, linked->jobs, job_count, &linked->whens,
                          &linked->layout.portions) ||
        !cb_layout_make(&linked->layout, plan, scene) || !draft_zones(linked) ||
        !cb_whens_publish(&linked->whens, scene, &linked->contents.states)) {
        return CB_FAIL_MEMORY(error);
    }
    return cb_asset_jobs_warn(plan, warnings, error);
}

void cb_linked_free(cb_linked *linked)
{
    cb_chunk_list_free(&linked->contents.city_chunks);
    cb_chunk_list_free(&linked->contents.origins);
    free(linked->contents.zones);
    cb_whens_free(&linked->whens);
    free(linked->jobs);
    cb_layout_free(&linked->layout);
    cb_states_free(NULL, &linked->contents.states);
    *linked = (cb_linked){0};
}
