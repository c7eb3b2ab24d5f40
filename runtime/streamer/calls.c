// What a game asks of its streamer between updates.
#include "base/def.h"
#include "base/maths.h"
#include "base/status.h"
#include "runtime/streamer/streamer.h"

#include <string.h>

// Beyond these, squares of lengths could overflow.
static const double MAX_MAGNITUDE = 1e100;

// Looking changes nothing, but jobs run meanwhile.
static cb_monitor *monitor_of(const cb_streamer *streamer)
{
    return (cb_monitor *)&streamer->monitor;
}

static bool is_sane(cb_vec3 v)
{
    return fabs(v.x) < MAX_MAGNITUDE && fabs(v.y) < MAX_MAGNITUDE && fabs(v.z) < MAX_MAGNITUDE;
}

cb_status cb_streamer_set_viewer(cb_streamer *streamer, uint32_t viewer, cb_vec3 position,
                                 cb_vec3 velocity)
{
    if (!streamer || viewer >= CB_MAX_VIEWERS || !is_sane(position) || !is_sane(velocity)) {
        return CB_ERR_ARGUMENT;
    }
    cb_streamer_viewer *moved = &streamer->viewers[viewer];
    if (!moved->present) {
        *moved = (cb_streamer_viewer){.present = true, .last_fast_s = -INFINITY};
    }
    moved->position = position;
    moved->velocity = velocity;
    return CB_OK;
}

cb_status cb_streamer_remove_viewer(cb_streamer *streamer, uint32_t viewer)
{
    if (!streamer || viewer >= CB_MAX_VIEWERS) {
        return CB_ERR_ARGUMENT;
    }
    streamer->viewers[viewer].present = false;
    return CB_OK;
}

static cb_status status_of(const cb_ledger *ledger, uint32_t zone)
{
    if (ledger->zones[zone].resident) {
        return CB_OK;
    }
    CB_TRY(cb_ledger_failure(ledger, zone));
    const bool deferred = ledger->zones[zone].deferred == ledger->plan;
    return deferred || cb_ledger_is_chosen(ledger, zone) ? CB_PENDING : CB_NOT_LOADED;
}

// Keeps the worst answer: a failure, then not loaded, then pending.
static void include(const cb_ledger *ledger, uint32_t zone, cb_stream_role role, cb_status *worst)
{
    if (*worst >= CB_OK && ledger->zones[zone].facts.role == role &&
        cb_ledger_holds(ledger, zone, ledger->present)) {
        const cb_status status = status_of(ledger, zone);
        // An overlay that the coming states do away with is not fetched any more.
        const bool passing =
            status == CB_NOT_LOADED && !cb_ledger_holds(ledger, zone, ledger->target);
        if (status < CB_OK || (status != CB_OK && *worst != CB_NOT_LOADED)) {
            *worst = passing ? CB_PENDING : status;
        }
    }
}

cb_status cb_streamer_check_place(const cb_streamer *streamer, cb_vec3 place)
{
    if (!streamer || !is_sane(place)) {
        return CB_ERR_ARGUMENT;
    }
    const cb_ledger *ledger = &streamer->ledger;
    const int64_t x = cb_ledger_tile_of(ledger, place.x), z = cb_ledger_tile_of(ledger, place.z);
    cb_status worst = CB_OK;
    cb_monitor_lock(monitor_of(streamer));
    for (uint32_t i = 0; i < ledger->in_play.count; i++) {
        include(ledger, ledger->in_play.items[i], CB_ROLE_ALWAYS, &worst);
    }
    for (int i = 0; i < 9; i++) {
        for (uint32_t zone = cb_ledger_first_zone(ledger, x + i % 3 - 1, z + i / 3 - 1);
             zone != CB_STREAM_NONE; zone = ledger->zones[zone].next_in_tile) {
            include(ledger, zone, CB_ROLE_BASE, &worst);
        }
    }
    cb_monitor_unlock(monitor_of(streamer));
    return worst;
}

static bool has_zone(const cb_streamer *streamer, uint32_t zone)
{
    return streamer && zone < streamer->ledger.layout.zone_count;
}

static bool has_role(const cb_streamer *streamer, uint32_t zone, cb_stream_role role)
{
    return has_zone(streamer, zone) && streamer->ledger.zones[zone].facts.role == role;
}

