#include "runtime/life/people/streets.h"

#include "base/memory.h"
#include "base/random.h"
#include "base/status.h"
#include "runtime/life/walks/format.h"

#include <string.h>

enum { MAX_SIDE = 64, PLACES_PER_STREET = 4 };

// A tile stays in range for this much farther than it takes to come into it.
#define LINGER_M 24

cb_status cb_streets_init(cb_streets *streets, const cb_zones *zones, double radius_m,
                          cb_error *error)
{
    const double tile_m = zones->store->table.source.tile_size_m;
    const double side = ceil(2 * (radius_m + LINGER_M) / tile_m) + 1;
    if (!(side <= MAX_SIDE)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "radius_m is %g, which spans more than %d tiles",
                       radius_m, MAX_SIDE);
    }
    // Half is for tiles that are out of range, but whose people are still in view.
    *streets = (cb_streets){
        .capacity = 2 * (uint32_t)(side * side), .radius_m = radius_m, .tile_m = tile_m};
    const cb_allocator *allocator = &zones->store->allocator;
    streets->items = cb_allocate(allocator, streets->capacity, sizeof *streets->items);
    streets->table =
        cb_allocate(allocator, streets->capacity, PLACES_PER_STREET * sizeof(uint16_t));
    return streets->items && streets->table ? CB_OK : CB_FAIL_MEMORY(error);
}

void cb_streets_free(cb_streets *streets, const cb_allocator *allocator)
{
    cb_release(allocator, streets->items);
    cb_release(allocator, streets->table);
}

// Where the table has the tile's street, or would have.
static uint16_t *place_of(const cb_streets *streets, int32_t tile_x, int32_t tile_z)
{
    const uint32_t size = PLACES_PER_STREET * streets->capacity;
    uint64_t key = (uint64_t)(uint32_t)tile_x << 32 | (uint32_t)tile_z;
    for (uint32_t i = cb_random_below(&key, size);; i = i + 1 < size ? i + 1 : 0) {
        uint16_t *place = &streets->table[i];
        if (*place == CB_NO_STREET ||
            (streets->items[*place].tile_x == tile_x && streets->items[*place].tile_z == tile_z)) {
            return place;
        }
    }
}

double cb_street_distance(const cb_streets *streets, const cb_street *street, cb_vec3 at)
{
    const double size_m = streets->tile_m;
    const cb_vec3 corner = {street->tile_x * size_m, at.y, street->tile_z * size_m};
    return cb_box_distance((cb_box){corner, cb_add(corner, (cb_vec3){size_m, 0, size_m})}, at);
}

static void set_tile(cb_streets *streets, cb_street *street, const cb_walk_tile *tile,
                     bool is_resident)
{
    const uint64_t stamp = tile ? cb_walk_tile_stamp(tile, streets->state_values) : 0;
    street->has_changed = is_resident && stamp != street->stamp;
    streets->revision += street->has_changed || !tile != !street->tile;
    street->tile = tile;
    if (street->has_changed) {
        street->stamp = stamp;
        street->people = street->most = 0;
        for (uint32_t i = 0; tile && i < tile->edge_count; i++) {
            const double people =
                cb_walk_edge_count(tile, i, CB_WALK_PEOPLE, streets->state_values);
            street->people += people;
            street->most = CB_MAX(street->most, people);
        }
    }
}

static void follow_street(cb_streets *streets, uint32_t index, const cb_zones *zones,
                          cb_vec3 player)
{
    cb_street *street = &streets->items[index];
    const double range_m = streets->radius_m + (street->is_in_range ? LINGER_M : 0);
    street->is_in_range = cb_street_distance(streets, street, player) <= range_m;
    const cb_walk_tile *tile = cb_walk_tile_find(zones, street->tile_x, street->tile_z);
    if (street->count == 0 && (!street->is_in_range || !tile)) {
        *street = (cb_street){0};
        streets->revision++;
        return;
    }
    set_tile(streets, street, tile,
             tile || !cb_walk_tile_is_missing(zones, street->tile_x, street->tile_z));
    *place_of(streets, street->tile_x, street->tile_z) = (uint16_t)index;
}

static void add_street(cb_streets *streets, const cb_zones *zones, cb_street street)
{
    uint16_t *place = place_of(streets, street.tile_x, street.tile_z);
    const cb_walk_tile *tile =
        *place == CB_NO_STREET ? cb_walk_tile_find(zones, street.tile_x, street.tile_z) : NULL;
    for (uint32_t i = 0; tile && i < streets->capacity; i++) {
        if (!streets->items[i].is_used) {
            set_tile(streets, &street, tile, true);
            streets->items[i] = street;
            *place = (uint16_t)i;
            return;
        }
    }
}

static int32_t tile_index(const cb_streets *streets, double at_m)
{
    const double index = floor(at_m / streets->tile_m);
    return (int32_t)CB_CLAMP(index, INT32_MIN + 1.0, INT32_MAX - 1.0);
}

void cb_streets_follow(cb_streets *streets, const cb_zones *zones, cb_vec3 player)
{
    // A reload may change the size of tiles.
    streets->tile_m = zones->store->table.source.tile_size_m;
    streets->state_values = zones->store->state_values;
    memset(streets->table, 0xFF, PLACES_PER_STREET * sizeof(uint16_t) * streets->capacity);
    for (uint32_t i = 0; i < streets->capacity; i++) {
        if (streets->items[i].is_used) {
            follow_street(streets, i, zones, player);
        }
    }
    const double radius_m = streets->radius_m;
    const int32_t east = tile_index(streets, player.x + radius_m);
    const int32_t south = tile_index(streets, player.z + radius_m);
    for (int32_t z = tile_index(streets, player.z - radius_m); z <= south; z++) {
        for (int32_t x = tile_index(streets, player.x - radius_m); x <= east; x++) {
            const cb_street street = {
                .tile_x = x, .tile_z = z, .is_used = true, .is_in_range = true};
            if (cb_street_distance(streets, &street, player) <= radius_m) {
                add_street(streets, zones, street);
            }
        }
    }
}

