#include "runtime/motion/clearance.h"

#include "base/status.h"
#include "runtime/air/query.h"
#include "runtime/motion/curve.h"

// In voxels. A curve is halved until it bulges less than the first, and while that is blocked,
// until it bulges less than the second. Below the third it is a line.
#define WIDEST_BULGE 0.25
#define FINEST_BULGE 1e-5
#define NO_BULGE (CB_AIR_SKIN / 4)

enum { MAX_HALVINGS = 24 };

cb_status cb_space_at(cb_air_query *query, cb_vec3 point, cb_space *space)
{
    uint32_t medium = 0;
    CB_TRY(cb_air_test_point(query, point, &medium));
    if (medium != CB_MEDIUM_AIR && medium != CB_MEDIUM_WATER) {
        return CB_OFF_MESH; // Only a transition crosses the surface.
    }
    *space = (cb_space){query, medium == CB_MEDIUM_WATER};
    return CB_OK;
}

uint64_t cb_space_epoch(cb_space space)
{
    return space.query ? space.query->air->epoch : 0;
}

static cb_status cast_once(cb_space space, cb_vec3 from, cb_vec3 to, double *free_part)
{
    *free_part = 1;
    if (!space.query) {
        return CB_OK;
    }
    cb_air_hit hit = {.struct_size = sizeof hit};
    const uint32_t medium = space.water ? CB_MEDIUM_WATER : CB_MEDIUM_AIR;
    const cb_status status = cb_air_cast_agent(space.query, medium, from, to, &hit);
    if (status == CB_OK && !hit.blocked) {
        return CB_OK;
    }
    *free_part = hit.fraction;
    return status == CB_NOT_LOADED ? status : CB_UNREACHABLE;
}

cb_status cb_space_cast(cb_space space, cb_vec3 from, cb_vec3 to, double *free_part)
{
    const cb_status status = cast_once(space, from, to, free_part);

    // A cast does not say where it came to an absent zone.
    double beyond = 1;
    for (int i = 0; i < MAX_HALVINGS && status == CB_NOT_LOADED; i++) {
        const double middle = (*free_part + beyond) / 2;
        *(cb_space_sees(space, from, cb_lerp(from, to, middle)) ? free_part : &beyond) = middle;
    }
    return status;
}

bool cb_space_sees(cb_space space, cb_vec3 from, cb_vec3 to)
{
    double free_part;
    return cast_once(space, from, to, &free_part) == CB_OK;
}

// Sweeps a cube that is smaller than a voxel. Any voxel that overlaps such a cube holds one of its
// corners, so eight rays test the whole volume.
static cb_status cast_cube(cb_space space, cb_vec3 from, cb_vec3 to, double half_m)
{
    for (int i = 0; i < 8; i++) {
        const cb_vec3 offset = {i & 1 ? half_m : -half_m, i & 2 ? half_m : -half_m,
                                i & 4 ? half_m : -half_m};
        double free_part;
        CB_TRY(cast_once(space, cb_add(from, offset), cb_add(to, offset), &free_part));
    }
    return CB_OK;
}

static cb_status cast_part(cb_space space, const cb_curve *curve, int halvings, double *free_part)
{
    const cb_vec3 from = curve->points[0], to = curve->points[3];
    const double bulge_m = cb_curve_bulge(curve), bulge = bulge_m / space.query->air->voxel_m;
    if (bulge <= NO_BULGE) {
        return cb_space_cast(space, from, to, free_part);
    }
    cb_status status = bulge <= WIDEST_BULGE ? cast_cube(space, from, to, bulge_m) : CB_UNREACHABLE;
    *free_part = status == CB_OK;
    if (status == CB_OK || bulge <= FINEST_BULGE || halvings == MAX_HALVINGS) {
        return status;
    }
    cb_curve halves[2];
    cb_curve_split(curve, 0.5, &halves[0], &halves[1]);
    status = CB_OK;
    for (int i = 0; i < 2 && status == CB_OK; i++) {
        status = cast_part(space, &halves[i], halvings + 1, free_part);
        *free_part = (i + *free_part) / 2;
    }
    return status;
}

cb_status cb_space_cast_curve(cb_space space, const cb_curve *curve, double *free_part)
{
    *free_part = 1;
    return space.query ? cast_part(space, curve, 0, free_part) : CB_OK;
}
