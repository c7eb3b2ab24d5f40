#include "inspect/simulate/game.h"

#include "base/clock.h"
#include "base/hash.h"
#include "base/random.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MAX_WARNINGS = 100 };

void cb_game_note(cb_game *game, const char *source, const char *kind, cb_event details)
{
    details.name = details.name ? details.name : "";
    game->lacks_memory |= !CB_PUSH(game->events, (cb_game_event){kind, source, details});
}

void cb_game_warn(cb_game *game, const char *format, ...)
{
    cb_error warning;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(warning.message, sizeof warning.message, format, arguments);
    va_end(arguments);
    bool is_news = game->warnings.count < MAX_WARNINGS;
    for (size_t i = 0; is_news && i < game->warnings.count; i++) {
        is_news = strcmp(game->warnings.items[i], warning.message) != 0;
    }
    game->lacks_memory |= is_news && !cb_strings_add(&game->warnings, "%s", warning.message);
}

cb_game_crime *cb_game_find_crime(const cb_game *game, uint64_t incident)
{
    for (size_t i = 0; i < game->crimes.count; i++) {
        if (game->crimes.items[i].incident == incident) {
            return &game->crimes.items[i];
        }
    }
    return NULL;
}

static void note_streaming(cb_game *game, const cb_stream_event *event)
{
    cb_zone_info zone = {.struct_size = sizeof zone};
    if (event->kind == CB_STREAM_STATES) {
        cb_game_note(game, "streaming", "states_changed",
                     (cb_event){.at = game->player.body.position});
    } else if (event->kind == CB_STREAM_FAILED || event->kind == CB_STREAM_NO_ROOM) {
        cb_game_warn(game, "%s", event->message);
    } else if (event->kind <= CB_STREAM_LEFT &&
               cb_world_get_zone_info(game->world, event->zone, &zone) == CB_OK) {
        cb_game_note(game, "streaming",
                     event->kind == CB_STREAM_LEFT ? "zone_left" : "zone_arrived",
                     (cb_event){.who = event->zone, .at = zone.point, .name = zone.name});
    }
}

static cb_status update_world(cb_game *game, cb_error *error)
{
    const cb_body *player = &game->player.body;
    cb_streamer_set_viewer(game->streamer, 0, player->position, player->velocity);
    const double began_s = cb_clock_thread_seconds();
    CB_TRY(cb_streamer_update(game->streamer, error));
    game->update_s = cb_clock_thread_seconds() - began_s;
    cb_stream_event event = {.struct_size = sizeof event};
    while (cb_streamer_poll(game->streamer, &event)) {
        note_streaming(game, &event);
    }
    return game->disk->lost_a_job ? CB_FAIL_MEMORY(error) : CB_OK;
}

static cb_status create_streamer(cb_game *game, cb_error *error)
{
    const cb_disk_speed *speed = &game->scenario->disk;
    *game->disk =
        (cb_timed_disk){.bytes_per_s = 1e6 * speed->mb_per_s, .seek_s = 1e-3 * speed->seek_ms};
    const cb_streamer_def def = {.struct_size = sizeof def,
                                 .clock = cb_timed_disk_clock,
                                 .submit = cb_timed_disk_submit,
                                 .user = game->disk};
    return cb_streamer_create(game->world, &def, &game->streamer, error);
}

static cb_status show_loading_screen(cb_game *game, cb_error *error)
{
    cb_timed_disk *disk = game->disk;
    const cb_vec3 place = game->player.body.position;
    CB_TRY(update_world(game, error));
    while (cb_is_loading(game->streamer, place)) {
        cb_timed_disk_wait(disk, CB_MAX(disk->now_s + game->tick.dt_s, disk->busy_until_s));
        CB_TRY(update_world(game, error));
    }
    game->loading_s = disk->now_s - game->time_s;
    const cb_status status = cb_streamer_check_place(game->streamer, place);
    return status < 0 && game->warnings.count > 0
               ? CB_FAIL(error, status, "%s", game->warnings.items[game->warnings.count - 1])
               : CB_OK;
}

// A system's seed follows its name, so adding a section leaves the others' dice alone.
static cb_status create_system(cb_game *game, const cb_system *row,
                               const struct cb_scenario_section *section, cb_error *error)
{
    void *self = cb_allocate(NULL, 1, row->self_size);
    if (!self) {
        return CB_FAIL_MEMORY(error);
    }
    game->systems[game->system_count++] = (cb_game_system){.row = row, .self = self};
    const uint64_t seed = cb_scramble(game->seed) ^ cb_hash_text(row->name);
    const cb_status status =
        row->create ? row->create(self, game, section->settings, seed, error) : CB_OK;
    if (status != CB_OK) {
        cb_error_prefix(error, "%s", section->place);
    }
    return status;
}

static cb_status begin_script(cb_game *game, cb_error *error)
{
    const cb_scenario *scenario = game->scenario;
    game->action_s = cb_allocate(NULL, scenario->actions.count, sizeof *game->action_s);
    if (!game->action_s) {
        return CB_FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < scenario->actions.count; i++) {
        game->action_s[i] = scenario->actions.items[i].time_s;
    }
    return cb_player_create(game->world, scenario, game->seed, &game->player, error);
}

