#include "runtime/ground/convex.h"

#include "base/sort.h"

cb_convex cb_convex_of(cb_flat *corners, uint32_t count)
{
    cb_convex convex = {corners, count, corners[0], corners[0]};
    corners[count] = corners[0];
    for (uint32_t i = 1; i < count; i++) {
        const cb_flat at = corners[i];
        convex.low = (cb_flat){CB_MIN(convex.low.x, at.x), CB_MIN(convex.low.z, at.z)};
        convex.high = (cb_flat){CB_MAX(convex.high.x, at.x), CB_MAX(convex.high.z, at.z)};
    }
    return convex;
}

int cb_flat_compare(const void *left, const void *right)
{
    const cb_flat *a = left, *b = right;
    return a->x != b->x ? CB_COMPARE(a->x, b->x) : CB_COMPARE(a->z, b->z);
}

// Andrew's monotone chain: out along one side, and back along the other.
bool cb_convex_hull(cb_arena *arena, cb_flats *points, cb_convex *hull)
{
    *hull = (cb_convex){0};
    const size_t total = points->count;
    if (total < 3) {
        return true;
    }
    cb_flat *corners = cb_arena_take(arena, 2 * total, sizeof *corners);
    if (!corners) {
        return false;
    }
    cb_sort_in_place(points->items, total, sizeof *points->items, cb_flat_compare);
    uint32_t count = 0;
    for (int back = 0; back < 2; back++) {
        const uint32_t first = count;
        for (size_t i = 0; i < total; i++) {
            const cb_flat at = points->items[back ? total - 1 - i : i];
            while (count >= first + 2 &&
                   cb_flat_side(corners[count - 2], corners[count - 1], at) <= 0) {
                count--;
            }
            corners[count++] = at;
        }
        count--;
    }
    if (count >= 3) {
        *hull = cb_convex_of(corners, count);
    }
    return true;
}

bool cb_convex_holds(const cb_convex *convex, cb_flat point, double depth)
{
    if (point.x < convex->low.x || point.x > convex->high.x || point.z < convex->low.z ||
        point.z > convex->high.z) {
        return false;
    }
    for (uint32_t i = 0; i < convex->count; i++) {
        const cb_flat edge = cb_flat_sub(convex->corners[i + 1], convex->corners[i]);
        const double side = cb_flat_cross(edge, cb_flat_sub(point, convex->corners[i]));
        if (side < 0 || side * side < depth * depth * cb_flat_dot(edge, edge)) {
            return false;
        }
    }
    return true;
}

static bool passes_every_edge(const cb_convex *visitor, const cb_convex *host, double depth)
{
    for (uint32_t i = 0; i < host->count; i++) {
        const cb_flat a = host->corners[i], b = host->corners[i + 1];
        const double least = depth * cb_flat_distance(a, b);
        uint32_t k = 0;
        while (k < visitor->count && cb_flat_side(a, b, visitor->corners[k]) <= least) {
            k++;
        }
        if (k == visitor->count) {
            return false;
        }
    }
    return true;
}

bool cb_convex_overlaps(const cb_convex *a, const cb_convex *b, double depth)
{
    return cb_convex_bounds_meet(a, b) && passes_every_edge(a, b, depth) &&
           passes_every_edge(b, a, depth);
}

void cb_facet_clip(cb_facet *facet, cb_vec3 point, cb_vec3 inward)
{
    cb_vec3 kept[CB_FACET_CORNERS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < facet->count && count + 2 <= CB_FACET_CORNERS; i++) {
        const cb_vec3 a = facet->corners[i], b = facet->corners[i + 1 < facet->count ? i + 1 : 0];
        const double in_a = cb_dot(cb_sub(a, point), inward);
        const double in_b = cb_dot(cb_sub(b, point), inward);
        if (in_a >= 0) {
            kept[count++] = a;
        }
        if ((in_a > 0 && in_b < 0) || (in_a < 0 && in_b > 0)) {
            kept[count++] = cb_lerp(a, b, in_a / (in_a - in_b));
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        facet->corners[i] = kept[i];
    }
    facet->count = count;
}

void cb_facet_keep_left(cb_facet *facet, cb_flat a, cb_flat b, double scale)
{
    cb_facet_clip(facet, (cb_vec3){a.x * scale, 0, a.z * scale},
                  (cb_vec3){b.z - a.z, 0, a.x - b.x});
}
