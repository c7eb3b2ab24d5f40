// A rule's candidates in one tile.
//
// The rule has a grid, anchored at the scene's zero, whose cells are half its spacing wide. Each
// cell tries points about a metre apart, in an order hashed from the rule and the cell, and offers
// the first that fits. So what a cell offers depends on the ground near it alone.
#ifndef CB_BUILDERS_SPAWNS_SCATTER_H
#define CB_BUILDERS_SPAWNS_SCATTER_H

#include "builders/spawns/judge.h"

#define CB_CELLS_TO_SPACING 2

// Appends a finding for each.
void cb_scatter_rule(cb_surveyor *surveyor, const cb_order *rule, cb_writer *summary);

#endif
