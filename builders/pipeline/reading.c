#include "builders/pipeline/reading.h"

#include "builders/pipeline/key.h"
#include "builders/pipeline/pins.h"

static bool is_read_by(const cb_pass *pass, const cb_pass *reader)
{
    return reader->builder->reads && pass->builder == reader->builder->reads->builder &&
           pass->layer == 0;
}

// How many tiles each way a reader's unit looks.
static int32_t ring_of(const cb_pass *reader)
{
    const cb_reading *reads = reader->builder->reads;
    const double reach_m = reads->reach_m ? reads->reach_m(reader->scene) : 0;
    return (int32_t)ceil(reach_m / reader->scene->settings.tile_size_m);
}

static bool comes_before(const cb_bin *bin, int32_t tile_x, int32_t tile_z)
{
    return bin->tile_z != tile_z ? bin->tile_z < tile_z : bin->tile_x < tile_x;
}

// The bins within `ring` of a tile in one row, as a range of indices.
static size_t find_row(const cb_bins *bins, int32_t tile_x, int32_t row, int32_t ring, size_t *end)
{
    size_t first = 0;
    for (size_t last = bins->count; first < last;) {
        const size_t middle = first + (last - first) / 2;
        if (comes_before(&bins->items[middle], tile_x - ring, row)) {
            first = middle + 1;
        } else {
            last = middle;
        }
    }
    *end = first;
    while (*end < bins->count && comes_before(&bins->items[*end], tile_x + ring + 1, row)) {
        ++*end;
    }
    return first;
}

static bool split_by(cb_pass *reader, cb_bin *bin, const cb_bin *source)
{
    bool kept = true;
    for (size_t i = 0; i < source->variants.count; i++) {
        const cb_state_tests *when = &source->variants.items[i].when;
        for (size_t first = 0, last = 0; kept && last < when->count; last++) {
            uint32_t condition;
            if (when->items[last].ends_term) {
                kept = cb_pinned_add_term(reader->view, &when->items[first], last + 1 - first,
                                          &condition) &&
                       CB_PUSH(bin->splits, condition);
                first = last + 1;
            }
        }
    }
    return kept;
}

static const cb_pass *source_of(const cb_plan *plan, const cb_pass *reader)
{
    for (size_t i = 0; i < plan->passes.count; i++) {
        if (is_read_by(&plan->passes.items[i], reader)) {
            return &plan->passes.items[i];
        }
    }
    return NULL;
}

bool cb_reading_split(const cb_plan *plan, cb_pass *reader)
{
    const cb_pass *source = source_of(plan, reader);
    const int32_t ring = ring_of(reader);
    bool kept = true;
    for (size_t i = 0; source && i < reader->bins.count; i++) {
        cb_bin *bin = &reader->bins.items[i];
        for (int32_t row = bin->tile_z - ring; row <= bin->tile_z + ring; row++) {
            size_t end, k = find_row(&source->bins, bin->tile_x, row, ring, &end);
            for (; kept && k < end; k++) {
                kept = split_by(reader, bin, &source->bins.items[k]);
            }
        }
    }
    return kept;
}

// Whether a state satisfies two terms, each given by its first test.
static bool terms_meet(const cb_state_test *a, const cb_state_test *b)
{
    for (;; a++) {
        for (const cb_state_test *test = b; test == b || !test[-1].ends_term; test++) {
            if (test->state == a->state && !(test->values & a->values)) {
                return false;
            }
        }
        if (a->ends_term) {
            return true;
        }
    }
}

// A reader's variant lies within one of each source's, so its first term speaks for all.
static bool exist_together(const cb_variant *reader, const cb_variant *source)
{
    if (!reader || !source) {
        return true;
    }
    for (size_t i = 0; i < source->when.count; i++) {
        const cb_state_test *test = &source->when.items[i];
        if ((i == 0 || test[-1].ends_term) && terms_meet(reader->when.items, test)) {
            return true;
        }
    }
    return false;
}

static int compare_places(const void *a, const void *b)
{
    return cb_job_compare_places(*(cb_job *const *)a, *(cb_job *const *)b);
}

