#include "inspect/stream/tour.h"

#include "base/clock.h"
#include "base/status.h"
#include "inspect/stream/judge.h"
#include "inspect/time_ranks.h"

#include <string.h>
#include <time.h>

enum { MAX_FRAMES = 5000000 }; // Nearly a day of play.

typedef struct flight {
    const cb_tour_def *def;
    cb_tour *tour;
    cb_streamer *streamer;
    cb_judge judge;
    double origin_s; // The real clock's reading at the start.
} flight;

static double now_s(const flight *f)
{
    return f->def->real_time ? cb_clock_seconds() - f->origin_s : f->def->disk->now_s;
}

static void wait_until(flight *f, double time_s)
{
    if (f->def->real_time) {
        const double left_s = CB_CLAMP(time_s - now_s(f), 0, CB_TOUR_FRAME_S);
        nanosleep(&(struct timespec){.tv_nsec = (long)(left_s * 1e9)}, NULL);
    } else {
        cb_timed_disk_wait(f->def->disk, time_s);
    }
}

static bool note_failures(flight *f)
{
    cb_strings *failures = &f->tour->failures;
    cb_stream_event event = {.struct_size = sizeof event};
    while (cb_streamer_poll(f->streamer, &event)) {
        bool is_news = event.kind == CB_STREAM_FAILED || event.kind == CB_STREAM_NO_ROOM;
        for (size_t i = 0; is_news && i < failures->count; i++) {
            is_news = strcmp(failures->items[i], event.message) != 0;
        }
        if (is_news && !cb_strings_add(failures, "%s", event.message)) {
            return false;
        }
    }
    return true;
}

static cb_status update(flight *f, cb_vec3 position, cb_vec3 heading, cb_tour_frame *frame,
                        cb_error *error)
{
    cb_streamer_set_viewer(f->streamer, 0, position, cb_scale(heading, f->def->speed_m_s));
    const double began_s = cb_clock_seconds();
    CB_TRY(cb_streamer_update(f->streamer, error));
    const double took_s = cb_clock_seconds() - began_s;
    cb_streamer_stats *stats = &f->tour->stats;
    stats->struct_size = sizeof *stats;
    cb_streamer_get_stats(f->streamer, stats);
    *frame =
        (cb_tour_frame){stats->used_bytes, stats->bytes_read, (float)took_s, stats->resident_tiles};
    f->tour->most_tiles = CB_MAX(f->tour->most_tiles, stats->resident_tiles);
    return note_failures(f) && !f->def->disk->lost_a_job ? CB_OK : CB_FAIL_MEMORY(error);
}

// A game shows a loading screen until the streamer has all that it wants for the first place.
static cb_status load_first_place(flight *f, cb_error *error)
{
    cb_vec3 position, heading;
    cb_itinerary_locate(f->def->itinerary, &(cb_itinerary_cursor){0}, 0, &position, &heading);
    for (;;) {
        cb_tour_frame frame;
        CB_TRY(update(f, position, heading, &frame, error));
        if (!cb_is_loading(f->streamer, position)) {
            f->tour->loading_s = now_s(f);
            return CB_OK;
        }
        const double next_s = now_s(f) + CB_TOUR_FRAME_S;
        wait_until(f, f->def->real_time ? next_s : CB_MAX(next_s, f->def->disk->busy_until_s));
    }
}

static cb_status fly(flight *f, cb_error *error)
{
    cb_itinerary_cursor cursor = {0};
    bool flying = true;
    for (uint64_t i = 0; flying; i++) {
        const double time_s = (double)i * CB_TOUR_FRAME_S;
        wait_until(f, f->tour->loading_s + time_s);
        cb_vec3 position, heading;
        flying = cb_itinerary_locate(f->def->itinerary, &cursor, time_s * f->def->speed_m_s,
                                     &position, &heading);
        cb_tour_frame frame;
        CB_TRY(update(f, position, heading, &frame, error));
        if (!CB_PUSH(f->tour->frames, frame) ||
            !cb_judge_move(&f->judge, position, time_s, f->tour)) {
            return CB_FAIL_MEMORY(error);
        }
    }
    return CB_OK;
}

static cb_status rank_updates(cb_tour *tour, cb_error *error)
{
    const size_t count = tour->frames.count;
    float *times = cb_allocate(NULL, count, sizeof *times);
    if (!times) {
        return CB_FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < count; i++) {
        times[i] = tour->frames.items[i].update_s;
    }
    const cb_time_ranks ranks = cb_time_ranks_of(times, count);
    tour->update_median_s = ranks.median_s;
    tour->update_p99_s = ranks.p99_s;
    tour->update_max_s = ranks.max_s;
    free(times);
    return CB_OK;
}

static cb_status take_off(flight *f, cb_error *error)
{
    const cb_tour_def *def = f->def;
    const double duration_s = cb_itinerary_length_m(def->itinerary) / def->speed_m_s;
    if (duration_s > MAX_FRAMES * CB_TOUR_FRAME_S) {
        return CB_FAIL(error, CB_ERR_INPUT,
                       "the route would take %.0f hours of play, and the limit is %.0f; fly faster "
                       "or give a shorter route",
                       duration_s / 3600, MAX_FRAMES * CB_TOUR_FRAME_S / 3600);
    }
    if (!cb_judge_begin(def->world, &f->judge)) {
        return CB_FAIL_MEMORY(error);
    }
    // Opening the world read its table, which is no part of the tour.
    *def->disk =
        (cb_timed_disk){.bytes_per_s = def->disk->bytes_per_s, .seek_s = def->disk->seek_s};
    const cb_streamer_def streaming = {.struct_size = sizeof streaming,
                                       .max_tiles = def->max_tiles,
                                       .budget_bytes = def->budget_bytes,
                                       .sprint_m_s = def->speed_m_s,
                                       .clock = def->real_time ? NULL : cb_timed_disk_clock,
                                       .submit = def->real_time ? NULL : cb_timed_disk_submit,
                                       .user = def->disk};
    f->origin_s = cb_clock_seconds();
    return cb_streamer_create(def->world, &streaming, &f->streamer, error);
}

cb_status cb_tour_run(const cb_tour_def *def, cb_tour *tour, cb_error *error)
{
    flight f = {.def = def, .tour = tour};
    cb_status status = take_off(&f, error);
    status = status == CB_OK ? load_first_place(&f, error) : status;
    status = status == CB_OK ? fly(&f, error) : status;
    cb_streamer_destroy(f.streamer);
    cb_timed_disk_finish(def->disk);
    tour->seeks = def->disk->seeks;
    free(f.judge.zones.items);
    return status == CB_OK ? rank_updates(tour, error) : status;
}

void cb_tour_free(cb_tour *tour)
{
    free(tour->frames.items);
    free(tour->late.items);
    cb_strings_free(&tour->failures);
    *tour = (cb_tour){0};
}
