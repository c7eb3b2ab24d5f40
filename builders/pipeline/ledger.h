// The keys that a scene's units had when it was last built. It serves --explain, and never decides
// what is baked.
#ifndef CB_BUILDERS_PIPELINE_LEDGER_H
#define CB_BUILDERS_PIPELINE_LEDGER_H

#include "builders/pipeline/plan.h"

typedef struct cb_ledger_line {
    uint64_t place; // A hash of builder, layer, tile and variant.
    uint64_t settings;
    cb_digest key;
} cb_ledger_line;

typedef struct cb_cache_ledger {
    const char *cache;
    cb_digest name;                 // From the scene's full path.
    CB_ARRAY(cb_ledger_line) lines; // Sorted by place.
} cb_cache_ledger;

// A ledger that is missing or damaged is empty. It ends with free(ledger->lines.items).
void cb_ledger_load(const char *cache, const char *input, cb_cache_ledger *ledger);

// For a new variant, the line of its tile's default state. NULL if there is none.
const cb_ledger_line *cb_ledger_find(const cb_cache_ledger *ledger, const cb_job *job);

// Records the plan's keys, and keeps the lines of units that are not in it.
cb_status cb_ledger_save(cb_cache_ledger *ledger, const cb_plan *plan, cb_error *error);

#endif
