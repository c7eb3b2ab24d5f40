// The parts that the game gives people: a slot in a vignette, or a spell as a full bot.
#include "base/def.h"
#include "base/status.h"
#include "runtime/life/people/people.h"
#include "runtime/points.h"

#define CALL_M 25 // How far a slot draws people from.
#define RETRY_S 2

enum { NOBODY = CB_MAX_PEOPLE };

static bool is_free(const cb_pedestrians *people, uint32_t i)
{
    return cb_person_is_simulated(people, i) && people->actions[i] != CB_PEDESTRIAN_FLEES &&
           !cb_person_has_slot(people, i) && !(people->news[i] & CB_NEWS_DEMOTED);
}

// It walks on a sidewalk, and has not just been in a vignette.
static bool is_passing(const cb_pedestrians *people, uint32_t i)
{
    return is_free(people, i) && people->homes[i] != CB_NO_STREET &&
           people->actions[i] == CB_PEDESTRIAN_WALKS &&
           people->errands[i].rested_at_s <= people->def.time_s;
}

static uint32_t find_nearest(const cb_pedestrians *people, cb_vec3 at, double within_m,
                             bool (*suits)(const cb_pedestrians *, uint32_t))
{
    uint32_t nearest = NOBODY;
    double least = within_m * within_m;
    for (uint32_t i = 0; i < people->count; i++) {
        if (cb_person_is_simulated(people, i)) {
            const cb_vec3 offset = cb_sub(people->bodies[i].position, at);
            if (cb_dot(offset, offset) <= least && suits(people, i)) {
                least = cb_dot(offset, offset);
                nearest = i;
            }
        }
    }
    return nearest;
}

static cb_vec3 level_unit(cb_vec3 v, cb_vec3 otherwise)
{
    const double length = cb_flat_length(cb_flat_of(v));
    return length > 1e-9 ? (cb_vec3){v.x / length, 0, v.z / length} : otherwise;
}

cb_status cb_pedestrians_offer(cb_pedestrians *people, const cb_pedestrian_slot *slot,
                               cb_error *error)
{
    if (!people || !slot || people->is_ticking) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "an offer needs a slot, and people between ticks");
    }
    cb_pedestrian_slot ours;
    CB_TRY(cb_def_read(&ours, sizeof ours, slot, "cb_pedestrian_slot", error));
    if (!cb_point_is_sane(ours.position) || !cb_point_is_sane(ours.facing) ||
        !(ours.stay_s >= 0 && ours.stay_s <= 1e9)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "cb_pedestrian_slot: a number is NaN or out of range");
    }
    ours.stay_s = ours.stay_s > 0 ? ours.stay_s : 20;
    ours.facing = level_unit(ours.facing, (cb_vec3){0});
    for (uint32_t k = 0; k < CB_MAX_OFFERS; k++) {
        if (!people->offers[k].is_open) {
            people->offers[k] = (cb_offer){.slot = ours, .is_open = true, .retry_at_s = -INFINITY};
            return CB_OK;
        }
    }
    return CB_FAIL(error, CB_ERR_NO_ROOM, "%d slots are on offer already", CB_MAX_OFFERS);
}

// The person whom a slot has, or NOBODY. Batches let people go without writing to the offers.
static uint32_t taker_of(const cb_pedestrians *people, uint32_t offer)
{
    const uint32_t i = people->offers[offer].taker;
    return cb_person_has_slot(people, i) && people->errands[i].offer == offer ? i : NOBODY;
}

void cb_pedestrians_withdraw(cb_pedestrians *people, uint64_t tag)
{
    for (uint32_t k = 0; people && !people->is_ticking && k < CB_MAX_OFFERS; k++) {
        if (people->offers[k].is_open && people->offers[k].slot.tag == tag) {
            people->offers[k].is_open = false;
            if (taker_of(people, k) != NOBODY) {
                cb_person_leave_slot(people, taker_of(people, k));
            }
        }
    }
}

void cb_person_leave_slot(cb_pedestrians *people, uint32_t i)
{
    people->news[i] |= people->actions[i] == CB_PEDESTRIAN_ATTENDS ? CB_NEWS_LEFT : 0;
    people->errands[i].rested_at_s = people->def.time_s + 60;
    cb_person_set_astray(people, i, CB_PEDESTRIAN_WALKS);
}

