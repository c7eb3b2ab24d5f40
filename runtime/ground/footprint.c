#include "runtime/ground/footprint.h"

// A rounded corner gets as many steps as keep it this close to the true arc, in cells.
#define ARC_TOLERANCE 0.125
enum { LEAST_ARC_STEPS = 2, MOST_ARC_STEPS = 32 };
_Static_assert(4 * MOST_ARC_STEPS + 16 <= CB_FACET_CORNERS, "clipping adds corners");

// Floors round up to a cell height, so anything thinner could lie wholly under the mesh.
enum { LEAST_CELL_HEIGHTS = 2 };

// A top that is flush with a floor, or a bottom with the agent's head, cuts nothing.
#define FLUSH_M 1e-6

// Every edge touches the arc from outside, so no point of the outline is within the radius.
static void draw_rounded_box(cb_facet *outline, cb_flat half, double radius)
{
    static const cb_flat quarters[4] = {{1, -1}, {-1, -1}, {-1, 1}, {1, 1}};
    int steps = LEAST_ARC_STEPS - 1;
    double sine, cosine, reach;
    do {
        cb_sin_cos_degrees(45.0 / ++steps, &sine, &cosine);
        reach = radius / cosine;
    } while (steps < MOST_ARC_STEPS && reach - radius > ARC_TOLERANCE);
    outline->count = 0;
    for (int i = 0; i < 4 * steps; i++) {
        const cb_flat quarter = quarters[i / steps];
        cb_sin_cos_degrees((i + 0.5) * 90 / steps, &sine, &cosine);
        outline->corners[outline->count++] =
            (cb_vec3){quarter.x * half.x + reach * cosine, 0, quarter.z * half.z - reach * sine};
    }
}

static void keep_within(cb_facet *facet, cb_box box)
{
    static const cb_vec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (int i = 0; i < 3; i++) {
        cb_facet_clip(facet, box.min, axes[i]);
        cb_facet_clip(facet, box.max, cb_scale(axes[i], -1));
    }
}

static bool round_to_lattice(cb_arena *arena, const cb_facet *facet, cb_convex *shape)
{
    cb_flat rounded[CB_FACET_CORNERS];
    for (uint32_t i = 0; i < facet->count; i++) {
        rounded[i] = cb_flat_round((cb_flat){facet->corners[i].x, facet->corners[i].z});
    }
    return cb_convex_hull(arena, &(cb_flats){rounded, facet->count, 0}, shape);
}

bool cb_footprint_make(cb_arena *arena, const cb_ground *ground, const cb_ground_tile *tile,
                       const cb_cutout_def *def, cb_footprint *footprint)
{
    const cb_nav_agent *agent = &ground->settings.agents[tile->agent];
    const double cell_m = ground->cell_m, bottom_m = def->centre.y - def->size_m.y / 2;
    const double least_m = LEAST_CELL_HEIGHTS * ground->settings.cell_height_m;
    footprint->low_m = bottom_m - agent->height_m + FLUSH_M;
    footprint->high_m = bottom_m + CB_MAX(def->size_m.y, least_m) - FLUSH_M;

    cb_facet outline;
    draw_rounded_box(&outline, (cb_flat){def->size_m.x / 2 / cell_m, def->size_m.z / 2 / cell_m},
                     (def->radius_m + agent->radius_m) / cell_m + CB_CUT_MARGIN);
    double sine, cosine;
    cb_sin_cos_degrees(def->yaw_degrees, &sine, &cosine);
    for (uint32_t i = 0; i < outline.count; i++) {
        const cb_vec3 at = outline.corners[i];
        outline.corners[i] = (cb_vec3){def->centre.x / cell_m + at.x * cosine + at.z * sine, 0,
                                       def->centre.z / cell_m - at.x * sine + at.z * cosine};
    }
    // Within the tile and a cell around it, arithmetic on the lattice is exact.
    const cb_flat origin = tile->surface.origin;
    const double far_side = ground->settings.tile_cells + 1.0;
    keep_within(&outline, (cb_box){{origin.x - 1, -1, origin.z - 1},
                                   {origin.x + far_side, 1, origin.z + far_side}});
    return round_to_lattice(arena, &outline, &footprint->shape);
}

// Detail vertices are rounded, so a patch's triangles may stop this short of its outline, in cells.
#define DETAIL_SLACK (1.0 / CB_NAV_DETAIL_STEPS + CB_CUT_MARGIN)

static bool add_with_slack(cb_arena *arena, cb_flats *points, cb_flat at)
{
    for (int i = 0; i < 4; i++) {
        const cb_flat way = {i & 1 ? 1 : -1, i & 2 ? 1 : -1};
        if (!CB_ARENA_PUSH(arena, *points, cb_flat_along(cb_flat_round(at), way, DETAIL_SLACK))) {
            return false;
        }
    }
    return true;
}

