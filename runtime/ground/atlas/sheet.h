// A sheet: one agent's charts, one to a slot, joined along their sides.
#ifndef CB_RUNTIME_GROUND_ATLAS_SHEET_H
#define CB_RUNTIME_GROUND_ATLAS_SHEET_H

#include "runtime/ground/atlas/chart.h"

struct cb_ground;

// Two gates that overlap and whose heights meet.
typedef struct cb_join {
    uint32_t islands[2]; // In the western or northern chart, and in the other.
} cb_join;

typedef struct cb_joins {
    cb_join *items;
    uint32_t count;
    bool borrowed;
} cb_joins;

typedef struct cb_page {
    const cb_chart *chart; // NULL where there is no ground.
    uint32_t baked;        // The variant's place in the chart table, or CB_UNCHARTED.
    cb_chart *drawn;       // The same as `chart`, if this page made it from a graph.
    cb_joins joins[2];     // To the east, and to the south.
} cb_page;

// The island on which one end of a link lies.
typedef struct cb_berth {
    uint32_t slot, island; // The island is CB_UNCHARTED if the end is absent or cut out.
} cb_berth;

typedef struct cb_sheet {
    uint32_t agent;
    const uint8_t *state_values;
    cb_page *pages;   // By slot.
    cb_berth *berths; // By landing. It uses only its own agent's, so sheets may share them.
} cb_sheet;

// The variant that stands in a slot in the sheet's state, or CB_UNCHARTED.
uint32_t cb_sheet_variant(const struct cb_ground *ground, const cb_sheet *sheet, size_t slot);

// Gives a slot the chart of that variant, or one drawn from `tile` unless that is NULL, and joins
// it to its neighbours. False if memory ran out, and then the slot must be turned again.
bool cb_sheet_turn(const struct cb_ground *ground, cb_sheet *sheet, size_t slot,
                   const struct cb_ground_tile *tile);

// Makes a sheet that has its own pages and berths, and borrows what they point to until a slot is
// turned. The original must outlive it, unchanged. False if memory ran out; free it either way.
bool cb_sheet_copy(const struct cb_ground *ground, const cb_sheet *original, cb_sheet *copy);

// Frees the pages, and not the berths.
void cb_sheet_free(const struct cb_ground *ground, cb_sheet *sheet);

// The joins on any side of a slot.
cb_joins cb_sheet_joins(const struct cb_ground *ground, const cb_sheet *sheet, size_t slot,
                        int side);

// Whether a landing is the sheet's, and lies on an island of the slot.
bool cb_sheet_berths_in(const struct cb_ground *ground, const cb_sheet *sheet, uint32_t landing,
                        size_t slot);

// The island of the chart that is this island of the page's tile, or CB_UNCHARTED.
uint32_t cb_page_island(const cb_page *page, const cb_island *island);

#endif
