// The steps that find one tile's marks. Each looks beyond the tile, far enough to decide at the
// border as its neighbour does. If memory runs out, a step sets the space's `failed`.
#ifndef CB_BUILDERS_MARKUP_FINDING_H
#define CB_BUILDERS_MARKUP_FINDING_H

#include "builders/markup/space.h"
#include "citybake/markup.h"

#define CB_WIDEST_PERCH_M 6.0 // A wider top is a roof, and has perches at its corners only.

typedef CB_ARRAY(cb_mark) cb_mark_list;

// An edge at which faces that could be stood on end. They lie behind it, as for a ledge.
typedef struct cb_brink {
    cb_vec3 a, b;
    uint32_t top; // Joined faces share a number.
} cb_brink;

// Such faces, joined by their edges.
typedef struct cb_top {
    cb_box bounds;
    cb_box summit; // Of its highest corners.
} cb_top;

typedef struct cb_markup_finding {
    cb_markup_settings settings;
    cb_box tile; // It owns its least sides, and not the greatest.
    cb_markup_space space;
    CB_ARRAY(cb_brink) brinks; // Sorted by `a`, then `b`.
    CB_ARRAY(cb_top) tops;
    cb_mark_list marks; // Those near the tile, and not yet cut to it.
} cb_markup_finding;

// In the order in which they run.
void cb_find_tops(cb_markup_finding *finding);
void cb_find_ledges(cb_markup_finding *finding);
void cb_find_perches(cb_markup_finding *finding);
void cb_find_swings(cb_markup_finding *finding);
void cb_find_walls(cb_markup_finding *finding);

// How far beyond the tile ledges and perches must be known, and how far the steps look.
double cb_finding_fringe_m(const cb_markup_settings *settings);
double cb_finding_reach_m(const cb_markup_settings *settings);

// The range of t for which a + t * (b - a) is within `margin_m` of the tile, narrowed from what it
// was. False if nothing is left.
bool cb_finding_clip(const cb_markup_finding *finding, double margin_m, cb_vec3 a, cb_vec3 b,
                     double range[2]);

static inline bool cb_finding_is_near(const cb_markup_finding *finding, double margin_m, cb_vec3 at)
{
    return cb_finding_clip(finding, margin_m, at, at, (double[2]){0, 1});
}

static inline void cb_finding_add(cb_markup_finding *finding, cb_mark_list *list, cb_mark mark)
{
    finding->space.failed |= !CB_PUSH(*list, mark);
}

// By x, then z, then y.
int cb_compare_places(cb_vec3 a, cb_vec3 b);

// Of unit length, level, and to the open side of an edge that runs from left to right.
cb_vec3 cb_outward_of(cb_vec3 a, cb_vec3 b);

#endif
