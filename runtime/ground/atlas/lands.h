// A land is a set of islands of one area that join across seams. No region or mask can split one,
// so every question of reachability can be put to the web of lands.
#ifndef CB_RUNTIME_GROUND_ATLAS_LANDS_H
#define CB_RUNTIME_GROUND_ATLAS_LANDS_H

#include "runtime/ground/atlas/sheet.h"
#include "runtime/ground/atlas/web.h"

typedef struct cb_lands {
    uint32_t *first_islands; // By slot, and one more: into of_islands.
    uint32_t *of_islands;
    uint32_t *areas; // By land.
    cb_web web;
} cb_lands;

// A realm is a set of lands in which all can reach all, for a query that masks nothing. Only
// one-way links lead between realms. A land in a closed region is a realm with no way in or out.
typedef struct cb_realms {
    uint32_t *of_lands;
    cb_web web;
} cb_realms;

// False if memory ran out. Free the result either way.
bool cb_lands_build(const struct cb_ground *ground, const cb_sheet *sheet, cb_lands *lands);
void cb_lands_free(const cb_allocator *allocator, cb_lands *lands);
bool cb_realms_build(const struct cb_ground *ground, const cb_lands *lands, cb_realms *realms);
void cb_realms_free(const cb_allocator *allocator, cb_realms *realms);

// CB_UNCHARTED for an island that is.
static inline uint32_t cb_land_of(const cb_lands *lands, size_t slot, uint32_t island)
{
    return island == CB_UNCHARTED ? island : lands->of_islands[lands->first_islands[slot] + island];
}

#endif
