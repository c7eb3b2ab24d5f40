// The fewest regions, masks and one-way links that stand between a trial's ends.
#ifndef CB_RUNTIME_GROUND_WHY_OBSTACLES_H
#define CB_RUNTIME_GROUND_WHY_OBSTACLES_H

#include "runtime/ground/why/trial.h"

// `kinds` has a bit for each CB_CAUSE_ that may be undone. The result is `before` and then the
// changes found, and ends with cb_release. It has no items if even those open no way.
cb_changes cb_trial_find_obstacles(const cb_trial *trial, unsigned kinds, cb_changes before);

#endif
