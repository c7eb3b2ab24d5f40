#include "builders/pipeline/bake.h"

#include "base/clock.h"
#include "builders/pipeline/asset_jobs.h"
#include "builders/pipeline/cache.h"
#include "builders/pipeline/inputs.h"
#include "builders/pipeline/variants.h"

enum { MAX_BLAMED = 3 };

typedef struct batch {
    cb_bakery *bakery;
    CB_ARRAY(cb_job *) jobs;
} batch;

// Whether `a` comes before `b` when parts are ranked by their triangles.
static bool outranks(const cb_part *a, const cb_part *b)
{
    return a->triangle_count != b->triangle_count ? a->triangle_count > b->triangle_count : a < b;
}

// Names the parts with the most triangles, which are the likeliest cause.
static void describe_largest(const cb_unit *unit, cb_writer *text)
{
    const cb_part *last = NULL;
    for (size_t named = 0; named < CB_MIN(unit->part_count, MAX_BLAMED); named++) {
        const cb_part *best = NULL;
        for (const cb_part *part = unit->parts; part < unit->parts + unit->part_count; part++) {
            if ((!last || outranks(last, part)) && (!best || outranks(part, best))) {
                best = part;
            }
        }
        if (best) {
            cb_writer_format(text, "%s", last ? ", " : "");
            cb_scene_describe(unit->scene, best->instance->source, text);
        }
        last = best;
    }
    if (unit->part_count > MAX_BLAMED) {
        cb_writer_format(text, " and %zu more", unit->part_count - MAX_BLAMED);
    }
}

static void blame(const cb_job *job, cb_error *error)
{
    const cb_unit *unit = &job->unit;
    cb_writer text = {0};
    cb_writer_format(&text, "%s for ", job->pass->builder->name);
    cb_tile_describe(unit->scene, unit->tile_x, unit->tile_z, &text);
    cb_writer_format(&text, "%s", job->variant ? ", with " : "");
    cb_variant_describe(unit->scene, job->variant, &text);
    cb_writer_format(&text, ": %s; the tile holds ", error->message);
    describe_largest(unit, &text);
    if (!text.failed) {
        cb_error_set(error, "%.*s", (int)text.size, (const char *)text.data);
    }
    cb_writer_free(&text);
}

static cb_status run_asset(const cb_bakery *bakery, const cb_job *job, cb_product *product,
                           cb_error *error)
{
    const double began_s = cb_clock_seconds();
    cb_output output = {.bounds = cb_box_empty()};
    cb_status status = cb_asset_job_bake(job, &output, error);
    if (status == CB_OK) {
        status = cb_product_make(&output, job->key, &(cb_writer){0}, product, error);
    }
    if (status != CB_OK) {
        cb_error_prefix(error, "%s", job->asset->name);
    }
    cb_output_free(&output);
    cb_trace_span(bakery->crew->trace, began_s, "asset", job->pass->builder->name);
    return status;
}

static cb_status run_tile(const cb_bakery *bakery, const cb_job *job, cb_product *product,
                          cb_error *error)
{
    const double began_s = cb_clock_seconds();
    cb_output output = {.bounds = cb_box_empty()};
    cb_writer inputs = {0};
    cb_status status = job->pass->builder->bake(&job->unit, &output, error);
    if (status == CB_OK) {
        if (bakery->cache) {
            cb_inputs_write(job, &inputs);
        }
        status = cb_product_make(&output, job->key, &inputs, product, error);
    }
    if (status != CB_OK) {
        blame(job, error);
    }
    cb_writer_free(&inputs);
    cb_output_free(&output);
    cb_trace_tile_span(bakery->crew->trace, began_s, "unit", job->pass->builder->name,
                       job->unit.tile_x, job->unit.tile_z);
    return status;
}

static cb_status run(const cb_bakery *bakery, const cb_job *job, cb_product *product,
                     cb_error *error)
{
    return (job->asset ? run_asset : run_tile)(bakery, job, product, error);
}