// The hull of the patch's ground that is at the footprint's heights, and near it.
static bool find_exposed(cb_arena *arena, const cb_footprint *footprint, const cb_surface *surface,
                         uint32_t patch, cb_convex *exposed)
{
    const double cell_m = surface->cell_m;
    const cb_flat low = footprint->shape.low, high = footprint->shape.high;
    const cb_box box = {{(low.x - 1) * cell_m, footprint->low_m, (low.z - 1) * cell_m},
                        {(high.x + 1) * cell_m, footprint->high_m, (high.z + 1) * cell_m}};
    cb_flats points = {0};
    cb_facet facet;
    for (uint32_t i = 0; cb_surface_triangle(surface, patch, i, facet.corners); i++) {
        facet.count = 3;
        keep_within(&facet, box);
        for (uint32_t k = 0; k < facet.count; k++) {
            const cb_flat at = {facet.corners[k].x / cell_m, facet.corners[k].z / cell_m};
            if (!add_with_slack(arena, &points, at)) {
                return false;
            }
        }
    }
    return cb_convex_hull(arena, &points, exposed);
}

// For a slope that is only partly at the footprint's heights.
static bool trim_to_heights(cb_arena *arena, const cb_footprint *footprint,
                            const cb_surface *surface, uint32_t patch, cb_convex *shape)
{
    cb_convex exposed;
    if (!find_exposed(arena, footprint, surface, patch, &exposed)) {
        return false;
    }
    cb_facet facet;
    facet.count = exposed.count > 0 ? shape->count : 0;
    for (uint32_t i = 0; i < facet.count; i++) {
        facet.corners[i] = (cb_vec3){shape->corners[i].x, 0, shape->corners[i].z};
    }
    for (uint32_t i = 0; i < exposed.count && facet.count + 4 < CB_FACET_CORNERS; i++) {
        cb_facet_keep_left(&facet, exposed.corners[i], exposed.corners[i + 1], 1);
    }
    return round_to_lattice(arena, &facet, shape);
}

static int64_t common_divisor(int64_t a, int64_t b)
{
    while (b != 0) {
        const int64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a < 0 ? -a : a;
}

// Adds the ends of the stretch of a baked edge that the shape covers. The edge runs between whole
// cells, so at least every 1,024th of it is on the lattice. The ends move out to such points, and
// the edge never bends.
static bool add_covered_stretch(cb_arena *arena, cb_flats *points, const cb_convex *shape,
                                cb_flat a, cb_flat b)
{
    double from = 0, to = 1;
    for (uint32_t i = 0; i < shape->count; i++) {
        const double in_a = cb_flat_side(shape->corners[i], shape->corners[i + 1], a);
        const double in_b = cb_flat_side(shape->corners[i], shape->corners[i + 1], b);
        if (in_a < 0 && in_b < 0) {
            return true;
        }
        from = in_a < 0 ? fmax(from, in_a / (in_a - in_b)) : from;
        to = in_b < 0 ? fmin(to, in_a / (in_a - in_b)) : to;
    }
    const cb_flat way = cb_flat_sub(b, a);
    const double steps = (double)common_divisor((int64_t)way.x, (int64_t)way.z) * CB_PLANE_STEPS;
    const cb_flat step = {way.x / steps, way.z / steps};
    return from > to ||
           (CB_ARENA_PUSH(arena, *points, cb_flat_along(a, step, floor(from * steps))) &&
            CB_ARENA_PUSH(arena, *points, cb_flat_along(a, step, ceil(to * steps))));
}

bool cb_hole_make(cb_arena *arena, const cb_footprint *footprint, const cb_surface *surface,
                  uint32_t patch, const cb_convex *polygon, cb_hole *hole)
{
    *hole = (cb_hole){.shape = footprint->shape};
    const double low_m = surface->patches[patch].low * surface->cell_height_m;
    const double high_m = surface->patches[patch].high * surface->cell_height_m;
    if (low_m > footprint->high_m || high_m < footprint->low_m ||
        !cb_convex_overlaps(polygon, &hole->shape, 0)) {
        return true;
    }
    if ((low_m < footprint->low_m || high_m > footprint->high_m) &&
        !trim_to_heights(arena, footprint, surface, patch, &hole->shape)) {
        return false;
    }
    cb_flats points = {0};
    for (uint32_t i = 0; i < hole->shape.count; i++) {
        if (cb_convex_holds(polygon, hole->shape.corners[i], 0) &&
            !CB_ARENA_PUSH(arena, points, hole->shape.corners[i])) {
            return false;
        }
    }
    for (uint32_t i = 0; i < polygon->count && hole->shape.count > 0; i++) {
        if (!add_covered_stretch(arena, &points, &hole->shape, polygon->corners[i],
                                 polygon->corners[i + 1])) {
            return false;
        }
    }
    return cb_convex_hull(arena, &points, &hole->outline);
}
