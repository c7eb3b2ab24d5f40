// The game's side of a frame: follow the states, plan, and change as many zones as time allows.
#include "base/maths.h"
#include "base/status.h"
#include "runtime/streamer/streamer.h"

#include <string.h>

// However cheap they seem to be, by whether they join.
static const double MAX_CHANGES[2] = {256, 4};

// The changes of one update. They are all of one sort, so that it tells what that sort costs.
typedef struct batch {
    bool joins;
    uint32_t count;
} batch;

void cb_streamer_aim(cb_streamer *streamer, uint32_t state, uint8_t value)
{
    cb_ledger *ledger = &streamer->ledger;
    if (ledger->target[state] == value) {
        return;
    }
    memcpy(ledger->scratch, ledger->target, ledger->layout.states->state_count);
    ledger->target[state] = value;
    for (uint32_t i = 0; i < ledger->in_play.count; i++) {
        const uint32_t zone = ledger->in_play.items[i];
        const bool outdated = cb_ledger_differs(ledger, zone, ledger->scratch, ledger->target) ||
                              cb_ledger_holds(ledger, zone, ledger->scratch) !=
                                  cb_ledger_holds(ledger, zone, ledger->target);
        if (outdated && ledger->zones[zone].phase != CB_LOAD_READING) {
            cb_streamer_cancel(streamer, zone);
        }
    }
}

// The world has read zones again, and has loaded or dropped the named zones whose states changed.
static void take_stock(cb_streamer *streamer)
{
    cb_ledger *ledger = &streamer->ledger;
    for (uint32_t zone = 0; zone < ledger->layout.zone_count; zone++) {
        cb_zone_record *record = &ledger->zones[zone];
        const uint64_t bytes = streamer->calls->adopt(streamer->source, zone);
        if (record->resident != (bytes > 0)) {
            const bool arrived = bytes > 0;
            cb_streamer_cancel(streamer, zone);
            record->requested = record->facts.role == CB_ROLE_SCRIPT ? arrived : record->requested;
            if (!arrived && streamer->interior == zone) {
                cb_streamer_set_interior(streamer, CB_STREAM_NONE);
            }
            streamer->stats.arrivals += arrived;
            streamer->stats.departures += !arrived;
            cb_stream_events_add(&streamer->events, arrived ? CB_STREAM_ARRIVED : CB_STREAM_LEFT,
                                 zone);
        }
        cb_ledger_set_resident(ledger, zone, bytes);
    }
}

// The game may have set states on the world itself, or restored a save.
void cb_streamer_follow_world(cb_streamer *streamer)
{
    cb_ledger *ledger = &streamer->ledger;
    const uint8_t *values = streamer->calls->values(streamer->source);
    if (memcmp(values, ledger->present, ledger->layout.states->state_count) != 0) {
        take_stock(streamer);
    }
    for (uint32_t i = 0; i < ledger->layout.states->state_count; i++) {
        if (ledger->present[i] != values[i]) {
            ledger->present[i] = values[i];
            cb_streamer_aim(streamer, i, values[i]);
        }
    }
}

static bool is_ready(const cb_ledger *ledger, uint32_t zone)
{
    const cb_zone_record *record = &ledger->zones[zone];
    bool ready = record->phase == CB_LOAD_READY;
    for (uint32_t i = 0; ready && i < record->facts.need_count; i++) {
        ready = ledger->zones[record->facts.needs[i]].resident;
    }
    return ready;
}

// A named zone's own state is aimed at once the zone is ready, and the two arrive together.
// Returns whether any aim changed, which outdates the plan.
static bool follow_named_zones(cb_streamer *streamer)
{
    const cb_ledger *ledger = &streamer->ledger;
    bool changed = false;
    for (uint32_t i = 0; i < ledger->in_play.count; i++) {
        const uint32_t zone = ledger->in_play.items[i];
        const cb_zone_record *record = &ledger->zones[zone];
        const uint32_t state = record->facts.state;
        if (state == CB_STREAM_NONE) {
            continue;
        }
        const bool on = cb_ledger_is_chosen(ledger, zone) &&
                        (record->resident || is_ready(ledger, zone) || ledger->target[state] == 1);
        changed |= ledger->target[state] != on;
        cb_streamer_aim(streamer, state, on);
    }
    return changed;
}

