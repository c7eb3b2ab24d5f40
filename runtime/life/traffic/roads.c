#include "base/memory.h"
#include "runtime/life/traffic/traffic.h"
#include "runtime/world.h"

#include <string.h>

cb_roads *cb_roads_create(const cb_allocator *allocator, const cb_lanes *lanes)
{
    cb_roads *roads = cb_allocate(allocator, 1, sizeof *roads);
    if (!roads) {
        return NULL;
    }
    const size_t lane_count = lanes ? lanes->lane_count : 0;
    const size_t way_count = lanes ? cb_way_count(lanes) : 0;
    roads->allocator = *allocator;
    roads->lanes = lanes;
    roads->ways = cb_allocate(allocator, way_count, sizeof *roads->ways);
    roads->near = cb_allocate(allocator, lane_count, sizeof *roads->near);
    roads->states = cb_allocate(allocator, lanes ? lanes->state_count : 0, 1);
    roads->scratch = cb_allocate(allocator, way_count + 2 * lane_count, sizeof *roads->scratch);
    roads->span_holds = cb_allocate(allocator, lanes ? lanes->span_count : 0, sizeof(bool));
    if (!roads->span_holds || !roads->ways || !roads->near || !roads->states || !roads->scratch) {
        cb_roads_destroy(roads);
        return NULL;
    }
    return roads;
}

void cb_roads_destroy(cb_roads *roads)
{
    if (roads) {
        const cb_allocator allocator = roads->allocator;
        void *parts[] = {roads->ways,    roads->near,       roads->states,
                         roads->scratch, roads->span_holds, roads};
        for (size_t i = 0; i < CB_COUNT_OF(parts); i++) {
            cb_release(&allocator, parts[i]);
        }
    }
}

void cb_roads_insert(cb_roads *roads, cb_driver *car, cb_driver *ahead)
{
    cb_way_state *way = &roads->ways[car->way];
    car->ahead = ahead;
    car->behind = ahead ? ahead->behind : way->first;
    *(ahead ? &ahead->behind : &way->first) = car;
    *(car->behind ? &car->behind->ahead : &way->last) = car;
    way->car_count++;
}

void cb_roads_remove(cb_roads *roads, cb_driver *car)
{
    cb_way_state *way = &roads->ways[car->way];
    *(car->ahead ? &car->ahead->behind : &way->first) = car->behind;
    *(car->behind ? &car->behind->ahead : &way->last) = car->ahead;
    way->car_count--;
}

static void open_ways(cb_roads *roads, const cb_states *states)
{
    const cb_lanes *lanes = roads->lanes;
    cb_way_state *ways = roads->ways;
    for (uint32_t i = 0; i < cb_way_count(lanes); i++) {
        const cb_turn *turn = cb_way_turn(lanes, i);
        ways[i].exists = turn ? ways[turn->from].exists && ways[turn->to].exists
                              : cb_when_holds(states, lanes->lanes[i].when, roads->states);
        ways[i].is_open = ways[i].exists;
        ways[i].first_span = 0;
    }
    for (uint32_t i = lanes->span_count; i-- > 0;) {
        const cb_way_span *span = &lanes->spans[i];
        roads->span_holds[i] = cb_when_holds(states, span->when, roads->states);
        if (roads->span_holds[i]) {
            ways[span->way].first_span = i + 1;
            ways[span->way].is_open = ways[span->way].is_open && span->speed_m_s > 0;
        }
    }
}

// Peels off the lanes that have no way out, and then those that led only to them.
static void find_dead_ends(cb_roads *roads)
{
    const cb_lanes *lanes = roads->lanes;
    cb_way_state *ways = roads->ways;
    uint32_t *exits = roads->scratch, *dead = exits + lanes->lane_count, dead_count = 0;
    uint32_t *first_entry = dead + lanes->lane_count, *next_entry = first_entry + lanes->lane_count;
    for (uint32_t i = 0; i < lanes->lane_count; i++) {
        exits[i] = 0;
        first_entry[i] = CB_NO_WAY;
    }
    for (uint32_t i = 0; i < lanes->turn_count; i++) {
        const cb_turn *turn = &lanes->turns[i];
        if (ways[lanes->lane_count + i].is_open && ways[turn->from].is_open &&
            ways[turn->to].is_open) {
            exits[turn->from]++;
            next_entry[i] = first_entry[turn->to];
            first_entry[turn->to] = i;
        }
    }
    for (uint32_t i = 0; i < lanes->lane_count; i++) {
        ways[i].leads_on = exits[i] > 0;
        if (exits[i] == 0) {
            dead[dead_count++] = i;
        }
    }
    while (dead_count > 0) {
        for (uint32_t i = first_entry[dead[--dead_count]]; i != CB_NO_WAY; i = next_entry[i]) {
            const uint32_t from = lanes->turns[i].from;
            if (--exits[from] == 0) {
                ways[from].leads_on = false;
                dead[dead_count++] = from;
            }
        }
    }
}

// A car that is in a junction when the way ahead closes must still leave it, so it is let through
// with those ahead of it, as far as the road is clear.
static void let_through(cb_traffic *self, cb_driver *car, const cb_turn *turn)
{
    cb_way_state *beyond = &self->roads->ways[turn->to];
    if (!beyond->is_open) {
        car->is_let_through = true;
        for (cb_driver *other = beyond->first; other; other = other->behind) {
            other->is_let_through = true;
        }
    }
}

static void reroute(cb_traffic *self, cb_driver *car)
{
    const cb_way_state *ways = self->roads->ways;
    const cb_turn *turn = cb_way_turn(self->roads->lanes, car->way);
    if (turn) {
        let_through(self, car, turn);
    } else if (!car->has_turn || !ways[car->turn].is_open ||
               !ways[cb_way_turn(self->roads->lanes, car->turn)->to].leads_on) {
        cb_driver_give_up_turn(self, car);
        cb_driver_choose_turn(self, car);
    }
}

bool cb_traffic_follow_states(cb_traffic *self)
{
    const cb_store *store = cb_world_store(self->world);
    const size_t count = store->table.states.state_count;
    cb_roads *roads = self->roads;
    if (roads->knows_states &&
        (count == 0 || memcmp(roads->states, store->state_values, count) == 0)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        roads->states[i] = store->state_values[i];
    }
    roads->knows_states = true;
    roads->knows_near = false;
    open_ways(roads, &store->table.states);
    find_dead_ends(roads);
    for (uint32_t i = self->car_count; i-- > 0;) {
        if (roads->ways[self->cars[i]->way].exists) {
            reroute(self, self->cars[i]);
        } else {
            cb_traffic_remove_car(self, i);
        }
    }
    return true;
}
