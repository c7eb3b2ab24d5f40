// The holes' edges are snap rounded (Hobby, 1999): where two cross, the nearest point of the
// lattice becomes a vertex, and every edge that passes within half a step of a vertex goes through
// it. They are then forced into a triangulation of the polygon, and the triangles outside them are
// merged.
//
// Safety does not rest on that rounding. The triangulation is sound whatever edges it has, and any
// triangle that reaches through a hole's margin is dropped.
#include "runtime/ground/carve.h"

#include "base/sort.h"
#include "runtime/ground/triangulation.h"

// What lies this far inside a hole shapes no piece, however the hole's edges are rounded.
#define BURIED (4 * CB_PLANE_STEP)

// What a half-edge has to its left, until that is a numbered piece.
#define DROPPED UINT32_MAX
#define KEPT (UINT32_MAX - 1)
#define UNSEEN (UINT32_MAX - 2)

static bool is_buried(const cb_carving *carving, cb_flat point)
{
    for (size_t i = 0; i < carving->holes.count; i++) {
        if (cb_convex_holds(&carving->holes.items[i].outline, point, BURIED)) {
            return true;
        }
    }
    return false;
}

// Beside a slanting edge of the polygon, the nearest point may be outside it, and the next will do.
static bool add_point(cb_arena *arena, cb_carving *carving, cb_flat at)
{
    if (is_buried(carving, at)) {
        return true;
    }
    cb_flat best = at;
    double least = INFINITY;
    for (int i = 0; i < 4; i++) {
        const cb_flat corner = {(i & 1 ? ceil : floor)(at.x * CB_PLANE_STEPS) * CB_PLANE_STEP,
                                (i & 2 ? ceil : floor)(at.z * CB_PLANE_STEPS) * CB_PLANE_STEP};
        if (cb_flat_distance(corner, at) < least && cb_convex_holds(&carving->polygon, corner, 0)) {
            least = cb_flat_distance(corner, at);
            best = corner;
        }
    }
    return least == INFINITY || CB_ARENA_PUSH(arena, carving->points, best);
}

static bool add_crossings(cb_arena *arena, cb_carving *carving, cb_flat a, cb_flat b,
                          const cb_convex *other)
{
    for (uint32_t i = 0; i < other->count; i++) {
        const cb_flat c = other->corners[i], d = other->corners[i + 1];
        const double at_a = cb_flat_side(c, d, a), at_b = cb_flat_side(c, d, b);
        if (at_a * at_b < 0 && cb_flat_side(a, b, c) * cb_flat_side(a, b, d) < 0 &&
            !add_point(arena, carving, cb_flat_lerp(a, b, at_a / (at_a - at_b)))) {
            return false;
        }
    }
    return true;
}

bool cb_carving_find_points(cb_arena *arena, cb_carving *carving)
{
    bool ok = true;
    for (size_t i = 0; i < carving->holes.count; i++) {
        const cb_convex *ours = &carving->holes.items[i].outline;
        for (uint32_t k = 0; k < ours->count && ok; k++) {
            ok = add_point(arena, carving, ours->corners[k]);
        }
        for (size_t j = 0; j < i; j++) {
            const cb_convex *theirs = &carving->holes.items[j].outline;
            for (uint32_t k = 0; k < ours->count && ok && cb_convex_bounds_meet(ours, theirs);
                 k++) {
                ok = add_crossings(arena, carving, ours->corners[k], ours->corners[k + 1], theirs);
            }
        }
    }
    return ok;
}

// A point that an edge goes through.
typedef struct stop {
    double along;
    uint32_t point;
} stop;

typedef struct carver {
    const cb_carving *carving;
    cb_flats points; // In order, and each once.
    cb_triangulation mesh;
    stop *stops;
    uint32_t *faces; // By half-edge.
} carver;

