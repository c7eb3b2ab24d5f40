// What people make of dangers, and of the player.
#include "base/bits.h"
#include "runtime/life/people/people.h"
#include "runtime/points.h"

#define NOTICE_M 7
#define NOTICE_SPEED_M_S 5 // Nobody has time to greet a player who is faster.
#define REACTING_SHARE 0.35

cb_status cb_pedestrians_add_danger(cb_pedestrians *people, cb_vec3 at, double radius_m,
                                    double seconds)
{
    if (!people || people->is_ticking || !cb_point_is_sane(at) ||
        !(radius_m > 0 && radius_m < INFINITY) || !(seconds >= 0)) {
        return CB_ERR_ARGUMENT;
    }
    uint32_t place = 0;
    for (uint32_t i = 0; i < people->danger_count; i++) {
        if (cb_distance(people->dangers[i].at, at) == 0) {
            people->dangers[i] = (cb_danger){at, radius_m, seconds};
            return CB_OK;
        }
        place = people->dangers[i].left_s < people->dangers[place].left_s ? i : place;
    }
    place = people->danger_count < CB_MAX_DANGERS ? people->danger_count++ : place;
    people->dangers[place] = (cb_danger){at, radius_m, seconds};
    return CB_OK;
}

void cb_people_place_dangers(cb_pedestrians *people)
{
    for (uint32_t s = 0; s < people->streets.capacity; s++) {
        cb_street *street = &people->streets.items[s];
        street->dangers = 0;
        for (uint32_t i = 0; street->is_used && i < people->danger_count; i++) {
            const cb_danger *danger = &people->dangers[i];
            const bool is_near = cb_street_distance(&people->streets, street, danger->at) <
                                 danger->radius_m + CB_DANGER_MARGIN_M + CB_STREET_OVERHANG_M;
            street->dangers |= (uint64_t)is_near << i;
        }
    }
}

void cb_people_age_dangers(cb_pedestrians *people)
{
    const double dt_s = people->moment.tick.dt_s;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < people->danger_count; i++) {
        people->dangers[i].left_s -= dt_s;
        if (people->dangers[i].left_s > 0 || dt_s == 0) {
            people->dangers[kept++] = people->dangers[i];
        }
    }
    people->danger_count = kept;
}

// The one whose rim is nearest, of those in the mask and within the margin, or NULL.
static const cb_danger *worst_danger(const cb_pedestrians *people, uint64_t mask, cb_vec3 at,
                                     double *beyond_m)
{
    const cb_danger *worst = NULL;
    *beyond_m = CB_DANGER_MARGIN_M;
    for (; mask; mask &= mask - 1) {
        const cb_danger *danger = &people->dangers[cb_lowest_bit(mask)];
        const cb_vec3 offset = cb_sub(at, danger->at);
        const double reach_m = danger->radius_m + *beyond_m, squared = cb_dot(offset, offset);
        if (reach_m > 0 && squared < reach_m * reach_m) {
            *beyond_m = sqrt(squared) - danger->radius_m;
            worst = danger;
        }
    }
    return worst;
}

static uint64_t all_dangers(const cb_pedestrians *people)
{
    return people->danger_count ? UINT64_MAX >> (CB_MAX_DANGERS - people->danger_count) : 0;
}

bool cb_people_fear(const cb_pedestrians *people, cb_vec3 at)
{
    double beyond_m;
    return worst_danger(people, all_dangers(people), at, &beyond_m) != NULL;
}

static void turn_away(cb_pedestrians *people, uint32_t i, cb_vec3 from, double least_cosine)
{
    cb_person *person = &people->persons[i];
    const cb_flat towards = cb_flat_of(cb_sub(from, people->bodies[i].position));
    if (people->homes[i] != CB_NO_STREET &&
        cb_flat_dot(towards, person->corridor.along) > least_cosine * cb_flat_length(towards)) {
        cb_person_turn_back(person);
    }
}

