#include "inspect/simulate/tally.h"

#include <string.h>

static bool count_event(cb_run_tally *tally, const char *kind)
{
    for (size_t i = 0; i < tally->events.count; i++) {
        if (strcmp(tally->events.items[i].kind, kind) == 0) {
            tally->events.items[i].count++;
            return true;
        }
    }
    return CB_PUSH(tally->events, (cb_event_count){kind, 1});
}

static bool add_time(cb_run_tally *tally, const char *name, double seconds, size_t actors)
{
    cb_tick_times *times = &tally->times[tally->time_count++];
    times->name = name;
    times->most_actors = CB_MAX(times->most_actors, actors);
    return CB_PUSH(times->ticks_s, (float)seconds);
}

bool cb_run_tally_add(cb_run_tally *tally, const cb_game *game)
{
    bool fits = true;
    for (size_t i = 0; i < game->events.count; i++) {
        fits &= count_event(tally, game->events.items[i].kind);
    }
    double sum_s = 0;
    size_t actors = 0;
    tally->time_count = 0;
    for (size_t i = 0; i < game->system_count; i++) {
        const cb_game_system *system = &game->systems[i];
        fits &= add_time(tally, system->row->name, system->tick_s, system->actors.count);
        sum_s += system->tick_s;
        actors += system->actors.count;
    }
    fits &= add_time(tally, "systems", sum_s, actors);
    return add_time(tally, "streaming", game->update_s, 0) && fits;
}

static int compare_kinds(const void *a, const void *b)
{
    return strcmp(((const cb_event_count *)a)->kind, ((const cb_event_count *)b)->kind);
}

void cb_run_tally_rank(cb_run_tally *tally)
{
    cb_sort(tally->events.items, tally->events.count, sizeof(cb_event_count), compare_kinds);
    for (size_t i = 0; i < tally->time_count; i++) {
        cb_tick_times *times = &tally->times[i];
        times->ranks = cb_time_ranks_of(times->ticks_s.items, times->ticks_s.count);
    }
}

void cb_run_tally_free(cb_run_tally *tally)
{
    free(tally->events.items);
    for (size_t i = 0; i < tally->time_count; i++) {
        free(tally->times[i].ticks_s.items);
    }
    *tally = (cb_run_tally){0};
}