static cb_status store(cb_bakery *bakery, cb_digest key, cb_product *product, cb_error *error)
{
    const cb_status status =
        cb_cache_write(bakery->cache, key, CB_CACHE_UNIT, cb_writer_bytes(&product->file), error);
    if (status == CB_OK) {
        cb_product_shed(product);
    } else if (bakery->must_store) {
        return status;
    } else {
#pragma omp critical(cb_bakery)
        if (!bakery->store_failure.message[0]) {
            bakery->store_failure = *error;
        }
    }
    return CB_OK;
}

// Any failure means that the unit has to be baked, so none needs a message.
static cb_status load(const cb_bakery *bakery, cb_digest key, cb_product *product)
{
    cb_status status = cb_cache_read(bakery->cache, key, CB_CACHE_UNIT, &product->file, NULL);
    if (status == CB_OK) {
        status = cb_product_open(product, key, NULL);
    }
    if (status != CB_OK) {
        cb_product_free(product);
    }
    return status;
}

static cb_status look_up_job(void *user, size_t index, cb_error *error)
{
    (void)error;
    const batch *self = user;
    cb_job *job = self->jobs.items[index];
    const cb_status status = load(self->bakery, job->key, &job->product);
    cb_product_shed(&job->product);
    if (status == CB_OK) {
        job->state = CB_JOB_CACHED;
    } else {
        job->state = status == CB_ERR_NO_FILE ? CB_JOB_MISSING : CB_JOB_DAMAGED;
    }
    return CB_OK;
}

static cb_status bake_job(void *user, size_t index, cb_error *error)
{
    const batch *self = user;
    cb_job *job = self->jobs.items[index];
    CB_TRY(run(self->bakery, job, &job->product, error));
    job->state = CB_JOB_BAKED;
    return self->bakery->cache ? store(self->bakery, job->key, &job->product, error) : CB_OK;
}

static double weigh_job(const void *user, size_t index)
{
    const batch *self = user;
    const cb_job *job = self->jobs.items[index];
    const double factor = job->pass->builder->time_factor;
    return (double)job->cost * (factor > 0 ? factor : 1);
}

static cb_status for_each_uncached(cb_bakery *bakery, cb_plan *plan, const char *step,
                                   cb_task_fn *task, cb_error *error)
{
    batch self = {.bakery = bakery};
    if (!CB_RESERVE(self.jobs, cb_plan_job_count(plan))) {
        return CB_FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < cb_plan_job_count(plan); i++) {
        if (cb_plan_job(plan, i)->state != CB_JOB_CACHED) {
            self.jobs.items[self.jobs.count++] = cb_plan_job(plan, i);
        }
    }
    const cb_status status =
        cb_crew_run_weighted(bakery->crew, step, self.jobs.count, task, weigh_job, &self, error);
    free(self.jobs.items);
    return status;
}

cb_status cb_bakery_look_up(cb_bakery *bakery, cb_plan *plan, cb_error *error)
{
    return for_each_uncached(bakery, plan, "check cache", look_up_job, error);
}

cb_status cb_bakery_bake(cb_bakery *bakery, cb_plan *plan, cb_error *error)
{
    return for_each_uncached(bakery, plan, "bake", bake_job, error);
}

static void append_chunks(const cb_product *product, unsigned destinations, cb_writer *bytes)
{
    for (size_t i = 0; i < product->chunks.count; i++) {
        const cb_stored_chunk *chunk = &product->chunks.items[i];
        if (destinations >> cb_product_destination(chunk) & 1) {
            cb_writer_put(bytes, chunk->stored.data, chunk->stored.size);
        }
    }
}

cb_status cb_bakery_fetch(cb_bakery *bakery, cb_job *job, unsigned destinations, cb_writer *bytes,
                          cb_error *error)
{
    if (job->product.file.data) {
        append_chunks(&job->product, destinations, bytes);
        return CB_OK;
    }
    cb_product product = {0};
    cb_status status = load(bakery, job->key, &product);
    if (status != CB_OK) {
        status = run(bakery, job, &product, error);
        if (status == CB_OK) { // For the other zones that hold it.
            cb_cache_write(bakery->cache, job->key, CB_CACHE_UNIT, cb_writer_bytes(&product.file),
                           NULL);
        }
#pragma omp critical(cb_bakery)
        job->state = CB_JOB_BAKED;
    }
    if (status == CB_OK) {
        append_chunks(&product, destinations, bytes);
    }
    cb_product_free(&product);
    return status;
}
