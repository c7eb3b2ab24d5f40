// The inside of the pedestrians, and the steps of their tick.
//
// A person is on a way, where its corridor keeps it safe, or astray on the navmesh, or the game's.
// A batch writes only its own people. Whatever needs the navmesh, or touches what is shared, is
// noted in `news` and done at the end of the tick, in the order of the arrays.
#ifndef CB_RUNTIME_LIFE_PEOPLE_PEOPLE_H
#define CB_RUNTIME_LIFE_PEOPLE_PEOPLE_H

#include "base/random.h"
#include "citybake/nav.h"
#include "citybake/pedestrians.h"
#include "runtime/behaviour/event_queue.h"
#include "runtime/behaviour/moment.h"
#include "runtime/life/people/blockages.h"
#include "runtime/life/people/bystanders.h"
#include "runtime/life/traffic/signal.h"

enum {
    CB_MAX_PEOPLE = 1 << 20, // An id is a serial number times this, plus the index.
    CB_MAX_DANGERS = 64,
    CB_MAX_OFFERS = 256,
    CB_PEOPLE_RANKS = 1024
};

// Calm people come no nearer than this to the rim of a danger.
#define CB_DANGER_MARGIN_M 5

#define CB_SLOWEST_PACE_M_S 1.1
#define CB_FASTEST_PACE_M_S 1.6

enum {
    CB_NEWS_JOINED = 1 << 0,
    CB_NEWS_LEFT = 1 << 1,
    CB_NEWS_PROMOTED = 1 << 2,
    CB_NEWS_DEMOTED = 1 << 3,
    CB_NEWS_FLED = 1 << 4,
    CB_NEWS_CALMED = 1 << 5,
    CB_NEWS_REACTED = 1 << 6,
    CB_NEWS_STEP = 1 << 7,      // Its stride is for the navmesh to allow.
    CB_NEWS_EMIGRATED = 1 << 8, // Its way is in another street than its home.
    CB_NEWS_MOVED = 1 << 9      // A batch has had it.
};

// The lower levels decide less often. In between they keep their velocity, along a straight stride
// that was found safe as a whole.
typedef struct cb_person_stride {
    float left_s, spent_s;
} cb_person_stride;

// What every decision reads.
typedef struct cb_person {
    cb_corridor corridor; // If astray: the one that it makes for.
    cb_footway way, next; // The street of `next` is CB_NO_STREET until it has chosen.
    float gate_m;         // This near the corridor's end, it is in the next one too.
    float lane_m;         // To the right of the middle.
    float pace_m_s;
    float busy_s;  // Until it stops fleeing, reacting, waiting or attending.
    float stuck_s; // How long it has got nowhere.
    float shy_s;   // Until it may react to the player.
    float think_s; // Until it next asks the navmesh for a way.
    bool is_on_crossing;
    cb_signal signal; // Of `next`, if that begins a crossing.
    float crossing_s; // How long that one takes it.
    uint64_t random;
} cb_person;

// What few decisions read.
typedef struct cb_errand {
    cb_flat threat;     // What it flees from.
    cb_vec3 corner;     // If astray: the next of its path.
    uint64_t tag;       // Of its slot, or the last one.
    double rested_at_s; // Before which no slot calls it.
    uint16_t offer;     // While it joins or attends.
    uint8_t purpose;
    bool has_corner;
    bool is_last_corner;
    bool is_lost;    // It has found no way to a sidewalk.
    bool is_caught;  // In a blockage, on its way.
    bool is_landing; // It was given back, and has yet to reach the navmesh.
} cb_errand;

typedef struct cb_danger {
    cb_vec3 at;
    double radius_m, left_s;
} cb_danger;

typedef struct cb_offer {
    cb_pedestrian_slot slot;
    bool is_open;
    uint32_t taker; // The index of the last one.
    double retry_at_s;
} cb_offer;

struct cb_pedestrians {
    const cb_world *world;
    cb_allocator allocator;
    cb_pedestrians_def def; // Its time_s moves on.
    cb_nav_query *query;
    cb_moment moment;
    cb_event_queue events;
    bool is_ticking, restarts;
    uint64_t random, serial;
    uint32_t tick_count;
    uint32_t periods[CB_PEDESTRIAN_PROMOTED]; // By level: the ticks between decisions.

