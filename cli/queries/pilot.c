#include "cli/queries/pilot.h"

#include "cli/print.h"
#include "runtime/air/path.h"
#include "runtime/air/query.h"
#include "runtime/world.h"

enum { FIRST_NODES = 1 << 18, MOST_NODES = 1 << 26, NODES_PER_COLUMN = 4, FIRST_POINTS = 256 };

const char *cb_medium_word(uint32_t medium)
{
    return medium == CB_MEDIUM_GROUND  ? "ground"
           : medium == CB_MEDIUM_AIR   ? "air"
           : medium == CB_MEDIUM_WATER ? "water"
                                       : "surface";
}

static void destroy_queries(cb_pilot *pilot)
{
    cb_air_query_destroy(pilot->trips ? NULL : pilot->query);
    cb_trip_query_destroy(pilot->trips);
    pilot->query = NULL;
    pilot->trips = NULL;
}

static cb_status renew_query(cb_pilot *pilot, cb_error *error)
{
    destroy_queries(pilot);
    const cb_navigator *ground = &pilot->ground;
    if (!ground->world && pilot->media != (CB_MEDIUM_AIR | CB_MEDIUM_WATER)) {
        return cb_air_query_create(pilot->world, &pilot->def, &pilot->query, error);
    }
    const cb_trip_query_def def = {.struct_size = sizeof def,
                                   .max_nodes = pilot->def.max_nodes,
                                   .agent = pilot->def.agent,
                                   .nav_flags = ground->def.flags,
                                   .max_columns = pilot->def.max_nodes / NODES_PER_COLUMN};
    CB_TRY(cb_trip_query_create(pilot->world, &def, &pilot->trips, error));
    pilot->query = cb_trip_query_air(pilot->trips);
    return ground->world ? cb_navigator_set_costs(ground, cb_trip_query_ground(pilot->trips), error)
                         : CB_OK;
}

static void free_trip(const cb_trip *trip)
{
    free(trip->points);
    free(trip->legs);
    free(trip->links);
}

// No path has more legs or links than points.
static cb_status make_room(cb_trip *trip, uint32_t capacity, cb_error *error)
{
    free_trip(trip);
    *trip = (cb_trip){.struct_size = sizeof *trip,
                      .capacity = capacity,
                      .leg_capacity = capacity,
                      .link_capacity = capacity,
                      .points = calloc(capacity, sizeof *trip->points),
                      .legs = calloc(capacity, sizeof *trip->legs),
                      .links = calloc(capacity, sizeof *trip->links)};
    return trip->points && trip->legs && trip->links ? CB_OK : CB_FAIL_MEMORY(error);
}

cb_status cb_pilot_open(const cb_arguments *arguments, const cb_agent_choice *choice,
                        cb_pilot *pilot, cb_error *error)
{
    *pilot = (cb_pilot){
        .def = {.struct_size = sizeof pilot->def, .max_nodes = FIRST_NODES, .agent = choice->name},
        .media = (choice->flies ? CB_MEDIUM_AIR : 0) | (choice->swims ? CB_MEDIUM_WATER : 0)};
    if (choice->lacks_navmesh) {
        cb_print_warning("the world has no navmesh, so the agent cannot walk; add nav to --only");
    }
    if (choice->walks) {
        CB_TRY(cb_navigator_open(arguments, choice->name, &pilot->ground, error));
        pilot->world = pilot->ground.world;
    } else {
        CB_TRY(cb_open_world_in_states(arguments, &pilot->world, error));
    }
    pilot->wanted_zones = cb_allocate(NULL, cb_world_zone_count(pilot->world), sizeof(uint32_t));
    if (!pilot->wanted_zones) {
        return CB_FAIL_MEMORY(error);
    }
    CB_TRY(make_room(&pilot->trip, FIRST_POINTS, error));
    CB_TRY(renew_query(pilot, error));
    if (!pilot->query) {
        return CB_FAIL(error, CB_NOT_FOUND, "the agent \"%s\" has no octree", choice->name);
    }
    pilot->snap_m = pilot->query->snap_m;
    return CB_OK;
}

void cb_pilot_close(cb_pilot *pilot)
{
    destroy_queries(pilot);
    if (!pilot->ground.world) {
        cb_world_close(pilot->world);
    }
    cb_navigator_close(&pilot->ground);
    free(pilot->wanted_zones);
    free_trip(&pilot->trip);
    *pilot = (cb_pilot){0};
}

