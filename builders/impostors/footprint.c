#include "builders/impostors/footprint.h"

enum { HEADINGS = 45 }; // In a quarter turn.

// The heading with the most wall. A mean would be pulled askew by one slanting side.
static cb_vec3 wall_axis(const cb_building *building)
{
    cb_vec3 sums[HEADINGS + 1] = {0};
    for (size_t i = 0; i < building->face_count; i++) {
        const cb_vec3 normal = cb_corners_normal(building->faces[i].corners);
        if (normal.x == 0 && normal.z == 0) {
            continue;
        }
        const bool same_signs =
            normal.x != 0 && (normal.z == 0 || (normal.x > 0) == (normal.z > 0));
        const double x = fabs(same_signs ? normal.x : normal.z);
        const double z = fabs(same_signs ? normal.z : normal.x);
        const int heading = (int)(HEADINGS * z / (x + z) + 0.5);
        const cb_vec3 turned = heading < HEADINGS ? (cb_vec3){x, 0, z} : (cb_vec3){z, 0, -x};
        sums[heading % HEADINGS] = cb_add(sums[heading % HEADINGS], turned);
    }
    cb_vec3 best = sums[0];
    for (int i = 1; i < HEADINGS; i++) {
        best = cb_dot(sums[i], sums[i]) > cb_dot(best, best) ? sums[i] : best;
    }
    const double length = cb_length(best);
    if (fabs(best.z) <= 1e-6 * length) {
        return (cb_vec3){1, 0, 0};
    }
    return cb_scale(best.z > 0 ? best : (cb_vec3){-best.z, 0, best.x}, 1 / length);
}

cb_footprint cb_footprint_of(const cb_building *building)
{
    const cb_vec3 axis = wall_axis(building);
    cb_footprint footprint = {
        {axis, {0, 1, 0}, {-axis.z, 0, axis.x}, building->faces[0].corners[0]}, cb_box_empty()};
    for (size_t i = 0; i < building->face_count; i++) {
        for (int k = 0; k < 3; k++) {
            const cb_vec3 at = cb_footprint_local(&footprint, building->faces[i].corners[k]);
            footprint.box = cb_box_include(footprint.box, at);
        }
    }
    return footprint;
}
