// What the runtime's own behaviours may do with a transition, beside its public calls.
#ifndef CB_RUNTIME_MOTION_TRIP_TRANSITION_H
#define CB_RUNTIME_MOTION_TRIP_TRANSITION_H

#include "citybake/transitions.h"

// Ends it where it is, and leaves the body and its movers to the caller.
void cb_transition_abandon(cb_transition *transition);

#endif