// `by_bin` holds the jobs of each of the source's bins.
static bool connect_job(cb_job *job, const cb_pass *source, int32_t ring, const cb_job_list *by_bin)
{
    bool kept = true;
    job->sources.count = 0;
    for (int32_t row = job->unit.tile_z - ring; row <= job->unit.tile_z + ring; row++) {
        size_t end, k = find_row(&source->bins, job->unit.tile_x, row, ring, &end);
        for (; k < end; k++) {
            for (size_t i = 0; kept && i < by_bin[k].count; i++) {
                kept = !exist_together(job->variant, by_bin[k].items[i]->variant) ||
                       CB_PUSH(job->sources, by_bin[k].items[i]);
            }
        }
    }
    cb_sort(job->sources.items, job->sources.count, sizeof(cb_job *), compare_places);
    return kept;
}

static bool connect_pass(cb_plan *plan, const cb_pass *reader, const cb_pass *source)
{
    cb_job_list *by_bin = cb_allocate(NULL, source->bins.count, sizeof *by_bin);
    const int32_t ring = ring_of(reader);
    bool kept = by_bin != NULL;
    for (size_t i = 0; kept && i < plan->jobs.count; i++) {
        cb_job *job = &plan->jobs.items[i];
        kept = job->pass != source || CB_PUSH(by_bin[job->bin - source->bins.items], job);
    }
    for (size_t i = 0; kept && i < plan->jobs.count; i++) {
        cb_job *job = &plan->jobs.items[i];
        kept = job->pass != reader || connect_job(job, source, ring, by_bin);
    }
    for (size_t i = 0; by_bin && i < source->bins.count; i++) {
        free(by_bin[i].items);
    }
    free(by_bin);
    return kept;
}

bool cb_reading_connect(cb_plan *plan)
{
    bool kept = true;
    for (size_t i = 0; kept && i < plan->passes.count; i++) {
        const cb_pass *source = source_of(plan, &plan->passes.items[i]);
        kept = !source || connect_pass(plan, &plan->passes.items[i], source);
    }
    return kept;
}

static bool is_read(const cb_plan *plan, const cb_pass *pass)
{
    for (size_t i = 0; i < plan->passes.count; i++) {
        if (is_read_by(pass, &plan->passes.items[i])) {
            return true;
        }
    }
    return false;
}

bool cb_reading_deal(cb_plan *plan, uint32_t own, uint32_t shard_count)
{
    cb_job_list dealt = {0};
    if (!CB_RESERVE(dealt, plan->jobs.count)) {
        return false;
    }
    double total = 0, before = 0;
    for (cb_job *job = plan->jobs.items; job < plan->jobs.items + plan->jobs.count; job++) {
        if (cb_job_is_reader(job) || is_read(plan, job->pass)) {
            dealt.items[dealt.count++] = job;
            total += (double)job->cost;
        }
    }
    cb_sort(dealt.items, dealt.count, sizeof(cb_job *), compare_places);
    for (size_t i = 0; i < dealt.count; i++) {
        dealt.items[i]->shard = 1 + (uint32_t)(before / total * shard_count);
        before += (double)dealt.items[i]->cost;
    }
    for (size_t i = 0; i < dealt.count; i++) {
        const cb_job *job = dealt.items[i];
        for (size_t k = 0; job->shard == own && k < job->sources.count; k++) {
            job->sources.items[k]->shard = own;
        }
    }
    free(dealt.items);
    return true;
}

// The chunks' bytes may be in the cache alone, so their checksums stand for them.
static cb_digest with_output(cb_digest key, const cb_job *source, cb_chunk_type type)
{
    for (size_t i = 0; i < source->product.chunks.count; i++) {
        const cb_stored_chunk *chunk = &source->product.chunks.items[i];
        const uint64_t chain[] = {key.low,
                                  key.high,
                                  (uint32_t)source->unit.tile_x,
                                  (uint32_t)source->unit.tile_z,
                                  chunk->version,
                                  chunk->size,
                                  chunk->checksum};
        key = chunk->type == type ? cb_hash128(chain, sizeof chain) : key;
    }
    return key;
}

bool cb_reading_seal(cb_job *job)
{
    const cb_builder *builder = job->pass->builder;
    cb_digest key = job->key;
    for (size_t i = 0; i < job->sources.count; i++) {
        const cb_job *source = job->sources.items[i];
        if (source->state != CB_JOB_CACHED && source->state != CB_JOB_BAKED) {
            return false;
        }
        key = with_output(key, source, builder->reads->type);
        const size_t tests =
            builder->spans_states && source->variant ? source->variant->when.count : 0;
        for (size_t k = 0; k < tests; k++) {
            key = cb_key_with_test(key, job->unit.scene, source->variant->when.items[k]);
        }
    }
    job->key = key;
    job->is_sealed = true;
    return true;
}
