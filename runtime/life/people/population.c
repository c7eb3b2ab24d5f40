// Who there is, and on which street. People come and go only where the camera cannot see them.
#include "base/memory.h"
#include "runtime/life/people/people.h"

// For each tick.
enum { MAX_ARRIVALS = 48, MAX_DEPARTURES = 96, MAX_SIGHTINGS = 12 };

#define HEIGHT_M 1.9
#define HALF_WIDTH_M 0.45
#define PLAYER_ROOM_M 3
#define ON_WAY_M 0.1

void cb_person_set_home(cb_pedestrians *people, uint32_t i, uint16_t street)
{
    if (people->homes[i] != CB_NO_STREET) {
        people->streets.items[people->homes[i]].count--;
    }
    if (street != CB_NO_STREET) {
        people->streets.items[street].count++;
    }
    people->homes[i] = street;
}

void cb_person_set_astray(cb_pedestrians *people, uint32_t i, uint8_t action)
{
    cb_person_set_home(people, i, CB_NO_STREET);
    people->actions[i] = action;
    people->persons[i].is_on_crossing = false;
    people->persons[i].think_s = 0;
    people->errands[i].has_corner = people->errands[i].is_lost = false;
}

// It goes on in the direction that is nearer the one that it faces.
void cb_person_settle(cb_pedestrians *people, uint32_t i, cb_footway way)
{
    cb_person *person = &people->persons[i];
    cb_person_enter(person, &people->streets, way);
    if (cb_flat_dot(person->corridor.along, cb_flat_of(people->bodies[i].facing)) < 0) {
        cb_person_turn_back(person);
    }
    cb_person_set_home(people, i, way.street);
}

void cb_person_remove(cb_pedestrians *people, uint32_t i)
{
    if (cb_person_has_slot(people, i)) {
        cb_person_leave_slot(people, i);
    }
    if (people->is_ticking) {
        cb_person_report(people, i);
    }
    cb_person_set_home(people, i, CB_NO_STREET);
    people->levels[i] = CB_PEDESTRIAN_ABSENT;
    people->actions[i] = CB_PEDESTRIAN_STANDS;
    people->ids[i] = people->news[i] = 0;
    people->vacant[people->vacant_count++] = i;
}

static void rehouse(cb_pedestrians *people, uint32_t i)
{
    const cb_streets *streets = &people->streets;
    const cb_walk_tile *tile = streets->items[people->homes[i]].tile;
    const cb_vec3 at = people->bodies[i].position;
    cb_footway way = people->persons[i].way;
    people->strides[i].left_s = 0;
    // Often only the densities have changed.
    bool is_found = tile && way.edge < tile->edge_count;
    if (is_found) {
        const cb_corridor corridor = cb_footway_corridor(streets, way);
        is_found = cb_corridor_distance(&corridor, at) < ON_WAY_M;
    }
    if (is_found) {
        cb_person_enter(&people->persons[i], streets, way);
    } else if (cb_footway_find(streets, at, ON_WAY_M, true, &way)) {
        cb_person_settle(people, i, way);
    } else {
        const bool flees = people->actions[i] == CB_PEDESTRIAN_FLEES;
        cb_person_set_astray(people, i, flees ? CB_PEDESTRIAN_FLEES : CB_PEDESTRIAN_WALKS);
    }
}

void cb_people_rehouse(cb_pedestrians *people)
{
    const cb_street *streets = people->streets.items;
    for (uint32_t i = 0; i < people->count; i++) {
        if (people->homes[i] == CB_NO_STREET) {
            continue;
        }
        cb_footway *next = &people->persons[i].next;
        if (next->street != CB_NO_STREET &&
            (!streets[next->street].tile || streets[next->street].has_changed)) {
            next->street = CB_NO_STREET;
        }
        if (streets[people->homes[i]].has_changed) {
            rehouse(people, i);
        }
    }
}

// Rays cost the most, so a tick has only so many `sightings`. Without one, it may be in view.
static bool may_be_seen(const cb_pedestrians *people, cb_vec3 feet, uint32_t *sightings)
{
    const cb_moment *moment = &people->moment;
    const cb_vec3 middle = {feet.x, feet.y + HEIGHT_M / 2, feet.z}, eye = moment->tick.eye;
    const cb_vec3 sight = cb_sub(middle, eye);
    const double distance_m = cb_length(sight);
    // The margin is for shadows, and for a camera that is turning.
    if (distance_m > people->def.sight_m + HEIGHT_M ||
        !cb_moment_frames(moment, middle, HEIGHT_M + 0.05 * distance_m)) {
        return false;
    }
    if (*sightings == 0) {
        return true;
    }
    --*sightings;
    const double scale = HALF_WIDTH_M / (cb_flat_length(cb_flat_of(sight)) + 1e-6);
    const double x = -sight.z * scale, z = sight.x * scale, y = HEIGHT_M / 2;
    cb_vec3 outline[] = {{0, y, 0}, {x, y / 2, z}, {-x, y / 2, -z}, {0, 0.1 - y, 0}, {0, 0, 0}};
    for (size_t i = 0; i < CB_COUNT_OF(outline); i++) {
        outline[i] = cb_add(middle, outline[i]);
    }
    return !cb_moment_hides(moment, outline, CB_COUNT_OF(outline));
}

