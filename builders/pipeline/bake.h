// Gets each job its product, from the cache or by running its builder.
//
// With a cache, a product sheds its bytes once they are stored there, so that a city never has to
// fit in memory. Without one, products stay in memory, compressed.
#ifndef CB_BUILDERS_PIPELINE_BAKE_H
#define CB_BUILDERS_PIPELINE_BAKE_H

#include "builders/pipeline/plan.h"

typedef struct cb_bakery {
    const cb_crew *crew;
    const char *cache; // May be NULL.
    bool must_store;   // A product that the cache will not take is a failure.
    // Otherwise it stays in memory, and this is the first such refusal.
    cb_error store_failure;
} cb_bakery;

// Marks each job as cached, damaged or missing.
cb_status cb_bakery_look_up(cb_bakery *bakery, cb_plan *plan, cb_error *error);

// Runs the jobs that are not cached.
cb_status cb_bakery_bake(cb_bakery *bakery, cb_plan *plan, cb_error *error);

// Appends the stored bytes of a job's chunks, for the destinations whose bits are set, baking again
// if the cache has lost them meanwhile. Many threads may fetch at once.
cb_status cb_bakery_fetch(cb_bakery *bakery, cb_job *job, unsigned destinations, cb_writer *bytes,
                          cb_error *error);

#endif
