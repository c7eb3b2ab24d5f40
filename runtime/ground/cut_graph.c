#include "runtime/ground/cut_graph.h"

#include "base/sort.h"
#include "runtime/ground/carve.h"

typedef struct cutter {
    const cb_ground *ground;
    const cb_ground_tile *tile;
    const cb_graph *baked;
    const cb_rim *rim;
    cb_arena arena, scratch;
    CB_ARRAY(cb_footprint) footprints;
    cb_carving *carvings; // By patch.
    size_t hole_count;
    cb_pieces pieces;
} cutter;

static int compare_footprints(const void *left, const void *right)
{
    const cb_footprint *a = left, *b = right;
    int order = CB_COMPARE(a->shape.count, b->shape.count);
    for (uint32_t i = 0; order == 0 && i < a->shape.count; i++) {
        order = cb_flat_compare(&a->shape.corners[i], &b->shape.corners[i]);
    }
    order = order ? order : CB_COMPARE(a->low_m, b->low_m);
    return order ? order : CB_COMPARE(a->high_m, b->high_m);
}

// Sorted, so that the mesh does not depend on the order in which cut-outs came.
static bool gather_footprints(cutter *c)
{
    const cb_ground *ground = c->ground;
    const double tile_m = ground->settings.tile_size_m;
    const double radius_m = ground->settings.agents[c->tile->agent].radius_m + ground->cell_m;
    const cb_vec3 corner = {c->tile->slot->place.tile_x * tile_m, 0,
                            c->tile->slot->place.tile_z * tile_m};
    const cb_box square = {corner, {corner.x + tile_m, 0, corner.z + tile_m}};
    for (uint32_t i = 0; i < ground->cutouts.capacity; i++) {
        const cb_cutout *cutout = &ground->cutouts.items[i];
        if (!cutout->id || !cb_cutout_may_reach(&cutout->def, radius_m, square)) {
            continue;
        }
        cb_footprint footprint;
        if (!cb_footprint_make(&c->arena, ground, c->tile, &cutout->def, &footprint) ||
            (footprint.shape.count > 0 && !CB_ARENA_PUSH(&c->arena, c->footprints, footprint))) {
            return false;
        }
    }
    cb_sort_in_place(c->footprints.items, c->footprints.count, sizeof(cb_footprint),
                     compare_footprints);
    return true;
}

static uint32_t edge_from(const cb_polygon *polygon, const cb_vertex *start)
{
    uint32_t edge = 0;
    while (edge + 1 < polygon->corner_count && polygon->corners[edge] != start) {
        edge++;
    }
    return edge;
}

// The baked graph says all that the chunk did about outlines, so no copy of that is kept.
static bool read_outlines(cutter *c)
{
    c->carvings = cb_arena_take(&c->arena, c->baked->polygon_count, sizeof *c->carvings);
    if (!c->carvings) {
        return false;
    }
    for (uint32_t i = 0; i < c->baked->polygon_count; i++) {
        const cb_polygon *polygon = &c->baked->polygons[i];
        cb_carving *carving = &c->carvings[i];
        *carving = (cb_carving){0};
        for (uint32_t k = 0; k < polygon->corner_count; k++) {
            carving->corners[k] = polygon->corners[k]->at;
            carving->neighbours[k] = CB_NAV_WALL;
        }
        carving->polygon = cb_convex_of(carving->corners, polygon->corner_count);
        for (const cb_portal *portal = polygon->portals; portal; portal = portal->next) {
            if (portal->to->island->tile == c->tile) {
                carving->neighbours[edge_from(polygon, portal->right)] =
                    CB_UNCUT_NEIGHBOUR | portal->to->patch;
            }
        }
    }
    for (uint32_t i = 0; i < c->rim->first[CB_SIDES]; i++) {
        const cb_rim_edge *edge = &c->rim->edges[i];
        const uint32_t low = edge_from(edge->polygon, edge->low);
        const uint32_t high = edge_from(edge->polygon, edge->high);
        const bool rising = (low + 1) % edge->polygon->corner_count == high;
        c->carvings[edge->polygon->patch].neighbours[rising ? low : high] = CB_NAV_SEAM;
    }
    return true;
}

static bool find_holes(cutter *c, uint32_t patch)
{
    cb_carving *carving = &c->carvings[patch];
    for (size_t i = 0; i < c->footprints.count; i++) {
        const cb_footprint *footprint = &c->footprints.items[i];
        cb_hole hole;
        if (cb_convex_bounds_meet(&carving->polygon, &footprint->shape) &&
            (!cb_hole_make(&c->arena, footprint, &c->tile->surface, patch, &carving->polygon,
                           &hole) ||
             (hole.outline.count > 0 && !CB_ARENA_PUSH(&c->arena, carving->holes, hole)))) {
            return false;
        }
    }
    c->hole_count += carving->holes.count;
    return cb_carving_find_points(&c->arena, carving);
}

