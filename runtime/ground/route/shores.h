// What the route graph lacks: it has no posts on platforms, and no edges across them.
#ifndef CB_RUNTIME_GROUND_ROUTE_SHORES_H
#define CB_RUNTIME_GROUND_ROUTE_SHORES_H

#include "runtime/ground/route/course.h"

// For an end on a platform whose only way off is one dock to the city, that dock's shore. Any other
// end stays as it is.
cb_course_end cb_shore_of(const cb_nav_query *query, cb_course_end end);

// Whether a way over platforms could beat a finished plan, so that an exact search must decide.
// It clears the query's marks.
bool cb_shores_could_beat(cb_course *plan, const cb_course_end ends[2]);

#endif
