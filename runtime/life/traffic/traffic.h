// The state of the cars, which the files of this folder share. Places are from the graph's origin.
//
// A car crosses a junction in three steps: it books a place on the lane beyond, is granted the
// turn, and drives. So no car stands in a junction waiting for another that waits too.
#ifndef CB_RUNTIME_LIFE_TRAFFIC_TRAFFIC_H
#define CB_RUNTIME_LIFE_TRAFFIC_TRAFFIC_H

#include "runtime/behaviour/event_queue.h"
#include "runtime/behaviour/moment.h"
#include "runtime/life/traffic/lanes.h"
#include "runtime/life/traffic/obstacles.h"

#define CB_CAR_BRAKING 3.0 // In metres a second, each second, when nothing surprises it.
#define CB_CAR_AT_REST 0.05

// From a car's middle to where it stops for.
#define CB_CAR_STANDOFF_M (CB_CAR_LENGTH_M / 2 + 0.5)

typedef struct cb_driver {
    uint64_t id; // Zero in a free slot.
    uint32_t way;
    uint32_t turn; // The way that it means to leave its lane by, or CB_NO_WAY. On a turn, that one.
    struct cb_driver *ahead, *behind; // On its way.
    double along_m, speed_m_s;
    double rest_s;    // How long it has stood.
    double asked_s;   // How long ago it asked for its turn.
    uint64_t held_by; // The id of a car or an obstacle.
    cb_way_pose pose;
    float length_m, width_m;
    float zeal;   // The share of the speed limit that it drives at.
    uint8_t hold; // A cb_car_hold.
    uint8_t wait; // Why it lacks its turn: a cb_car_hold too.
    bool is_asking, has_place, has_turn;
    bool lacks_room;
    bool is_let_through; // Its lane closed too late for it.
    bool is_in_chase;
    bool was_moving;
} cb_driver;

typedef struct cb_way_state {
    cb_driver *first, *last; // The first is the farthest along.
    uint32_t car_count;

    // Of a lane: cars that have a place on it and are not yet there. Of a turn: cars that are
    // granted it and are not yet there.
    uint32_t coming;
    uint32_t mark;       // The last round in which a turn was wanted, or search that met a lane.
    uint32_t first_span; // One more than the index of its first, if any holds now. Otherwise zero.
    float chase_m;       // Where it first meets the chase, or INFINITY.
    bool exists, is_open;
    bool leads_on; // A car can drive on from this lane for ever.
} cb_way_state;

// The part of a lane that is within the radius.
typedef struct cb_near_lane {
    uint32_t lane;
    float from_m;
    double total_m; // Of this part and those before it.
} cb_near_lane;

// All that depends on the graph's size, and so is replaced by a reload.
typedef struct cb_roads {
    cb_allocator allocator;
    const cb_lanes *lanes; // NULL after a reload that has none.
    cb_way_state *ways;
    cb_near_lane *near;
    uint32_t near_count;
    cb_vec3 near_centre;
    uint8_t *states; // The values that the ways were last opened for.
    bool *span_holds;
    uint32_t *scratch; // Three numbers for each lane, and one for each turn.
    bool knows_states, knows_near, knows_chase;
} cb_roads;

struct cb_traffic {
    const cb_world *world;
    cb_allocator allocator;
    cb_traffic_def def;
    cb_moment moment; // Of the present tick.
    cb_roads *roads;
    cb_event_queue events;
    cb_obstacles obstacles;

    cb_driver *slots;
    cb_driver **cars; // Every slot: those in use, and then the free ones.
    uint32_t car_count;
    cb_driver **askers; // Those who wait for a turn, the earliest first.
    uint32_t asker_count;

    cb_vec3 *chase; // In the world's coordinates.
    uint32_t chase_count;
    double chase_radius_m;

    uint64_t random, last_id;
    uint32_t round, search; // For the ways' marks.
    uint32_t cursor;        // The next car to consider recycling.
    double time_s;
};

static inline double cb_stopping_m(double speed_m_s)
{
    return speed_m_s * speed_m_s / (2 * CB_CAR_BRAKING);
}

// How many cars a lane holds when they stand close.
static inline uint32_t cb_lane_capacity(const cb_lane *lane)
{
    return (uint32_t)((lane->length_m - 0.25) / CB_CAR_GAP_M) + 1;
}

// The last place on a lane is kept for untying a ring of full lanes.
static inline bool cb_lane_has_room(const cb_roads *roads, uint32_t lane)
{
    const cb_way_state *way = &roads->ways[lane];
    return way->car_count + way->coming + 1 < cb_lane_capacity(&roads->lanes->lanes[lane]);
}

// roads.c: the ways' lists of cars, and which are open. Creating gives NULL if memory ran out.
cb_roads *cb_roads_create(const cb_allocator *allocator, const cb_lanes *lanes);
void cb_roads_destroy(cb_roads *roads);
void cb_roads_insert(cb_roads *roads, cb_driver *car, cb_driver *ahead);
void cb_roads_remove(cb_roads *roads, cb_driver *car);
bool cb_traffic_follow_states(cb_traffic *self); // True if they have changed.

// junctions.c: who may cross, and by which turn.
void cb_driver_choose_turn(cb_traffic *self, cb_driver *car);
void cb_driver_give_up_turn(cb_traffic *self, cb_driver *car);
void cb_traffic_grant_turns(cb_traffic *self, double dt_s);

// drive.c
double cb_driver_safe_speed(const cb_traffic *self, const cb_driver *car);
void cb_traffic_drive(cb_traffic *self, double dt_s);

// population.c
void cb_traffic_remove_car(cb_traffic *self, uint32_t index);
void cb_traffic_populate(cb_traffic *self);
void cb_traffic_clear_closed_ways(cb_traffic *self);

// closures.c: how far a car's middle could go along a line before its sides met a solid, or a zone
// that is absent. INFINITY if they meet none.
double cb_traffic_clear_m(const cb_traffic *self, cb_vec3 from, cb_vec3 to);
bool cb_driver_is_buried(const cb_traffic *self, const cb_driver *car);

// chase.c
bool cb_chase_holds(const cb_traffic *self, cb_vec3 at);
void cb_traffic_follow_chase(cb_traffic *self);

#endif
