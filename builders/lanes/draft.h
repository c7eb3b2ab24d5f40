// A lane graph in the making. Each step is a file, and is false if memory ran out.
#ifndef CB_BUILDERS_LANES_DRAFT_H
#define CB_BUILDERS_LANES_DRAFT_H

#include "builders/lanes/flat.h"
#include "builders/pipeline/builder.h"
#include "runtime/life/traffic/lanes.h"

// A road between two junctions. End 0 is the nearer to the road's first point.
typedef struct cb_draft_stretch {
    uint32_t road;
    uint32_t nodes[2];
    double ends_m[2];     // Along the road, from above.
    double setbacks_m[2]; // From each end to the lanes.
    double
        cleared_m[2]; // The setback that any other road has asked for, even one that is now gone.
    uint8_t retreats[2];     // Steps that each end has been moved back, out of the way of a turn.
    uint32_t first_lanes[2]; // By side, from the centre line outward.
    uint8_t lane_counts[2];
    bool is_gone; // It lies within a junction, or on another road.
} cb_draft_stretch;

// A stretch as it leaves a junction. Its lanes on the side numbered `end` lead away.
typedef struct cb_junction_arm {
    uint32_t node, stretch, end;
} cb_junction_arm;

typedef enum cb_road_fault {
    CB_ROAD_TOO_SHORT,
    CB_ROAD_DOUBLED,
    CB_ROAD_CRAMPED,
    CB_ROAD_SPRAWLS,
    CB_ROAD_TANGLED,
    CB_ROAD_TRAPS,
    CB_ROAD_BLOCKED
} cb_road_fault;

typedef struct cb_lane_draft {
    const cb_link_input *input;
    const cb_life *life;
    cb_strings *warnings;
    uint8_t *faults;   // By road, a bit for each that has been warned of.
    double *along_m;   // By point of a road with lanes.
    uint32_t *parents; // Sets of nodes, each of which is a junction.
    bool is_too_tangled;
    uint8_t round;       // Of laying the lanes.
    bool must_lay_again; // Some have retreated.
    CB_ARRAY(cb_draft_stretch) stretches;
    CB_ARRAY(cb_junction_arm) arms; // By node.

    cb_vec3 origin;
    CB_ARRAY(cb_lane_point) points;
    CB_ARRAY(cb_lane) lanes;
    CB_ARRAY(uint32_t) sources; // By lane, its stretch.
    CB_ARRAY(cb_turn_shape) shapes;
    CB_ARRAY(cb_turn) turns;
    CB_ARRAY(cb_junction) junctions;
    CB_ARRAY(uint8_t) clearances;
    CB_ARRAY(cb_way_span) spans;
} cb_lane_draft;

enum { CB_MAX_ROAD_MEETINGS = 1000000, CB_MAX_ARMS = 16, CB_MAX_RETREATS = 8 };

bool cb_lane_draft_cut(cb_lane_draft *draft);      // meetings.c: makes the stretches.
bool cb_lane_draft_set_back(cb_lane_draft *draft); // setbacks.c: sizes junctions, and lists arms.
bool cb_lane_draft_lay(cb_lane_draft *draft);      // lay.c: makes the lanes.
bool cb_lane_draft_join(cb_lane_draft *draft);     // turns.c: makes turns, junctions and signals.
bool cb_lane_draft_separate(cb_lane_draft *draft); // clashes.c: drops ways, and finds clearances.
bool cb_lane_draft_checkpoints(cb_lane_draft *draft);         // checkpoints.c
bool cb_lane_draft_drop(cb_lane_draft *draft, bool *dropped); // drop.c: by way.
void cb_lane_draft_free(cb_lane_draft *draft);

// A view of the arrays, which lasts until one grows.
cb_lanes cb_lane_draft_graph(const cb_lane_draft *draft);

// Each road is warned of each fault once.
bool cb_road_warn(cb_lane_draft *draft, uint32_t road, cb_road_fault fault, cb_vec3 at);
bool cb_lane_draft_warn(cb_lane_draft *draft, uint32_t source, const char *trouble, cb_vec3 at);

static inline const cb_scene_road *cb_road_of(const cb_lane_draft *draft, uint32_t road)
{
    return &draft->life->roads.items[road];
}

static inline uint32_t cb_road_of_lane(const cb_lane_draft *draft, uint32_t lane)
{
    return draft->stretches.items[draft->sources.items[lane]].road;
}

static inline bool cb_road_has_lanes(const cb_scene_road *road)
{
    return road->lanes[0] || road->lanes[1];
}

// From the centre line to the kerb.
static inline double cb_road_width_m(const cb_scene_road *road, int side)
{
    return road->lanes[side] * road->lane_width_m + road->parking_m[side];
}

// The speed at which a car takes a bend of so many radians over this length.
static inline float cb_bend_speed(double limit_m_s, double length_m, double bend)
{
    const double sideways = 3; // In metres a second, each second.
    return (float)fmin(limit_m_s, fmax(sqrt(sideways * length_m / fmax(bend, 1e-9)), 2));
}

// Whether there is a state that has both.
bool cb_roads_coexist(const cb_lane_draft *draft, uint32_t a, uint32_t b);

// The point that begins the road's segment at this distance, as an index into all points.
uint32_t cb_road_segment(const cb_lane_draft *draft, uint32_t road, double along_m);

// The facing is level, and towards the road's last point.
cb_way_pose cb_road_pose(const cb_lane_draft *draft, uint32_t road, double along_m);

// The same at a distance from the junction, and facing away from it.
cb_way_pose cb_arm_pose(const cb_lane_draft *draft, cb_junction_arm arm, double out_m);

// How many arms from this one on share its node.
size_t cb_arms_of_node(const cb_lane_draft *draft, size_t first);

// The last step: keeps one of each shape of turn, and of each junction's clearances.
bool cb_lane_draft_share(cb_lane_draft *draft);

#endif
