// The pixels of one tile's map while it is being drawn.
#ifndef CB_BUILDERS_MAP_SHEET_H
#define CB_BUILDERS_MAP_SHEET_H

#include "builders/map/map_format.h"
#include "builders/scene/face.h"

typedef struct cb_map_sheet {
    cb_vec3 corner; // Of the tile, in the scene's coordinates.
    double pixels_per_m;
    int left, top, width, height; // The part of the tile that has pixels.
    uint64_t *pixels;             // Zero where nothing is drawn.
} cb_map_sheet;

// `color` is sRGB, as 0xRRGGBB. The order of the faces does not show in the result.
void cb_sheet_draw(cb_map_sheet *sheet, const cb_face *face, uint32_t color);

// Appends the sheet to the tile's runs. False if memory ran out.
bool cb_sheet_find_runs(const cb_map_sheet *sheet, cb_map_tile *tile);

#endif
