// The public calls that look at points and segments.
#include "base/def.h"
#include "base/status.h"
#include "runtime/air/query.h"

static cb_status choose_sieve(const cb_air_query *query, uint32_t media, cb_sieve *sieve)
{
    if (!query || (media & ~query->media)) {
        return CB_ERR_ARGUMENT;
    }
    *sieve = cb_air_sieve_of(query, media ? media : query->media);
    return CB_OK;
}

static bool has_voxel(const cb_air_cell *cell, uint8_t plane, const int32_t voxel[3])
{
    return cb_octree_is_closed(
        cell->tree, (cb_sieve){plane, CB_SIEVE_ANY}, (uint32_t)voxel[0] % CB_CELL_VOXELS,
        (uint32_t)voxel[1] % CB_CELL_VOXELS, (uint32_t)voxel[2] % CB_CELL_VOXELS);
}

// Of every voxel that the point touches, as a cast sees them. Zero if one is absent.
static uint32_t medium_at(const cb_air *air, cb_vec3 at)
{
    const double scale = 1 / air->voxel_m;
    const double point[3] = {at.x * scale, at.y * scale, at.z * scale};
    const double most = (double)CB_AIR_CELL_LIMIT * CB_CELL_VOXELS;
    uint32_t medium = 0;
    for (int corner = 0; corner < 8; corner++) {
        int32_t voxel[3];
        int32_t place[3];
        for (int axis = 0; axis < 3; axis++) {
            const double skin = corner >> axis & 1 ? CB_AIR_SKIN : -CB_AIR_SKIN;
            voxel[axis] = (int32_t)floor(CB_CLAMP(point[axis] + skin, -most, most));
            place[axis] = (int32_t)floor((double)voxel[axis] / CB_CELL_VOXELS);
        }
        const cb_cell_key key = {place[0], place[1], place[2]};
        const cb_air_cell *cell = cb_air_cell_at(air, key);
        if (!cell && cb_air_is_absent(air, key)) {
            return 0;
        }
        medium |= cell && has_voxel(cell, CB_OCTREE_WET, voxel) ? CB_MEDIUM_WATER : 0;
        medium |= cell && has_voxel(cell, CB_OCTREE_SUBMERGED, voxel) ? 0 : CB_MEDIUM_AIR;
    }
    return medium;
}

cb_status cb_air_test_point(cb_air_query *query, cb_vec3 at, uint32_t *medium)
{
    if (!query || !cb_point_is_sane(at)) {
        return CB_ERR_ARGUMENT;
    }
    if (medium) {
        *medium = medium_at(query->air, at);
    }
    return cb_air_test(query->air, cb_air_sieve_of(query, query->media), at);
}

cb_status cb_air_find_nearest(cb_air_query *query, uint32_t media, cb_vec3 at, double within_m,
                              cb_vec3 *point)
{
    cb_sieve sieve;
    CB_TRY(choose_sieve(query, media, &sieve));
    if (!point || !cb_point_is_sane(at) || !(within_m >= 0)) {
        return CB_ERR_ARGUMENT;
    }
    return cb_air_nearest(query->air, sieve, at, within_m, point);
}

// Cuts the hit short where the segment leaves the box, from within.
static void stop_at_bounds(cb_box box, cb_vec3 from, cb_vec3 to, cb_air_hit *hit)
{
    const double starts[3] = {from.x, from.y, from.z};
    const double ends[3] = {to.x, to.y, to.z};
    const double lows[3] = {box.min.x, box.min.y, box.min.z};
    const double highs[3] = {box.max.x, box.max.y, box.max.z};
    for (int axis = 0; axis < 3; axis++) {
        const double wall = CB_CLAMP(ends[axis], lows[axis], highs[axis]);
        if (wall == ends[axis]) {
            continue;
        }
        const double fraction = (wall - starts[axis]) / (ends[axis] - starts[axis]);
        if (fraction <= hit->fraction) {
            const double sign = wall < ends[axis] ? -1 : 1;
            const cb_vec3 at = cb_lerp(from, to, fraction);
            hit->blocked = true;
            hit->fraction = fraction;
            hit->normal =
                (cb_vec3){axis == 0 ? sign : 0, axis == 1 ? sign : 0, axis == 2 ? sign : 0};
            hit->point = cb_box_nearest(box, at);
        }
    }
}

cb_status cb_air_cast_agent(cb_air_query *query, uint32_t media, cb_vec3 from, cb_vec3 to,
                            cb_air_hit *hit)
{
    cb_sieve sieve;
    CB_TRY(choose_sieve(query, media, &sieve));
    if (!cb_point_is_sane(from) || !cb_point_is_sane(to)) {
        return CB_ERR_ARGUMENT;
    }
    const cb_box bounds = query->air->settings.bounds;
    if (cb_box_distance(bounds, from) > 0) {
        return cb_def_write(hit, &(cb_air_hit){.blocked = true, .point = from}, sizeof *hit);
    }
    cb_air_hit at_bounds = {.point = to, .fraction = 1};
    stop_at_bounds(bounds, from, to, &at_bounds);
    cb_air_hit within;
    CB_TRY(cb_air_sweep(query->air, sieve, from, at_bounds.point, 0, &within));
    within.fraction *= at_bounds.fraction;
    return cb_def_write(hit, within.blocked ? &within : &at_bounds, sizeof *hit);
}

cb_status cb_air_cast_sphere(cb_air_query *query, cb_vec3 from, cb_vec3 to, double radius_m,
                             cb_air_hit *hit)
{
    if (!query || !cb_point_is_sane(from) || !cb_point_is_sane(to) ||
        !(radius_m >= 0 && radius_m <= CB_FARTHEST_M)) {
        return CB_ERR_ARGUMENT;
    }
    cb_air_hit ours;
    CB_TRY(cb_air_sweep(query->air, (cb_sieve){CB_OCTREE_SOLID, CB_SIEVE_ANY}, from, to, radius_m,
                        &ours));
    return cb_def_write(hit, &ours, sizeof ours);
}

cb_status cb_air_cast_ray(cb_air_query *query, cb_vec3 from, cb_vec3 to, cb_air_hit *hit)
{
    return cb_air_cast_sphere(query, from, to, 0, hit);
}
