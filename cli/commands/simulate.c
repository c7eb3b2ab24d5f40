#include "cli/emit.h"
#include "cli/print.h"
#include "cli/states.h"
#include "inspect/simulate/tally.h"
#include "inspect/simulate/trace.h"

#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

static cb_spelled spell_hash(uint64_t hash)
{
    cb_spelled spelled;
    snprintf(spelled.text, sizeof spelled.text, "%016" PRIx64, hash);
    return spelled;
}

static void emit_times(cb_emitter *out, const cb_game *game, const cb_run_tally *tally)
{
    cb_emit_object(out, "most_actors");
    for (size_t i = 0; i < game->system_count; i++) {
        cb_emit_count(out, tally->times[i].name, tally->times[i].most_actors);
    }
    cb_emit_end(out);
    cb_emit_object(out, "tick_ms");
    for (size_t i = 0; i < tally->time_count; i++) {
        const cb_time_ranks *ranks = &tally->times[i].ranks;
        cb_emit_object(out, tally->times[i].name);
        cb_emit_number(out, "median", 1e3 * ranks->median_s);
        cb_emit_number(out, "p99", 1e3 * ranks->p99_s);
        cb_emit_number(out, "max", 1e3 * ranks->max_s);
        cb_emit_end(out);
    }
    cb_emit_end(out);
}

static void emit_run(const cb_game *game, const cb_run_tally *tally)
{
    cb_emitter out = {0};
    cb_emit_object(&out, NULL);
    cb_emit_text(&out, "hash", spell_hash(game->hash).text);
    cb_emit_count(&out, "seed", game->seed);
    cb_emit_count(&out, "ticks", game->ticks);
    cb_emit_number(&out, "seconds", game->scenario->seconds);
    cb_emit_number(&out, "loading_seconds", game->loading_s);
    cb_emit_object(&out, "events");
    for (size_t i = 0; i < tally->events.count; i++) {
        cb_emit_count(&out, tally->events.items[i].kind, tally->events.items[i].count);
    }
    cb_emit_end(&out);
    emit_times(&out, game, tally);
    cb_emit_array(&out, "warnings");
    for (size_t i = 0; i < game->warnings.count; i++) {
        cb_emit_text(&out, NULL, game->warnings.items[i]);
    }
    cb_emit_end(&out);
    cb_emit_end(&out);
}

static void print_run(const cb_game *game, const cb_run_tally *tally)
{
    printf("played %s in %s ticks with seed %" PRIu64 ", after %s of loading\n",
           cb_spell_seconds(game->scenario->seconds).text, cb_spell_count(game->ticks).text,
           game->seed, cb_spell_seconds(game->loading_s).text);
    printf("hash: %s\n\n%-26s %9s\n", spell_hash(game->hash).text, "event", "count");
    for (size_t i = 0; i < tally->events.count; i++) {
        const cb_event_count *event = &tally->events.items[i];
        printf("%-26s %9s\n", event->kind, cb_spell_count(event->count).text);
    }
    printf("\n%-16s %9s %9s %9s %12s\n", "ms a tick", "median", "p99", "max", "most actors");
    for (size_t i = 0; i < tally->time_count; i++) {
        const cb_tick_times *times = &tally->times[i];
        printf("%-16s %9.3f %9.3f %9.3f %12s\n", times->name, 1e3 * times->ranks.median_s,
               1e3 * times->ranks.p99_s, 1e3 * times->ranks.max_s,
               i + 1 < tally->time_count ? cb_spell_count(times->most_actors).text : "-");
    }
}

static cb_status play(cb_game *game, cb_trace *trace, cb_run_tally *tally, cb_error *error)
{
    while (game->ticks < game->tick_count) {
        CB_TRY(cb_game_step(game, error));
        if (!cb_run_tally_add(tally, game)) {
            return CB_FAIL_MEMORY(error);
        }
        if (trace->file) {
            CB_TRY(cb_trace_add(trace, game, error));
        }
    }
    cb_run_tally_rank(tally);
    return CB_OK;
}

