// Which way a person takes at the end of its own.
#include "runtime/life/people/people.h"

// Small enough never to draw anyone from a street that has a density, but it lets those who are
// where there is none walk on.
#define LEAST_WEIGHT 1e-6

#define SPARE_S 2 // On a crossing, for those who get in the way.

enum { MAX_CROSSING_EDGES = 32 };

static double weight_of(const cb_streets *streets, cb_footway way)
{
    return cb_footway_density(streets, way) + LEAST_WEIGHT;
}

// As many then pass from one way to another as pass back, so each keeps its density, and only a
// difference in density turns anyone round. This is the Metropolised Gibbs step (Liu, 1996).
static uint32_t choose_calmly(cb_person *person, const cb_streets *streets, const cb_footway *ways,
                              uint32_t count)
{
    const double own = weight_of(streets, person->way);
    double total = own;
    for (uint32_t i = 0; i < count; i++) {
        total += weight_of(streets, ways[i]);
    }
    double draw = cb_random_between(&person->random, 0, 1);
    for (uint32_t i = 0; i < count; i++) {
        const double weight = weight_of(streets, ways[i]);
        draw -= weight / (total - CB_MIN(own, weight));
        if (draw < 0) {
            return i;
        }
    }
    return count;
}

static bool ends_at_kerb(const cb_streets *streets, cb_footway way)
{
    cb_footway ways[CB_MAX_WAYS_ON];
    const uint32_t count = cb_footways_on(streets, way, ways);
    bool is_found = false;
    for (uint32_t i = 0; i < count; i++) {
        is_found |= !cb_footway_edge(streets, ways[i])->is_crossing;
    }
    return is_found;
}

// In the road, people make for the kerb ahead. A turn could lead on to a crossing that has another
// signal.
static uint32_t choose_straightest(const cb_streets *streets, cb_flat heading,
                                   const cb_footway *ways, uint32_t count)
{
    uint32_t best = count;
    double best_score = -INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        const double score = cb_flat_dot(heading, cb_footway_corridor(streets, ways[i]).along) +
                             (!cb_footway_edge(streets, ways[i])->is_crossing ? 2
                              : ends_at_kerb(streets, ways[i])                ? 0.5
                                                                              : 0);
        if (score > best_score) {
            best_score = score;
            best = i;
        }
    }
    return best;
}

static uint32_t choose_in_flight(cb_person *person, const cb_streets *streets,
                                 const cb_footway *ways, uint32_t count, cb_flat threat)
{
    uint32_t best = count;
    double best_score = -INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        const cb_corridor corridor = cb_footway_corridor(streets, ways[i]);
        const cb_flat away = cb_flat_sub(corridor.start, threat);
        const double cosine = cb_flat_dot(away, corridor.along) / (cb_flat_length(away) + 1e-6);
        const cb_walk_edge *edge = cb_footway_edge(streets, ways[i]);
        const bool is_shunned = cb_footway_density(streets, ways[i]) == 0 ||
                                (edge->is_crossing && !person->is_on_crossing);
        const double score = cosine + cb_person_draw(person, 0, 0.3) - (is_shunned ? 0.8 : 0);
        if (score > best_score) {
            best_score = score;
            best = i;
        }
    }
    return best;
}

bool cb_person_choose(cb_person *person, const cb_streets *streets, const cb_flat *threat)
{
    if (!streets->items[person->way.street].tile) {
        return false;
    }
    cb_footway ways[CB_MAX_WAYS_ON];
    const uint32_t count = cb_footways_on(streets, person->way, ways);
    const uint32_t chosen = threat ? choose_in_flight(person, streets, ways, count, *threat)
                            : person->is_on_crossing
                                ? choose_straightest(streets, person->corridor.along, ways, count)
                                : choose_calmly(person, streets, ways, count);
    if (chosen == count) {
        return false;
    }
    person->next = ways[chosen];
    const float next_m = cb_footway_edge(streets, person->next)->half_width_m;
    person->gate_m = CB_MIN(next_m, person->corridor.half_width_m);
    return true;
}

void cb_person_size_up_crossing(cb_person *person, const cb_world *world, const cb_streets *streets)
{
    cb_footway way = person->next, ways[CB_MAX_WAYS_ON];
    const cb_corridor first = cb_footway_corridor(streets, way);
    cb_corridor last = first;
    for (int i = 0; i < MAX_CROSSING_EDGES; i++) {
        const uint32_t count = cb_footways_on(streets, way, ways);
        const uint32_t chosen = choose_straightest(streets, last.along, ways, count);
        if (chosen == count || !cb_footway_edge(streets, ways[chosen])->is_crossing) {
            break;
        }
        way = ways[chosen];
        last = cb_footway_corridor(streets, way);
    }
    const cb_flat end = cb_corridor_point(&last, last.length_m, 0);
    const cb_flat middle = cb_flat_lerp(first.start, end, 0.5);
    person->signal = cb_signal_at(world, (cb_vec3){middle.x, first.start_y, middle.z});
    // However wide the road, there is a moment at which to set out.
    const double crossing_s =
        (cb_flat_distance(first.start, end) + person->gate_m) / person->pace_m_s + SPARE_S;
    person->crossing_s = (float)CB_MIN(crossing_s, 0.75 * CB_PHASE_S);
    // Where there are no lights, it stops to look both ways.
    person->busy_s = person->signal.phase_count ? 0 : cb_person_draw(person, 1, 2);
}
