#include "base/maths.h"

cb_transform cb_transform_compose(const cb_transform *outer, const cb_transform *inner)
{
    return (cb_transform){
        cb_transform_vector(outer, inner->x), cb_transform_vector(outer, inner->y),
        cb_transform_vector(outer, inner->z), cb_transform_point(outer, inner->origin)};
}

cb_transform cb_transform_from_parts(cb_vec3 scale, const double rotation[4], cb_vec3 position)
{
    const double x = rotation[0], y = rotation[1], z = rotation[2], w = rotation[3];
    const double s = 2 / (x * x + y * y + z * z + w * w);
    const cb_vec3 ax = {1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)};
    const cb_vec3 ay = {s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)};
    const cb_vec3 az = {s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)};
    return (cb_transform){cb_scale(ax, scale.x), cb_scale(ay, scale.y), cb_scale(az, scale.z),
                          position};
}

static cb_vec3 magnitudes(cb_vec3 v)
{
    return (cb_vec3){fabs(v.x), fabs(v.y), fabs(v.z)};
}

cb_box cb_transform_box(const cb_transform *t, cb_box box)
{
    if (cb_box_is_empty(box)) {
        return box;
    }
    const cb_transform spread = {magnitudes(t->x), magnitudes(t->y), magnitudes(t->z), {0, 0, 0}};
    const cb_vec3 centre = cb_transform_point(t, cb_lerp(box.min, box.max, 0.5));
    const cb_vec3 half = cb_transform_vector(&spread, cb_scale(cb_sub(box.max, box.min), 0.5));
    return (cb_box){cb_sub(centre, half), cb_add(centre, half)};
}

void cb_sin_cos_degrees(double degrees, double *sine, double *cosine)
{
    const double turn = fmod(degrees, 360), quarters = round(turn / 90);
    const double x = (turn - 90 * quarters) * (CB_PI / 180);

    // Within 45 degrees of an axis, nine Taylor terms reach a double's precision.
    double s = 1, c = 1;
    for (int n = 18; n > 0; n -= 2) {
        s = 1 - s * x * x / (n * (n + 1));
        c = 1 - c * x * x / (n * (n - 1));
    }
    s *= x;

    const double by_quarter[4] = {s, c, 0 - s, 0 - c};
    const int quarter = isfinite(quarters) ? (int)quarters + 4 : 0;
    *sine = by_quarter[quarter % 4];
    *cosine = by_quarter[(quarter + 1) % 4];
}