static cb_status play_and_report(const cb_arguments *arguments, cb_game *game, cb_error *error)
{
    const char *path = cb_flag_text(arguments, "trace", NULL);
    const double every_s = cb_flag_number(arguments, "every", 0);
    cb_trace trace = {0};
    cb_run_tally tally = {0};
    cb_status status = path ? cb_trace_begin(&trace, path, every_s, game, error) : CB_OK;
    status = status == CB_OK ? play(game, &trace, &tally, error) : status;
    status = cb_trace_close(&trace, status, error);
    for (size_t i = 0; i < game->warnings.count; i++) {
        cb_print_warning(game->warnings.items[i]);
    }
    if (status == CB_OK) {
        (cb_flag_given(arguments, "json") ? emit_run : print_run)(game, &tally);
    }
    cb_run_tally_free(&tally);
    return status;
}

// The flags come after the scenario's own states, so that they win.
static cb_status open_and_play(const cb_arguments *arguments, const cb_scenario *scenario,
                               cb_error *error)
{
    cb_timed_disk disk = {.bytes_per_s = 1};
    const cb_file_system files = cb_timed_disk_files(&disk);
    const cb_world_def def = {
        .struct_size = sizeof def, .path = cb_operand(arguments, 0), .files = &files};
    cb_world *world;
    CB_TRY(cb_world_open(&def, &world, error));
    const uint64_t seed = cb_flag_integer(arguments, "seed", scenario->seed);
    cb_game game = {0};
    cb_status status = cb_scenario_set_up(scenario, world, error);
    status = status == CB_OK ? cb_world_read_state_flags(arguments, world, error) : status;
    status = status == CB_OK ? cb_game_create(scenario, world, &disk, seed, &game, error) : status;
    status = status == CB_OK ? play_and_report(arguments, &game, error) : status;
    cb_game_destroy(&game);
    cb_world_close(world);
    return status;
}

static bool is_same_file(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && S_ISREG(first.st_mode) &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

static cb_status run(const cb_arguments *arguments, cb_error *error)
{
    const char *trace = cb_flag_text(arguments, "trace", NULL);
    if (!trace && cb_flag_given(arguments, "every")) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "--every spaces a trace's snapshots; add --trace");
    }
    if (trace && is_same_file(trace, cb_operand(arguments, 1))) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "%s: the trace would replace the scenario", trace);
    }
    cb_scenario scenario;
    cb_status status = cb_scenario_read(cb_operand(arguments, 1), &scenario, error);
    if (status == CB_OK) {
        scenario.seconds = cb_flag_number(arguments, "seconds", scenario.seconds);
        status = open_and_play(arguments, &scenario, error);
    }
    cb_scenario_free(&scenario);
    return status;
}

const cb_command cb_command_simulate = {
    .name = "simulate",
    .operands = {"WORLD", "SCENARIO"},
    .summary = "Play a scenario without graphics, and count what happens",
    .details = "Moves a scripted player through the world at a fixed step, streams it on a "
               "simulated clock and disk, and runs the systems that the scenario has a section "
               "for. It prints the count of each event, the processor time of each system's tick, "
               "and a hash of the whole run, which is the same for the same world, scenario and "
               "seed. `citybake render --trace` draws a moment of the trace.",
    .flags = {{.name = "seed",
               .kind = CB_FLAG_INTEGER,
               .value = "N",
               .help = "Chooses all that is left to chance. Default: the scenario's, or 1."},
              {.name = "seconds",
               .kind = CB_FLAG_NUMBER,
               .value = "S",
               .least = 0.001,
               .most = CB_MAX_RUN_S,
               .help = "How long to play. Default: the scenario's."},
              {.name = "trace",
               .kind = CB_FLAG_TEXT,
               .value = "FILE",
               .help = "Write every event, and snapshots of every actor, as JSON Lines."},
              {.name = "every",
               .kind = CB_FLAG_NUMBER,
               .value = "S",
               .least = 0.001,
               .most = CB_MAX_RUN_S,
               .help = "Seconds between snapshots. Default: 0.25, or a 600th of a longer run."},
              CB_STATE_FLAG},
    .examples = {"citybake simulate world city/scenarios/street.json --seed 7",
                 "citybake simulate world city/scenarios/street.json --trace street.jsonl"},
    .run = run,
};
