// The finding of one path, which can stop and go on.
//
// A short path is one exact search. A long one follows a plan over the route graph: each stretch is
// a straight line or an exact search from a corner found already to a post farther on, so no post
// becomes a corner. If the plan proves wrong it is made again, and at worst one exact search
// decides.
#ifndef CB_RUNTIME_GROUND_ROUTE_JOURNEY_H
#define CB_RUNTIME_GROUND_ROUTE_JOURNEY_H

#include "runtime/ground/route/course.h"
#include "runtime/ground/route/trail.h"
#include "runtime/ground/search_state.h"

typedef enum cb_journey_kind {
    CB_JOURNEY_PATH,  // Over resident ground.
    CB_JOURNEY_ROUTE, // Planned over all the city, and walked as far as that is resident.
    CB_JOURNEY_PLAN,  // Only planned.
    CB_JOURNEY_EXACT  // One exact search, however long: the yardstick for the others.
} cb_journey_kind;

typedef enum cb_journey_phase {
    CB_PHASE_IDLE,
    CB_PHASE_START,
    CB_PHASE_PLAN,
    CB_PHASE_CHOOSE, // Between two searches.
    CB_PHASE_SEARCH,
    CB_PHASE_DONE
} cb_journey_phase;

typedef enum cb_stretch_kind {
    CB_STRETCH_TRIAL, // The whole way, if that takes little work.
    CB_STRETCH_WHOLE,
    CB_STRETCH_ONWARD,
    CB_STRETCH_HALFWAY, // To a corner between two posts: two short searches beat one long.
    CB_STRETCH_SLACK    // Past a corner that no longer holds the path.
} cb_stretch_kind;

typedef struct cb_stretch {
    cb_stretch_kind kind;
    uint32_t from, to; // As for cb_trail_splice.
    cb_corner aim;
    uint32_t post;         // That it leads to, or CB_NO_POST for the goal.
    const cb_landing *hop; // A link to cross on arriving.
    uint64_t work_left;
    uint32_t era; // Of the query's marks, which other calls may clear.
    uint32_t restarts;
    cb_search_target target;
    cb_search_task task;
    cb_search search;
} cb_stretch;

// An end that stands on a platform, and moves with it between slices.
typedef struct cb_rider {
    cb_platform_id platform; // Zero if there is none.
    cb_vec3 local;
} cb_rider;

typedef struct cb_journey {
    cb_nav_query *query;
    cb_journey_kind kind;
    cb_journey_phase phase;
    cb_status status; // Once it is done.
    cb_vec3 asked[2];
    cb_rider riders[2];
    cb_course_end ends[2];
    cb_status reach; // What the islands say: CB_OK if resident ground joins the ends.
    bool presumes;   // That is only the atlas's word, which counts absent zones too.

    // What it was last checked against.
    uint64_t epoch, network_epoch, weighings;
    uint32_t restarts;

    cb_course plan;
    bool planned;
    bool arrives;       // Otherwise the trail ends at `last_post`, or where it starts.
    uint32_t last_post; // Or CB_NO_POST.
    cb_corner goal;
    cb_vec3 goal_point;

    cb_trail trail;
    uint32_t reached, next; // The post at the trail's end, and the first not yet aimed at.
    uint32_t passed;        // The post before `next`, until the corner halfway has been tried.
    uint32_t settled;       // No stretch starts before this corner.
    uint32_t misses;
    double excess; // Of the trail's cost over the plan's.
    bool at_goal;
    cb_stretch stretch;
} cb_journey;

// NULL if memory ran out.
cb_journey *cb_journey_create(cb_nav_query *query);
void cb_journey_free(const cb_allocator *allocator, cb_journey *journey);

void cb_journey_begin(cb_journey *journey, cb_journey_kind kind, cb_vec3 from, cb_vec3 to);

// For a path that has just begun and will outlast the frame: ties its ends to their platforms.
void cb_journey_board(cb_journey *journey);

// CB_PENDING, or a path's status. After CB_OK the trail is chained and tight, or has no corners.
cb_status cb_journey_continue(cb_journey *journey, uint64_t work);

// Settles what it presumed. If that was wrong, it sets out again, and this is false.
bool cb_journey_confirm(cb_journey *journey);

// The steps that the journey is made of. Each moves it to another phase, but for a search that has
// come to `until` in the query's work.
void cb_journey_plan(cb_journey *journey);
void cb_journey_finish(cb_journey *journey, cb_status status);
void cb_journey_search_whole(cb_journey *journey, cb_stretch_kind kind);
void cb_journey_choose(cb_journey *journey);
void cb_journey_search(cb_journey *journey, uint64_t until);
void cb_journey_search_again(cb_journey *journey);

#endif
