#include "tests/inspect/simulate/match.h"

#include "base/file.h"

#include <string.h>

cb_status write_quoted(const char *path, const char *text, cb_error *error)
{
    cb_writer json = {0};
    for (; *text; text++) {
        cb_writer_u8(&json, *text == '\'' ? '"' : (uint8_t)*text);
    }
    const cb_status status = cb_file_write(path, cb_writer_bytes(&json), false, error);
    cb_writer_free(&json);
    return status;
}

cb_status match_open(match *m, const char *world, const char *path, uint64_t seed, cb_error *error)
{
    *m = (match){.disk.bytes_per_s = 1};
    CB_TRY(cb_scenario_read(path, &m->scenario, error));
    const cb_file_system files = cb_timed_disk_files(&m->disk);
    const cb_world_def def = {.struct_size = sizeof def, .path = world, .files = &files};
    CB_TRY(cb_world_open(&def, &m->world, error));
    CB_TRY(cb_scenario_set_up(&m->scenario, m->world, error));
    return cb_game_create(&m->scenario, m->world, &m->disk, seed, &m->game, error);
}

cb_status match_begin(match *m, const char *world, const char *scenario, uint64_t seed,
                      cb_error *error)
{
    *m = (match){0};
    CB_TRY(write_quoted("match.json", scenario, error));
    return match_open(m, world, "match.json", seed, error);
}

void match_end(match *m)
{
    cb_run_tally_free(&m->tally);
    cb_game_destroy(&m->game);
    cb_world_close(m->world);
    cb_scenario_free(&m->scenario);
}

cb_status match_step(match *m, cb_error *error)
{
    CB_TRY(cb_game_step(&m->game, error));
    return cb_run_tally_add(&m->tally, &m->game) ? CB_OK : CB_FAIL_MEMORY(error);
}

cb_status match_play(match *m, referee *watcher, cb_error *error)
{
    while (m->game.ticks < m->game.tick_count) {
        CB_TRY(match_step(m, error));
        CB_TRY(watcher ? referee_watch(watcher, &m->game, error) : CB_OK);
    }
    cb_run_tally_rank(&m->tally);
    return CB_OK;
}

uint64_t match_count(const match *m, const char *event)
{
    for (size_t i = 0; i < m->tally.events.count; i++) {
        if (strcmp(m->tally.events.items[i].kind, event) == 0) {
            return m->tally.events.items[i].count;
        }
    }
    return 0;
}

cb_status street_start(const char *path, cb_vec3 *start, cb_error *error)
{
    cb_scenario street;
    const cb_status status = cb_scenario_read(path, &street, error);
    *start = street.player.position;
    cb_scenario_free(&street);
    return status;
}

char *soak_scenario(cb_vec3 start, double seconds)
{
    const double x = start.x, y = start.y, z = start.z, roam_s = fmin(seconds / 5, 100);
    return cb_format(
        "{'version': 1, 'seconds': %g, 'player': {'position': [%g, %g, %g], 'repeat': true,"
        " 'steps': [{'type': 'roam', 'seconds': %g, 'speed': 4, 'radius': 150},"
        "  {'type': 'roam', 'seconds': %g, 'speed': 12, 'radius': 200},"
        "  {'type': 'look', 'at': [%g, 0, %g]}, {'type': 'fly', 'to': [%g, 150, %g]},"
        "  {'type': 'look'}, {'type': 'fly', 'to': [%g, 20, %g]},"
        "  {'type': 'teleport', 'to': [%g, %g, %g]}, {'type': 'wait', 'seconds': 5}]},"
        " 'actions': [{'type': 'danger', 'time': 3, 'every': 23},"
        "  {'type': 'promote', 'time': 2, 'every': 11},"
        "  {'type': 'chase', 'time': 6, 'every': 97, 'points': [[%g, 0, %g], [%g, 0, %g]]},"
        "  {'type': 'state', 'time': %g, 'name': 'time', 'value': 'night'},"
        "  {'type': 'state', 'time': %g, 'name': 'act', 'value': '2'},"
        "  {'type': 'state', 'time': %g, 'name': 'time', 'value': 'day'},"
        "  {'type': 'state', 'time': %g, 'name': 'act', 'value': '3'}],"
        " 'director': {}, 'pedestrians': {}, 'critters': {}, 'traffic': {}}",
        seconds, x, y, z, roam_s, roam_s, x, z, x + 100, z + 100, x - 7, z - 200, x, y, z, x - 7,
        z - 200, x - 7, z + 200, 0.2 * seconds, 0.35 * seconds, 0.5 * seconds, 0.7 * seconds);
}

#define SITE(number, x, z, weight)                                                                 \
    ", {'type': 'spawn', 'name': '" #number "', 'kind': 'crime', 'position': [" #x ", 0, " #z      \
    "], 'weight': " #weight "}"

// clang-format off
const char weighed_scene[] =
    "{'version': 1, 'objects': [{'type': 'box', 'size': [60, 1, 60], 'position': [30, -0.5, 30]}"
    SITE(0, 10, 10, 1) SITE(1, 30, 10, 2) SITE(2, 50, 10, 3) SITE(3, 50, 30, 4)
    SITE(4, 50, 50, 5) SITE(5, 30, 50, 6) SITE(6, 10, 50, 7) SITE(7, 10, 30, 8) "]}";
// clang-format on

// The player looks at the sky, and each crime is over before the next is picked.
cb_status count_picks(const char *world, double seconds, uint64_t seed,
                      uint64_t picks[WEIGHED_SITES], cb_error *error)
{
    char *scenario = cb_format(
        "{'version': 1, 'seconds': %g, 'camera': {'behind': 0, 'turn': 10000},"
        " 'player': {'position': [30, 0, 30], 'steps': [{'type': 'look', 'at': [30, 99, 31]}]},"
        " 'director': {'crimes': {'near': 0, 'cooldown': 0.25, 'forget': 0, 'no_repeats': 0,"
        "  'seconds': 0.05}}}",
        seconds);
    match m;
    cb_status status = match_begin(&m, world, scenario ? scenario : "", seed, error);
    while (status == CB_OK && m.game.ticks < m.game.tick_count) {
        status = cb_game_step(&m.game, error);
        for (size_t i = 0; i < m.game.events.count; i++) {
            const cb_event *event = &m.game.events.items[i].details;
            if (event->kind == CB_EVENT_CRIME_STARTED) {
                picks[event->name[0] - '0']++;
            }
        }
    }
    match_end(&m);
    free(scenario);
    return status;
}

double picks_chi_square(const uint64_t picks[WEIGHED_SITES])
{
    double total = 0, sum = 0;
    for (int i = 0; i < WEIGHED_SITES; i++) {
        total += (double)picks[i];
    }
    for (int i = 0; i < WEIGHED_SITES; i++) {
        const double expected = total * (i + 1) / (WEIGHED_SITES * (WEIGHED_SITES + 1) / 2.0);
        sum += pow((double)picks[i] - expected, 2) / expected;
    }
    return sum;
}
