// The course of an incident: picked, waiting, started, over.
#include "base/status.h"
#include "runtime/life/director/director.h"
#include "runtime/world.h"

#define LOOK_AGAIN_S 0.25 // After finding nothing to pick.
#define FAILED_ASSET_REST_S 60

cb_play *cb_director_add(cb_director *director, uint32_t site, bool is_forced)
{
    cb_director_state *state = &director->state;
    cb_play *play = &state->plays[state->play_count++];
    *play = (cb_play){.id = ++state->last_id,
                      .print = cb_site_print_of(state->tree, site),
                      .site = site,
                      .is_forced = is_forced,
                      .has_met = !is_forced,
                      .since_s = state->now_s};
    play->strand = cb_strand_of(play->print.kind);
    cb_play_hold_zone(director, play);
    return play;
}

static void announce(cb_director *director, const cb_play *play, cb_event_kind kind)
{
    cb_event_queue_add(&director->events, (cb_event){.kind = kind,
                                                     .who = play->id,
                                                     .other = play->site,
                                                     .at = play->print.at,
                                                     .value = play->is_ending ? play->ending : 0,
                                                     .name = play->print.name});
}

static void rest(cb_director_state *state, uint32_t site, cb_spawn_subject subject, double rest_s)
{
    cb_subject_memo *memo = cb_director_memo(state, site, subject);
    if (memo && rest_s > 0) {
        memo->rests_until_s = CB_MAX(memo->rests_until_s, state->now_s + rest_s);
    }
}

static void finish(cb_director *director, uint32_t index)
{
    static const cb_event_kind ends[] = {CB_EVENT_CRIME_ENDED, CB_EVENT_VIGNETTE_ENDED};
    cb_director_state *state = &director->state;
    const cb_play *play = &state->plays[index];
    announce(director, play, play->has_started ? ends[play->strand] : CB_EVENT_INCIDENT_DROPPED);
    if (play->site != CB_SPAWN_NONE && play->has_started) {
        const cb_spawn_asset *asset = cb_spawn_asset_of(state->tree, play->site);
        rest(state, play->site, CB_SUBJECT_SITE, asset->site_cooldown_s);
        rest(state, play->site, CB_SUBJECT_ASSET, asset->cooldown_s);
    }
    if (play->site != CB_SPAWN_NONE && play->ending == CB_ENDING_LOAD_FAILED) {
        rest(state, play->site, CB_SUBJECT_ASSET, FAILED_ASSET_REST_S);
    }
    cb_director_remove(director, index);
}

static cb_status start(cb_director *director, cb_play *play, cb_error *error)
{
    static const cb_event_kind starts[] = {CB_EVENT_CRIME_STARTED, CB_EVENT_VIGNETTE_STARTED};
    CB_TRY(cb_play_cut(director, play, error));
    cb_director_state *state = &director->state;
    cb_strand *strand = &state->strands[play->strand];
    strand->next_pick_s = state->now_s + director->paces[play->strand].cooldown_s;
    cb_subject_memo *memo = cb_director_memo(state, play->site, CB_SUBJECT_ASSET);
    memo = memo ? memo : cb_director_memo(state, play->site, CB_SUBJECT_SITE);
    memo->turn = ++strand->turns;
    memo->strand = play->strand;
    memo->started_s = play->since_s = state->now_s;
    play->has_started = true;
    announce(director, play, starts[play->strand]);
    return CB_OK;
}

// A state may turn one form of a site off and another on, and the incident goes on there.
static void follow_states(cb_director *director, cb_play *play)
{
    const cb_store *store = cb_world_store(director->world);
    if (!cb_spawn_is_on(director->state.tree, store, play->site)) {
        play->site = cb_director_find_site(director, &play->print);
        cb_play_uncut(director, play); // They are put back where this form stands.
    }
    if (!cb_spawn_is_on(director->state.tree, store, play->site)) {
        cb_play_end(play, CB_ENDING_SITE_OFF);
    }
}

