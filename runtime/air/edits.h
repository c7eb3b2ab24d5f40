// The game's rebuilds. They stand between the zones' baked cells and the cells that are shown.
#ifndef CB_RUNTIME_AIR_EDITS_H
#define CB_RUNTIME_AIR_EDITS_H

#include "citybake/air_rebuild.h"
#include "runtime/air/air.h"

// These two only prepare, and a failure changes nothing. The def has been checked, and reaches no
// cell outside `low` to `high`.
cb_status cb_air_edits_add(cb_air *air, const cb_air_rebuild_def *def, cb_cell_key low,
                           cb_cell_key high, cb_air_rebuild_id *id, cb_error *error);
cb_status cb_air_edits_undo(cb_air *air, cb_air_rebuild_id id, cb_error *error);

// In an update, a zone's cell comes or goes. It is shown unless it has been rebuilt.
void cb_air_offer_baked(cb_air *air, cb_air_cell *cell);
void cb_air_retract_baked(cb_air *air, cb_air_cell *cell);

// After the zones have changed. A cell that cannot be rebuilt is absent until a later call
// succeeds.
cb_status cb_air_edits_apply(cb_air *air, cb_error *error);

// Whether any rebuild stands.
bool cb_air_has_edits(const cb_air *air);

// Moves the rebuilds to an air that has none, with the same voxels and radii. Its next update lays
// them over its own cells.
void cb_air_edits_hand_over(cb_air *from, cb_air *to);

// After the zones have gone.
void cb_air_edits_free(cb_air *air);

#endif
