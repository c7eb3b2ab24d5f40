// All that lights one tile: exact faces near it, a coarse proxy of what lies farther, and the
// skies.
//
// Coordinates are metres from the tile's corner, (tile_x, 0, tile_z) times tile_size_m. The order
// of the faces does not depend on that of the scene's objects.
#ifndef CB_BUILDERS_LIGHT_INPUT_H
#define CB_BUILDERS_LIGHT_INPUT_H

#include "builders/solid/solid.h"

// It has no padding.
typedef struct cb_light_face {
    float corners[3][3];          // Counter-clockwise from the front.
    float albedo[3], emission[3]; // Linear. Emission is radiance, in the units of `sky`.
    float lamp[3];                // More emission, which each sky's `lamps` multiplies.
    cb_solidity solidity;         // Zero for the proxy, and for water.
    bool is_lid;                  // It bounds a solid, and no ray sees it.
    bool is_water;                // A surface of water. It encloses nothing.

    // With a map, the emission above is a mean, and that of a point is `glow` times its texel.
    float glow[3], uvs[3][2];
    float uv_per_m[2]; // How fast each coordinate changes, at most.
    const struct cb_swatch *glow_map;
} cb_light_face;

typedef struct cb_light_sky {
    float sky[3];           // Radiance, the same in every direction.
    float sun_direction[3]; // Of unit length: the way that its light travels.
    float sun_color[3];     // Zero if there is no sun.
    float lamps;
} cb_light_sky;

typedef struct cb_light_input {
    int32_t tile_x, tile_z;
    double tile_size_m, spacing_m;
    bool is_final; // Otherwise the quality is quick.

    // Every face that comes within `reach_m` of the tile, seen from above. Some run on beyond.
    double reach_m;
    const cb_light_face *near;
    size_t near_count;

    // The backdrop's faces within that reach, and boxes for all beyond it. They shade, bounce and
    // glow, but have no inside and get no probes. They may overlap each other, and near faces that
    // run on.
    const cb_light_face *far;
    size_t far_count;

    const cb_light_sky *skies; // One for each lighting. There is at least one.
    size_t sky_count;
} cb_light_input;

#endif
