#include "builders/solid/sight.h"

bool cb_sight_is_walled(const cb_mesh *mesh, size_t count, cb_vec3 from, cb_vec3 direction,
                        double near_units)
{
    double nearest = INFINITY;
    bool is_back = false;
    for (size_t t = 0; t < count; t++) {
        const uint32_t *corners = mesh->triangles.items[t].corners;
        const cb_vec3 a = cb_sub(mesh->vertices.items[corners[0]], from);
        const cb_vec3 b = cb_sub(mesh->vertices.items[corners[1]], from);
        const cb_vec3 c = cb_sub(mesh->vertices.items[corners[2]], from);
        const double u = cb_dot(direction, cb_cross(b, c)), v = cb_dot(direction, cb_cross(c, a));
        if (u * v < 0) {
            continue;
        }
        const double w = cb_dot(direction, cb_cross(a, b)), facing = u + v + w;
        if (u * w < 0 || v * w < 0 || facing == 0) {
            continue;
        }
        // A neighbour's wall may stand a little inside the hole.
        const double distance = cb_dot(a, cb_cross(b, c)) / facing;
        if (distance > -near_units && distance < nearest) {
            nearest = distance;
            is_back = facing > 0;
        }
    }
    return is_back || nearest <= near_units;
}