static uint32_t absent_count(const cb_pilot *pilot)
{
    return cb_world_air(pilot->world)->absent_tile_count;
}

// The space that is unknown while the tile is absent.
static cb_box tile_box(const cb_air *air, const cb_air_tile *tile)
{
    const double size_m = air->settings.tile_size_m, cell_m = CB_CELL_VOXELS * air->voxel_m;
    return (cb_box){
        {tile->x * size_m, tile->low * cell_m, tile->z * size_m},
        {(tile->x + 1.0) * size_m, (tile->high + 1.0) * cell_m, (tile->z + 1.0) * size_m}};
}

// A lower bound, seen from above.
static double distance_to_segment(cb_box box, cb_vec3 from, cb_vec3 to)
{
    box.min.y = box.max.y = from.y = to.y = 0;
    const cb_vec3 centre = cb_lerp(box.min, box.max, 0.5), along = cb_sub(to, from);
    const double t = cb_dot(cb_sub(centre, from), along) / fmax(cb_dot(along, along), 1e-12);
    return cb_distance(centre, cb_lerp(from, to, CB_CLAMP(t, 0, 1))) - cb_distance(centre, box.max);
}

// Loads the tiles that are within `reach_m` of the segment, and that a way between its ends could
// touch without being longer than `longest_m`.
static cb_status load_within(cb_pilot *pilot, cb_vec3 from, cb_vec3 to, double reach_m,
                             double longest_m, cb_error *error)
{
    const cb_air *air = cb_world_air(pilot->world);
    bool loaded = false;
    for (uint32_t i = 0; air->absent_tile_count > 0 && i < air->tile_count; i++) {
        const cb_box box = tile_box(air, &air->tiles[i]);
        if (!air->tiles[i].resident && distance_to_segment(box, from, to) <= reach_m &&
            cb_box_distance(box, from) + cb_box_distance(box, to) <= longest_m) {
            CB_TRY(cb_world_load_zone(pilot->world, air->tiles[i].zone, error));
            loaded = true;
        }
    }
    return loaded ? cb_world_update(pilot->world, error) : CB_OK;
}

cb_status cb_pilot_load_along(cb_pilot *pilot, cb_vec3 from, cb_vec3 to, double reach_m,
                              cb_error *error)
{
    return load_within(pilot, from, to, reach_m, cb_distance(from, to) + 2 * reach_m, error);
}

// What is loaded next, if the answer still needs more.
typedef struct reach {
    cb_vec3 from, to;
    double reach_m;
} reach;

// Gives a query that had no answer what it lacked, so that it can be asked again.
static cb_status supply(cb_pilot *pilot, cb_status lack, reach *next, cb_error *error)
{
    const uint32_t before = absent_count(pilot);
    if (lack == CB_NOT_LOADED && before > 0) {
        while (absent_count(pilot) == before) {
            CB_TRY(cb_pilot_load_along(pilot, next->from, next->to, next->reach_m, error));
            next->reach_m = CB_MAX(2 * next->reach_m, 1);
        }
        return CB_OK;
    }
    if (lack == CB_OUT_OF_BUDGET && pilot->def.max_nodes < MOST_NODES) {
        pilot->def.max_nodes *= 4;
        return renew_query(pilot, error);
    }
    if (lack == CB_ERR_NO_ROOM && pilot->trip.count > pilot->trip.capacity) {
        return make_room(&pilot->trip, 2 * pilot->trip.count, error);
    }
    return CB_FAIL(error, lack, "%s: the query ended without an answer (%s)",
                   cb_world_store(pilot->world)->path, cb_status_name(lack));
}

static cb_status nearest_aloft(cb_pilot *pilot, cb_vec3 at, double within_m, cb_vec3 *point,
                               cb_error *error)
{
    reach next = {at, at, CB_MIN(within_m, pilot->snap_m)};
    for (;;) {
        const cb_status status =
            cb_air_find_nearest(pilot->query, pilot->media, at, within_m, point);
        if (cb_is_answer(status)) {
            return status;
        }
        CB_TRY(supply(pilot, status, &next, error));
    }
}

