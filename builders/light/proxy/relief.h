// A tile seen from above, in cells of a few metres: the ground in each, and what stands on it.
#ifndef CB_BUILDERS_LIGHT_PROXY_RELIEF_H
#define CB_BUILDERS_LIGHT_PROXY_RELIEF_H

#include "builders/light/input.h"

// Albedo, emission and lamp, each red, green and blue.
enum { CB_TINT_CHANNELS = 9 };

// Colours summed by area. They are whole numbers, so the order of the faces is lost.
typedef struct cb_tint {
    uint64_t area, sums[CB_TINT_CHANNELS];
} cb_tint;

void cb_tint_add(cb_tint *tint, const cb_tint *more);
double cb_tint_mean(const cb_tint *tint, int channel);

// What fills a cell, if `box` is not empty.
typedef struct cb_mass {
    cb_box box;
    cb_tint tint;
} cb_mass;

// Both layers hold side × side cells, row by row along Z. Coordinates are from the tile's corner.
typedef struct cb_proxy_relief {
    int side;
    double cell_m;
    double floor_m;  // The lowest point of all.
    cb_mass *ground; // The whole cell, from the floor up to its lowest surface that faces upward.
    cb_mass *blocks; // The bounds of what rises above that. A deck's begin at its underside.
} cb_proxy_relief;

// The caller frees the relief even after false, which means that memory ran out.
bool cb_relief_make(const cb_light_face *faces, size_t count, double tile_size_m,
                    cb_proxy_relief *relief);

// Joins the cells two by two along each side.
void cb_relief_halve(cb_proxy_relief *relief);
void cb_relief_free(cb_proxy_relief *relief);

#endif
