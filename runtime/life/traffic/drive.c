// Each car looks along its route, and goes at the highest speed from which it can still stop for
// all that it sees (after Gipps, 1981). It also never passes the nearest of those stops, however
// late it saw it.
#include "runtime/life/traffic/traffic.h"

#define ACCELERATION 2.2
#define HARD_BRAKING 8.0
#define HEADWAY_S 0.8 // Behind a car.
#define EASING_S 0.3  // Before anything else.
#define CREEP_M_PER_S 0.3
#define CHASE_HASTE 1.3
#define SHYNESS_M 1.0 // It stops this much short of an obstacle, if it can.
#define TURN_PIECE_M 2.5

typedef struct outlook {
    const cb_traffic *traffic;
    const cb_driver *car;
    double range_m;
    double speed_m_s; // The highest that is safe.
    double room_m;    // To the nearest stop.
    double held_m_s;  // The lowest speed that a stop asks for.
    cb_car_hold hold;
    uint64_t held_by;
} outlook;

static void slow_for(outlook *o, double distance_m, double speed_m_s)
{
    const double square = speed_m_s * speed_m_s + 2 * CB_CAR_BRAKING * CB_MAX(distance_m, 0);
    if (square < o->speed_m_s * o->speed_m_s) {
        o->speed_m_s = sqrt(square);
    }
}

// `leader` is NULL for a stop that stands still.
static void stop_for(outlook *o, double distance_m, const cb_driver *leader, cb_car_hold hold,
                     uint64_t id)
{
    distance_m = CB_MAX(distance_m, 0);
    o->room_m = CB_MIN(o->room_m, distance_m);
    const double lag = CB_CAR_BRAKING * (leader ? HEADWAY_S : EASING_S);
    const double theirs = leader ? leader->speed_m_s : 0;
    const double safe = sqrt(lag * lag + theirs * theirs + 2 * CB_CAR_BRAKING * distance_m) - lag;
    if (safe < o->held_m_s) {
        o->held_m_s = safe;
        o->hold = hold;
        o->held_by = id;
    }
}

// In all that follows, `start_m` is the distance from the car to the start of a way.
static void follow(outlook *o, const cb_driver *leader, double start_m)
{
    if (leader) {
        stop_for(o, start_m + leader->along_m - CB_CAR_GAP_M, leader, CB_CAR_BEHIND_CAR,
                 leader->id);
    }
}

static void watch_piece(outlook *o, cb_vec3 from, cb_vec3 to, double from_m, double to_m)
{
    const cb_obstacles *all = &o->traffic->obstacles;
    const cb_vec3 origin = o->traffic->roads->lanes->origin;
    double share;
    const cb_traffic_obstacle *found =
        cb_obstacles_first(all, cb_add(from, origin), cb_add(to, origin), &share);
    if (found) {
        const double room_m = from_m + (to_m - from_m) * share - CB_CAR_STANDOFF_M;
        const double shy_m = CB_MIN(SHYNESS_M, room_m - cb_stopping_m(o->car->speed_m_s) / 4);
        stop_for(o, room_m - CB_MAX(shy_m, 0), NULL,
                 found == &all->player ? CB_CAR_AT_PLAYER : CB_CAR_AT_OBSTACLE, found->id);
    }
}

// Looks along a way for bends and obstacles.
static void watch_course(outlook *o, const cb_lane_course *course, double start_m)
{
    const double zeal = o->car->zeal * (o->car->is_in_chase ? CHASE_HASTE : 1);
    const double end_m = CB_MIN(course->length_m, o->range_m - start_m);
    double along_m = CB_MAX(-start_m, 0);
    cb_vec3 from = cb_course_point(course, along_m);
    uint32_t piece = course->turn ? 0 : cb_course_piece(course, along_m);
    while (along_m < end_m) {
        const double limit =
            course->turn ? course->turn->speed_m_s : course->points[piece].speed_m_s;
        const double mark_m =
            course->turn ? along_m + TURN_PIECE_M : course->points[++piece].along_m;
        const double next_m = CB_MIN(mark_m, end_m);
        const cb_vec3 to = cb_course_point(course, next_m);
        slow_for(o, start_m + along_m, limit * zeal);
        watch_piece(o, from, to, start_m + along_m, start_m + next_m);
        from = to;
        along_m = next_m;
    }
}

