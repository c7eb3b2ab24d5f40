// A way keeps to cheap ground for as long as it can, and so leaves it at a corner: one crosses a
// street at the end of the block. The sharpest corners of a border get their fords first, and the
// others fill the gaps between.
#include "navgen/borders.h"

// All as shares of the spacing.
#define SPOT_LENGTH 0.125
#define BEND_RADIUS 0.75 // Kinks much smaller than this, round lamps and cars, do not count.
#define LEAST_BEND 0.1
#define CORNER_SPACING 0.15 // So that each face of a corner gets one.

// A border with more spots has its bends judged by a sample of them.
enum { MAX_SAMPLES = 1024 };

// A short piece of a border.
typedef struct spot {
    cb_ford ford;
    cb_flat span; // From its right end to its left.
    double bend;
    size_t number;
} spot;

typedef CB_ARRAY(spot) spot_list;

static bool add_spots(const cb_polygon *polygon, const cb_portal *portal, double spacing,
                      spot_list *spots)
{
    const cb_flat right = portal->right->at, span = cb_flat_sub(portal->left->at, right);
    const int parts = (int)ceil(cb_flat_length(span) / (spacing * SPOT_LENGTH));
    for (int i = 0; i < parts; i++) {
        const spot made = {{{polygon, portal->to}, cb_flat_along(right, span, (i + 0.5) / parts)},
                           {span.x / parts, span.z / parts},
                           .number = spots->count};
        if (!CB_PUSH(*spots, made)) {
            return false;
        }
    }
    return true;
}

static int compare_borders(const spot *a, const spot *b)
{
    const int side = a->ford.sides[0]->island == b->ford.sides[0]->island;
    return CB_COMPARE(a->ford.sides[side]->island, b->ford.sides[side]->island);
}

static int compare_spots(const void *left, const void *right)
{
    const spot *a = left, *b = right;
    const int order = compare_borders(a, b);
    return order                ? order
           : a->bend != b->bend ? CB_COMPARE(b->bend, a->bend)
                                : CB_COMPARE(a->number, b->number);
}

// How far a spot stands out, across the border, from the middle of the border around it.
static double bend_at(const spot *here, const spot *border, size_t count, double radius)
{
    cb_flat moment = {0, 0}, span = here->span;
    double total = cb_flat_length(here->span);
    for (size_t i = 0; i < count; i += 1 + count / MAX_SAMPLES) {
        const cb_flat way = cb_flat_sub(border[i].ford.at, here->ford.at);
        if (cb_flat_dot(way, way) < radius * radius) {
            const double length = cb_flat_length(border[i].span);
            moment = cb_flat_along(moment, way, length);
            span = cb_flat_along(span, border[i].span, 1);
            total += length;
        }
    }
    const double length = cb_flat_length(span);
    return length > 0 ? fabs(cb_flat_cross(moment, span)) / (length * total) : 0;
}

static bool is_served(const spot *here, const spot *chosen, size_t count, double distance)
{
    for (size_t i = 0; i < count; i++) {
        const cb_flat way = cb_flat_sub(chosen[i].ford.at, here->ford.at);
        if (cb_flat_dot(way, way) < distance * distance) {
            return true;
        }
    }
    return false;
}

// Moves the spots that become fords to the front, and returns their number.
static size_t choose(spot *border, size_t count, double spacing)
{
    for (size_t i = 0; i < count; i++) {
        const double bend = bend_at(&border[i], border, count, spacing * BEND_RADIUS);
        border[i].bend = bend > spacing * LEAST_BEND ? bend : 0;
    }
    cb_sort(border, count, sizeof *border, compare_spots);
    size_t chosen = 0;
    for (size_t i = 0; i < count; i++) {
        const double distance = border[i].bend > 0 ? spacing * CORNER_SPACING : spacing;
        if (!is_served(&border[i], border, chosen, distance)) {
            border[chosen++] = border[i];
        }
    }
    return chosen;
}

bool cb_borders_find_fords(const cb_graph *graph, double spacing, cb_fords *fords)
{
    spot_list spots = {0};
    bool ok = true;
    for (uint32_t i = 0; i < graph->polygon_count; i++) {
        const cb_polygon *polygon = &graph->polygons[i];
        for (const cb_portal *portal = polygon->portals; ok && portal; portal = portal->next) {
            ok = portal->to->island <= polygon->island ||
                 add_spots(polygon, portal, spacing, &spots);
        }
    }
    cb_sort(spots.items, spots.count, sizeof *spots.items, compare_spots);
    for (size_t first = 0, count; ok && first < spots.count; first += count) {
        spot *border = &spots.items[first];
        for (count = 1; first + count < spots.count && !compare_borders(border, border + count);) {
            count++;
        }
        const size_t chosen = choose(border, count, spacing);
        for (size_t i = 0; ok && i < chosen; i++) {
            ok = CB_PUSH(*fords, border[i].ford);
        }
    }
    free(spots.items);
    return ok;
}
