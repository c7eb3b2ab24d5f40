// The public calls of citybake/light.h.
#include "base/def.h"
#include "runtime/scenery/light/blend.h"
#include "runtime/scenery/light/product.h"
#include "runtime/world.h"

#define MAX_COORDINATE_M 1e8

// How far off its surface a point is taken: more than a stored wall strays from the real one.
#define LIFT_M 0.03

// For a point that this takes across a narrow gap and into a solid.
#define LOW_LIFT_M 0.005

cb_status cb_light_get_sky(const cb_world *world, cb_sky *sky)
{
    if (!world || !sky) {
        return CB_ERR_ARGUMENT;
    }
    const cb_zones *zones = cb_world_zones(world);
    if (!zones->skies) {
        return CB_NOT_FOUND;
    }
    const cb_sky *present = &zones->skies->items[cb_skies_present(zones->skies, zones->store)].sky;
    return cb_def_write(sky, present, sizeof *present);
}

static bool is_in_range(cb_vec3 at)
{
    return fabs(at.x) <= MAX_COORDINATE_M && fabs(at.y) <= MAX_COORDINATE_M &&
           fabs(at.z) <= MAX_COORDINATE_M;
}

// A cell has its four columns in one, two or four tiles.
static cb_status add_tiles(const cb_zones *zones, cb_light_blend *blend)
{
    int32_t xs[2], zs[2];
    for (int i = 0; i < 2; i++) {
        xs[i] = cb_light_tile_of(blend->cell.low.x + i, blend->spacing_m, blend->tile_size_m);
        zs[i] = cb_light_tile_of(blend->cell.low.z + i, blend->spacing_m, blend->tile_size_m);
    }
    const int x_count = xs[0] == xs[1] ? 1 : 2, z_count = zs[0] == zs[1] ? 1 : 2;
    const cb_light_grid *grids[4] = {0};
    cb_status status = CB_OK;
    for (int z = 0; z < z_count; z++) {
        for (int x = 0; x < x_count; x++) {
            const unsigned columns =
                (x_count == 1 ? 0xFU : 0x5U << x) & (z_count == 1 ? 0xFU : 0x3U << 2 * z);
            if (cb_light_find_grid(zones, xs[x], zs[z], &grids[2 * z + x]) == CB_OK) {
                cb_light_blend_add(blend, grids[2 * z + x], columns);
            } else {
                status = CB_NOT_LOADED;
            }
        }
    }
    const bool is_hidden = blend->weight == 0;
    for (int i = 0; i < 4 && is_hidden; i++) {
        if (grids[i]) {
            cb_light_blend_widen(blend, grids[i]);
        }
    }
    return status;
}

static cb_status blend_at(const cb_zones *zones, cb_vec3 at, cb_light_blend *blend)
{
    const cb_skies *skies = zones->skies;
    const uint32_t lighting = cb_skies_present(skies, zones->store);
    *blend = (cb_light_blend){.at = at,
                              .cell = cb_light_cell_at(at, skies->spacing_m),
                              .spacing_m = skies->spacing_m,
                              .tile_size_m = zones->store->table.source.tile_size_m,
                              .lighting = lighting,
                              .sky = &skies->items[lighting].sky};
    return add_tiles(zones, blend);
}

cb_status cb_light_sample(const cb_world *world, cb_vec3 at, const cb_vec3 *normal,
                          cb_light_cube *cube)
{
    if (!world || !cube) {
        return CB_ERR_ARGUMENT;
    }
    *cube = (cb_light_cube){0};
    if (!is_in_range(at) || (normal && !is_in_range(*normal))) {
        return CB_ERR_ARGUMENT;
    }
    const cb_zones *zones = cb_world_zones(world);
    if (!zones->skies) {
        return CB_NOT_FOUND;
    }
    const double length = normal ? cb_length(*normal) : 0;
    const cb_vec3 up = length > 0 ? cb_scale(*normal, 1 / length) : (cb_vec3){0};
    cb_light_blend blend;
    cb_status status = blend_at(zones, cb_add(at, cb_scale(up, LIFT_M)), &blend);
    if (status == CB_OK && blend.weight == 0 && length > 0) {
        status = blend_at(zones, cb_add(at, cb_scale(up, LOW_LIFT_M)), &blend);
    }
    if (status == CB_NOT_LOADED && blend.weight == 0) {
        cb_light_blend_add(&blend, NULL, 0xF);
    }
    cb_light_blend_finish(&blend, cube);
    return status;
}

cb_status cb_light_sample_many(const cb_world *world, const cb_vec3 *points, const cb_vec3 *normals,
                               size_t count, cb_light_cube *cubes, cb_status *statuses)
{
    if (!world || (count > 0 && (!points || !cubes))) {
        return CB_ERR_ARGUMENT;
    }
    cb_status worst = cb_world_zones(world)->skies ? CB_OK : CB_NOT_FOUND;
    for (size_t i = 0; i < count; i++) {
        const cb_status status =
            cb_light_sample(world, points[i], normals ? &normals[i] : NULL, &cubes[i]);
        if (statuses) {
            statuses[i] = status;
        }
        worst = worst < 0 || status == CB_OK ? worst : status;
    }
    return worst;
}

void cb_light_cube_shade(const cb_light_cube *cube, cb_vec3 normal, float color[3])
{
    const float *x = cube->faces[normal.x < 0], *y = cube->faces[2 + (normal.y < 0)],
                *z = cube->faces[4 + (normal.z < 0)];
    const cb_vec3 squares = {normal.x * normal.x, normal.y * normal.y, normal.z * normal.z};
    const double total = squares.x + squares.y + squares.z;
    for (int i = 0; i < 3; i++) {
        color[i] = total > 0 ? (float)(cb_dot(squares, (cb_vec3){x[i], y[i], z[i]}) / total) : 0;
    }
}
