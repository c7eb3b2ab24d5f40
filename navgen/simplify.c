// Douglas and Peucker's simplification, between the corners where an outline's neighbour changes.
// An outline that comes out tangled is done again more closely, and at last not simplified at all.
#include "navgen/outlines.h"

#include "runtime/ground/nav_shapes.h"

// How far an edge may stray, in cells, for each level of care. Towards a wall it gets less, since
// there it eats into the agent's radius.
static const double SLACK[] = {1.3, 0.7, 0};
static const double SLACK_TOWARDS_WALL[] = {0.95, 0.7, 0};
enum { MOST_CARE = 2 };

typedef struct chain {
    const cb_outline_corner *corners;
    uint32_t count;
    double inward_slack, outward_slack;
    cb_corners *out;
} chain;

static bool comes_first(cb_nav_vertex a, cb_nav_vertex b)
{
    return a.x != b.x ? a.x < b.x : a.z < b.z;
}

// Made of whole numbers until the last division, so it is the same from either end.
static double squared_distance(cb_nav_vertex p, cb_nav_vertex a, cb_nav_vertex b)
{
    const int64_t x = b.x - a.x, z = b.z - a.z, length = x * x + z * z;
    const int64_t along = (p.x - a.x) * x + (p.z - a.z) * z;
    if (along > 0 && along < length) {
        const int64_t aside = cb_nav_turn(a, b, p);
        return (double)(aside * aside) / (double)length;
    }
    const cb_nav_vertex end = along <= 0 ? a : b;
    return (double)(p.x - end.x) * (p.x - end.x) + (double)(p.z - end.z) * (p.z - end.z);
}

static const cb_outline_corner *corner_at(const chain *c, uint32_t index)
{
    return &c->corners[index < c->count ? index : index - c->count];
}

// The corner that strays farthest from the edge, if any strays too far. Else `to`.
static uint32_t worst_corner(const chain *c, uint32_t from, uint32_t to)
{
    const cb_nav_vertex a = corner_at(c, from)->at, b = corner_at(c, to)->at;
    uint32_t worst = to;
    double farthest = 0;
    bool too_far = false;
    for (uint32_t i = from + 1; i < to; i++) {
        const cb_nav_vertex p = corner_at(c, i)->at;
        const double distance = squared_distance(p, a, b);
        const double slack = cb_nav_turn(a, b, p) > 0 ? c->outward_slack : c->inward_slack;
        too_far |= distance > slack * slack;
        if (distance > farthest ||
            (distance == farthest && comes_first(p, corner_at(c, worst)->at))) {
            farthest = distance;
            worst = i;
        }
    }
    return too_far ? worst : to;
}

// Appends the corners that are kept, from `from` up to but not including `to`.
static bool simplify_chain(const chain *c, uint32_t from, uint32_t to)
{
    const uint32_t worst = worst_corner(c, from, to);
    if (worst == to) {
        return CB_PUSH(*c->out, *corner_at(c, from));
    }
    return simplify_chain(c, from, worst) && simplify_chain(c, worst, to);
}

static bool starts_chain(const chain *c, uint32_t index)
{
    return corner_at(c, index)->across != corner_at(c, index + c->count - 1)->across;
}

static bool is_region(uint32_t across)
{
    return across < CB_ACROSS_SEAM;
}

static bool simplify(cb_outlines *outlines, cb_outline *outline)
{
    chain c = {outlines->traced.items + outline->first_traced, outline->traced_count,
               .out = &outlines->simple};
    outline->first_simple = outlines->simple.count;

    // An island has one chain, which begins and ends where its trace did.
    uint32_t first = 0;
    while (first < c.count && !starts_chain(&c, first)) {
        first++;
    }
    first %= c.count;
    for (uint32_t from = first, to; from < first + c.count; from = to) {
        for (to = from + 1; to < first + c.count && !starts_chain(&c, to % c.count); to++) {
        }
        const uint32_t across = corner_at(&c, from)->across;
        const int care =
            CB_MAX(outline->care, is_region(across) ? outlines->of_region[across].care : 0);
        c.inward_slack = SLACK[care];
        c.outward_slack = is_region(across) ? SLACK[care] : SLACK_TOWARDS_WALL[care];
        if (!simplify_chain(&c, from, to)) {
            return false;
        }
    }
    outline->simple_count = (uint32_t)(outlines->simple.count - outline->first_simple);
    return true;
}

static bool lies_on(cb_nav_vertex p, cb_nav_vertex a, cb_nav_vertex b)
{
    return cb_nav_turn(a, b, p) == 0 &&
           (int64_t)(a.x - p.x) * (b.x - p.x) + (int64_t)(a.z - p.z) * (b.z - p.z) <= 0;
}

static bool straddles(cb_nav_vertex a, cb_nav_vertex b, cb_nav_vertex c, cb_nav_vertex d)
{
    return cb_nav_turn(a, b, c) * cb_nav_turn(a, b, d) < 0;
}

static bool is_untangled(const cb_outline_corner *corners, uint32_t count)
{
    int64_t area = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t next = i + 1 < count ? i + 1 : 0;
        const cb_nav_vertex a = corners[i].at, b = corners[next].at;
        area += cb_nav_turn(corners[0].at, a, b);
        for (uint32_t k = 0, last = count - 1; k < count; last = k++) {
            const cb_nav_vertex c = corners[last].at, d = corners[k].at;
            if ((k != i && k != next && lies_on(d, a, b)) ||
                (k < i && straddles(a, b, c, d) && straddles(c, d, a, b))) {
                return false;
            }
        }
    }
    return area > 0;
}

// Its neighbours must follow, to keep sharing its corners.
static void take_more_care(cb_outlines *outlines, cb_outline *outline)
{
    outline->care++;
    outline->is_stale = true;
    for (uint32_t i = 0; i < outline->traced_count; i++) {
        const uint32_t across = outlines->traced.items[outline->first_traced + i].across;
        if (is_region(across)) {
            outlines->of_region[across].is_stale = true;
        }
    }
}

bool cb_outlines_simplify(cb_outlines *outlines)
{
    for (size_t i = 0; i < outlines->count; i++) {
        outlines->of_region[i].is_stale = outlines->of_region[i].traced_count > 0;
    }
    for (bool again = true; again;) {
        again = false;
        for (size_t i = 0; i < outlines->count; i++) {
            cb_outline *outline = &outlines->of_region[i];
            if (!outline->is_stale) {
                continue;
            }
            outline->is_stale = false;
            if (!simplify(outlines, outline)) {
                return false;
            }
            if (outline->care < MOST_CARE &&
                !is_untangled(outlines->simple.items + outline->first_simple,
                              outline->simple_count)) {
                take_more_care(outlines, outline);
                again = true;
            }
        }
    }
    return true;
}
