// Choosing where a tile's reflection probes stand. Points are metres from the tile's corner.
#ifndef CB_BUILDERS_PROBES_PLACE_H
#define CB_BUILDERS_PROBES_PLACE_H

#include "builders/probes/space.h"
#include "runtime/scenery/probes/format.h"

typedef CB_ARRAY(cb_reflection_probe) cb_reflection_probes;

// A probe at this point, with the space around it.
cb_reflection_probe cb_probe_measure(const cb_probe_space *space, cb_vec3 at);

// Adds probes for all that those in the list do not serve. False if memory ran out.
bool cb_probes_place(const cb_probe_space *space, cb_reflection_probes *probes);

#endif
