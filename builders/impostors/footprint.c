#include "builders/impostors/footprint.h"

enum { HEADINGS = 45 }; // In a quarter turn.

// The largest wall of the heading that has the most. A mean would be pulled askew by a slanting
// side, and differently for each placing of a model.
static cb_vec3 wall_axis(const cb_building *building)
{
    double areas[HEADINGS] = {0};
    cb_vec3 largest[HEADINGS] = {0};
    for (size_t i = 0; i < building->face_count; i++) {
        const cb_vec3 normal = cb_corners_normal(building->faces[i].corners);
        const bool same_signs = (normal.x > 0) == (normal.z > 0);
        const cb_vec3 turned = {fabs(same_signs ? normal.x : normal.z), 0,
                                fabs(same_signs ? normal.z : normal.x)};
        const double area = cb_length(turned);
        if (area > 0) {
            const int heading = (int)(HEADINGS * turned.z / (turned.x + turned.z) + 0.5) % HEADINGS;
            areas[heading] += area;
            largest[heading] = area > cb_length(largest[heading]) ? turned : largest[heading];
        }
    }
    int best = 0;
    for (int i = 1; i < HEADINGS; i++) {
        best = areas[i] > areas[best] ? i : best;
    }
    const cb_vec3 axis = largest[best];
    const bool is_square = CB_MIN(axis.x, axis.z) <= 1e-9 * cb_length(axis);
    return is_square ? (cb_vec3){1, 0, 0} : cb_normalise(axis);
}

cb_building_footprint cb_footprint_of(const cb_building *building)
{
    const cb_vec3 axis = wall_axis(building);
    cb_building_footprint footprint = {
        {axis, {0, 1, 0}, {-axis.z, 0, axis.x}, building->faces[0].corners[0]}, cb_box_empty()};
    for (size_t i = 0; i < building->face_count; i++) {
        for (int k = 0; k < 3; k++) {
            const cb_vec3 at = cb_footprint_local(&footprint, building->faces[i].corners[k]);
            footprint.box = cb_box_include(footprint.box, at);
        }
    }
    return footprint;
}
