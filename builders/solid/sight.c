#include "builders/solid/sight.h"

#include "base/boxes.h"

enum { GROUP = 8 };

// About a second's work. Only a mesh whose triangles come in no order is likely to use it up.
#define MOST_TRIES 200000000

// Boxes are this much too large, so that rounding never hides a triangle.
#define BOX_MARGIN_UNITS 1e-4

typedef struct look {
    cb_sight *sight;
    cb_vec3 from, direction, inverse;
    double start, nearest; // Along the line.
    bool is_back;
} look;

cb_sight cb_sight_of(const cb_mesh *mesh)
{
    cb_sight sight = {mesh, .counts = {mesh->triangles.count}, .tries_left = MOST_TRIES};
    for (size_t first = 0; sight.top == 0 || sight.counts[sight.top] > 1; sight.top++) {
        sight.firsts[sight.top + 1] = first;
        first += sight.counts[sight.top + 1] = (sight.counts[sight.top] + GROUP - 1) / GROUP;
    }
    return sight;
}

void cb_sight_free(cb_sight *sight)
{
    free(sight->boxes);
}

static size_t group_end(const cb_sight *sight, int level, size_t group)
{
    return CB_MIN((group + 1) * GROUP, sight->counts[level - 1]);
}

static cb_box group_box(const cb_sight *sight, int level, size_t group)
{
    const cb_mesh *mesh = sight->mesh;
    cb_box box = cb_box_empty();
    for (size_t i = group * GROUP; i < group_end(sight, level, group); i++) {
        if (level > 1) {
            box = cb_box_union(box, sight->boxes[sight->firsts[level - 1] + i]);
            continue;
        }
        for (int k = 0; k < 3; k++) {
            box = cb_box_include(box, mesh->vertices.items[mesh->triangles.items[i].corners[k]]);
        }
    }
    return level > 1 ? box : cb_box_grow(box, BOX_MARGIN_UNITS);
}

static bool make_boxes(cb_sight *sight)
{
    sight->boxes = cb_allocate_raw(NULL, sight->firsts[sight->top] + 1, sizeof(cb_box));
    for (int level = 1; level <= sight->top && sight->boxes; level++) {
        for (size_t group = 0; group < sight->counts[level]; group++) {
            sight->boxes[sight->firsts[level] + group] = group_box(sight, level, group);
        }
    }
    return sight->boxes != NULL;
}

static void try_triangle(look *l, size_t triangle)
{
    const cb_mesh *mesh = l->sight->mesh;
    const uint32_t *corners = mesh->triangles.items[triangle].corners;
    const cb_vec3 a = cb_sub(mesh->vertices.items[corners[0]], l->from);
    const cb_vec3 b = cb_sub(mesh->vertices.items[corners[1]], l->from);
    const cb_vec3 c = cb_sub(mesh->vertices.items[corners[2]], l->from);
    const double u = cb_dot(l->direction, cb_cross(b, c)), v = cb_dot(l->direction, cb_cross(c, a));
    if (u * v < 0) {
        return;
    }
    const double w = cb_dot(l->direction, cb_cross(a, b)), facing = u + v + w;
    if (u * w < 0 || v * w < 0 || facing == 0) {
        return;
    }
    const double distance = cb_dot(a, cb_cross(b, c)) / facing;
    if (distance > l->start && distance < l->nearest) {
        l->nearest = distance;
        l->is_back = facing > 0;
    }
}

static bool meets_box(const look *l, const cb_box *box)
{
    const cb_vec3 low = cb_sub(box->min, l->from), high = cb_sub(box->max, l->from);
    const double a[3] = {low.x * l->inverse.x, low.y * l->inverse.y, low.z * l->inverse.z};
    const double b[3] = {high.x * l->inverse.x, high.y * l->inverse.y, high.z * l->inverse.z};
    double in = l->start, out = l->nearest;
    for (int i = 0; i < 3; i++) {
        in = CB_MAX(in, CB_MIN(a[i], b[i]));
        out = CB_MIN(out, CB_MAX(a[i], b[i]));
    }
    return in <= out;
}

static void try_group(look *l, int level, size_t group)
{
    cb_sight *sight = l->sight;
    sight->tries_left -= GROUP;
    for (size_t i = group * GROUP; i < group_end(sight, level, group); i++) {
        if (level == 1) {
            try_triangle(l, i);
        } else if (meets_box(l, &sight->boxes[sight->firsts[level - 1] + i])) {
            try_group(l, level - 1, i);
        }
    }
}

// Finite, since zero times infinity would be no number.
static double inverse_of(double value)
{
    return fabs(value) > 1e-100 ? 1 / value : 1e100;
}

bool cb_sight_look(cb_sight *sight, cb_vec3 from, cb_vec3 direction, double near_units,
                   bool *is_walled)
{
    if (!sight->boxes && !make_boxes(sight)) {
        return false;
    }
    const cb_vec3 inverse = {inverse_of(direction.x), inverse_of(direction.y),
                             inverse_of(direction.z)};
    // A neighbour's wall may stand a little inside the hole.
    look l = {sight, from, direction, inverse, .start = -near_units, .nearest = INFINITY};
    try_group(&l, sight->top, 0);
    *is_walled = l.is_back || l.nearest <= near_units;
    return true;
}
