// A stride along a way. Whatever a person wants, the stride ends within its corridor.
#include "runtime/life/people/people.h"

#define LOOK_M 2.0 // How far ahead it aims.
#define CHOOSE_M 2.5
#define NARROWEST_GATE_M 0.1
#define KERB_M 0.4
#define PATIENCE_S 3.0

void cb_person_enter(cb_person *person, const cb_streets *streets, cb_footway way)
{
    person->way = way;
    person->next.street = CB_NO_STREET;
    person->corridor = cb_footway_corridor(streets, way);
    person->is_on_crossing = cb_footway_edge(streets, way)->is_crossing;
    // The pace is drawn once, so it also gives each a place on the right that it keeps. The faster
    // walk nearer the middle.
    const double share =
        (CB_FASTEST_PACE_M_S - person->pace_m_s) / (CB_FASTEST_PACE_M_S - CB_SLOWEST_PACE_M_S);
    person->lane_m = (float)((0.15 + 0.7 * share) * person->corridor.half_width_m);
}

void cb_person_turn_back(cb_person *person)
{
    cb_corridor *corridor = &person->corridor;
    const float start_y = corridor->start_y;
    corridor->start = cb_corridor_point(corridor, corridor->length_m, 0);
    corridor->along = cb_flat_sub((cb_flat){0}, corridor->along);
    corridor->start_y = corridor->end_y;
    corridor->end_y = start_y;
    person->way.is_reversed = !person->way.is_reversed;
    person->next.street = CB_NO_STREET;
    person->lane_m = fabsf(person->lane_m);
    person->stuck_s = 0;
}

static bool must_wait(cb_pedestrians *people, uint32_t i)
{
    cb_person *person = &people->persons[i];
    const cb_walk_edge *edge = cb_footway_edge(&people->streets, person->next);
    if (!edge->is_crossing || person->is_on_crossing || people->actions[i] == CB_PEDESTRIAN_FLEES) {
        return false;
    }
    return person->busy_s > 0 ||
           cb_signal_walk_s(person->signal, people->def.time_s) < person->crossing_s;
}

// False if it has nowhere to go, and stays where it is.
static bool choose(cb_pedestrians *people, uint32_t i)
{
    cb_person *person = &people->persons[i];
    const bool flees = people->actions[i] == CB_PEDESTRIAN_FLEES;
    if (!cb_person_choose(person, &people->streets, flees ? &people->errands[i].threat : NULL)) {
        return false;
    }
    if (!flees && !person->is_on_crossing &&
        cb_footway_edge(&people->streets, person->next)->is_crossing) {
        cb_person_size_up_crossing(person, people->world, &people->streets);
    }
    return true;
}

typedef struct aim {
    cb_flat at;
    bool stops, waits;
} aim;

static aim aim_ahead(const cb_person *person, cb_flat at)
{
    const cb_corridor *corridor = &person->corridor;
    const double ahead_m = cb_corridor_progress(corridor, at) + LOOK_M;
    return (aim){
        .at = cb_corridor_point(corridor, CB_MIN(ahead_m, corridor->length_m), person->lane_m)};
}

// Near the end of its corridor it makes for the gate, a disc that the next corridor holds too.
static aim aim_at_end(cb_pedestrians *people, uint32_t i, cb_flat at)
{
    cb_person *person = &people->persons[i];
    const cb_corridor *corridor = &person->corridor;
    if (person->next.street == CB_NO_STREET && !choose(people, i)) {
        if (people->actions[i] == CB_PEDESTRIAN_FLEES) {
            return (aim){.stops = true};
        }
        cb_person_turn_back(person);
        return aim_ahead(person, at);
    }
    if (must_wait(people, i)) {
        return (aim){
            .at = cb_corridor_point(corridor, corridor->length_m, 0), .stops = true, .waits = true};
    }
    const cb_flat end = cb_corridor_point(corridor, corridor->length_m, 0);
    // The gate at a kerb reaches into the road, where a person must still count as crossing.
    const bool is_in_road = person->is_on_crossing &&
                            cb_corridor_progress(corridor, at) < corridor->length_m - KERB_M &&
                            !cb_footway_edge(&people->streets, person->next)->is_crossing;
    if (!is_in_road && cb_flat_distance(at, end) <= CB_MAX(person->gate_m, NARROWEST_GATE_M)) {
        cb_person_enter(person, &people->streets, person->next);
        people->news[i] |= person->way.street != people->homes[i] ? CB_NEWS_EMIGRATED : 0;
        return aim_ahead(person, at);
    }
    const double widest_m = 0.85 * person->gate_m;
    return (aim){.at = cb_corridor_point(corridor, corridor->length_m,
                                         CB_CLAMP(person->lane_m, -widest_m, widest_m))};
}

