#include "base/random.h"
#include "runtime/life/traffic/traffic.h"

#define ASKING_M 12.0    // Beyond its stopping distance and its reaction, a car asks for its turn.
#define PATIENCE_S 3.0   // Then a car that lacks room tries another turn.
#define LONG_WAIT_S 60.0 // Then it may book a place at a red light, lest others always take it.

static const cb_turn *turn_of(const cb_traffic *self, const cb_driver *car)
{
    return cb_way_turn(self->roads->lanes, car->turn);
}

static bool meets_chase(const cb_roads *roads, uint32_t way)
{
    return roads->ways[way].chase_m < INFINITY;
}

static bool is_barred_by_chase(const cb_traffic *self, const cb_driver *car, uint32_t way)
{
    const cb_roads *roads = self->roads;
    return self->chase_count > 0 && !car->is_in_chase &&
           (meets_chase(roads, way) || meets_chase(roads, cb_way_turn(roads->lanes, way)->to));
}

// A car takes one of the turns of the highest rank. Zero is a turn that it cannot take.
static int rank_of(const cb_traffic *self, const cb_driver *car, uint32_t way)
{
    const cb_roads *roads = self->roads;
    const cb_turn *turn = cb_way_turn(roads->lanes, way);
    const cb_way_state *beyond = &roads->ways[turn->to];
    if (!roads->ways[way].is_open || !beyond->is_open) {
        return 0;
    }
    const bool avoids_chase = !is_barred_by_chase(self, car, way) && !meets_chase(roads, turn->to);
    const bool has_room = car->lacks_room && cb_lane_has_room(roads, turn->to);
    return 1 + 8 * avoids_chase + 4 * beyond->leads_on + 2 * has_room +
           !roads->lanes->shapes[turn->shape].turns_back;
}

void cb_driver_choose_turn(cb_traffic *self, cb_driver *car)
{
    const cb_lanes *lanes = self->roads->lanes;
    const cb_lane *lane = &lanes->lanes[car->way];
    int best = 1;
    double total = 0;
    car->turn = CB_NO_WAY;
    for (uint32_t i = lane->first_exit; i < lane->first_exit + lane->exit_count; i++) {
        const int rank = rank_of(self, car, lanes->lane_count + i);
        if (rank >= best) {
            // Drivers favour the faster turns, which go straight on along the larger roads.
            const double speed = lanes->shapes[lanes->turns[i].shape].speed_m_s;
            const double weight = speed * speed + 1;
            total = (rank > best ? 0 : total) + weight;
            best = rank;
            if (cb_random_between(&self->random, 0, total) <= weight) {
                car->turn = lanes->lane_count + i;
            }
        }
    }
    car->wait = car->turn == CB_NO_WAY ? CB_CAR_AT_END : CB_CAR_AT_JUNCTION;
}

void cb_driver_give_up_turn(cb_traffic *self, cb_driver *car)
{
    cb_way_state *ways = self->roads->ways;
    if (car->has_turn && car->way != car->turn) {
        ways[car->turn].coming--;
    }
    if (car->has_place) {
        ways[turn_of(self, car)->to].coming--;
    }
    car->has_turn = car->has_place = car->lacks_room = false;
}

static double to_line_m(const cb_traffic *self, const cb_driver *car)
{
    return self->roads->lanes->lanes[car->way].length_m - car->along_m;
}

static cb_signal signal_of(const cb_traffic *self, const cb_driver *car)
{
    const cb_signal none = {0};
    return car->is_in_chase ? none : self->roads->lanes->lanes[car->way].signals[1];
}

// At amber a car goes on if it cannot stop gently, and will be over the line before red.
static bool must_stop_at_light(const cb_traffic *self, const cb_driver *car, double dt_s)
{
    const cb_signal signal = signal_of(self, car);
    const double age_s = signal.phase_count ? cb_signal_age_s(signal, self->time_s) : 0;
    if (age_s < CB_GREEN_S) {
        return false;
    }
    const double left_s = CB_GREEN_S + CB_AMBER_S - age_s - dt_s, line_m = to_line_m(self, car);
    if (!car->has_turn || left_s <= 0) {
        return true;
    }
    const double hard_stop_m = cb_stopping_m(car->speed_m_s) / 2;
    return hard_stop_m < line_m && (line_m > car->speed_m_s * left_s * 0.7 || car->speed_m_s < 2);
}

// Whether nothing but the junction can keep it from the line.
static bool is_next(const cb_driver *car)
{
    const bool is_held = car->hold == CB_CAR_AT_PLAYER || car->hold == CB_CAR_AT_OBSTACLE ||
                         car->hold == CB_CAR_AT_CHECKPOINT;
    return (!car->ahead || car->ahead->has_turn) && !(is_held && car->rest_s > 0);
}

