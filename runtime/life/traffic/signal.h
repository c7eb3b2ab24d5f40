// Traffic lights, as a pure function of time, so that cars and people agree without talking.
#ifndef CB_RUNTIME_LIFE_TRAFFIC_SIGNAL_H
#define CB_RUNTIME_LIFE_TRAFFIC_SIGNAL_H

#include "citybake/traffic.h"

#include <math.h>

enum { CB_PHASE_S = 20, CB_GREEN_S = 16, CB_AMBER_S = 3 };

// The lights of one road at one junction. All zero means that it has none.
typedef struct cb_signal {
    uint8_t phase_count; // The junction's roads take turns, for CB_PHASE_S each.
    uint8_t start_s;     // A time at which this one turns green.
} cb_signal;

// The signal of the road that a crossing goes over, given the crossing's middle. It scans the
// junctions, so ask once on reaching the kerb.
cb_signal cb_signal_at(const cb_world *world, cb_vec3 at);

// How long ago it turned green. Only for a signal with phases.
static inline double cb_signal_age_s(cb_signal signal, double time_s)
{
    const double cycle_s = signal.phase_count * CB_PHASE_S, since_s = time_s - signal.start_s;
    return since_s - floor(since_s / cycle_s) * cycle_s;
}

static inline cb_traffic_light cb_signal_light(cb_signal signal, double time_s)
{
    if (signal.phase_count == 0) {
        return CB_TRAFFIC_NO_LIGHT;
    }
    const double age_s = cb_signal_age_s(signal, time_s);
    return age_s < CB_GREEN_S                ? CB_TRAFFIC_GREEN
           : age_s < CB_GREEN_S + CB_AMBER_S ? CB_TRAFFIC_AMBER
                                             : CB_TRAFFIC_RED;
}

// How long people have left to cross that road: zero in its cars' phase, and INFINITY if it has no
// lights.
static inline double cb_signal_walk_s(cb_signal signal, double time_s)
{
    if (signal.phase_count == 0) {
        return INFINITY;
    }
    const double age_s = cb_signal_age_s(signal, time_s);
    return age_s < CB_PHASE_S ? 0 : signal.phase_count * CB_PHASE_S - age_s;
}

#endif
