#include "runtime/ground/graph.h"

#include "base/memory.h"
#include "base/sets.h"

#define NONE UINT32_MAX

// Corners are numbered through the whole tile, and an edge has the number of its first corner.
typedef struct builder {
    const cb_graph_source *source;
    cb_graph *graph;
    uint32_t corner_count, portal_count, border_count;
    uint32_t *first_corner; // By polygon.
    uint32_t *island_of;    // By polygon.
    uint32_t *vertex_of;    // By corner.
    uint8_t *twin;          // By corner: 1 + the same edge's place in the neighbour, or 0.
} builder;

static uint32_t after(const cb_nav_polygon *polygon, uint32_t corner)
{
    return corner + 1 < polygon->corner_count ? corner + 1 : 0;
}

static bool same_spot(const cb_nav_tile_data *data, uint32_t a, uint32_t b)
{
    return data->vertices[a].x == data->vertices[b].x && data->vertices[a].z == data->vertices[b].z;
}

bool cb_edges_are_twins(const cb_nav_tile_data *data, const cb_nav_polygon *ours, uint32_t our_edge,
                        const cb_nav_polygon *theirs, uint32_t their_edge)
{
    return same_spot(data, theirs->corners[their_edge], ours->corners[after(ours, our_edge)]) &&
           same_spot(data, theirs->corners[after(theirs, their_edge)], ours->corners[our_edge]);
}

static uint32_t area_of(const cb_graph_source *source, uint32_t polygon)
{
    return source->wholes ? source->wholes[polygon]->area
                          : source->areas[source->data->polygons[polygon].area];
}

static uint32_t find_twin(const cb_nav_tile_data *data, uint32_t index, uint32_t edge)
{
    const cb_nav_polygon *ours = &data->polygons[index];
    if (ours->neighbours[edge] >= data->polygon_count) {
        return NONE;
    }
    const cb_nav_polygon *theirs = &data->polygons[ours->neighbours[edge]];
    for (uint32_t i = 0; i < theirs->corner_count; i++) {
        if (theirs->neighbours[i] == index && cb_edges_are_twins(data, ours, edge, theirs, i)) {
            return i;
        }
    }
    return NONE;
}

static void match_edges(builder *b)
{
    const cb_nav_tile_data *data = b->source->data;
    cb_sets_reset(b->vertex_of, b->corner_count);
    cb_sets_reset(b->island_of, data->polygon_count);
    for (uint32_t i = 0; i < data->polygon_count; i++) {
        const cb_nav_polygon *polygon = &data->polygons[i];
        for (uint32_t edge = 0; edge < polygon->corner_count; edge++) {
            const uint32_t twin = find_twin(data, i, edge), other = polygon->neighbours[edge];
            if (twin == NONE) {
                continue;
            }
            b->twin[b->first_corner[i] + edge] = (uint8_t)(twin + 1);
            b->portal_count++;
            cb_sets_join(b->vertex_of, b->first_corner[i] + after(polygon, edge),
                         b->first_corner[other] + twin);
            if (area_of(b->source, other) == area_of(b->source, i)) {
                cb_sets_join(b->island_of, i, other);
            } else {
                b->border_count++;
            }
        }
    }
}

static void place_polygon(const builder *b, uint32_t index)
{
    const cb_graph_source *source = b->source;
    const cb_nav_polygon *baked = &source->data->polygons[index];
    cb_polygon *polygon = &b->graph->polygons[index];
    *polygon = (cb_polygon){.corners = &b->graph->corners[b->first_corner[index]],
                            .island = &b->graph->islands[b->island_of[index]],
                            .area = area_of(source, index),
                            .patch = source->wholes ? source->wholes[index]->patch : index,
                            .corner_count = baked->corner_count};
    const double unit = source->wholes ? 1.0 / CB_PLANE_STEPS : 1;
    polygon->island->tile = source->tile;
    polygon->island->area = polygon->area;
    for (uint32_t i = 0; i < baked->corner_count; i++) {
        const cb_nav_vertex *at = &source->data->vertices[baked->corners[i]];
        cb_vertex *vertex = &b->graph->vertices[b->vertex_of[b->first_corner[index] + i]];
        vertex->at = cb_flat_along(source->origin, (cb_flat){at->x, at->z}, unit);
        polygon->corners[i] = vertex;
    }
}

static void mark_wall(cb_vertex *from, cb_vertex *to)
{
    const cb_flat way = cb_flat_sub(to->at, from->at);
    from->walls[0][0] = (float)way.x;
    from->walls[0][1] = (float)way.z;
    to->walls[1][0] = (float)-way.x;
    to->walls[1][1] = (float)-way.z;
}

// Takes the portals and bridges that it needs from the two cursors.
static void join_polygon(const builder *b, uint32_t index, cb_portal **portals, cb_bridge **bridges)
{
    const cb_nav_polygon *baked = &b->source->data->polygons[index];
    const uint32_t first = b->first_corner[index];
    cb_polygon *polygon = &b->graph->polygons[index];
    cb_portal **tail = &polygon->portals;
    for (uint32_t edge = 0; edge < baked->corner_count; edge++) {
        cb_vertex *from = &b->graph->vertices[b->vertex_of[first + edge]];
        cb_vertex *to = &b->graph->vertices[b->vertex_of[first + after(baked, edge)]];
        const int side = cb_edge_side(b->source->origin, b->source->tile_cells, from->at, to->at);
        if (b->twin[first + edge]) {
            cb_polygon *other = &b->graph->polygons[baked->neighbours[edge]];
            *tail = (*portals)++;
            **tail = (cb_portal){NULL, other, from, to};
            tail = &(*tail)->next;
            if (other->island != polygon->island) {
                from->between_areas = to->between_areas = true;
                *bridges += cb_islands_bridge(polygon->island, other->island, *bridges) ? 2 : 0;
            }
        } else if (baked->neighbours[edge] == CB_NAV_SEAM && side != CB_SIDES) {
            from->on_seam = to->on_seam = true;
            polygon->seam_sides |= (uint8_t)(1U << side);
            polygon->island->seam_sides |= polygon->seam_sides;
        } else {
            mark_wall(from, to);
        }
    }
    polygon->dead_end = !polygon->seam_sides && !(polygon->portals && polygon->portals->next);
}

