// docs/formats/save.md gives the bytes.
#include "base/status.h"
#include "runtime/life/director/director.h"
#include "runtime/save_file.h"

#include <string.h>

static const cb_save_format format = {"CBDIRE\r\n", 1, "director's save"};

// Without their names' letters.
enum { HEAD_BYTES = 24 + 16 * CB_STRAND_COUNT + 8, MEMO_BYTES = 32, PLAY_BYTES = 69 };

enum { IS_FORCED = 1, HAS_STARTED = 2, HAS_MET = 4, IS_ENDING = 8 };

static bool is_blank(const cb_director_state *state, const cb_subject_memo *memo)
{
    return memo->rests_until_s <= state->now_s && memo->turn == 0 && !memo->is_forbidden;
}

static size_t measure(const cb_director_state *state, uint32_t *memo_count)
{
    size_t size = CB_SAVE_FRAME_BYTES + HEAD_BYTES;
    for (int subject = 0; subject < CB_SUBJECT_COUNT; subject++) {
        const cb_spawn_names *names = &state->tree->names[subject];
        for (uint32_t i = 0; i < names->count; i++) {
            if (!is_blank(state, &state->memos[subject][i])) {
                size += MEMO_BYTES + strlen(names->items[i]);
                ++*memo_count;
            }
        }
    }
    for (uint32_t i = 0; i < state->play_count; i++) {
        const cb_site_print *print = &state->plays[i].print;
        size += PLAY_BYTES + strlen(print->name) + strlen(print->asset) + strlen(print->kind);
    }
    return size;
}

static void write_memos(const cb_director_state *state, cb_writer *writer)
{
    for (int subject = 0; subject < CB_SUBJECT_COUNT; subject++) {
        const cb_spawn_names *names = &state->tree->names[subject];
        for (uint32_t i = 0; i < names->count; i++) {
            const cb_subject_memo *memo = &state->memos[subject][i];
            if (!is_blank(state, memo)) {
                cb_writer_u8(writer, (uint8_t)subject);
                cb_writer_text(writer, names->items[i]);
                cb_writer_f64(writer, CB_MAX(memo->rests_until_s, state->now_s));
                cb_writer_f64(writer, memo->started_s);
                cb_writer_u64(writer, memo->turn);
                cb_writer_u8(writer, memo->strand);
                cb_writer_u8(writer, memo->is_forbidden);
            }
        }
    }
}

static void write_play(const cb_play *play, cb_writer *writer)
{
    cb_writer_u64(writer, play->id);
    cb_writer_text(writer, play->print.name);
    cb_writer_text(writer, play->print.asset);
    cb_writer_text(writer, play->print.kind);
    cb_writer_vec3(writer, play->print.at);
    cb_writer_f64(writer, play->print.yaw_degrees);
    cb_writer_u32(writer, play->print.slot_count);
    cb_writer_f64(writer, play->since_s);
    cb_writer_u8(writer, (uint8_t)(play->is_forced * IS_FORCED | play->has_started * HAS_STARTED |
                                   play->has_met * HAS_MET | play->is_ending * IS_ENDING));
    cb_writer_u8(writer, (uint8_t)play->ending);
}

cb_status cb_director_save(const cb_director *director, void *buffer, size_t capacity, size_t *size)
{
    if (!director || !size || (!buffer && capacity > 0)) {
        return CB_ERR_ARGUMENT;
    }
    const cb_director_state *state = &director->state;
    uint32_t memo_count = 0;
    *size = measure(state, &memo_count);
    if (*size > capacity) {
        return CB_ERR_NO_ROOM;
    }
    cb_writer writer = cb_save_begin(&format, buffer, *size);
    cb_writer_f64(&writer, state->now_s);
    cb_writer_u64(&writer, state->random);
    cb_writer_u64(&writer, state->last_id);
    for (int i = 0; i < CB_STRAND_COUNT; i++) {
        cb_writer_f64(&writer, state->strands[i].next_pick_s);
        cb_writer_u64(&writer, state->strands[i].turns);
    }
    cb_writer_u32(&writer, memo_count);
    write_memos(state, &writer);
    cb_writer_u32(&writer, state->play_count);
    for (uint32_t i = 0; i < state->play_count; i++) {
        write_play(&state->plays[i], &writer);
    }
    cb_save_end(&writer);
    return CB_OK;
}

static double read_time(cb_reader *reader)
{
    const double time_s = cb_reader_f64(reader);
    reader->failed |= !isfinite(time_s) || time_s < 0;
    return time_s;
}

// These two return false if there is no place for what they read.

