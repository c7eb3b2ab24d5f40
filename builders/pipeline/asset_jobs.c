#include "builders/pipeline/asset_jobs.h"

#include <string.h>

enum { COST_OF_ASSET = 100 };

static cb_status list_uses(void *user, size_t index, cb_error *error)
{
    cb_job *job = &((cb_plan *)user)->jobs.items[index];
    if (job->pass->builder->uses && !job->pass->builder->uses(&job->unit, &job->uses)) {
        return CB_FAIL_MEMORY(error);
    }
    cb_uses_settle(&job->uses);
    return CB_OK;
}

// Of two assets with one id, the world keeps the lesser name, whatever the scene's order.
static int compare_jobs(const void *left, const void *right)
{
    const cb_asset *a = ((const cb_job *)left)->asset, *b = ((const cb_job *)right)->asset;
    const int by_id = cb_digest_compare(a->id, b->id);
    return by_id != 0 ? by_id : strcmp(a->name, b->name);
}

static bool add_jobs(cb_plan *plan, const cb_pass *pass)
{
    bool *is_used = cb_allocate(NULL, pass->assets.count, sizeof *is_used);
    for (size_t i = 0; is_used && i < plan->jobs.count; i++) {
        const cb_job *job = &plan->jobs.items[i];
        for (size_t k = 0; job->pass == pass && k < job->uses.count; k++) {
            is_used[job->uses.items[k].asset - pass->assets.items] = true;
        }
    }
    bool kept = is_used != NULL;
    for (size_t i = 0; kept && i < pass->assets.count; i++) {
        const cb_asset *asset = &pass->assets.items[i];
        const cb_job job = {.pass = pass, .asset = asset, .cost = COST_OF_ASSET + asset->cost};
        kept = !is_used[i] || CB_PUSH(plan->assets, job);
    }
    free(is_used);
    return kept;
}

cb_status cb_asset_jobs_list(cb_plan *plan, const cb_crew *crew, cb_error *error)
{
    CB_TRY(cb_crew_run(crew, NULL, plan->jobs.count, list_uses, plan, error));
    for (size_t i = 0; i < plan->passes.count; i++) {
        if (plan->passes.items[i].assets.count > 0 && !add_jobs(plan, &plan->passes.items[i])) {
            return CB_FAIL_MEMORY(error);
        }
    }
    cb_job *jobs = plan->assets.items;
    cb_sort(jobs, plan->assets.count, sizeof *jobs, compare_jobs);
    size_t kept = 0;
    for (size_t i = 0; i < plan->assets.count; i++) {
        if (kept == 0 || !cb_digest_equal(jobs[kept - 1].asset->id, jobs[i].asset->id)) {
            jobs[kept++] = jobs[i];
        }
    }
    plan->assets.count = kept;
    return CB_OK;
}

cb_status cb_asset_job_bake(const cb_job *job, cb_output *output, cb_error *error)
{
    const cb_asset *asset = job->asset;
    cb_built_chunk *chunk = cb_output_add_to(output, CB_TO_OWN_ZONE, asset->type, asset->version);
    if (!chunk) {
        return CB_FAIL_MEMORY(error);
    }
    cb_strings warnings = {0};
    const cb_status status = asset->bake(job->pass->scene, asset->source, chunk, &warnings, error);
    for (size_t i = 0; i < warnings.count; i++) {
        cb_writer_text(&output->summary, warnings.items[i]);
    }
    cb_strings_free(&warnings);
    return status;
}

cb_status cb_asset_jobs_warn(const cb_plan *plan, cb_strings *warnings, cb_error *error)
{
    for (size_t i = 0; i < plan->assets.count; i++) {
        const cb_job *job = &plan->assets.items[i];
        cb_reader said = cb_reader_of(cb_writer_bytes(&job->product.summary));
        while (said.offset < said.size && !said.failed) {
            if (!cb_strings_add(warnings, "%s: %s", job->asset->name, cb_reader_text(&said))) {
                return CB_FAIL_MEMORY(error);
            }
        }
    }
    return CB_OK;
}

cb_digest cb_uses_digest(const cb_uses *uses)
{
    cb_digest digest = {0};
    for (size_t i = 0; i < uses->count; i++) {
        const cb_use *use = &uses->items[i];
        const uint64_t chain[] = {digest.low, digest.high, use->asset->id.low, use->asset->id.high,
                                  use->to};
        digest = cb_hash128(chain, sizeof chain);
    }
    return digest;
}
