// The scene's states, and the conditions that `when` makes of them.
#ifndef CB_BUILDERS_SCENE_CONDITIONS_H
#define CB_BUILDERS_SCENE_CONDITIONS_H

#include "builders/scene/loader.h"

// Moves the states of all files into the scene, and adds condition 0.
cb_status cb_states_gather(cb_loader *loader);

// The messages of these two lack the place.
cb_status cb_state_find(const cb_loader *loader, const char *name, uint32_t *state);
cb_status cb_condition_read(cb_loader *loader, cb_bytes text, uint32_t *condition);

cb_status cb_condition_of(cb_loader *loader, cb_clause clause, uint32_t *condition);

// The condition that holds when both do. Any of the three may be CB_NEVER.
cb_status cb_condition_join(cb_loader *loader, uint32_t a, uint32_t b, uint32_t *both);

#endif
