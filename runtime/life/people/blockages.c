#include "runtime/life/people/blockages.h"

#include "base/random.h"
#include "citybake/reload.h"
#include "runtime/ground/grid.h"
#include "runtime/world.h"

#include <string.h>

static void mark(cb_blockage_map *map, cb_box box, cb_box limits)
{
    const double west_m = CB_MAX(box.min.x, limits.min.x), east_m = CB_MIN(box.max.x, limits.max.x);
    const double north_m = CB_MAX(box.min.z, limits.min.z);
    const double south_m = CB_MIN(box.max.z, limits.max.z);
    if (west_m > east_m || north_m > south_m) {
        return;
    }
    const uint64_t west = cb_blockage_cell(west_m - CB_BLOCKAGE_LOOK_M);
    const uint64_t north = cb_blockage_cell(north_m - CB_BLOCKAGE_LOOK_M);
    const uint64_t east = cb_blockage_cell(east_m + CB_BLOCKAGE_LOOK_M);
    const uint64_t south = cb_blockage_cell(south_m + CB_BLOCKAGE_LOOK_M);
    for (uint64_t z = north; z <= south && z - north < CB_BLOCKAGE_SIDE; z++) {
        for (uint64_t x = west; x <= east && x - west < CB_BLOCKAGE_SIDE; x++) {
            map->rows[z % CB_BLOCKAGE_SIDE][x % CB_BLOCKAGE_SIDE / 64] |= (uint64_t)1 << x % 64;
        }
    }
    map->is_marked = true;
}

// Of the resident streets, with the corridors that overhang them.
static cb_box bounds_of(const cb_streets *streets)
{
    const double size_m = streets->tile_m, overhang_m = CB_STREET_OVERHANG_M;
    cb_box bounds = cb_box_empty();
    for (uint32_t i = 0; i < streets->capacity; i++) {
        const cb_street *street = &streets->items[i];
        const double x = street->tile_x * size_m, z = street->tile_z * size_m;
        if (street->tile) {
            bounds = cb_box_include(bounds, (cb_vec3){x - overhang_m, 0, z - overhang_m});
            bounds = cb_box_include(bounds,
                                    (cb_vec3){x + size_m + overhang_m, 0, z + size_m + overhang_m});
        }
    }
    return bounds;
}

static void mark_closed(cb_blockage_map *map, const cb_ground *ground, const cb_ground_tile *tile,
                        cb_box limits)
{
    const cb_graph *graph = tile->cut ? &tile->cut->baked : &tile->graph;
    for (uint32_t i = 0; i < graph->polygon_count; i++) {
        const cb_polygon *polygon = &graph->polygons[i];
        if (cb_ground_toll(ground, polygon->area) < INFINITY) {
            continue;
        }
        cb_box box = cb_box_empty();
        for (uint32_t k = 0; k < polygon->corner_count; k++) {
            const cb_flat corner = cb_polygon_corner(polygon, k);
            box = cb_box_include(box, cb_scale((cb_vec3){corner.x, 0, corner.z}, ground->cell_m));
        }
        mark(map, box, limits);
    }
}

static void mark_regions(cb_blockage_map *map, const cb_ground *ground, cb_box limits)
{
    memset(map, 0, sizeof *map);
    bool is_any_closed = false;
    for (uint32_t i = 0; i < ground->settings.region_count; i++) {
        is_any_closed |= !ground->regions.present[i].open;
    }
    for (size_t i = 0; is_any_closed && i < ground->slot_count; i++) {
        const cb_slot *slot = &ground->slots[i];
        const cb_box box = slot->place.bounds;
        if (slot->tiles[0] && box.min.x <= limits.max.x && box.max.x >= limits.min.x &&
            box.min.z <= limits.max.z && box.max.z >= limits.min.z) {
            mark_closed(map, ground, slot->tiles[0], limits);
        }
    }
}

static void mark_cutouts(cb_blockage_map *map, const cb_ground *ground, cb_box limits)
{
    const double agent_m = ground->settings.agents[0].radius_m;
    for (uint32_t i = 0; i < ground->cutouts.capacity; i++) {
        const cb_cutout_def *def = &ground->cutouts.items[i].def;
        if (ground->cutouts.items[i].id) {
            const double reach_m =
                cb_flat_length(cb_flat_of(def->size_m)) / 2 + 1.5 * (def->radius_m + agent_m);
            const cb_vec3 reach = {reach_m, 0, reach_m};
            mark(map, (cb_box){cb_sub(def->centre, reach), cb_add(def->centre, reach)}, limits);
        }
    }
}

void cb_blockages_follow(cb_blockages *blockages, const cb_world *world, const cb_streets *streets)
{
    const cb_ground *ground = cb_world_ground(world);
    uint64_t key = cb_scramble(cb_world_reload_count(world) + 1U);
    key = cb_scramble(key + cb_world_zones(world)->revision);
    key = cb_scramble(key + ground->cost_epoch);
    key = cb_scramble(key + streets->revision);
    if (key == blockages->regions_key && ground->epoch == blockages->epoch) {
        return;
    }
    const cb_box limits = bounds_of(streets);
    if (key != blockages->regions_key) {
        mark_regions(&blockages->regions, ground, limits);
    }
    blockages->regions_key = key;
    blockages->epoch = ground->epoch;
    blockages->all = blockages->regions;
    mark_cutouts(&blockages->all, ground, limits);
}
