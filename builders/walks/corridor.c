#include "builders/walks/corridor.h"

#define SKIN_M 0.02      // Kept from walls, for the rounding of nodes.
#define HEADROOM_M 1.0   // A wall farther above or below is another floor's.
#define MAX_UNEVEN_M 0.2 // From a spot to the height of the centre line.

bool cb_corridor_find_walls(const cb_field *field, cb_box box, cb_field_walls *walls)
{
    const double reach_m = CB_CORRIDOR_MAX_HALF_WIDTH_M + SKIN_M;
    const cb_vec3 margin = {reach_m, HEADROOM_M, reach_m};
    const cb_vec3 low = cb_sub(box.min, margin), high = cb_add(box.max, margin);
    walls->count = 0;
    for (size_t i = 0; i < field->walls.count; i++) {
        const cb_field_wall *wall = &field->walls.items[i];
        if (CB_MAX(wall->a.x, wall->b.x) >= low.x && CB_MIN(wall->a.x, wall->b.x) <= high.x &&
            CB_MAX(wall->a.z, wall->b.z) >= low.z && CB_MIN(wall->a.z, wall->b.z) <= high.z &&
            wall->high >= low.y && wall->low <= high.y && !CB_PUSH(*walls, *wall)) {
            return false;
        }
    }
    return true;
}

static double gap_between(cb_flat a, cb_flat b, cb_flat p, cb_flat q)
{
    if (cb_flat_side(a, b, p) * cb_flat_side(a, b, q) < 0 &&
        cb_flat_side(p, q, a) * cb_flat_side(p, q, b) < 0) {
        return 0;
    }
    return fmin(fmin(cb_flat_gap(p, a, b), cb_flat_gap(q, a, b)),
                fmin(cb_flat_gap(a, p, q), cb_flat_gap(b, p, q)));
}

// The lattice's part: a corridor ends half a step before a column that has no fit ground.
static double narrow_to_spots(const cb_field *field, cb_vec3 from, cb_vec3 to, double half_width_m)
{
    const cb_flat start = {from.x, from.z}, way = {to.x - from.x, to.z - from.z};
    const double step_m = field->step_m, inverse = 1 / cb_flat_dot(way, way);
    const double reach_m = half_width_m + step_m / 2;
    const int32_t x0 = (int32_t)ceil((CB_MIN(from.x, to.x) - reach_m) / step_m);
    const int32_t z0 = (int32_t)ceil((CB_MIN(from.z, to.z) - reach_m) / step_m);
    double nearest = reach_m * reach_m;
    for (int32_t z = z0; z * step_m <= CB_MAX(from.z, to.z) + reach_m; z++) {
        for (int32_t x = x0; x * step_m <= CB_MAX(from.x, to.x) + reach_m; x++) {
            const cb_flat offset = cb_flat_sub((cb_flat){x * step_m, z * step_m}, start);
            const double along = cb_flat_dot(offset, way) * inverse, t = CB_CLAMP(along, 0, 1);
            const cb_flat aside = cb_flat_along(offset, way, -t);
            if (cb_flat_dot(aside, aside) < nearest) {
                const uint32_t spot =
                    cb_field_find(field, x, z, from.y + (to.y - from.y) * t, MAX_UNEVEN_M);
                if (spot == CB_NO_SPOT || field->spots.items[spot].room == 0) {
                    nearest = cb_flat_dot(aside, aside);
                }
            }
        }
    }
    return CB_MIN(sqrt(nearest) - step_m / 2, half_width_m);
}

double cb_corridor_measure(const cb_field *field, const cb_field_walls *walls, cb_vec3 from,
                           cb_vec3 to)
{
    const cb_flat a = {from.x, from.z}, b = {to.x, to.z};
    double half_width_m = CB_CORRIDOR_MAX_HALF_WIDTH_M;
    for (size_t i = 0; i < walls->count && half_width_m >= 0; i++) {
        const cb_field_wall *wall = &walls->items[i];
        if (wall->high >= CB_MIN(from.y, to.y) - HEADROOM_M &&
            wall->low <= CB_MAX(from.y, to.y) + HEADROOM_M) {
            half_width_m = fmin(half_width_m, gap_between(a, b, wall->a, wall->b) - SKIN_M);
        }
    }
    return half_width_m < 0 ? half_width_m : narrow_to_spots(field, from, to, half_width_m);
}
