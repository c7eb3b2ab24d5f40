// Small bright surfaces, whose light changes too fast nearby for probes to follow. The bake takes
// what cb_lamps_shine gives out of each probe, and a lookup puts it back for its own point.
#ifndef CB_RUNTIME_SCENERY_LIGHT_LAMPS_H
#define CB_RUNTIME_SCENERY_LIGHT_LAMPS_H

#include "runtime/scenery/light/walls.h"

// A lamp's part fades to nothing over this many spacings.
#define CB_LAMP_REACH_SPACINGS 2.5

#define CB_MAX_LAMPS 1024

// A disc that shines to one side. This struct is the format.
typedef struct cb_lamp {
    float at[3]; // From the tile's corner.
    float area_m2;
    int8_t facing[3];        // In 127ths.
    uint8_t is_switched;     // The sky's factor for lamps multiplies it.
    uint8_t scale, codes[3]; // Its radiance, packed as a cube's values are.
} cb_lamp;

// A tile's. They stand within its walls' reach.
typedef struct cb_lamps {
    const cb_lamp *items; // By x.
    uint32_t count;
    double spacing_m;
    const cb_walls *walls;
} cb_lamps;

bool cb_lamps_are_sound(const cb_lamp *items, uint32_t count);

// Adds the light of the lamps that a point sees to the 18 values of a cube. `factors` multiply the
// steady lamps and the switched ones.
void cb_lamps_shine(const cb_lamps *lamps, cb_vec3 at, const float factors[2], float *values);

#endif
