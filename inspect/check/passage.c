#include "inspect/check/passage.h"

#include <string.h>

enum { TURN_DEGREES = 15, TURN_SIZES = 14 };

static const double blade_m = 1e-3; // Half the thickness of the upright plate that is swept.

// The heights between which a triangle is in the agent's way.
typedef struct band {
    double low_m, high_m;
} band;

double cb_passage_sure_width(double radius_m, double cell_m, bool is_along_grid)
{
    const double cells = CB_MAX(ceil(radius_m / cell_m - 1e-9), 1);
    return (2 * cells + (is_along_grid ? 2 : 4)) * cell_m;
}

static double cell_of(const cb_passage_gauge *gauge)
{
    return gauge->settings->tile_size_m / gauge->settings->tile_cells;
}

double cb_passage_widest(const cb_passage_gauge *gauge)
{
    return cb_passage_sure_width(gauge->agent->radius_m, cell_of(gauge), false);
}

// A step that the navmesh takes however its heights round, so that none is blamed on cell_size.
static double sure_step(const cb_passage_gauge *gauge)
{
    const double unit_m = gauge->settings->cell_height_m;
    return CB_MAX(floor(gauge->agent->climb_m / unit_m + 1e-9) - 1, 0.5) * unit_m;
}

static bool is_floor(const cb_passage_gauge *gauge, const cb_collision_hit *hit)
{
    for (size_t i = 0; i < gauge->origins->barred_materials.count; i++) {
        if (strcmp(hit->material, gauge->origins->barred_materials.items[i]) == 0) {
            return false;
        }
    }
    return hit->normal.y >= cos(gauge->agent->slope_degrees * CB_PI / 180) - 1e-6;
}

// Moves the point up or down to a floor within `reach_m`.
static cb_status settle(const cb_passage_gauge *gauge, double reach_m, cb_vec3 *at)
{
    const cb_vec3 up = {0, reach_m, 0};
    cb_collision_hit hit = {.struct_size = sizeof hit};
    CB_TRY(cb_collision_cast_ray(gauge->world, cb_add(*at, up), cb_sub(*at, up), &hit));
    *at = hit.position;
    return hit.blocked && is_floor(gauge, &hit) ? CB_OK : CB_NOT_FOUND;
}

static cb_vec3 side_of(const cb_passage *passage)
{
    const cb_vec3 way = passage->half_way;
    return cb_scale((cb_vec3){-way.z, 0, way.x}, 1 / cb_length(way));
}

// Sweeps a plate as long as the passage to each side, and centres the passage between the two hits.
static cb_status measure(const cb_passage_gauge *gauge, band space, cb_passage *passage)
{
    const double most_m = cb_passage_widest(gauge);
    const cb_vec3 way = passage->half_way, side = side_of(passage);
    const cb_vec3 centre = {passage->middle.x, (space.low_m + space.high_m) / 2, passage->middle.z};
    const cb_vec3 half = {blade_m, (space.high_m - space.low_m) / 2, cb_length(way)};
    const double yaw = atan2(way.x, way.z), rotation[4] = {0, sin(yaw / 2), 0, cos(yaw / 2)};
    double room_m[2];
    for (int i = 0; i < 2; i++) {
        const cb_vec3 end = cb_add(centre, cb_scale(side, i == 0 ? most_m : -most_m));
        cb_collision_hit hit = {.struct_size = sizeof hit};
        CB_TRY(cb_collision_cast_box(gauge->world, centre, end, half, rotation, &hit));
        if (!hit.blocked || hit.depth_m > 0) {
            return CB_NOT_FOUND;
        }
        room_m[i] = hit.distance_m + blade_m;
        passage->jambs[i] = hit.point;
    }
    passage->width_m = room_m[0] + room_m[1];
    passage->middle = cb_add(passage->middle, cb_scale(side, (room_m[0] - room_m[1]) / 2));
    return passage->width_m < most_m ? CB_OK : CB_NOT_FOUND;
}

static cb_passage turned_by(const cb_passage *passage, double degrees)
{
    double sine, cosine;
    cb_sin_cos_degrees(degrees, &sine, &cosine);
    const cb_vec3 way = passage->half_way;
    return (cb_passage){
        .middle = passage->middle,
        .half_way = {way.x * cosine + way.z * sine, 0, way.z * cosine - way.x * sine}};
}

// Turns the passage, by less and less, until it is widest.
static cb_status square_up(const cb_passage_gauge *gauge, band space, cb_passage *passage)
{
    for (int step = 0; step < 2 * TURN_SIZES; step++) {
        const double degrees = 2 * TURN_DEGREES * pow(2.0 / 3, step >> 1);
        cb_passage turned = turned_by(passage, step % 2 ? -degrees : degrees);
        const cb_status status = measure(gauge, space, &turned);
        if (status == CB_NOT_LOADED) {
            return status;
        }
        if (status == CB_OK && turned.width_m > passage->width_m) {
            *passage = turned;
        }
    }
    return CB_OK;
}