static bool read_memo(cb_reader *reader, cb_director_state *state)
{
    const uint8_t subject = cb_reader_u8(reader);
    const char *name = cb_reader_text(reader);
    cb_subject_memo memo;
    memo.rests_until_s = read_time(reader);
    memo.started_s = read_time(reader);
    memo.turn = cb_reader_u64(reader);
    memo.strand = cb_reader_u8(reader);
    memo.is_forbidden = cb_reader_u8(reader) != 0;
    reader->failed |= subject >= CB_SUBJECT_COUNT || memo.strand >= CB_STRAND_COUNT;
    const uint32_t index = reader->failed
                               ? CB_SPAWN_NONE
                               : cb_spawn_find_name(state->tree, (cb_spawn_subject)subject, name);
    if (index != CB_SPAWN_NONE) {
        state->memos[subject][index] = memo;
    }
    return index != CB_SPAWN_NONE;
}

static bool read_play(cb_reader *reader, const cb_director *director, cb_director_state *state)
{
    cb_play play = {.id = cb_reader_u64(reader)};
    play.print.name = cb_reader_text(reader);
    play.print.asset = cb_reader_text(reader);
    play.print.kind = cb_reader_text(reader);
    play.print.at = cb_reader_vec3(reader);
    play.print.yaw_degrees = cb_reader_f64(reader);
    play.print.slot_count = cb_reader_u32(reader);
    play.since_s = read_time(reader);
    const uint8_t flags = cb_reader_u8(reader), ending = cb_reader_u8(reader);
    play.is_forced = (flags & IS_FORCED) != 0;
    play.has_started = (flags & HAS_STARTED) != 0;
    play.has_met = (flags & HAS_MET) != 0;
    play.is_ending = (flags & IS_ENDING) != 0;
    play.ending = (cb_ending)ending;
    play.strand = cb_strand_of(play.print.kind);
    const uint64_t id_before = state->play_count > 0 ? state->plays[state->play_count - 1].id : 0;
    reader->failed |= play.strand == CB_STRAND_COUNT || ending > CB_ENDING_TIMED_OUT ||
                      play.id <= id_before || play.id > state->last_id;
    play.site = cb_director_find_site(director, &play.print);
    if (play.site == CB_SPAWN_NONE || state->play_count == director->max_plays) {
        return false;
    }
    // The names must be the tree's, since the save's bytes are the caller's.
    const cb_vec3 at = play.print.at;
    play.print = cb_site_print_of(state->tree, play.site);
    play.print.at = at;
    state->plays[state->play_count++] = play;
    return true;
}

// Returns how many things it skipped.
static uint32_t read_state(cb_reader *reader, const cb_director *director, cb_director_state *state)
{
    state->now_s = read_time(reader);
    state->random = cb_reader_u64(reader);
    state->last_id = cb_reader_u64(reader);
    for (int i = 0; i < CB_STRAND_COUNT; i++) {
        state->strands[i].next_pick_s = read_time(reader);
        state->strands[i].turns = cb_reader_u64(reader);
    }
    uint32_t skipped = 0;
    for (uint32_t left = cb_reader_count(reader, MEMO_BYTES); left > 0; left--) {
        skipped += !read_memo(reader, state);
    }
    for (uint32_t left = cb_reader_count(reader, PLAY_BYTES); left > 0; left--) {
        skipped += !read_play(reader, director, state);
    }
    return skipped;
}

static void replace_state(cb_director *director, const cb_director_state *next)
{
    cb_director_state *state = &director->state;
    while (state->play_count > 0) {
        cb_director_remove(director, state->play_count - 1);
    }
    cb_director_state_free(director, state);
    *state = *next;
    director->events.count = 0;
    director->events.lost = 0;
    for (cb_play *play = state->plays; play < state->plays + state->play_count; play++) {
        cb_play_hold_zone(director, play);
        if (play->has_started) {
            (void)cb_play_cut(director, play, NULL); // A tick tries again, and tells of a failure.
        }
    }
}

cb_status cb_director_restore(cb_director *director, const void *save, size_t size,
                              uint32_t *skipped, cb_error *error)
{
    if (!director || !save) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "cb_director_restore needs a director and a save");
    }
    cb_reader reader;
    CB_TRY(cb_save_open(&format, (cb_bytes){save, size}, &reader, error));
    cb_director_state next;
    if (!cb_director_reserve_cutouts(director) || !cb_director_state_create(director, &next)) {
        return CB_FAIL_MEMORY(error);
    }
    const uint32_t missing = read_state(&reader, director, &next);
    const cb_status status = cb_save_check_done(&format, &reader, error);
    if (status != CB_OK) {
        cb_director_state_free(director, &next);
        return status;
    }
    replace_state(director, &next);
    if (skipped) {
        *skipped = missing;
    }
    return CB_OK;
}
