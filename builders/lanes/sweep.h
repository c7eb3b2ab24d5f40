// The space that the largest car sweeps along each way, as turned boxes that hold all of it.
#ifndef CB_BUILDERS_LANES_SWEEP_H
#define CB_BUILDERS_LANES_SWEEP_H

#include "base/memory.h"
#include "builders/lanes/flat.h"
#include "runtime/life/traffic/lanes.h"

// Holds the car while its middle is between two distances along a way.
typedef struct cb_swath {
    cb_vec3 centre, axis; // The axis is level.
    double half_length_m, half_width_m;
    double from_m, to_m;
    cb_box bounds; // Its heights are the road's, and half a level each way.
} cb_swath;

// Neighbouring swaths of one way.
typedef struct cb_swath_run {
    uint32_t way, first, count;
} cb_swath_run;

typedef struct cb_swaths {
    CB_ARRAY(cb_swath) items;
    CB_ARRAY(cb_swath_run) runs;
    CB_ARRAY(cb_box) bounds; // By run.
} cb_swaths;

// They start zeroed, and are freed even after false, which means that memory ran out.
bool cb_swaths_make(const cb_lanes *graph, cb_swaths *swaths);
void cb_swaths_free(cb_swaths *swaths);

// For a part of a way that bends little.
cb_swath cb_swath_of(const cb_lane_course *course, double from_m, double to_m);
bool cb_swaths_overlap(const cb_swath *a, const cb_swath *b);

#endif
