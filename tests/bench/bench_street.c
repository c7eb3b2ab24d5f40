// What a tick costs with 2,000 simulated pedestrians, 8,000 puppets and 500 moving cars together.
// See docs/performance.md.
#include "tests/bench/measure.h"
#include "tests/inspect/simulate/match.h"

#include <stdio.h>
#include <string.h>

enum { TILES = 8, WARM_TICKS = 150 };
enum { SIMULATED, PUPPETS, MOVING_CARS, LOAD_COUNT };

static const char *const load_names[] = {"simulated pedestrians", "puppets", "moving cars"};
static const double wanted[] = {2000, 8000, 500}, budget_s = 0.002;

static char *rush_hour(cb_vec3 start)
{
    return cb_format(
        "{'version': 1, 'seconds': 65, 'player': {'position': [%g, %g, %g],"
        "  'steps': [{'type': 'roam', 'seconds': 65, 'speed': 5}]},"
        " 'actions': [{'type': 'danger', 'time': 10, 'every': 15},"
        "  {'type': 'promote', 'time': 7, 'every': 5}],"
        " 'director': {}, 'critters': {},"
        " 'pedestrians': {'max': 10200, 'simulated': 2000, 'radius': 400, 'density': 12},"
        " 'traffic': {'max': 1000, 'radius': 700, 'density': 20}}",
        start.x, start.y, start.z);
}

static void add_loads(const cb_game *game, double loads[LOAD_COUNT])
{
    for (size_t i = 0; i < game->system_count; i++) {
        const cb_game_system *system = &game->systems[i];
        for (size_t k = 0; k < system->actors.count; k++) {
            const cb_actor *actor = &system->actors.items[k];
            const cb_actor_kind *kind = &system->row->kinds[actor->kind];
            loads[SIMULATED] += strcmp(kind->name, "pedestrian") == 0;
            loads[PUPPETS] += strcmp(kind->name, "puppet") == 0;
            loads[MOVING_CARS] += strcmp(kind->name, "car") == 0 &&
                                  strcmp(kind->states[actor->state].name, "stopped") != 0;
        }
    }
}

// A time counts only if the load was there: to within a hundredth, on average.
static bool report(const match *m, const double loads[LOAD_COUNT])
{
    bool is_met = true;
    for (int i = 0; i < LOAD_COUNT; i++) {
        const double mean = loads[i] / (double)(m->game.tick_count - WARM_TICKS);
        printf("%.0f %s on average, of %.0f wanted\n", mean, load_names[i], wanted[i]);
        is_met &= mean >= 0.99 * wanted[i];
    }
    for (size_t i = 0; i < m->tally.time_count; i++) {
        const cb_tick_times *times = &m->tally.times[i];
        printf("%-12s at most %5zu actors, median %.3f ms, p99 %.3f ms, max %.3f ms\n", times->name,
               times->most_actors, 1e3 * times->ranks.median_s, 1e3 * times->ranks.p99_s,
               1e3 * times->ranks.max_s);
    }
    return is_met && m->tally.times[m->game.system_count].ranks.p99_s <= budget_s;
}

int main(void)
{
    cb_error error;
    cb_vec3 start;
    bench_enter_scratch();
    bench_generate("city", TILES, TILES);
    bench_run_build(
        &(cb_build_def){.input = "city/city.json", .output = "world", .only = "spawns,collision"});
    bench_require(street_start("city/scenarios/street.json", &start, &error), &error);
    char *scenario = rush_hour(start);
    match m;
    bench_require(match_begin(&m, "world", scenario ? scenario : "", 1, &error), &error);
    while (m.game.ticks < WARM_TICKS) {
        bench_require(cb_game_step(&m.game, &error), &error);
    }
    double loads[LOAD_COUNT] = {0};
    while (m.game.ticks < m.game.tick_count) {
        bench_require(match_step(&m, &error), &error);
        add_loads(&m.game, loads);
    }
    cb_run_tally_rank(&m.tally);
    const bool is_met = report(&m, loads);
    match_end(&m);
    free(scenario);
    return is_met ? 0 : 1;
}
