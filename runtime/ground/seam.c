#include "runtime/ground/seam.h"

#include "base/memory.h"
#include "base/sort.h"
#include "runtime/ground/grid.h"

static double along_side(int side, const cb_vertex *vertex)
{
    return side <= CB_SIDE_EAST ? vertex->at.z : vertex->at.x;
}

// Counts the seam edges on one side, and writes them unless `edges` is NULL.
static uint32_t list_edges(const cb_graph_source *source, const cb_graph *graph, int side,
                           cb_rim_edge *edges)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < graph->polygon_count; i++) {
        cb_polygon *polygon = &graph->polygons[i];
        const uint32_t corners = polygon->seam_sides & 1U << side ? polygon->corner_count : 0;
        for (uint32_t edge = 0; edge < corners; edge++) {
            const cb_vertex *a = polygon->corners[edge];
            const cb_vertex *b = polygon->corners[(edge + 1) % corners];
            if (source->data->polygons[i].neighbours[edge] != CB_NAV_SEAM ||
                cb_edge_side(source->origin, source->tile_cells, a->at, b->at) != side) {
                continue;
            }
            const double at_a = along_side(side, a), at_b = along_side(side, b);
            if (edges) {
                edges[count] = at_a < at_b ? (cb_rim_edge){polygon, a, b, at_a, at_b}
                                           : (cb_rim_edge){polygon, b, a, at_b, at_a};
            }
            count++;
        }
    }
    return count;
}

static int compare_edges(const void *left, const void *right)
{
    const cb_rim_edge *a = left, *b = right;
    return a->from != b->from ? CB_COMPARE(a->from, b->from) : CB_COMPARE(a->polygon, b->polygon);
}

bool cb_rim_build(const cb_allocator *allocator, const cb_graph_source *source,
                  const cb_graph *graph, cb_rim *rim)
{
    rim->first[0] = 0;
    for (int side = 0; side < CB_SIDES; side++) {
        rim->first[side + 1] = rim->first[side] + list_edges(source, graph, side, NULL);
    }
    rim->edges = cb_allocate(allocator, rim->first[CB_SIDES], sizeof *rim->edges);
    for (int side = 0; rim->edges && side < CB_SIDES; side++) {
        cb_rim_edge *edges = &rim->edges[rim->first[side]];
        cb_sort_in_place(edges, list_edges(source, graph, side, edges), sizeof *edges,
                         compare_edges);
    }
    return rim->edges != NULL;
}

// Between two places along the east or south side of the tile that `a` is in.
static bool heights_agree(const cb_ground *ground, const cb_polygon *a, int side,
                          const cb_polygon *b, double from, double to)
{
    const cb_ground_tile *tile = a->island->tile;
    const double tolerance = cb_seam_tolerance(&ground->settings, tile->agent);
    const cb_patch *ours = cb_polygon_patch(a), *theirs = cb_polygon_patch(b);
    if (CB_MAX(ours->low, theirs->low) - CB_MIN(ours->high, theirs->high) > tolerance) {
        return false;
    }
    if (CB_MAX(ours->high, theirs->high) - CB_MIN(ours->low, theirs->low) <= tolerance) {
        return true;
    }
    const uint32_t cells = ground->settings.tile_cells;
    const double corner = side == CB_SIDE_EAST ? tile->surface.origin.z : tile->surface.origin.x;
    cb_knot knots[2][CB_MAX_KNOTS];
    return cb_profiles_meet(
        cb_profile_of(&tile->surface, cells, a->patch, side, knots[0]),
        cb_profile_of(&b->island->tile->surface, cells, b->patch, side ^ 1, knots[1]),
        from - corner, to - corner, tolerance);
}

