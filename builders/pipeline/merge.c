#include "builders/pipeline/merge.h"

#include "builders/pipeline/asset_jobs.h"

// The chunks' bytes may be in the cache alone, so their checksums stand for them.
static cb_digest digest_of(const cb_job *job, cb_variant_likeness likeness)
{
    const cb_product *product = &job->product;
    cb_digest digest = cb_uses_digest(&job->uses);
    if (likeness == CB_SAME_CHUNKS_AND_SUMMARY) {
        digest = cb_hash128(product->summary.data, product->summary.size);
    }
    for (size_t i = 0; i < product->chunks.count; i++) {
        const cb_stored_chunk *chunk = &product->chunks.items[i];
        const uint64_t chain[] = {
            digest.low,  digest.high,        chunk->type,     chunk->version,
            chunk->size, chunk->stored.size, chunk->checksum, cb_product_destination(chunk)};
        digest = cb_hash128(chain, sizeof chain);
    }
    return digest;
}

static int compare_results(const void *left, const void *right)
{
    const cb_result *a = left, *b = right;
    if (a->digest.high != b->digest.high) {
        return CB_COMPARE(a->digest.high, b->digest.high);
    }
    return a->digest.low != b->digest.low ? CB_COMPARE(a->digest.low, b->digest.low)
                                          : CB_COMPARE(a->job->variant, b->job->variant);
}

static bool join_whens(const cb_result *equals, size_t count, cb_whens *whens, uint32_t *when)
{
    *when = CB_ALWAYS;
    if (count == equals->job->bin->variants.count) {
        return true;
    }
    cb_state_tests tests = {0};
    bool kept = true;
    for (size_t i = 0; i < count; i++) {
        const cb_state_tests *own = &equals[i].job->variant->when;
        for (size_t k = 0; kept && k < own->count; k++) {
            kept = CB_PUSH(tests, own->items[k]);
        }
    }
    kept = kept && cb_whens_add(whens, tests.items, tests.count, when);
    free(tests.items);
    return kept;
}

// `results` has room for one to each job.
static bool merge_bin(cb_job *const *jobs, size_t count, cb_variant_likeness likeness,
                      cb_whens *whens, cb_results *results)
{
    cb_result *all = &results->items[results->count];
    for (size_t i = 0; i < count; i++) {
        all[i] = (cb_result){.job = jobs[i], .digest = digest_of(jobs[i], likeness)};
    }
    cb_sort(all, count, sizeof *all, compare_results);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && cb_digest_equal(all[end].digest, all[first].digest)) {
            end++;
        }
        cb_result merged = all[first];
        if (!join_whens(&all[first], end - first, whens, &merged.when)) {
            return false;
        }
        results->items[results->count++] = merged;
    }
    return true;
}

bool cb_results_merge(cb_job *const *jobs, size_t count, cb_variant_likeness likeness,
                      cb_whens *whens, cb_results *results)
{
    bool kept = CB_RESERVE(*results, results->count + count);
    for (size_t first = 0, end = 0; kept && first < count; first = end) {
        while (end < count && jobs[end]->bin == jobs[first]->bin) {
            end++;
        }
        if (jobs[first]->variant) {
            kept = merge_bin(&jobs[first], end - first, likeness, whens, results);
        } else {
            results->items[results->count++] = (cb_result){.job = jobs[first], .when = CB_ALWAYS};
        }
    }
    return kept;
}
