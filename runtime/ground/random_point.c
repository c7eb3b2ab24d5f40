// Random points. The polygons that the circle reaches are cut to the square around it, a point is
// drawn from those by area, and it is drawn again if it fell outside the circle.
#include "base/random.h"
#include "base/status.h"
#include "runtime/ground/walk.h"

enum {
    MAX_PIECE_CORNERS =
        16, // A triangle gains at most one from each cut, but rounding may add more.
    MAX_DRAWS = 4096
};

typedef struct circle {
    cb_flat centre;
    double radius;
} circle;

// A convex part of a polygon, about the circle's centre.
typedef struct piece {
    cb_flat corners[MAX_PIECE_CORNERS];
    uint32_t count;
} piece;

static void cut(piece *p, cb_flat outward, double limit)
{
    const piece whole = *p;
    p->count = 0;
    for (uint32_t i = 0; i < whole.count && p->count + 2 <= MAX_PIECE_CORNERS; i++) {
        const cb_flat a = whole.corners[i], b = whole.corners[(i + 1) % whole.count];
        const double over_a = cb_flat_dot(a, outward) - limit;
        const double over_b = cb_flat_dot(b, outward) - limit;
        if (over_a <= 0) {
            p->corners[p->count++] = a;
        }
        if ((over_a <= 0) != (over_b <= 0)) {
            p->corners[p->count++] = cb_flat_lerp(a, b, over_a / (over_a - over_b));
        }
    }
}

// Adds up the area of the polygon's triangles within the square, until the sum passes `limit`.
// Leaves the last of them in `triangle`.
static double sum_area(const cb_polygon *polygon, circle c, double limit, cb_flat triangle[3])
{
    static const cb_flat sides[4] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    double sum = 0;
    for (uint32_t i = 2; i < polygon->corner_count && sum <= limit; i++) {
        piece p = {{cb_flat_sub(polygon->corners[0]->at, c.centre),
                    cb_flat_sub(polygon->corners[i - 1]->at, c.centre),
                    cb_flat_sub(polygon->corners[i]->at, c.centre)},
                   3};
        for (int side = 0; side < 4; side++) {
            cut(&p, sides[side], c.radius);
        }
        for (uint32_t k = 2; k < p.count && sum <= limit; k++) {
            triangle[0] = p.corners[0];
            triangle[1] = p.corners[k - 1];
            triangle[2] = p.corners[k];
            sum += fabs(cb_flat_side(triangle[0], triangle[1], triangle[2])) / 2;
        }
    }
    return sum;
}

// Marks each polygon that can be reached within the circle with the sum of the areas so far.
static cb_status flood(cb_nav_query *query, const cb_polygon *start, circle c)
{
    cb_marks *marks = &query->marks;
    cb_marks_clear(marks);
    cb_marks_get(marks, start);
    double total = 0;
    for (uint32_t i = 0; i < marks->count; i++) {
        const cb_polygon *polygon = marks->items[i].key;
        if (cb_distance_to_missing(polygon, c.centre) < c.radius) {
            return CB_NOT_LOADED;
        }
        cb_flat unused[3];
        total += sum_area(polygon, c, INFINITY, unused);
        marks->items[i].value = total;
        for (const cb_portal *portal = polygon->portals; portal; portal = portal->next) {
            if (cb_query_allows(query, portal->to->area) &&
                cb_flat_gap(c.centre, portal->right->at, portal->left->at) < c.radius &&
                !cb_marks_get(marks, portal->to)) {
                return CB_OUT_OF_BUDGET;
            }
        }
    }
    return CB_OK;
}

static cb_vec3 draw(const cb_nav_query *query, circle c, uint64_t *seed)
{
    const cb_query_mark *marks = query->marks.items;
    uint32_t low = 0, high = query->marks.count - 1;
    const double share = cb_random_between(seed, 0, marks[high].value);
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        if (marks[middle].value > share) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    cb_flat corners[3] = {{0, 0}};
    sum_area(marks[low].key, c, share - (low ? marks[low - 1].value : 0), corners);
    const double across = cb_random_between(seed, 0, 1);
    const double out = sqrt(cb_random_between(seed, 0, 1));
    const cb_flat offset =
        cb_flat_lerp(corners[0], cb_flat_lerp(corners[1], corners[2], across), out);
    return cb_query_lift_local(query, marks[low].key, cb_flat_along(c.centre, offset, 1));
}

static bool is_within(cb_vec3 point, cb_vec3 centre, double radius_m)
{
    return cb_flat_length((cb_flat){point.x - centre.x, point.z - centre.z}) <= radius_m;
}

cb_status cb_nav_find_random_point(cb_nav_query *query, cb_vec3 centre, double radius_m,
                                   uint64_t *seed, cb_vec3 *point)
{
    if (!query || !seed || !point || !cb_point_is_sane(centre) || !(radius_m >= 0)) {
        return CB_ERR_ARGUMENT;
    }
    cb_vec3 nearest;
    cb_place start;
    CB_TRY(cb_query_snap(query, centre, &nearest, &start));
    const cb_frame *frame = cb_polygon_frame(start.polygon);
    centre = cb_frame_to_local(frame, centre);
    nearest = cb_frame_to_local(frame, nearest);
    if (!is_within(nearest, centre, radius_m)) {
        // On a slope, the nearest point is not the one straight below.
        const cb_flat below = cb_query_flatten(query, centre);
        const cb_walk walk = cb_walk_to_end(query, start, cb_flat_round(below));
        if (!walk.arrived) {
            return CB_OFF_MESH;
        }
        start.polygon = walk.polygon;
        nearest = (cb_vec3){centre.x, cb_polygon_height(walk.polygon, below), centre.z};
    }
    const circle c = {cb_query_flatten(query, centre), radius_m / query->ground->cell_m};
    CB_TRY(flood(query, start.polygon, c));
    for (int i = 0; i < MAX_DRAWS; i++) {
        const cb_vec3 drawn = draw(query, c, seed);
        if (is_within(drawn, centre, radius_m)) {
            *point = cb_frame_to_world(frame, drawn);
            return CB_OK;
        }
    }
    *point = cb_frame_to_world(frame, nearest); // The circle only grazes the mesh.
    return CB_OK;
}