static bool exists_in(const cb_ledger *ledger, uint32_t zone, const uint8_t *values)
{
    const uint32_t state = ledger->zones[zone].facts.state;
    return cb_ledger_holds(ledger, zone, values) && (state == CB_STREAM_NONE || values[state] == 1);
}

// Whether the zone is in some way different once the target states take effect.
static bool is_turning(const cb_ledger *ledger, uint32_t zone)
{
    return exists_in(ledger, zone, ledger->present) != exists_in(ledger, zone, ledger->target) ||
           cb_ledger_differs(ledger, zone, ledger->present, ledger->target);
}

static bool hand_over(cb_streamer *streamer, uint32_t zone)
{
    cb_ledger *ledger = &streamer->ledger;
    cb_zone_record *record = &ledger->zones[zone];
    cb_error error;
    const cb_status status = streamer->calls->offer(streamer->source, zone, record->load, &error);
    if (status != CB_OK) {
        cb_streamer_fail(streamer, zone, status, &error);
        return false;
    }
    record->attempts = 0;
    record->failure = CB_OK;
    record->load = NULL;
    record->phase = CB_LOAD_NONE;
    record->queued = false;
    streamer->uncollected_bytes += record->resident_bytes;
    if (!record->resident) {
        streamer->stats.arrivals++;
        cb_stream_events_add(&streamer->events, CB_STREAM_ARRIVED, zone);
    }
    cb_ledger_set_resident(ledger, zone, record->load_bytes);
    cb_ledger_set_load_bytes(ledger, zone, 0);
    return true;
}

static void take_away(cb_streamer *streamer, uint32_t zone)
{
    streamer->calls->remove(streamer->source, zone);
    streamer->uncollected_bytes += streamer->ledger.zones[zone].resident_bytes;
    cb_ledger_set_resident(&streamer->ledger, zone, 0);
    streamer->stats.departures++;
    cb_stream_events_add(&streamer->events, CB_STREAM_LEFT, zone);
}

// States wait for what is resident and what is close by, but not for what has failed. They also
// wait for unwanted zones to leave, which would otherwise all go in one frame.
static bool holds_up_states(const cb_ledger *ledger, uint32_t zone)
{
    const cb_zone_record *record = &ledger->zones[zone];
    if (!is_turning(ledger, zone)) {
        return false;
    }
    if (!cb_ledger_is_chosen(ledger, zone)) {
        return record->resident && record->facts.state == CB_STREAM_NONE && record->users == 0;
    }
    return record->queued && (record->resident || record->urgency <= CB_URGENCY_SCRIPT) &&
           !is_ready(ledger, zone) && cb_ledger_failure(ledger, zone) == CB_OK;
}

static bool any_holds_up_states(const cb_ledger *ledger, const cb_zone_list *list)
{
    for (uint32_t i = 0; i < list->count; i++) {
        if (holds_up_states(ledger, list->items[i])) {
            return true;
        }
    }
    return false;
}

static bool states_differ(const cb_ledger *ledger)
{
    return memcmp(ledger->present, ledger->target, ledger->layout.states->state_count) != 0;
}

// All in one update, whatever it costs, so that no query meets two states at once.
static void turn_states(cb_streamer *streamer)
{
    cb_ledger *ledger = &streamer->ledger;
    for (uint32_t i = 0; i < ledger->in_play.count; i++) {
        const uint32_t zone = ledger->in_play.items[i];
        const cb_zone_record *record = &ledger->zones[zone];
        if (!is_turning(ledger, zone)) {
            continue;
        }
        const bool turned = is_ready(ledger, zone) && exists_in(ledger, zone, ledger->target) &&
                            hand_over(streamer, zone);
        if (!turned && record->resident) {
            take_away(streamer, zone);
        }
    }
    memcpy(ledger->present, ledger->target, ledger->layout.states->state_count);
    streamer->calls->set_values(streamer->source, ledger->present);
}

