#include "inspect/navigator.h"

#include "base/status.h"
#include "citybake/platforms.h"
#include "inspect/sources/nav_marks.h"
#include "runtime/world.h"

enum { FIRST_NODES = 1 << 18, MOST_NODES = 1 << 26, FIRST_POINTS = 256 };

// Up to this distance, every zone that could hold a cheaper path is loaded.
#define SHORT_PATH_M 256.0

static void set_link_costs(const cb_nav_source *source, cb_nav_query *query)
{
    for (uint32_t i = 0; i <= source->links.kind_count; i++) {
        if (source->kind_costs[i] != 1) {
            const char *kind = i < source->links.kind_count ? source->links.kinds[i] : CB_DOCK_KIND;
            cb_nav_set_link_cost(query, kind, source->kind_costs[i]);
        }
    }
}

cb_status cb_navigator_set_costs(const cb_navigator *navigator, cb_nav_query *query,
                                 cb_error *error)
{
    set_link_costs(&navigator->source, query);
    const cb_nav_settings *settings = &navigator->source.settings;
    for (uint32_t i = 0; i < settings->area_count; i++) {
        const char *area = i == 0 ? NULL : settings->areas[i].name;
        if (cb_nav_set_area_cost(query, area, navigator->costs[i]) != CB_OK) {
            return CB_FAIL(error, CB_ERR_ARGUMENT, "a cost of %g for \"%s\" is out of range",
                           navigator->costs[i], cb_nav_area_name(&navigator->source, i));
        }
    }
    return CB_OK;
}

static cb_status renew_query(cb_navigator *navigator, cb_error *error)
{
    cb_nav_query_destroy(navigator->query);
    navigator->query = NULL;
    CB_TRY(cb_nav_query_create(navigator->world, &navigator->def, &navigator->query, error));
    return cb_navigator_set_costs(navigator, navigator->query, error);
}

static cb_status make_room(cb_nav_path *path, uint32_t capacity, cb_error *error)
{
    free(path->points);
    free(path->links);
    *path = (cb_nav_path){.struct_size = sizeof *path,
                          .capacity = capacity,
                          .points = calloc(capacity, sizeof *path->points),
                          .links = calloc(capacity, sizeof *path->links),
                          .link_capacity = capacity};
    return path->points && path->links ? CB_OK : CB_FAIL_MEMORY(error);
}

cb_status cb_navigator_begin(cb_world *world, const char *agent, cb_navigator *navigator,
                             cb_error *error)
{
    *navigator = (cb_navigator){.world = world,
                                .def = {.struct_size = sizeof navigator->def,
                                        .max_nodes = FIRST_NODES,
                                        .agent = agent,
                                        .snap_m = CB_SNAP_M}};
    CB_TRY(cb_nav_source_open(cb_world_store(world), agent, &navigator->source, error));
    CB_TRY(cb_nav_source_require(&navigator->source, error));
    const cb_nav_settings *settings = &navigator->source.settings;
    navigator->costs = calloc(settings->area_count, sizeof *navigator->costs);
    for (uint32_t i = 0; navigator->costs && i < settings->area_count; i++) {
        navigator->costs[i] = settings->areas[i].cost;
    }
    return navigator->costs ? CB_OK : CB_FAIL_MEMORY(error);
}

static double find_least_cost(const cb_navigator *navigator)
{
    const cb_nav_settings *settings = &navigator->source.settings;
    double least = cb_nav_least_link_cost(&navigator->source);
    for (uint32_t i = 0; i < cb_nav_area_total(settings); i++) {
        const double cost = navigator->costs[cb_nav_plain_area(settings, i)];
        least = CB_MIN(least, cost * cb_nav_toll(&navigator->source, i));
    }
    return least;
}

