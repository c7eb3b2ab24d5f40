// One cast, through every tile on its way.
#ifndef CB_RUNTIME_COLLISION_CAST_H
#define CB_RUNTIME_COLLISION_CAST_H

#include "runtime/collision/collision.h"
#include "runtime/collision/contact.h"

typedef struct cb_cast_result {
    cb_contact contact; // Its distance is INFINITY if no resident triangle stops the cast.
    cb_vec3 corners[3]; // That triangle's, measured from the cast's start.
    uint64_t material;
    double absent_m; // When it first meets a tile that is not resident, if that matters.
} cb_cast_result;

void cb_cast_run(const cb_collision *collision, cb_vec3 from, const cb_cast *cast,
                 cb_cast_result *result);

#endif
