// A tile's floors cut into strips: stacks of runs, one run to a row, all of one area. A strip has
// no holes and never passes over itself, however many storeys there are.
#ifndef CB_NAVGEN_STRIPS_H
#define CB_NAVGEN_STRIPS_H

#include "navgen/floors.h"

#define CB_NO_RUN UINT32_MAX

// Linked floors along X. Coordinates count from the tile's corner, inside the border.
typedef struct cb_run {
    int32_t x, z, length;
    int32_t min_y, max_y;
    uint32_t first_floor;
    uint32_t strip;
    uint32_t next; // In its strip, or CB_NO_RUN.
} cb_run;

typedef struct cb_strip {
    uint32_t first_run;
    uint8_t area;
} cb_strip;

// Where two runs meet.
typedef struct cb_run_contact {
    uint32_t earlier, later;
    int32_t length; // Zero if they may not share a region: their areas or blocks differ.
} cb_run_contact;

typedef struct cb_strips {
    const cb_floors *floors;
    int32_t border, side; // In cells.
    uint32_t *run_of;     // For each floor. CB_NO_RUN if it is unwalkable or in the border.
    CB_ARRAY(cb_run) runs;
    CB_ARRAY(cb_strip) strips;
    CB_ARRAY(cb_run_contact) contacts; // Between runs of different strips.
} cb_strips;

// False if memory ran out. The caller frees the strips either way.
bool cb_strips_find(const cb_floors *floors, int32_t border, cb_strips *strips);
void cb_strips_free(cb_strips *strips);

#endif
