// A unit's key: a digest of all that can change its bytes, and of nothing else. It holds no index
// into the scene, and adds up the digests of parts and of sliced faces, so their order is lost.
#ifndef CB_BUILDERS_PIPELINE_KEY_H
#define CB_BUILDERS_PIPELINE_KEY_H

#include "builders/pipeline/plan.h"

// Sets every job's key, but for what cb_reading_seal adds.
cb_status cb_keys_make(const cb_scene *scene, const cb_crew *crew, cb_plan *plan, cb_error *error);

// What one part adds to its job's key.
cb_digest cb_key_of_part(const cb_job *job, const cb_part *part);

cb_digest cb_key_with_test(cb_digest key, const cb_scene *scene, cb_state_test test);

#endif
