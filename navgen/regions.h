// Strips joined into regions, each of which becomes one outline. Scraps of floor are dropped.
#ifndef CB_NAVGEN_REGIONS_H
#define CB_NAVGEN_REGIONS_H

#include "navgen/strips.h"

#define CB_NO_REGION UINT32_MAX

// As in Recast's demo: the top of a bin is no place to stand.
enum { CB_LEAST_ISLAND_CELLS = 64 };

// A region goes by the number of its first strip.
typedef struct cb_regions {
    const cb_strips *strips;
    uint32_t *of_strip; // CB_NO_REGION for a scrap.
    uint32_t *next;     // The next strip in the same region, round and round.
} cb_regions;

// False if memory ran out. The caller frees the regions either way.
bool cb_regions_find(const cb_strips *strips, cb_regions *regions);
void cb_regions_free(cb_regions *regions);

// Makes each of a region's strips a region again.
void cb_region_dissolve(cb_regions *regions, uint32_t region);

#endif
