// What is true of a field's holes, worked out with no mesh.
#include "tests/runtime/ground/field.h"

static void corners_of(const field_shape *s, cb_vec3 corners[4])
{
    const double x = (s->x0 + s->x1) / 2.0, z = (s->z0 + s->z1) / 2.0;
    const cb_vec3 box[4] = {
        {s->x0, 0, s->z0}, {s->x0, 0, s->z1}, {s->x1, 0, s->z1}, {s->x1, 0, s->z0}};
    const cb_vec3 diamond[4] = {{s->x0, 0, z}, {x, 0, s->z1}, {s->x1, 0, z}, {x, 0, s->z0}};
    memcpy(corners, s->diamond ? diamond : box, sizeof box);
}

// Whether any of the segment lies more than `depth_m` inside the shape.
static bool enters(const field_shape *s, cb_vec3 a, cb_vec3 b, double depth_m)
{
    cb_vec3 corners[4];
    corners_of(s, corners);
    double from = 0, to = 1;
    for (int i = 0; i < 4; i++) {
        const cb_vec3 p = corners[i], q = corners[(i + 1) % 4];
        const double in_a = cb_triangle_normal(p, q, a).y / cb_distance(p, q) - depth_m;
        const double in_b = cb_triangle_normal(p, q, b).y / cb_distance(p, q) - depth_m;
        if (in_a <= 0 && in_b <= 0) {
            return false;
        }
        from = in_a < 0 ? fmax(from, in_a / (in_a - in_b)) : from;
        to = in_b < 0 ? fmin(to, in_a / (in_a - in_b)) : to;
    }
    return from < to;
}

static bool is_clear(const field_def *def, cb_vec3 a, cb_vec3 b, double depth_m)
{
    for (int i = 0; i < def->shape_count; i++) {
        if (!def->shapes[i].road && enters(&def->shapes[i], a, b, depth_m)) {
            return false;
        }
    }
    return true;
}

bool field_is_clear(const field_def *def, cb_vec3 a, cb_vec3 b)
{
    return is_clear(def, a, b, 0.01);
}

void field_scatter(field_def *def, int tries)
{
    uint64_t seed = def->seed;
    for (int i = 0; i < tries && def->shape_count < FIELD_MAX_SHAPES; i++) {
        field_shape s = {.diamond = def->fine && i % 2};
        s.x0 = 1 + (int)cb_random_below(&seed, (uint32_t)(def->tiles_x * def->tile_m));
        s.z0 = 1 + (int)cb_random_below(&seed, (uint32_t)(def->tiles_z * def->tile_m));
        s.x1 = s.x0 + 1 + (int)cb_random_below(&seed, 10);
        s.z1 = s.z0 + 1 + (int)cb_random_below(&seed, 10);
        if (s.diamond) {
            const int radius = (s.x1 - s.x0 + 1) / 2;
            s.x0 += (s.x0 + s.z0 + radius) % 2;
            s.x1 = s.x0 + 2 * radius;
            s.z1 = s.z0 + 2 * radius;
        }
        bool apart = s.x1 < def->tiles_x * def->tile_m && s.z1 < def->tiles_z * def->tile_m;
        for (int k = 0; k < def->shape_count; k++) {
            const field_shape *t = &def->shapes[k];
            apart =
                apart && (t->road || s.x0 > t->x1 || t->x0 > s.x1 || s.z0 > t->z1 || t->z0 > s.z1);
        }
        if (apart) {
            def->shapes[def->shape_count++] = s;
        }
    }
}

cb_vec3 field_pick(const field_def *def, uint64_t *seed)
{
    for (;;) {
        cb_vec3 p = {0, 0, 0};
        p.x = cb_random_between(seed, 0, def->tiles_x * def->tile_m);
        p.z = cb_random_between(seed, 0, def->tiles_z * def->tile_m);
        p.x = cb_random_below(seed, 3) ? round(p.x) : p.x;
        p.z = cb_random_below(seed, 3) ? round(p.z) : p.z;
        if (is_clear(def, p, p, 1e-9)) {
            return p;
        }
    }
}

double field_shortest(const field_def *def, cb_vec3 from, cb_vec3 to)
{
    enum { MAX_NODES = 2 + 4 * FIELD_MAX_SHAPES };
    cb_vec3 nodes[MAX_NODES] = {from, to};
    double lengths[MAX_NODES];
    bool done[MAX_NODES] = {false};
    const int count = 2 + 4 * def->shape_count;
    for (int i = 0; i < def->shape_count; i++) {
        corners_of(&def->shapes[i], &nodes[2 + 4 * i]);
    }
    for (int i = 0; i < MAX_NODES; i++) {
        lengths[i] = i == 0 ? 0 : INFINITY;
    }
    for (int best = 0; best != 1;) {
        const int at = best;
        done[at] = true;
        best = 1;
        for (int i = 1; i < count; i++) {
            const double length = lengths[at] + cb_distance(nodes[at], nodes[i]);
            if (length < lengths[i] && is_clear(def, nodes[at], nodes[i], 1e-9)) {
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
