// Joins the variants of a tile that baked to the same result, so that it is stored once.
#ifndef CB_BUILDERS_PIPELINE_MERGE_H
#define CB_BUILDERS_PIPELINE_MERGE_H

#include "builders/pipeline/plan.h"

typedef struct cb_result {
    cb_job *job; // The first that made it.
    uint32_t when;
    cb_digest digest;
} cb_result;

typedef CB_ARRAY(cb_result) cb_results;

typedef enum cb_variant_likeness { CB_SAME_CHUNKS, CB_SAME_CHUNKS_AND_SUMMARY } cb_variant_likeness;

// The jobs of a bin must stand together. Appends each bin's results
// in an order that depends on their bytes alone. Returns false if memory ran out.
bool cb_results_merge(cb_job *const *jobs, size_t count, cb_variant_likeness likeness,
                      cb_whens *whens, cb_results *results);

#endif