cb_status cb_navigator_ready(cb_navigator *navigator, cb_error *error)
{
    const cb_store *store = navigator->source.store;
    navigator->least_cost = find_least_cost(navigator);
    for (uint32_t i = 0; i < store->table.zone_count; i++) {
        if (cb_zone_is_wanted(&store->table.zones[i], CB_ZONE_GAMEPLAY, NULL) &&
            !CB_PUSH(navigator->absent, i)) {
            return CB_FAIL_MEMORY(error);
        }
    }
    const uint32_t zones = store->table.zone_count;
    navigator->route = (cb_nav_route){.struct_size = sizeof navigator->route,
                                      .zones = cb_allocate(NULL, zones, sizeof(uint32_t)),
                                      .zone_capacity = zones};
    navigator->surrounded = cb_allocate(NULL, zones, sizeof *navigator->surrounded);
    if (!navigator->route.zones || !navigator->surrounded) {
        return CB_FAIL_MEMORY(error);
    }
    CB_TRY(make_room(&navigator->path, FIRST_POINTS, error));
    return renew_query(navigator, error);
}

cb_status cb_navigator_open_path(const char *path, const char *agent, cb_navigator *navigator,
                                 cb_error *error)
{
    const cb_world_def def = {
        .struct_size = sizeof def, .path = path, .zone_kinds = 1 << CB_ZONE_KIND_GAMEPLAY};
    cb_world *world = NULL;
    *navigator = (cb_navigator){0};
    CB_TRY(cb_world_open(&def, &world, error));
    CB_TRY(cb_navigator_begin(world, agent, navigator, error));
    return cb_navigator_ready(navigator, error);
}

void cb_navigator_close(cb_navigator *navigator)
{
    cb_nav_query_destroy(navigator->query);
    cb_nav_source_close(&navigator->source);
    cb_world_close(navigator->world);
    free(navigator->costs);
    free(navigator->absent.items);
    free(navigator->surrounded);
    free(navigator->route.zones);
    free(navigator->path.points);
    free(navigator->path.links);
    *navigator = (cb_navigator){0};
}

static bool reaches(const cb_box *box, cb_vec3 centre, double radius_m)
{
    const double x = centre.x - CB_CLAMP(centre.x, box->min.x, box->max.x);
    const double z = centre.z - CB_CLAMP(centre.z, box->min.z, box->max.z);
    return x * x + z * z <= radius_m * radius_m;
}

// cb_world_load_near and an update, at next to no cost when the zones are there already.
static cb_status load_near(cb_navigator *navigator, cb_vec3 centre, double radius_m,
                           cb_error *error)
{
    const cb_zone_entry *zones = navigator->source.store->table.zones;
    const size_t before = navigator->absent.count;
    for (size_t i = before; i-- > 0;) {
        uint32_t *zone = &navigator->absent.items[i];
        if (reaches(&zones[*zone].bounds, centre, radius_m)) {
            CB_TRY(cb_world_load_zone(navigator->world, *zone, error));
            *zone = navigator->absent.items[--navigator->absent.count];
        }
    }
    return navigator->absent.count < before ? cb_world_update(navigator->world, error) : CB_OK;
}

// The circle that is loaded next, if the answer still needs more.
typedef struct reach {
    cb_vec3 centre;
    double radius_m;
} reach;

static cb_status load_more(cb_navigator *navigator, reach *next, cb_error *error)
{
    const size_t before = navigator->absent.count;
    while (navigator->absent.count == before) {
        CB_TRY(load_near(navigator, next->centre, next->radius_m, error));
        next->radius_m = CB_MAX(2 * next->radius_m, 1);
    }
    return CB_OK;
}

// Gives a query that had no answer what it lacked, so that it can be asked again.
static cb_status supply(cb_navigator *navigator, cb_status lack, reach *next, cb_error *error)
{
    if (lack == CB_NOT_LOADED && navigator->absent.count > 0) {
        return load_more(navigator, next, error);
    }
    if (lack == CB_OUT_OF_BUDGET && navigator->def.max_nodes < MOST_NODES) {
        navigator->def.max_nodes *= 4;
        return renew_query(navigator, error);
    }
    if (lack == CB_ERR_NO_ROOM && navigator->path.count > navigator->path.capacity) {
        return make_room(&navigator->path, 2 * navigator->path.count, error);
    }
    return CB_FAIL(error, lack, "%s: the query ended without an answer (%s)",
                   navigator->source.store->path, cb_status_name(lack));
}