cb_corridor cb_footway_corridor(const cb_streets *streets, cb_footway way)
{
    const cb_walk_tile *tile = streets->items[way.street].tile;
    const cb_walk_edge *edge = &tile->edges[way.edge];
    const cb_vec3 start = cb_walk_node_point(tile, edge->nodes[way.is_reversed]);
    const cb_vec3 end = cb_walk_node_point(tile, edge->nodes[!way.is_reversed]);
    const cb_flat span = cb_flat_of(cb_sub(end, start));
    const double length_m = cb_flat_length(span);
    return (cb_corridor){.start = cb_flat_of(start),
                         .along = {span.x / length_m, span.z / length_m},
                         .length_m = (float)length_m,
                         .half_width_m = edge->half_width_m,
                         .start_y = (float)start.y,
                         .end_y = (float)end.y};
}

typedef struct way_list {
    cb_footway from;
    cb_footway *items;
    uint32_t count;
} way_list;

static void add_ways(way_list *list, const cb_walk_tile *tile, uint16_t street, uint32_t index)
{
    const cb_walk_node *node = &tile->nodes[index];
    for (uint32_t i = 0; i < node->degree && list->count < CB_MAX_WAYS_ON; i++) {
        const uint32_t edge = tile->ends[node->first_end + i];
        if (street != list->from.street || edge != list->from.edge) {
            list->items[list->count++] =
                (cb_footway){edge, street, tile->edges[edge].nodes[0] != index};
        }
    }
}

static void add_ways_of_twins(way_list *list, const cb_streets *streets, uint16_t street,
                              cb_vec3 at)
{
    const cb_walk_tile *tile = street == CB_NO_STREET ? NULL : streets->items[street].tile;
    for (uint32_t i = 0; tile && street != list->from.street && i < tile->border_count; i++) {
        const cb_vec3 gap = cb_sub(cb_walk_node_point(tile, i), at);
        if (gap.x * gap.x + gap.z * gap.z <= CB_WALK_JOIN_M * CB_WALK_JOIN_M &&
            fabs(gap.y) <= CB_WALK_JOIN_HEIGHT_M) {
            add_ways(list, tile, street, i);
        }
    }
}

uint32_t cb_footways_on(const cb_streets *streets, cb_footway way, cb_footway ways[CB_MAX_WAYS_ON])
{
    const cb_walk_tile *tile = streets->items[way.street].tile;
    const uint32_t node = tile->edges[way.edge].nodes[!way.is_reversed];
    way_list list = {way, ways, 0};
    add_ways(&list, tile, way.street, node);
    if (node >= tile->border_count) {
        return list.count;
    }
    const cb_vec3 at = cb_walk_node_point(tile, node);
    const int32_t east = tile_index(streets, at.x + CB_WALK_JOIN_M);
    const int32_t south = tile_index(streets, at.z + CB_WALK_JOIN_M);
    for (int32_t z = tile_index(streets, at.z - CB_WALK_JOIN_M); z <= south; z++) {
        for (int32_t x = tile_index(streets, at.x - CB_WALK_JOIN_M); x <= east; x++) {
            add_ways_of_twins(&list, streets, *place_of(streets, x, z), at);
        }
    }
    return list.count;
}

// From above, and without a square root.
static bool may_be_within(const cb_walk_tile *tile, const cb_walk_edge *edge, cb_vec3 at,
                          double within_m)
{
    const cb_walk_node *a = &tile->nodes[edge->nodes[0]], *b = &tile->nodes[edge->nodes[1]];
    const double x = at.x - tile->origin.x, z = at.z - tile->origin.z;
    const double reach_m = within_m + edge->half_width_m;
    return x >= CB_MIN(a->x, b->x) - reach_m && x <= CB_MAX(a->x, b->x) + reach_m &&
           z >= CB_MIN(a->z, b->z) - reach_m && z <= CB_MAX(a->z, b->z) + reach_m;
}

bool cb_footway_find(const cb_streets *streets, cb_vec3 at, double within_m, bool takes_any,
                     cb_footway *way)
{
    bool is_found = false;
    for (uint32_t s = 0; s < streets->capacity; s++) {
        const cb_walk_tile *tile = streets->items[s].tile;
        if (!tile ||
            cb_street_distance(streets, &streets->items[s], at) > within_m + CB_STREET_OVERHANG_M) {
            continue;
        }
        for (uint32_t i = 0; i < tile->edge_count; i++) {
            const cb_walk_edge *edge = &tile->edges[i];
            const cb_footway candidate = {i, (uint16_t)s, false};
            if (!may_be_within(tile, edge, at, within_m) ||
                (!takes_any &&
                 (edge->is_crossing || cb_footway_density(streets, candidate) == 0))) {
                continue;
            }
            const cb_corridor corridor = cb_footway_corridor(streets, candidate);
            const double distance_m = cb_corridor_distance(&corridor, at);
            if (distance_m < within_m) {
                within_m = distance_m;
                *way = candidate;
                is_found = true;
            }
        }
    }
    return is_found;
}
