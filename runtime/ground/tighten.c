#include "runtime/ground/tighten.h"

#include "runtime/ground/walk.h"

enum { MAX_PASSES = 12 };

// Sums that differ by less than this share are taken for the same.
#define ROUNDING 1e-10

// A slide that saves less than this share of its two legs is not worth another pass.
#define LEAST_SAVING 1e-5

double cb_straight_cost(cb_nav_query *query, cb_place from, cb_place to)
{
    cb_walk walk = cb_walk_start(query, from, to.at);
    double sum = 0;
    while (cb_walk_next(query, &walk)) {
        sum += (walk.leave - walk.enter) * cb_query_weight(query, walk.polygon);
    }
    if (!walk.arrived) {
        return INFINITY;
    }
    const cb_fan fan = cb_fan_gather(query, to);
    return cb_fan_holds(&fan, walk.polygon) ? sum * cb_flat_length(walk.way) : INFINITY;
}

static bool drop_next(cb_nav_query *query, cb_step *a)
{
    const cb_step *b = a->link, *c = b->link;
    if (b->via || c->via ||
        (query->uniform && cb_flat_side(a->place.at, b->place.at, c->place.at) != 0)) {
        return false;
    }
    const double cost = cb_straight_cost(query, a->place, c->place);
    if (cost > (a->cost + b->cost) * (1 + ROUNDING)) {
        return false;
    }
    a->cost = cost;
    a->link = b->link;
    return true;
}

// The point of the border at which the two legs cost least, if each keeps its cost for a metre.
static cb_flat best_crossing(const cb_step *a, const cb_step *b)
{
    const cb_flat ends[2] = {a->place.at, b->link->place.at}, origin = b->border->right->at;
    const cb_flat span = cb_flat_sub(b->border->left->at, origin);
    const double costs[2] = {a->cost, b->cost};
    double weights[2];
    for (int i = 0; i < 2; i++) {
        weights[i] = costs[i] > 0 ? costs[i] / cb_flat_distance(ends[i], b->place.at) : 1;
    }
    int low = 0, high = CB_PLANE_STEPS;
    while (low < high) {
        const int middle = (low + high) / 2;
        const cb_flat at = cb_flat_along(origin, span, (middle + 0.5) / CB_PLANE_STEPS);
        double slope = 0;
        for (int i = 0; i < 2; i++) {
            const cb_flat leg = cb_flat_sub(at, ends[i]);
            const double length = cb_flat_length(leg);
            slope += length > 0 ? weights[i] * cb_flat_dot(leg, span) / length : 0;
        }
        if (slope > 0) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return cb_flat_along(origin, span, (double)low / CB_PLANE_STEPS);
}

static bool slide_next(cb_nav_query *query, cb_step *a)
{
    cb_step *b = a->link;
    const cb_place moved = {b->place.polygon, b->border ? best_crossing(a, b) : b->place.at};
    if (cb_flat_equal(moved.at, b->place.at)) {
        return false;
    }
    const double before = cb_straight_cost(query, a->place, moved);
    const double after = cb_straight_cost(query, moved, b->link->place);
    if (before + after >= (a->cost + b->cost) * (1 - LEAST_SAVING)) {
        return false;
    }
    a->cost = before;
    b->cost = after;
    b->place = moved;
    return true;
}

void cb_tighten(cb_nav_query *query, cb_step *first)
{
    bool changed = true;
    for (int pass = 0; changed && pass < MAX_PASSES; pass++) {
        changed = false;
        for (cb_step *a = first; a->link && a->link->link;) {
            if (drop_next(query, a)) {
                changed = true;
            } else {
                changed = slide_next(query, a) || changed;
                a = a->link;
            }
        }
    }
}
