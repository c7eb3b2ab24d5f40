// The graphs of the shown cells, joined: one cb_ways for each radius and medium that an agent has.
#ifndef CB_RUNTIME_AIR_AIRWAYS_H
#define CB_RUNTIME_AIR_AIRWAYS_H

#include "runtime/air/air.h"
#include "runtime/air/ways/ways.h"

typedef struct cb_airway {
    cb_sieve sieve;
    cb_ways ways;
} cb_airway;

typedef struct cb_airways {
    cb_box bounds;              // Of flight, in voxels.
    cb_air_cell *changed_cells; // Held until the join, since blocks may point into their graphs.
    cb_air_tile *changed_tiles;
    bool broken;   // Memory ran out in the last join, so no query may use them.
    bool had_gaps; // At the last join.
    uint32_t count;
    cb_airway items[];
} cb_airways;

// These return false if memory ran out, and what they made must still be freed.
bool cb_airways_create(cb_air *air);
bool cb_airways_prepare_cell(const cb_air *air, cb_air_cell *cell);

void cb_airways_destroy(cb_air *air);
void cb_airways_free_cell(const cb_air *air, cb_air_cell *cell);

// Call these for each cell that is shown or hidden, and each tile that comes or goes.
void cb_airways_note_cell(cb_air *air, cb_air_cell *cell);
void cb_airways_note_tile(cb_air *air, cb_air_tile *tile);

// Applies what was noted. If memory runs out it returns false, and the next call starts afresh.
bool cb_airways_join(cb_air *air);

// NULL unless an agent has that radius and medium.
const cb_ways *cb_airways_find(const cb_air *air, cb_sieve sieve);

// With those of the shown cells' graphs.
size_t cb_airways_bytes(const cb_air *air);

#endif
