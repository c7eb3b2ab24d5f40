#include "navgen/outlines.h"

typedef struct tracer {
    cb_regions *regions;
    cb_outlines *outlines;
    uint32_t *visits; // For each corner of the grid, the last trace that passed it.
    uint32_t trace;
    bool failed;
} tracer;

static uint32_t across(const cb_regions *regions, uint32_t floor, int direction)
{
    const cb_strips *s = regions->strips;
    const uint32_t other = s->floors->links[floor].to[direction];
    if (s->run_of[other] != CB_NO_RUN) {
        return regions->of_strip[s->runs.items[s->run_of[other]].strip];
    }
    return s->floors->areas[other] ? CB_ACROSS_SEAM + (uint32_t)direction : CB_ACROSS_WALL;
}

// The highest of the linked floors round the corner at which this side of the floor begins. Every
// region that meets there finds the same.
static int32_t corner_height(const cb_floors *floors, uint32_t floor, int side)
{
    int32_t height = cb_floor_height(floors, floor);
    for (int turn = 1; turn < 4; turn += 2) {
        const int first = turn == 1 ? (side + 3) & 3 : side;
        uint32_t at = floor;
        for (int direction = first; floors->areas[at = floors->links[at].to[direction]];) {
            direction = (direction + turn) & 3;
            if (at == floor && direction == first) {
                return height;
            }
            height = CB_MAX(height, cb_floor_height(floors, at));
        }
    }
    return height;
}

// The corner at which this side of the cell begins.
static cb_nav_vertex side_start(int32_t x, int32_t z, int side)
{
    return (cb_nav_vertex){x + (side == CB_EAST || side == CB_NORTH), 0,
                           z + (side == CB_SOUTH || side == CB_EAST)};
}

// False if this trace has been there before.
static bool visit(tracer *t, cb_nav_vertex at)
{
    const size_t width = (size_t)t->regions->strips->side + 1;
    uint32_t *last = &t->visits[(size_t)at.z * width + (size_t)at.x];
    const bool is_new = *last != t->trace;
    *last = t->trace;
    return is_new;
}

// Walks round the region with its edge on one hand. False if the outline meets itself.
static bool trace(tracer *t, uint32_t region)
{
    const cb_strips *s = t->regions->strips;
    const cb_run *start = &s->runs.items[s->strips.items[region].first_run];
    cb_outline *outline = &t->outlines->of_region[region];
    outline->first_traced = t->outlines->traced.count;
    t->trace++;

    uint32_t floor = start->first_floor, last_other = region;
    int32_t x = start->x, z = start->z;
    int side = CB_WEST, last_side = -1;
    bool is_simple = true;
    do {
        const uint32_t other = across(t->regions, floor, side);
        if (other == region) {
            floor = s->floors->links[floor].to[side];
            x += cb_step_x(side);
            z += cb_step_z(side);
            side = (side + 3) & 3;
            continue;
        }
        cb_outline_corner corner = {side_start(x, z, side), other};
        is_simple &= visit(t, corner.at);
        if (side != last_side || other != last_other) {
            corner.at.y = corner_height(s->floors, floor, side);
            t->failed |= !CB_PUSH(t->outlines->traced, corner);
        }
        last_side = side;
        last_other = other;
        side = (side + 1) & 3;
    } while (floor != start->first_floor || side != CB_WEST);
    outline->traced_count = (uint32_t)(t->outlines->traced.count - outline->first_traced);
    return is_simple;
}

// Returns whether any region was dissolved, which outdates its neighbours' outlines.
static bool trace_all(tracer *t)
{
    bool dissolved = false;
    t->outlines->traced.count = 0;
    for (uint32_t region = 0; region < t->outlines->count; region++) {
        if (t->regions->of_strip[region] == region && !trace(t, region) &&
            t->regions->next[region] != region) {
            cb_region_dissolve(t->regions, region);
            dissolved = true;
        }
    }
    return dissolved;
}

bool cb_outlines_trace(cb_regions *regions, cb_outlines *outlines)
{
    const size_t count = regions->strips->strips.count, side = (size_t)regions->strips->side + 1;
    *outlines = (cb_outlines){count, .of_region = cb_allocate(NULL, count, sizeof(cb_outline))};
    tracer t = {regions, outlines, .visits = cb_allocate(NULL, side * side, sizeof(uint32_t))};
    t.failed = !outlines->of_region || !t.visits;
    if (!t.failed && trace_all(&t)) {
        trace_all(&t);
    }
    free(t.visits);
    return !t.failed;
}

void cb_outlines_free(cb_outlines *outlines)
{
    free(outlines->of_region);
    free(outlines->traced.items);
    free(outlines->simple.items);
    *outlines = (cb_outlines){0};
}
