// Joining a place that is no post, such as an end of a course, to the posts of its panel.
#ifndef CB_RUNTIME_GROUND_ROUTE_COURSE_ENDS_H
#define CB_RUNTIME_GROUND_ROUTE_COURSE_ENDS_H

#include "runtime/ground/route/course.h"

// Fills plan->goals with the distances to the panel's posts, and then to `also`.
void cb_course_measure(cb_course *plan, const cb_panel *panel, cb_place from, cb_place also);

// Leaves in plan->goals the cost from an end to each post of its panel, and then to the other end.
// Returns the panel, or NULL.
const cb_panel *cb_course_attach(cb_course *plan, const cb_course_end *end,
                                 const cb_course_end *other);

// Whether those costs are of walks on the end's own island, which no row of its table improves.
bool cb_course_is_spread_only(const cb_course *plan, const cb_panel *panel,
                              const cb_course_end *end);

#endif
