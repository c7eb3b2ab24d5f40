#include "builders/solid/sleeve.h"

#define ALIGNED 0.7     // The cosine of the most that an end may turn from the axis.
#define LEAST_END 0.5   // Of the larger end's area.
#define SLAB_REACH 0.02 // Of an end's width. A roof any higher is a canopy over a yard.
#define PANE_REACH 0.5  // Of another hole's width, since doors and panes are set back.
#define INSET 0.05      // Of a hole's width.

enum { RIM_SAMPLES = 8 };

// A coping covers only the rim, and a bridge only the middle, so both are sampled.
static size_t sample(cb_holes *holes, const cb_mesh_hole *hole, cb_vec3 outward, cb_vec3 *points)
{
    const double inset = INSET * cb_hole_width(hole);
    double walked = 0;
    size_t count = 0;
    for (size_t i = 0; i < holes->edges.count && count < RIM_SAMPLES; i++) {
        const cb_patch_edge edge = holes->edges.items[i];
        if (cb_hole_at(holes, edge.from) != hole) {
            continue;
        }
        const cb_vec3 from = holes->mesh->vertices.items[edge.from];
        const cb_vec3 to = holes->mesh->vertices.items[edge.to];
        const double length = cb_distance(from, to);
        walked += length;
        if (length > 4 * inset && walked * RIM_SAMPLES > (double)count * hole->perimeter) {
            const cb_vec3 inward = cb_cross(cb_sub(to, from), outward);
            points[count++] = cb_add(cb_lerp(from, to, 0.5), cb_scale(inward, inset / length));
        }
    }
    points[count] = hole->middle;
    return count + 1;
}

// Widens `gap` to the hole's width, unless something covers it.
static bool note_gap(cb_holes *holes, const cb_mesh_hole *hole, double reach_share, double *gap)
{
    const double width = cb_hole_width(hole);
    if (!(width > *gap)) {
        return true;
    }
    // Sampling reads the whole rim, so it too ends with the sight's tries.
    bool covered = holes->sight.tries_left > 0;
    holes->sight.tries_left -= (int64_t)holes->edges.count;
    const cb_vec3 outward = cb_scale(hole->normal, 1 / cb_length(hole->normal));
    cb_vec3 points[RIM_SAMPLES + 1];
    const size_t count = covered ? sample(holes, hole, outward, points) : 0;
    for (size_t i = 0; i < count && covered; i++) {
        if (!cb_sight_look(&holes->sight, points[i], outward, reach_share * width, &covered)) {
            return false;
        }
    }
    *gap = covered ? *gap : width;
    return true;
}

// Which end a hole is at: 0 along the axis, 1 against it, and -1 for a hole in the walls.
static int end_of(const cb_mesh_hole *hole, cb_vec3 axis)
{
    const double along = cb_dot(hole->normal, axis);
    return fabs(along) <= ALIGNED * cb_length(hole->normal) ? -1 : along < 0;
}

// That of the largest hole, if others face the opposite way.
static bool find_axis(const cb_holes *holes, cb_vec3 *axis)
{
    double largest = 0, areas[2] = {0, 0};
    for (size_t i = 0; i < holes->holes.count; i++) {
        const double area = cb_length(holes->holes.items[i].normal);
        if (area > largest) {
            largest = area;
            *axis = cb_scale(holes->holes.items[i].normal, 1 / area);
        }
    }
    for (size_t i = 0; largest > 0 && i < holes->holes.count; i++) {
        const int end = end_of(&holes->holes.items[i], *axis);
        if (end >= 0) {
            areas[end] += cb_length(holes->holes.items[i].normal);
        }
    }
    return largest > 0 && areas[1] >= LEAST_END * areas[0];
}

bool cb_sleeve_find(cb_holes *holes, cb_piece *piece)
{
    cb_sleeve sleeve = {0};
    if (!(piece->volume > 0 && isfinite(piece->gap)) || !find_axis(holes, &sleeve.axis)) {
        return true;
    }
    for (size_t i = 0; i < holes->holes.count; i++) {
        const cb_mesh_hole *hole = &holes->holes.items[i];
        const int end = end_of(hole, sleeve.axis);
        if (!(end < 0 ? note_gap(holes, hole, PANE_REACH, &sleeve.wall_gap)
                      : note_gap(holes, hole, SLAB_REACH, &sleeve.end_gaps[end]))) {
            return false;
        }
    }
    piece->sleeve = sleeve;
    return true;
}

bool cb_sleeve_is_shut(const cb_sleeve *sleeve)
{
    return cb_length(sleeve->axis) > 0 &&
           sleeve->end_gaps[0] + sleeve->end_gaps[1] + sleeve->wall_gap == 0;
}
