#include "runtime/scenery/light/walls.h"

enum { LEAF_WALLS = 6, MAX_DEPTH = 33 };

// Walls are grown by this much, which closes the cracks that rounding opens between them.
#define SEAM_M 0.004

// A point that lies on a wall, to within rounding, is in front of it.
#define FRONT_M 0.002

// The edge of a shadow widens with the point's distance from the wall's plane. It has no width in
// the plane, so a point that passes through the plane beside the wall sees no step.
#define SOFT_SLOPE 0.5
#define SOFT_SPACINGS 0.125

cb_wall_tree cb_wall_tree_of(uint32_t wall_count, double spacing_m)
{
    cb_wall_tree tree = {
        .wall_count = wall_count, .leaf_count = 1, .soft_m = SOFT_SPACINGS * spacing_m};
    while ((uint64_t)tree.leaf_count * LEAF_WALLS < wall_count) {
        tree.leaf_count *= 2;
    }
    return tree;
}

static void include(cb_wall_box *box, const float min[3], const float max[3])
{
    for (int axis = 0; axis < 3; axis++) {
        box->min[axis] = CB_MIN(box->min[axis], min[axis]);
        box->max[axis] = CB_MAX(box->max[axis], max[axis]);
    }
}

void cb_wall_tree_fit(const cb_wall_tree *tree)
{
    for (uint32_t leaf = 0; leaf < tree->leaf_count; leaf++) {
        cb_wall_box box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
        const uint32_t end = cb_wall_tree_first(tree, leaf + 1);
        for (uint32_t i = cb_wall_tree_first(tree, leaf); i < end; i++) {
            for (int corner = 0; corner < 3; corner++) {
                const float *at = tree->points[tree->walls[i].corners[corner]].at;
                include(&box, at, at);
            }
        }
        tree->boxes[tree->leaf_count + leaf] = box;
    }
    for (size_t i = tree->leaf_count - 1; i > 0; i--) {
        tree->boxes[i] = tree->boxes[2 * i];
        include(&tree->boxes[i], tree->boxes[2 * i + 1].min, tree->boxes[2 * i + 1].max);
    }
}

// For a point in the triangle's plane.
static double distance_outside(const cb_vec3 corners[3], cb_vec3 normal, cb_vec3 at)
{
    double nearest = INFINITY;
    for (int i = 0; i < 3; i++) {
        const cb_vec3 edge = cb_sub(corners[i == 2 ? 0 : i + 1], corners[i]);
        const cb_vec3 offset = cb_sub(at, corners[i]);
        if (cb_dot(cb_cross(edge, offset), normal) < 0) {
            const double along = cb_dot(offset, edge) / cb_dot(edge, edge);
            const cb_vec3 gap = cb_sub(offset, cb_scale(edge, CB_CLAMP(along, 0, 1)));
            nearest = CB_MIN(nearest, cb_dot(gap, gap));
        }
    }
    return nearest == INFINITY ? 0 : sqrt(nearest);
}

static void hide_behind(const cb_wall_tree *tree, const cb_wall *wall, cb_vec3 from,
                        cb_glimpse *glimpses, size_t count)
{
    const cb_vec3 corners[3] = {cb_wall_point_of(tree->points[wall->corners[0]]),
                                cb_wall_point_of(tree->points[wall->corners[1]]),
                                cb_wall_point_of(tree->points[wall->corners[2]])};
    // Heights above the plane are all in units of this length.
    const cb_vec3 normal = cb_triangle_normal(corners[0], corners[1], corners[2]);
    const double length = cb_length(normal), plane = cb_dot(normal, corners[0]) - FRONT_M * length;
    const double height = cb_dot(normal, from) - plane;
    for (cb_glimpse *glimpse = glimpses; glimpse < glimpses + count; glimpse++) {
        const double other = cb_dot(normal, glimpse->at) - plane;
        if ((height < 0) == (other < 0) || glimpse->share == 0) {
            continue;
        }
        const cb_vec3 crossing = cb_lerp(from, glimpse->at, height / (height - other));
        const double clear_m = distance_outside(corners, normal, crossing) - SEAM_M;
        const double soft_m = CB_MIN(SOFT_SLOPE * fabs(height) / length, tree->soft_m);
        if (clear_m <= 0) {
            glimpse->share = 0;
        } else if (clear_m < glimpse->share * soft_m) {
            glimpse->share = clear_m / soft_m;
        }
    }
}

static cb_wall_box reach_of(const cb_wall_tree *tree, cb_vec3 from, const cb_glimpse *glimpses,
                            size_t count)
{
    cb_box box = {from, from};
    for (size_t i = 0; i < count; i++) {
        box = glimpses[i].share > 0 ? cb_box_include(box, glimpses[i].at) : box;
    }
    const double margin = tree->soft_m + 2 * SEAM_M;
    return (cb_wall_box){
        {(float)(box.min.x - margin), (float)(box.min.y - margin), (float)(box.min.z - margin)},
        {(float)(box.max.x + margin), (float)(box.max.y + margin), (float)(box.max.z + margin)}};
}

static bool overlap(const cb_wall_box *a, const cb_wall_box *b)
{
    return a->min[0] <= b->max[0] && b->min[0] <= a->max[0] && a->min[2] <= b->max[2] &&
           b->min[2] <= a->max[2] && a->min[1] <= b->max[1] && b->min[1] <= a->max[1];
}

static bool wall_overlaps(const cb_wall_tree *tree, const cb_wall *wall, const cb_wall_box *box)
{
    const float *a = tree->points[wall->corners[0]].at, *b = tree->points[wall->corners[1]].at,
                *c = tree->points[wall->corners[2]].at;
    for (int axis = 0; axis < 3; axis++) {
        if (CB_MIN(CB_MIN(a[axis], b[axis]), c[axis]) > box->max[axis] ||
            CB_MAX(CB_MAX(a[axis], b[axis]), c[axis]) < box->min[axis]) {
            return false;
        }
    }
    return true;
}

void cb_wall_tree_hide(const cb_wall_tree *tree, cb_vec3 from, cb_glimpse *glimpses, size_t count)
{
    const cb_wall_box reach = reach_of(tree, from, glimpses, count);
    uint32_t stack[MAX_DEPTH] = {1};
    for (size_t depth = 1; depth > 0;) {
        const uint32_t box = stack[--depth];
        if (!overlap(&tree->boxes[box], &reach)) {
            continue;
        }
        if (box < tree->leaf_count) {
            stack[depth++] = 2 * box + 1;
            stack[depth++] = 2 * box;
            continue;
        }
        const uint32_t leaf = box - tree->leaf_count, end = cb_wall_tree_first(tree, leaf + 1);
        for (uint32_t i = cb_wall_tree_first(tree, leaf); i < end; i++) {
            if (wall_overlaps(tree, &tree->walls[i], &reach)) {
                hide_behind(tree, &tree->walls[i], from, glimpses, count);
            }
        }
    }
}
