#include "builders/pipeline/bake.h"

#include "base/clock.h"
#include "builders/pipeline/asset_jobs.h"
#include "builders/pipeline/cache.h"
#include "builders/pipeline/inputs.h"
#include "builders/pipeline/reading.h"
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

// Leaves `chunk` empty if the source baked none of that type.
static cb_status unpack_source(cb_bakery *bakery, cb_job *source, cb_chunk_type type,
                               cb_chunk *chunk, cb_error *error)
{
    cb_writer bytes = {0};
    cb_status status = cb_bakery_fetch(bakery, source, ~0U, &bytes, error);
    if (status == CB_OK && bytes.failed) {
        status = CB_FAIL_MEMORY(error);
    }
    size_t offset = 0;
    for (size_t i = 0; status == CB_OK && !chunk->type && i < source->product.chunks.count; i++) {
        cb_stored_chunk stored = source->product.chunks.items[i];
        if (stored.type == type) {
            stored.stored.data = bytes.data + offset;
            status = cb_chunk_unpack(&stored, NULL, chunk, error);
        }
        offset += stored.stored.size;
    }
    cb_writer_free(&bytes);
    return status;
}

static cb_status bake_reader(cb_bakery *bakery, const cb_job *job, cb_output *output,
                             cb_error *error)
{
    const cb_builder *builder = job->pass->builder;
    cb_baked *baked = cb_allocate(NULL, job->sources.count, sizeof *baked);
    cb_status status = baked ? CB_OK : CB_FAIL_MEMORY(error);
    cb_unit unit = job->unit;
    unit.baked = baked;
    for (size_t i = 0; status == CB_OK && i < job->sources.count; i++) {
        cb_job *source = job->sources.items[i];
        cb_baked *next = &baked[unit.baked_count];
        *next = (cb_baked){source->unit.tile_x, source->unit.tile_z,
                           .when = builder->spans_states && source->variant ? &source->variant->when
                                                                            : NULL};
        status = unpack_source(bakery, source, builder->reads->type, &next->chunk, error);
        unit.baked_count += next->chunk.type != 0;
    }
    if (status == CB_OK) {
        status = builder->bake(&unit, output, error);
    }
    for (size_t i = 0; i < unit.baked_count; i++) {
        cb_chunk_free(NULL, &baked[i].chunk);
    }
    free(baked);
    return status;
}

static cb_status run_tile(cb_bakery *bakery, const cb_job *job, cb_product *product,
                          cb_error *error)
{
    const double began_s = cb_clock_seconds();
    cb_output output = {.bounds = cb_box_empty()};
    cb_writer inputs = {0};
    cb_status status = cb_job_is_reader(job) ? bake_reader(bakery, job, &output, error)
                                             : job->pass->builder->bake(&job->unit, &output, error);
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

static cb_status run(cb_bakery *bakery, const cb_job *job, cb_product *product, cb_error *error)
{
    return job->asset ? run_asset(bakery, job, product, error)
                      : run_tile(bakery, job, product, error);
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
    if (cb_job_is_reader(job) && (job->is_sealed || !cb_reading_seal(job))) {
        return CB_OK;
    }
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

// The readers come second.
typedef enum wave { FIRST_WAVE, SECOND_WAVE } wave;

static cb_status for_each_uncached(cb_bakery *bakery, cb_plan *plan, wave which, const char *step,
                                   cb_task_fn *task, cb_error *error)
{
    batch self = {.bakery = bakery};
    if (!CB_RESERVE(self.jobs, cb_plan_job_count(plan))) {
        return CB_FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < cb_plan_job_count(plan); i++) {
        cb_job *job = cb_plan_job(plan, i);
        if (job->state != CB_JOB_CACHED && cb_job_is_reader(job) == (which == SECOND_WAVE)) {
            self.jobs.items[self.jobs.count++] = job;
        }
    }
    const cb_status status = which == SECOND_WAVE && self.jobs.count == 0
                                 ? CB_OK
                                 : cb_crew_run_weighted(bakery->crew, step, self.jobs.count, task,
                                                        weigh_job, &self, error);
    free(self.jobs.items);
    return status;
}

cb_status cb_bakery_look_up(cb_bakery *bakery, cb_plan *plan, cb_error *error)
{
    CB_TRY(for_each_uncached(bakery, plan, FIRST_WAVE, "check cache", look_up_job, error));
    return for_each_uncached(bakery, plan, SECOND_WAVE, NULL, look_up_job, error);
}

cb_status cb_bakery_bake(cb_bakery *bakery, cb_plan *plan, cb_error *error)
{
    CB_TRY(for_each_uncached(bakery, plan, FIRST_WAVE, "bake", bake_job, error));
    if (bakery->cache) {
        CB_TRY(for_each_uncached(bakery, plan, SECOND_WAVE, NULL, look_up_job, error));
    }
    return for_each_uncached(bakery, plan, SECOND_WAVE, "second wave", bake_job, error);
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
