// The hill climber, which pushes a point out of everyone's reservations and back on to the terrain.
// Its points are in the frame of the fight: that of a platform, or the world's.
#ifndef CB_RUNTIME_AI_POSITION_CLIMBER_H
#define CB_RUNTIME_AI_POSITION_CLIMBER_H

#include "runtime/ai/position/reservations.h"
#include "runtime/ground/fleet.h"

typedef struct cb_terrain {
    // Moves a point to a place near it that has the target in plain view. False if it finds none.
    bool (*settle)(const struct cb_terrain *self, cb_vec3 *point);

    // Whether a place will do as it is. It may be more lenient than `settle`.
    bool (*accepts)(const struct cb_terrain *self, cb_vec3 point);

    const cb_frame *frame; // NULL for the world's.
    cb_vec3 target;        // For a walker, at the height of the ground.
} cb_terrain;

typedef struct cb_climber {
    const cb_terrain *terrain;
    const cb_reservations *reservations; // In the world.
    uint32_t self, target;               // Their entries there are passed over.
    double radius_m, target_radius_m;    // Of their reservations.
    cb_vec3 bias;                        // Level, of unit length. It breaks ties between pushes.
    uint32_t max_steps;
} cb_climber;

typedef struct cb_climb {
    cb_vec3 start, end;
    double overlap_m; // How deep the end is in reservations. INFINITY if it is not on the terrain.
    uint32_t steps;
} cb_climb;

cb_climb cb_climber_climb(const cb_climber *climber, cb_vec3 start);

// How deep a point is in reservations, summed over them.
double cb_climber_overlap_m(const cb_climber *climber, cb_vec3 point);

#endif
