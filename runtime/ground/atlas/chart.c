#include "runtime/ground/atlas/chart.h"

#include "base/memory.h"
#include "runtime/ground/grid.h"

typedef struct charter {
    const cb_ground_tile *tile;
    uint32_t tile_cells;
    cb_chart *chart;
    bool *taken; // By rim edge.
} charter;

static uint32_t number_of(const cb_ground_tile *tile, const cb_island *island)
{
    return (uint32_t)(island - tile->graph.islands);
}

// Counts the bridges within the tile, and writes them unless `bridges` is NULL.
static uint32_t list_bridges(const cb_ground_tile *tile, uint32_t island_count,
                             cb_chart_bridge *bridges)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < island_count; i++) {
        for (const cb_bridge *b = tile->graph.islands[i].bridges; b; b = b->next) {
            if (b->to->tile == tile && number_of(tile, b->to) > i) {
                if (bridges) {
                    bridges[count] = (cb_chart_bridge){{i, number_of(tile, b->to)}};
                }
                count++;
            }
        }
    }
    return count;
}

static uint32_t count_knots(const charter *c)
{
    const cb_rim *rim = &c->tile->rim;
    cb_knot knots[CB_MAX_KNOTS];
    uint32_t count = 0;
    for (int side = 0; side < CB_SIDES; side++) {
        for (uint32_t i = rim->first[side]; i < rim->first[side + 1]; i++) {
            const uint32_t patch = rim->edges[i].polygon->patch;
            count += cb_profile_of(&c->tile->surface, c->tile_cells, patch, side, knots).count;
        }
    }
    return count;
}

static bool in_line(cb_knot a, cb_knot b, cb_knot c)
{
    return ((int64_t)b.y - a.y) * (c.along - b.along) == ((int64_t)c.y - b.y) * (b.along - a.along);
}

static uint32_t steps_along(const charter *c, int side, double at)
{
    const cb_flat origin = c->tile->surface.origin;
    return (uint32_t)llround((at - (side <= CB_SIDE_EAST ? origin.z : origin.x)) * CB_PLANE_STEPS);
}

// The gate must be the chart's last. False, with no change, if the heights do not go on from its.
static bool extend_gate(const charter *c, int side, const cb_rim_edge *edge, cb_gate *gate)
{
    cb_knot buffer[CB_MAX_KNOTS], *knots = &c->chart->knots[gate->first_knot];
    const cb_profile added =
        cb_profile_of(&c->tile->surface, c->tile_cells, edge->polygon->patch, side, buffer);
    const double joint = (double)gate->to / CB_PLANE_STEPS;
    uint32_t count = gate->knot_count;
    if (count > 0 && fabs(cb_profile_height(added, joint) -
                          cb_profile_height((cb_profile){knots, count}, joint)) > 1e-6) {
        return false;
    }
    for (const cb_knot *knot = added.knots; knot < added.knots + added.count; knot++) {
        if (count == 0 || knot->along > knots[count - 1].along) {
            count -= count >= 2 && in_line(knots[count - 2], knots[count - 1], *knot);
            knots[count++] = *knot;
        }
    }
    gate->to = steps_along(c, side, edge->to);
    gate->knot_count = count;
    c->chart->knot_count = gate->first_knot + count;
    return true;
}

// The edge of the same island that starts at this one's last vertex, or `end`.
static uint32_t next_edge(const cb_rim_edge *edges, uint32_t edge, uint32_t end)
{
    for (uint32_t i = edge + 1; i < end && edges[i].from <= edges[edge].to; i++) {
        if (edges[i].low == edges[edge].high &&
            edges[i].polygon->island == edges[edge].polygon->island) {
            return i;
        }
    }
    return end;
}

