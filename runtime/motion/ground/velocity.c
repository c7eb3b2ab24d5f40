#include "runtime/motion/ground/velocity.h"

#define ROUNDING 1e-9

// Movers that are too close take this long to part, so that they do not jump.
#define PARTING_S 0.25

enum { HALVINGS = 7 };

static double demand(const cb_limits *limits, uint32_t i, double give)
{
    return limits->items[i].least - (i < limits->firm_count ? 0 : give);
}

// The best point on the edge of one limit, within those before it.
static bool best_on_edge(const cb_limits *limits, uint32_t edge, double give, cb_flat wish,
                         double speed, cb_flat *best)
{
    const double least = demand(limits, edge, give);
    if (least > speed) {
        return false;
    }
    const cb_flat foot = cb_flat_scale(limits->items[edge].normal, least);
    const cb_flat along = cb_flat_left(limits->items[edge].normal);
    double high = sqrt(CB_MAX(speed * speed - least * least, 0)), low = -high;
    for (uint32_t i = 0; i < edge; i++) {
        const double gain = cb_flat_dot(limits->items[i].normal, along);
        const double lack = demand(limits, i, give) - cb_flat_dot(limits->items[i].normal, foot);
        if (gain > ROUNDING) {
            low = CB_MAX(low, lack / gain);
        } else if (gain < -ROUNDING) {
            high = CB_MIN(high, lack / gain);
        } else if (lack > ROUNDING) {
            return false;
        }
    }
    if (low > high + ROUNDING) {
        return false;
    }
    *best = cb_flat_along(foot, along, CB_CLAMP(cb_flat_dot(wish, along), low, high));
    return true;
}

// A limit that rules out the best so far has the new best on its edge (Seidel, 1991).
static bool solve(const cb_limits *limits, double give, cb_flat wish, double speed, cb_flat *chosen)
{
    cb_flat best = cb_flat_cap(wish, speed);
    for (uint32_t i = 0; i < limits->count; i++) {
        if (cb_flat_dot(limits->items[i].normal, best) < demand(limits, i, give) - ROUNDING &&
            !best_on_edge(limits, i, give, wish, speed, &best)) {
            return false;
        }
    }
    *chosen = best;
    return true;
}

cb_flat cb_limits_choose(const cb_limits *limits, cb_flat wish, double speed)
{
    cb_flat chosen = {0, 0};
    if (solve(limits, 0, wish, speed, &chosen)) {
        return chosen;
    }
    double too_little = 0, enough = 0; // Enough to admit standing still.
    for (uint32_t i = limits->firm_count; i < limits->count; i++) {
        enough = CB_MAX(enough, limits->items[i].least);
    }
    for (int i = 0; i < HALVINGS; i++) {
        const double give = (too_little + enough) / 2;
        *(solve(limits, give, wish, speed, &chosen) ? &enough : &too_little) = give;
    }
    return chosen;
}

// The relative velocities that collide within the horizon form a cone with a round tip. This finds
// the outward normal of its nearest edge, and returns how far inside that `closing` lies.
static double depth_in_cone(const cb_encounter *e, cb_flat closing, double horizon_s,
                            cb_flat *normal)
{
    const double sine = e->clearance_m / e->distance_m;
    const cb_flat from_tip = cb_flat_along(closing, e->towards, -e->distance_m / horizon_s);
    const double length = cb_flat_length(from_tip);
    if (-cb_flat_dot(from_tip, e->towards) > sine * length) {
        *normal = cb_flat_scale(from_tip, 1 / length);
        return e->clearance_m / horizon_s - length;
    }
    const cb_flat left = cb_flat_left(e->towards);
    const double cosine = sqrt(1 - sine * sine);
    *normal = cb_flat_along(cb_flat_scale(e->towards, -sine), left,
                            cb_flat_dot(closing, left) > 0 ? cosine : -cosine);
    return -cb_flat_dot(*normal, closing);
}

cb_limit cb_encounter_limit(const cb_encounter *encounter, double horizon_s, double dt_s)
{
    const cb_encounter *e = encounter;
    const cb_flat closing = cb_flat_sub(e->ours, e->theirs);
    cb_flat normal = cb_flat_scale(e->towards, -1);
    const double depth = e->distance_m > e->clearance_m
                             ? depth_in_cone(e, closing, CB_MAX(horizon_s, dt_s), &normal)
                             : (e->clearance_m - e->distance_m) / CB_MAX(PARTING_S, dt_s) +
                                   cb_flat_dot(closing, e->towards);
    return (cb_limit){normal,
                      cb_flat_dot(normal, e->ours) + depth * (depth > 0 ? e->duty : e->liberty)};
}
