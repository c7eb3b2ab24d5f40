#include "base/def.h"
#include "base/memory.h"
#include "base/status.h"
#include "runtime/edition.h"
#include "runtime/life/traffic/traffic.h"

#define MIN_STEP_S 1e-6
#define MAX_STEP_S 0.1
#define MAX_COORDINATE_M 1e9
#define PLAYER_RADIUS_M 0.5

enum { MAX_COUNT = 65536 };

static bool is_amount(double value)
{
    return value >= 0 && value < INFINITY;
}

static bool is_place(cb_vec3 at)
{
    return cb_length(at) < MAX_COORDINATE_M;
}

static cb_status read_def(cb_traffic_def *def, const cb_traffic_def *theirs, cb_error *error)
{
    CB_TRY(cb_def_read(def, sizeof *def, theirs, "cb_traffic_def", error));
    if (def->max_cars > MAX_COUNT || def->max_obstacles > MAX_COUNT ||
        def->max_chase_points > MAX_COUNT) {
        return CB_FAIL(
            error, CB_ERR_ARGUMENT,
            "cb_traffic_def: max_cars, max_obstacles and max_chase_points are at most %d",
            MAX_COUNT);
    }
    if (!is_amount(def->radius_m) || !(def->sight_m >= 0) || !is_amount(def->cars_per_km) ||
        !isfinite(def->time_s)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "cb_traffic_def: radius_m, sight_m and cars_per_km must be zero or more, "
                       "and they and time_s must be finite");
    }
    def->max_cars = def->max_cars ? def->max_cars : 256;
    def->max_obstacles = def->max_obstacles ? def->max_obstacles : 1024;
    def->max_chase_points = def->max_chase_points ? def->max_chase_points : 256;
    def->radius_m = def->radius_m > 0 ? def->radius_m : 250;
    def->sight_m = def->sight_m > 0 ? def->sight_m : INFINITY;
    def->cars_per_km = def->cars_per_km > 0 ? def->cars_per_km : 15;
    return CB_OK;
}

static cb_status prepare_move(const void *tenant, cb_new_home home, void **spare, cb_error *error)
{
    const cb_traffic *self = tenant;
    *spare = cb_roads_create(&self->allocator, home.lanes);
    return *spare ? CB_OK : CB_FAIL_MEMORY(error);
}

// The cars stay if the graph is the same. Otherwise the roads fill anew.
static void move(void *tenant, cb_new_home home, void *spare)
{
    cb_traffic *self = tenant;
    cb_roads *fresh = spare, old = *self->roads;
    *self->roads = *fresh;
    if (old.lanes && home.lanes && cb_digest_equal(old.lanes->digest, home.lanes->digest)) {
        self->roads->ways = old.ways;
        old.ways = fresh->ways;
    } else {
        self->car_count = self->asker_count = 0;
    }
    *fresh = old;
}

static void discard(void *spare)
{
    cb_roads_destroy(spare);
}

static const cb_tenant_kind tenant_kind = {prepare_move, move, discard};

static bool allocate(cb_traffic *self)
{
    const cb_allocator *allocator = &self->allocator;
    const uint32_t count = self->def.max_cars;
    self->roads = cb_roads_create(allocator, self->world->now->lanes);
    self->slots = cb_allocate(allocator, count, sizeof *self->slots);
    self->cars = (cb_driver **)cb_allocate(allocator, count, sizeof(cb_driver *));
    self->askers = (cb_driver **)cb_allocate(allocator, count, sizeof(cb_driver *));
    self->chase = cb_allocate(allocator, self->def.max_chase_points, sizeof *self->chase);
    for (uint32_t i = 0; self->slots && self->cars && i < count; i++) {
        self->cars[i] = &self->slots[i];
    }
    return self->roads && self->slots && self->cars && self->askers && self->chase &&
           cb_obstacles_init(&self->obstacles, allocator, self->def.max_obstacles) &&
           cb_event_queue_init(&self->events, allocator, 2 * count) &&
           cb_roster_add(self->world->roster, &tenant_kind, self);
}

cb_status cb_traffic_create(const cb_world *world, const cb_traffic_def *def, cb_traffic **traffic,
                            cb_error *error)
{
    if (!world || !traffic) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "cb_traffic_create needs a world and a result");
    }
    *traffic = NULL;
    cb_traffic_def ours;
    CB_TRY(read_def(&ours, def, error));
    if (!world->now->lanes) {
        return cb_lanes_missing(&world->now->store, error);
    }
    const cb_allocator *allocator = &world->now->store.allocator;
    cb_traffic *self = cb_allocate(allocator, 1, sizeof *self);
    if (self) {
        *self = (cb_traffic){world, *allocator, ours, .random = ours.seed, .time_s = ours.time_s};
    }
    if (!self || !allocate(self)) {
        cb_traffic_destroy(self);
        return CB_FAIL_MEMORY(error);
    }
    *traffic = self;
    return CB_OK;
}

void cb_traffic_destroy(cb_traffic *traffic)
{
    if (!traffic) {
        return;
    }
    const cb_allocator allocator = traffic->allocator;
    cb_roster_remove(traffic->world->roster, traffic);
    cb_roads_destroy(traffic->roads);
    cb_obstacles_free(&traffic->obstacles, &allocator);
    cb_event_queue_free(&traffic->events, &allocator);
    void *parts[] = {traffic->slots, (void *)traffic->cars, (void *)traffic->askers, traffic->chase,
                     traffic};
    for (size_t i = 0; i < CB_COUNT_OF(parts); i++) {
        cb_release(&allocator, parts[i]);
    }
}

