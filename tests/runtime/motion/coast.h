// Small worlds of boxes and water, for agents that pass between media.
#ifndef CB_TESTS_RUNTIME_MOTION_COAST_H
#define CB_TESTS_RUNTIME_MOTION_COAST_H

#include "citybake/transitions.h"
#include "tests/support/bake.h"

#define COAST_RADIUS_M 0.5
#define COAST_BAKE(boxes, water) coast_bake(boxes, sizeof(boxes) / sizeof *(boxes), water)

// Land west of x = 0, with its top at y = 0, and a bed 12 m lower to the east.
#define COAST_LAND                                                                                 \
    {                                                                                              \
        {-40, -13, -20},                                                                           \
        {                                                                                          \
            0, 0, 20                                                                               \
        }                                                                                          \
    }
#define COAST_BED                                                                                  \
    {                                                                                              \
        {0, -13, -20},                                                                             \
        {                                                                                          \
            40, -12, 20                                                                            \
        }                                                                                          \
    }
#define COAST_SEA ((cb_box){{0, -12, -20}, {40, -0.3, 20}})

typedef struct coast {
    cb_world *world;
    cb_trip_query *query;
    const cb_box *boxes;
    size_t box_count;
    cb_vec3 points[128];
    cb_trip_leg legs[16];
    cb_trip trip;
    char story[256]; // The trip in words, such as "ground take_off air".
} coast;

// Flight is bounded by x = +-40, z = +-20 and y = 30. The agents are `walker`, `bird` (air), `fish`
// (water), `crow` (ground and air), `diver` (air and water), `frog` (ground and water) and `duck`.
coast *coast_bake(const cb_box *boxes, size_t count, cb_box water);
void coast_free(coast *c);

// Gives the coast a query for that agent.
void coast_be(coast *c, const char *agent);

// Fails unless every leg of a trip keeps clear of the boxes, and every transition can be begun.
cb_status coast_ask(coast *c, cb_trip_request request);
cb_status coast_go(coast *c, cb_vec3 from, cb_vec3 to);

// Where the transition after a leg begins, and where it ends.
cb_vec3 coast_exit(const coast *c, uint32_t leg);
cb_vec3 coast_entry(const coast *c, uint32_t leg);

// Fails if the agent's sphere cuts a box. Over a floor the sphere rests on it, or is higher.
void coast_check_clear(const coast *c, cb_vec3 root);

#endif
