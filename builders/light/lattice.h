// One tile's probes and their light, between the tracer and the chunk's writer.
//
// A node reaches one spacing along each axis, and belongs to the one tile in which it stands. A
// lookup blends the probes of the eight nodes around it, but only those that no wall hides. So:
//   - Every node with a surface in its reach is listed: with probes, or once as dropped.
//   - A node may have several probes, such as one for each side of a wall.
//   - A node that is not listed is open air. It takes its light from the first probes of the listed
//     nodes above and below it, and fades to the sky above the highest. A few probes up the middle
//     of a deep street therefore light all of it.
#ifndef CB_BUILDERS_LIGHT_LATTICE_H
#define CB_BUILDERS_LIGHT_LATTICE_H

#include "base/memory.h"
#include "runtime/scenery/light/lamps.h"

typedef struct cb_lattice_probe {
    cb_light_node node;
    cb_vec3 at;   // In the scene's coordinates, as cb_light_snap gives it.
    bool dropped; // It only marks its node as having no light. Its cubes are not read.
} cb_lattice_probe;

// Starts zeroed, and ends with cb_lattice_free.
typedef struct cb_lattice {
    double spacing_m;
    CB_ARRAY(cb_lattice_probe) probes; // In any order, which is kept among those of one node.
    uint32_t lighting_count;
    cb_light_cube *cubes; // On malloc. For probe p and lighting l: cubes[p * lighting_count + l].
    CB_ARRAY(cb_lamp) lamps; // By x. The cubes lack what cb_lamps_shine gives.
    uint64_t ray_count;      // How many it took to light them.
} cb_lattice;

static inline void cb_lattice_free(cb_lattice *lattice)
{
    free(lattice->probes.items);
    free(lattice->cubes);
    free(lattice->lamps.items);
    *lattice = (cb_lattice){0};
}

#endif