static bool fill_graph(const cb_allocator *allocator, builder *b)
{
    cb_graph *graph = b->graph;
    match_edges(b);
    const uint32_t vertex_count = cb_sets_number(b->vertex_of, b->corner_count);
    const uint32_t island_count = cb_sets_number(b->island_of, graph->polygon_count);
    graph->polygons = cb_allocate(allocator, graph->polygon_count, sizeof *graph->polygons);
    graph->vertices = cb_allocate(allocator, vertex_count, sizeof *graph->vertices);
    graph->corners = cb_allocate(allocator, b->corner_count, sizeof *graph->corners);
    graph->portals = cb_allocate(allocator, b->portal_count, sizeof *graph->portals);
    graph->bridges = cb_allocate(allocator, b->border_count, sizeof *graph->bridges);
    graph->islands = cb_allocate(allocator, island_count, sizeof *graph->islands);
    if (!graph->polygons || !graph->vertices || !graph->corners || !graph->portals ||
        !graph->bridges || !graph->islands) {
        return false;
    }
    for (uint32_t i = 0; i < graph->polygon_count; i++) {
        place_polygon(b, i);
    }
    cb_portal *portals = graph->portals;
    cb_bridge *bridges = graph->bridges;
    for (uint32_t i = 0; i < graph->polygon_count; i++) {
        join_polygon(b, i, &portals, &bridges);
    }
    return true;
}

bool cb_graph_build(const cb_allocator *allocator, const cb_graph_source *source, cb_graph *graph)
{
    const uint32_t count = source->data->polygon_count;
    *graph = (cb_graph){.polygon_count = count};
    builder b = {.source = source, .graph = graph};
    b.first_corner = cb_allocate(allocator, count, sizeof *b.first_corner);
    b.island_of = cb_allocate(allocator, count, sizeof *b.island_of);
    for (uint32_t i = 0; b.first_corner && i < count; i++) {
        b.first_corner[i] = b.corner_count;
        b.corner_count += source->data->polygons[i].corner_count;
    }
    b.vertex_of = cb_allocate(allocator, b.corner_count, sizeof *b.vertex_of);
    b.twin = cb_allocate(allocator, b.corner_count, sizeof *b.twin);
    const bool built =
        b.first_corner && b.island_of && b.vertex_of && b.twin && fill_graph(allocator, &b);
    cb_release(allocator, b.first_corner);
    cb_release(allocator, b.island_of);
    cb_release(allocator, b.vertex_of);
    cb_release(allocator, b.twin);
    return built;
}

void cb_graph_free(const cb_allocator *allocator, cb_graph *graph)
{
    cb_release(allocator, graph->polygons);
    cb_release(allocator, graph->vertices);
    cb_release(allocator, graph->corners);
    cb_release(allocator, graph->portals);
    cb_release(allocator, graph->bridges);
    cb_release(allocator, graph->islands);
    *graph = (cb_graph){0};
}

bool cb_islands_bridge(cb_island *a, cb_island *b, cb_bridge pair[2])
{
    // Bridges come in pairs, so the shorter list decides.
    for (const cb_bridge *from_a = a->bridges, *from_b = b->bridges; from_a && from_b;
         from_a = from_a->next, from_b = from_b->next) {
        if (from_a->to == b || from_b->to == a) {
            return false;
        }
    }
    pair[0] = (cb_bridge){a->bridges, b};
    pair[1] = (cb_bridge){b->bridges, a};
    a->bridges = &pair[0];
    b->bridges = &pair[1];
    return true;
}

int cb_edge_side(cb_flat origin, uint32_t tile_cells, cb_flat a, cb_flat b)
{
    if (a.x == b.x && (a.x == origin.x || a.x == origin.x + tile_cells)) {
        return a.x == origin.x ? CB_SIDE_WEST : CB_SIDE_EAST;
    }
    if (a.z == b.z && (a.z == origin.z || a.z == origin.z + tile_cells)) {
        return a.z == origin.z ? CB_SIDE_NORTH : CB_SIDE_SOUTH;
    }
    return CB_SIDES;
}

bool cb_polygon_holds(const cb_polygon *polygon, cb_flat point)
{
    for (uint32_t i = 0; i < polygon->corner_count; i++) {
        if (cb_flat_side(polygon->corners[i]->at, cb_polygon_corner(polygon, i + 1), point) < 0) {
            return false;
        }
    }
    return true;
}

// Rounding may push a point on the outline over it, so draw it towards the middle until it is in.
cb_flat cb_polygon_settle(const cb_polygon *polygon, cb_flat at)
{
    cb_flat rounded = cb_flat_round(at);
    if (cb_polygon_holds(polygon, rounded)) {
        return rounded;
    }
    cb_flat middle = polygon->corners[0]->at;
    for (uint32_t i = 1; i < polygon->corner_count; i++) {
        middle = cb_flat_lerp(middle, polygon->corners[i]->at, 1.0 / (i + 1));
    }
    for (int halvings = 20; halvings >= 0; halvings--) {
        rounded = cb_flat_round(cb_flat_lerp(at, middle, ldexp(1, -halvings)));
        if (cb_polygon_holds(polygon, rounded)) {
            return rounded;
        }
    }
    return polygon->corners[0]->at;
}
