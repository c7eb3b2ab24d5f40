// Levels of detail. The nearest are found by counting ranks of distance, with no sort.
#include "runtime/life/people/people.h"

// One who has a level keeps it until another is this much nearer.
#define KEEPING 0.85
#define KEEPING_M 1.0

#define FRAMED_M 1.5 // The radius of a person, for the picture.

// Ranks are 0.25 m apart nearby, and widen so that every distance has one.
static uint16_t rank_at(cb_vec3 offset, bool has_level)
{
    const double distance_m = cb_length(offset);
    const double felt_m = has_level ? distance_m * KEEPING : distance_m + KEEPING_M;
    return (uint16_t)(1 + (CB_PEOPLE_RANKS - 2) * felt_m / (felt_m + 256));
}

uint16_t cb_person_rank(const cb_pedestrians *people, uint32_t i)
{
    const cb_vec3 offset = cb_sub(people->bodies[i].position, people->moment.tick.player.position);
    return cb_person_has_slot(people, i) ? 0 : rank_at(offset, cb_person_is_simulated(people, i));
}

// All below `rank` are taken, and the first `ties` who have it.
typedef struct cutoff {
    uint32_t rank, ties;
} cutoff;

static cutoff find_cutoff(const uint32_t counts[CB_PEOPLE_RANKS], uint32_t room)
{
    cutoff result = {0, room};
    while (result.rank < CB_PEOPLE_RANKS && counts[result.rank] <= result.ties) {
        result.ties -= counts[result.rank++];
    }
    return result;
}

static bool takes(cutoff *limit, uint32_t rank)
{
    if (rank == limit->rank && limit->ties > 0) {
        limit->ties--;
        return true;
    }
    return rank < limit->rank;
}

static bool has_level(const cb_pedestrians *people, uint32_t i)
{
    return people->levels[i] != CB_PEDESTRIAN_ABSENT && people->levels[i] != CB_PEDESTRIAN_PROMOTED;
}

// Lists the simulated in `chosen`, and returns how many there are.
static uint32_t choose_simulated(cb_pedestrians *people)
{
    uint32_t counts[CB_PEOPLE_RANKS] = {0}, chosen = 0;
    for (uint32_t i = 0; i < people->count; i++) {
        counts[people->ranks[i]] += has_level(people, i);
    }
    cutoff limit = find_cutoff(counts, people->def.max_simulated);
    for (uint32_t i = 0; i < people->count; i++) {
        if (!has_level(people, i)) {
            continue;
        }
        const bool is_taken = takes(&limit, people->ranks[i]);
        if (is_taken) {
            people->chosen[chosen++] = i;
        }
        if (is_taken != cb_person_is_simulated(people, i)) {
            people->levels[i] = is_taken ? CB_PEDESTRIAN_SIMULATED : CB_PEDESTRIAN_PUPPET;
            people->ranks[i] = cb_person_rank(people, i);
        }
    }
    return chosen;
}

// Those in the picture are listed again, each with its rank from the eye above its index.
static void choose_animated(cb_pedestrians *people, uint32_t simulated)
{
    uint32_t counts[CB_PEOPLE_RANKS] = {0}, framed = 0;
    for (uint32_t k = 0; k < simulated; k++) {
        const uint32_t i = people->chosen[k];
        const bool is_animated = people->levels[i] == CB_PEDESTRIAN_ANIMATED;
        const cb_vec3 middle = cb_add(people->bodies[i].position, (cb_vec3){0, 1, 0});
        people->levels[i] = CB_PEDESTRIAN_SIMULATED;
        if (cb_moment_frames(&people->moment, middle, is_animated ? 2 * FRAMED_M : FRAMED_M)) {
            const uint32_t rank = rank_at(cb_sub(middle, people->moment.tick.eye), is_animated);
            counts[rank]++;
            people->chosen[framed++] = rank * CB_MAX_PEOPLE + i;
        }
    }
    cutoff limit = find_cutoff(counts, people->def.max_animated);
    for (uint32_t k = 0; k < framed; k++) {
        if (takes(&limit, people->chosen[k] / CB_MAX_PEOPLE)) {
            people->levels[people->chosen[k] % CB_MAX_PEOPLE] = CB_PEDESTRIAN_ANIMATED;
        }
    }
}

void cb_people_set_levels(cb_pedestrians *people)
{
    choose_animated(people, choose_simulated(people));
}
