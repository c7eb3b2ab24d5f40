#include "builders/pipeline/link.h"

#include <string.h>

static const char *kind_of(const cb_job *job)
{
    return job->pass->builder->zone ? job->pass->builder->zone : CB_ZONE_GAMEPLAY;
}

static cb_zone_entry place_of(const cb_job *job)
{
    return (cb_zone_entry){
        .kind = kind_of(job), .tile_x = job->unit.tile_x, .tile_z = job->unit.tile_z};
}

static int compare_jobs(const void *left, const void *right)
{
    const cb_job *a = *(cb_job *const *)left, *b = *(cb_job *const *)right;
    const int by_kind = strcmp(kind_of(a), kind_of(b));
    return by_kind != 0 ? by_kind : cb_job_compare_places(a, b);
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

// A builder that gives no bounds gets its whole tile.
static cb_box bounds_of(const cb_job *job)
{
    if (!cb_box_is_empty(job->product.bounds)) {
        return job->product.bounds;
    }
    const double size_m = job->unit.scene->settings.tile_size_m;
    const cb_vec3 corner = {job->unit.tile_x * size_m, -CB_MAX_HEIGHT_M, job->unit.tile_z * size_m};
    return (cb_box){corner, {corner.x + size_m, CB_MAX_HEIGHT_M, corner.z + size_m}};
}

// `room` and `whens` are where the zone's own lists lie.
static void add_to_zone(const cb_result *result, cb_zone_draft *zone, cb_stored_chunk *room,
                        uint32_t *whens)
{
    const cb_job *job = result->job;
    uint32_t variant = 0;
    if (result->when != CB_ALWAYS) {
        whens[zone->entry.variant_count] = result->when;
        variant = ++zone->entry.variant_count;
    }
    for (size_t i = 0; i < job->product.chunks.count; i++) {
        cb_stored_chunk *chunk = &room[zone->chunk_count++];
        *chunk = job->product.chunks.items[i];
        chunk->layer = (uint16_t)job->pass->layer;
        chunk->variant = variant;
    }
    zone->entry.bounds = cb_box_union(zone->entry.bounds, bounds_of(job));
}

static bool list_stored(cb_linked *linked, size_t job_count)
{
    cb_job **jobs = linked->jobs;
    size_t kept = 0, chunk_count = 0;
    for (size_t i = 0; i < job_count; i++) {
        chunk_count += jobs[i]->product.chunks.count;
        if (jobs[i]->product.chunks.count > 0) {
            jobs[kept++] = jobs[i];
        }
    }
    linked->contents.zones = cb_allocate(NULL, kept, sizeof *linked->contents.zones);
    linked->first_stored = cb_allocate(NULL, kept + 1, sizeof *linked->first_stored);
    linked->zone_whens = cb_allocate(NULL, kept, sizeof *linked->zone_whens);
    linked->chunks = cb_allocate(NULL, chunk_count, sizeof *linked->chunks);
    return linked->contents.zones && linked->first_stored && linked->zone_whens && linked->chunks &&
           cb_results_merge(jobs, kept, CB_SAME_CHUNKS, &linked->whens, &linked->stored);
}

static void draft_zones(cb_linked *linked)
{
    cb_contents *contents = &linked->contents;
    cb_zone_draft *zone = NULL;
    cb_stored_chunk *room = linked->chunks;
    uint32_t *whens = linked->zone_whens;
    for (size_t i = 0; i < linked->stored.count; i++) {
        const cb_zone_entry place = place_of(linked->stored.items[i].job);
        if (!zone || cb_zone_entry_compare(&zone->entry, &place) != 0) {
            room += zone ? zone->chunk_count : 0;
            whens += zone ? zone->entry.variant_count : 0;
            zone = &contents->zones[contents->zone_count++];
            *zone = (cb_zone_draft){.entry = place, .chunks = room};
            zone->entry.bounds = cb_box_empty();
            zone->entry.whens = whens;
        }
        add_to_zone(&linked->stored.items[i], zone, room, whens);
        linked->first_stored[contents->zone_count] = i + 1;
    }
}

static cb_status fetch_zone(void *user, size_t zone, cb_writer *bytes, cb_error *error)
{
    const cb_linked *linked = user;
    for (size_t i = linked->first_stored[zone]; i < linked->first_stored[zone + 1]; i++) {
        CB_TRY(cb_bakery_fetch(linked->bakery, linked->stored.items[i].job, bytes, error));
    }
    return CB_OK;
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
    if (!list_stored(linked, job_count) ||
        !cb_whens_publish(&linked->whens, scene, &linked->contents.states)) {
        return CB_FAIL_MEMORY(error);
    }
    draft_zones(linked);
    return CB_OK;
}

void cb_linked_free(cb_linked *linked)
{
    cb_chunk_list_free(&linked->contents.city_chunks);
    free(linked->contents.zones);
    cb_whens_free(&linked->whens);
    free(linked->jobs);
    free(linked->stored.items);
    free(linked->first_stored);
    free(linked->zone_whens);
    cb_states_free(NULL, &linked->contents.states);
    free(linked->chunks);
    *linked = (cb_linked){0};
}