static void flee(cb_pedestrians *people, uint32_t i, const cb_danger *danger)
{
    cb_person *person = &people->persons[i];
    cb_errand *errand = &people->errands[i];
    const bool was_calm = people->actions[i] != CB_PEDESTRIAN_FLEES;
    if (cb_person_has_slot(people, i)) {
        cb_person_leave_slot(people, i);
    }
    if (was_calm || cb_flat_distance(errand->threat, cb_flat_of(danger->at)) > 2) {
        errand->threat = cb_flat_of(danger->at);
        person->next.street = CB_NO_STREET;
        turn_away(people, i, danger->at, 0);
    }
    people->news[i] |= was_calm ? CB_NEWS_FLED : 0;
    people->actions[i] = CB_PEDESTRIAN_FLEES;
    person->busy_s = cb_person_draw(person, 4, 7);
}

static void notice_player(cb_pedestrians *people, uint32_t i)
{
    cb_person *person = &people->persons[i];
    const cb_body *player = &people->moment.tick.player, *body = &people->bodies[i];
    const cb_vec3 offset = cb_sub(player->position, body->position);
    if (cb_dot(offset, offset) > NOTICE_M * NOTICE_M || cb_dot(offset, body->facing) < 0 ||
        cb_length(player->velocity) > NOTICE_SPEED_M_S) {
        return;
    }
    person->shy_s = cb_person_draw(person, 30, 60);
    const double draw = cb_person_draw(person, 0, 1);
    if (draw < REACTING_SHARE) {
        const bool waves = draw < REACTING_SHARE / 2;
        people->actions[i] = waves ? CB_PEDESTRIAN_WAVES : CB_PEDESTRIAN_TAKES_PHOTO;
        people->news[i] |= CB_NEWS_REACTED;
        person->busy_s = waves ? cb_person_draw(person, 2, 3) : cb_person_draw(person, 3, 5);
    }
}

static void end_mood(cb_pedestrians *people, uint32_t i)
{
    const uint8_t action = people->actions[i];
    if (action == CB_PEDESTRIAN_FLEES || action == CB_PEDESTRIAN_WAVES ||
        action == CB_PEDESTRIAN_TAKES_PHOTO) {
        people->news[i] |= action == CB_PEDESTRIAN_FLEES ? CB_NEWS_CALMED : 0;
        people->actions[i] = CB_PEDESTRIAN_WALKS;
        people->errands[i].has_corner = false;
        people->persons[i].next.street = CB_NO_STREET; // What it chose in flight heeded no signal.
    }
}

static uint64_t dangers_near(const cb_pedestrians *people, uint32_t i)
{
    const uint16_t home = people->homes[i];
    return home == CB_NO_STREET ? all_dangers(people) : people->streets.items[home].dangers;
}

bool cb_person_is_alarmed(const cb_pedestrians *people, uint32_t i)
{
    double beyond_m;
    return people->actions[i] != CB_PEDESTRIAN_FLEES &&
           worst_danger(people, dangers_near(people, i), people->bodies[i].position, &beyond_m) &&
           beyond_m <= 0;
}

void cb_person_feel(cb_pedestrians *people, uint32_t i, float elapsed_s)
{
    cb_person *person = &people->persons[i];

    double beyond_m;
    const cb_danger *danger =
        worst_danger(people, dangers_near(people, i), people->bodies[i].position, &beyond_m);
    if (danger && beyond_m <= 0) {
        flee(people, i, danger);
    } else if (danger && people->actions[i] == CB_PEDESTRIAN_WALKS) {
        turn_away(people, i, danger->at, 0.3);
    }
    if (person->busy_s > 0 && (person->busy_s -= elapsed_s) <= 0) {
        end_mood(people, i);
    }
    person->think_s = CB_MAX(person->think_s - elapsed_s, 0);
    if (person->shy_s > 0) {
        person->shy_s -= elapsed_s;
    } else if (cb_person_is_simulated(people, i) && people->homes[i] != CB_NO_STREET &&
               people->actions[i] == CB_PEDESTRIAN_WALKS && !person->is_on_crossing && !danger) {
        notice_player(people, i);
    }
}
