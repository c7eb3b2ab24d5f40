// Spends probes where the light changes: fewer up a plain facade and, at the final quality, more
// where people walk beside a wide glow or the edge of a shadow.
#ifndef CB_BUILDERS_LIGHT_TRACE_ADAPT_H
#define CB_BUILDERS_LIGHT_TRACE_ADAPT_H

#include "builders/light/lattice.h"
#include "builders/light/trace/space.h"

typedef struct cb_probe_order {
    const cb_lattice_probe *probe;
    uint32_t turn; // Tells apart the probes that are added to one node.
    bool is_near_floor;
    cb_light_cube *cubes; // To fill: one for each lighting.
} cb_probe_order;

typedef struct cb_probe_lighter {
    const cb_light_input *input;
    const cb_light_space *space;
    const cb_rays *rays;
    void (*light)(void *user, const cb_probe_order *order);
    void *user;
} cb_probe_lighter;

// Gives the placed probes their cubes, leaves some out, and adds others. False if memory ran out.
bool cb_lattice_light(cb_lattice *lattice, const cb_probe_lighter *lighter);

#endif
