#include "builders/pipeline/explain.h"

#include "builders/pipeline/cache.h"
#include "builders/pipeline/inputs.h"
#include "builders/pipeline/reading.h"
#include "builders/pipeline/variants.h"

#include <string.h>

typedef struct explainer {
    const cb_cache_ledger *ledger;
    CB_ARRAY(const cb_job *) jobs;
    cb_reason *reasons;
} explainer;

static bool tell_changed_inputs(const char *cache, cb_digest earlier_key, const cb_job *job,
                                cb_writer *text)
{
    cb_writer file = {0};
    cb_bundle bundle;
    cb_chunk inputs = {0};
    const bool told =
        cb_cache_read(cache, earlier_key, CB_CACHE_UNIT, &file, NULL) == CB_OK &&
        cb_bundle_open(cb_writer_bytes(&file), CB_MAGIC_PRODUCT, &bundle, NULL) == CB_OK &&
        cb_bundle_unpack(&bundle, CB_CHUNK_INPUTS, NULL, &inputs, NULL) == CB_OK &&
        cb_inputs_compare(job, inputs.content, text);
    cb_chunk_free(NULL, &inputs);
    cb_writer_free(&file);
    return told && text->size > 0;
}

static void tell(const cb_cache_ledger *ledger, const cb_job *job, cb_writer *text)
{
    const cb_ledger_line *earlier = cb_ledger_find(ledger, job);
    if (!ledger->cache) {
        cb_writer_format(text, "there is no cache");
    } else if (job->state == CB_JOB_DAMAGED) {
        cb_writer_format(text, "its cache entry is damaged or cannot be read");
    } else if (!earlier) {
        cb_writer_format(text, "it has not been built from this scene before");
    } else if (cb_job_is_reader(job) && !job->is_sealed) {
        cb_writer_format(
            text, "it reads %s units that have to run, and runs if they or its objects changed",
            job->pass->builder->reads->builder->name);
    } else if (cb_digest_equal(earlier->key, job->key)) {
        cb_writer_format(text, "nothing changed, but its cache entry is gone");
    } else if (job->asset) {
        cb_writer_format(text, "its source, its settings or the version of Citybake changed");
    } else if (earlier->settings != job->pass->digest.low) {
        cb_writer_format(text, "the settings, the agent or the version of Citybake changed");
    } else if (!tell_changed_inputs(ledger->cache, earlier->key, job, text)) {
        cb_writer_format(text, "its objects changed, and the cache no longer lists the old ones");
    }
}

static cb_status explain_job(void *user, size_t index, cb_error *error)
{
    const explainer *self = user;
    const cb_job *job = self->jobs.items[index];
    cb_writer text = {0}, state = {0}, asset = {0};
    if (job->asset) {
        cb_writer_format(&asset, "%s", job->asset->name);
    }
    tell(self->ledger, job, &text);
    cb_variant_describe(job->unit.scene, job->variant, &state);
    self->reasons[index] = (cb_reason){.builder = job->pass->builder->name,
                                       .tile_x = job->unit.tile_x,
                                       .tile_z = job->unit.tile_z,
                                       .layer = job->pass->layer,
                                       .asset = (char *)asset.data,
                                       .text = (char *)text.data,
                                       .state = (char *)state.data};
    return text.failed || state.failed || asset.failed ? CB_FAIL_MEMORY(error) : CB_OK;
}

static int compare_jobs(const void *left, const void *right)
{
    const cb_job *a = *(const cb_job *const *)left, *b = *(const cb_job *const *)right;
    if (a->asset || b->asset) {
        return a->asset && b->asset ? strcmp(a->asset->name, b->asset->name)
                                    : CB_COMPARE(!a->asset, !b->asset);
    }
    return a->pass->builder != b->pass->builder ? CB_COMPARE(a->pass, b->pass)
                                                : cb_job_compare_places(a, b);
}

cb_status cb_explain(const cb_plan *plan, const cb_cache_ledger *ledger, const cb_crew *crew,
                     cb_build_report *report, cb_error *error)
{
    explainer self = {.ledger = ledger};
    self.reasons = cb_allocate(NULL, cb_plan_job_count(plan), sizeof *self.reasons);
    report->reasons.items = self.reasons;
    if (!self.reasons || !CB_RESERVE(self.jobs, cb_plan_job_count(plan))) {
        return CB_FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < cb_plan_job_count(plan); i++) {
        if (cb_plan_job(plan, i)->state != CB_JOB_CACHED) {
            self.jobs.items[self.jobs.count++] = cb_plan_job(plan, i);
        }
    }
    cb_sort(self.jobs.items, self.jobs.count, sizeof *self.jobs.items, compare_jobs);
    report->reasons.count = report->reasons.capacity = self.jobs.count;
    const cb_status status = cb_crew_run(crew, NULL, self.jobs.count, explain_job, &self, error);
    free(self.jobs.items);
    return status;
}
