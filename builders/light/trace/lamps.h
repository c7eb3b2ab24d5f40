// Finds the small bright surfaces near a tile's floors, whose nearby light a lookup works out for
// itself. Any choice gives the right light at the probes, and a good one also between them.
#ifndef CB_BUILDERS_LIGHT_TRACE_LAMPS_H
#define CB_BUILDERS_LIGHT_TRACE_LAMPS_H

#include "builders/light/lattice.h"
#include "builders/light/trace/space.h"

typedef struct cb_lamp_search {
    const cb_light_input *input;
    const cb_light_space *space;
    const cb_rays *rays;
    const cb_walls *walls;
} cb_lamp_search;

// False if memory ran out.
bool cb_lattice_find_lamps(cb_lattice *lattice, const cb_lamp_search *search);

#endif