static void fill_slot(cb_pedestrians *people, uint32_t k)
{
    cb_offer *offer = &people->offers[k];
    const cb_vec3 at = offer->slot.position;
    offer->retry_at_s = people->def.time_s + RETRY_S;
    const uint32_t i =
        cb_people_fear(people, at) ? NOBODY : find_nearest(people, at, CALL_M, is_passing);
    if (i == NOBODY) {
        return;
    }
    if (!cb_person_plan(people, i, at, 1.5 * CALL_M)) {
        people->errands[i].rested_at_s = people->def.time_s + 5 * RETRY_S; // So another is asked.
        return;
    }
    cb_person_set_astray(people, i, CB_PEDESTRIAN_JOINS);
    people->persons[i].busy_s = 60; // After which it gives up.
    people->errands[i].offer = (uint16_t)k;
    people->errands[i].tag = offer->slot.tag;
    offer->taker = i;
}

// One in a tick, since each costs a search.
void cb_people_fill_slots(cb_pedestrians *people)
{
    for (uint32_t n = 0; n < CB_MAX_OFFERS; n++) {
        const uint32_t k = people->next_offer = (people->next_offer + 1) % CB_MAX_OFFERS;
        if (people->offers[k].is_open && people->offers[k].retry_at_s <= people->def.time_s &&
            taker_of(people, k) == NOBODY) {
            fill_slot(people, k);
            return;
        }
    }
}

cb_status cb_pedestrians_promote(cb_pedestrians *people, cb_vec3 at, double within_m,
                                 cb_promotion purpose, cb_pedestrian_id *id, cb_body *body)
{
    if (!people || people->is_ticking || !id || !cb_point_is_sane(at) || !(within_m >= 0) ||
        purpose > CB_PROMOTE_TO_AMBUSH) {
        return CB_ERR_ARGUMENT;
    }
    if (people->promoted_count == people->def.max_promoted) {
        return CB_ERR_NO_ROOM;
    }
    const uint32_t i = find_nearest(people, at, within_m, is_free);
    if (i == NOBODY) {
        return CB_NOT_FOUND;
    }
    cb_person_set_astray(people, i, CB_PEDESTRIAN_STANDS);
    people->promoted_count++;
    people->levels[i] = CB_PEDESTRIAN_PROMOTED;
    people->bodies[i].velocity = (cb_vec3){0};
    people->errands[i].purpose = (uint8_t)purpose;
    people->news[i] |= CB_NEWS_PROMOTED;
    *id = people->ids[i];
    if (body) {
        *body = people->bodies[i];
    }
    return CB_OK;
}

static cb_status find_promoted(const cb_pedestrians *people, cb_pedestrian_id id, uint32_t *index)
{
    if (!people || people->is_ticking) {
        return CB_ERR_ARGUMENT;
    }
    const uint32_t i = *index = (uint32_t)(id % CB_MAX_PEOPLE);
    return i < people->count && people->ids[i] == id && people->levels[i] == CB_PEDESTRIAN_PROMOTED
               ? CB_OK
               : CB_NOT_FOUND;
}

cb_status cb_pedestrians_place(cb_pedestrians *people, cb_pedestrian_id id, const cb_body *body)
{
    uint32_t i;
    CB_TRY(find_promoted(people, id, &i));
    if (!body || !cb_point_is_sane(body->position) || !cb_point_is_sane(body->velocity) ||
        !cb_point_is_sane(body->facing)) {
        return CB_ERR_ARGUMENT;
    }
    people->bodies[i] = (cb_body){body->position, body->velocity,
                                  level_unit(body->facing, people->bodies[i].facing)};
    return CB_OK;
}

cb_status cb_pedestrians_demote(cb_pedestrians *people, cb_pedestrian_id id, const cb_body *body)
{
    uint32_t i;
    CB_TRY(find_promoted(people, id, &i));
    if (body) {
        CB_TRY(cb_pedestrians_place(people, id, body));
        cb_person_set_astray(people, i, CB_PEDESTRIAN_WALKS);
        people->levels[i] = CB_PEDESTRIAN_PUPPET; // Until the next tick gives it its level.
        people->errands[i].is_landing = true;
        people->persons[i].shy_s = 60;
        people->news[i] |= CB_NEWS_DEMOTED;
    } else {
        cb_person_remove(people, i);
    }
    people->promoted_count--;
    return CB_OK;
}
