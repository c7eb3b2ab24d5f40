#include "builders/solid/holes.h"

#include "base/sets.h"
#include "builders/solid/cracks.h"

#include <string.h>

// Shapes are judged by proportion, since a mesh's unit is not known.
#define SHEET_THICKNESS 0.002   // Of its width. Anything thinner is ground, or a deck.
#define DOME_THICKNESS 0.1      // Of its width. Anything thicker needs no walls to be a building.
#define BASE_WIDTH 0.25         // Of the widest hole's. Narrower holes are judged as gaps.
#define BASE_UNEVENNESS 0.5     // Of its thickness. An arched bridge's rim is far more uneven.
#define WALLED_SHARE 0.7        // Of the base's length, at which walls must end.
#define STEEP 0.7               // The sine of a wall's or a jamb's least slope.
#define ENCLOSING_HOLE_AREA 0.5 // Of its faces' area.
#define PARTY_WALL_AREA 0.2     // Of its faces' area.

bool cb_holes_create(const cb_mesh *mesh, cb_holes *holes)
{
    *holes = (cb_holes){.mesh = mesh, .sight = cb_sight_of(mesh)};
    holes->sets = cb_allocate(NULL, mesh->vertices.count, sizeof(uint32_t));
    holes->hole_of_root = cb_allocate(NULL, mesh->vertices.count, sizeof(uint32_t));
    return holes->sets && holes->hole_of_root;
}

void cb_holes_free(cb_holes *holes)
{
    free(holes->edges.items);
    free(holes->sets);
    free(holes->hole_of_root);
    free(holes->holes.items);
    cb_sight_free(&holes->sight);
}

cb_mesh_hole *cb_hole_at(cb_holes *holes, uint32_t vertex)
{
    return &holes->holes.items[holes->hole_of_root[cb_sets_find(holes->sets, vertex)]];
}

// Makes a hole of each connected set of edges.
static bool connect(cb_holes *holes, const cb_patch_edge *edges, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        holes->sets[edges[i].from] = edges[i].from;
        holes->sets[edges[i].to] = edges[i].to;
        holes->hole_of_root[edges[i].from] = holes->hole_of_root[edges[i].to] = UINT32_MAX;
    }
    for (size_t i = 0; i < count; i++) {
        cb_sets_join(holes->sets, edges[i].from, edges[i].to);
    }
    holes->holes.count = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t root = cb_sets_find(holes->sets, edges[i].from);
        if (holes->hole_of_root[root] == UINT32_MAX) {
            holes->hole_of_root[root] = (uint32_t)holes->holes.count;
            if (!CB_PUSH(holes->holes, (cb_mesh_hole){root, .low = INFINITY, .high = -INFINITY})) {
                return false;
            }
        }
    }
    return true;
}

bool cb_holes_lid(cb_holes *holes, size_t edge, cb_triangle *lid)
{
    const cb_patch_edge side = holes->edges.items[edge];
    const uint32_t apex = cb_hole_at(holes, side.from)->apex;
    *lid = (cb_triangle){{apex, side.to, side.from},
                         holes->mesh->triangles.items[side.triangle].material};
    return apex != side.from && apex != side.to;
}

// Finds and measures the holes, and the volume that the surface holds with their lids on.
static bool measure(cb_holes *holes, const cb_surface_sums *surface, double *volume)
{
    if (!connect(holes, holes->edges.items, holes->edges.count)) {
        return false;
    }
    const cb_vec3 *vertices = holes->mesh->vertices.items;
    // Cones from a point near the surface, so that a hairline crack far from zero holds nothing.
    const cb_vec3 tip = surface->bounds.min;
    *volume = surface->volume - cb_dot(tip, surface->normal) / 3;
    for (size_t i = 0; i < holes->edges.count; i++) {
        const cb_vec3 from = vertices[holes->edges.items[i].from];
        const cb_vec3 to = vertices[holes->edges.items[i].to];
        cb_mesh_hole *hole = cb_hole_at(holes, holes->edges.items[i].from);
        const cb_surface_sums lid = cb_triangle_surface(vertices[hole->apex], to, from);
        hole->normal = cb_add(hole->normal, lid.normal);
        hole->perimeter += cb_distance(from, to);
        if (lid.area > hole->middle_area) {
            hole->middle_area = lid.area;
            hole->middle = cb_lerp(cb_lerp(from, to, 0.5), vertices[hole->apex], 0.3);
        }
        *volume += lid.volume - cb_dot(tip, lid.normal) / 3;
    }
    return true;
}

double cb_hole_width(const cb_mesh_hole *hole)
{
    return hole->is_walled ? 0 : 4 * cb_length(hole->normal) / hole->perimeter;
}

typedef struct base_facts {
    double low, high, length, walled_length;
    cb_vec3 lowest;
} base_facts;

static bool is_base(const cb_mesh_hole *hole, cb_vec3 up, double widest)
{
    return cb_hole_width(hole) >= BASE_WIDTH * widest &&
           fabs(cb_dot(hole->normal, up)) > STEEP * cb_length(hole->normal);
}

static bool is_wall(const cb_mesh *mesh, uint32_t triangle, cb_vec3 up)
{
    const uint32_t *corners = mesh->triangles.items[triangle].corners;
    const cb_vec3 *vertices = mesh->vertices.items;
    const cb_vec3 normal =
        cb_triangle_normal(vertices[corners[0]], vertices[corners[1]], vertices[corners[2]]);
    return cb_length(cb_cross(normal, up)) >= STEEP * cb_length(normal);
}

