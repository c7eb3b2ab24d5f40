// The states and the cut-outs that are worth a trial.
#ifndef CB_RUNTIME_GROUND_WHY_SUSPECTS_H
#define CB_RUNTIME_GROUND_WHY_SUSPECTS_H

#include "runtime/ground/why/trial.h"

// The bit of the side that has fewer islands. This and the next two need a flooded trial.
unsigned cb_trial_smaller_side(const cb_trial *trial);

// The length of all a side's gates: a measure of its size that holds across variants.
uint64_t cb_trial_extent(const cb_trial *trial, unsigned side);

// Sets, by state, whether it can change a side or what borders it. No other state can join the
// ends, since both sides must grow for that.
void cb_trial_suspect_states(const cb_trial *trial, unsigned side, bool *suspects);

// A change for each cut-out, with those of one tile together. They end with cb_release.
cb_changes cb_inquiry_list_cutouts(cb_inquiry *inquiry);

#endif