cb_status cb_navigator_nearest(cb_navigator *navigator, cb_vec3 at, double within_m, cb_vec3 *point,
                               cb_error *error)
{
    reach next = {at, CB_MIN(within_m, CB_SNAP_M)};
    for (;;) {
        const cb_status status = cb_nav_find_nearest(navigator->query, at, within_m, point);
        if (cb_is_answer(status)) {
            return status;
        }
        CB_TRY(supply(navigator, status, &next, error));
    }
}

cb_status cb_navigator_ray(cb_navigator *navigator, cb_vec3 from, cb_vec3 to, cb_nav_hit *hit,
                           cb_error *error)
{
    reach next = {from, CB_SNAP_M};
    for (;;) {
        *hit = (cb_nav_hit){.struct_size = sizeof *hit};
        const cb_status status = cb_nav_cast_ray(navigator->query, from, to, hit);
        if (cb_is_answer(status)) {
            return status;
        }
        CB_TRY(supply(navigator, status, &next, error));
    }
}

// Loads the zones of the latest route, and those around them, which a path may cut across.
static cb_status load_route(cb_navigator *navigator, cb_error *error)
{
    const cb_zone_entry *zones = navigator->source.store->table.zones;
    const double size_m = navigator->source.settings.tile_size_m;
    const cb_nav_route *route = &navigator->route;
    for (uint32_t i = 0; i < CB_MIN(route->zone_count, route->zone_capacity); i++) {
        const uint32_t zone = route->zones[i];
        if (!navigator->surrounded[zone]) {
            const cb_vec3 centre = {(zones[zone].tile_x + 0.5) * size_m, 0,
                                    (zones[zone].tile_z + 0.5) * size_m};
            CB_TRY(load_near(navigator, centre, 1.25 * size_m, error));
            navigator->surrounded[zone] = true;
        }
    }
    return CB_OK;
}

static cb_status find_long_path(cb_navigator *navigator, cb_vec3 from, cb_vec3 to, reach *next,
                                cb_error *error)
{
    for (;;) {
        const size_t absent = navigator->absent.count;
        cb_status status =
            cb_nav_find_route(navigator->query, from, to, &navigator->route, &navigator->path);
        status = status == CB_OK && !navigator->route.arrives ? CB_NOT_LOADED : status;
        CB_TRY(load_route(navigator, error));
        if (navigator->absent.count < absent) {
            continue;
        }
        if (cb_is_answer(status)) {
            return status;
        }
        CB_TRY(supply(navigator, status, next, error));
    }
}

cb_status cb_navigator_path(cb_navigator *navigator, cb_vec3 from, cb_vec3 to, cb_error *error)
{
    CB_TRY(load_near(navigator, from, CB_SNAP_M, error));
    CB_TRY(load_near(navigator, to, CB_SNAP_M, error));
    const cb_vec3 middle = cb_add(cb_scale(from, 0.5), cb_scale(to, 0.5));
    reach next = {middle, 0.75 * cb_distance(from, to) + CB_SNAP_M};
    while (cb_distance(from, to) <= SHORT_PATH_M) {
        const cb_status status = cb_nav_find_path(navigator->query, from, to, &navigator->path);
        if (status == CB_OFF_MESH || status == CB_UNREACHABLE) {
            return status;
        }
        // A cheaper way may lead through zones that are not loaded, but it cannot be longer than
        // this, and so cannot stray more than half as far from the middle.
        const double longest_m = navigator->path.cost / navigator->least_cost;
        if (status != CB_OK || longest_m > 2 * SHORT_PATH_M) {
            break;
        }
        const size_t absent = navigator->absent.count;
        CB_TRY(load_near(navigator, middle, longest_m / 2 + CB_SNAP_M, error));
        if (navigator->absent.count == absent) {
            return CB_OK;
        }
    }
    return find_long_path(navigator, from, to, &next, error);
}
