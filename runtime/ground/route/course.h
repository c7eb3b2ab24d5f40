// The search of the route graph, which gives a list of posts for a path to follow.
#ifndef CB_RUNTIME_GROUND_ROUTE_COURSE_H
#define CB_RUNTIME_GROUND_ROUTE_COURSE_H

#include "runtime/ground/route/post_heap.h"
#include "runtime/ground/route/spread.h"
#include "runtime/ground/search.h"

enum { CB_MAX_DOUBTS = 32 };

typedef struct cb_course_end {
    cb_vec3 point;
    cb_place place; // No polygon if its zone is not resident.
} cb_course_end;

typedef struct cb_course_label {
    uint32_t link;    // The post before. In a finished plan, the post after. Or CB_NO_POST.
    uint32_t mooring; // Of the link by which one arrives, or CB_NO_POST.
} cb_course_label;

// Costs are in the units of the exact search. It holds no pointer into a tile, so it may go on
// after any update that leaves the network's epoch alone.
typedef struct cb_course {
    cb_nav_query *query;
    float *costs; // By post, as are the labels. They are set up a page at a time.
    cb_course_label *labels;
    uint32_t *page_eras; // The era in which each page was last set up.
    uint32_t era;
    cb_post_heap heap;
    cb_spread_goal *goals;     // Room for the largest panel, and one more.
    float *onward;             // To the goal, from each post of its panel.
    cb_search_target *targets; // Room for the largest panel.

    bool resident_only;
    // Sheets whose tables cut-outs have made wrong. Their distances are measured as needed.
    const cb_panel *doubts[CB_MAX_DOUBTS];
    uint32_t doubt_count;

    const cb_panel *first_panel, *last_panel;
    cb_flat goal;
    const cb_landmarks *landmarks; // NULL if they are not to be used.
    cb_bearings bearings;
    float cost;    // Of the best way so far.
    uint32_t post; // Its last post. In a finished plan, its first. CB_NO_POST if it needs none.
} cb_course;

// False if memory ran out. Free it either way.
bool cb_course_create(cb_nav_query *query, cb_course *plan);
void cb_course_free(const cb_allocator *allocator, cb_course *plan);

// Both add to query->work. The second returns CB_PENDING once that has come to `until`, and
// otherwise CB_OK or CB_UNREACHABLE.
void cb_course_begin(cb_course *plan, const cb_course_end ends[2]);
cb_status cb_course_continue(cb_course *plan, uint64_t until);

// What a finished plan learnt of the cost from its start to a resident place in the city: INFINITY
// if it never came near. It clears the query's marks.
double cb_course_cost_to(cb_course *plan, cb_place start, cb_place place);

// False if the panel is not cut, or is in doubt already, or there is no room.
bool cb_course_doubt(cb_course *plan, const cb_panel *panel);

// NULL on a platform that is beyond the city.
const cb_slot *cb_course_end_slot(const cb_nav_query *query, const cb_course_end *end);

#endif