static uint32_t first_point_from(const carver *c, cb_flat at)
{
    uint32_t low = 0, high = (uint32_t)c->points.count;
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        if (cb_flat_compare(&c->points.items[middle], &at) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool triangulate(cb_arena *scratch, carver *c)
{
    const cb_convex *polygon = &c->carving->polygon;
    const size_t total = polygon->count + c->carving->points.count;
    cb_flat *all = cb_arena_take(scratch, total, sizeof *all);
    if (!all) {
        return false;
    }
    for (size_t i = 0; i < total; i++) {
        all[i] =
            i < polygon->count ? polygon->corners[i] : c->carving->points.items[i - polygon->count];
    }
    cb_sort_in_place(all, total, sizeof *all, cb_flat_compare);
    c->points = (cb_flats){all, 1, total};
    for (size_t i = 1; i < total; i++) {
        if (!cb_flat_equal(all[i], all[c->points.count - 1])) {
            all[c->points.count++] = all[i];
        }
    }
    uint32_t outline[CB_NAV_MAX_CORNERS], count = 0;
    for (uint32_t i = 0; i < polygon->count; i++) {
        const cb_flat *at = polygon->corners;
        if (cb_flat_side(at[i ? i - 1 : polygon->count - 1], at[i], at[i + 1]) > 0) {
            outline[count++] = first_point_from(c, at[i]);
        }
    }
    c->stops = cb_arena_take(scratch, total, sizeof *c->stops);
    c->faces = cb_arena_take(scratch, total, 6 * sizeof *c->faces);
    return c->stops && c->faces && cb_triangulate(scratch, &c->points, outline, count, &c->mesh);
}

static int compare_stops(const void *left, const void *right)
{
    const stop *a = left, *b = right;
    return a->along != b->along ? CB_COMPARE(a->along, b->along) : CB_COMPARE(a->point, b->point);
}

static void force_edge(carver *c, cb_flat a, cb_flat b)
{
    const cb_flat way = cb_flat_sub(b, a);
    const cb_flat low = {fmin(a.x, b.x), fmin(a.z, b.z)}, high = {fmax(a.x, b.x), fmax(a.z, b.z)};
    const double half_step = (fabs(way.x) + fabs(way.z)) * CB_PLANE_STEP / 2;
    uint32_t count = 0;
    for (uint32_t i = first_point_from(c, low);
         i < c->points.count && c->points.items[i].x <= high.x; i++) {
        const cb_flat at = c->points.items[i];
        const double off = fabs(cb_flat_side(a, b, at));
        // Near the polygon's outline, add_point may have moved a crossing by a whole step.
        if (at.z >= low.z && at.z <= high.z && off <= 2 * half_step &&
            (off <= half_step || !cb_convex_holds(&c->carving->polygon, at, 2 * CB_PLANE_STEP))) {
            c->stops[count++] = (stop){cb_flat_dot(cb_flat_sub(at, a), way), i};
        }
    }
    cb_sort_in_place(c->stops, count, sizeof *c->stops, compare_stops);
    for (uint32_t i = 1; i < count; i++) {
        const uint32_t from = c->stops[i - 1].point, to = c->stops[i].point;
        if (!is_buried(c->carving, cb_flat_lerp(c->points.items[from], c->points.items[to], 0.5))) {
            cb_triangulation_force(&c->mesh, from, to);
        }
    }
}

static bool is_in_a_hole(const carver *c, uint32_t edge)
{
    cb_flat corners[4] = {cb_edge_start(&c->mesh, edge), cb_edge_start(&c->mesh, edge ^ 1),
                          cb_edge_start(&c->mesh, c->mesh.edges[edge].previous)};
    const cb_convex triangle = cb_convex_of(corners, 3);
    const cb_flat middle = cb_flat_lerp(corners[0], cb_flat_lerp(corners[1], corners[2], 0.5), 0.5);
    for (size_t i = 0; i < c->carving->holes.count; i++) {
        const cb_hole *hole = &c->carving->holes.items[i];
        if (cb_convex_bounds_meet(&triangle, &hole->outline) &&
            (cb_convex_holds(&hole->outline, middle, 0) ||
             cb_convex_overlaps(&triangle, &hole->shape, CB_CUT_MARGIN / 2))) {
            return true;
        }
    }
    return false;
}

// Returns how many edges the face has.
static uint32_t name_face(const carver *c, uint32_t first, uint32_t name)
{
    uint32_t edge = first, count = 0;
    do {
        c->faces[edge] = name;
        edge = c->mesh.edges[edge].next;
        count++;
    } while (edge != first);
    return count;
}

// Whether the corner at the edge's start would be convex without it.
static bool is_spare_at_start(const cb_triangulation *mesh, uint32_t edge)
{
    return cb_flat_side(cb_edge_start(mesh, mesh->edges[edge].previous), cb_edge_start(mesh, edge),
                        cb_edge_start(mesh, mesh->edges[edge ^ 1].next ^ 1)) >= 0;
}

static void find_faces(carver *c)
{
    cb_triangulation *mesh = &c->mesh;
    for (uint32_t edge = 0; edge < mesh->edge_count; edge++) {
        c->faces[edge] = mesh->edges[edge].outside ? DROPPED : UNSEEN;
    }
    for (uint32_t edge = 0; edge < mesh->edge_count; edge++) {
        if (c->faces[edge] == UNSEEN) {
            name_face(c, edge, is_in_a_hole(c, edge) ? DROPPED : KEPT);
        }
    }
    for (uint32_t edge = 0; edge < mesh->edge_count; edge += 2) {
        if (c->faces[edge] == KEPT && c->faces[edge ^ 1] == KEPT && is_spare_at_start(mesh, edge) &&
            is_spare_at_start(mesh, edge ^ 1) &&
            name_face(c, edge, KEPT) + name_face(c, edge ^ 1, KEPT) - 2 <= CB_NAV_MAX_CORNERS) {
            cb_triangulation_dissolve(mesh, edge);
            c->faces[edge] = c->faces[edge ^ 1] = DROPPED;
        }
    }
}

static uint32_t neighbour_across(const carver *c, uint32_t edge)
{
    if (!c->mesh.edges[edge ^ 1].outside) {
        return c->faces[edge ^ 1] == DROPPED ? CB_NAV_WALL : c->faces[edge ^ 1];
    }
    const cb_flat *corners = c->carving->corners;
    const cb_flat middle =
        cb_flat_lerp(cb_edge_start(&c->mesh, edge), cb_edge_start(&c->mesh, edge ^ 1), 0.5);
    uint32_t i = 0;
    while (i + 1 < c->carving->polygon.count &&
           !cb_flat_is_between(corners[i], corners[i + 1], middle)) {
        i++;
    }
    return c->carving->neighbours[i];
}

static bool add_corner(cb_pieces *pieces, cb_nav_polygon *piece, cb_flat at, uint32_t neighbour)
{
    const cb_nav_vertex vertex = {(int32_t)((at.x - pieces->origin.x) * CB_PLANE_STEPS), 0,
                                  (int32_t)((at.z - pieces->origin.z) * CB_PLANE_STEPS)};
    piece->corners[piece->corner_count] = (uint32_t)pieces->vertices.count;
    piece->neighbours[piece->corner_count++] = neighbour;
    return CB_ARENA_PUSH(pieces->arena, pieces->vertices, vertex);
}

static bool add_faces(const carver *c, cb_pieces *pieces)
{
    uint32_t number = (uint32_t)pieces->polygons.count;
    for (uint32_t edge = 0; edge < c->mesh.edge_count; edge++) {
        if (c->faces[edge] == KEPT) {
            name_face(c, edge, number++);
        }
    }
    bool ok = true;
    for (uint32_t first = 0; first < c->mesh.edge_count && ok; first++) {
        if (c->faces[first] != pieces->polygons.count) {
            continue;
        }
        cb_nav_polygon piece = {0};
        uint32_t edge = first;
        do {
            ok = add_corner(pieces, &piece, cb_edge_start(&c->mesh, edge),
                            neighbour_across(c, edge));
            edge = c->mesh.edges[edge].next;
        } while (ok && edge != first);
        ok = ok && CB_ARENA_PUSH(pieces->arena, pieces->polygons, piece);
    }
    return ok;
}

static bool add_whole(const cb_carving *carving, cb_pieces *pieces)
{
    cb_nav_polygon piece = {0};
    for (uint32_t i = 0; i < carving->polygon.count; i++) {
        if (!add_corner(pieces, &piece, carving->corners[i], carving->neighbours[i])) {
            return false;
        }
    }
    return CB_ARENA_PUSH(pieces->arena, pieces->polygons, piece);
}

bool cb_carve(cb_arena *scratch, const cb_carving *carving, cb_pieces *pieces)
{
    if (carving->holes.count == 0 && carving->points.count == 0) {
        return add_whole(carving, pieces);
    }
    carver c = {.carving = carving};
    if (!triangulate(scratch, &c)) {
        return false;
    }
    for (size_t i = 0; i < carving->holes.count; i++) {
        const cb_convex *outline = &carving->holes.items[i].outline;
        for (uint32_t k = 0; k < outline->count; k++) {
            force_edge(&c, outline->corners[k], outline->corners[k + 1]);
        }
    }
    find_faces(&c);
    return add_faces(&c, pieces);
}
