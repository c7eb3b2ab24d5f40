// More probes, for the places that walls cut off from all of theirs: an alley, a cupboard, or a
// storey between two layers of nodes.
#ifndef CB_BUILDERS_LIGHT_POCKETS_H
#define CB_BUILDERS_LIGHT_POCKETS_H

#include "builders/light/lattice.h"
#include "builders/light/walls.h"

// Whether a probe may stand at a point, given in metres from the tile's corner.
typedef bool cb_pocket_filter(void *user, cb_vec3 at);

// Call it once the nodes have their own probes, and before there are cubes.
cb_status cb_lattice_add_pockets(cb_lattice *lattice, const cb_light_input *input,
                                 const cb_light_walls *walls, cb_pocket_filter *is_free, void *user,
                                 cb_error *error);

#endif
