// The floors within a short walk of one, found nearest first and only as far as they are asked for.
#ifndef CB_NAVGEN_STROLL_H
#define CB_NAVGEN_STROLL_H

#include "navgen/floors.h"

typedef struct cb_stroll {
    const cb_floors *floors;
    const uint32_t *region_sets; // See cb_overlays_survey. NULL if there are no regions.
    uint8_t *seen;               // By floor.
    uint32_t *found;             // Floors, nearest first.
    size_t count, spread;        // Of those found, and of those that the walk has gone on from.
    int32_t steps, most_steps;
} cb_stroll;

// False if memory ran out. The caller frees it either way.
bool cb_stroll_create(cb_stroll *stroll, const cb_floors *floors, const uint32_t *region_sets);
void cb_stroll_free(cb_stroll *stroll);

// Every other step may be diagonal, so a number of steps is within 12% of a distance in cells.
void cb_stroll_begin(cb_stroll *stroll, uint32_t floor, int32_t most_steps);

// Goes one step further. False if that found nothing, or it has gone as far as it may.
bool cb_stroll_widen(cb_stroll *stroll);

bool cb_stroll_reaches(cb_stroll *stroll, uint32_t floor);

#endif
