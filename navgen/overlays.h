// The scene's regions, marked on a tile's floors. Each area within each set of regions becomes an
// area of its own, called an overlay, so that polygons end where a region does.
#ifndef CB_NAVGEN_OVERLAYS_H
#define CB_NAVGEN_OVERLAYS_H

#include "navgen/tile.h"

// How many areas and overlays one tile can tell apart.
enum { CB_MOST_TILE_AREAS = CB_AREA_BLOCKED - CB_AREA_GROUND };

typedef struct cb_region_box {
    uint64_t region;        // The hash of its name.
    cb_transform transform; // From the cube of -0.5 to 0.5 to the scene's coordinates.
} cb_region_box;

// A plain area, or one more region laid over another coat.
typedef struct cb_coat {
    uint64_t key;
    uint64_t region;
    uint32_t under; // Zero for a plain area, whose key is its name's hash.
    uint32_t over;  // The last that was laid over this one.
    uint8_t number; // As an area of the floors. Zero if no floor ends up with it.
} cb_coat;

// Zero it and fill in the boxes.
typedef struct cb_overlays {
    CB_ARRAY(cb_region_box) boxes;
    CB_ARRAY(cb_coat) coats; // The plain areas come first, each at its number.
} cb_overlays;

// Renumbers the floors on which the agent's body would overlap a box, and gives each new number
// its key in `area_names`. CB_ERR_INPUT if the numbers run out.
cb_status cb_overlays_mark(cb_overlays *overlays, const cb_nav_baker *baker, cb_floors *floors,
                           uint64_t area_names[CB_AREA_BLOCKED], cb_error *error);

// Numbers the set of regions that each walkable floor is in, the border's floors too. The empty set
// is CB_AREA_GROUND. NULL if memory ran out, and otherwise the caller frees the list.
uint32_t *cb_overlays_survey(cb_overlays *overlays, const cb_nav_baker *baker, cb_floors *floors);

void cb_overlays_free(cb_overlays *overlays);

#endif
