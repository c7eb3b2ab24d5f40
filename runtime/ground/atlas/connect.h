// Reachability over the atlas.
#ifndef CB_RUNTIME_GROUND_ATLAS_CONNECT_H
#define CB_RUNTIME_GROUND_ATLAS_CONNECT_H

#include "runtime/ground/query.h"

// Whether a way leads from one polygon to the other, through any zones, resident or not: CB_OK,
// CB_UNREACHABLE or CB_OUT_OF_BUDGET. CB_NOT_LOADED if the atlas cannot tell. Uses the marks.
cb_status cb_query_connects(cb_nav_query *query, const cb_polygon *from, const cb_polygon *to);

#endif