cb_status cb_streamer_check_zone(const cb_streamer *streamer, uint32_t zone)
{
    if (!has_zone(streamer, zone)) {
        return CB_ERR_ARGUMENT;
    }
    const cb_ledger *ledger = &streamer->ledger;
    cb_monitor_lock(monitor_of(streamer));
    cb_status status = status_of(ledger, zone);
    for (uint32_t i = 0; zone == streamer->interior && i < ledger->in_play.count; i++) {
        if (ledger->zones[ledger->in_play.items[i]].requested) {
            include(ledger, ledger->in_play.items[i], CB_ROLE_BASE, &status);
        }
    }
    cb_monitor_unlock(monitor_of(streamer));
    return status;
}

static cb_status set_requested(cb_streamer *streamer, uint32_t zone, bool requested)
{
    if (!has_role(streamer, zone, CB_ROLE_SCRIPT) && !has_role(streamer, zone, CB_ROLE_ASSET)) {
        return CB_ERR_ARGUMENT;
    }
    cb_monitor_lock(&streamer->monitor);
    streamer->ledger.zones[zone].requested = requested;
    cb_ledger_note(&streamer->ledger, zone);
    cb_monitor_unlock(&streamer->monitor);
    return CB_OK;
}

cb_status cb_streamer_request(cb_streamer *streamer, uint32_t zone)
{
    return set_requested(streamer, zone, true);
}

cb_status cb_streamer_release(cb_streamer *streamer, uint32_t zone)
{
    return set_requested(streamer, zone, false);
}

static cb_status set_interior(cb_streamer *streamer, uint32_t zone)
{
    cb_monitor_lock(&streamer->monitor);
    if (streamer->interior != zone) {
        cb_streamer_set_interior(streamer, zone);
    }
    cb_monitor_unlock(&streamer->monitor);
    return CB_OK;
}

cb_status cb_streamer_enter_interior(cb_streamer *streamer, uint32_t zone)
{
    return has_role(streamer, zone, CB_ROLE_SCRIPT) ? set_interior(streamer, zone)
                                                    : CB_ERR_ARGUMENT;
}

cb_status cb_streamer_leave_interior(cb_streamer *streamer)
{
    return streamer ? set_interior(streamer, CB_STREAM_NONE) : CB_ERR_ARGUMENT;
}

cb_status cb_streamer_set_state(cb_streamer *streamer, const char *name, const char *value,
                                cb_error *error)
{
    if (!streamer || !name || !value) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "cb_streamer_set_state needs a streamer, a name and a value");
    }
    cb_ledger *ledger = &streamer->ledger;
    const cb_states *states = ledger->layout.states;
    cb_monitor_lock(&streamer->monitor);
    cb_streamer_follow_world(streamer);
    memcpy(ledger->scratch, ledger->target, states->state_count);
    const cb_status status = cb_states_assign(states, name, value, ledger->scratch, error);
    streamer->states_asked |= status == CB_OK;
    for (uint32_t i = 0; i < states->state_count; i++) {
        if (ledger->scratch[i] != ledger->target[i]) {
            cb_streamer_aim(streamer, i, ledger->scratch[i]);
            break;
        }
    }
    cb_monitor_unlock(&streamer->monitor);
    return status;
}

bool cb_streamer_poll(cb_streamer *streamer, cb_stream_event *event)
{
    cb_stream_event ours = {.message = ""};
    if (!streamer || cb_def_write(event, &ours, sizeof ours) != CB_OK) {
        return false;
    }
    cb_monitor_lock(&streamer->monitor);
    const bool any = cb_stream_events_take(&streamer->events, &ours);
    cb_monitor_unlock(&streamer->monitor);
    return any && cb_def_write(event, &ours, sizeof ours) == CB_OK;
}

cb_status cb_streamer_get_stats(const cb_streamer *streamer, cb_streamer_stats *stats)
{
    if (!streamer) {
        return CB_ERR_ARGUMENT;
    }
    const cb_ledger *ledger = &streamer->ledger;
    cb_monitor_lock(monitor_of(streamer));
    cb_streamer_stats ours = streamer->stats;
    ours.resident_tiles = ledger->resident_tiles;
    ours.resident_zones = ledger->resident_zones;
    for (uint32_t i = 0; i < ledger->queue.count; i++) {
        ours.pending_zones += ledger->zones[ledger->queue.items[i]].queued;
    }
    ours.used_bytes = cb_streamer_used_bytes(streamer);
    ours.lost_events = streamer->events.lost;
    cb_monitor_unlock(monitor_of(streamer));
    return cb_def_write(stats, &ours, sizeof ours);
}
