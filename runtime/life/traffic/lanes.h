// The lane graph: the city-wide chunk LANE, as docs/formats/lanes.md gives it.
//
// A car's middle moves along ways, which are lanes and the turns that join them across junctions.
// The builder promises that two cars cannot touch if they keep CB_CAR_GAP_M apart along a route,
// and take a junction's turns as its clearances allow.
#ifndef CB_RUNTIME_LIFE_TRAFFIC_LANES_H
#define CB_RUNTIME_LIFE_TRAFFIC_LANES_H

#include "runtime/life/traffic/signal.h"
#include "streaming/store.h"

#define CB_CHUNK_LANES CB_CHUNK_TYPE('L', 'A', 'N', 'E')
#define CB_LANES_VERSION 1

#define CB_CAR_LENGTH_M 5.0 // Of the largest car.
#define CB_CAR_WIDTH_M 2.0
#define CB_CAR_HEIGHT_M 1.6
#define CB_CAR_GAP_M 6.5  // From middle to middle.
#define CB_MIN_LANE_M 7.0 // So that each holds two cars.
#define CB_LEVEL_M 2.5    // What is this far above or below a road is on another level.

#define CB_NO_WAY UINT32_MAX

enum {
    CB_TURN_KNOTS = 8,
    CB_MAX_JUNCTION_TURNS = 1024,
    CB_CLEAR_NEVER = 255 // A clearance that is the whole turn.
};

typedef struct cb_lane_point {
    float at[3];   // From the graph's origin.
    float along_m; // Found by cb_lane_measure.
    float speed_m_s;
} cb_lane_point;

// It ends where a car's middle waits to enter the junction.
typedef struct cb_lane {
    uint32_t first_point, point_count;
    uint32_t when;
    cb_signal signals[2]; // Of its road, at its start and at its end.

    // These are found in reading.
    uint32_t first_exit, exit_count; // Turns.
    float length_m;
} cb_lane;

// A cubic Bezier curve from one lane's end to another's start. Like turns share one.
typedef struct cb_turn_shape {
    float handles_m[2]; // From each end to its control point, along the lane's direction.
    float length_m, speed_m_s;
    uint8_t knots[CB_TURN_KNOTS - 1]; // The length up to each eighth of the curve, in 255ths.
    bool turns_back;
} cb_turn_shape;

typedef struct cb_turn {
    uint32_t from, to;
    uint32_t junction, shape;
} cb_turn;

typedef struct cb_junction {
    float at[3];
    float reach_m;                   // To the farthest of its lanes' ends.
    uint32_t first_turn, turn_count; // In the order of the lanes that they leave.
    uint32_t first_clearance;        // There are turn_count squared. Like junctions share them.
} cb_junction;

// The part of a way that lies in a checkpoint.
typedef struct cb_way_span {
    uint32_t way, when;
    float from_m, to_m;
    float speed_m_s; // Zero closes it.
} cb_way_span;

// Ways are numbered with the lanes first, and then the turns.
typedef struct cb_lanes {
    cb_vec3 origin;
    uint32_t point_count, lane_count, shape_count, turn_count;
    uint32_t junction_count, clearance_count, span_count;
    cb_lane_point *points;
    cb_lane *lanes;
    cb_turn_shape *shapes;
    cb_turn *turns;
    cb_junction *junctions;
    uint8_t *clearances;
    cb_way_span *spans;   // In the order of their ways.
    cb_digest digest;     // Of the chunk.
    uint32_t state_count; // Of its world.
} cb_lanes;

typedef struct cb_way_pose {
    cb_vec3 at;     // From the graph's origin.
    cb_vec3 facing; // A unit vector.
} cb_way_pose;

// A way's shape, ready for many questions.
typedef struct cb_lane_course {
    const cb_lane_point *points; // Of a lane, or NULL.
    uint32_t point_count;
    const cb_turn_shape *turn; // Or NULL.
    cb_vec3 controls[4];
    double length_m;
} cb_lane_course;

static inline uint32_t cb_way_count(const cb_lanes *lanes)
{
    return lanes->lane_count + lanes->turn_count;
}

// NULL if the way is a lane.
static inline const cb_turn *cb_way_turn(const cb_lanes *lanes, uint32_t way)
{
    return way < lanes->lane_count ? NULL : &lanes->turns[way - lanes->lane_count];
}

static inline double cb_way_length(const cb_lanes *lanes, uint32_t way)
{
    const cb_turn *turn = cb_way_turn(lanes, way);
    return turn ? lanes->shapes[turn->shape].length_m : lanes->lanes[way].length_m;
}

// For each turn of its junction: how many metres along it a car must be, to be clear of every car
// on `turn`. Zero if the two never touch.
static inline uint8_t *cb_turn_clearances(const cb_lanes *lanes, uint32_t turn)
{
    const cb_junction *junction = &lanes->junctions[lanes->turns[turn].junction];
    return &lanes->clearances[junction->first_clearance +
                              (turn - junction->first_turn) * junction->turn_count];
}

// Fills in the distances along a lane's points, and returns the last.
float cb_lane_measure(cb_lane_point *points, uint32_t count);

cb_lane_course cb_course_of(const cb_lanes *lanes, uint32_t way);
cb_lane_course cb_course_of_turn(const cb_lanes *lanes, const cb_turn *turn);

// The lane's point that begins the piece at this distance.
uint32_t cb_course_piece(const cb_lane_course *course, double along_m);

// A turn's point, for `t` from 0 to 1.
cb_vec3 cb_course_curve(const cb_lane_course *course, double t);

// Distances beyond the ends are clamped.
cb_vec3 cb_course_point(const cb_lane_course *course, double along_m);
cb_way_pose cb_course_pose(const cb_lane_course *course, double along_m);

void cb_lanes_write(const cb_lanes *lanes, cb_writer *writer);

// Both use the store's allocator. Loading gives NULL and CB_OK if the world has no lanes.
cb_status cb_lanes_read(const cb_store *store, const cb_chunk *chunk, cb_lanes **lanes,
                        cb_error *error);
cb_status cb_lanes_load(const cb_store *store, cb_lanes **lanes, cb_error *error);
void cb_lanes_destroy(const cb_allocator *allocator, cb_lanes *lanes);

uint64_t cb_lanes_memory_bytes(const cb_lanes *lanes);

// CB_NOT_FOUND, with advice.
cb_status cb_lanes_missing(const cb_store *store, cb_error *error);

#endif
