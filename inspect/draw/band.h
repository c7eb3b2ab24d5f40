// A strip of the view, sampled more finely than its pixels: what the map and the navmesh hold at
// each sample.
#ifndef CB_INSPECT_DRAW_BAND_H
#define CB_INSPECT_DRAW_BAND_H

#include "inspect/draw/render.h"
#include "inspect/sources/network.h"

#define CB_NOT_SAMPLED (-INFINITY)

typedef enum cb_region_look { CB_LOOK_PLAIN, CB_LOOK_OPEN, CB_LOOK_CLOSED } cb_region_look;

typedef struct cb_sample {
    float ground_y, nav_y; // The highest of each, or CB_NOT_SAMPLED.
    uint8_t color[3];      // Of the ground, with its slope lit.
    uint8_t area;
    uint8_t region;   // A cb_region_look.
    uint16_t polygon; // Differs between neighbours.
    bool connected;   // The polygon is in the network's chosen piece.
} cb_sample;

typedef struct cb_band {
    const cb_nav_source *source;
    const cb_network *network;
    const cb_render_def *def;
    double left_m, top_m, sample_m;
    int width, height;
    cb_sample *samples;
} cb_band;

// Fills every sample from the zones that reach the band. Navmesh outside the def's heights is left
// out.
cb_status cb_band_sample(cb_band *band, cb_error *error);

#endif
