// A chart: what reachability and routes know of one agent's ground in one variant of one tile,
// without its mesh. docs/formats/nav.md gives its bytes.
#ifndef CB_RUNTIME_GROUND_ATLAS_CHART_H
#define CB_RUNTIME_GROUND_ATLAS_CHART_H

#include "runtime/ground/graph.h"
#include "runtime/ground/profile.h"

#define CB_UNCHARTED UINT32_MAX

typedef struct cb_chart_island {
    uint32_t number; // In the graph's islands. It rises through the chart.
    uint32_t area;   // As a polygon's.
} cb_chart_island;

typedef struct cb_chart_bridge {
    uint32_t islands[2];
} cb_chart_bridge;

// An unbroken stretch of one island's seam edges, as long as it can be.
typedef struct cb_gate {
    uint32_t from, to; // Along its side, from the tile's corner, in CB_PLANE_STEPS to a cell.
    uint32_t island;   // In the chart.
    uint32_t first_knot, knot_count;
} cb_gate;

// A baked chart leaves out the islands that have no gate, bridge or link. Its gates, and their
// order, are always those that cb_chart_make finds on the uncut tile.
typedef struct cb_chart {
    uint32_t island_count, bridge_count, knot_count;
    uint32_t first_gates[CB_SIDES + 1]; // Side by side, and in the order of `from` along each.
    cb_chart_island *islands;
    cb_chart_bridge *bridges;
    cb_gate *gates;
    cb_knot *knots;
} cb_chart;

// Charts every island of a tile's graph, so that an island's index is its number. It reads only the
// tile's surface, graph and rim. False if memory ran out. Free the chart either way.
bool cb_chart_make(const cb_allocator *allocator, const struct cb_ground_tile *tile,
                   uint32_t tile_cells, cb_chart *chart);
void cb_chart_free(const cb_allocator *allocator, cb_chart *chart);

// Drops the islands that have no gate or bridge and whose place is zero, and puts each island's new
// index, or CB_UNCHARTED, in its place.
void cb_chart_trim(cb_chart *chart, uint32_t *places);

// The index of the island that has a number, or CB_UNCHARTED.
uint32_t cb_chart_find(const cb_chart *chart, uint32_t number);

void cb_chart_write(const cb_chart *chart, cb_writer *writer);

// CB_ERR_CORRUPT or CB_ERR_MEMORY, with no message. Free the chart either way.
cb_status cb_chart_read(cb_reader *reader, uint32_t area_count, uint32_t tile_cells,
                        const cb_allocator *allocator, cb_chart *chart);

static inline cb_profile cb_gate_profile(const cb_chart *chart, const cb_gate *gate)
{
    return (cb_profile){&chart->knots[gate->first_knot], gate->knot_count};
}

#endif