// A passage that has been turned and centred must still lead from the one point to the other.
static cb_status join_ends(const cb_passage_gauge *gauge, band space, cb_vec3 from, cb_vec3 to,
                           const cb_passage *passage)
{
    const double radius_m = 0.9 * CB_MIN(gauge->agent->radius_m, (space.high_m - space.low_m) / 2);
    cb_vec3 legs[2][2] = {{from, cb_sub(passage->middle, passage->half_way)},
                          {to, cb_add(passage->middle, passage->half_way)}};
    for (int i = 0; i < 2; i++) {
        legs[i][0].y = legs[i][1].y = (space.low_m + space.high_m) / 2;
        cb_collision_hit hit = {.struct_size = sizeof hit};
        CB_TRY(cb_collision_cast_sphere(gauge->world, legs[i][0], legs[i][1], radius_m, &hit));
        if (hit.blocked) {
            return CB_NOT_FOUND;
        }
    }
    return CB_OK;
}

// Along its middle and under both of the agent's shoulders.
static cb_status walk_floor(const cb_passage_gauge *gauge, const cb_passage *passage)
{
    const int steps = (int)ceil(4 * cb_length(passage->half_way) / cell_of(gauge));
    const cb_vec3 shoulder = cb_scale(side_of(passage), gauge->agent->radius_m);
    for (int step = 0; step <= steps; step++) {
        const cb_vec3 on_line =
            cb_add(passage->middle, cb_scale(passage->half_way, 2.0 * step / steps - 1));
        for (int side = -1; side <= 1; side++) {
            cb_vec3 at = cb_add(on_line, cb_scale(shoulder, side));
            CB_TRY(settle(gauge, sure_step(gauge), &at));
        }
    }
    return CB_OK;
}

// Refines a first guess.
static cb_status try_passage(const cb_passage_gauge *gauge, cb_vec3 from, cb_vec3 to,
                             cb_passage *passage)
{
    const cb_vec3 waist = cb_add(passage->middle, (cb_vec3){0, gauge->agent->height_m / 2, 0});
    bool is_clear = false;
    CB_TRY(cb_collision_test_sight(gauge->world, cb_sub(waist, passage->half_way),
                                   cb_add(waist, passage->half_way), &is_clear));
    const band space = {CB_MIN(from.y, to.y) + sure_step(gauge),
                        CB_MAX(from.y, to.y) + gauge->agent->height_m - blade_m};
    if (!is_clear || space.low_m >= space.high_m) {
        return CB_NOT_FOUND;
    }
    CB_TRY(measure(gauge, space, passage));
    CB_TRY(square_up(gauge, space, passage));
    if (cb_passage_cell_size(gauge, passage) == 0) {
        return CB_NOT_FOUND;
    }
    CB_TRY(join_ends(gauge, space, from, to, passage));
    return walk_floor(gauge, passage);
}

cb_status cb_passage_find(const cb_passage_gauge *gauge, cb_vec3 from, cb_vec3 to,
                          cb_passage *passage)
{
    const double slack_m =
        gauge->agent->climb_m + CB_NAV_FLOOR_SLACK * gauge->settings->cell_height_m;
    CB_TRY(settle(gauge, slack_m, &from));
    CB_TRY(settle(gauge, slack_m, &to));
    const cb_vec3 half = {(to.x - from.x) / 2, 0, (to.z - from.z) / 2};
    const cb_passage straight = {
        cb_lerp(from, to, 0.5),
        .half_way = cb_scale(half, CB_MAX(1, gauge->agent->radius_m / cb_length(half)))};
    // The navmesh's edges follow a wall only roughly, and so does a way across at right angles.
    static const int turns[] = {0, 1, -1, 2, -2, 3, -3};
    cb_status status = CB_NOT_FOUND;
    for (size_t i = 0; status == CB_NOT_FOUND && i < CB_COUNT_OF(turns); i++) {
        *passage = turned_by(&straight, turns[i] * TURN_DEGREES);
        status = try_passage(gauge, from, to, passage);
    }
    return status;
}

bool cb_passage_is_along_grid(const cb_passage *passage)
{
    const cb_vec3 side = side_of(passage);
    return CB_MIN(fabs(side.x), fabs(side.z)) < 0.005;
}

double cb_passage_cell_size(const cb_passage_gauge *gauge, const cb_passage *passage)
{
    static const double sizes_m[] = {2,   1,    0.5,  0.4,  0.25,  0.2,  0.125,
                                     0.1, 0.08, 0.05, 0.04, 0.025, 0.02, 0.01};
    const bool is_along_grid = cb_passage_is_along_grid(passage);
    const double tile_m = gauge->settings->tile_size_m, radius_m = gauge->agent->radius_m;
    for (size_t i = 0; i < CB_COUNT_OF(sizes_m); i++) {
        const double cell_m = tile_m / ceil(tile_m / sizes_m[i] - 1e-9);
        if (cell_m < cell_of(gauge) && radius_m / cell_m <= CB_MAX_RADIUS_CELLS &&
            cb_passage_sure_width(radius_m, cell_m, is_along_grid) <= passage->width_m + blade_m) {
            return sizes_m[i];
        }
    }
    return 0;
}