static void look_for_ending(cb_director *director, const cb_moment *moment, cb_play *play)
{
    follow_states(director, play);
    const cb_director_pace *pace = &director->paces[play->strand];
    const double distance_m =
        cb_distance(moment->tick.player.position, director->state.tree->keys[play->site].at);
    const bool is_picked = !play->has_started && !play->is_forced;
    play->has_met |= distance_m <= pace->leave_m;
    if (is_picked ? distance_m < pace->near_m || distance_m > pace->far_m
                  : play->has_met && distance_m > pace->leave_m) {
        cb_play_end(play, CB_ENDING_PLAYER_LEFT);
    }
    if (is_picked && cb_director_forbids(&director->state, play->site)) {
        cb_play_end(play, CB_ENDING_BY_GAME);
    }
    // A streamer goes on trying a zone that has failed, so a failure may be an old one, or pass.
    if (director->state.now_s - play->since_s > director->patience_s) {
        if (cb_play_check_zone(director, play) < CB_OK) {
            cb_play_end(play, CB_ENDING_LOAD_FAILED);
        } else if (!play->has_started) {
            cb_play_end(play, CB_ENDING_TIMED_OUT);
        }
    }
}

static cb_status advance(cb_director *director, const cb_moment *moment, cb_play *play,
                         cb_error *error)
{
    if (play->has_started) {
        return cb_play_cut(director, play, error);
    }
    const bool is_ready = moment->tick.dt_s > 0 && cb_play_check_zone(director, play) == CB_OK &&
                          (play->is_forced || cb_director_can_stage(director, moment, play->site));
    return is_ready ? start(director, play, error) : CB_OK;
}

// One pick waits at a time, so the cooldown and the rule on repeats hold from start to start.
static bool wants_another(const cb_director *director, uint8_t strand)
{
    const cb_director_state *state = &director->state;
    int32_t count = 0;
    for (const cb_play *play = state->plays; play < state->plays + state->play_count; play++) {
        if (play->strand == strand && !play->has_started) {
            return false;
        }
        count += play->strand == strand;
    }
    return count < director->paces[strand].cap && state->play_count < director->max_plays &&
           state->now_s >= state->strands[strand].next_pick_s;
}

// A pick never starts in its own tick, even if its zone is in. So a run does not depend on whether
// a zone that was let go has left yet, which a save cannot hold.
static void pick_more(cb_director *director, const cb_moment *moment)
{
    for (unsigned i = 0; i < CB_STRAND_COUNT; i++) {
        if (wants_another(director, (uint8_t)i)) {
            const uint32_t site = cb_director_pick(director, moment, (uint8_t)i);
            if (site == CB_SPAWN_NONE) {
                director->state.strands[i].next_pick_s = director->state.now_s + LOOK_AGAIN_S;
            } else {
                cb_director_add(director, site, false);
            }
        }
    }
}

cb_status cb_director_tick(cb_director *director, const cb_tick *tick, cb_error *error)
{
    if (!director) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "cb_director_tick needs a director");
    }
    cb_moment moment;
    CB_TRY(cb_moment_read(&moment, director->world, tick, error));
    CB_TRY(cb_director_follow_reload(director, error));
    cb_event_queue_begin(&director->events);
    cb_director_state *state = &director->state;
    state->now_s += moment.tick.dt_s;
    for (uint32_t i = 0; i < state->play_count;) {
        if (!state->plays[i].is_ending) {
            look_for_ending(director, &moment, &state->plays[i]);
        }
        if (state->plays[i].is_ending) {
            finish(director, i);
        } else {
            i++;
        }
    }
    for (uint32_t i = 0; i < state->play_count; i++) {
        CB_TRY(advance(director, &moment, &state->plays[i], error));
    }
    if (moment.tick.dt_s > 0) {
        pick_more(director, &moment);
    }
    return CB_OK;
}