cb_status cb_game_create(const cb_scenario *scenario, cb_world *world, cb_timed_disk *disk,
                         uint64_t seed, cb_game *game, cb_error *error)
{
    *game =
        (cb_game){.scenario = scenario,
                  .world = world,
                  .disk = disk,
                  .seed = seed,
                  .tick_count = (uint64_t)ceil(scenario->seconds * scenario->ticks_per_s - 1e-6),
                  .tick = {.struct_size = sizeof(cb_tick), .dt_s = 1 / scenario->ticks_per_s},
                  .hash = seed};
    CB_TRY(begin_script(game, error));
    CB_TRY(create_streamer(game, error));
    CB_TRY(show_loading_screen(game, error));
    for (size_t i = 0; cb_systems[i]; i++) {
        if (scenario->sections[i].settings) {
            CB_TRY(create_system(game, cb_systems[i], &scenario->sections[i], error));
        }
    }
    return CB_OK;
}

void cb_game_destroy(cb_game *game)
{
    while (game->system_count > 0) {
        cb_game_system *system = &game->systems[--game->system_count];
        system->row->destroy(system->self);
        free(system->self);
        free(system->actors.items);
    }
    cb_player_destroy(&game->player);
    cb_streamer_destroy(game->streamer);
    if (game->disk) {
        cb_timed_disk_finish(game->disk);
    }
    free(game->action_s);
    free(game->events.items);
    free(game->dangers.items);
    free(game->in_the_road.items);
    free(game->crimes.items);
    cb_strings_free(&game->warnings);
    *game = (cb_game){0};
}

// JSON cannot hold such a number, and the fault is easiest to find in the tick that made it.
static cb_status check_actors(const cb_game *game, const cb_game_system *system, cb_error *error)
{
    for (size_t i = 0; i < system->actors.count; i++) {
        const cb_actor *actor = &system->actors.items[i];
        if (!cb_is_finite(actor->position)) {
            return CB_FAIL(error, CB_ERR_ARGUMENT,
                           "%s, at %.2f s: the position of %s %" PRIu64 " is not finite",
                           system->row->name, game->time_s, system->row->kinds[actor->kind].name,
                           actor->id);
        }
    }
    return CB_OK;
}

static cb_status tick_system(cb_game *game, cb_game_system *system, cb_error *error)
{
    const cb_system *row = system->row;
    const double began_s = cb_clock_thread_seconds();
    const cb_status status = row->tick(system->self, game, error);
    system->tick_s = cb_clock_thread_seconds() - began_s;
    if (status != CB_OK) {
        cb_error_prefix(error, "%s, at %.2f s", row->name, game->time_s);
        return status;
    }
    cb_event event = {.struct_size = sizeof event};
    while (row->poll && row->poll(system->self, &event)) {
        cb_game_note(game, row->name, cb_event_name(event.kind), event);
    }
    system->actors.count = 0;
    game->lacks_memory |= !row->snapshot(system->self, game, &system->actors);
    return check_actors(game, system, error);
}

static void mix(cb_game *game, const void *data, size_t size)
{
    game->hash = cb_scramble(game->hash) ^ cb_hash64(data, size);
}

static void hash_tick(cb_game *game)
{
    mix(game, &game->tick.player, sizeof game->tick.player);
    mix(game, &game->tick.forward, sizeof game->tick.forward);
    for (size_t i = 0; i < game->events.count; i++) {
        const cb_event *event = &game->events.items[i].details;
        const uint64_t words[] = {cb_hash_text(game->events.items[i].kind),
                                  cb_hash_text(event->name), event->who, event->other};
        mix(game, words, sizeof words);
        mix(game, &event->at, sizeof event->at);
        mix(game, &event->value, sizeof event->value);
    }
    for (size_t i = 0; i < game->system_count; i++) {
        const cb_actors *actors = &game->systems[i].actors;
        mix(game, actors->items, actors->count * sizeof *actors->items);
    }
}

cb_status cb_game_step(cb_game *game, cb_error *error)
{
    game->is_cut = game->ticks == 0;
    if (!game->is_cut) {
        game->events.count = 0; // The first step keeps those of the loading screen.
    }
    game->time_s = (double)game->ticks / game->scenario->ticks_per_s;
    cb_timed_disk_wait(game->disk, game->loading_s + game->time_s);
    CB_TRY(cb_script_play(game, error));
    cb_player_board(&game->player);
    CB_TRY(game->is_cut ? show_loading_screen(game, error) : update_world(game, error));
    cb_player_ride(&game->player);
    cb_player_film(&game->player, &game->scenario->camera, &game->tick);
    for (size_t i = 0; i < game->system_count; i++) {
        CB_TRY(tick_system(game, &game->systems[i], error));
    }
    hash_tick(game);
    game->ticks++;
    return game->lacks_memory ? CB_FAIL_MEMORY(error) : CB_OK;
}
