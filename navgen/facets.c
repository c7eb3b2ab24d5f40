// Ears are clipped from the rim, and edges are then flipped as by Lawson (1977).
#include "navgen/facets.h"

#include <string.h>

// Far above rounding at a polygon's size, and far below what its points can truly come to.
#define NO_AREA 1e-6
#define ON_THE_CIRCLE 1e-4

// Twice the area, which is positive if the corners run counter-clockwise.
static double turn(const cb_facets *f, uint8_t a, uint8_t b, uint8_t c)
{
    return cb_triangle_normal(f->points[a], f->points[b], f->points[c]).y;
}

static bool circle_holds(const cb_facets *f, const uint8_t corners[3], uint8_t point)
{
    double sum = 0;
    for (int k = 0; k < 3; k++) {
        const cb_vec3 way = cb_sub(f->points[corners[k]], f->points[point]);
        sum += (way.x * way.x + way.z * way.z) *
               turn(f, point, corners[(k + 1) % 3], corners[(k + 2) % 3]);
    }
    return sum > ON_THE_CIRCLE;
}

static void set_facet(cb_facets *f, uint32_t facet, uint8_t a, uint8_t b, uint8_t c)
{
    f->items[facet] = (cb_detail_facet){{a, b, c}, true};
    f->owners[a][b] = f->owners[b][c] = f->owners[c][a] = (uint8_t)facet;
}

// The corner opposite an edge that has been made. False if it has been flipped since.
static bool find_apex(const cb_facets *f, uint8_t from, uint8_t to, uint8_t *apex)
{
    const uint8_t *corners = f->items[f->owners[from][to]].corners;
    for (int k = 0; k < 3; k++) {
        if (corners[k] == from && corners[(k + 1) % 3] == to) {
            *apex = corners[(k + 2) % 3];
            return true;
        }
    }
    return false;
}

static void settle(cb_facets *f, uint8_t a, uint8_t b)
{
    uint8_t c, d;
    if (cb_facets_is_rim(f, a, b) || !find_apex(f, a, b, &c) || !find_apex(f, b, a, &d) ||
        !circle_holds(f, (const uint8_t[]){a, b, c}, d) || turn(f, c, a, d) < NO_AREA ||
        turn(f, d, b, c) < NO_AREA) {
        return;
    }
    set_facet(f, f->owners[a][b], c, a, d);
    set_facet(f, f->owners[b][a], d, b, c);
    settle(f, a, d);
    settle(f, d, b);
    settle(f, b, c);
    settle(f, c, a);
}

// An ear must have area, and must leave some. Of four or more points, one is always such an ear.
static void clip_ears(cb_facets *f)
{
    uint8_t left[CB_MOST_FACETS];
    double area = 0;
    for (uint32_t i = 0; i < f->rim_count; i++) {
        left[i] = (uint8_t)i;
        area += i >= 2 ? turn(f, 0, left[i - 1], left[i]) : 0;
    }
    for (uint32_t count = f->rim_count, at = 0, misses = 0; count >= 3; at = (at + 1) % count) {
        const uint8_t a = left[(at + count - 1) % count], c = left[(at + 1) % count];
        const double ear = turn(f, a, left[at], c);
        if (count > 3 && (ear < NO_AREA || area - ear < NO_AREA) && ++misses <= count) {
            continue;
        }
        set_facet(f, f->count++, a, left[at], c);
        memmove(left + at, left + at + 1, --count - at);
        area -= ear;
        misses = 0;
    }
}

void cb_facets_begin(cb_facets *facets)
{
    facets->rim_count = facets->point_count;
    facets->count = 0;
    clip_ears(facets);

    // Each ear but the last leaves one inner edge.
    cb_detail_facet ears[CB_MOST_FACETS];
    const uint32_t count = facets->count;
    memcpy(ears, facets->items, count * sizeof *ears);
    for (uint32_t i = 0; i + 1 < count; i++) {
        settle(facets, ears[i].corners[2], ears[i].corners[0]);
    }
}

void cb_facets_insert(cb_facets *facets, uint32_t facet, cb_vec3 point)
{
    const cb_detail_facet old = facets->items[facet];
    const uint8_t middle = (uint8_t)facets->point_count++;
    facets->points[middle] = point;
    for (int k = 0; k < 3; k++) {
        set_facet(facets, k == 0 ? facet : facets->count++, old.corners[k],
                  old.corners[(k + 1) % 3], middle);
    }
    for (int k = 0; k < 3; k++) {
        settle(facets, old.corners[k], old.corners[(k + 1) % 3]);
    }
}