cb_status cb_traffic_set_density(cb_traffic *traffic, double cars_per_km, cb_error *error)
{
    if (!traffic || !is_amount(cars_per_km)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "cb_traffic_set_density needs traffic, and a density of zero or more");
    }
    traffic->def.cars_per_km = cars_per_km;
    return CB_OK;
}

cb_status cb_traffic_set_obstacles(cb_traffic *traffic, const cb_traffic_obstacle *obstacles,
                                   size_t count, cb_error *error)
{
    if (!traffic || (count > 0 && !obstacles)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "cb_traffic_set_obstacles needs traffic and a list");
    }
    if (count > traffic->def.max_obstacles) {
        return CB_FAIL(error, CB_ERR_NO_ROOM, "%zu obstacles are more than max_obstacles, %u",
                       count, traffic->def.max_obstacles);
    }
    for (size_t i = 0; i < count; i++) {
        if (!is_place(obstacles[i].position) || !is_amount(obstacles[i].radius_m) ||
            obstacles[i].radius_m > CB_MAX_OBSTACLE_RADIUS_M) {
            return CB_FAIL(error, CB_ERR_ARGUMENT,
                           "obstacle %zu needs a finite position, and a radius from 0 to %g m", i,
                           CB_MAX_OBSTACLE_RADIUS_M);
        }
    }
    cb_obstacles_set(&traffic->obstacles, obstacles, (uint32_t)count);
    return CB_OK;
}

cb_status cb_traffic_set_chase(cb_traffic *traffic, const cb_vec3 *points, size_t count,
                               double radius_m, cb_error *error)
{
    if (!traffic || (count > 0 && !points) || !is_amount(radius_m)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "cb_traffic_set_chase needs traffic, points and a radius of zero or more");
    }
    if (count > traffic->def.max_chase_points) {
        return CB_FAIL(error, CB_ERR_NO_ROOM, "%zu points are more than max_chase_points, %u",
                       count, traffic->def.max_chase_points);
    }
    for (size_t i = 0; i < count; i++) {
        if (!is_place(points[i])) {
            return CB_FAIL(error, CB_ERR_ARGUMENT, "point %zu of the chase is not finite", i);
        }
    }
    for (size_t i = 0; i < count; i++) {
        traffic->chase[i] = points[i];
    }
    traffic->roads->knows_chase = traffic->roads->knows_chase && count + traffic->chase_count == 0;
    traffic->chase_count = (uint32_t)count;
    traffic->chase_radius_m = radius_m;
    return CB_OK;
}

cb_status cb_traffic_tick(cb_traffic *traffic, const cb_tick *tick, cb_error *error)
{
    if (!traffic) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "cb_traffic_tick needs traffic");
    }
    const cb_moment *moment = &traffic->moment;
    CB_TRY(cb_moment_read(&traffic->moment, traffic->world, tick, error));
    cb_event_queue_begin(&traffic->events);
    const double start_s = traffic->time_s, dt_s = moment->tick.dt_s;
    if (traffic->roads->lanes) {
        traffic->obstacles.player =
            (cb_traffic_obstacle){moment->tick.player.position, PLAYER_RADIUS_M, 0};
        if (cb_traffic_follow_states(traffic)) {
            cb_traffic_clear_closed_ways(traffic);
        }
        cb_traffic_follow_chase(traffic);
        if (dt_s > 0 || !moment->has_camera) {
            cb_traffic_populate(traffic);
        }
        const int steps = dt_s > MIN_STEP_S ? (int)ceil(dt_s / MAX_STEP_S) : 0;
        for (int i = 0; i < steps; i++) {
            traffic->time_s = start_s + dt_s * i / steps;
            cb_traffic_grant_turns(traffic, dt_s / steps);
            cb_traffic_drive(traffic, dt_s / steps);
        }
    }
    traffic->time_s = start_s + dt_s;
    return CB_OK;
}

bool cb_traffic_poll(cb_traffic *traffic, cb_event *event)
{
    return traffic && cb_event_queue_take(&traffic->events, event);
}

bool cb_traffic_get_car(const cb_traffic *traffic, uint32_t index, cb_car *car)
{
    if (!traffic || index >= traffic->car_count) {
        return false;
    }
    const cb_driver *driver = traffic->cars[index];
    const cb_car ours = {.hold = (cb_car_hold)driver->hold,
                         .id = driver->id,
                         .position = cb_add(driver->pose.at, traffic->roads->lanes->origin),
                         .facing = driver->pose.facing,
                         .speed_m_s = driver->speed_m_s,
                         .length_m = driver->length_m,
                         .width_m = driver->width_m};
    return cb_def_write(car, &ours, sizeof ours) == CB_OK;
}

cb_traffic_light cb_traffic_get_light(const cb_traffic *traffic, cb_vec3 at)
{
    return traffic ? cb_signal_light(cb_signal_at(traffic->world, at), traffic->time_s)
                   : CB_TRAFFIC_NO_LIGHT;
}
