// The nearest usable point of the mesh, in three dimensions.
#include "runtime/ground/nearest.h"

#include "base/status.h"
#include "runtime/ground/convex.h"

// Each try looks this many times farther, so that a wide search near the mesh stays cheap.
#define FIRST_RADIUS_M 0.5
#define WIDENING 4

// Clipping leaves triangles so thin that their normals are all rounding.
#define SLIVER_M2 1e-8

// The mesh lies at most this far from the surface that it stands for.
#define STANDING_CELL_HEIGHTS 2

typedef struct finder {
    const cb_nav_query *query;
    const cb_ground_tile *tile; // The one being visited.
    const cb_platform *except;
    cb_vec3 at;        // In that tile's frame.
    double distance_m; // To the best point so far, or the radius.
    cb_vec3 point;     // In its polygon's frame.
    const cb_polygon *polygon;
    const cb_slot *missing; // The nearest that is not resident.
    double missing_m;
} finder;

static cb_vec3 nearest_on_segment(cb_vec3 a, cb_vec3 b, cb_vec3 at)
{
    const cb_vec3 way = cb_sub(b, a);
    const double reach = cb_dot(cb_sub(at, a), way), whole = cb_dot(way, way);
    return reach <= 0 ? a : reach >= whole ? b : cb_lerp(a, b, reach / whole);
}

static void offer(finder *f, const cb_polygon *polygon, cb_vec3 point)
{
    const double distance_m = cb_distance(point, f->at);
    if (f->polygon ? distance_m < f->distance_m : distance_m <= f->distance_m) {
        f->distance_m = distance_m;
        f->point = point;
        f->polygon = polygon;
    }
}

static void offer_triangle(finder *f, const cb_polygon *polygon, const cb_vec3 corners[3])
{
    const cb_vec3 normal = cb_triangle_normal(corners[0], corners[1], corners[2]);
    const double size = cb_dot(normal, normal);
    bool inside = size > 0;
    for (int i = 0; i < 3; i++) {
        const cb_vec3 a = corners[i], b = corners[(i + 1) % 3];
        if (size == 0 || cb_dot(cb_triangle_normal(a, b, f->at), normal) < 0) {
            inside = false;
            offer(f, polygon, nearest_on_segment(a, b, f->at));
        }
    }
    if (inside) {
        const double above = cb_dot(cb_sub(f->at, corners[0]), normal) / size;
        offer(f, polygon, cb_sub(f->at, cb_scale(normal, above)));
    }
}

static void offer_level_polygon(finder *f, const cb_polygon *polygon)
{
    const cb_flat at = cb_query_flatten(f->query, f->at);
    bool inside = true;
    for (uint32_t i = 0; i < polygon->corner_count; i++) {
        const cb_flat a = cb_polygon_corner(polygon, i), b = cb_polygon_corner(polygon, i + 1);
        if (cb_flat_side(a, b, at) < 0) {
            inside = false;
            offer(f, polygon,
                  nearest_on_segment(cb_query_lift_local(f->query, polygon, a),
                                     cb_query_lift_local(f->query, polygon, b), f->at));
        }
    }
    if (inside) {
        offer(f, polygon, (cb_vec3){f->at.x, cb_polygon_height(polygon, at), f->at.z});
    }
}

// The part of a triangle of the surface that is over a piece of its patch.
static void offer_facet(finder *f, const cb_polygon *piece, cb_facet *facet)
{
    for (uint32_t i = 0; i < piece->corner_count; i++) {
        cb_facet_keep_left(facet, cb_polygon_corner(piece, i), cb_polygon_corner(piece, i + 1),
                           f->tile->surface.cell_m);
    }
    for (uint32_t i = 2; i < facet->count; i++) {
        const cb_vec3 corners[3] = {facet->corners[0], facet->corners[i - 1], facet->corners[i]};
        if (cb_length(cb_triangle_normal(corners[0], corners[1], corners[2])) > SLIVER_M2) {
            offer_triangle(f, piece, corners);
        }
        offer(f, piece, nearest_on_segment(corners[1], corners[2], f->at));
    }
}

static void offer_polygon(finder *f, const cb_polygon *polygon)
{
    if (cb_polygon_patch(polygon)->low == cb_polygon_patch(polygon)->high) {
        offer_level_polygon(f, polygon);
        return;
    }
    cb_facet facet;
    for (uint32_t i = 0; cb_surface_triangle(&f->tile->surface, polygon->patch, i, facet.corners);
         i++) {
        facet.count = 3;
        if (f->tile->cut) {
            offer_facet(f, polygon, &facet);
        } else {
            offer_triangle(f, polygon, facet.corners);
        }
    }
}

static void visit_patch(void *user, uint32_t patch)
{
    finder *f = user;
    uint32_t count;
    const cb_polygon *pieces = cb_tile_pieces(f->tile, patch, &count);
    for (uint32_t i = 0; i < count && cb_query_allows(f->query, pieces[i].area); i++) {
        offer_polygon(f, &pieces[i]);
    }
}

static void visit_slot(finder *f, const cb_slot *slot)
{
    if (slot && !slot->resident) {
        const double distance_m = cb_box_distance(slot->place.bounds, f->at);
        if (distance_m < f->missing_m) {
            f->missing_m = distance_m;
            f->missing = slot;
        }
    } else if (slot && slot->tiles[f->query->agent]) {
        f->tile = slot->tiles[f->query->agent];
        cb_surface_visit(&f->tile->surface, f->at, f->distance_m, visit_patch, f);
    }
}

