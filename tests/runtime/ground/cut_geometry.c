#include "tests/runtime/ground/cut_checks.h"

cb_cutout_def cutout_box(cb_vec3 centre, cb_vec3 size_m, double yaw_degrees)
{
    return (cb_cutout_def){sizeof(cb_cutout_def), CB_CUTOUT_BOX, centre, size_m, 0, yaw_degrees};
}

cb_cutout_def cutout_cylinder(cb_vec3 centre, double radius_m, double height_m)
{
    return (cb_cutout_def){sizeof(cb_cutout_def), CB_CUTOUT_CYLINDER, centre,
                           {0, height_m, 0},      radius_m,           0};
}

static cb_cutout_def pick_shape(cb_box within, uint64_t *seed)
{
    cb_vec3 at, size;
    at.x = cb_random_between(seed, within.min.x, within.max.x);
    at.y = cb_random_between(seed, within.min.y, within.max.y);
    at.z = cb_random_between(seed, within.min.z, within.max.z);
    size.x = cb_random_between(seed, 0.01, 6);
    size.y = cb_random_between(seed, 1, 3);
    size.z = cb_random_between(seed, 0.01, 3);
    switch (cb_random_below(seed, 4)) {
    case 0:
        return cutout_cylinder(at, size.z, size.y);
    case 1:
        return cutout_box((cb_vec3){round(at.x), at.y, round(at.z)},
                          (cb_vec3){ceil(size.x), size.y, ceil(size.z)},
                          45.0 * (double)cb_random_below(seed, 4));
    default:
        return cutout_box(at, size, cb_random_between(seed, -360, 360));
    }
}

void cutouts_scatter(cb_cutout_def *defs, size_t count, cb_box within, uint64_t *seed)
{
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || cb_random_below(seed, 3) > 0) {
            defs[i] = pick_shape(within, seed);
            continue;
        }
        defs[i] = defs[i - 1];
        const double nudge = pow(10, cb_random_between(seed, -5, -1));
        defs[i].centre.x += cb_random_below(seed, 2) ? nudge : defs[i].size_m.x;
        defs[i].yaw_degrees += cb_random_below(seed, 2) ? nudge * 10 : 0;
    }
}

static cb_flat turned(cb_flat at, double degrees)
{
    const double sine = sin(degrees * CB_PI / 180), cosine = cos(degrees * CB_PI / 180);
    return (cb_flat){at.x * cosine + at.z * sine, at.z * cosine - at.x * sine};
}

static double gap_to_rectangle(cb_flat at, cb_flat half)
{
    return cb_flat_length((cb_flat){fmax(fabs(at.x) - half.x, 0), fmax(fabs(at.z) - half.z, 0)});
}

double cutout_gap(const cb_cutout_def *def, cb_vec3 a, cb_vec3 b)
{
    const cb_flat half = {def->size_m.x / 2, def->size_m.z / 2};
    const cb_vec3 centre = def->centre;
    const cb_flat p = turned((cb_flat){a.x - centre.x, a.z - centre.z}, -def->yaw_degrees);
    const cb_flat q = turned((cb_flat){b.x - centre.x, b.z - centre.z}, -def->yaw_degrees);
    const cb_flat way = cb_flat_sub(q, p);
    if (fmin(p.x, q.x) <= half.x && fmax(p.x, q.x) >= -half.x && fmin(p.z, q.z) <= half.z &&
        fmax(p.z, q.z) >= -half.z &&
        fabs(cb_flat_cross(way, p)) <= fabs(way.x) * half.z + fabs(way.z) * half.x) {
        return 0;
    }
    double gap = fmin(gap_to_rectangle(p, half), gap_to_rectangle(q, half));
    for (int i = 0; i < 4; i++) {
        const cb_flat corner = {i & 1 ? half.x : -half.x, i & 2 ? half.z : -half.z};
        gap = fmin(gap, cb_flat_gap(corner, p, q));
    }
    return fmax(gap - def->radius_m, 0);
}

static bool keeps_clear(const cb_cutout_def *defs, size_t count, double radius_m, cb_vec3 a,
                        cb_vec3 b)
{
    for (size_t i = 0; i < count; i++) {
        if (cutout_gap(&defs[i], a, b) < radius_m - 1e-9) {
            return false;
        }
    }
    return true;
}

enum { RING = 32, MOST_SHAPES = 16, MOST_NODES = 2 + RING * MOST_SHAPES };

// A corner of a polygon that touches the grown shape from outside.
static cb_vec3 ring_node(const cb_cutout_def *def, double radius_m, int index)
{
    const double angle = (index + 0.5) * 2 * CB_PI / RING;
    const double reach_m = (def->radius_m + radius_m) / cos(CB_PI / RING);
    const cb_flat at =
        turned((cb_flat){copysign(def->size_m.x / 2, cos(angle)) + reach_m * cos(angle),
                         copysign(def->size_m.z / 2, sin(angle)) + reach_m * sin(angle)},
               def->yaw_degrees);
    return (cb_vec3){def->centre.x + at.x, 0, def->centre.z + at.z};
}

double cutouts_shortest(const cb_cutout_def *defs, size_t count, double radius_m, cb_box within,
                        cb_vec3 from, cb_vec3 to)
{
    assert_true(count <= MOST_SHAPES);
    cb_vec3 nodes[MOST_NODES] = {from, to};
    double lengths[MOST_NODES] = {0, INFINITY};
    bool done[MOST_NODES] = {false};
    size_t total = 2;
    for (size_t i = 0; i < count * RING; i++) {
        const cb_vec3 at = ring_node(&defs[i / RING], radius_m, (int)(i % RING));
        if (cb_box_distance(within, at) == 0 && keeps_clear(defs, count, radius_m, at, at)) {
            lengths[total] = INFINITY;
            nodes[total++] = at;
        }
    }
    for (size_t best = 0; best != 1;) {
        const size_t at = best;
        done[at] = true;
        best = 1;
        for (size_t i = 1; i < total; i++) {
            const double length = lengths[at] + cb_distance(nodes[at], nodes[i]);
            if (length < lengths[i] && keeps_clear(defs, count, radius_m, nodes[at], nodes[i])) {
                lengths[i] = length;
            }
            if (!done[i] && lengths[i] + cb_distance(nodes[i], to) <
                                lengths[best] + cb_distance(nodes[best], to)) {
                best = i;
            }
        }
    }
    return lengths[1];
}
