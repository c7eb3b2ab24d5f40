#include "inspect/stream/judge.h"

#include "runtime/world.h"

#include <string.h>

static int compare_places(const void *left, const void *right)
{
    const cb_base_zone *a = left, *b = right;
    return a->tile_z != b->tile_z ? CB_COMPARE(a->tile_z, b->tile_z)
                                  : CB_COMPARE(a->tile_x, b->tile_x);
}

static bool is_base(const cb_store *store, const cb_zone_entry *zone)
{
    const bool is_base_kind = zone->role == CB_ZONE_KIND_GAMEPLAY ||
                              zone->role == CB_ZONE_KIND_ART || zone->role == CB_ZONE_KIND_OVERLAY;
    return is_base_kind && cb_when_holds(&store->table.states, zone->when, store->state_values);
}

bool cb_judge_begin(const cb_world *world, cb_judge *judge)
{
    const cb_store *store = cb_world_store(world);
    judge->world = world;
    judge->tile_m = store->table.source.tile_size_m;
    for (uint32_t i = 0; i < store->table.zone_count; i++) {
        const cb_zone_entry *zone = &store->table.zones[i];
        if (is_base(store, zone) &&
            !CB_PUSH(judge->zones, (cb_base_zone){zone->tile_x, zone->tile_z, i, false})) {
            return false;
        }
    }
    cb_sort(judge->zones.items, judge->zones.count, sizeof *judge->zones.items, compare_places);
    return true;
}

// The first zone that is not before the place.
static size_t first_zone(const cb_judge *judge, const cb_base_zone *place)
{
    size_t low = 0, high = judge->zones.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        const bool before = compare_places(&judge->zones.items[middle], place) < 0;
        low = before ? middle + 1 : low;
        high = before ? high : middle;
    }
    return low;
}

static bool check_tile(cb_judge *judge, int64_t x, int64_t z, double time_s, cb_tour *tour)
{
    if (x != (int32_t)x || z != (int32_t)z) {
        return true;
    }
    const cb_base_zone place = {.tile_x = (int32_t)x, .tile_z = (int32_t)z};
    cb_base_zone *zones = judge->zones.items;
    const size_t first = first_zone(judge, &place);
    for (size_t i = first; i < judge->zones.count && compare_places(&zones[i], &place) == 0; i++) {
        cb_zone_info info = {.struct_size = sizeof info};
        cb_world_get_zone_info(judge->world, zones[i].zone, &info);
        if (!info.resident && !zones[first].was_late) {
            zones[first].was_late = true;
            return CB_PUSH(tour->late, (cb_late_tile){place.tile_x, place.tile_z, time_s});
        }
    }
    return true;
}

static bool enter_tile(cb_judge *judge, double time_s, cb_tour *tour)
{
    tour->tiles_entered++;
    bool ok = true;
    for (int i = 0; i < 9 && ok; i++) {
        ok = check_tile(judge, judge->tile_x + i % 3 - 1, judge->tile_z + i / 3 - 1, time_s, tour);
    }
    return ok;
}

bool cb_judge_move(cb_judge *judge, cb_vec3 position, double time_s, cb_tour *tour)
{
    const int64_t x = (int64_t)floor(position.x / judge->tile_m);
    const int64_t z = (int64_t)floor(position.z / judge->tile_m);
    bool ok = true;
    while (ok && (!judge->has_tile || x != judge->tile_x || z != judge->tile_z)) {
        judge->tile_x = judge->has_tile ? judge->tile_x + CB_COMPARE(x, judge->tile_x) : x;
        judge->tile_z = judge->has_tile ? judge->tile_z + CB_COMPARE(z, judge->tile_z) : z;
        judge->has_tile = true;
        ok = enter_tile(judge, time_s, tour);
    }
    return ok;
}

cb_box cb_tour_bounds(const cb_world *world)
{
    const cb_store *store = cb_world_store(world);
    const cb_box city = store->table.source.bounds;
    cb_box box = cb_box_empty();
    for (uint32_t i = 0; i < store->table.zone_count; i++) {
        if (is_base(store, &store->table.zones[i])) {
            box = cb_box_union(box, store->table.zones[i].bounds);
        }
    }
    if (cb_box_is_empty(box)) {
        return box;
    }
    // An octree's zones reach beyond the geometry, and nobody would tour those.
    box.min = (cb_vec3){CB_CLAMP(city.min.x, box.min.x, box.max.x), 0,
                        CB_CLAMP(city.min.z, box.min.z, box.max.z)};
    box.max = (cb_vec3){CB_CLAMP(city.max.x, box.min.x, box.max.x), 0,
                        CB_CLAMP(city.max.z, box.min.z, box.max.z)};
    const double half_m = store->table.source.tile_size_m / 2;
    const cb_vec3 margin = {fmin(half_m, (box.max.x - box.min.x) / 4), 0,
                            fmin(half_m, (box.max.z - box.min.z) / 4)};
    return (cb_box){cb_add(box.min, margin), cb_sub(box.max, margin)};
}
