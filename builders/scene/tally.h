// Counting what a scene expands to without expanding it: each list is visited once, however often
// it is placed.
#ifndef CB_BUILDERS_SCENE_TALLY_H
#define CB_BUILDERS_SCENE_TALLY_H

#include "builders/scene/loader.h"

// Adds what one use of a mesh, include or prefab that has been counted brings.
void cb_tally_add(const cb_loader *loader, const cb_reference *asset, cb_tally *tally);

// Refuses a tally past the limits. The message lacks the place.
cb_status cb_tally_check(const cb_tally *tally, cb_error *error);

#endif
