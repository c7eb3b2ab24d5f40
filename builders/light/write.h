// The chunks that carry light into a world.
#ifndef CB_BUILDERS_LIGHT_WRITE_H
#define CB_BUILDERS_LIGHT_WRITE_H

#include "builders/light/lattice.h"
#include "builders/light/walls.h"
#include "builders/pipeline/builder.h"
#include "runtime/scenery/light/skies.h"

// Adds a tile's grid and sets the output's bounds, unless the lattice is empty. `lightings` gives
// the place of each of the lattice's among the world's skies, or is NULL if they are the same.
cb_status cb_light_grid_write(const cb_lattice *lattice, const cb_light_walls *walls,
                              const uint32_t *lightings, cb_output *output, cb_error *error);

// For the link step. The first entry whose when holds is the present one, or else the last.
cb_status cb_light_skies_write(double spacing_m, const cb_sky_entry *entries, size_t count,
                               cb_output *output, cb_error *error);

#endif
