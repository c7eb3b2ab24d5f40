// Turning changes into the causes that the caller reads.
#ifndef CB_RUNTIME_GROUND_WHY_CAUSES_H
#define CB_RUNTIME_GROUND_WHY_CAUSES_H

#include "runtime/ground/why/trial.h"

// `present` is the trial without changes, flooded.
void cb_why_add_remedy(cb_nav_why *why, const cb_trial *present, cb_changes remedy);
void cb_why_add_gap(cb_nav_why *why, const cb_trial *present);

#endif
