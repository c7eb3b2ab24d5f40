// What the movers share. The game owns it, so an agent changes mover without losing its motion.
#ifndef CITYBAKE_BODY_H
#define CITYBAKE_BODY_H

#include "citybake/core.h"

typedef struct cb_body {
    cb_vec3 position; // Of the feet on the ground, and of the sphere's centre in air and water.
    cb_vec3 velocity; // In metres a second.
    cb_vec3 facing;   // A unit vector. It is level on the ground.
} cb_body;

#endif
