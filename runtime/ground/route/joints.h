// Every way from one cluster of the route graph to another that any state could open, as if all the
// variants of every tile stood at once and every link led both ways.
#ifndef CB_RUNTIME_GROUND_ROUTE_JOINTS_H
#define CB_RUNTIME_GROUND_ROUTE_JOINTS_H

#include "runtime/ground/grid.h"

typedef struct cb_joint {
    uint32_t to;
    float length; // In cells, and no more than any query could pay for it.
} cb_joint;

typedef struct cb_joints {
    uint32_t *firsts; // By post, and one more: where its joints begin.
    cb_joint *items;
} cb_joints;

// CB_OK, CB_ERR_MEMORY, or CB_OUT_OF_BUDGET if there are too many pairs of variants to try. Free
// the joints in every case.
cb_status cb_joints_find(const cb_ground *ground, cb_joints *joints);
void cb_joints_free(const cb_allocator *allocator, cb_joints *joints);

#endif