// Takes back a turn that the car cannot use, or has it ask for one.
static void review(cb_traffic *self, cb_driver *car, double dt_s)
{
    if (car->has_turn) {
        if (!is_next(car) || must_stop_at_light(self, car, dt_s)) {
            cb_driver_give_up_turn(self, car);
        }
    } else if (!car->is_asking && car->turn != CB_NO_WAY && is_next(car) &&
               to_line_m(self, car) < cb_stopping_m(car->speed_m_s) + car->speed_m_s + ASKING_M) {
        car->is_asking = true;
        car->asked_s = 0;
        self->askers[self->asker_count++] = car;
    }
}

// Beside the count of places, a car that stands just beyond the junction leaves no room behind it.
static bool can_book(const cb_roads *roads, uint32_t lane)
{
    const cb_way_state *way = &roads->ways[lane];
    return cb_lane_has_room(roads, lane) && (!way->last || way->last->rest_s == 0 ||
                                             way->last->along_m > (way->coming + 1) * CB_CAR_GAP_M);
}

static void book(cb_traffic *self, cb_driver *car)
{
    self->roads->ways[turn_of(self, car)->to].coming++;
    car->has_place = true;
    car->lacks_room = false;
}

// The car that must go before this one can have room, if that one lacks room too.
static cb_driver *blocker_of(const cb_traffic *self, const cb_driver *car)
{
    const uint32_t lane = turn_of(self, car)->to;
    const cb_way_state *way = &self->roads->ways[lane];
    const bool has_spare =
        way->car_count + way->coming < cb_lane_capacity(&self->roads->lanes->lanes[lane]);
    return has_spare && way->first && way->first->lacks_room ? way->first : NULL;
}

// If the car waits on a ring of full lanes, the first car of each books the spare place on the
// next. All of them then move up by one, which frees the spare places again.
static void untie_ring(cb_traffic *self, cb_driver *car)
{
    const uint32_t search = ++self->search;
    while (car && self->roads->ways[car->way].mark != search) {
        self->roads->ways[car->way].mark = search;
        car = blocker_of(self, car);
    }
    while (car && car->lacks_room) {
        book(self, car);
        car = self->roads->ways[turn_of(self, car)->to].first;
    }
}

static void seek_room(cb_traffic *self, cb_driver *car)
{
    if (!can_book(self->roads, turn_of(self, car)->to) && car->lacks_room &&
        car->rest_s > PATIENCE_S) {
        cb_driver_choose_turn(self, car);
    }
    car->lacks_room = true;
    if (can_book(self->roads, turn_of(self, car)->to)) {
        book(self, car);
    } else if (car->rest_s > PATIENCE_S && !car->ahead) {
        untie_ring(self, car);
    }
}

// No car is on its way across this turn, and none that asked earlier wants to be.
static bool is_turn_free(const cb_traffic *self, uint32_t way)
{
    const cb_lanes *lanes = self->roads->lanes;
    const cb_junction *junction = &lanes->junctions[cb_way_turn(lanes, way)->junction];
    const uint8_t *clearances = cb_turn_clearances(lanes, way - lanes->lane_count);
    const cb_way_state *others = &self->roads->ways[lanes->lane_count + junction->first_turn];
    for (uint32_t i = 0; i < junction->turn_count; i++) {
        const cb_way_state *other = &others[i];
        if (clearances[i] && (other->coming || other->mark == self->round ||
                              (other->last && (clearances[i] == CB_CLEAR_NEVER ||
                                               other->last->along_m < clearances[i])))) {
            return false;
        }
    }
    return true;
}

static void answer(cb_traffic *self, cb_driver *car, double dt_s)
{
    if (is_barred_by_chase(self, car, car->turn)) {
        cb_driver_give_up_turn(self, car);
        cb_driver_choose_turn(self, car);
    }
    const bool is_barred = is_barred_by_chase(self, car, car->turn);
    const bool is_red = must_stop_at_light(self, car, dt_s);
    if (!is_barred && !car->has_place && (!is_red || car->asked_s > LONG_WAIT_S)) {
        seek_room(self, car);
    }
    car->wait = is_barred ? CB_CAR_AT_CHASE : is_red ? CB_CAR_AT_LIGHT : CB_CAR_AT_JUNCTION;
    if (is_red || !car->has_place || is_barred_by_chase(self, car, car->turn)) {
        return;
    }
    cb_way_state *turn = &self->roads->ways[car->turn];
    if (is_turn_free(self, car->turn)) {
        car->has_turn = true;
        turn->coming++;
    } else {
        turn->mark = self->round;
    }
}

void cb_traffic_grant_turns(cb_traffic *self, double dt_s)
{
    self->round++;
    for (uint32_t i = 0; i < self->car_count; i++) {
        if (self->cars[i]->way < self->roads->lanes->lane_count) {
            review(self, self->cars[i], dt_s);
        }
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < self->asker_count; i++) {
        cb_driver *car = self->askers[i];
        car->asked_s += dt_s;
        if (car->turn != CB_NO_WAY && is_next(car)) {
            answer(self, car, dt_s);
            car->is_asking = !car->has_turn;
        } else {
            cb_driver_give_up_turn(self, car);
            car->is_asking = false;
        }
        if (car->is_asking) {
            self->askers[kept++] = car;
        }
    }
    self->asker_count = kept;
}
