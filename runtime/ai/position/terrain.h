// The navmesh and the octree, as the hill climber sees them from one target.
#ifndef CB_RUNTIME_AI_POSITION_TERRAIN_H
#define CB_RUNTIME_AI_POSITION_TERRAIN_H

#include "citybake/air.h"
#include "runtime/ai/position/climber.h"
#include "runtime/behaviour/moment.h"
#include "runtime/ground/query.h"

// Points are in the world.
typedef struct cb_place_survey {
    const cb_moment *moment;
    cb_vec3 here, target;
    cb_vec3 sought; // The part of the target that must be in sight.
    double eye_m;   // Above where the bot would be.
    bool shoots;    // So it may stay on another floor, if it sees the target from there.
} cb_place_survey;

typedef struct cb_floor_terrain {
    cb_terrain terrain;
    cb_place_survey survey;
    cb_nav_query *query;
    cb_place footing; // The target's, or else the nearest to it that the bot can walk straight to.
} cb_floor_terrain;

typedef struct cb_airspace {
    cb_terrain terrain;
    cb_place_survey survey;
    cb_air_query *query;
} cb_airspace;

// False if the bot is not on the mesh.
bool cb_floor_survey(cb_floor_terrain *floor, const cb_place_survey *survey, cb_nav_query *query);

void cb_airspace_survey(cb_airspace *space, const cb_place_survey *survey, cb_air_query *query,
                        const cb_frame *frame);

#endif
