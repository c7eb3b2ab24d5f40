// The triangles of a scene that stop casts, placed one by one, and Embree's answers about them.
#ifndef CB_TESTS_RUNTIME_COLLISION_PLACED_H
#define CB_TESTS_RUNTIME_COLLISION_PLACED_H

#include "builders/scene/face.h"

#ifdef CB_EMBREE_4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

typedef struct placed_faces {
    cb_scene scene;
    CB_ARRAY(cb_face) faces;
    cb_vec3 origin; // Embree's floats are measured from here.
    RTCDevice device;
    RTCScene rays;
    int64_t embree_bytes;
} placed_faces;

// For the default state. `self` must not move.
cb_status placed_faces_load(const char *path, cb_vec3 origin, placed_faces *self, cb_error *error);
void placed_faces_free(placed_faces *self);

// The first face on the way, or NULL.
const cb_face *embree_cast(const placed_faces *self, cb_vec3 from, cb_vec3 to, double *distance_m);
bool embree_sees(const placed_faces *self, cb_vec3 from, cb_vec3 to);

#endif
