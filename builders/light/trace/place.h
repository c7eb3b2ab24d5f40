// Which nodes of a tile get probes, and where those stand.
#ifndef CB_BUILDERS_LIGHT_TRACE_PLACE_H
#define CB_BUILDERS_LIGHT_TRACE_PLACE_H

#include "builders/light/lattice.h"
#include "builders/light/trace/space.h"
#include "builders/rays/rays.h"

// Lists every node that has a surface in its reach, and a few more up the middle of deep streets.
// False if memory ran out.
bool cb_light_place(const cb_light_input *input, const cb_light_space *space, const cb_rays *rays,
                    cb_lattice *lattice);

#endif
