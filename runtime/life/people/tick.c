// The order of a tick.
#include "base/status.h"
#include "runtime/life/people/people.h"
#include "runtime/world.h"

enum { PATHS_PER_TICK = 4 };

// Between centres.
#define GAP_M 0.55
#define PLAYER_GAP_M 0.8

#define SHORTEST_TICK_S 1e-6 // A shorter one is a pause.

static bool is_paused(const cb_pedestrians *people)
{
    return people->moment.tick.dt_s < SHORTEST_TICK_S;
}

static void set_periods(cb_pedestrians *people)
{
    static const double strides_s[] = {[CB_PEDESTRIAN_PUPPET] = 0.35,
                                       [CB_PEDESTRIAN_SIMULATED] = 0.14,
                                       [CB_PEDESTRIAN_ANIMATED] = 0};
    for (int level = 0; level < CB_PEDESTRIAN_PROMOTED; level++) {
        const double ticks = strides_s[level] / CB_MAX(people->moment.tick.dt_s, SHORTEST_TICK_S);
        people->periods[level] = (uint32_t)CB_MAX(ticks, 1);
    }
}

static void remove_everyone(cb_pedestrians *people)
{
    for (uint32_t i = people->count; i-- > 0;) {
        if (people->levels[i] != CB_PEDESTRIAN_ABSENT &&
            people->levels[i] != CB_PEDESTRIAN_PROMOTED) {
            cb_person_remove(people, i);
        }
    }
}

static void gather_bystanders(cb_pedestrians *people)
{
    const cb_body *player = &people->moment.tick.player;
    cb_bystanders_begin(&people->bystanders, player->position);
    cb_bystanders_add(&people->bystanders, CB_PLAYER_BYSTANDER, player, PLAYER_GAP_M);
    for (uint32_t i = 0; i < people->count; i++) {
        if (people->levels[i] > CB_PEDESTRIAN_PUPPET) {
            cb_bystanders_add(&people->bystanders, i, &people->bodies[i], GAP_M);
        }
    }
    cb_bystanders_end(&people->bystanders);
}

cb_status cb_pedestrians_begin(cb_pedestrians *people, const cb_tick *tick, uint32_t *count,
                               cb_error *error)
{
    if (!people || !count || people->is_ticking) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "a tick needs people whose last tick has ended, and a place for the count");
    }
    CB_TRY(cb_moment_read(&people->moment, people->world, tick, error));
    people->is_ticking = true;
    people->def.time_s += people->moment.tick.dt_s;
    people->paths_left = PATHS_PER_TICK;
    people->tick_count++;
    set_periods(people);
    cb_event_queue_begin(&people->events);
    if (people->restarts) {
        remove_everyone(people);
    }
    const uint64_t revision = people->streets.revision;
    cb_streets_follow(&people->streets, cb_world_zones(people->world),
                      people->moment.tick.player.position);
    if (people->streets.revision != revision) {
        cb_people_rehouse(people);
    }
    cb_blockages_follow(&people->blockages, people->world, &people->streets);
    cb_people_place_dangers(people);
    gather_bystanders(people);
    *count = people->count;
    return CB_OK;
}

static void advance(cb_pedestrians *people, uint32_t i)
{
    const double dt_s = people->moment.tick.dt_s;
    cb_body *body = &people->bodies[i];
    body->position = cb_add(body->position, cb_scale(body->velocity, dt_s));
    people->strides[i].left_s -= (float)dt_s;
    people->strides[i].spent_s += (float)dt_s;
}

// Each index has its own turn, so that every tick has as many decisions to make.
static void decide(cb_pedestrians *people, uint32_t i)
{
    const bool is_astray = people->homes[i] == CB_NO_STREET;
    const uint32_t period = is_astray ? 1 : people->periods[people->levels[i]];
    const uint32_t ticks = period - (people->tick_count + i / 8) % period;
    const float elapsed_s = people->strides[i].spent_s;
    people->strides[i] = (cb_person_stride){.left_s = (float)(ticks * people->moment.tick.dt_s)};
    cb_person_feel(people, i, elapsed_s);
    if (is_astray) {
        people->news[i] |= CB_NEWS_STEP;
    } else {
        cb_person_walk(people, i);
    }
    people->ranks[i] = cb_person_rank(people, i);
}