static void chart_side(const charter *c, int side)
{
    const cb_rim_edge *edges = c->tile->rim.edges;
    const uint32_t end = c->tile->rim.first[side + 1];
    uint32_t count = c->chart->first_gates[side];
    for (uint32_t first = c->tile->rim.first[side]; first < end; first++) {
        if (c->taken[first]) {
            continue;
        }
        cb_gate gate = {.from = steps_along(c, side, edges[first].from),
                        .island = number_of(c->tile, edges[first].polygon->island),
                        .first_knot = c->chart->knot_count};
        for (uint32_t i = first; i < end && !c->taken[i] && extend_gate(c, side, &edges[i], &gate);
             i = next_edge(edges, i, end)) {
            c->taken[i] = true;
        }
        if (gate.from < gate.to) {
            c->chart->gates[count++] = gate;
        }
    }
    c->chart->first_gates[side + 1] = count;
}

bool cb_chart_make(const cb_allocator *allocator, const cb_ground_tile *tile, uint32_t tile_cells,
                   cb_chart *chart)
{
    *chart = (cb_chart){0};
    for (uint32_t i = 0; i < tile->graph.polygon_count; i++) {
        const uint32_t number = number_of(tile, tile->graph.polygons[i].island);
        chart->island_count = CB_MAX(chart->island_count, number + 1);
    }
    const uint32_t edge_count = tile->rim.first[CB_SIDES];
    const charter c = {tile, tile_cells, chart, cb_allocate(allocator, edge_count, sizeof(bool))};
    chart->bridge_count = list_bridges(tile, chart->island_count, NULL);
    chart->islands = cb_allocate(allocator, chart->island_count, sizeof *chart->islands);
    chart->bridges = cb_allocate(allocator, chart->bridge_count, sizeof *chart->bridges);
    chart->gates = cb_allocate(allocator, edge_count, sizeof *chart->gates);
    chart->knots = cb_allocate(allocator, count_knots(&c), sizeof *chart->knots);
    const bool made = c.taken && chart->islands && chart->bridges && chart->gates && chart->knots;
    if (made) {
        for (uint32_t i = 0; i < chart->island_count; i++) {
            chart->islands[i] = (cb_chart_island){i, tile->graph.islands[i].area};
        }
        list_bridges(tile, chart->island_count, chart->bridges);
        for (int side = 0; side < CB_SIDES; side++) {
            chart_side(&c, side);
        }
    }
    cb_release(allocator, c.taken);
    return made;
}

void cb_chart_free(const cb_allocator *allocator, cb_chart *chart)
{
    cb_release(allocator, chart->islands);
    cb_release(allocator, chart->bridges);
    cb_release(allocator, chart->gates);
    cb_release(allocator, chart->knots);
    *chart = (cb_chart){0};
}

void cb_chart_trim(cb_chart *chart, uint32_t *places)
{
    cb_gate *const gates_end = chart->gates + chart->first_gates[CB_SIDES];
    cb_chart_bridge *const bridges_end = chart->bridges + chart->bridge_count;
    for (const cb_gate *gate = chart->gates; gate < gates_end; gate++) {
        places[gate->island] = 1;
    }
    for (const cb_chart_bridge *bridge = chart->bridges; bridge < bridges_end; bridge++) {
        places[bridge->islands[0]] = places[bridge->islands[1]] = 1;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < chart->island_count; i++) {
        chart->islands[kept] = chart->islands[i];
        places[i] = places[i] ? kept++ : CB_UNCHARTED;
    }
    chart->island_count = kept;
    for (cb_gate *gate = chart->gates; gate < gates_end; gate++) {
        gate->island = places[gate->island];
    }
    for (cb_chart_bridge *bridge = chart->bridges; bridge < bridges_end; bridge++) {
        *bridge = (cb_chart_bridge){{places[bridge->islands[0]], places[bridge->islands[1]]}};
    }
}

uint32_t cb_chart_find(const cb_chart *chart, uint32_t number)
{
    uint32_t low = 0, high = chart->island_count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2, there = chart->islands[middle].number;
        if (there == number) {
            return middle;
        }
        low = there < number ? middle + 1 : low;
        high = there < number ? high : middle;
    }
    return CB_UNCHARTED;
}
