// Makes and recycles cars, out of sight.
#include "base/memory.h"
#include "base/random.h"
#include "runtime/life/traffic/traffic.h"

#define NEAR_STEP_M 8.0
#define NEAR_DRIFT_M 16.0  // The player may move this far before the near lanes are listed again.
#define KEEP_BEYOND_M 40.0 // Past the radius, so that a new car is not at once recycled.
#define STUCK_S 90.0
#define SEEN_RADIUS_M 4.0 // Of a sphere that holds a car, and a little more.

enum {
    TRIES_PER_TICK = 8,
    TRIES_PER_CAR_TO_FILL = 16,
    LOOKS_PER_TICK = 4 // Cars in the picture that are tested for being hidden.
};

static double flat_distance(cb_vec3 a, cb_vec3 b)
{
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.z - b.z) * (a.z - b.z));
}

static void add_if_near(cb_roads *roads, uint32_t lane, double radius_m)
{
    const cb_lane_course course = cb_course_of(roads->lanes, lane);
    double from_m = INFINITY, to_m = 0;
    for (double along_m = 0; along_m < course.length_m;) {
        const double outside_m =
            flat_distance(cb_course_point(&course, along_m), roads->near_centre) - radius_m;
        const double next_m = along_m + CB_MAX(fabs(outside_m), NEAR_STEP_M);
        if (outside_m < 0) {
            from_m = CB_MIN(from_m, along_m);
            to_m = CB_MIN(next_m, course.length_m);
        }
        along_m = next_m;
    }
    if (to_m > from_m) {
        const double before_m = roads->near_count ? roads->near[roads->near_count - 1].total_m : 0;
        roads->near[roads->near_count++] =
            (cb_near_lane){lane, (float)from_m, before_m + to_m - from_m};
    }
}

static void list_near_lanes(cb_roads *roads, cb_vec3 centre, double radius_m)
{
    if (roads->knows_near && flat_distance(centre, roads->near_centre) < NEAR_DRIFT_M) {
        return;
    }
    roads->knows_near = true;
    roads->near_centre = centre;
    roads->near_count = 0;
    for (uint32_t i = 0; i < roads->lanes->lane_count; i++) {
        const cb_lane *lane = &roads->lanes->lanes[i];
        const cb_vec3 start = cb_vec3_of_floats(roads->lanes->points[lane->first_point].at);
        if (flat_distance(start, centre) < radius_m + lane->length_m && roads->ways[i].is_open) {
            add_if_near(roads, i, radius_m);
        }
    }
}

typedef struct census {
    cb_traffic *traffic;
    const cb_moment *moment;
    uint32_t wanted;
    int looks_left;
} census;

// A car in the picture is hidden if the middle of its roof, its corners and its floor all are.
static bool is_out_of_sight(census *c, cb_way_pose pose)
{
    static const double spots[][3] = {{0, 0, 1},  {1, 1, 1},  {-1, -1, 1},
                                      {1, -1, 1}, {-1, 1, 1}, {0, 0, 0.3}};
    const cb_vec3 at = cb_add(pose.at, c->traffic->roads->lanes->origin), eye = c->moment->tick.eye;
    if (!cb_moment_frames(c->moment, at, SEEN_RADIUS_M) ||
        cb_distance(at, eye) > c->traffic->def.sight_m + SEEN_RADIUS_M) {
        return true;
    }
    if (c->looks_left-- <= 0) {
        return false;
    }
    const cb_vec3 nose = cb_scale(pose.facing, CB_CAR_LENGTH_M / 2);
    const cb_vec3 side = cb_scale((cb_vec3){-pose.facing.z, 0, pose.facing.x}, CB_CAR_WIDTH_M / 2);
    cb_vec3 points[CB_COUNT_OF(spots)];
    for (size_t i = 0; i < CB_COUNT_OF(spots); i++) {
        points[i] = cb_add(at, cb_add(cb_scale(nose, spots[i][0]), cb_scale(side, spots[i][1])));
        points[i].y += spots[i][2] * CB_CAR_HEIGHT_M;
    }
    return cb_moment_hides(c->moment, points, CB_COUNT_OF(points));
}

void cb_traffic_remove_car(cb_traffic *self, uint32_t index)
{
    cb_driver *car = self->cars[index];
    cb_driver_give_up_turn(self, car);
    cb_roads_remove(self->roads, car);
    if (car->is_asking) {
        uint32_t kept = 0;
        for (uint32_t i = 0; i < self->asker_count; i++) {
            self->askers[kept] = self->askers[i];
            kept += self->askers[i] != car;
        }
        self->asker_count = kept;
    }
    self->cars[index] = self->cars[--self->car_count];
    self->cars[self->car_count] = car;
}

static bool is_unwanted(const census *c, const cb_driver *car)
{
    const cb_traffic *self = c->traffic;
    const bool is_stranded =
        car->is_let_through || car->hold == CB_CAR_AT_END || car->hold == CB_CAR_AT_CHECKPOINT;
    return car->is_in_chase || is_stranded || car->rest_s > STUCK_S ||
           self->car_count > c->wanted + c->wanted / 8 ||
           flat_distance(car->pose.at, self->roads->near_centre) >
               self->def.radius_m + KEEP_BEYOND_M;
}