static void visit_deck(finder *f, const cb_deck *deck)
{
    for (size_t i = 0; i < deck->slot_count; i++) {
        visit_slot(f, &deck->slots[i]);
    }
}

// A pose keeps distances, so each platform is searched in its own frame.
static void visit_platforms(finder *f)
{
    const cb_vec3 at = f->at;
    const double margin_m = f->query->ground->cell_m;
    for (const cb_platform *p = f->query->ground->fleet.present; p; p = p->next) {
        if (p != f->except && cb_box_distance(p->bounds, at) <= f->distance_m + margin_m) {
            f->at = cb_frame_to_local(&p->frame, at);
            visit_deck(f, &p->deck);
        }
    }
    f->at = at;
}

static int64_t tile_index(const cb_ground *ground, double at_m)
{
    const double index = floor(at_m / ground->settings.tile_size_m);
    return (int64_t)CB_CLAMP(index, (double)INT32_MIN, (double)INT32_MAX);
}

static void visit_slots(finder *f)
{
    const cb_ground *ground = f->query->ground;
    visit_platforms(f); // First, so that a deck which is flush with the street wins.
    const double reach_m = f->distance_m + ground->cell_m;
    const int64_t west = tile_index(ground, f->at.x - reach_m);
    const int64_t east = tile_index(ground, f->at.x + reach_m);
    const int64_t north = tile_index(ground, f->at.z - reach_m);
    const int64_t south = tile_index(ground, f->at.z + reach_m);
    if ((double)(east - west + 1) * (double)(south - north + 1) > (double)ground->slot_count) {
        for (size_t i = 0; i < ground->slot_count; i++) {
            visit_slot(f, &ground->slots[i]);
        }
        return;
    }
    for (int64_t z = north; z <= south; z++) {
        for (int64_t x = west; x <= east; x++) {
            visit_slot(f, cb_ground_find_slot(ground, x, z));
        }
    }
}

// A point that stands on a platform waits for no zone, so that a ship can sail out of the loaded
// city.
static bool missing_may_be_nearer(const finder *f)
{
    const double standing_m = STANDING_CELL_HEIGHTS * f->query->ground->settings.cell_height_m;
    return f->missing_m < f->distance_m &&
           !(cb_polygon_frame(f->polygon) && f->distance_m <= standing_m);
}

static cb_vec3 found_point(const finder *f)
{
    return cb_frame_to_world(cb_polygon_frame(f->polygon), f->point);
}

static cb_place found_place(const finder *f)
{
    const cb_flat at = cb_query_flatten(f->query, f->point);
    return (cb_place){f->polygon, f->polygon ? cb_polygon_settle(f->polygon, at) : at};
}

static cb_status find_nearest(const cb_nav_query *query, cb_vec3 at, double within_m, finder *f)
{
    const cb_box bounds = query->ground->bounds;
    const double farthest_m = cb_box_distance(bounds, at) + cb_distance(bounds.min, bounds.max);
    double radius_m = FIRST_RADIUS_M;
    do {
        radius_m = radius_m < within_m && radius_m < farthest_m ? radius_m : within_m;
        *f = (finder){.query = query, .at = at, .distance_m = radius_m, .missing_m = INFINITY};
        visit_slots(f);
        if (f->polygon) {
            return missing_may_be_nearer(f) ? CB_NOT_LOADED : CB_OK;
        }
        if (f->missing_m <= radius_m && f->missing_m < INFINITY) {
            return CB_NOT_LOADED;
        }
        radius_m *= WIDENING;
    } while (f->distance_m < within_m);
    return CB_OFF_MESH;
}

cb_status cb_nav_find_nearest(cb_nav_query *query, cb_vec3 at, double within_m, cb_vec3 *point)
{
    if (!query || !point || !cb_point_is_sane(at) || !(within_m >= 0)) {
        return CB_ERR_ARGUMENT;
    }
    cb_query_refresh(query);
    finder f;
    CB_TRY(find_nearest(query, at, within_m, &f));
    *point = found_point(&f);
    return CB_OK;
}

cb_status cb_query_snap(cb_nav_query *query, cb_vec3 at, cb_vec3 *point, cb_place *place)
{
    cb_query_refresh(query);
    finder f;
    CB_TRY(find_nearest(query, at, query->snap_m, &f));
    *point = found_point(&f);
    *place = found_place(&f);
    return CB_OK;
}

cb_place cb_query_find_aboard(const cb_nav_query *query, const cb_platform *platform, cb_vec3 local,
                              double within_m)
{
    finder f = {.query = query, .at = local, .distance_m = within_m};
    visit_deck(&f, &platform->deck);
    return found_place(&f);
}

cb_place cb_query_find_ashore(const cb_nav_query *query, const cb_platform *platform, cb_vec3 at,
                              double within_m, const cb_slot **missing)
{
    finder f = {.query = query,
                .except = platform,
                .at = at,
                .distance_m = within_m,
                .missing_m = within_m};
    visit_slots(&f);
    *missing = f.missing;
    return found_place(&f);
}