// Also lists the base's steep edges, which are the jambs of doorways or steps in a foundation.
static bool survey_base(cb_holes *holes, cb_vec3 up, double widest, base_facts *base, cb_rim *jambs)
{
    const cb_vec3 *vertices = holes->mesh->vertices.items;
    for (size_t i = 0; i < holes->edges.count; i++) {
        const cb_patch_edge edge = holes->edges.items[i];
        if (!is_base(cb_hole_at(holes, edge.from), up, widest)) {
            continue;
        }
        const cb_vec3 from = vertices[edge.from], way = cb_sub(vertices[edge.to], from);
        const double height = cb_dot(from, up), length = cb_length(way);
        if (height < base->low) {
            base->low = height;
            base->lowest = from;
        }
        base->high = CB_MAX(base->high, height);
        base->length += length;
        base->walled_length += is_wall(holes->mesh, edge.triangle, up) ? length : 0;
        if (fabs(cb_dot(way, up)) > STEEP * length && !CB_PUSH(*jambs, edge)) {
            return false;
        }
    }
    return true;
}

// A doorway counts as a gap of half its height, so that steps in a foundation pass.
static bool add_doorways(cb_holes *holes, const cb_rim *jambs, cb_vec3 up, cb_piece *piece)
{
    if (!connect(holes, jambs->items, jambs->count)) {
        return false;
    }
    for (size_t i = 0; i < jambs->count; i++) {
        cb_mesh_hole *jamb = cb_hole_at(holes, jambs->items[i].from);
        const double a = cb_dot(holes->mesh->vertices.items[jambs->items[i].from], up);
        const double b = cb_dot(holes->mesh->vertices.items[jambs->items[i].to], up);
        jamb->low = CB_MIN(jamb->low, CB_MIN(a, b));
        jamb->high = CB_MAX(jamb->high, CB_MAX(a, b));
        piece->gap = CB_MAX(piece->gap, (jamb->high - jamb->low) / 2);
    }
    return true;
}

// Narrows the piece's gap if its widest holes are the open base of a shell.
static bool find_base(cb_holes *holes, cb_piece *piece)
{
    const double area = cb_length(piece->normal), thickness = piece->volume / area;
    const double widest = piece->gap;
    const cb_vec3 up = cb_scale(piece->normal, 1 / area);
    base_facts base = {.low = INFINITY, .high = -INFINITY};
    cb_rim jambs = {0};
    bool ok = survey_base(holes, up, widest, &base, &jambs);
    piece->has_base = ok && base.length > 0 &&
                      base.high - base.low <= BASE_UNEVENNESS * thickness &&
                      (base.walled_length >= WALLED_SHARE * base.length ||
                       thickness >= DOME_THICKNESS * sqrt(area));
    if (piece->has_base) {
        piece->base_point = base.lowest;
        piece->base_width = widest;
        piece->gap = 0;
        for (size_t i = 0; i < holes->holes.count; i++) {
            const cb_mesh_hole *hole = &holes->holes.items[i];
            piece->gap = CB_MAX(piece->gap, is_base(hole, up, widest) ? 0 : cb_hole_width(hole));
        }
        ok = add_doorways(holes, &jambs, up, piece);
    }
    free(jambs.items);
    return ok;
}

// Surveys leave out the walls that terraced houses share. Those holes are no way in. Once the sight
// has used up its tries, holes count as open.
static bool find_party_walls(cb_holes *holes)
{
    for (size_t i = 0; i < holes->holes.count && holes->sight.tries_left > 0; i++) {
        cb_mesh_hole *hole = &holes->holes.items[i];
        if (cb_hole_width(hole) > CB_WIDEST_CRACK_M) {
            const cb_vec3 outward = cb_scale(hole->normal, 1 / cb_length(hole->normal));
            if (!cb_sight_look(&holes->sight, hole->middle, outward, CB_WIDEST_CRACK_M,
                               &hole->is_walled)) {
                return false;
            }
        }
    }
    return true;
}

static bool is_sheet(const cb_piece *piece)
{
    const double area = cb_length(piece->normal);
    return fabs(piece->volume) <= SHEET_THICKNESS * area * sqrt(area);
}

bool cb_holes_judge(cb_holes *holes, const cb_surface_sums *surface, const cb_patch_edge *rim,
                    size_t rim_count, bool look_out, cb_piece *piece)
{
    *piece = (cb_piece){.bounds = surface->bounds, .normal = surface->normal, .gap = INFINITY};
    if (!CB_RESERVE(holes->edges, rim_count + 1)) {
        return false;
    }
    holes->edges.count = rim_count;
    memcpy(holes->edges.items, rim, rim_count * sizeof *rim);
    cb_rim_cancel(&holes->edges);
    if (!measure(holes, surface, &piece->volume)) {
        return false;
    }
    if (is_sheet(piece)) {
        return true;
    }
    if (!cb_rim_close_cracks(&holes->edges, holes->mesh->vertices.items) ||
        !measure(holes, surface, &piece->volume)) {
        return false;
    }
    double hole_area = 0;
    for (size_t i = 0; i < holes->holes.count; i++) {
        hole_area += cb_length(holes->holes.items[i].normal);
    }
    if (look_out && piece->volume > 0 && hole_area <= PARTY_WALL_AREA * surface->area &&
        !find_party_walls(holes)) {
        return false;
    }
    piece->gap = 0;
    for (size_t i = 0; i < holes->holes.count; i++) {
        piece->gap = CB_MAX(piece->gap, cb_hole_width(&holes->holes.items[i]));
    }
    piece->encloses = hole_area <= ENCLOSING_HOLE_AREA * surface->area;
    const bool may_have_base = piece->volume > 0 && cb_length(piece->normal) > 1e-4 * surface->area;
    if (may_have_base && piece->gap > 0 && !find_base(holes, piece)) {
        return false;
    }
    // Finding the doorways of a base takes the holes' place.
    return !piece->has_base || measure(holes, surface, &piece->volume);
}