static void watch_solids(outlook *o, const cb_way_span *span, double start_m)
{
    const cb_lane_course course = cb_course_of(o->traffic->roads->lanes, span->way);
    const double end_m = CB_MIN(span->to_m, o->range_m - start_m);
    const double from_m = CB_MAX(span->from_m - TURN_PIECE_M, CB_MAX(-start_m, 0));
    for (int piece = 0; from_m + piece * TURN_PIECE_M < end_m; piece++) {
        const double along_m = from_m + piece * TURN_PIECE_M;
        const double clear_m = cb_traffic_clear_m(o->traffic, cb_course_point(&course, along_m),
                                                  cb_course_point(&course, along_m + TURN_PIECE_M));
        if (clear_m < INFINITY) {
            stop_for(o, start_m + along_m + clear_m - CB_CAR_LENGTH_M / 2, NULL,
                     CB_CAR_AT_CHECKPOINT, 0);
            return;
        }
    }
}

// One that is already within it brakes hard, and stays where it stops. One that has a junction to
// leave goes on. Neither hits what the checkpoint has put there.
static void watch_closure(outlook *o, const cb_way_span *span, double start_m)
{
    const double distance_m = start_m + span->from_m - CB_CAR_STANDOFF_M;
    const double speed = o->car->speed_m_s;
    const bool stops = span->way < o->traffic->roads->lanes->lane_count && !o->car->is_let_through;
    const bool is_within = distance_m <= -0.01;
    if (stops) {
        stop_for(o, is_within ? speed * speed / (2 * HARD_BRAKING) : distance_m, NULL,
                 CB_CAR_AT_CHECKPOINT, 0);
    }
    if (!stops || is_within) {
        watch_solids(o, span, start_m);
    }
}

static void watch_checkpoints(outlook *o, uint32_t way, double start_m)
{
    const cb_roads *roads = o->traffic->roads;
    const cb_lanes *lanes = roads->lanes;
    for (uint32_t i = roads->ways[way].first_span - 1;
         i < lanes->span_count && lanes->spans[i].way == way; i++) {
        const cb_way_span *span = &lanes->spans[i];
        if (start_m + span->to_m < 0 || !roads->span_holds[i]) {
            continue;
        }
        if (span->speed_m_s > 0) {
            slow_for(o, start_m + span->from_m - CB_CAR_STANDOFF_M, span->speed_m_s);
        } else {
            watch_closure(o, span, start_m);
        }
    }
}

// A car on a lane waits short of the chase, if that leaves the junction behind it free.
static void watch_chase(outlook *o, uint32_t way, double start_m)
{
    const cb_way_state *state = &o->traffic->roads->ways[way];
    const double line_m = state->chase_m - CB_CAR_STANDOFF_M;
    if (line_m < INFINITY && !o->car->is_in_chase && way < o->traffic->roads->lanes->lane_count &&
        line_m > (state->car_count + state->coming) * CB_CAR_GAP_M &&
        start_m + line_m > cb_stopping_m(o->car->speed_m_s) / 2 - 0.01) {
        stop_for(o, start_m + line_m, NULL, CB_CAR_AT_CHASE, 0);
    }
}

// Returns the distance to the way's end.
static double watch_way(outlook *o, uint32_t way, double start_m)
{
    const cb_roads *roads = o->traffic->roads;
    if (start_m < o->range_m) {
        const cb_lane_course course = cb_course_of(roads->lanes, way);
        follow(o, way == o->car->way ? o->car->ahead : roads->ways[way].last, start_m);
        watch_course(o, &course, start_m);
        if (roads->ways[way].first_span) {
            watch_checkpoints(o, way, start_m);
        }
        watch_chase(o, way, start_m);
    }
    return start_m + cb_way_length(roads->lanes, way);
}

// Cars that have just left the lane, by any turn, are still in the way.
static void watch_exits(outlook *o, double line_m)
{
    const cb_roads *roads = o->traffic->roads;
    const cb_lane *lane = &roads->lanes->lanes[o->car->way];
    const cb_way_state *exits = &roads->ways[roads->lanes->lane_count + lane->first_exit];
    for (uint32_t i = 0; i < lane->exit_count; i++) {
        if (exits[i].last && exits[i].last->along_m < CB_CAR_GAP_M) {
            follow(o, exits[i].last, line_m);
        }
    }
}

// A car that waits at the line has its nose beyond it.
static void watch_beyond_line(outlook *o, double line_m)
{
    const cb_lane_course course = cb_course_of(o->traffic->roads->lanes, o->car->way);
    const cb_way_pose end = cb_course_pose(&course, course.length_m);
    const double nose_m = CB_CAR_STANDOFF_M + SHYNESS_M;
    watch_piece(o, end.at, cb_add(end.at, cb_scale(end.facing, nose_m)), line_m, line_m + nose_m);
}

