#include "cli/emit.h"
#include "cli/print.h"
#include "cli/states.h"
#include "inspect/stream/tour.h"

enum { LATE_TILES_SHOWN = 10 };

static double duration_s(const cb_tour_def *def)
{
    return cb_itinerary_length_m(def->itinerary) / def->speed_m_s;
}

static void emit_lists(cb_emitter *out, const cb_tour *tour)
{
    cb_emit_array(out, "late");
    for (size_t i = 0; i < tour->late.count; i++) {
        cb_emit_object(out, NULL);
        cb_emit_number(out, "x", tour->late.items[i].tile_x);
        cb_emit_number(out, "z", tour->late.items[i].tile_z);
        cb_emit_number(out, "seconds", tour->late.items[i].time_s);
        cb_emit_end(out);
    }
    cb_emit_end(out);
    cb_emit_array(out, "failures");
    for (size_t i = 0; i < tour->failures.count; i++) {
        cb_emit_text(out, NULL, tour->failures.items[i]);
    }
    cb_emit_end(out);
}

static void emit_tour(const cb_tour_def *def, const cb_tour *tour)
{
    cb_emitter out = {0};
    cb_emit_object(&out, NULL);
    cb_emit_count(&out, "tiles_entered", tour->tiles_entered);
    cb_emit_count(&out, "late_tiles", tour->late.count);
    cb_emit_metres(&out, "length", cb_itinerary_length_m(def->itinerary));
    cb_emit_number(&out, "seconds", duration_s(def));
    cb_emit_number(&out, "loading_seconds", tour->loading_s);
    cb_emit_count(&out, "seeks", tour->seeks);
    cb_emit_count(&out, "bytes_read", tour->stats.bytes_read);
    cb_emit_count(&out, "peak_bytes", tour->stats.peak_bytes);
    cb_emit_count(&out, "peak_tiles", tour->most_tiles);
    cb_emit_object(&out, "update_ms");
    cb_emit_number(&out, "median", 1e3 * tour->update_median_s);
    cb_emit_number(&out, "p99", 1e3 * tour->update_p99_s);
    cb_emit_number(&out, "max", 1e3 * tour->update_max_s);
    cb_emit_end(&out);
    emit_lists(&out, tour);
    cb_emit_end(&out);
}

static void print_tour(const cb_tour_def *def, const cb_tour *tour)
{
    printf("flew %.0f m at %g m/s in %s, after %s of loading\n",
           cb_itinerary_length_m(def->itinerary), def->speed_m_s,
           cb_spell_seconds(duration_s(def)).text, cb_spell_seconds(tour->loading_s).text);
    printf("tiles:  %s entered, %s late\n", cb_spell_count(tour->tiles_entered).text,
           cb_spell_count(tour->late.count).text);
    printf("disk:   %s read, with %s seeks\n", cb_spell_bytes(tour->stats.bytes_read).text,
           cb_spell_count(tour->seeks).text);
    printf("memory: at most %s, and %u tiles\n", cb_spell_bytes(tour->stats.peak_bytes).text,
           tour->most_tiles);
    printf("update: median %.3f ms, p99 %.3f ms, at most %.3f ms\n", 1e3 * tour->update_median_s,
           1e3 * tour->update_p99_s, 1e3 * tour->update_max_s);
    for (size_t i = 0; i < CB_MIN(tour->late.count, LATE_TILES_SHOWN); i++) {
        const cb_late_tile *late = &tour->late.items[i];
        printf("late:   tile (%d, %d) at %.1f s\n", late->tile_x, late->tile_z, late->time_s);
    }
    if (tour->late.count > LATE_TILES_SHOWN) {
        printf("late:   and %zu more, which --json lists\n", tour->late.count - LATE_TILES_SHOWN);
    }
}

static cb_status read_itinerary(const cb_arguments *arguments, const cb_world *world,
                                cb_itinerary *itinerary, cb_error *error)
{
    const cb_box bounds = cb_tour_bounds(world);
    if (cb_box_is_empty(bounds)) {
        return CB_FAIL(error, CB_ERR_INPUT, "%s has no tiles to stream", cb_operand(arguments, 0));
    }
    const char *text;
    for (size_t i = 0; (text = cb_flag_text_at(arguments, "via", i)); i++) {
        double at[3];
        if (!cb_parse_numbers(text, ',', at, 3) ||
            !(cb_length((cb_vec3){at[0], at[1], at[2]}) <= CB_MAX_TYPED_M)) {
            return CB_FAIL(error, CB_ERR_ARGUMENT, "--via takes a point X,Y,Z, not \"%s\"", text);
        }
        if (!CB_PUSH(*itinerary, (cb_vec3){at[0], at[1], at[2]})) {
            return CB_FAIL_MEMORY(error);
        }
    }
    if (itinerary->count == 1) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "a route needs --via at least twice");
    }
    return itinerary->count > 0 || cb_itinerary_tour(bounds, itinerary) ? CB_OK
                                                                        : CB_FAIL_MEMORY(error);
}