// `side` is the east or south side of the near tile. Counts the crossings, and writes them unless
// `crossings` is NULL.
static size_t list_crossings(const cb_ground *ground, const cb_rim *near_rim, int side,
                             const cb_rim *far_rim, cb_crossing *crossings)
{
    size_t count = 0;
    const cb_rim_edge *first = &far_rim->edges[far_rim->first[side ^ 1]];
    const cb_rim_edge *end = &far_rim->edges[far_rim->first[(side ^ 1) + 1]];
    for (uint32_t i = near_rim->first[side]; i < near_rim->first[side + 1]; i++) {
        const cb_rim_edge *a = &near_rim->edges[i];
        while (first < end && first->to <= a->from) {
            first++;
        }
        for (const cb_rim_edge *b = first; b < end && b->from < a->to; b++) {
            const cb_vertex *low = b->from > a->from ? b->low : a->low;
            const cb_vertex *high = b->to < a->to ? b->high : a->high;
            if (b->to <= a->from || !heights_agree(ground, a->polygon, side, b->polygon,
                                                   along_side(side, low), along_side(side, high))) {
                continue;
            }
            if (crossings) {
                const cb_vertex *right = side == CB_SIDE_EAST ? high : low;
                const cb_vertex *left = side == CB_SIDE_EAST ? low : high;
                crossings[count].portals[0] = (cb_portal){NULL, b->polygon, right, left};
                crossings[count].portals[1] = (cb_portal){NULL, a->polygon, left, right};
            }
            count++;
        }
    }
    return count;
}

static const cb_rim *rim_of(const cb_ground_tile *tile)
{
    return tile->next_rim ? tile->next_rim : &tile->rim;
}

bool cb_seam_find(const cb_ground *ground, const cb_ground_tile *tile, int side,
                  const cb_ground_tile *other, cb_seam *seam)
{
    const bool onward = side == CB_SIDE_EAST || side == CB_SIDE_SOUTH;
    const cb_rim *near_rim = rim_of(onward ? tile : other);
    const cb_rim *far_rim = rim_of(onward ? other : tile);
    const size_t count = list_crossings(ground, near_rim, side | 1, far_rim, NULL);
    *seam = (cb_seam){cb_allocate(ground->allocator, count, sizeof *seam->crossings), 0};
    if (seam->crossings) {
        seam->count = list_crossings(ground, near_rim, side | 1, far_rim, seam->crossings);
    }
    return seam->crossings != NULL;
}

// Portals within the tile come first, and then the seams' in the order of their slots.
static void insert_portal(cb_polygon *polygon, cb_portal *portal)
{
    const cb_slot *home = polygon->island->tile->slot, *goal = portal->to->island->tile->slot;
    cb_portal **place = &polygon->portals;
    for (; *place; place = &(*place)->next) {
        const cb_slot *slot = (*place)->to->island->tile->slot;
        if (slot != home && slot > goal) {
            break;
        }
    }
    portal->next = *place;
    *place = portal;
}

void cb_seam_join(const cb_seam *seam)
{
    for (size_t i = 0; i < seam->count; i++) {
        cb_crossing *crossing = &seam->crossings[i];
        cb_polygon *a = crossing->portals[1].to, *b = crossing->portals[0].to;
        insert_portal(a, &crossing->portals[0]);
        insert_portal(b, &crossing->portals[1]);
        crossing->bridged = cb_islands_bridge(a->island, b->island, crossing->bridges);
    }
}

static void remove_portal(cb_polygon *polygon, const cb_portal *portal)
{
    cb_portal **place = &polygon->portals;
    while (*place != portal) {
        place = &(*place)->next;
    }
    *place = portal->next;
}

static void remove_bridge(cb_island *island, const cb_bridge *bridge)
{
    cb_bridge **place = &island->bridges;
    while (*place != bridge) {
        place = &(*place)->next;
    }
    *place = bridge->next;
}

void cb_seam_part(const cb_seam *seam)
{
    for (size_t i = 0; i < seam->count; i++) {
        const cb_crossing *crossing = &seam->crossings[i];
        for (int way = 0; way < 2; way++) {
            cb_polygon *from = crossing->portals[1 - way].to;
            remove_portal(from, &crossing->portals[way]);
            if (crossing->bridged) {
                remove_bridge(from->island, &crossing->bridges[way]);
            }
        }
    }
}
