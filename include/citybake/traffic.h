// Cars that follow the world's lane graph around the player. They need no zone to be resident. See
// docs/traffic.md.
#ifndef CITYBAKE_TRAFFIC_H
#define CITYBAKE_TRAFFIC_H

#include "citybake/tick.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct cb_traffic cb_traffic;

typedef struct cb_traffic_def {
    uint32_t struct_size;
    uint32_t max_cars; // Default 256, and at most 65,536.
    uint64_t seed;
    double radius_m;           // Cars are kept this near the player, seen from above. Default 250.
    double sight_m;            // A car farther from the eye is out of sight. Default: no limit.
    double cars_per_km;        // Of lane. Default 15.
    double time_s;             // What the lights' clock reads at first. Each tick adds its step.
    uint32_t max_obstacles;    // Default 1,024, and at most 65,536.
    uint32_t max_chase_points; // Default 256, and at most 65,536.
} cb_traffic_def;

// What keeps a car below the road's speed.
typedef enum cb_car_hold {
    CB_CAR_FREE,
    CB_CAR_BEHIND_CAR,
    CB_CAR_AT_LIGHT,
    CB_CAR_AT_JUNCTION, // It gives way, or waits for room beyond.
    CB_CAR_AT_PLAYER,
    CB_CAR_AT_OBSTACLE,
    CB_CAR_AT_CHECKPOINT,
    CB_CAR_AT_CHASE,
    CB_CAR_AT_END // No open road leads on.
} cb_car_hold;

typedef struct cb_car {
    uint32_t struct_size; // Set by the caller; the rest is filled in.
    cb_car_hold hold;
    uint64_t id;      // Above zero, and never used again.
    cb_vec3 position; // On the road, under its middle.
    cb_vec3 facing;   // A unit vector, which follows the road's slope.
    double speed_m_s;
    double length_m, width_m; // At most 5 and 2. A model within them never touches another.
} cb_car;

// Something on the road, such as a person or a wreck.
typedef struct cb_traffic_obstacle {
    cb_vec3 position; // Of its foot.
    double radius_m;  // From 0 to 6.
    uint64_t id;      // The game's own, for events.
} cb_traffic_obstacle;

typedef enum cb_traffic_light {
    CB_TRAFFIC_NO_LIGHT,
    CB_TRAFFIC_GREEN,
    CB_TRAFFIC_AMBER,
    CB_TRAFFIC_RED
} cb_traffic_light;

// `def` may be NULL. The world must outlive it.
//   CB_NOT_FOUND  The world has no lanes.
CB_API cb_status cb_traffic_create(const cb_world *world, const cb_traffic_def *def,
                                   cb_traffic **traffic, cb_error *error);
CB_API void cb_traffic_destroy(cb_traffic *traffic);

// These three hold until they are called again, and a failure changes nothing. Arrays are copied,
// and one beyond the def's limit is CB_ERR_NO_ROOM.

// Zero empties the roads, as the cars go out of sight.
CB_API cb_status cb_traffic_set_density(cb_traffic *traffic, double cars_per_km, cb_error *error);

// The player is always an obstacle, and need not be listed.
CB_API cb_status cb_traffic_set_obstacles(cb_traffic *traffic, const cb_traffic_obstacle *obstacles,
                                          size_t count, cb_error *error);

// Clears the roads within `radius_m` of a line, such as the next few hundred metres of a chase's
// spline. No points end the chase.
CB_API cb_status cb_traffic_set_chase(cb_traffic *traffic, const cb_vec3 *points, size_t count,
                                      double radius_m, cb_error *error);

// Moves the cars, and makes and recycles them out of sight. A tick without a camera, as behind a
// loading screen, fills the roads at once. It counts as a query of the world.
CB_API cb_status cb_traffic_tick(cb_traffic *traffic, const cb_tick *tick, cb_error *error);

// CB_EVENT_CAR_STOPPED: the car `who` came to rest `at`, and `value` is its cb_car_hold. `name` is
// "car", "light", "junction", "player", "obstacle", "checkpoint", "chase" or "end". `other` is the
// id of the car or the obstacle.
CB_API bool cb_traffic_poll(cb_traffic *traffic, cb_event *event);

// The cars, numbered from zero in an order that a tick may change. False after the last.
CB_API bool cb_traffic_get_car(const cb_traffic *traffic, uint32_t index, cb_car *car);

// What is shown to the road that meets a junction nearest to `at`, within 12 m.
CB_API cb_traffic_light cb_traffic_get_light(const cb_traffic *traffic, cb_vec3 at);

#ifdef __cplusplus
}
#endif

#endif