static bool is_uncut(uint32_t neighbour)
{
    return neighbour >= CB_UNCUT_NEIGHBOUR && neighbour < CB_NAV_SEAM;
}

// Both polygons divide the edge between them at the same points, so their pieces share whole edges.
static bool share_points(cutter *c, const cb_carving *carving)
{
    const size_t count = carving->holes.count > 0 ? carving->points.count : 0;
    for (size_t i = 0; i < count; i++) {
        const cb_flat at = carving->points.items[i];
        for (uint32_t k = 0; k < carving->polygon.count; k++) {
            if (!is_uncut(carving->neighbours[k]) ||
                !cb_flat_is_between(carving->corners[k], carving->corners[k + 1], at)) {
                continue;
            }
            cb_carving *other = &c->carvings[carving->neighbours[k] - CB_UNCUT_NEIGHBOUR];
            if (!CB_ARENA_PUSH(&c->arena, other->points, at)) {
                return false;
            }
        }
    }
    return true;
}

static uint32_t find_piece_across(const cb_nav_tile_data *data, const uint32_t *first_piece,
                                  const cb_nav_polygon *ours, uint32_t edge)
{
    const uint32_t patch = ours->neighbours[edge] - CB_UNCUT_NEIGHBOUR;
    for (uint32_t i = first_piece[patch]; i < first_piece[patch + 1]; i++) {
        for (uint32_t k = 0; k < data->polygons[i].corner_count; k++) {
            if (cb_edges_are_twins(data, ours, edge, &data->polygons[i], k)) {
                return i;
            }
        }
    }
    return CB_NAV_WALL;
}

static bool join_pieces(cutter *c, cb_cut_graph *made)
{
    const uint32_t *first_piece = made->cut->first_piece;
    const cb_nav_tile_data data = {.polygon_count = (uint32_t)c->pieces.polygons.count,
                                   .vertices = c->pieces.vertices.items,
                                   .polygons = c->pieces.polygons.items};
    const cb_polygon **wholes = cb_arena_take(&c->arena, data.polygon_count, sizeof *wholes);
    if (!wholes) {
        return false;
    }
    for (uint32_t i = 0, patch = 0; i < data.polygon_count; i++) {
        while (i >= first_piece[patch + 1]) {
            patch++;
        }
        wholes[i] = &c->baked->polygons[patch];
        cb_nav_polygon *piece = &data.polygons[i];
        for (uint32_t k = 0; k < piece->corner_count; k++) {
            if (is_uncut(piece->neighbours[k])) {
                piece->neighbours[k] = find_piece_across(&data, first_piece, piece, k);
            }
        }
    }
    const cb_graph_source source = {.tile = c->tile,
                                    .data = &data,
                                    .origin = c->pieces.origin,
                                    .tile_cells = c->ground->settings.tile_cells,
                                    .wholes = wholes};
    return cb_graph_build(c->ground->allocator, &source, &made->graph) &&
           cb_rim_build(c->ground->allocator, &source, &made->graph, &made->rim);
}

static bool cut_tile(cutter *c, cb_cut_graph *made)
{
    const uint32_t count = c->baked->polygon_count;
    bool ok = read_outlines(c);
    for (uint32_t i = 0; i < count && ok; i++) {
        ok = find_holes(c, i);
    }
    if (!ok || c->hole_count == 0) {
        return ok;
    }
    made->cut =
        cb_allocate(c->ground->allocator, 1, sizeof(cb_cut) + (count + 1) * sizeof(uint32_t));
    ok = made->cut != NULL;
    for (uint32_t i = 0; i < count && ok; i++) {
        ok = share_points(c, &c->carvings[i]);
    }
    for (uint32_t i = 0; i < count && ok; i++) {
        cb_arena_reset(&c->scratch);
        ok = cb_carve(&c->scratch, &c->carvings[i], &c->pieces);
        made->cut->first_piece[i + 1] = (uint32_t)c->pieces.polygons.count;
    }
    return ok && join_pieces(c, made);
}

bool cb_cut_graph_build(const cb_ground *ground, const cb_ground_tile *tile, cb_cut_graph *made)
{
    *made = (cb_cut_graph){0};
    cutter c = {.ground = ground,
                .tile = tile,
                .baked = tile->cut ? &tile->cut->baked : &tile->graph,
                .rim = tile->cut ? &tile->cut->baked_rim : &tile->rim,
                .arena = {ground->allocator},
                .scratch = {ground->allocator}};
    c.pieces = (cb_pieces){.arena = &c.arena, .origin = tile->surface.origin};
    const bool ok = gather_footprints(&c) && (c.footprints.count == 0 || cut_tile(&c, made));
    cb_arena_free(&c.arena);
    cb_arena_free(&c.scratch);
    return ok;
}

void cb_cut_graph_free(const cb_allocator *allocator, cb_cut_graph *made)
{
    cb_graph_free(allocator, &made->graph);
    cb_release(allocator, made->rim.edges);
    cb_release(allocator, made->cut);
    *made = (cb_cut_graph){0};
}
