// Says why each unit that is not cached has to run.
#ifndef CB_BUILDERS_PIPELINE_EXPLAIN_H
#define CB_BUILDERS_PIPELINE_EXPLAIN_H

#include "builders/pipeline/ledger.h"

// Call it between look-up and bake. The reasons come sorted: the assets' by name, and
// then the tiles' by builder, z, x and layer.
cb_status cb_explain(const cb_plan *plan, const cb_cache_ledger *ledger, const cb_crew *crew,
                     cb_build_report *report, cb_error *error);

#endif
