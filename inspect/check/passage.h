// Measures a gap on the exact triangles, for an agent that would walk straight through it.
#ifndef CB_INSPECT_CHECK_PASSAGE_H
#define CB_INSPECT_CHECK_PASSAGE_H

#include "builders/origins/format.h"
#include "citybake/collision.h"
#include "runtime/ground/nav_settings.h"

typedef struct cb_passage_gauge {
    const cb_world *world;
    const cb_nav_settings *settings;
    const cb_nav_agent *agent;
    const cb_origins_head *origins; // For the materials that are no floor.
} cb_passage_gauge;

typedef struct cb_passage {
    cb_vec3 middle;   // On the floor, half way between the two sides.
    cb_vec3 half_way; // Level, from the middle to one end.
    double width_m;
    cb_vec3 jambs[2]; // Where each side comes nearest.
} cb_passage;

// The widest gap that cells of this size may close. docs/navmesh.md gives the rule.
double cb_passage_sure_width(double radius_m, double cell_m, bool is_along_grid);

// The same for the gauge, at any angle.
double cb_passage_widest(const cb_passage_gauge *gauge);

// Looks between two points of the navmesh for a gap that the agent fits, and that is narrow enough
// for the cells to have closed it. Gives CB_OK, CB_NOT_FOUND or CB_NOT_LOADED.
cb_status cb_passage_find(const cb_passage_gauge *gauge, cb_vec3 from, cb_vec3 to,
                          cb_passage *passage);

bool cb_passage_is_along_grid(const cb_passage *passage);

// The largest round cell size at which the navmesh is sure to cross it, or zero.
double cb_passage_cell_size(const cb_passage_gauge *gauge, const cb_passage *passage);

#endif