static void move_person(cb_pedestrians *people, uint32_t i)
{
    // The allowance is for rounding.
    if (people->strides[i].left_s < 0.999 * people->moment.tick.dt_s ||
        people->homes[i] == CB_NO_STREET ||
        (people->danger_count > 0 && cb_person_is_alarmed(people, i))) {
        decide(people, i);
    }
    if (!(people->news[i] & CB_NEWS_STEP)) {
        advance(people, i);
    }
    people->news[i] |= CB_NEWS_MOVED;
}

cb_status cb_pedestrians_move(cb_pedestrians *people, uint32_t first, uint32_t count)
{
    if (!people || !people->is_ticking || first > people->count || count > people->count - first) {
        return CB_ERR_ARGUMENT;
    }

    for (uint32_t i = first; i < first + count && !is_paused(people); i++) {
        if (people->levels[i] != CB_PEDESTRIAN_ABSENT &&
            people->levels[i] != CB_PEDESTRIAN_PROMOTED && !(people->news[i] & CB_NEWS_MOVED)) {
            move_person(people, i);
        }
    }
    return CB_OK;
}

static const char *name_of(const cb_pedestrians *people, uint32_t i, cb_event_kind kind)
{
    static const char *const purposes[] = {"greet", "point_out", "ambush"};
    if (kind == CB_EVENT_PEDESTRIAN_REACTED) {
        return people->actions[i] == CB_PEDESTRIAN_WAVES ? "wave" : "photo";
    }
    return kind == CB_EVENT_PEDESTRIAN_PROMOTED ? purposes[people->errands[i].purpose] : "";
}

void cb_person_report(cb_pedestrians *people, uint32_t i)
{
    // In the order of the bits.
    static const cb_event_kind kinds[] = {CB_EVENT_PEDESTRIAN_JOINED,   CB_EVENT_PEDESTRIAN_LEFT,
                                          CB_EVENT_PEDESTRIAN_PROMOTED, CB_EVENT_PEDESTRIAN_DEMOTED,
                                          CB_EVENT_PEDESTRIAN_FLED,     CB_EVENT_PEDESTRIAN_CALMED,
                                          CB_EVENT_PEDESTRIAN_REACTED};
    for (unsigned k = 0; k < sizeof kinds / sizeof *kinds; k++) {
        if (people->news[i] >> k & 1) {
            const bool has_tag = (CB_NEWS_JOINED | CB_NEWS_LEFT) >> k & 1;
            cb_event_queue_add(&people->events,
                               (cb_event){.kind = kinds[k],
                                          .who = people->ids[i],
                                          .other = has_tag ? people->errands[i].tag : 0,
                                          .at = people->bodies[i].position,
                                          .name = name_of(people, i, kinds[k])});
        }
    }
    people->news[i] = 0;
}

static void finish_person(cb_pedestrians *people, uint32_t i)
{
    if (people->news[i] & CB_NEWS_EMIGRATED) {
        cb_person_set_home(people, i, people->persons[i].way.street);
    }
    if (people->news[i] & CB_NEWS_STEP) {
        if (people->homes[i] == CB_NO_STREET) {
            cb_person_stray(people, i);
        } else {
            cb_person_step_with_care(people, i);
        }
        advance(people, i);
    }
    cb_person_report(people, i);
}

cb_status cb_pedestrians_end(cb_pedestrians *people)
{
    CB_TRY(cb_pedestrians_move(people, 0, people ? people->count : 0));
    for (uint32_t i = 0; i < people->count; i++) {
        if (people->news[i] & ~CB_NEWS_MOVED) {
            finish_person(people, i);
        }
        people->news[i] = 0;
    }
    if (people->restarts || !is_paused(people)) {
        cb_people_come_and_go(people);
    }
    cb_people_set_levels(people);
    cb_people_fill_slots(people);
    cb_people_age_dangers(people);
    people->is_ticking = people->restarts = false;
    return CB_OK;
}

cb_status cb_pedestrians_tick(cb_pedestrians *people, const cb_tick *tick, cb_error *error)
{
    uint32_t count;
    CB_TRY(cb_pedestrians_begin(people, tick, &count, error));
    return cb_pedestrians_end(people);
}