static bool fits(const cb_streamer *streamer, batch *changes, uint32_t zone)
{
    const bool joins = streamer->ledger.zones[zone].facts.joins;
    const double count = changes->count + 1;
    if (changes->count > 0 &&
        (joins != changes->joins || count > MAX_CHANGES[joins] ||
         count * streamer->change_cost_s[joins] > streamer->def.update_budget_s)) {
        return false;
    }
    *changes = (batch){joins, changes->count + 1};
    return true;
}

static batch change_some(cb_streamer *streamer)
{
    const cb_ledger *ledger = &streamer->ledger;
    batch changes = {0};
    for (uint32_t i = 0; i < ledger->queue.count; i++) {
        const uint32_t zone = ledger->queue.items[i];
        if (is_ready(ledger, zone) && !is_turning(ledger, zone) &&
            exists_in(ledger, zone, ledger->present) && fits(streamer, &changes, zone)) {
            hand_over(streamer, zone);
        }
    }
    for (uint32_t i = 0; i < ledger->in_play.count; i++) {
        const uint32_t zone = ledger->in_play.items[i];
        const cb_zone_record *record = &ledger->zones[zone];
        if (!record->resident || cb_ledger_is_chosen(ledger, zone) || record->users > 0) {
            continue;
        }
        const bool leaves_with_state =
            record->facts.state != CB_STREAM_NONE && is_turning(ledger, zone);
        if (!leaves_with_state && fits(streamer, &changes, zone)) {
            take_away(streamer, zone);
        }
    }
    return changes;
}

static batch change_zones(cb_streamer *streamer)
{
    const cb_ledger *ledger = &streamer->ledger;
    batch changes = {0};
    if (states_differ(ledger) && !any_holds_up_states(ledger, &ledger->queue) &&
        !any_holds_up_states(ledger, &ledger->in_play)) {
        turn_states(streamer);
    } else {
        changes = change_some(streamer);
    }
    if (streamer->states_asked && !states_differ(ledger)) {
        streamer->states_asked = false;
        cb_stream_events_add(&streamer->events, CB_STREAM_STATES, CB_STREAM_NONE);
    }
    return changes;
}

// A dear change is believed at once, and a cheap one by degrees.
static void learn_cost(cb_streamer *streamer, batch changes, double seconds)
{
    if (changes.count > 0) {
        double *cost = &streamer->change_cost_s[changes.joins];
        const double each = seconds / changes.count;
        *cost = fmax(each, (3 * *cost + each) / 4);
    }
}

static void collect_remains(cb_streamer *streamer)
{
    if (!streamer->remains && !streamer->releasing) {
        streamer->remains = streamer->calls->collect(streamer->source);
        streamer->remains_bytes = streamer->remains ? streamer->uncollected_bytes : 0;
        streamer->uncollected_bytes = 0;
    }
}

cb_status cb_streamer_update(cb_streamer *streamer, cb_error *error)
{
    if (!streamer) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "cb_streamer_update needs a streamer");
    }
    cb_streamer_watch(streamer);
    cb_monitor_lock(&streamer->monitor);
    batch changes = {0};
    if (!streamer->paused) {
        cb_streamer_follow_world(streamer);
        cb_streamer_plan(streamer, cb_streamer_now(streamer));
        if (follow_named_zones(streamer)) {
            cb_streamer_plan(streamer, cb_streamer_now(streamer));
        }
    }
    const double start_s = cb_streamer_now(streamer);
    if (!streamer->paused) {
        changes = change_zones(streamer);
    }
    cb_monitor_unlock(&streamer->monitor);

    const cb_status status = streamer->calls->update(streamer->source, error);

    cb_monitor_lock(&streamer->monitor);
    learn_cost(streamer, changes, cb_streamer_now(streamer) - start_s);
    if (!streamer->paused) {
        collect_remains(streamer);
    }
    cb_streamer_dispatch(streamer);
    return status;
}