bool cb_person_may_be_seen(const cb_pedestrians *people, uint32_t i)
{
    return may_be_seen(people, people->bodies[i].position, &(uint32_t){1});
}

// If there is no room for all, each street has the same share of its own. Rounding by the running
// sum loses nobody to streets that each want less than one.
static void set_targets(cb_pedestrians *people)
{
    cb_streets *streets = &people->streets;
    double total = 0, sum = 0.5;
    for (uint32_t s = 0; s < streets->capacity; s++) {
        const cb_street *street = &streets->items[s];
        total += street->tile && street->is_in_range ? street->people : 0;
    }
    const double room = people->def.max_people;
    const double scale =
        total * people->def.density_scale > room ? room / total : people->def.density_scale;
    for (uint32_t s = 0; s < streets->capacity; s++) {
        cb_street *street = &streets->items[s];
        const double before = floor(sum);
        sum += street->tile && street->is_in_range ? street->people * scale : 0;
        street->target = (uint32_t)(floor(sum) - before);
    }
}

static bool is_spare(const cb_pedestrians *people, uint32_t i)
{
    if (people->homes[i] == CB_NO_STREET) {
        return people->levels[i] != CB_PEDESTRIAN_ABSENT &&
               people->levels[i] != CB_PEDESTRIAN_PROMOTED && people->errands[i].is_lost;
    }
    // Some slack, so that those who merely cross a border replace nobody.
    const cb_street *street = &people->streets.items[people->homes[i]];
    return street->count > street->target + (street->target + 15) / 16;
}

static void depart(cb_pedestrians *people)
{
    uint32_t sightings = MAX_SIGHTINGS, departures = MAX_DEPARTURES;
    uint32_t i = people->next_leaver;
    for (uint32_t k = 0; k < people->count && sightings > 0 && departures > 0; k++) {
        i = i + 1 < people->count ? i + 1 : 0;
        if (is_spare(people, i) && !may_be_seen(people, people->bodies[i].position, &sightings)) {
            cb_person_remove(people, i);
            departures--;
        }
    }
    people->next_leaver = i;
    while (people->count > 0 && people->levels[people->count - 1] == CB_PEDESTRIAN_ABSENT) {
        people->count--;
    }
}

static cb_footway draw_way(cb_pedestrians *people, uint16_t index)
{
    const cb_street *street = &people->streets.items[index];
    for (;;) {
        const uint32_t edge = cb_random_below(&people->random, street->tile->edge_count);
        if (cb_random_between(&people->random, 0, street->most) <
            cb_footway_people(&people->streets, (cb_footway){edge, index, false})) {
            return (cb_footway){edge, index, cb_random_below(&people->random, 2)};
        }
    }
}

static bool is_free_ground(cb_pedestrians *people, cb_vec3 at)
{
    return cb_distance(at, people->moment.tick.player.position) > PLAYER_ROOM_M &&
           !cb_people_fear(people, at) && !cb_blockages_are_near(&people->blockages, at);
}

static void try_arrival(cb_pedestrians *people, uint16_t street, uint32_t *sightings)
{
    cb_person person = {.random = cb_random_next(&people->random)};
    person.pace_m_s = cb_person_draw(&person, CB_SLOWEST_PACE_M_S, CB_FASTEST_PACE_M_S);
    cb_person_enter(&person, &people->streets, draw_way(people, street));
    const cb_corridor *corridor = &person.corridor;
    const double along_m = cb_person_draw(&person, 0, corridor->length_m);
    const cb_vec3 at =
        cb_corridor_clamp(corridor, cb_corridor_point(corridor, along_m, person.lane_m));
    if (!is_free_ground(people, at) || (!people->restarts && may_be_seen(people, at, sightings))) {
        return;
    }
    const uint32_t i = people->vacant[--people->vacant_count];
    const cb_vec3 facing = {corridor->along.x, 0, corridor->along.z};
    people->count = CB_MAX(people->count, i + 1);
    people->persons[i] = person;
    people->errands[i] = (cb_errand){0};
    people->strides[i] = (cb_person_stride){0};
    people->bodies[i] = (cb_body){at, cb_scale(facing, person.pace_m_s), facing};
    people->ids[i] = ++people->serial * CB_MAX_PEOPLE + i;
    people->looks[i] = cb_random_below(&people->random, people->def.look_count);
    people->levels[i] = CB_PEDESTRIAN_PUPPET;
    people->actions[i] = CB_PEDESTRIAN_WALKS;
    cb_person_set_home(people, i, street);
    people->ranks[i] = cb_person_rank(people, i);
}

// The streets that lack people take turns, until a whole round finds none.
static void arrive(cb_pedestrians *people)
{
    const cb_streets *streets = &people->streets;
    uint32_t sightings = MAX_SIGHTINGS;
    uint32_t tries = people->restarts ? 2 * people->def.max_people : MAX_ARRIVALS;
    for (uint32_t idle = 0; idle < streets->capacity && tries > 0 && people->vacant_count > 0;) {
        const uint32_t s = people->next_street;
        people->next_street = s + 1 < streets->capacity ? s + 1 : 0;
        if (streets->items[s].count < streets->items[s].target) {
            try_arrival(people, (uint16_t)s, &sightings);
            tries--;
            idle = 0;
        } else {
            idle++;
        }
    }
}

void cb_people_come_and_go(cb_pedestrians *people)
{
    set_targets(people);
    depart(people);
    arrive(people);
}
