// Improving the chain of steps that a search found.
#ifndef CB_RUNTIME_GROUND_TIGHTEN_H
#define CB_RUNTIME_GROUND_TIGHTEN_H

#include "runtime/ground/search.h"

// Drops the steps that save nothing, and slides those on borders to where crossing is cheapest. No
// change makes the way dearer. Here `link` leads onward, and `cost` is that of the leg to it.
void cb_tighten(cb_nav_query *query, cb_step *first);

// INFINITY if the straight way is blocked, or ends on another storey.
double cb_straight_cost(cb_nav_query *query, cb_place from, cb_place to);

#endif
