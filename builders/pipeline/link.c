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

static cb_status link_builder(const cb_scene *scene, const cb_builder *builder, cb_linked *linked,
                              size_t job_count, cb_strings *warnings, cb_error *error)
{
    cb_unit_summary *units = cb_allocate(NULL, job_count, sizeof *units);
    if (!units) {
        return CB_FAIL_MEMORY(error);
    }
    cb_link_input input = {scene, units, 0, &linked->whens};
    for (size_t i = 0; i < job_count; i++) {
        const cb_job *job = linked->jobs[i];
        if (job->pass->builder == builder) {
            units[input.unit_count++] =
                (cb_unit_summary){job->unit.tile_x, job->unit.tile_z, job->pass->layer,
                                  cb_writer_bytes(&job->product.summary), CB_ALWAYS};
        }
    }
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

static void add_to_zone(const cb_job *job, cb_zone_draft *zone, cb_stored_chunk *room)
{
    for (size_t i = 0; i < job->product.chunks.count; i++) {
        room[i] = job->product.chunks.items[i];
        room[i].layer = (uint16_t)job->pass->layer;
    }
    zone->chunk_count += job->product.chunks.count;
    zone->entry.bounds = cb_box_union(zone->entry.bounds, bounds_of(job));
}

// Also drops the jobs that have no chunks from linked->jobs.
static cb_status draft_zones(cb_linked *linked, size_t job_count, cb_error *error)
{
    size_t chunk_count = 0;
    for (size_t i = 0; i < job_count; i++) {
        chunk_count += linked->jobs[i]->product.chunks.count;
    }
    cb_contents *contents = &linked->contents;
    contents->zones = cb_allocate(NULL, job_count, sizeof *contents->zones);
    linked->first_jobs = cb_allocate(NULL, job_count + 1, sizeof *linked->first_jobs);
    linked->chunks = cb_allocate(NULL, chunk_count, sizeof *linked->chunks);
    if (!contents->zones || !linked->first_jobs || !linked->chunks) {
        return CB_FAIL_MEMORY(error);
    }
    cb_zone_draft *zone = NULL;
    for (size_t i = 0, kept = 0, chunk = 0; i < job_count; i++) {
        cb_job *job = linked->jobs[i];
        if (job->product.chunks.count == 0) {
            continue;
        }
        const cb_zone_entry place = place_of(job);
        if (!zone || cb_zone_entry_compare(&zone->entry, &place) != 0) {
            zone = &contents->zones[contents->zone_count++];
            *zone = (cb_zone_draft){.entry = place, .chunks = &linked->chunks[chunk]};
            zone->entry.bounds = cb_box_empty();
        }
        add_to_zone(job, zone, &linked->chunks[chunk]);
        chunk += job->product.chunks.count;
        linked->jobs[kept++] = job;
        linked->first_jobs[contents->zone_count] = kept;
    }
    return CB_OK;
}

static cb_status fetch_zone(void *user, size_t zone, cb_writer *bytes, cb_error *error)
{
    const cb_linked *linked = user;
    for (size_t i = linked->first_jobs[zone]; i < linked->first_jobs[zone + 1]; i++) {
        CB_TRY(cb_bakery_fetch(linked->bakery, linked->jobs[i], bytes, error));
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
            CB_TRY(link_builder(scene, builders->items[i], linked, job_count, warnings, error));
        }
    }
    return draft_zones(linked, job_count, error);
}

void cb_linked_free(cb_linked *linked)
{
    cb_chunk_list_free(&linked->contents.city_chunks);
    free(linked->contents.zones);
    cb_whens_free(&linked->whens);
    free(linked->jobs);
    free(linked->first_jobs);
    free(linked->chunks);
    *linked = (cb_linked){0};
}