static aim take_aim(cb_pedestrians *people, uint32_t i)
{
    cb_person *person = &people->persons[i];
    const uint8_t action = people->actions[i];
    if (action == CB_PEDESTRIAN_WAVES || action == CB_PEDESTRIAN_TAKES_PHOTO) {
        return (aim){.at = cb_flat_of(people->moment.tick.player.position), .stops = true};
    }
    const cb_flat at = cb_flat_of(people->bodies[i].position);
    const double left_m = person->corridor.length_m - cb_corridor_progress(&person->corridor, at);
    // Half of a short way at most, so that one who turns round there does not choose again at once.
    const bool is_at_end = left_m < CHOOSE_M && (2 * left_m < person->corridor.length_m ||
                                                 person->next.street != CB_NO_STREET);
    const aim result = is_at_end ? aim_at_end(people, i, at) : aim_ahead(person, at);
    if (action != CB_PEDESTRIAN_FLEES) {
        people->actions[i] = result.waits             ? CB_PEDESTRIAN_WAITS
                             : person->is_on_crossing ? CB_PEDESTRIAN_CROSSES
                                                      : CB_PEDESTRIAN_WALKS;
    }
    return result;
}

// One who is held up for long gives up, and each at a time of its own.
static void note_progress(cb_person *person, const cb_body *body, cb_flat wanted, double stride_s)
{
    const bool is_held_up =
        cb_flat_dot(cb_flat_of(body->velocity), wanted) < 0.2 * cb_flat_dot(wanted, wanted);
    const double stuck_s = person->stuck_s + (is_held_up ? stride_s : -stride_s);
    person->stuck_s = (float)CB_MAX(stuck_s, 0);
    if (stuck_s > PATIENCE_S / person->pace_m_s * (person->is_on_crossing ? 3 : 1)) {
        cb_person_turn_back(person);
    }
}

void cb_person_walk(cb_pedestrians *people, uint32_t i)
{
    cb_person *person = &people->persons[i];
    cb_body *body = &people->bodies[i];
    const double stride_s = people->strides[i].left_s;
    const cb_flat at = cb_flat_of(body->position);
    const aim target = take_aim(people, i);
    const cb_flat towards = cb_flat_sub(target.at, at);
    cb_flat wanted = {0};
    if (!target.stops) {
        const double speed = cb_person_speed(people, i), distance_m = cb_flat_length(towards);
        wanted = cb_flat_along(wanted, towards, speed / CB_MAX(distance_m, speed * stride_s));
    }
    note_progress(person, body, wanted, stride_s);
    cb_person_accelerate(people, i, wanted);
    const bool looks = target.stops && people->actions[i] != CB_PEDESTRIAN_FLEES;
    cb_person_face(people, i, looks ? towards : cb_flat_of(body->velocity));

    const cb_vec3 to = cb_corridor_clamp(&person->corridor,
                                         cb_flat_along(at, cb_flat_of(body->velocity), stride_s));
    const cb_vec3 step = cb_sub(to, body->position);
    body->velocity = cb_scale(step, 1 / stride_s);
    // A stride longer than the blockages' margin could pass over one.
    if (cb_blockages_are_near(&people->blockages, to) ||
        cb_dot(step, step) > CB_BLOCKAGE_LOOK_M * CB_BLOCKAGE_LOOK_M) {
        people->news[i] |= CB_NEWS_STEP;
    }
}