cb_status cb_pilot_nearest(cb_pilot *pilot, cb_vec3 at, double within_m, cb_vec3 *point,
                           uint32_t *medium, cb_error *error)
{
    const cb_status aloft = nearest_aloft(pilot, at, within_m, point, error);
    if (aloft == CB_OK) {
        (void)cb_air_test_point(pilot->query, *point, medium);
        within_m = cb_distance(at, *point);
    }
    if (!cb_is_answer(aloft) || !pilot->ground.world || within_m == 0) {
        return aloft;
    }
    cb_vec3 below;
    const cb_status ground = cb_navigator_nearest(&pilot->ground, at, within_m, &below, error);
    if (ground == CB_OK) {
        *point = below;
        *medium = CB_MEDIUM_GROUND;
    }
    return ground == CB_OFF_MESH ? aloft : ground;
}

cb_status cb_pilot_cast(cb_pilot *pilot, cb_vec3 from, cb_vec3 to, double radius_m, cb_air_hit *hit,
                        cb_error *error)
{
    reach next = {from, to, fmax(radius_m, 0) + pilot->snap_m};
    for (;;) {
        *hit = (cb_air_hit){.struct_size = sizeof *hit};
        const cb_status status = radius_m < 0
                                     ? cb_air_cast_agent(pilot->query, pilot->media, from, to, hit)
                                     : cb_air_cast_sphere(pilot->query, from, to, radius_m, hit);
        if (cb_is_answer(status)) {
            return status;
        }
        CB_TRY(supply(pilot, status, &next, error));
    }
}

// With CB_NOT_LOADED, *zone_count of the wanted zones are filled in.
static cb_status search(cb_pilot *pilot, cb_vec3 from, cb_vec3 to, uint32_t *zone_count)
{
    cb_trip *trip = &pilot->trip;
    if (pilot->trips) {
        const cb_trip_request request = {.struct_size = sizeof request, .from = from, .to = to};
        trip->zones = pilot->wanted_zones;
        trip->zone_capacity = cb_world_zone_count(pilot->world);
        const cb_status status = cb_trip_find_path(pilot->trips, &request, trip);
        *zone_count = (uint32_t)CB_MIN(trip->zone_count, trip->zone_capacity);
        return status;
    }
    cb_air_path path = {.struct_size = sizeof path,
                        .capacity = trip->capacity,
                        .points = trip->points,
                        .zones = pilot->wanted_zones,
                        .zone_capacity = cb_world_zone_count(pilot->world)};
    const bool water = pilot->media == CB_MEDIUM_WATER;
    const cb_status status = cb_air_find_path_in(pilot->query, water, from, to, &path);
    *zone_count = (uint32_t)CB_MIN(path.zone_count, path.zone_capacity);
    trip->count = path.count;
    trip->length_m = trip->cost = path.length_m;
    trip->legs[0] = (cb_trip_leg){.medium = pilot->media, .point_count = path.count};
    trip->leg_count = 1;
    return status;
}

// A path among absent zones goes round or over them. Any shorter one lies within an ellipsoid
// whose foci are the ends.
static cb_status load_for_shorter(cb_pilot *pilot, cb_error *error)
{
    const cb_vec3 from = pilot->trip.points[0], to = pilot->trip.points[pilot->trip.count - 1];
    const double direct_m = cb_distance(from, to), length_m = pilot->trip.length_m;
    const double reach_m = sqrt(fmax(length_m * length_m - direct_m * direct_m, 0)) / 2;
    return load_within(pilot, from, to, reach_m, length_m, error);
}

static cb_status load_wanted(cb_pilot *pilot, uint32_t count, cb_error *error)
{
    for (uint32_t i = 0; i < count; i++) {
        CB_TRY(cb_world_load_zone(pilot->world, pilot->wanted_zones[i], error));
    }
    return cb_world_update(pilot->world, error);
}

cb_status cb_pilot_path(cb_pilot *pilot, cb_vec3 from, cb_vec3 to, cb_error *error)
{
    reach next = {from, to, pilot->snap_m};
    CB_TRY(cb_pilot_load_along(pilot, from, to, next.reach_m, error));
    for (;;) {
        const uint32_t before = absent_count(pilot);
        uint32_t zone_count = 0;
        const cb_status status = search(pilot, from, to, &zone_count);
        if (status == CB_OK) {
            CB_TRY(load_for_shorter(pilot, error));
        } else if (status == CB_NOT_LOADED) {
            CB_TRY(load_wanted(pilot, zone_count, error));
        }
        if (absent_count(pilot) < before) {
            continue;
        }
        if (cb_is_answer(status)) {
            return status;
        }
        CB_TRY(supply(pilot, status, &next, error));
    }
}