static cb_status report(const cb_arguments *arguments, const cb_tour_def *def, const cb_tour *tour,
                        cb_error *error)
{
    const char *plot = cb_flag_text(arguments, "plot", NULL);
    if (plot) {
        CB_TRY(cb_tour_plot(def, tour, plot, error));
    }
    for (size_t i = 0; i < tour->failures.count; i++) {
        cb_print_warning(tour->failures.items[i]);
    }
    (cb_flag_given(arguments, "json") ? emit_tour : print_tour)(def, tour);
    return cb_flag_given(arguments, "strict") && tour->late.count > 0 ? CB_ANSWER_NO : CB_OK;
}

static cb_status run(const cb_arguments *arguments, cb_error *error)
{
    const bool real = cb_flag_given(arguments, "real");
    if (real && (cb_flag_given(arguments, "disk-rate") || cb_flag_given(arguments, "seek"))) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "--disk-rate and --seek describe a simulated disk, so leave out --real");
    }
    cb_timed_disk disk = {.bytes_per_s = 1e6 * cb_flag_number(arguments, "disk-rate", 30),
                          .seek_s = 1e-3 * cb_flag_number(arguments, "seek", 12)};
    const cb_file_system files = cb_timed_disk_files(&disk);
    cb_itinerary itinerary = {0};
    cb_tour_def def = {.disk = &disk,
                       .itinerary = &itinerary,
                       .speed_m_s = cb_flag_number(arguments, "speed", 32),
                       .real_time = real,
                       .max_tiles = (uint32_t)cb_flag_integer(arguments, "max-tiles", 0),
                       .budget_bytes = (uint64_t)(1e6 * cb_flag_number(arguments, "memory", 0))};
    CB_TRY(cb_open_world_as(arguments, (cb_world_def){.files = &files}, &def.world, error));
    cb_tour tour = {0};
    cb_status status = read_itinerary(arguments, def.world, &itinerary, error);
    status = status == CB_OK ? cb_tour_run(&def, &tour, error) : status;
    status = status == CB_OK ? report(arguments, &def, &tour, error) : status;
    cb_tour_free(&tour);
    free(itinerary.items);
    cb_world_close(def.world);
    return status;
}

const cb_command cb_command_stream = {
    .name = "stream",
    .operands = {"WORLD"},
    .summary = "Fly through a world, and see whether its tiles load in time",
    .details = "Runs the real streamer at 60 frames a second, by default on a simulated clock and "
               "disk, so it does not wait. A tile is late if a base zone of it is absent when the "
               "player enters it or one of its eight neighbours. The default route tours the "
               "world, with right angles, a U-turn and diagonals.",
    .flags = {{.name = "speed",
               .kind = CB_FLAG_NUMBER,
               .value = "M_PER_S",
               .least = 0.01,
               .most = 1e4,
               .help = "The player's speed. Default: 32."},
              {.name = "via",
               .kind = CB_FLAG_TEXT,
               .value = "X,Y,Z",
               .repeatable = true,
               .help = "A point of the route, in place of the tour. Repeatable."},
              {.name = "disk-rate",
               .kind = CB_FLAG_NUMBER,
               .value = "MB_PER_S",
               .least = 1e-6,
               .most = 1e6,
               .help = "How fast the simulated disk reads. Default: 30."},
              {.name = "seek",
               .kind = CB_FLAG_NUMBER,
               .value = "MS",
               .most = 1e6,
               .help = "How long it takes to seek. Default: 12."},
              {.name = "real",
               .help = "Use the real disk and the streamer's own thread, in real time."},
              {.name = "max-tiles",
               .kind = CB_FLAG_INTEGER,
               .value = "N",
               .least = 9,
               .most = 1e9,
               .help = "The most tiles in memory at once. Default: no limit."},
              {.name = "memory",
               .kind = CB_FLAG_NUMBER,
               .value = "MB",
               .least = 0.001,
               .most = 1e9,
               .help = "The streamer's memory budget. Default: no limit."},
              {.name = "plot",
               .kind = CB_FLAG_TEXT,
               .value = "FILE.png",
               .help = "Draw the route, the late tiles, memory, reading and update times."},
              {.name = "strict", .help = "Exit with 1 if any tile is late."},
              CB_STATE_FLAG},
    .examples = {"citybake stream world --speed 32 --plot tour.png",
                 "citybake stream world --disk-rate 15 --max-tiles 20 --strict",
                 "citybake stream world --via 0,0,0 --via 900,0,400 --real"},
    .run = run,
};