static outlook look_ahead(const cb_traffic *self, const cb_driver *car)
{
    const double speed = car->speed_m_s + 1;
    outlook o = {self,
                 car,
                 cb_stopping_m(speed) + speed * HEADWAY_S + CB_CAR_GAP_M + 1,
                 .speed_m_s = INFINITY,
                 .room_m = INFINITY,
                 .held_m_s = INFINITY};
    const cb_lanes *lanes = self->roads->lanes;
    double end_m = watch_way(&o, car->way, -car->along_m);
    if (end_m >= o.range_m) {
        return o;
    }
    if (car->way < lanes->lane_count) {
        watch_exits(&o, end_m);
        if (!car->has_turn) {
            stop_for(&o, end_m, NULL, (cb_car_hold)car->wait, 0);
            watch_beyond_line(&o, end_m);
            return o;
        }
        end_m = watch_way(&o, car->turn, end_m);
    }
    const uint32_t beyond = cb_way_turn(lanes, car->turn)->to;
    if (beyond == car->way) { // A loop: the last car of its own lane is ahead of it.
        follow(&o, self->roads->ways[beyond].last, end_m);
    }
    end_m =
        beyond == car->way ? end_m + lanes->lanes[beyond].length_m : watch_way(&o, beyond, end_m);
    stop_for(&o, end_m, NULL, CB_CAR_AT_JUNCTION, 0);
    return o;
}

double cb_driver_safe_speed(const cb_traffic *self, const cb_driver *car)
{
    const outlook o = look_ahead(self, car);
    return CB_MIN(o.speed_m_s, o.held_m_s);
}

static void enter_next_way(cb_traffic *self, cb_driver *car)
{
    cb_roads *roads = self->roads;
    const cb_turn *left = cb_way_turn(roads->lanes, car->way);
    car->along_m -= cb_way_length(roads->lanes, car->way);
    cb_roads_remove(roads, car);
    car->way = left ? left->to : car->turn;
    roads->ways[car->way].coming--;
    cb_roads_insert(roads, car, roads->ways[car->way].last);
    if (left) {
        car->has_place = car->has_turn = false;
        cb_driver_choose_turn(self, car);
    } else {
        car->is_let_through = false;
    }
}

static void note_rest(cb_traffic *self, cb_driver *car, double dt_s)
{
    static const char *const names[] = {[CB_CAR_FREE] = "",
                                        [CB_CAR_BEHIND_CAR] = "car",
                                        [CB_CAR_AT_LIGHT] = "light",
                                        [CB_CAR_AT_JUNCTION] = "junction",
                                        [CB_CAR_AT_PLAYER] = "player",
                                        [CB_CAR_AT_OBSTACLE] = "obstacle",
                                        [CB_CAR_AT_CHECKPOINT] = "checkpoint",
                                        [CB_CAR_AT_CHASE] = "chase",
                                        [CB_CAR_AT_END] = "end"};
    const bool rests = car->speed_m_s < CB_CAR_AT_REST && car->hold != CB_CAR_FREE;
    car->rest_s = rests ? car->rest_s + dt_s : 0;
    if (rests && car->was_moving) {
        cb_event_queue_add(&self->events,
                           (cb_event){.kind = CB_EVENT_CAR_STOPPED,
                                      .who = car->id,
                                      .other = car->held_by,
                                      .at = cb_add(car->pose.at, self->roads->lanes->origin),
                                      .value = car->hold,
                                      .name = names[car->hold]});
    }
    car->was_moving = !rests && (car->was_moving || car->speed_m_s > 1);
}

static void drive(cb_traffic *self, cb_driver *car, double dt_s)
{
    const cb_lanes *lanes = self->roads->lanes;
    const outlook o = look_ahead(self, car);
    const double was = car->speed_m_s;
    const double wanted = CB_MIN(o.speed_m_s, CB_MAX(o.held_m_s, CREEP_M_PER_S));
    const double speed = CB_CLAMP(wanted, was - HARD_BRAKING * dt_s, was + ACCELERATION * dt_s);
    const double step_m = CB_MIN(speed * dt_s, o.room_m);
    car->speed_m_s = step_m / dt_s;
    car->hold = (uint8_t)(o.held_m_s < CB_MIN(o.speed_m_s, was + 1) ? o.hold : CB_CAR_FREE);
    car->held_by = car->hold == CB_CAR_FREE ? 0 : o.held_by;
    if (step_m > 0) {
        car->along_m += step_m;
        while (car->has_turn && !car->ahead && car->along_m > cb_way_length(lanes, car->way)) {
            enter_next_way(self, car);
        }
        const cb_lane_course course = cb_course_of(lanes, car->way);
        car->pose = cb_course_pose(&course, car->along_m);
    }
    note_rest(self, car, dt_s);
}

void cb_traffic_drive(cb_traffic *self, double dt_s)
{
    for (uint32_t i = 0; i < self->car_count; i++) {
        drive(self, self->cars[i], dt_s);
    }
}
