#include "navgen/shadow.h"

#include "base/memory.h"

static cb_vec3 corner_of(const cb_transform *box, int bits)
{
    return cb_transform_point(
        box, (cb_vec3){(bits & 1) - 0.5, (bits >> 1 & 1) - 0.5, (bits >> 2) - 0.5});
}

// Writes the ends of what is left of the edge between the heights, and returns their number.
static int clip_edge(cb_vec3 a, cb_vec3 b, double low, double high, cb_vec3 *ends)
{
    const cb_vec3 foot = a.y < b.y ? a : b, head = a.y < b.y ? b : a;
    if (head.y < low || foot.y > high) {
        return 0;
    }
    ends[0] = foot.y < low ? cb_lerp(foot, head, (low - foot.y) / (head.y - foot.y)) : foot;
    ends[1] = head.y > high ? cb_lerp(foot, head, (high - foot.y) / (head.y - foot.y)) : head;
    return 2;
}

static int west_to_east(const void *left, const void *right)
{
    const cb_vec3 *a = left, *b = right;
    return a->x != b->x ? CB_COMPARE(a->x, b->x) : CB_COMPARE(a->z, b->z);
}

static double turn(cb_vec3 a, cb_vec3 b, cb_vec3 c)
{
    return cb_triangle_normal(a, b, c).y;
}

// One side of Andrew's monotone chain. It leaves off its last point, where the other side begins.
static void add_chain(cb_shadow *shadow, const cb_vec3 *points, int count, bool backwards)
{
    cb_vec3 *chain = shadow->corners + shadow->count;
    int length = 0;
    for (int i = 0; i < count; i++) {
        const cb_vec3 next = points[backwards ? count - 1 - i : i];
        while (length >= 2 && turn(chain[length - 2], chain[length - 1], next) <= 0) {
            length--;
        }
        chain[length++] = next;
    }
    shadow->count += CB_MAX(length - 1, 0);
}

void cb_shadow_cast(const cb_transform *box, double low, double high, cb_shadow *shadow)
{
    cb_vec3 points[CB_SHADOW_POINTS];
    int count = 0;
    for (int from = 0; from < 8; from++) {
        for (int axis = 1; axis < 8; axis *= 2) {
            if (!(from & axis)) {
                count += clip_edge(corner_of(box, from), corner_of(box, from | axis), low, high,
                                   points + count);
            }
        }
    }
    for (int i = 0; i < count; i++) {
        points[i].y = 0;
    }
    cb_sort(points, (size_t)count, sizeof *points, west_to_east);
    shadow->count = 0;
    add_chain(shadow, points, count, false);
    add_chain(shadow, points, count, true);
}

static double distance_to_edge(cb_vec3 point, cb_vec3 a, cb_vec3 b)
{
    const cb_vec3 edge = cb_sub(b, a);
    const double along = cb_dot(cb_sub(point, a), edge) / CB_MAX(cb_dot(edge, edge), 1e-30);
    return cb_distance(point, cb_lerp(a, b, CB_CLAMP(along, 0, 1)));
}

// Of an edge and a square that are apart, the nearest pair of points has a corner of one of them.
// An edge that crosses the square passes within a half of one of its corners.
static bool edge_nears_cell(cb_vec3 a, cb_vec3 b, cb_vec3 middle, double radius)
{
    if (distance_to_edge(middle, a, b) > radius + 1) {
        return false;
    }
    const cb_vec3 gap = {CB_MAX(fabs(a.x - middle.x) - 0.5, 0), 0,
                         CB_MAX(fabs(a.z - middle.z) - 0.5, 0)};
    bool nears = cb_length(gap) < radius;
    for (int i = 0; i < 4 && !nears; i++) {
        const cb_vec3 corner = {middle.x + (i & 1) - 0.5, 0, middle.z + (i >> 1) - 0.5};
        nears = distance_to_edge(corner, a, b) < radius;
    }
    return nears;
}

bool cb_shadow_nears_cell(const cb_shadow *shadow, int32_t x, int32_t z, double radius)
{
    const cb_vec3 middle = {x + 0.5, 0, z + 0.5}, *corners = shadow->corners;
    bool nears = shadow->count >= 3;
    for (int i = 0, last = shadow->count - 1; i < shadow->count && nears; last = i++) {
        nears = turn(corners[last], corners[i], middle) > 0;
    }
    for (int i = 0, last = shadow->count - 1; i < shadow->count && !nears; last = i++) {
        nears = edge_nears_cell(corners[last], corners[i], middle, radius);
    }
    return nears;
}
