#include "citybake/collision.h"

#include "base/def.h"
#include "base/status.h"
#include "runtime/collision/cast.h"
#include "runtime/world.h"
#include "runtime/zone_collision.h"
#include "runtime/zones.h"

#define MAX_COORDINATE_M 1e9
#define MAX_SIZE_M 1e4

// A shape that is all skin has no core to be stopped, so it is cast as a ray.
#define MIN_SIZE_M (2 * CB_COLLISION_SKIN_M)

const cb_collision *cb_world_collision(const cb_world *world)
{
    return cb_world_zones(world)->collision;
}

static bool is_point(cb_vec3 at)
{
    return fabs(at.x) <= MAX_COORDINATE_M && fabs(at.y) <= MAX_COORDINATE_M &&
           fabs(at.z) <= MAX_COORDINATE_M;
}

static bool is_size(double size_m)
{
    return size_m >= 0 && size_m <= MAX_SIZE_M;
}

static cb_status run(const cb_collision *collision, cb_vec3 from, cb_vec3 to, cb_cast *cast,
                     cb_cast_result *result)
{
    if (!is_point(from) || !is_point(to)) {
        return CB_ERR_ARGUMENT;
    }
    if (!collision) {
        return CB_NOT_FOUND;
    }
    cast->length_m = cb_distance(from, to);
    cast->direction = cast->length_m > 1e-100 ? cb_scale(cb_sub(to, from), 1 / cast->length_m)
                                              : (cb_vec3){0, -1, 0};
    cb_cast_run(collision, from, cast, result);
    return CB_OK;
}

// Measured from the cast's start, as `centre` is.
static cb_vec3 point_touched(const cb_cast *cast, const cb_vec3 corners[3], cb_vec3 centre)
{
    switch (cast->shape) {
    case CB_CAST_SPHERE:
        return cb_triangle_nearest(corners, centre);
    case CB_CAST_BOX:
        return cb_contact_box_point(cast, corners, centre);
    default:
        return centre;
    }
}

static cb_status find_hit(const cb_collision *collision, cb_vec3 from, cb_vec3 to, cb_cast *cast,
                          cb_collision_hit *hit)
{
    cb_cast_result result;
    CB_TRY(hit ? run(collision, from, to, cast, &result) : CB_ERR_ARGUMENT);
    const cb_contact *contact = &result.contact;
    const double met_m = CB_MAX(contact->distance_m, 0);
    const bool absent = result.absent_m < INFINITY && result.absent_m <= met_m;
    cb_collision_hit ours = {.distance_m = cast->length_m, .position = to, .material = ""};
    if (absent) {
        ours.distance_m = result.absent_m;
        ours.position = cb_add(from, cb_scale(cast->direction, result.absent_m));
    } else if (met_m < INFINITY) {
        const cb_vec3 centre = cb_scale(cast->direction, met_m);
        ours.blocked = true;
        ours.distance_m = met_m;
        ours.position = cb_add(from, centre);
        ours.point = cb_add(from, point_touched(cast, result.corners, centre));
        ours.normal = cb_scale(contact->normal, 1 / cb_length(contact->normal));
        ours.depth_m = met_m - contact->distance_m;
        ours.material = cb_collision_material_name(collision, result.material);
    }
    CB_TRY(cb_def_write(hit, &ours, sizeof ours));
    return absent ? CB_NOT_LOADED : CB_OK;
}

cb_status cb_collision_cast_ray(const cb_world *world, cb_vec3 from, cb_vec3 to,
                                cb_collision_hit *hit)
{
    return cb_collision_cast_sphere(world, from, to, 0, hit);
}

cb_status cb_collision_cast_among(const cb_collision *collision, cb_vec3 from, cb_vec3 to,
                                  double radius_m, cb_collision_hit *hit)
{
    cb_cast cast = {.shape = radius_m > MIN_SIZE_M ? CB_CAST_SPHERE : CB_CAST_RAY,
                    .radius_m = radius_m};
    return is_size(radius_m) ? find_hit(collision, from, to, &cast, hit) : CB_ERR_ARGUMENT;
}

cb_status cb_collision_cast_sphere(const cb_world *world, cb_vec3 from, cb_vec3 to, double radius_m,
                                   cb_collision_hit *hit)
{
    return world ? cb_collision_cast_among(cb_world_collision(world), from, to, radius_m, hit)
                 : CB_ERR_ARGUMENT;
}

cb_status cb_collision_cast_box(const cb_world *world, cb_vec3 from, cb_vec3 to,
                                cb_vec3 half_size_m, const double rotation[4],
                                cb_collision_hit *hit)
{
    const double *q = rotation ? rotation : (const double[]){0, 0, 0, 1};
    if (!world || !is_size(half_size_m.x) || !is_size(half_size_m.y) || !is_size(half_size_m.z) ||
        !isnormal(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3])) {
        return CB_ERR_ARGUMENT;
    }
    const cb_transform frame = cb_transform_from_parts((cb_vec3){1, 1, 1}, q, (cb_vec3){0, 0, 0});
    const double largest_m = CB_MAX(CB_MAX(half_size_m.x, half_size_m.y), half_size_m.z);
    cb_cast cast = {.shape = largest_m > MIN_SIZE_M ? CB_CAST_BOX : CB_CAST_RAY,
                    .half_size_m = half_size_m,
                    .axes = {frame.x, frame.y, frame.z}};
    return find_hit(cb_world_collision(world), from, to, &cast, hit);
}

cb_status cb_collision_test_sight(const cb_world *world, cb_vec3 from, cb_vec3 to, bool *clear)
{
    cb_cast cast = {.shape = CB_CAST_SIGHT};
    cb_cast_result result;
    CB_TRY(world && clear ? run(cb_world_collision(world), from, to, &cast, &result)
                          : CB_ERR_ARGUMENT);
    const bool blocked = result.contact.distance_m < INFINITY;
    *clear = !blocked && result.absent_m == INFINITY;
    return blocked || *clear ? CB_OK : CB_NOT_LOADED;
}
