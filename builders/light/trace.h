// Places one tile's probes and lights them. The result depends only on the input.
#ifndef CB_BUILDERS_LIGHT_TRACE_H
#define CB_BUILDERS_LIGHT_TRACE_H

#include "builders/light/input.h"
#include "builders/light/lattice.h"
#include "builders/light/walls.h"

// Fills a zeroed lattice, which the caller frees even after a failure. Places that the walls cut
// off from their nodes get probes of their own.
cb_status cb_light_trace(const cb_light_input *input, const cb_light_walls *walls,
                         cb_lattice *lattice, cb_error *error);

#endif
