// Walls that are open at both ends, which kits close with separate slabs, doors and panes.
#ifndef CB_BUILDERS_SOLID_SLEEVE_H
#define CB_BUILDERS_SOLID_SLEEVE_H

#include "builders/solid/holes.h"

// Fills piece->sleeve from the holes of the last judgement, if it is one. False if memory ran out.
bool cb_sleeve_find(cb_holes *holes, cb_piece *piece);

// Whether it is a sleeve, and every hole is covered.
bool cb_sleeve_is_shut(const cb_sleeve *sleeve);

#endif
