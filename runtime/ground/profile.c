#include "runtime/ground/profile.h"

#include "runtime/ground/graph.h"

#include <string.h>

// How far the two tiles' detail meshes may disagree about one floor, in cell heights. The odd
// fraction keeps heights, which are simple ratios, off the very limit, where rounding would decide.
#define SEAM_SLACK (CB_NAV_FLOOR_SLACK + CB_PI / 1000)

static uint32_t insert_knot(cb_knot *knots, uint32_t count, cb_knot knot)
{
    uint32_t place = count;
    while (place > 0 && knots[place - 1].along > knot.along) {
        place--;
    }
    if (count == CB_MAX_KNOTS || (place > 0 && knots[place - 1].along == knot.along)) {
        return count;
    }
    memmove(&knots[place + 1], &knots[place], (count - place) * sizeof *knots);
    knots[place] = knot;
    return count + 1;
}

cb_profile cb_profile_of(const cb_surface *surface, uint32_t tile_cells, uint32_t patch, int side,
                         cb_knot knots[CB_MAX_KNOTS])
{
    const int64_t line = side & 1 ? (int64_t)tile_cells * CB_NAV_DETAIL_STEPS : 0;
    uint32_t count = 0;
    cb_vec3 corners[3];
    for (uint32_t i = 0; cb_surface_triangle(surface, patch, i, corners); i++) {
        for (const cb_vec3 *at = corners; at < corners + 3; at++) {
            const int64_t x =
                llround((at->x / surface->cell_m - surface->origin.x) * CB_NAV_DETAIL_STEPS);
            const int64_t z =
                llround((at->z / surface->cell_m - surface->origin.z) * CB_NAV_DETAIL_STEPS);
            if ((side <= CB_SIDE_EAST ? x : z) == line) {
                const cb_knot knot = {(int32_t)(side <= CB_SIDE_EAST ? z : x),
                                      (int32_t)llround(at->y / surface->cell_height_m)};
                count = insert_knot(knots, count, knot);
            }
        }
    }
    if (count == 0) {
        knots[count++] = (cb_knot){0, surface->patches[patch].low};
    }
    return (cb_profile){knots, count};
}

static double place_of(cb_knot knot)
{
    return (double)knot.along / CB_NAV_DETAIL_STEPS;
}

// The first knot beyond a place, or the count.
static uint32_t knot_after(cb_profile profile, double along)
{
    uint32_t low = 0, high = profile.count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        const bool beyond = place_of(profile.knots[middle]) > along;
        low = beyond ? low : middle + 1;
        high = beyond ? middle : high;
    }
    return low;
}

double cb_profile_height(cb_profile profile, double along)
{
    const uint32_t next = knot_after(profile, along);
    if (next == 0 || next == profile.count) {
        return profile.knots[next == 0 ? 0 : next - 1].y;
    }
    const cb_knot a = profile.knots[next - 1], b = profile.knots[next];
    return a.y + ((double)b.y - a.y) * (along - place_of(a)) / (place_of(b) - place_of(a));
}

double cb_seam_tolerance(const cb_nav_settings *settings, uint32_t agent)
{
    return settings->agents[agent].climb_m / settings->cell_height_m + SEAM_SLACK;
}

static double next_bend(cb_profile profile, double along, double limit)
{
    const uint32_t next = knot_after(profile, along);
    return next < profile.count ? fmin(place_of(profile.knots[next]), limit) : limit;
}

bool cb_profiles_meet(cb_profile a, cb_profile b, double from, double to, double tolerance)
{
    double least = INFINITY, most = -INFINITY, along = from;
    for (;;) {
        const double apart = cb_profile_height(a, along) - cb_profile_height(b, along);
        least = fmin(least, apart);
        most = fmax(most, apart);
        if (least <= tolerance && most >= -tolerance) {
            return true;
        }
        if (along >= to) {
            return false;
        }
        along = next_bend(a, along, next_bend(b, along, to));
    }
}