    // By index.
    uint8_t *levels, *actions;
    cb_pedestrian_id *ids;
    cb_body *bodies;
    uint32_t *looks;
    cb_person_stride *strides;
    cb_person *persons;
    cb_errand *errands;
    uint16_t *homes; // The street that counts it, or CB_NO_STREET if it is on no way.
    uint16_t *news;
    uint16_t *ranks; // The lowest are simulated.
    uint32_t count, promoted_count;

    uint32_t *vacant; // Indices. The last is used next.
    uint32_t vacant_count;
    uint32_t *chosen; // Work space for the levels.
    uint32_t next_street, next_leaver, next_offer;
    uint32_t paths_left; // In this tick.

    cb_streets streets;
    cb_blockages blockages;
    cb_bystanders bystanders;
    cb_danger dangers[CB_MAX_DANGERS];
    uint32_t danger_count;
    cb_offer offers[CB_MAX_OFFERS];
};

static inline float cb_person_draw(cb_person *person, double low, double high)
{
    return (float)cb_random_between(&person->random, low, high);
}

static inline bool cb_person_is_simulated(const cb_pedestrians *people, uint32_t i)
{
    return people->levels[i] == CB_PEDESTRIAN_SIMULATED ||
           people->levels[i] == CB_PEDESTRIAN_ANIMATED;
}

static inline bool cb_person_has_slot(const cb_pedestrians *people, uint32_t i)
{
    return people->actions[i] == CB_PEDESTRIAN_JOINS || people->actions[i] == CB_PEDESTRIAN_ATTENDS;
}

// mood.c: dangers, and the player.
void cb_people_place_dangers(cb_pedestrians *people);
void cb_people_age_dangers(cb_pedestrians *people);
bool cb_people_fear(const cb_pedestrians *people, cb_vec3 at);
bool cb_person_is_alarmed(const cb_pedestrians *people, uint32_t i);
void cb_person_feel(cb_pedestrians *people, uint32_t i, float elapsed_s);

// gait.c: from the velocity that a person wants to the one that it has, and the way it faces.
void cb_person_accelerate(cb_pedestrians *people, uint32_t i, cb_flat wanted);
void cb_person_face(cb_pedestrians *people, uint32_t i, cb_flat direction);
double cb_person_speed(const cb_pedestrians *people, uint32_t i);

// walk.c: along the ways.
void cb_person_enter(cb_person *person, const cb_streets *streets, cb_footway way);
void cb_person_turn_back(cb_person *person);
void cb_person_walk(cb_pedestrians *people, uint32_t i);

// turns.c: false at a dead end. `threat` is NULL for one who is calm.
bool cb_person_choose(cb_person *person, const cb_streets *streets, const cb_flat *threat);
void cb_person_size_up_crossing(cb_person *person, const cb_world *world,
                                const cb_streets *streets);

// mesh.c: steps that the navmesh must allow.
void cb_person_step_with_care(cb_pedestrians *people, uint32_t i);
void cb_person_stray(cb_pedestrians *people, uint32_t i);
bool cb_person_plan(cb_pedestrians *people, uint32_t i, cb_vec3 goal, double longest_m);

// population.c: who there is, and on which street.
void cb_person_set_home(cb_pedestrians *people, uint32_t i, uint16_t street);
void cb_person_set_astray(cb_pedestrians *people, uint32_t i, uint8_t action);
void cb_person_settle(cb_pedestrians *people, uint32_t i, cb_footway way);
void cb_person_remove(cb_pedestrians *people, uint32_t i);
bool cb_person_may_be_seen(const cb_pedestrians *people, uint32_t i);
void cb_people_rehouse(cb_pedestrians *people);
void cb_people_come_and_go(cb_pedestrians *people);

// levels.c
uint16_t cb_person_rank(const cb_pedestrians *people, uint32_t i);
void cb_people_set_levels(cb_pedestrians *people);

// roles.c: vignettes, and promotion.
void cb_person_leave_slot(cb_pedestrians *people, uint32_t i);
void cb_people_fill_slots(cb_pedestrians *people);

// tick.c: turns the person's news into events.
void cb_person_report(cb_pedestrians *people, uint32_t i);

#endif
