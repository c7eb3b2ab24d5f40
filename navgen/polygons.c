#include "navgen/polygons.h"

#include "base/random.h"
#include "base/status.h"
#include "navgen/convex.h"
#include "navgen/detail.h"

// Open addressing, with room for twice what it can be asked to hold. A slot is an index plus one.
typedef struct table {
    uint32_t *slots;
    size_t mask;
} table;

// A polygon's edge that waits for its other side.
typedef struct open_edge {
    uint32_t from, to, region, across;
    uint32_t polygon, corner;
} open_edge;

typedef struct maker {
    cb_polygons *out;
    table vertex_table, edge_table;
    CB_ARRAY(open_edge) edges;

    // For the region in hand.
    CB_ARRAY(cb_recast_point) points;
    CB_ARRAY(cb_recast_polygon) shapes;
    CB_ARRAY(uint32_t) vertex_of;
} maker;

static bool table_create(table *t, size_t most)
{
    for (t->mask = 15; t->mask < 2 * most; t->mask = 2 * t->mask + 1) {
    }
    t->slots = cb_allocate(NULL, t->mask + 1, sizeof *t->slots);
    return t->slots != NULL;
}

// The vertices have room already.
static uint32_t weld(maker *m, cb_nav_vertex at)
{
    const table *t = &m->vertex_table;
    const uint64_t key = (uint64_t)(uint32_t)at.y << 32 | (uint32_t)at.x << 16 | (uint32_t)at.z;
    size_t slot = cb_scramble(key) & t->mask;
    for (; t->slots[slot]; slot = (slot + 1) & t->mask) {
        const cb_nav_vertex *known = &m->out->vertices.items[t->slots[slot] - 1];
        if (known->x == at.x && known->y == at.y && known->z == at.z) {
            return t->slots[slot] - 1;
        }
    }
    m->out->vertices.items[m->out->vertices.count++] = at;
    t->slots[slot] = (uint32_t)m->out->vertices.count;
    return t->slots[slot] - 1;
}

// Joins the edge to its other side if that has come, and else leaves it waiting.
static bool meet(maker *m, open_edge edge)
{
    const table *t = &m->edge_table;
    const uint64_t key = (uint64_t)CB_MIN(edge.from, edge.to) << 32 | CB_MAX(edge.from, edge.to);
    size_t slot = cb_scramble(key) & t->mask;
    for (; t->slots[slot]; slot = (slot + 1) & t->mask) {
        const open_edge *other = &m->edges.items[t->slots[slot] - 1];
        if (other->from == edge.to && other->to == edge.from && other->region == edge.across &&
            other->across == edge.region) {
            m->out->polygons.items[edge.polygon].neighbours[edge.corner] = other->polygon;
            m->out->polygons.items[other->polygon].neighbours[other->corner] = edge.polygon;
            return true;
        }
    }
    t->slots[slot] = (uint32_t)m->edges.count + 1;
    return CB_PUSH(m->edges, edge);
}

static bool add_polygon(maker *m, const cb_recast_polygon *shape, const cb_outline_corner *corners,
                        uint32_t region, uint8_t area)
{
    const uint32_t index = (uint32_t)m->out->polygons.count;
    if (!CB_PUSH(m->out->polygons, (cb_nav_polygon){.area = area})) {
        return false;
    }
    cb_nav_polygon *polygon = &m->out->polygons.items[index];
    while (polygon->corner_count < CB_RECAST_CORNERS &&
           shape->corners[polygon->corner_count] != CB_RECAST_UNUSED) {
        polygon->corner_count++;
    }
    for (uint32_t k = 0; k < polygon->corner_count; k++) {
        const uint32_t from = shape->corners[k];
        const uint32_t to = shape->corners[(k + 1) % polygon->corner_count];
        const uint32_t across = to == (from + 1) % m->points.count ? corners[from].across : region;
        polygon->corners[k] = m->vertex_of.items[from];
        polygon->neighbours[k] =
            across >= CB_ACROSS_SEAM && across != CB_ACROSS_WALL ? CB_NAV_SEAM : CB_NAV_WALL;
        const open_edge edge = {
            polygon->corners[k], m->vertex_of.items[to], region, across, index, k};
        if (across < CB_ACROSS_SEAM && !meet(m, edge)) {
            return false;
        }
    }
    return true;
}

static cb_status cut_region(maker *m, const cb_outline_corner *corners, uint32_t count,
                            uint32_t region, uint8_t area)
{
    if (!CB_RESERVE(m->points, count) || !CB_RESERVE(m->shapes, count) ||
        !CB_RESERVE(m->vertex_of, count)) {
        return CB_ERR_MEMORY;
    }
    m->points.count = count;
    for (uint32_t i = 0; i < count; i++) {
        const cb_nav_vertex at = corners[i].at;
        m->points.items[i] = (cb_recast_point){(uint16_t)at.x, 0, (uint16_t)at.z};
        m->vertex_of.items[i] = weld(m, at);
    }
    uint32_t shape_count = 0;
    CB_TRY(cb_recast_polygons(m->points.items, count, 3, m->shapes.items, &shape_count));
    if (!cb_convex_join(m->points.items, m->shapes.items, &shape_count)) {
        return CB_ERR_MEMORY;
    }
    m->shapes.count = shape_count;
    for (uint32_t i = 0; i < shape_count; i++) {
        if (!add_polygon(m, &m->shapes.items[i], corners, region, area)) {
            return CB_ERR_MEMORY;
        }
    }
    return CB_OK;
}

static cb_status cut_all(maker *m, const cb_regions *regions, const cb_outlines *outlines,
                         cb_detailer *detailer, cb_nav_vertex *trouble)
{
    for (uint32_t region = 0; region < outlines->count; region++) {
        const cb_outline *outline = &outlines->of_region[region];
        if (outline->simple_count == 0) {
            continue;
        }
        const cb_outline_corner *corners = outlines->simple.items + outline->first_simple;
        *trouble = corners[0].at;
        CB_TRY(cut_region(m, corners, outline->simple_count, region,
                          regions->strips->strips.items[region].area));
        const cb_cut_region cut = {region, corners, outline->simple_count,
                                   (uint32_t)m->shapes.count};
        if (!cb_detail_add(detailer, &cut, m->out)) {
            return CB_ERR_MEMORY;
        }
    }
    return CB_OK;
}

cb_status cb_polygons_make(const cb_regions *regions, const cb_outlines *outlines,
                           double height_step, cb_polygons *polygons, cb_nav_vertex *trouble)
{
    *polygons = (cb_polygons){0};
    size_t corner_count = 0;
    for (size_t i = 0; i < outlines->count; i++) {
        corner_count += outlines->of_region[i].simple_count;
    }
    maker m = {.out = polygons};
    cb_detailer detailer = {regions, .height_step = height_step};
    cb_status status = CB_ERR_MEMORY;
    // An outline's corners bring one edge each, and fewer diagonals than that.
    if (CB_RESERVE(polygons->vertices, corner_count + 1) &&
        table_create(&m.vertex_table, corner_count) &&
        table_create(&m.edge_table, 2 * corner_count)) {
        status = cut_all(&m, regions, outlines, &detailer, trouble);
    }
    cb_detailer_free(&detailer);
    free(m.vertex_table.slots);
    free(m.edge_table.slots);
    free(m.edges.items);
    free(m.points.items);
    free(m.shapes.items);
    free(m.vertex_of.items);
    return status;
}
