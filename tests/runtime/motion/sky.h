// Small worlds to fly in, and an agent whose every tick is checked against its limits.
#ifndef CB_TESTS_RUNTIME_MOTION_SKY_H
#define CB_TESTS_RUNTIME_MOTION_SKY_H

#include "citybake/air_path.h"
#include "citybake/citybake.h"
#include "tests/support/bake.h"

enum { SKY_CORNERS = 64, SKY_CURVES = CB_SMOOTH_CAPACITY(SKY_CORNERS) };

// Bakes the objects into "world", with flight from y = 0 to 120 and 500 m each way. The state
// `gate` is `open` or `shut`. The agents are `bird` and `diver` (0.5 m), `gnat` and `minnow`
// (0.1 m), and `dragon` and `whale` (1.7 m); the second of each pair swims.
cb_world *sky_bake(const char *objects);
cb_air_query *sky_query(const cb_world *world, const char *agent);

typedef struct sky_path {
    cb_curve curves[SKY_CURVES];
    cb_air_smooth_result result;
} sky_path;

sky_path sky_smooth(cb_air_query *query, cb_air_smooth_def def, const cb_vec3 *corners,
                    size_t count);

typedef struct sky_pilot {
    cb_air_query *query;
    cb_air_mover *mover;
    cb_air_mover_def def;
    cb_air_mover_info state;
    cb_body body, before; // After the last tick, and before it.
    double tick_s, time_s;
} sky_pilot;

// Speeds of 12 and 4 m/s, halved in water, with 10 m/s2, 180 deg/s and 720 deg/s2.
cb_air_mover_def sky_limits(void);

sky_pilot sky_pilot_create(const cb_world *world, cb_air_query *query, cb_air_mover_def def,
                           cb_air_mode mode, cb_body body);

// Sends it along the smoothed corners, from its present velocity.
void sky_send(sky_pilot *pilot, const cb_vec3 *corners, size_t count);

// Fails if the clamp had to act, or the body broke a limit of its def or its mode.
void sky_tick(sky_pilot *pilot);
void sky_fly_for(sky_pilot *pilot, double seconds);

#endif
