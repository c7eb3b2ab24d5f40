// Height detail, for the polygons whose corners alone would miss the ground.
#ifndef CB_NAVGEN_DETAIL_H
#define CB_NAVGEN_DETAIL_H

#include "navgen/facets.h"
#include "navgen/polygons.h"
#include "navgen/relief.h"

typedef struct cb_cut_region {
    uint32_t region;
    const cb_outline_corner *corners;
    uint32_t corner_count;
    uint32_t shape_count;
} cb_cut_region;

// Fill in the first two fields. The rest is memory kept from one region to the next.
typedef struct cb_detailer {
    const cb_regions *regions;
    double height_step;
    cb_relief relief;
    cb_facets *facets;
} cb_detailer;

// The region's polygons are the last ones in `out`. False if memory ran out.
bool cb_detail_add(cb_detailer *detailer, const cb_cut_region *cut, cb_polygons *out);
void cb_detailer_free(cb_detailer *detailer);

#endif