// It goes round from the last car that it could afford to look at, so that each has its turn.
static void recycle(census *c)
{
    cb_traffic *self = c->traffic;
    uint32_t index = self->cursor;
    for (uint32_t left = self->car_count; left > 0; left--) {
        index = index > 0 && index <= self->car_count ? index - 1 : self->car_count - 1;
        self->cursor = c->looks_left > 0 ? index : self->cursor;
        if (is_unwanted(c, self->cars[index]) && is_out_of_sight(c, self->cars[index]->pose)) {
            cb_traffic_remove_car(self, index);
        }
    }
}

// A car that a checkpoint has put a solid on goes even in view.
void cb_traffic_clear_closed_ways(cb_traffic *self)
{
    census c = {self, &self->moment, .looks_left = (int)self->car_count};
    for (uint32_t i = self->car_count; i-- > 0;) {
        const cb_driver *car = self->cars[i];
        if ((car->is_let_through || !self->roads->ways[car->way].is_open) &&
            (is_out_of_sight(&c, car->pose) || cb_driver_is_buried(self, car))) {
            cb_traffic_remove_car(self, i);
        }
    }
}

static void pick_place(cb_traffic *self, cb_driver *car)
{
    const cb_near_lane *near = self->roads->near;
    uint32_t low = 0, high = self->roads->near_count - 1;
    const double mark_m = cb_random_between(&self->random, 0, near[high].total_m);
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (near[middle].total_m <= mark_m) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    car->way = near[low].lane;
    car->along_m = near[low].from_m + mark_m - (low ? near[low - 1].total_m : 0);
}

// Finds the car ahead of a new one. False if any car would be too close, or would have to brake
// hard.
static bool find_gap(const cb_roads *roads, cb_driver *car)
{
    const cb_way_state *way = &roads->ways[car->way];
    if (car->along_m < CB_CAR_GAP_M + (way->coming ? 5 * CB_CAR_GAP_M : 0) ||
        car->along_m > roads->lanes->lanes[car->way].length_m - CB_CAR_GAP_M ||
        !cb_lane_has_room(roads, car->way)) {
        return false;
    }
    const cb_driver *behind = way->first;
    for (cb_driver *other = way->first; other && other->along_m > car->along_m;
         other = other->behind) {
        car->ahead = other;
        behind = other->behind;
    }
    return (!car->ahead || car->ahead->along_m - car->along_m > CB_CAR_GAP_M) &&
           (!behind || (!behind->has_place && car->along_m - behind->along_m >
                                                  CB_CAR_GAP_M + cb_stopping_m(behind->speed_m_s)));
}

static bool is_place_taken(const cb_traffic *self, cb_way_pose pose)
{
    const cb_vec3 at = cb_add(pose.at, self->roads->lanes->origin);
    const cb_vec3 reach = cb_scale(pose.facing, CB_CAR_GAP_M);
    double share;
    return cb_chase_holds(self, pose.at) ||
           cb_obstacles_first(&self->obstacles, cb_sub(at, reach), cb_add(at, reach), &share);
}

static void try_new_car(census *c)
{
    cb_traffic *self = c->traffic;
    cb_driver *car = self->cars[self->car_count];
    *car = (cb_driver){0};
    pick_place(self, car);
    const cb_lane_course course = cb_course_of(self->roads->lanes, car->way);
    car->pose = cb_course_pose(&course, car->along_m);
    if (flat_distance(car->pose.at, self->roads->near_centre) > self->def.radius_m ||
        !find_gap(self->roads, car) || is_place_taken(self, car->pose) ||
        !is_out_of_sight(c, car->pose)) {
        return;
    }
    car->id = ++self->last_id;
    const double size = cb_random_between(&self->random, 0, 1);
    car->length_m = (float)(CB_CAR_LENGTH_M * (0.8 + 0.2 * size));
    car->width_m = (float)(CB_CAR_WIDTH_M * (0.85 + 0.15 * size));
    car->zeal = (float)cb_random_between(&self->random, 0.85, 1);
    cb_roads_insert(self->roads, car, car->ahead);
    cb_driver_choose_turn(self, car);
    car->speed_m_s = course.points[cb_course_piece(&course, car->along_m)].speed_m_s;
    car->speed_m_s = cb_driver_safe_speed(self, car);
    self->car_count++;
}

void cb_traffic_populate(cb_traffic *self)
{
    const cb_moment *moment = &self->moment;
    cb_roads *roads = self->roads;
    list_near_lanes(roads, cb_sub(moment->tick.player.position, roads->lanes->origin),
                    self->def.radius_m);
    const double near_km =
        roads->near_count ? roads->near[roads->near_count - 1].total_m / 1000 : 0;
    const double wanted = CB_MIN(near_km * self->def.cars_per_km + 0.5, self->def.max_cars);
    census c = {self, moment, (uint32_t)wanted, LOOKS_PER_TICK};
    recycle(&c);
    c.looks_left = LOOKS_PER_TICK;
    const bool fills = !moment->has_camera && c.wanted > self->car_count;
    for (uint32_t tries = fills ? (c.wanted - self->car_count) * TRIES_PER_CAR_TO_FILL
                                : TRIES_PER_TICK;
         tries > 0 && self->car_count < c.wanted; tries--) {
        try_new_car(&c);
    }
}
