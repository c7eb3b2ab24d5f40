#include "runtime/air/ways/zone_list.h"

#include "base/memory.h"

bool cb_zone_list_create(cb_air_zone_list *list, const cb_air *air)
{
    list->tiles = cb_allocate_raw(air->allocator, air->tile_count, sizeof(cb_air_tile *));
    list->places = cb_allocate(air->allocator, air->tile_count, sizeof *list->places);
    return list->tiles && list->places;
}

void cb_zone_list_free(cb_air_zone_list *list, const cb_air *air)
{
    cb_release(air->allocator, (void *)list->tiles);
    cb_release(air->allocator, list->places);
}

void cb_zone_list_clear(cb_air_zone_list *list)
{
    list->count = 0;
}

static void add(cb_air_zone_list *list, const cb_air *air, const cb_air_tile *tile)
{
    uint32_t *place = &list->places[tile - air->tiles];
    if (!tile->resident && (*place >= list->count || list->tiles[*place] != tile)) {
        *place = list->count;
        list->tiles[list->count++] = tile;
    }
}

static int32_t cell_of(double cells)
{
    return (int32_t)CB_CLAMP(floor(cells), -CB_AIR_CELL_LIMIT, CB_AIR_CELL_LIMIT);
}

static void add_at(cb_air_zone_list *list, const cb_air *air, cb_vec3 cells)
{
    const cb_cell_key key = {cell_of(cells.x), cell_of(cells.y), cell_of(cells.z)};
    const cb_air_tile *tile = cb_air_tile_at(air, key);
    if (tile && cb_air_is_absent(air, key)) {
        add(list, air, tile);
    }
}

void cb_zone_list_add_near(cb_air_zone_list *list, const cb_air *air, cb_vec3 at, double within_m)
{
    const double cell_m = air->voxel_m * CB_CELL_VOXELS, tile_m = air->settings.tile_size_m;
    add_at(list, air, cb_scale(at, 1 / cell_m));
    for (uint32_t i = 0; i < air->tile_count; i++) {
        const cb_air_tile *tile = &air->tiles[i];
        const cb_vec3 min = {tile->x * tile_m, tile->low * cell_m, tile->z * tile_m};
        const cb_box box = {min, {min.x + tile_m, (tile->high + 1) * cell_m, min.z + tile_m}};
        if (cb_box_distance(box, at) <= within_m + air->voxel_m) {
            add(list, air, tile);
        }
    }
}

// The share of the way at which it next passes from one cell to another, after `share`.
static double next_crossing(double from, double to, double share)
{
    const double at = from + share * (to - from);
    const double face = to > from ? floor(at + 1e-6) + 1 : ceil(at - 1e-6) - 1;
    return to == from ? 1 : (face - from) / (to - from);
}

// The segment lies in one block, so all of it is absent or none.
void cb_zone_list_add_along(cb_air_zone_list *list, const cb_air *air, cb_vec3 from, cb_vec3 to)
{
    const double per_m = 1 / (air->voxel_m * CB_CELL_VOXELS);
    const cb_vec3 a = cb_scale(from, per_m), b = cb_scale(to, per_m);
    const cb_vec3 middle = cb_lerp(a, b, 0.5);
    const cb_cell_key key = {cell_of(middle.x), cell_of(middle.y), cell_of(middle.z)};
    for (double share = cb_air_is_absent(air, key) ? 0 : 1; share < 1;) {
        const double x = next_crossing(a.x, b.x, share), z = next_crossing(a.z, b.z, share);
        const double next = CB_MIN(CB_MIN(x, z), 1);
        add_at(list, air, cb_lerp(a, b, (share + next) / 2));
        share = next;
    }
}
