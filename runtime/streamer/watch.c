#include "base/maths.h"
#include "base/memory.h"
#include "runtime/edition.h"
#include "runtime/reload/reload.h"
#include "runtime/streamer/streamer.h"

enum { MAX_DOUBLINGS = 5 };

#define LOOK_EVERY_S 0.5

// A failed read calls for a look at once: a build removes the zones that it has replaced.
static bool sees_new_table(cb_streamer *streamer, double now_s)
{
    cb_watch *watch = &streamer->watch;
    cb_monitor_lock(&streamer->monitor);
    const uint64_t mishaps = streamer->stats.retries + streamer->stats.failures;
    cb_monitor_unlock(&streamer->monitor);
    if (now_s < watch->look_at_s && mishaps == watch->mishaps) {
        return false;
    }
    watch->mishaps = mishaps;
    watch->look_at_s = now_s + LOOK_EVERY_S;
    const cb_store *store = &watch->world->now->store;
    uint64_t stamp;
    if (cb_store_peek(store, &stamp, NULL) != CB_OK) {
        return false;
    }
    watch->refusals = stamp == watch->stamp ? watch->refusals : 0;
    watch->stamp = stamp;
    return stamp != cb_store_stamp(store) && (watch->refusals == 0 || now_s >= watch->retry_at_s);
}

// The game may do away with the cause of a refusal, so it tries again, but tells only once.
static bool replace(cb_streamer *streamer, double now_s)
{
    cb_watch *watch = &streamer->watch;
    cb_error error = {{0}};
    const cb_status status = cb_world_replace(watch->world, false, &error);
    const bool replaced = status == CB_OK;
    cb_monitor_lock(&streamer->monitor);
    if (replaced) {
        cb_stream_events_add(&streamer->events, CB_STREAM_RELOADED, CB_STREAM_NONE);
    } else if (watch->refusals == 0) {
        *cb_stream_events_add_trouble(&streamer->events, CB_STREAM_REFUSED, CB_STREAM_NONE,
                                      status) = error;
    }
    cb_monitor_unlock(&streamer->monitor);
    watch->refusals = replaced ? 0 : CB_MIN(watch->refusals + 1, MAX_DOUBLINGS);
    watch->retry_at_s = now_s + ldexp(LOOK_EVERY_S, (int)watch->refusals);
    return replaced;
}

// States that the game has asked for, and that have yet to take effect.
static void aim_again(cb_streamer *streamer, const cb_states *states, const uint8_t *present,
                      const uint8_t *target)
{
    const bool asked = streamer->states_asked;
    for (uint32_t i = 0; i < states->state_count; i++) {
        if (target[i] != present[i]) {
            const cb_state_entry *state = &states->states[i];
            (void)cb_streamer_set_state(streamer, state->name, state->values[target[i]], NULL);
        }
    }
    streamer->states_asked = asked;
}

// False if memory ran out.
static bool resume_reloaded(cb_streamer *streamer)
{
    const cb_edition *now = streamer->watch.world->now;
    const cb_table *old = &now->earlier->store.table;
    const uint32_t state_count = old->states.state_count;
    uint32_t *numbers = cb_allocate(&streamer->allocator, old->zone_count, sizeof *numbers);
    uint8_t *values = cb_allocate(&streamer->allocator, state_count, 2);
    bool resumed = numbers && values;
    for (uint32_t i = 0; resumed && i < old->zone_count; i++) {
        const uint32_t twin = cb_table_find_twin(&now->store.table, &old->zones[i]);
        numbers[i] = twin < now->store.table.zone_count ? twin : CB_STREAM_NONE;
    }
    for (uint32_t i = 0; resumed && i < state_count; i++) {
        values[i] = streamer->ledger.present[i];
        values[state_count + i] = streamer->ledger.target[i];
    }
    resumed = resumed && cb_streamer_resume(streamer, numbers, NULL) == CB_OK;
    if (resumed) {
        aim_again(streamer, &old->states, values, values + state_count);
    }
    cb_release(&streamer->allocator, numbers);
    cb_release(&streamer->allocator, values);
    return resumed;
}

static void resume_unchanged(cb_streamer *streamer)
{
    cb_monitor_lock(&streamer->monitor);
    streamer->paused = false;
    cb_monitor_unlock(&streamer->monitor);
}

void cb_streamer_watch(cb_streamer *streamer)
{
    cb_watch *watch = &streamer->watch;
    if (!watch->world) {
        return;
    }
    const double now_s = cb_streamer_now(streamer);
    if (watch->phase == CB_WATCH_LOOKING && sees_new_table(streamer, now_s)) {
        watch->phase = CB_WATCH_DRAINING;
    }
    if (watch->phase == CB_WATCH_DRAINING && cb_streamer_pause(streamer)) {
        if (replace(streamer, now_s)) {
            watch->phase = CB_WATCH_RESUMING;
        } else {
            resume_unchanged(streamer);
            watch->phase = CB_WATCH_LOOKING;
        }
    }
    if (watch->phase == CB_WATCH_RESUMING && resume_reloaded(streamer)) {
        watch->phase = CB_WATCH_LOOKING;
    }
}
