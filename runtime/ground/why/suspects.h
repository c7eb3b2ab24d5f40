// The states and the cut-outs that are worth a trial.
#ifndef CB_RUNTIME_GROUND_WHY_SUSPECTS_H
#define CB_RUNTIME_GROUND_WHY_SUSPECTS_H

#include "runtime/ground/why/trial.h"

// Sets, by state, whether it can change the smaller side of a flooded trial or what borders it. No
// other state can join the ends, since both sides must grow for that.
void cb_trial_suspect_states(const cb_trial *trial, bool *suspects);

// A change for each cut-out, with those of one tile together. They end with cb_release.
cb_changes cb_inquiry_list_cutouts(cb_inquiry *inquiry);

#endif
